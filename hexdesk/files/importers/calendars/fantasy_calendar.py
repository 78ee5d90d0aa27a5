"""Reads Fantasy Calendar's JSON export."""

import re
from typing import Any

from msgspec import Struct, field

from hexdesk.files.importers.calendars.calendar_draft import CalendarDraft, Position, check_event_count
from hexdesk.files.importers.calendars.leap_rules import LeapTerm
from hexdesk.files.importers.calendars.timespans import Timespan, add_timespans
from hexdesk.files.importers.common.html_notes import html_to_markdown
from hexdesk.files.importers.common.json_records import to_record

_LEAP_TERM = re.compile(r"\s*([!+]*)(\d{1,9})\s*")


class _LeapDay(Struct):
    name: str = ""
    timespan: int = 0
    interval: str | int = "1"
    offset: int = 0
    intercalary: bool = False
    day: int = 0
    cyclic_interval: bool = False


class _Year(Struct):
    timespans: list[Timespan]
    global_week: list[str] = []
    first_day: int = 1
    overflow: bool = True
    leap_days: list[_LeapDay] = []


class _Moon(Struct):
    name: str = ""
    cycle: float = 0
    shift: float = 0
    custom_phase: bool = False
    hidden: bool = False


class _Season(Struct):
    name: str = ""
    timespan: int = 0
    day: int | None = None
    transition_length: float = 0
    duration: float = 0


class _SeasonSettings(Struct):
    periodic_seasons: bool = False
    season_offset: float = 0
    enable_weather: bool = False


class _Seasons(Struct):
    data: list[_Season] = []
    global_settings: _SeasonSettings = field(default_factory=_SeasonSettings)


class _Era(Struct):
    name: str = ""
    settings: dict[str, Any] = {}


class _Settings(Struct):
    year_zero_exists: bool = False
    hide_moons: bool = False
    hide_events: bool = False


class _Static(Struct):
    year_data: _Year
    moons: list[_Moon] = []
    seasons: _Seasons = field(default_factory=_Seasons)
    eras: list[_Era] = []
    settings: _Settings = field(default_factory=_Settings)


class _Today(Struct):
    year: int = 1
    timespan: int = 0
    day: int = 1


class _When(Struct):
    date: list[int] | None = None
    conditions: list[Any] | None = None
    has_duration: bool = False
    duration: int = 0
    limited_repeat: bool = False


class _Event(Struct):
    name: str = ""
    description: str = ""
    data: _When = field(default_factory=_When)
    event_category_id: str | int | None = None
    settings: dict[str, Any] | None = None


class _Category(Struct):
    id: str | int | None = None
    name: str = ""
    category_settings: dict[str, Any] = {}


class _File(Struct):
    static_data: _Static
    name: str = ""
    dynamic_data: _Today = field(default_factory=_Today)
    events: list[_Event] = []
    categories: list[_Category] = []
    event_categories: list[_Category] = []  # as some exports name them


def calendars_in(raw: dict[str, Any]) -> list[dict[str, Any]]:
    return [raw] if "static_data" in raw else []


def read(raw: dict[str, Any]) -> CalendarDraft:
    file: _File = to_record(raw, _File, "the calendar")
    static, year, today = file.static_data, file.static_data.year_data, file.dynamic_data
    draft = CalendarDraft("Fantasy Calendar", file.name)
    add_timespans(draft, year.timespans)
    for leap in year.leap_days:
        _add_leap_day(draft, leap)
    first_year = 0 if static.settings.year_zero_exists else 1
    if today.year < first_year == 1:
        draft.report.add("Hexdesk counts a year 0, so before year 1 weekdays and moons may differ")
    position = Position(today.year, today.timespan, today.day)
    draft.set_today(position, first_year, year.global_week, year.first_day - 1, not year.overflow)
    _add_seasons(draft, static.seasons)
    for moon in static.moons:
        if moon.hidden or static.settings.hide_moons:
            draft.report.add("Moons hidden from players, left out since they would see them", moon.name)
        elif moon.custom_phase:
            draft.report.add("Moons with a phase listed for each day, left out", moon.name)
        else:
            draft.add_moon(moon.name, moon.cycle, new_on=1 + moon.shift)
    for era in static.eras:
        draft.leave_out_era(era.name, bool(era.settings.get("ends_year")))
    _add_events(draft, file)
    return draft


def _add_leap_day(draft: CalendarDraft, leap: _LeapDay) -> None:
    found = [_LEAP_TERM.fullmatch(term) for term in str(leap.interval).split(",")]
    terms = [LeapTerm(int(term[2]), "!" in term[1], "+" in term[1]) for term in found if term]
    if leap.cyclic_interval or len(terms) < len(found):
        draft.leave_out_leap_days(leap.name)
    elif leap.intercalary:
        draft.add_leap_feast(leap.timespan, leap.day, terms, leap.offset, leap.name)
    else:
        draft.add_leap_days(leap.timespan, 1, terms, leap.offset, leap.name)


def _add_seasons(draft: CalendarDraft, seasons: _Seasons) -> None:
    settings = seasons.global_settings
    if settings.periodic_seasons:
        lengths = [(each.name, each.transition_length + each.duration) for each in seasons.data]
        draft.add_seasons_by_length(lengths, settings.season_offset)
    else:
        for season in seasons.data:
            draft.add_season(season.name, season.timespan, season.day or 0)
    if settings.enable_weather:
        draft.report.add("The weather, left out: Hexdesk rolls its own from a table for each season")


def _add_events(draft: CalendarDraft, file: _File) -> None:
    check_event_count(file.events)
    # An event names its category by number, or by its name in lower case with hyphens.
    hidden_categories = {
        _letters(key)
        for category in (*file.categories, *file.event_categories)
        if category.category_settings.get("hide")
        for key in (category.id, category.name)
    }
    for event in file.events:
        settings, when = event.settings or {}, event.data
        is_hidden = settings.get("hide") or settings.get("hide_full") or file.static_data.settings.hide_events
        in_hidden = (
            event.event_category_id is not None and _letters(event.event_category_id) in hidden_categories
        )
        if date := _date_of(when):
            notes = html_to_markdown(event.description)
            lasts = when.has_duration and when.duration > 1
            draft.add_event(event.name, date, notes, bool(is_hidden or in_hidden), lasts)
        else:
            draft.leave_out_event(event.name)


def _letters(key: object) -> str:
    return re.sub(r"[\W_]", "", str(key).lower())


def _date_of(when: _When) -> Position | None:
    match when.date, when.conditions:
        case [year, month, day], _:
            return Position(year, month, day)
        case _, [["Date", "0", [year, month, day]]]:
            return Position(int(year), int(month), int(day))
        case _, [["Month", "0", [month]], ["&&"], ["Day", "0", [day]]] if not when.limited_repeat:
            return Position(None, int(month), int(day))
        case _, [["Day", "0", [day]], ["&&"], ["Month", "0", [month]]] if not when.limited_repeat:
            return Position(None, int(month), int(day))
    return None
