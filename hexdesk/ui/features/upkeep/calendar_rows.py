"""The parts of a calendar as the rows of text that its dialog shows, and back again."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from msgspec.structs import replace

from hexdesk.errors import BadInput
from hexdesk.model.calendar import (
    MAX_LEAP_YEARS,
    MAX_MONTH_DAYS,
    MAX_MONTHS,
    MAX_MOON_DAYS,
    MAX_MOONS,
    MIN_MOON_DAYS,
    Calendar,
    Event,
    LeapDay,
    Month,
    Moon,
    Season,
)
from hexdesk.numbers import read_fraction
from hexdesk.play.upkeep.dates import EventDate, event_date_text, parse_event_date
from hexdesk.play.upkeep.spoken_days import parse_day, parse_relative_day
from hexdesk.ui.features.upkeep.editable_rows import TICKED, parse_whole_number

Rows = Sequence[Sequence[str]]


@contextmanager
def errors_about(what: str) -> Iterator[None]:
    try:
        yield
    except BadInput as error:
        raise BadInput(f"{what}: {error}") from None


def month_rows(calendar: Calendar) -> Rows:
    return [(month.name, str(month.days), TICKED if month.feast else "") for month in calendar.months]


def read_months(rows: Rows, old: Sequence[Month]) -> tuple[Month, ...]:
    """The months, without their seasons."""
    _check_count(rows, MAX_MONTHS, "months")
    known = {month.name: month for month in old}
    months = []
    for name, days, feast in rows:
        usual = "1" if feast else "30"
        length = parse_whole_number(days or usual, 0, MAX_MONTH_DAYS, f"The days of {name or 'a month'}")
        months.append(replace(known.get(name) or Month(name=name), days=length, feast=bool(feast), season=""))
    return tuple(months)


def leap_day_rows(calendar: Calendar) -> Rows:
    rows = []
    for leap in calendar.leap_days:
        numbers = (leap.days, leap.every, leap.except_every, leap.unless_every, leap.from_year)
        rows.append((leap.month, *(str(number or "") for number in numbers)))
    return rows


def read_leap_days(rows: Rows, calendar: Calendar, old: Sequence[LeapDay]) -> tuple[LeapDay, ...]:
    _check_count(rows, MAX_MONTHS, "rows of leap days")
    known = {leap.month: leap for leap in old}
    leaps = []
    for name, days, every, except_every, unless_every, from_year in rows:
        if not (month := calendar.month_named(name)):
            raise BadInput(f"Leap days: the calendar has no month called “{name}”.")
        with errors_about(f"The leap days of {month.name}"):
            leap = replace(
                known.get(month.name) or LeapDay(month=month.name),
                days=parse_whole_number(days or "1", 1, MAX_MONTH_DAYS, "Days"),
                every=_read_years(every, "Every") or 4,
                except_every=_read_years(except_every, "Except every"),
                unless_every=_read_years(unless_every, "Unless every"),
                from_year=parse_whole_number(from_year or "0", -999_999, 999_999, "From year"),
            )
        leaps.append(leap)
    return tuple(leaps)


def _read_years(text: str, what: str) -> int | None:
    number = text.removesuffix("s").removesuffix("year").strip()
    return parse_whole_number(number, 1, MAX_LEAP_YEARS, what) if text else None


def season_rows(calendar: Calendar) -> Rows:
    return [
        (season.name, event_date_text(EventDate(season.day, season.month), calendar))
        for season in calendar.season_starts
    ]


def with_seasons_read(rows: Rows, calendar: Calendar, old: Sequence[Season]) -> Calendar:
    """Seasons that all start with a month are written on the months, where every version reads them."""
    _check_count(rows, MAX_MONTHS, "seasons")
    known = {season.name: season for season in old}
    seasons = []
    for name, start in rows:
        with errors_about(f"The start of {name or 'a season'}"):
            month = calendar.month_named(start)
            when = EventDate(1, month.name) if month else read_date(start, calendar)
            if not when.month or when.year is not None:
                raise BadInput(f"type a day and a month, such as “12 {calendar.months[0].name}”.")
            calendar.check_date(*when)
        season = known.get(name) or Season(name=name, month=when.month)
        seasons.append(replace(season, day=when.day, month=when.month))
    dated = replace(calendar, seasons=tuple(seasons))
    by_month = {season.month: season.name for season in seasons if season.day == 1 and not season.extra}
    if not seasons or len(by_month) < len(seasons):
        return dated
    months, current = [], dated.season_starts[-1].name
    for month in calendar.months:
        current = by_month.get(month.name, current)
        months.append(replace(month, season=current))
    return replace(calendar, months=tuple(months))


def moon_rows(calendar: Calendar) -> Rows:
    rows = []
    for moon in calendar.moons:
        full = EventDate(moon.day, moon.month, calendar.year if moon.year is None else moon.year)
        rows.append((moon.name, f"{moon.period:.12g}", event_date_text(full, calendar)))
    return rows


def read_moons(rows: Rows, calendar: Calendar, old: Sequence[Moon], today: int) -> tuple[Moon, ...]:
    _check_count(rows, MAX_MOONS, "moons")
    moons = []
    for name, period, full in rows:
        with errors_about(f"The moon “{name}”" if name else "A moon"):
            day, month, year = _read_date_or_day(full or "Day 1", calendar, today)
            if month and year is None:
                year = calendar.date(today).year
            moon = Moon(name=name or "Moon", day=day, month=month, year=year)
            moon = replace(moon, period=_read_period(period) if period else moon.period)
        if known := next((each for each in old if name == each.name), None):
            is_same_day = known.day == day and known.year in (year, None)
            moon = replace(moon, extra=known.extra, shift=known.shift if is_same_day else 0.0)
        moons.append(moon)
    return tuple(moons)


def _read_period(text: str) -> float:
    problem = BadInput(f"type the days of its cycle, from {MIN_MOON_DAYS} to {MAX_MOON_DAYS}, such as 29.5.")
    try:
        period = read_fraction(text.removesuffix("days").replace(",", ".").strip())
    except ValueError:
        raise problem from None
    if not MIN_MOON_DAYS <= period <= MAX_MOON_DAYS:
        raise problem
    return float(period)


def event_rows(events: Sequence[Event], calendar: Calendar | None) -> Rows:
    rows = []
    for event in events:
        when = event_date_text(EventDate(event.day, event.month, event.year), calendar)
        rows.append((when, event.name, TICKED if event.secret else "", event.gm_notes))
    return rows


def read_events(rows: Rows, calendar: Calendar | None, old: Sequence[Event], today: int) -> tuple[Event, ...]:
    known = {event.name: event for event in old}
    events = []
    for when, name, secret, notes in rows:
        if not name:
            raise BadInput("Each event needs a name.")
        with errors_about(f"The event “{name}”"):
            day, month, year = _read_date_or_day(when, calendar, today)
        event = known.get(name) or Event(name=name, day=day)
        events.append(replace(event, day=day, month=month, year=year, secret=bool(secret), gm_notes=notes))
    return tuple(events)


def read_date(text: str, calendar: Calendar | None) -> EventDate:
    """A date whose year may end in an era, as in "1492 DR". Calendars keep no era, so it is dropped."""
    with suppress(BadInput):
        if (
            date := parse_event_date(re.sub(r"(?<=\d) ?[A-Za-z.]{1,5}$", "", text), calendar)
        ).year is not None:
            return date
    return parse_event_date(text, calendar)


def _read_date_or_day(text: str, calendar: Calendar | None, today: int) -> EventDate:
    if parse_relative_day(text, calendar, today) is None:
        return read_date(text, calendar)
    return EventDate(parse_day(text, calendar, today))


def _check_count(rows: Rows, most: int, what: str) -> None:
    if len(rows) > most:
        raise BadInput(f"A calendar can have {most} {what} at most.")
