"""Finds routes for one party on one version of a map."""

import math
from functools import partial
from itertools import pairwise
from typing import Literal

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from hexdesk.errors import Refused
from hexdesk.grid import Frame, Hex
from hexdesk.memo import by_identity
from hexdesk.model.campaign import Campaign
from hexdesk.model.map import Map
from hexdesk.model.party import Known, Party
from hexdesk.model.sides import OPEN
from hexdesk.rules.checks import Table
from hexdesk.rules.land import Land
from hexdesk.rules.march import March
from hexdesk.rules.passage import Barrier, afloat, is_ship
from hexdesk.rules.registry import rulebook
from hexdesk.rules.tables import PaperTable
from hexdesk.travel.graph import Graph
from hexdesk.travel.groundwork import Groundwork, Question
from hexdesk.travel.knowledge import true_fog, with_known_ways
from hexdesk.travel.nodes import Nodes
from hexdesk.travel.search import Field
from hexdesk.travel.step_kinds import StepKinds
from hexdesk.travel.tariff import Start as Start
from hexdesk.travel.tariff import Tariff, Terms
from hexdesk.travel.watch import Watch, freely

# Everything; or no path or crossing that the party has not found; or no hex that it has not seen, either.
Knowing = Literal["all", "ways", "hexes"]

_NOBODY = Party()
_MOST_NAMED = 3


class NoRoute(Refused):
    def __init__(self, message: str, obstacles: tuple[Hex, ...] = ()) -> None:
        super().__init__(message)
        self.obstacles = obstacles


class Planner:
    def __init__(
        self, campaign: Campaign, world: Map, party: Party, knowing: Knowing, kept: Groundwork | None = None
    ) -> None:
        self.campaign, self.book = campaign, rulebook(campaign)
        self.world = world if knowing == "all" else with_known_ways(world, party)
        fog = true_fog(campaign, party) if party.lost or knowing == "hexes" else party.fog
        self.party = replace(party, at=party.at or world.origin, lost=None, fog=fog)
        self.land = Land(self.world, campaign.terrain_table, self.party)
        self.paper = self.march(PaperTable())
        self._knowing, self._only_known = knowing, fog if knowing == "hexes" else None
        self._kept, self._version = kept or Groundwork(), object()

    def march(self, table: Table, start: Hex | None = None) -> March:
        """The party as it is; or, given `start`, at that hex's centre with its present MP or hours."""
        march = self.book.march(self.campaign, self.party, self.land, table)
        if start is not None:
            march.at, march.using = start, None
            march.forget_progress()
        return march

    def cost_text(self, at: Hex) -> str:
        """What a hex costs on foot, across country. It does not look at sides, which are slow to index."""
        ground = self.land.alike(self.world.terrain[self.world.frame.cell(at)], 0, self.world.hexes.get(at))
        way = self.paper.way_between(at, at, ground, ground, OPEN, None, (), False)
        price = way if isinstance(way, Barrier) else self.paper.price(way)
        if isinstance(price, Barrier):
            return "ships only" if ground.terrain.water else "cannot be entered"
        return self.paper.amount(price.cost)

    def tariff(self, terms: Terms) -> Tariff:
        return Tariff(self.paper, terms, self._kept.tolls(terms))

    def field(self, terms: Terms, start: Start, aim: Hex | float, span: int, watch: Watch = freely) -> Field:
        """The search from `start`, settled as far as a hex or a weight that is about `span` hexes away."""

        def graph_of(window: Frame) -> Graph:
            steps = StepKinds(self.land, nodes := Nodes(window), terms, start, self._only_known)
            return Graph(nodes, steps, self.tariff(terms), partial(watch, len(window)))

        # The start is never walled off, and has the only steps that go aboard.
        particular = start if start.boards_at or start.at in terms.avoid or self._only_known else None
        asked = Question(
            (self._knowing, terms, particular), self._version, self.world.frame, start.at, graph_of
        )
        return self._kept.field(asked, aim, span, watch)

    def path(self, terms: Terms, start: Start, target: Hex, watch: Watch = freely) -> list[Hex]:
        """The best way, from `start` to `target`. Raises NoRoute with what is in the way."""
        if hexes := self.path_if_any(terms, start, target, watch):
            return hexes
        distance = partial(self.world.layout.distance, start.at)
        if not self._can_be_entered(terms, start, target):
            raise self.in_the_way(terms, start, [min(self.land.neighbours(target), key=distance), target])
        least_barred = terms._replace(goal="obstacles", avoid=frozenset())
        field = self.field(least_barred, start, target, distance(target) * 3 // 2, watch)
        raise self.in_the_way(terms, start, field.path(target))

    def path_if_any(self, terms: Terms, start: Start, target: Hex, watch: Watch = freely) -> list[Hex]:
        """The best way; or no hexes, without the search for what is in the way."""
        if target == start.at:
            return [target]
        if not self._can_be_entered(terms, start, target):  # spares a search of the whole map
            return []
        terms = terms._replace(avoid=terms.avoid - {target}) if target in terms.avoid else terms
        field = self.field(terms, start, target, self.world.layout.distance(start.at, target) * 3 // 2, watch)
        return field.path(target) if field.weight(target) < math.inf else []

    def _can_be_entered(self, terms: Terms, start: Start, target: Hex) -> bool:
        tariff = self.tariff(terms)
        ways_in = (
            tariff.toll_between(other, target, afoot, other == start.at and target in start.boards_at)
            for other in self.land.neighbours(target)
            for afoot in {False, terms.then_afoot}
        )
        return any(weight < math.inf for weight, _ in ways_in)

    def in_the_way(self, terms: Terms, start: Start, hexes: list[Hex]) -> NoRoute:
        """Names the barriers along the least barred way."""
        number, transport = self.world.number, self.party.transport(terms.using)
        found: dict[Barrier, Hex] = {}
        for origin, target in pairwise(hexes):
            boarding = origin == start.at and target in start.boards_at
            way = self.paper.way(origin, target, transport, terms.allow, boarding)
            if isinstance(way, Barrier):
                found.setdefault(way, target)
                continue
            transport = way.using if terms.then_afoot else transport
            if target in terms.avoid and target != hexes[-1]:
                found.setdefault(Barrier("a hex to avoid", "stop avoiding it"), target)
            elif self._only_known and self._only_known[self.world.frame.cell(target)] < Known.SEEN:
                found.setdefault(Barrier("land unknown to the party", "do not keep to what it knows"), target)
        named = [f"{what} at {number(at)} (to open it, {remedy})" for (what, remedy, _), at in found.items()]
        text = f"No route from {number(start.at)} to {number(hexes[-1])}. In the way: "
        return NoRoute(text + "; ".join(named[:_MOST_NAMED]) + ".", tuple(found.values()))

    def start(self, at: Hex, using: str | None, berth: Hex | None) -> Start:
        """Where a leg starts. `berth` is where its transport is; None if it is with the party."""
        transport = self.party.transport(using)
        around = tuple(self.land.neighbours(at))
        if berth is None or berth == at:
            ashore = berth is None or not (transport and afloat(transport, self.land.ground(at)))
            return Start(at, around if is_ship(transport) and ashore else ())
        if is_ship(transport) and berth in around:
            return Start(at, (berth,))
        where = f"{'beside' if is_ship(transport) else 'at'} {self.world.number(berth)}"
        raise NoRoute(
            f"The party left {using} at {self.world.number(berth)}. Start that leg {where}.", (berth,)
        )

    def reach(
        self, terms: Terms, start: Start, days: int, watch: Watch = freely
    ) -> tuple[Frame, NDArray[np.intp]]:
        """For each hex of a window, the day on which the party can get there, from 0; or else `days`.

        As on a route, it goes on afoot from where it leaves the transport, and need not board a ship at all.
        """
        sailing = is_ship(self.party.transport(terms.using))
        leaves = sailing or bool(terms.using and terms.allow)
        searches = [(terms._replace(goal="days" if leaves else "cost", then_afoot=leaves), start)]
        if leaves and not self.land.ground(start.at).terrain.water:
            searches.append((terms._replace(using=None, goal="cost"), Start(start.at)))
        ys, xs, reached_on = np.hstack([self._reached(*search, days, watch) for search in searches])
        whole = self.world.frame
        first, last = whole.hex(ys.min(), xs.min()), whole.hex(ys.max(), xs.max())
        window = whole.clip(first.column, first.row, last.column, last.row)
        arrival = np.full((window.rows, window.columns), days)
        np.minimum.at(arrival, (ys - ys.min(), xs - xs.min()), reached_on)
        return window, arrival

    def _reached(self, terms: Terms, start: Start, days: int, watch: Watch) -> NDArray[np.intp]:
        """Three rows: the ys and xs of the map's cells within reach, and the day for each."""
        tariff = self.tariff(terms)
        limits = [tariff.weight_of(self.paper.budget(day, tariff.transport)) for day in range(1, days + 1)]
        field = self.field(terms, start, limits[-1], 8 * days, watch)
        ys, xs, weights = field.within(limits[-1])
        rows, columns = self.world.frame.slices(field.window)
        return np.stack((ys + rows.start, xs + columns.start, np.searchsorted(limits, weights)))


def planner(campaign: Campaign, world: Map, party: Party | None, knowing: Knowing = "all") -> Planner:
    """With no party, for one traveller with a stock sheet."""
    party = party or _NOBODY
    # A planner outlives changes to the rest of the campaign, such as its saved routes.
    kept = _groundwork(party, campaign.rules, campaign.terrain_table, campaign.weather_on(party.day))
    made = _planners(world, kept)
    if knowing not in made:
        made[knowing] = Planner(campaign, world, party, knowing, kept)
    return made[knowing]


@by_identity(2)
def _groundwork(party: Party, rules: object, terrains: object, weather: str) -> Groundwork:
    return Groundwork()


@by_identity(2)
def _planners(world: Map, kept: Groundwork) -> dict[Knowing, Planner]:
    return {}
