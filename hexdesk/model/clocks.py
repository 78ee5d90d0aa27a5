"""Clocks, which fill with the days or by hand."""

from typing import Annotated, Literal

from msgspec import Meta

from hexdesk.model.calendar import Day
from hexdesk.model.record import GmNotes, Name, Notes, Record

DayCount = Annotated[int, Meta(ge=1, le=9999)]


class Clock(Record, frozen=True, kw_only=True):
    """A countdown. How full it is follows from the day."""

    name: Name
    steps: Annotated[int, Meta(title="Steps", ge=1, le=99)] = 4
    every_days: Annotated[DayCount | None, Meta(title="Days to a step")] = None
    from_day: Day = 1
    visibility: Annotated[Literal["secret", "named", "obvious"], Meta(title="Visibility")] = "secret"
    notes: Notes = ""
    gm_notes: GmNotes = ""
