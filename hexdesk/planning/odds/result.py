"""What a forecast says. Chances are from 0 to 1, and days count the day of setting out as 1."""

from typing import Literal, NamedTuple

from hexdesk.grid import Hex
from hexdesk.model.map_links import MapHex

_TAIL = 0.01


class Risk(NamedTuple):
    """How one hex of the route goes for a party that gets there."""

    at: Hex
    map: str  # the id of `at`'s map
    reached: float  # the chance of getting there, and not as a party that is straying already
    lost: float
    stopped: float  # a member drops, or the party cannot get on
    trouble: float  # either of those
    damage: float  # the mean
    dropped: float  # the part of `stopped` in which a member drops


class SupplyOdds(NamedTuple):
    """How one supply that the party counts holds out."""

    kind: str
    stock: int
    runs_out: float  # the chance of a night without enough
    to_pack: int  # enough for 19 in 20 journeys that arrive; for water, also what a refill brings it back to


class DeadEnd(NamedTuple):
    """Where a journey is given up, and why: a member stays down, the party stays lost, or it is stuck."""

    place: MapHex
    why: Literal["down", "lost", "stuck"]


class Untroubled(NamedTuple):
    """The journeys on which nobody gets lost or drops, and what first goes wrong on the others."""

    lost: float
    stopped: float  # a member drops, or the party cannot get on
    arrive_by_day: dict[int, float]  # cumulative. It is empty, and the means are None, if there are none
    mean_cost: float | None
    mean_damage: float | None
    margin: float  # of error in `arrive_by_day`, at 95% confidence

    @property
    def typical_days(self) -> int | None:
        return _first_day_with(self.arrive_by_day, 0.5)


class Odds(NamedTuple):
    """How a journey is likely to go, over all journeys: those that get lost or lose days to injury too."""

    first_day: int  # the campaign's day on which the party sets out
    overall_by_day: dict[int, float]  # the chance of having arrived by each day; it ends at 1 − `never`
    never: float  # the party gives up
    dead_end: DeadEnd | None  # the commonest, of the journeys that it gives up
    can_get_lost: bool  # under this rulebook; if not, `lost` is not worth showing
    lost: float  # at least once
    stopped: float  # a member drops at least once, or the party gives up
    mean_cost: float | None  # of the journeys that arrive; None if none does
    mean_damage: float
    encounters: float | None  # the mean number; None if the campaign makes no checks
    any_encounter: float
    supplies: list[SupplyOdds]
    risks: list[Risk]  # the worst first
    unrolled: list[str]  # checks assumed to pass, since the sheets lack their skills
    untroubled: Untroubled
    margin: float  # of error in `overall_by_day`, at 95% confidence
    settled: bool  # otherwise a closer estimate is to come

    @property
    def typical_days(self) -> int | None:
        """The median number of days; None if most journeys never arrive."""
        return self.days_for(0.5)

    def days_for(self, chance: float) -> int | None:
        """The days by which that share of journeys has arrived; None if so many never do."""
        return _first_day_with(self.overall_by_day, chance)

    def arrived_by(self, day: int) -> float:
        """The chance of having arrived by the end of that day of the journey."""
        return max((chance for when, chance in self.overall_by_day.items() if when <= day), default=0.0)

    def telling_days(self) -> dict[int, float]:
        """`overall_by_day` without its tails, where under 1 journey in 100 arrives."""
        first, last = self.days_for(_TAIL / 2), self.days_for((1 - self.never) * (1 - _TAIL))
        if first is None or last is None:
            return self.overall_by_day
        return {day: self.overall_by_day[day] for day in range(min(first, last), last + 1)}


def _first_day_with(by_day: dict[int, float], chance: float) -> int | None:
    return next((day for day, so_far in by_day.items() if so_far >= chance), None)
