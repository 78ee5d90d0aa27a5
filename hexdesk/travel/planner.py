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

# What a planner may use: everything ("all"); only the paths and crossings that the party has found
# ("ways"); or only those, and only the hexes that it has seen ("hexes").
Knowing = Literal["all", "ways", "hexes"]

_LONE_TRAVELLER = Party()
_MAX_BARRIERS_NAMED = 3


class NoRoute(Refused):
    """A refusal to find a route, with the hexes that are in the way."""

    def __init__(self, message: str, obstacles: tuple[Hex, ...] = ()) -> None:
        super().__init__(message)
        self.obstacles = obstacles


class Planner:
    """The route finder for one party on one version of a map. Get one from `planner_for`."""

    def __init__(
        self,
        campaign: Campaign,
        world: Map,
        party: Party,
        knowledge_limit: Knowing,
        cache: Groundwork | None = None,
    ) -> None:
        self.campaign, self.book = campaign, rulebook(campaign)
        self.world = world if knowledge_limit == "all" else with_known_ways(world, party)
        fog = true_fog(campaign, party) if party.lost or knowledge_limit == "hexes" else party.fog
        self.party = replace(party, at=party.at or world.origin, lost=None, fog=fog)
        self.land = Land(self.world, campaign.terrain_table, self.party)
        self.paper = self.march(PaperTable())
        self._knowledge_limit, self._only_known = knowledge_limit, fog if knowledge_limit == "hexes" else None
        self._cache = cache or Groundwork()
        self._version = object()  # tells this version of the map from others in the cache

    def march(self, dice: Table, start: Hex | None = None) -> March:
        """A new travel state: the party as it is, or at `start`'s centre with its present MP or hours."""
        march = self.book.march(self.campaign, self.party, self.land, dice)
        if start is not None:
            march.at, march.using = start, None
            march.forget_progress()
        return march

    def cost_text(self, at: Hex) -> str:
        """What a hex costs on foot, across country. It does not look at sides, which are slow to index."""
        hex_kind = self.land.alike(self.world.terrain[self.world.frame.cell(at)], 0, self.world.hexes.get(at))
        step = self.paper.way_between(at, at, hex_kind, hex_kind, OPEN, None, (), False)
        price = step if isinstance(step, Barrier) else self.paper.price(step)
        if isinstance(price, Barrier):
            return "ships only" if hex_kind.terrain.water else "cannot be entered"
        return self.paper.amount(price.cost)

    def tariff(self, options: Terms) -> Tariff:
        return Tariff(self.paper, options, self._cache.tolls(options))

    def field(
        self, options: Terms, start: Start, aim: Hex | float, span: int, checkpoint: Watch = freely
    ) -> Field:
        """The search from `start`, run until `aim` is settled: a hex or a weight, about `span` hexes away."""

        def graph_of(window: Frame) -> Graph:
            nodes = Nodes(window)
            step_kinds = StepKinds(self.land, nodes, options, start, self._only_known)
            return Graph(nodes, step_kinds, self.tariff(options), partial(checkpoint, len(window)))

        # The graph depends on the start only in these cases: the start is never walled off, and it has
        # the only steps that board a ship.
        start_key = start if start.boards_at or start.at in options.avoid or self._only_known else None
        request = Question(
            (self._knowledge_limit, options, start_key), self._version, self.world.frame, start.at, graph_of
        )
        return self._cache.field(request, aim, span, checkpoint)

    def path(self, options: Terms, start: Start, target: Hex, checkpoint: Watch = freely) -> list[Hex]:
        """The best hexes from `start` to `target`. Raises NoRoute, which names what is in the way."""
        if hexes := self.path_if_any(options, start, target, checkpoint):
            return hexes
        distance = partial(self.world.layout.distance, start.at)
        if not self._can_be_entered(options, start, target):
            raise self.in_the_way(options, start, [min(self.land.neighbours(target), key=distance), target])
        fewest_barriers = options._replace(goal="obstacles", avoid=frozenset())
        field = self.field(fewest_barriers, start, target, distance(target) * 3 // 2, checkpoint)
        raise self.in_the_way(options, start, field.path(target))

    def path_if_any(self, options: Terms, start: Start, target: Hex, checkpoint: Watch = freely) -> list[Hex]:
        """Like `path`, but returns [] and skips the search for what is in the way."""
        if target == start.at:
            return [target]
        if not self._can_be_entered(options, start, target):  # spares a search of the whole map
            return []
        if target in options.avoid:
            options = options._replace(avoid=options.avoid - {target})
        field = self.field(
            options, start, target, self.world.layout.distance(start.at, target) * 3 // 2, checkpoint
        )
        return field.path(target) if field.weight(target) < math.inf else []

    def _can_be_entered(self, options: Terms, start: Start, target: Hex) -> bool:
        step_weights = self.tariff(options)
        entry_weights = (
            step_weights.toll_between(other, target, afoot, other == start.at and target in start.boards_at)
            for other in self.land.neighbours(target)
            for afoot in {False, options.then_afoot}
        )
        return any(weight < math.inf for weight, _ in entry_weights)

    def in_the_way(self, options: Terms, start: Start, hexes: list[Hex]) -> NoRoute:
        """A NoRoute that names the barriers along these hexes."""
        number, transport = self.world.number, self.party.transport(options.using)
        barriers: dict[Barrier, Hex] = {}
        for origin, target in pairwise(hexes):
            boarding = origin == start.at and target in start.boards_at
            step = self.paper.way(origin, target, transport, options.allow, boarding)
            if isinstance(step, Barrier):
                barriers.setdefault(step, target)
                continue
            if options.then_afoot:
                transport = step.using
            if target in options.avoid and target != hexes[-1]:
                barriers.setdefault(Barrier("a hex to avoid", "stop avoiding it"), target)
            elif self._only_known and self._only_known[self.world.frame.cell(target)] < Known.SEEN:
                barriers.setdefault(
                    Barrier("land unknown to the party", "do not keep to what it knows"), target
                )
        descriptions = [
            f"{what} at {number(at)} (to open it, {remedy})" for (what, remedy, _), at in barriers.items()
        ]
        text = f"No route from {number(start.at)} to {number(hexes[-1])}. In the way: "
        return NoRoute(text + "; ".join(descriptions[:_MAX_BARRIERS_NAMED]) + ".", tuple(barriers.values()))

    def start(self, at: Hex, using: str | None, parked_at: Hex | None) -> Start:
        """Where a leg starts. `parked_at` is where its transport is; None if it is with the party."""
        transport = self.party.transport(using)
        around = tuple(self.land.neighbours(at))
        if parked_at is None or parked_at == at:
            ashore = parked_at is None or not (transport and afloat(transport, self.land.ground(at)))
            return Start(at, around if is_ship(transport) and ashore else ())
        if is_ship(transport) and parked_at in around:
            return Start(at, (parked_at,))
        where = f"{'beside' if is_ship(transport) else 'at'} {self.world.number(parked_at)}"
        raise NoRoute(
            f"The party left {using} at {self.world.number(parked_at)}. Start that leg {where}.", (parked_at,)
        )

    def reach(
        self, options: Terms, start: Start, days: int, checkpoint: Watch = freely
    ) -> tuple[Frame, NDArray[np.intp]]:
        """For each hex of a window, the day on which the party can get there, from 0; or else `days`.

        As on a route, it goes on afoot from where it leaves the transport, and need not board a ship at all.
        """
        sailing = is_ship(self.party.transport(options.using))
        leaves = sailing or bool(options.using and options.allow)
        searches = [(options._replace(goal="days" if leaves else "cost", then_afoot=leaves), start)]
        if leaves and not self.land.ground(start.at).terrain.water:
            searches.append((options._replace(using=None, goal="cost"), Start(start.at)))
        ys, xs, reached_on = np.hstack(
            [self._reachable_cells(*search, days, checkpoint) for search in searches]
        )
        map_rect = self.world.frame
        first, last = map_rect.hex(ys.min(), xs.min()), map_rect.hex(ys.max(), xs.max())
        window = map_rect.clip(first.column, first.row, last.column, last.row)
        arrival = np.full((window.rows, window.columns), days)
        np.minimum.at(arrival, (ys - ys.min(), xs - xs.min()), reached_on)
        return window, arrival

    def _reachable_cells(
        self, options: Terms, start: Start, days: int, checkpoint: Watch
    ) -> NDArray[np.intp]:
        """Three rows: the ys and xs of the map's cells within reach, and the day for each."""
        step_weights = self.tariff(options)
        limits = [
            step_weights.weight_of(self.paper.budget(day, step_weights.transport))
            for day in range(1, days + 1)
        ]
        field = self.field(options, start, limits[-1], 8 * days, checkpoint)
        ys, xs, weights = field.within(limits[-1])
        rows, columns = self.world.frame.slices(field.window)
        return np.stack((ys + rows.start, xs + columns.start, np.searchsorted(limits, weights)))


def planner(campaign: Campaign, world: Map, party: Party | None, knowledge_limit: Knowing = "all") -> Planner:
    """A cached planner. With no party, it plans for one traveller with default statistics."""
    party = party or _LONE_TRAVELLER
    # A planner outlives changes to the rest of the campaign, such as its saved routes.
    cache = _search_cache(party, campaign.rules, campaign.terrain_table, campaign.weather_on(party.day))
    planners = _planners(world, cache)
    if knowledge_limit not in planners:
        planners[knowledge_limit] = Planner(campaign, world, party, knowledge_limit, cache)
    return planners[knowledge_limit]


@by_identity(2)
def _search_cache(party: Party, rules: object, terrains: object, weather: str) -> Groundwork:
    return Groundwork()


@by_identity(2)
def _planners(world: Map, cache: Groundwork) -> dict[Knowing, Planner]:
    return {}
