"""Months as both Fantasy Calendar and Calendarium write them."""

from typing import Any

from msgspec import Struct

from hexdesk.files.importers.calendars.calendar_draft import CalendarDraft
from hexdesk.files.importers.calendars.leap_rules import LeapTerm


class Timespan(Struct):
    name: str = ""
    length: int = 0
    type: str = "month"
    interval: int = 0  # it comes only every so many years
    offset: int = 0
    week: list[Any] | None = None


def add_timespans(draft: CalendarDraft, timespans: list[Timespan]) -> None:
    for index, month in enumerate(timespans):
        name, interval, is_feast = month.name, month.interval or 1, month.type == "intercalary"
        draft.add_month(name, month.length if interval == 1 else 0, is_feast)
        if interval != 1:
            draft.add_leap_days(index, month.length, [LeapTerm(interval)], month.offset, name)
        if month.week and not is_feast:
            draft.report.add("Months with weekdays of their own, which now have the calendar’s", name)
