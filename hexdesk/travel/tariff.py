"""What each kind of step weighs in a search: the rulebook's price, as the route's goal values it."""

import math
from fractions import Fraction
from typing import Literal, NamedTuple

from hexdesk.grid import Hex
from hexdesk.model.route import Goal
from hexdesk.model.sides import Side
from hexdesk.rules.land import Ground
from hexdesk.rules.march import March
from hexdesk.rules.passage import Barrier, Price, Step, is_ship

# A weight packs the cost, then the checks, then the steps off a path, so that ties fall in that order.
_CHECK = 1 << 12
_COST = 1 << 25
_DAYS_FOR_CERTAIN_HARM = 50  # so the safest route gives a day to shed two points of risk
_OFF_PATH = 20  # how much dearer a step off a path counts, when keeping to paths
# When looking for what is in the way, barriers are merely dear.
_ALLOWABLE, _HARD = 3e3, 1e5

# A step's weight, which is whole or infinite, and whether it leaves the transport behind.
Toll = tuple[float, bool]
Tolls = dict[object, Toll]


class Terms(NamedTuple):
    using: str | None = None
    allow: tuple[str, ...] = ()
    # "days" is the cost, with a day on foot weighing as much as a day on the transport.
    goal: Goal | Literal["obstacles", "days"] = "cost"
    avoid: frozenset[Hex] = frozenset()
    then_afoot: bool = False  # the way goes on from where the transport is left


class Start(NamedTuple):
    at: Hex
    boards_at: tuple[Hex, ...] = ()  # the neighbours where the party can go aboard its ship


class Tariff:
    def __init__(self, march: March, terms: Terms, tolls: Tolls) -> None:
        """`tolls` keeps what has been priced. It names no place, so it holds for any version of the map."""
        self._march, self.terms, self._tolls = march, terms, tolls
        self.transport = march.party.transport(terms.using)
        self._day = march.budget(2, self.transport) - march.budget(1, self.transport)
        self._afoot_factor = Fraction(1)
        if terms.goal == "days":
            riding, walking = (
                march.budget(3, each) - march.budget(2, each) for each in (self.transport, None)
            )
            self._afoot_factor = Fraction(riding / walking).limit_denominator(100)
        afoot_grain = march.grain(None) * self._afoot_factor
        self._exact_grain = _common_measure(march.grain(self.transport), afoot_grain)
        self._grain = float(self._exact_grain)

    def weight_of(self, cost: float) -> float:
        """The greatest weight of a route that costs this much."""
        return (math.floor(cost / self._grain + 1e-6) + 1) * _COST - 1

    def cost_of(self, weights: list[float]) -> Fraction:
        """What steps of these weights cost together, without what only breaks ties."""
        return sum(int(weight) // _COST for weight in weights) * self._exact_grain

    def toll(
        self, here: Ground, there: Ground, side: Side, afoot: bool = False, boarding: bool = False
    ) -> Toll:
        key = here, there, side, afoot, boarding
        if (found := self._tolls.get(key)) is None:
            march, transport = self._march, None if afoot else self.transport
            way = march.way_between(
                march.at, march.at, here, there, side, transport, self.terms.allow, boarding
            )
            leaves = transport is not None and isinstance(way, Step) and way.using is None
            found = self._tolls[key] = self._weigh(way), leaves
        return found

    def toll_between(self, origin: Hex, target: Hex, afoot: bool = False, boarding: bool = False) -> Toll:
        land = self._march.land
        return self.toll(land.ground(origin), land.ground(target), land.side(origin, target), afoot, boarding)

    def _weigh(self, way: Step | Barrier) -> float:
        goal = self.terms.goal
        if goal == "obstacles":
            return 1 if isinstance(way, Step) else _ALLOWABLE if way.allowance else _HARD
        if isinstance(way, Barrier):
            return math.inf
        price = self._march.price(way)
        assert isinstance(price, Price)
        cost, off_path = price.cost, not (way.side.path or is_ship(way.using))
        if goal == "paths":
            cost *= _OFF_PATH if off_path else 1
        elif goal == "days":
            cost *= 1 if way.using else float(self._afoot_factor)
        elif goal != "cost":
            cost, risk = self._march.outlook(way)
            cost += risk * _DAYS_FOR_CERTAIN_HARM * self._day if goal == "safety" else 0
        return max(1, round(cost / self._grain)) * _COST + price.checks * _CHECK + off_path


def _common_measure(a: Fraction, b: Fraction) -> Fraction:
    """The greatest that both are whole multiples of."""
    return b / (a / b).denominator
