"""The weight of each kind of step in a search: the rulebook's price, valued by the route's goal."""

import math
from collections.abc import Iterable
from fractions import Fraction
from typing import Literal, NamedTuple

from hexdesk.grid import Hex
from hexdesk.model.route import Goal
from hexdesk.model.sides import OPEN_SIDE, Side
from hexdesk.rules.core.move_lookup import try_step_between
from hexdesk.rules.core.steps import Barrier, Price, Step, is_ship
from hexdesk.rules.core.travel_map import HexKind
from hexdesk.rules.core.travel_state import TravelState

# A weight packs the cost, then the checks, then the steps off a path, so that ties fall in that order.
_CHECK_WEIGHT = 1 << 12
_COST_WEIGHT = 1 << 25
_DAYS_FOR_CERTAIN_HARM = 50  # so the safest route spends a day to avoid a 2% risk
_OFF_PATH_FACTOR = 20  # multiplies the cost of a step off a path, when keeping to paths
# When looking for what is in the way, barriers are passable but heavy; less so those that the GM can allow.
_ALLOWABLE_BARRIER, _HARD_BARRIER = 3e3, 1e5

# A step's weight, which is whole or infinite, and whether it leaves the transport behind.
Weight = tuple[float, bool]
WeightCache = dict[object, Weight]


class SearchOptions(NamedTuple):
    """The options of a search: the transport, the barriers allowed, the goal and the hexes to avoid."""

    using: str | None = None
    allow: tuple[str, ...] = ()
    # "days" is the cost, with a day on foot weighing as much as a day on the transport.
    goal: Goal | Literal["obstacles", "days"] = "cost"
    avoid: frozenset[Hex] = frozenset()
    then_afoot: bool = False  # the route may go on afoot from where the transport is left
    choices: tuple[
        tuple[str, str], ...
    ] = ()  # the rulebook's, such as a pace, where they are not the party's

    @property
    def pricing(self) -> "SearchOptions":
        """Only the options that a step's weight depends on."""
        return SearchOptions(self.using, self.allow, self.goal, choices=self.choices)


class SearchStart(NamedTuple):
    """The hex where a search starts."""

    at: Hex
    boards_at: tuple[Hex, ...] = ()  # the neighbours where the party can go aboard its ship


class StepWeights:
    """The weights of steps for one party and one set of search options."""

    def __init__(self, state: TravelState, options: SearchOptions, cache: WeightCache) -> None:
        """`cache` caches the weights. Its keys name no hex, so it is valid for any version of the map."""
        self._state, self.options, self._cache = state, options, cache
        self.transport = state.party.transport(options.using)
        self._day_budget = state.budget_for_days(2, self.transport) - state.budget_for_days(1, self.transport)
        self._afoot_factor = Fraction(1)
        if options.goal == "days":
            riding, walking = (
                state.budget_for_days(3, each) - state.budget_for_days(2, each)
                for each in (self.transport, None)
            )
            self._afoot_factor = Fraction(riding / walking).limit_denominator(100)
        afoot_unit = state.cost_granularity(None) * self._afoot_factor
        self._exact_cost_unit = _gcd(state.cost_granularity(self.transport), afoot_unit)
        self._cost_unit = float(self._exact_cost_unit)

    def max_weight_for(self, cost: float) -> float:
        """The greatest weight of a route that costs this much."""
        return (math.floor(cost / self._cost_unit + 1e-6) + 1) * _COST_WEIGHT - 1

    def cost_of(self, weights: list[float]) -> Fraction:
        """What steps of these weights cost together, without what only breaks ties."""
        return sum(int(weight) // _COST_WEIGHT for weight in weights) * self._exact_cost_unit

    def least_cost(self, kinds: Iterable[HexKind]) -> float:
        """A cost that no step between these kinds of hex is under, riding or afoot. For a ship it is 0."""
        if is_ship(self.transport):
            return 0.0
        sides = [OPEN_SIDE._replace(path=path) for path in ("", "trail", "road")]
        weights = (
            self.weight(kind, kind, side, afoot)[0]
            for kind in kinds
            for side in sides
            for afoot in {False, self.transport is not None}
        )
        least = min(weights, default=math.inf)
        # A step between two kinds may be rounded down where the steps within each are not.
        return (least // _COST_WEIGHT - 1) * self._cost_unit if least < math.inf else 0.0

    def weight(
        self, here: HexKind, there: HexKind, side: Side, afoot: bool = False, boarding: bool = False
    ) -> Weight:
        """The weight of a step between two kinds of hex, and whether it leaves the transport behind."""
        key = here, there, side, afoot, boarding
        if (weight := self._cache.get(key)) is None:
            state, transport = self._state, None if afoot else self.transport
            step = try_step_between(
                state, state.at, state.at, here, there, side, transport, self.options.allow, boarding
            )
            leaves = transport is not None and isinstance(step, Step) and step.using is None
            weight = self._cache[key] = self._weigh(step), leaves
        return weight

    def weight_between(self, origin: Hex, target: Hex, afoot: bool = False, boarding: bool = False) -> Weight:
        travel_map = self._state.travel_map
        return self.weight(
            travel_map.kind_at(origin),
            travel_map.kind_at(target),
            travel_map.side(origin, target),
            afoot,
            boarding,
        )

    def _weigh(self, step: Step | Barrier) -> float:
        goal = self.options.goal
        if goal == "obstacles":
            if isinstance(step, Step):
                return 1
            return _ALLOWABLE_BARRIER if step.allowance else _HARD_BARRIER
        if isinstance(step, Barrier):
            return math.inf
        price = self._state.price(step)
        assert isinstance(price, Price)
        cost, off_path = price.cost, not (step.side.path or is_ship(step.using))
        if goal == "paths" and off_path:
            cost *= _OFF_PATH_FACTOR
        elif goal == "days" and not step.using:
            cost *= float(self._afoot_factor)
        elif goal in ("expected", "safety"):
            cost, risk = self._state.outlook(step)
            if goal == "safety":
                cost += risk * _DAYS_FOR_CERTAIN_HARM * self._day_budget
        return max(1, round(cost / self._cost_unit)) * _COST_WEIGHT + price.checks * _CHECK_WEIGHT + off_path


def _gcd(a: Fraction, b: Fraction) -> Fraction:
    """The greatest common divisor of two fractions."""
    return b / (a / b).denominator
