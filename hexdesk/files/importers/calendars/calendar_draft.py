"""The draft that each calendar importer fills in. Sources name a month by its place, counted from 0."""

from collections.abc import Sequence
from itertools import count
from math import floor
from typing import NamedTuple

from msgspec.structs import replace

from hexdesk.errors import BadInput
from hexdesk.files.importers.calendars.leap_rules import LeapTerm, leap_rule
from hexdesk.files.importers.common.map_draft import ImportReport
from hexdesk.model import calendar as limits
from hexdesk.model.calendar import Calendar, Event, LeapDay, Month, Moon, Season
from hexdesk.rules.validate_calendar import validate_months

MAX_EVENTS = 10_000
_MAX_YEAR = 999_999


class Position(NamedTuple):
    """A date as a source gives it."""

    year: int | None  # None for every year
    month: int  # from 0
    day: int  # from 1


class CalendarDraft:
    """Add the months and leap days, call `set_today`, and then add whatever has a date."""

    calendar: Calendar  # its day 1 is the first of the year that the source counts from
    today: int  # the source's present day, in `calendar`

    def __init__(self, format: str, name: str) -> None:
        self.format, self.name = format, name
        self.report = ImportReport()
        self.events: list[Event] = []
        self.parts: list[str] = []  # the names of the file's calendars
        self._months: list[Month] = []
        self._source_months: list[Month] = []  # without the feasts that stand for leap days
        self._leap_days: list[LeapDay] = []

    def add_month(self, name: str, days: int, feast: bool) -> None:
        month = self._new_month(name, days, feast)
        self._months.append(month)
        self._source_months.append(month)

    def _new_month(self, written: str, days: int, feast: bool) -> Month:
        if len(self._months) == limits.MAX_MONTHS:
            raise BadInput(f"the calendar has more than {limits.MAX_MONTHS} months and feasts.")
        name = " ".join(written.split()) or f"Month {len(self._months) + 1}"
        if not 0 <= days <= limits.MAX_MONTH_DAYS:
            raise BadInput(f"{name} has {days} days, and a month can have up to {limits.MAX_MONTH_DAYS}.")
        taken = {month.name.casefold() for month in self._months}
        if name.casefold() in taken:
            name = next(each for n in count(2) if (each := f"{name} ({n})").casefold() not in taken)
            self.report.add("Months that share a name, and are numbered", name)
        return Month(name=name, days=days, feast=feast)

    def add_leap_days(self, month: int, days: int, terms: Sequence[LeapTerm], offset: int, name: str) -> None:
        """Days that a month gains at its end."""
        if rule := leap_rule(self._month_at(month, name).name, days, terms, offset):
            self._leap_days.append(rule)
        else:
            self.leave_out_leap_days(name)

    def add_leap_feast(
        self, month: int, after_day: int, terms: Sequence[LeapTerm], offset: int, name: str
    ) -> None:
        """A leap day outside the week, which here is a feast of its own before or after the month."""
        beside = self._month_at(month, name)
        feast = self._new_month(name or "Leap day", 0, feast=True)
        if not (rule := leap_rule(feast.name, 1, terms, offset)):
            self.leave_out_leap_days(name)
            return
        self._leap_days.append(rule)
        self._months.insert(self._months.index(beside) + (after_day > 0), feast)
        if 0 < after_day < beside.days:
            self.report.add("Days outside the week, moved to the end of their month", feast.name)

    def leave_out_leap_days(self, name: str) -> None:
        self.report.add("Leap days whose rule has no match here. Weekdays and moons may differ", name)

    def _month_at(self, index: int, needed_by: str) -> Month:
        if not 0 <= index < len(self._source_months):
            raise BadInput(f"{needed_by or 'a leap day'} is in a month that the calendar does not have.")
        return self._source_months[index]

    def set_today(
        self, today: Position, first_year: int, weekdays: Sequence[str], first_weekday: int, restarts: bool
    ) -> None:
        """`first_weekday` is the place in `weekdays` of the first day of `first_year`."""
        if len(self._leap_days) > limits.MAX_MONTHS:
            raise BadInput(f"the calendar has more than {limits.MAX_MONTHS} rules for leap days.")
        with_days = {leap.month for leap in self._leap_days}
        for month in self._months:
            if not month.days and month.name not in with_days:
                self.report.add("Months with no days, left out", month.name)
        months = tuple(month for month in self._months if month.days or month.name in with_days)
        if not months:
            raise BadInput("the calendar has no months.")
        year = first_year if today.year is None else today.year
        if max(abs(year), abs(first_year)) >= _MAX_YEAR:
            raise BadInput(f"the calendar’s years go past {_MAX_YEAR:,}.")
        names = [" ".join(name.replace(",", " ").split()) or "Day" for name in weekdays]
        turn = 0 if restarts or not names else first_weekday % len(names)
        self.calendar = Calendar(
            months=months,
            weekdays=(*names[turn:], *names[:turn]),
            weeks_restart=restarts and bool(names),
            leap_days=tuple(self._leap_days),
            year=first_year,
        )
        validate_months(self.calendar)
        month = self._month_at(today.month, "today’s date")
        try:
            self.calendar.check_date(max(today.day, 1), month.name, year)
        except BadInput as error:
            raise BadInput(f"today’s date does not exist: {error}") from None
        self.today = self.calendar.day_of(max(today.day, 1), month.name, year)

    def day_of(self, date: Position) -> int:
        """Its day in `calendar`. A day past the end of its month runs on into the next."""
        month = self._month_at(date.month, "a moon’s first date")
        return self.calendar.day_of(date.day, month.name, date.year or 0)

    def _month_with(self, date: Position) -> str | None:
        """The name of the date's month, if there is such a date."""
        if not 0 <= date.month < len(self._source_months) or abs(date.year or 0) > _MAX_YEAR:
            return None
        month = self.calendar.month_named(self._source_months[date.month].name)
        longest = (
            min(self.calendar.month_length(month.name, date.year), limits.MAX_MONTH_DAYS) if month else 0
        )
        return month.name if month and 1 <= date.day <= longest else None

    def add_season(self, name: str, month: int, day: int) -> None:
        self._add_season(name, self._month_with(Position(None, month, day)), day)

    def _add_season(self, name: str, month: str | None, day: int) -> None:
        seasons = self.calendar.seasons
        is_taken = any((each.month, each.day) == (month, day) for each in seasons)
        if month is None or is_taken or len(seasons) == limits.MAX_MONTHS or day > limits.MAX_MONTH_DAYS:
            self.report.add("Seasons with no first day of their own, left out", name or "A season")
        else:
            season = Season(name=" ".join(name.split()) or "Season", month=month, day=day)
            self.calendar = replace(self.calendar, seasons=(*seasons, season))

    def add_seasons_by_length(self, lengths: Sequence[tuple[str, float]], offset: float) -> None:
        """Seasons that follow each other from `offset` days after day 1. They get the dates of this round."""
        total = sum(length for _, length in lengths)
        if not self.calendar.year_length - 1 <= total <= self.calendar.year_length + 2:
            for name, _ in lengths:
                self.report.add("Seasons that do not keep step with the year, left out", name)
            return
        start = self.today - (self.today - 1 - offset) % total
        for name, length in lengths:
            date = self.calendar.date(round(start))
            self._add_season(name, date.month.name, date.day)
            self.report.add("Seasons that had lengths, and now start on this year’s dates", name)
            start += length

    def add_moon(self, name: str, period: float, new_on: float) -> None:
        """`new_on` is a day of `calendar`, with its fraction, on which the moon was new."""
        moons, name = self.calendar.moons, " ".join(name.split()) or "Moon"
        if not limits.MIN_MOON_DAYS <= period <= limits.MAX_MOON_DAYS or len(moons) == limits.MAX_MOONS:
            self.report.add(
                f"Moons past the first {limits.MAX_MOONS}, or with a cycle outside {limits.MIN_MOON_DAYS} to "
                f"{limits.MAX_MOON_DAYS:,} days, left out",
                name,
            )
            return
        full_on = self.today - (self.today - new_on - period / 2) % period
        date, shift = self.calendar.date(floor(full_on)), round(full_on % 1, 4)
        moon = Moon(
            name=name, period=period, day=date.day, month=date.month.name, year=date.year, shift=shift
        )
        self.calendar = replace(self.calendar, moons=(*moons, moon))

    def add_event(self, name: str, date: Position, notes: str, secret: bool, lasts: bool = False) -> None:
        """`lasts` is whether it goes on for more than a day."""
        name = " ".join(name.split()) or "Event"
        if not (month := self._month_with(date)):
            self.report.add("Events on a date that the calendar does not have, left out", name)
            return
        if lasts:
            self.report.add("Events of several days, which come on their first", name)
        self.events.append(
            Event(name=name, day=date.day, month=month, year=date.year, secret=secret, gm_notes=notes)
        )

    def leave_out_event(self, name: str) -> None:
        self.report.add("Events that come neither once nor once a year, left out", name or "An event")

    def leave_out_era(self, name: str, ends_year: bool) -> None:
        cause = "Eras that end a year early. Weekdays and moons may differ" if ends_year else "Eras, left out"
        self.report.add(cause, name or "An era")


def check_event_count(events: Sequence[object]) -> None:
    if len(events) > MAX_EVENTS:
        raise BadInput(f"the calendar has more than {MAX_EVENTS:,} events.")
