"""Finds routes for one party on one version of a map."""

import math
from collections import defaultdict
from collections.abc import Mapping
from copy import copy
from functools import partial
from itertools import pairwise
from operator import attrgetter, is_not
from typing import Literal

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from hexdesk.errors import Refused
from hexdesk.grid import Hex, HexRect
from hexdesk.identity_cache import identity_cache
from hexdesk.knowledge.discoveries import is_known, true_fog, with_known_ways
from hexdesk.knowledge.other_maps import all_transports, party_moved_to_map
from hexdesk.model.campaign import Campaign
from hexdesk.model.map import Map
from hexdesk.model.map_links import MapHex
from hexdesk.model.party import FogState, Party, Transport
from hexdesk.model.passages import Passage
from hexdesk.model.sides import OPEN_SIDE
from hexdesk.model.weather import Weather
from hexdesk.routing.cancellation import Checkpoint, never_cancel
from hexdesk.routing.graph import Graph
from hexdesk.routing.nodes import Nodes
from hexdesk.routing.search import DistanceField
from hexdesk.routing.search_cache import SearchCache, SearchRequest
from hexdesk.routing.step_kinds import StepKinds
from hexdesk.routing.step_weights import SearchOptions, SearchStart, StepWeights
from hexdesk.rules.core.checks import DiceSource
from hexdesk.rules.core.dice_sources import BestCaseDice
from hexdesk.rules.core.move_lookup import try_step, try_step_between
from hexdesk.rules.core.steps import Barrier, is_afloat, is_ship
from hexdesk.rules.core.travel_map import TravelMap
from hexdesk.rules.core.travel_state import TravelState
from hexdesk.rules.registry import rulebook_of
from hexdesk.rules.sheets import with_values

# What a planner may use: everything ("secrets"); everything but the links that the party has not found
# ("all"); only the links, paths and crossings that it has found ("ways"); or only those, and only the hexes
# that it has seen ("hexes").
KnowledgeLimit = Literal["secrets", "all", "ways", "hexes"]

_LONE_TRAVELLER = Party()
_MAX_BARRIERS_NAMED = 3
# What itineraries and odds read of a planner's campaign, besides what its searches depend on.
read_by_plans = attrgetter(
    *("maps", "links", "parties", "calendar", "tables", "encounter_checks", "provisioning"),
    *("weather_tables", "weather_from_day", "weather_rolled_to"),
)


class NoRoute(Refused):
    """A refusal to find a route, with the hexes that are in the way and the id of their map."""

    def __init__(self, message: str, obstacles: tuple[Hex, ...] = (), map_id: str = "") -> None:
        super().__init__(message)
        self.obstacles, self.map = obstacles, map_id


class Planner:
    """The route finder for one party on one version of a map. Get one from `planner_for`."""

    def __init__(
        self,
        campaign: Campaign,
        hex_map: Map,
        party: Party,
        knowledge_limit: KnowledgeLimit,
        cache: SearchCache | None = None,
    ) -> None:
        self.campaign, self.rulebook = campaign, rulebook_of(campaign)
        self.whole_party = party
        self.has_party = len(campaign.maps) == 1 or campaign.map_by_id(party.map).id == hex_map.id
        if not self.has_party:
            party = party_moved_to_map(campaign, replace(party, link_progress=None), hex_map.id, None)
        knows_ways = knowledge_limit in ("secrets", "all")
        self.hex_map = hex_map if knows_ways else with_known_ways(hex_map, party)
        fog = true_fog(campaign, party) if party.lost or knowledge_limit == "hexes" else party.fog
        self.party = replace(party, at=party.at or hex_map.origin, lost=None, fog=fog)
        self.believed_at = party.lost.believed if party.lost and self.has_party else None
        # A route may bring a transport here from another map, so steps are priced for those too.
        with_all = replace(self.party, transports=all_transports(party))
        self.travel_map = TravelMap(self.hex_map, campaign.terrain_table, with_all)
        self.knowledge_limit, self._only_known = knowledge_limit, fog if knowledge_limit == "hexes" else None
        self._cache = cache or SearchCache()
        self._version = object()  # tells this version of the map from others in the cache
        self._least_step_costs: dict[SearchOptions, float] = {}
        self.best_case = self.state_of(with_all, BestCaseDice())
        if not self.has_party:
            self.best_case.forget_progress()

    def on_map(self, map_id: str) -> "Planner":
        """The same party's planner for a map of the campaign."""
        if map_id == self.hex_map.id or len(self.campaign.maps) == 1:
            return self
        hex_map = self.campaign.map_by_id(map_id)
        if hex_map.id == self.hex_map.id:
            return self
        return planner_for(self.campaign, hex_map, self.whole_party, self.knowledge_limit)

    def limited_to(self, knowledge_limit: KnowledgeLimit) -> "Planner":
        """The same party's planner for this map, with another limit on what it may use."""
        hex_map = self.campaign.map_by_id(self.hex_map.id)
        return planner_for(self.campaign, hex_map, self.whole_party, knowledge_limit)

    def in_weather(self, weather: Weather) -> "Planner":
        """The same planner, were this the weather on every day."""
        campaign = replace(self.campaign, weather=weather, weather_from_day={})
        hex_map = campaign.map_by_id(self.hex_map.id)
        return planner_for(campaign, hex_map, self.whole_party, self.knowledge_limit)

    def state_of(self, party: Party, dice: DiceSource) -> TravelState:
        """A new travel state for this version of the party, on this map."""
        state = self.rulebook.state_type(self.campaign, party, self.travel_map, dice)
        state.knows_every_link = self.knowledge_limit == "secrets"
        return state

    def new_state(self, dice: DiceSource, start: Hex | MapHex | None = None) -> TravelState:
        """A new travel state: the party as it is, or at `start`'s centre with its present MP or hours."""
        if isinstance(start, MapHex):
            return self.on_map(start.map).new_state(dice, start.at)
        state = self.state_of(self.party, dice)
        if start is not None:
            state.at, state.using, state.link_progress = start, None, None
            state.forget_progress()
        return state

    def transport(self, name: str | None) -> Transport | None:
        """One of the party's transports, whichever map it is on."""
        return self.best_case.party.transport(name)

    def has_found(self, passage: Passage) -> bool:
        link = passage.link
        return link is None or self.knowledge_limit == "secrets" or is_known(link, self.party)

    def may_use(self, passage: Passage) -> bool:
        if not self.has_found(passage):
            return False
        return self.knowledge_limit != "hexes" or self.on_map(passage.end.map).knows_hex(passage.end.at)

    def knows_hex(self, at: Hex) -> bool:
        """False only if the planner keeps to what the party has seen, and it has not seen this hex."""
        return not self._only_known or self._only_known[self.hex_map.hex_rect.cell(at)] >= FogState.SEEN

    def whole_day(self, using: str | None) -> float:
        """What the party can pay on an ordinary day."""
        budget, transport = self.best_case.budget_for_days, self.transport(using)
        return budget(3, transport) - budget(2, transport)

    def least_step_cost(self, options: SearchOptions) -> float:
        """A cost that no step of this map is under."""
        options = options.pricing
        if options not in self._least_step_costs:
            travel_map = self.travel_map
            kinds = {travel_map.kind_at(at) for at in travel_map.overridden_hexes}
            for index in range(len(travel_map.terrains)):
                kinds |= {travel_map.shared_kind(index), travel_map.shared_kind(index, FogState.EXPLORED)}
            self._least_step_costs[options] = self.step_weights(options).least_cost(kinds)
        return self._least_step_costs[options]

    def cost_text(self, at: Hex) -> str:
        """What a hex costs on foot, across country. It does not look at sides, which are slow to index."""
        cell = self.hex_map.hex_rect.cell(at)
        known = self.party.fog_state(at, cell) if self.best_case.prices_explored else 0
        hex_kind = self.travel_map.shared_kind(self.hex_map.terrain[cell], known, self.hex_map.hexes.get(at))
        step = try_step_between(self.best_case, at, at, hex_kind, hex_kind, OPEN_SIDE, None, (), False)
        price = step if isinstance(step, Barrier) else self.best_case.price(step)
        if isinstance(price, Barrier):
            return "ships only" if hex_kind.terrain.water else "cannot be entered"
        return self.best_case.cost_text(price.cost)

    def step_weights(self, options: SearchOptions) -> StepWeights:
        state = self.best_case
        if options.choices:
            party = with_values(self.rulebook, state.party, dict(options.choices))
            state = self.state_of(party, BestCaseDice())
        return StepWeights(state, options, self._cache.weight_cache(options))

    def distance_field(
        self,
        options: SearchOptions,
        start: SearchStart,
        aim: Hex | float,
        span: int,
        checkpoint: Checkpoint = never_cancel,
    ) -> DistanceField:
        """The search from `start`, run until `aim` is settled: a hex or a weight, about `span` hexes away."""

        def graph_of(window: HexRect) -> Graph:
            nodes = Nodes(window)
            step_kinds = StepKinds(self.best_case, nodes, options, start, self._only_known)
            return Graph(nodes, step_kinds, self.step_weights(options), partial(checkpoint, len(window)))

        # The graph depends on the start only in these cases: the start is never walled off, and it has
        # the only steps that board a ship.
        start_key = start if start.boards_at or start.at in options.avoid or self._only_known else None
        request = SearchRequest(
            (self.knowledge_limit, options, start_key),
            self._version,
            self.hex_map.hex_rect,
            start.at,
            graph_of,
        )
        return self._cache.distance_field(request, aim, span, checkpoint)

    def path(
        self, options: SearchOptions, start: SearchStart, target: Hex, checkpoint: Checkpoint = never_cancel
    ) -> list[Hex]:
        """The best hexes from `start` to `target`. Raises NoRoute, which names what is in the way."""
        if hexes := self.path_if_any(options, start, target, checkpoint):
            return hexes
        distance = partial(self.hex_map.layout.distance, start.at)
        if not self._can_be_entered(options, start, target):
            raise self.no_route_error(
                options, start, [min(self.travel_map.neighbours(target), key=distance), target]
            )
        fewest_barriers = options._replace(goal="obstacles", avoid=frozenset())
        field = self.distance_field(fewest_barriers, start, target, distance(target) * 3 // 2, checkpoint)
        raise self.no_route_error(options, start, field.path(target))

    def path_if_any(
        self, options: SearchOptions, start: SearchStart, target: Hex, checkpoint: Checkpoint = never_cancel
    ) -> list[Hex]:
        """Like `path`, but returns [] and skips the search for what is in the way."""
        if target == start.at:
            return [target]
        if not self._can_be_entered(options, start, target):  # spares a search of the whole map
            return []
        if target in options.avoid:
            options = options._replace(avoid=options.avoid - {target})
        field = self.distance_field(
            options, start, target, self.hex_map.layout.distance(start.at, target) * 3 // 2, checkpoint
        )
        return field.path(target) if field.weight(target) < math.inf else []

    def _can_be_entered(self, options: SearchOptions, start: SearchStart, target: Hex) -> bool:
        step_weights = self.step_weights(options)
        entry_weights = (
            step_weights.weight_between(other, target, afoot, other == start.at and target in start.boards_at)
            for other in self.travel_map.neighbours(target)
            for afoot in {False, options.then_afoot}
        )
        return any(weight < math.inf for weight, _ in entry_weights)

    def no_route_error(self, options: SearchOptions, start: SearchStart, hexes: list[Hex]) -> NoRoute:
        """A NoRoute that names the barriers along these hexes."""
        number, transport = self.hex_map.hex_number, self.transport(options.using)
        barriers: dict[Barrier, Hex] = {}
        for origin, target in pairwise(hexes):
            boarding = origin == start.at and target in start.boards_at
            step = try_step(self.best_case, origin, target, transport, options.allow, boarding)
            if isinstance(step, Barrier):
                barriers.setdefault(step, target)
                continue
            if options.then_afoot:
                transport = step.using
            if target in options.avoid and target != hexes[-1]:
                barriers.setdefault(Barrier("a hex to avoid", "stop avoiding it"), target)
            elif not self.knows_hex(target):
                barriers.setdefault(
                    Barrier("land unknown to the party", "do not keep to what it knows"), target
                )
        descriptions = [
            f"{what} at {number(at)} (to open it, {remedy})" for (what, remedy, _), at in barriers.items()
        ]
        text = f"No route from {number(start.at)} to {number(hexes[-1])}. In the way: "
        return NoRoute(
            text + "; ".join(descriptions[:_MAX_BARRIERS_NAMED]) + ".",
            tuple(barriers.values()),
            self.hex_map.id,
        )

    def search_start(self, at: Hex, using: str | None, parked_at: Hex | None) -> SearchStart:
        """Where a leg starts. `parked_at` is where its transport is; None if it is with the party."""
        transport = self.transport(using)
        around = tuple(self.travel_map.neighbours(at))
        if parked_at is None or parked_at == at:
            ashore = parked_at is None or not (
                transport and is_afloat(transport, self.travel_map.kind_at(at))
            )
            return SearchStart(at, around if is_ship(transport) and ashore else ())
        if is_ship(transport) and parked_at in around:
            return SearchStart(at, (parked_at,))
        where = f"{'beside' if is_ship(transport) else 'at'} {self.hex_map.hex_number(parked_at)}"
        raise NoRoute(
            f"The party left {using} at {self.hex_map.hex_number(parked_at)}. Start that leg {where}.",
            (parked_at,),
            self.hex_map.id,
        )

    def reach(
        self,
        options: SearchOptions,
        start: SearchStart,
        days: int,
        checkpoint: Checkpoint = never_cancel,
        days_spent: float = 0,
        orders: Mapping[str, int] = {},
    ) -> tuple[HexRect, NDArray[np.intp]]:
        """For each hex of a window, the day on which the party can get there, from 0; or else `days`.

        As on a route, it goes on afoot from where it leaves the transport, and need not board a ship at all.
        `days_spent` is what getting to `start` has taken, and `orders` are the standing orders.
        """
        sailing = is_ship(self.transport(options.using))
        leaves = sailing or bool(options.using and options.allow)
        searches = [(options._replace(goal="days" if leaves else "cost", then_afoot=leaves), start)]
        if leaves and not self.travel_map.kind_at(start.at).terrain.water:
            searches.append((options._replace(using=None, goal="cost"), SearchStart(start.at)))
        ys, xs, reached_on = np.hstack(
            [self._reachable_cells(*search, days, checkpoint, days_spent, orders) for search in searches]
        )
        if not len(ys):
            return self.hex_map.hex_rect.around(start.at, 0), np.full((1, 1), days)
        map_rect = self.hex_map.hex_rect
        first, last = map_rect.hex(ys.min(), xs.min()), map_rect.hex(ys.max(), xs.max())
        window = map_rect.clip(first.column, first.row, last.column, last.row)
        arrival = np.full((window.rows, window.columns), days)
        np.minimum.at(arrival, (ys - ys.min(), xs - xs.min()), reached_on)
        return window, arrival

    def _reachable_cells(
        self,
        options: SearchOptions,
        start: SearchStart,
        days: int,
        checkpoint: Checkpoint,
        days_spent: float,
        orders: Mapping[str, int],
    ) -> NDArray[np.intp]:
        """Three rows: the ys and xs of the map's cells within reach, and the day for each."""
        step_weights = self.step_weights(options)
        spent = days_spent * self.whole_day(options.using)
        budgets = self.best_case.budgets_by_day(days, step_weights.transport, orders)
        limits = [step_weights.max_weight_for(budget - spent) for budget in budgets]
        field = self.distance_field(options, start, limits[-1], 8 * days, checkpoint)
        ys, xs, weights = field.within(limits[-1])
        rows, columns = self.hex_map.hex_rect.slices(field.window)
        return np.stack((ys + rows.start, xs + columns.start, np.searchsorted(limits, weights)))


def planner_for(
    campaign: Campaign, hex_map: Map, party: Party | None, knowledge_limit: KnowledgeLimit = "all"
) -> Planner:
    """A cached planner. With no party, it plans for one traveller with default statistics."""
    party = party or _LONE_TRAVELLER
    # A planner outlives changes to the rest of the campaign, such as its saved routes.
    by_map = _planners_by_map(
        party, campaign.rules, campaign.rulebooks, campaign.terrain_table, campaign.weather_on(party.day)
    )
    cached = by_map[hex_map.id, hex_map.hex_miles]
    planners = cached.of_version(hex_map)
    if knowledge_limit not in planners:
        planners[knowledge_limit] = Planner(campaign, hex_map, party, knowledge_limit, cached.searches)
    planner = planners[knowledge_limit]
    if any(map(is_not, read_by_plans(planner.campaign), read_by_plans(campaign))):
        planner = planners[knowledge_limit] = copy(planner)  # another thread may be using the old one
        planner.best_case = copy(planner.best_case)
        planner.campaign = planner.best_case.campaign = campaign
    return planner


class _MapPlanners:
    """One party's cached searches of one map, and its planners for that map's latest versions."""

    def __init__(self) -> None:
        self.searches = SearchCache()
        self.of_version = identity_cache(2)(_no_planners)


def _no_planners(hex_map: Map) -> dict[KnowledgeLimit, Planner]:
    return {}


@identity_cache(3)
def _planners_by_map(
    party: Party, rules: object, rulebooks: object, terrains: object, weather: str
) -> dict[object, _MapPlanners]:
    return defaultdict(_MapPlanners)
