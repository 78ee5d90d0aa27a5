"""The phases of a calendar's moons. A moon is full, new or at a quarter on one day: the nearest."""

from fractions import Fraction
from math import ceil, floor
from typing import NamedTuple

from hexdesk.model.calendar import Calendar, Moon

FULL, NEW = "full", "new"
_HALF = Fraction(1, 2)
# Full and new come first, since a day of a quick moon can hold a quarter as well.
_TURNING_POINTS = {
    FULL: _HALF,
    NEW: Fraction(0),
    "first quarter": Fraction(1, 4),
    "last quarter": Fraction(3, 4),
}
_BETWEEN_QUARTERS = ("waxing crescent", "waxing gibbous", "waning gibbous", "waning crescent")


class MoonPhase(NamedTuple):
    """A moon on one day."""

    moon: str
    name: str
    age: float  # the share of its cycle: 0 is new, and 0.5 full


def moon_phases(calendar: Calendar | None, day: int) -> list[MoonPhase]:
    return [_phase(calendar, moon, day) for moon in calendar.moons] if calendar else []


def moons_text(phases: list[MoonPhase]) -> str:
    """As "Full moon" for one that is just called "Moon", and otherwise as "Ember full, Pearl new"."""
    if len(phases) == 1 and phases[0].moon.casefold() in ("moon", "the moon"):
        return f"{phases[0].name.capitalize()} moon"
    return ", ".join(f"{phase.moon} {phase.name}" for phase in phases)


def _phase(calendar: Calendar, moon: Moon, day: int) -> MoonPhase:
    for name, age in _TURNING_POINTS.items():
        if _next_day_at(calendar, moon, age, day) == day:
            return MoonPhase(moon.name, name, float(age))
    age = ((day - _known_full(calendar, moon)) / _exact(moon.period) + _HALF) % 1
    return MoonPhase(moon.name, _BETWEEN_QUARTERS[floor(age * 4)], float(age))


def _next_day_at(calendar: Calendar, moon: Moon, age: Fraction, since: int) -> int:
    """The first day, from `since` on, that is the nearest to a moment when the moon has this age."""
    period = _exact(moon.period)
    moment = _known_full(calendar, moon) + (age - _HALF) * period
    return floor(moment + ceil((since - _HALF - moment) / period) * period + _HALF)


def _known_full(calendar: Calendar, moon: Moon) -> Fraction:
    year = calendar.year if moon.year is None else moon.year
    day = calendar.day_of(moon.day, moon.month, year) if moon.month else moon.day
    return day + _exact(moon.shift)


def _exact(number: float) -> Fraction:
    """The decimal as it was written, so that a moment on the stroke of a day always falls the same way."""
    return Fraction(repr(number))
