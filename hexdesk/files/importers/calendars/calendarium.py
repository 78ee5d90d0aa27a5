"""Reads the settings file of Calendarium, the Obsidian plugin, or a calendar exported from it."""

from typing import Any

from msgspec import Struct, field

from hexdesk.files.importers.calendars.calendar_draft import CalendarDraft, Position, check_event_count
from hexdesk.files.importers.calendars.leap_rules import LeapTerm
from hexdesk.files.importers.calendars.timespans import Timespan, add_timespans
from hexdesk.files.importers.common.json_records import to_record

_Span = list[int | None]  # from and to, for an event that recurs


class _Term(Struct):
    interval: int = 0
    exclusive: bool = False
    ignore: bool = False


class _LeapDay(Struct):
    name: str = ""
    timespan: int = 0
    interval: list[_Term] = []
    offset: int = 0
    intercalary: bool = False
    after: int = 0


class _Weekday(Struct):
    name: str = ""


class _Moon(Struct):
    name: str = ""
    cycle: float = 0
    offset: float = 0


class _Era(Struct, rename="camel"):
    name: str = ""
    ends_year: bool = False


class _Static(Struct, rename="camel"):
    months: list[Timespan]
    weekdays: list[_Weekday] = []
    first_week_day: int = 0
    overflow: bool = True
    leap_days: list[_LeapDay] = []
    moons: list[_Moon] = []
    eras: list[_Era] = []


class _Season(Struct):
    name: str = ""
    month: int | None = None
    day: int | None = None
    duration: float = 0


class _Seasonal(Struct):
    type: str = "Dated"
    offset: float = 0
    seasons: list[_Season] = []


class _Date(Struct):
    year: int | _Span | None = None
    month: int | _Span | None = None
    day: int | _Span | None = None


class _Event(Struct):
    name: str = ""
    description: str = ""
    date: _Date = field(default_factory=_Date)
    end: _Date | None = None
    type: str = ""


class _Today(Struct):
    year: int | None = None
    month: int | None = None
    day: int | None = None


class _Calendar(Struct, rename="camel"):
    static: _Static
    name: str = ""
    current: _Today = field(default_factory=_Today)
    seasonal: _Seasonal = field(default_factory=_Seasonal)
    events: list[_Event] = []
    auto_parse: bool = False


def calendars_in(raw: dict[str, Any]) -> list[dict[str, Any]]:
    listed = raw.get("calendars")
    return [
        each
        for each in (listed if type(listed) is list else [raw])
        if type(each) is dict and "static" in each
    ]


def read(raw: dict[str, Any]) -> CalendarDraft:
    source: _Calendar = to_record(raw, _Calendar, "the calendar")
    static, now = source.static, source.current
    draft = CalendarDraft("Calendarium", source.name)
    add_timespans(draft, static.months)
    for leap in static.leap_days:
        terms = [LeapTerm(term.interval, term.exclusive, term.ignore) for term in leap.interval]
        if leap.intercalary:
            draft.add_leap_feast(leap.timespan, leap.after, terms, leap.offset, leap.name)
        else:
            draft.add_leap_days(leap.timespan, 1, terms, leap.offset, leap.name)
    today = Position(now.year, now.month or 0, now.day or 1)
    weekdays = [day.name for day in static.weekdays]
    draft.set_today(today, 1, weekdays, static.first_week_day, not static.overflow)
    _add_seasons(draft, source.seasonal)
    for moon in static.moons:
        draft.add_moon(moon.name, moon.cycle, new_on=1 + moon.offset)
    for era in static.eras:
        draft.leave_out_era(era.name, era.ends_year)
    check_event_count(source.events)
    for event in source.events:
        _add_event(draft, event)
    if draft.events:
        draft.report.add("The file does not say which events players know of, so all are secret")
    if source.auto_parse:
        draft.report.add("Events that are written in the vault’s notes are not in this file")
    return draft


def _add_seasons(draft: CalendarDraft, seasonal: _Seasonal) -> None:
    if seasonal.type == "Periodic":
        lengths = [(season.name, season.duration) for season in seasonal.seasons]
        draft.add_seasons_by_length(lengths, seasonal.offset)
    else:
        for season in seasonal.seasons:
            draft.add_season(season.name, season.month or 0, season.day or 0)


def _add_event(draft: CalendarDraft, event: _Event) -> None:
    name, date = event.name, event.date
    year = None if date.year == [None, None] else date.year
    if None in (date.month, date.day):
        draft.report.add("Events with no date, or no day in their month, left out", name or "An event")
    elif isinstance(date.month, int) and isinstance(date.day, int) and not isinstance(year, list):
        lasts = event.end not in (None, _Date(), date)
        draft.add_event(name, Position(year, date.month, date.day), event.description, True, lasts)
    else:
        draft.leave_out_event(name)
