"""Finds routes for one party on one version of a map, and keeps its searches for the next question."""

import math
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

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
from hexdesk.travel.knowledge import true_fog, with_known_ways
from hexdesk.travel.search import QUICK, Field, Solver, solve
from hexdesk.travel.tariff import Tariff, Terms

_NOBODY = Party()
_KEPT_HEXES = 4_500_000  # of searches, for later questions
_MOST_NAMED = 3


class NoRoute(Refused):
    def __init__(self, message: str, obstacles: tuple[Hex, ...] = ()) -> None:
        super().__init__(message)
        self.obstacles = obstacles


class Start(NamedTuple):
    at: Hex
    boards_at: tuple[Hex, ...] = ()


class Planner:
    """`knowing` is "all"; "ways", to use no path or crossing that the party has not found; or "hexes" too."""

    def __init__(self, campaign: Campaign, world: Map, party: Party, knowing: str) -> None:
        self.campaign, self.book = campaign, rulebook(campaign)
        self.world = world if knowing == "all" else with_known_ways(world, party)
        fog = true_fog(campaign, party) if party.lost or knowing == "hexes" else party.fog
        self.party = replace(party, at=party.at or world.origin, lost=None, fog=fog)
        self.land = Land(self.world, campaign.terrain_table, self.party)
        self.paper = self.march(PaperTable())
        self._only_known = fog if knowing == "hexes" else None
        self._tariffs: dict[Terms, Tariff] = {}
        self._fields: dict[tuple[Terms, Start], Field] = {}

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
        if terms not in self._tariffs:
            self._tariffs[terms] = Tariff(self.paper, terms, self._only_known)
        return self._tariffs[terms]

    def field(
        self, terms: Terms, start: Start, radius: int, enough: Callable[[Field], bool], solver: Solver
    ) -> Field:
        """Searches ever further from `start` until the answer is `enough`."""
        whole, field = self.world.frame, self._fields.get((terms, start))
        while field is None or not enough(field):
            if field:
                radius = max(radius, field.window.columns, field.window.rows)
            window = whole.around(start.at, radius)
            if len(whole) <= min(2 * len(window), QUICK) or QUICK < len(window) > len(whole) / 2:
                window = whole
            graph = self.tariff(terms).graph(window, *start)
            field = Field(whole, window, graph, solver(graph))
        kept = {key: each for key, each in self._fields.copy().items() if key != (terms, start)}
        while kept and sum(len(each.window) for each in (field, *kept.values())) > _KEPT_HEXES:
            del kept[next(iter(kept))]
        self._fields = kept | {(terms, start): field}
        return field

    def path(self, terms: Terms, start: Start, target: Hex, solver: Solver = solve) -> list[Hex]:
        """The best way, from `start` to `target`. Raises NoRoute with what is in the way."""
        if target == start.at:
            return [target]
        terms = terms._replace(avoid=terms.avoid - {target}) if target in terms.avoid else terms
        tariff = self.tariff(terms)
        ways_in = [
            tariff.step_weight(other, target, other == start.at and target in start.boards_at)
            for other in self.land.neighbours(target)
        ]
        if min(ways_in) == math.inf:  # spares a search of the whole map
            nearest = min(
                self.land.neighbours(target), key=lambda at: self.world.layout.distance(at, start.at)
            )
            raise self.in_the_way(terms, start, [nearest, target])
        field = self._towards(terms, start, target, solver)
        if field.weight(target) < math.inf:
            return field.path(target)
        field = self._towards(terms._replace(goal="obstacles", avoid=frozenset()), start, target, solver)
        raise self.in_the_way(terms, start, field.path(target))

    def _towards(self, terms: Terms, start: Start, target: Hex, solver: Solver) -> Field:
        radius = max(24, self.world.layout.distance(start.at, target) * 3 // 2)
        return self.field(terms, start, radius, lambda field: field.settles(target), solver)

    def in_the_way(self, terms: Terms, start: Start, hexes: list[Hex]) -> NoRoute:
        """Names the barriers along the least barred way."""
        number, transport = self.world.number, self.party.transport(terms.using)
        found: dict[Barrier, Hex] = {}
        for origin, target in pairwise(hexes):
            boarding = origin == start.at and target in start.boards_at
            way = self.paper.way(origin, target, transport, terms.allow, boarding)
            if isinstance(way, Barrier):
                found.setdefault(way, target)
            elif target in terms.avoid and target != hexes[-1]:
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
        raise NoRoute(f"{using} was left at {self.world.number(berth)}. Start that leg {where}.", (berth,))

    def reach(
        self, terms: Terms, start: Start, days: int, solver: Solver = solve
    ) -> tuple[Frame, NDArray[np.intp]]:
        """For each hex of a window, the day on which the party can get there, from 0; or else `days`."""
        terms = terms._replace(goal="cost")
        tariff = self.tariff(terms)
        limits = [tariff.weight_of(self.paper.budget(day, tariff.transport)) for day in range(1, days + 1)]
        field = self.field(terms, start, 8 * days, lambda found: limits[-1] <= found.exact_to, solver)
        return field.window, np.searchsorted(limits, field.weights)


def planner(campaign: Campaign, world: Map, party: Party | None, knowing: str = "all") -> Planner:
    """With no party, for one traveller with a stock sheet."""
    party = party or _NOBODY
    # A planner outlives changes to the rest of the campaign, such as its saved routes.
    made = _made_for(world, party, campaign.rules, campaign.terrain_table, campaign.weather_on(party.day))
    if knowing not in made:
        made[knowing] = Planner(campaign, world, party, knowing)
    return made[knowing]


@by_identity(2)
def _made_for(world: Map, party: Party, rules: object, terrains: object, weather: str) -> dict[str, Planner]:
    return {}
