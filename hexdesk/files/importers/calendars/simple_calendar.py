"""Reads an export or a preset of Simple Calendar, the Foundry VTT module. It counts days from 0."""

from typing import Any

from msgspec import Struct, field

from hexdesk.files.importers.calendars.calendar_draft import CalendarDraft, Position, check_event_count
from hexdesk.files.importers.calendars.leap_rules import LeapTerm
from hexdesk.files.importers.common.html_notes import html_to_markdown
from hexdesk.files.importers.common.json_records import to_record

_GREGORIAN = (LeapTerm(4), LeapTerm(100, excludes=True), LeapTerm(400))
_NEVER, _YEARLY = 0, 3  # how a note repeats
_OBSERVER = 2  # the least permission that lets a player read a note


class _Date(Struct):
    year: int = 0
    month: int = 0
    day: int = 0

    @property
    def position(self) -> Position:
        return Position(self.year, self.month, self.day + 1)


class _Month(Struct, rename="camel"):
    name: str = ""
    number_of_days: int = 0
    number_of_leap_year_days: int | None = None
    intercalary: bool = False
    intercalary_include: bool = False
    starting_weekday: int | None = None  # from 1


class _Weekday(Struct):
    name: str = ""


class _LeapYear(Struct, rename="camel"):
    rule: str = "none"
    custom_mod: int = 0
    starting_year: int | None = None


class _FirstNewMoon(_Date, rename="camel"):
    year_reset: str = "none"
    year_x: int = 0


class _Moon(Struct, rename="camel"):
    name: str = ""
    cycle_length: float = 0
    cycle_day_adjust: float = 0
    first_new_moon: _FirstNewMoon = field(default_factory=_FirstNewMoon)


class _Season(Struct, rename="camel"):
    name: str = ""
    starting_month: int = 0
    starting_day: int = 0


class _Year(Struct, rename="camel"):
    year_zero: int = 0
    first_weekday: int = 0


class _NoteData(Struct, rename="camel"):
    start_date: _Date
    end_date: _Date | None = None
    repeats: int = _NEVER


class _ModuleFlags(Struct, rename="camel"):
    note_data: _NoteData | None = None


class _Flags(Struct):
    module: _ModuleFlags = field(default_factory=_ModuleFlags, name="foundryvtt-simple-calendar")


class _Page(Struct):
    text: dict[str, Any] = {}


class _Note(Struct):
    name: str = ""
    content: str = ""
    pages: list[_Page] = []
    permission: dict[str, int] = {}
    ownership: dict[str, int] = {}  # the later name of `permission`
    flags: _Flags = field(default_factory=_Flags)


class _Calendar(Struct, rename="camel"):
    months: list[_Month]
    name: str = ""
    current_date: _Date = field(default_factory=_Date)
    weekdays: list[_Weekday] = []
    leap_year: _LeapYear = field(default_factory=_LeapYear)
    moons: list[_Moon] = []
    seasons: list[_Season] = []
    year: _Year = field(default_factory=_Year)
    notes: list[_Note] = []


def calendars_in(raw: dict[str, Any]) -> list[dict[str, Any]]:
    """Each with its own notes, which the file keeps apart."""
    listed, notes = raw.get("calendars"), raw.get("notes") or []
    return [
        each | {"notes": notes.get(str(each.get("id")), []) if type(notes) is dict else notes}
        for each in (listed if type(listed) is list else [raw.get("calendar")])
        if type(each) is dict and "months" in each and "leapYear" in each
    ]


def read(raw: dict[str, Any]) -> CalendarDraft:
    source: _Calendar = to_record(raw, _Calendar, "the calendar")
    draft = CalendarDraft("Simple Calendar", source.name)
    _add_months(draft, source)
    starts = {month.starting_weekday for month in source.months if not month.intercalary}
    restarts = starts == {1}
    if starts - {None} and not restarts:
        draft.report.add("Months that start on a set weekday. Here the week runs on, so weekdays may differ")
    weekdays, year = [day.name for day in source.weekdays], source.year
    draft.set_today(source.current_date.position, year.year_zero, weekdays, year.first_weekday, restarts)
    for season in source.seasons:
        draft.add_season(season.name, season.starting_month, season.starting_day + 1)
    for moon in source.moons:
        _add_moon(draft, moon, source.current_date.year)
    check_event_count(source.notes)
    for note in source.notes:
        _add_note(draft, note)
    return draft


def _add_months(draft: CalendarDraft, source: _Calendar) -> None:
    leap = source.leap_year
    terms = {"gregorian": _GREGORIAN, "custom": (LeapTerm(leap.custom_mod),)}.get(leap.rule)
    for index, month in enumerate(source.months):
        draft.add_month(month.name, month.number_of_days, month.intercalary and not month.intercalary_include)
        if terms and month.number_of_leap_year_days not in (None, month.number_of_days):
            gained = (month.number_of_leap_year_days or 0) - month.number_of_days
            draft.add_leap_days(index, gained, terms, leap.starting_year or 0, month.name)


def _add_moon(draft: CalendarDraft, moon: _Moon, this_year: int) -> None:
    first, year = moon.first_new_moon, moon.first_new_moon.year
    leap_days = draft.calendar.leap_days
    if first.year_reset == "leap-year" and leap_days:
        years = range(this_year, this_year - 1000, -1)
        year = next((each for each in years if leap_days[0].comes_in(each)), year)
    elif first.year_reset == "x-years" and first.year_x > 0:
        year = this_year - this_year % first.year_x
    if first.year_reset != "none":
        draft.report.add(
            "Moons that start afresh in some years, and here run on from the last such", moon.name
        )
    # The moon shows as new for the first whole day of its cycle, whose middle is the moment itself.
    new_on = draft.day_of(first.position._replace(year=year)) + 0.5 - moon.cycle_day_adjust
    draft.add_moon(moon.name, moon.cycle_length, new_on)


def _add_note(draft: CalendarDraft, note: _Note) -> None:
    data = note.flags.module.note_data
    if not data or data.repeats not in (_NEVER, _YEARLY):
        draft.leave_out_event(note.name)
        return
    date = data.start_date.position
    html = "".join([note.content, *(str(page.text.get("content") or "") for page in note.pages)])
    is_secret = (note.permission | note.ownership).get("default", 0) < _OBSERVER
    if is_secret:
        draft.report.add("Events that not every player could read, which are secret", note.name)
    draft.add_event(
        note.name,
        date._replace(year=None) if data.repeats == _YEARLY else date,
        html_to_markdown(html),
        is_secret,
        lasts=data.end_date not in (None, data.start_date),
    )
