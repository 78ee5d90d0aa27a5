"""Moments: a day, and how much of that day's travel is over. Parties and movers share this clock."""

from typing import Annotated, NamedTuple

from msgspec import Meta

DAWN, DUSK = 0, 1000
TimeOfDay = Annotated[int, Meta(ge=DAWN, le=DUSK)]  # in thousandths of a day's travel


class Moment(NamedTuple):
    """A time on a day. Moments sort in order of time."""

    day: int
    time: int = DAWN

    def days_later(self, days: int) -> "Moment":
        return Moment(self.day + days, self.time)


def end_of(day: int) -> Moment:
    return Moment(day, DUSK)
