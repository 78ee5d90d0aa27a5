"""Imports a calendar from Fantasy Calendar, Simple Calendar or Calendarium."""

from hexdesk.errors import BadInput
from hexdesk.files.importers.calendars import calendarium, fantasy_calendar, simple_calendar
from hexdesk.files.importers.calendars.calendar_draft import CalendarDraft
from hexdesk.files.importers.common.evidence import Evidence, certain_if
from hexdesk.files.importers.common.limits import reporting_damage
from hexdesk.files.importers.common.source_file import SourceFile

_READERS = (
    (fantasy_calendar.calendars_in, fantasy_calendar.read),
    (simple_calendar.calendars_in, simple_calendar.read),
    (calendarium.calendars_in, calendarium.read),
)


def evidence(source: SourceFile) -> Evidence:
    return certain_if("calendars" in source.json or any(find(source.json) for find, _ in _READERS))


def read_calendar(source: SourceFile, part: int = 0) -> CalendarDraft:
    """One of the file's calendars. Errors do not name the file."""
    for find, read in _READERS:
        if calendars := find(source.json):
            if part >= len(calendars):
                raise BadInput(f"it has no part {part + 1}.")
            with reporting_damage("the calendar", ValueError, ArithmeticError, TypeError):
                draft = read(calendars[part])
            draft.parts = [str(each.get("name") or f"Calendar {n}") for n, each in enumerate(calendars, 1)]
            for name in draft.parts[:part] + draft.parts[part + 1 :]:
                draft.report.add("Other calendars in the file, of which a campaign has one", name)
            return draft
    raise BadInput("it has a list for calendars, and no calendar in it.")
