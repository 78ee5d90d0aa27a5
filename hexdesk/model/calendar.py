"""The GM's calendar and dated events. Parties count days from 1; the calendar gives those days dates."""

from bisect import bisect
from functools import cached_property
from math import lcm
from typing import Annotated, NamedTuple

from msgspec import Meta

from hexdesk.errors import BadInput
from hexdesk.model.record import Name, Record
from hexdesk.numbers import count_text

LAST_DAY = 999_999
MAX_MONTH_DAYS = 999
MAX_MONTHS = 100
MAX_LEAP_YEARS = 9999
MAX_MOONS = 20
MIN_MOON_DAYS, MAX_MOON_DAYS = 2, 99_999
_YEARS_SEARCHED = 1000  # for the next year that has a leap day

Day = Annotated[int, Meta(ge=1, le=LAST_DAY)]
DAY_FORM = {"form": "day"}  # the `extra` of a field that takes a day as a person would say it
Year = Annotated[int, Meta(ge=-999_999, le=999_999)]
DayOfMonth = Annotated[int, Meta(ge=1, le=MAX_MONTH_DAYS)]
YearCount = Annotated[int, Meta(ge=1, le=MAX_LEAP_YEARS)]


class Month(Record, frozen=True, kw_only=True):
    """A month of the calendar, or a feast between months."""

    name: Name
    days: Annotated[int, Meta(ge=0, le=MAX_MONTH_DAYS)] = 30  # with 0, only leap years have it
    season: str = ""
    feast: bool = False  # its days lie outside the week


class LeapDay(Record, frozen=True, kw_only=True):
    """Days that a month gains at its end in some years."""

    month: str
    days: DayOfMonth = 1
    every: YearCount = 4
    except_every: YearCount | None = None
    unless_every: YearCount | None = None
    from_year: Year = 0  # the three intervals count from this year, both ways

    def count_before(self, year: int) -> int:
        """The leap years before `year`, from an arbitrary start: only differences mean anything."""
        count, interval = 0, 1
        for years, sign in ((self.every, 1), (self.except_every, -1), (self.unless_every, 1)):
            if years is None:
                break
            interval = lcm(interval, years)
            count += sign * ((year - 1 - self.from_year) // interval)
        return count

    def comes_in(self, year: int) -> bool:
        return self.count_before(year + 1) > self.count_before(year)


class Season(Record, frozen=True, kw_only=True):
    """A season, which lasts until the next one starts."""

    name: Name
    day: DayOfMonth = 1
    month: str


class Moon(Record, frozen=True, kw_only=True):
    """A moon, and a day on which it was full. With no month, `day` is the campaign's day."""

    name: Name
    period: Annotated[float, Meta(ge=MIN_MOON_DAYS, le=MAX_MOON_DAYS)] = 29.53
    day: Day = 1
    month: str = ""
    year: Year | None = None
    # It was full this many days after that day.
    shift: Annotated[float, Meta(ge=-MAX_MOON_DAYS, le=MAX_MOON_DAYS)] = 0.0


class Date(NamedTuple):
    """A day as the calendar names it."""

    day: int
    month: Month
    year: int


class Calendar(Record, frozen=True, kw_only=True, dict=True):
    """The months, weekdays, seasons and moons of a year, and the date of the campaign's first day."""

    months: Annotated[tuple[Month, ...], Meta(min_length=1, max_length=MAX_MONTHS)]
    weekdays: tuple[str, ...] = ()  # starting with that of day 1
    weeks_restart: bool = False  # each month starts on the first weekday
    leap_days: Annotated[tuple[LeapDay, ...], Meta(max_length=MAX_MONTHS)] = ()
    seasons: Annotated[tuple[Season, ...], Meta(max_length=MAX_MONTHS)] = ()  # in place of the months' own
    moons: Annotated[tuple[Moon, ...], Meta(max_length=MAX_MOONS)] = ()
    # The date of day 1.
    day: Day = 1
    month: str = ""
    year: Year = 1

    @cached_property
    def year_length(self) -> int:
        """Without leap days."""
        return sum(month.days for month in self.months)

    def month_named(self, name: str) -> Month | None:
        index = self._month_indexes.get(name.casefold())
        return None if index is None else self.months[index]

    def month_length(self, name: str, year: int | None) -> int:
        """Its days in that year; with no year, the most that it can have."""
        index = self._index_of(name)
        leaps = (leap for leap in self.leap_days if self._index_of(leap.month) == index)
        return self.months[index].days + sum(
            leap.days for leap in leaps if year is None or leap.comes_in(year)
        )

    def is_lone_feast(self, name: str) -> bool:
        """Whether it is a feast of one day, whose date needs no number."""
        month = self.month_named(name)
        return month is not None and month.feast and self.month_length(name, None) == 1

    def check_date(self, day: int, name: str, year: int | None = None) -> None:
        """Raises `BadInput` unless that year, or with None some year, has this date."""
        month = self.month_named(name)
        if not month:
            raise BadInput(f"the calendar has no month called “{name}”.")
        length = self.month_length(name, year)
        if day > length:
            in_year = f" in the year {year}" if length < self.month_length(name, None) else ""
            days = f"only {count_text(length, 'day')}" if length else "no days"
            raise BadInput(f"{month.name} has {days}{in_year}.")

    def date(self, day: int) -> Date:
        count = self._first_day_count + day - 1
        year = self._year_at(count)
        into = count - self._days_before_year(year)
        for month, length in zip(self.months, self._month_lengths(year), strict=True):
            if into < length:
                return Date(into + 1, month, year)
            into -= length
        raise AssertionError("a year is as long as its months")

    def day_of(self, day: int, month: str, year: int) -> int:
        """The campaign's day on this date: below 1 for a date before the campaign began."""
        return self._count_of(day, month, year) - self._first_day_count + 1

    def next_day_of(self, day: int, month: str, since: int) -> int | None:
        """The first day, from `since` on, that has this date. A leap day may be years off."""
        first_year = self.date(since).year
        for year in range(first_year, first_year + _YEARS_SEARCHED):
            if day <= self.month_length(month, year) and (found := self.day_of(day, month, year)) >= since:
                return found
        return None

    def months_after(self, day: int, count: int) -> int:
        """The same day of a later month, or its last. Feasts and leap months are not counted."""
        date = self.date(day)
        counted = [index for index, month in enumerate(self.months) if month.days and not month.feast] or [0]
        years, place = divmod(bisect(counted, self._index_of(date.month.name)) - 1 + count, len(counted))
        return self._day_or_last(date.day, self.months[counted[place]].name, date.year + years)

    def years_after(self, day: int, count: int) -> int:
        date = self.date(day)
        return self._day_or_last(date.day, date.month.name, date.year + count)

    def weekday_index(self, day: int) -> int | None:
        """Its place in `weekdays`. None on a feast, and where there is no week."""
        date = self.date(day)
        if date.month.feast or not self.weekdays:
            return None
        if self.weeks_restart:
            return (date.day - 1) % len(self.weekdays)
        feast_days = self._feast_days_before(date) - self._feast_days_before(self.date(1))
        return (day - 1 - feast_days) % len(self.weekdays)

    @cached_property
    def season_starts(self) -> tuple[Season, ...]:
        """The seasons in the year's order, whether they are dated or go by the month."""
        if self.seasons:
            return tuple(sorted(self.seasons, key=self._place_in_year))
        before = (self.months[-1], *self.months)
        starts = [
            month for month, last in zip(self.months, before, strict=False) if month.season != last.season
        ]
        starts = starts or [month for month in self.months[:1] if month.season]
        return tuple(Season(name=month.season, month=month.name) for month in starts)

    @property
    def season_names(self) -> list[str]:
        """Each name once, from that of the year's first day. A time with no season is called ""."""
        names = [self._season_at(0, 1), *(season.name for season in self.season_starts)]
        return list({name.casefold(): name for name in names}.values())

    def season(self, day: int) -> str:
        date = self.date(day)
        return self._season_at(self._index_of(date.month.name), date.day)

    def _season_at(self, month_index: int, day: int) -> str:
        starts = self.season_starts
        return starts[bisect(starts, (month_index, day), key=self._place_in_year) - 1].name if starts else ""

    def _place_in_year(self, season: Season) -> tuple[int, int]:
        return self._index_of(season.month), season.day

    def _day_or_last(self, day: int, month: str, year: int) -> int:
        return self.day_of(min(day, self.month_length(month, year)), month, year)

    @cached_property
    def _month_indexes(self) -> dict[str, int]:
        return {month.name.casefold(): index for index, month in enumerate(self.months)}

    def _index_of(self, name: str) -> int:
        return self._month_indexes.get(name.casefold(), 0)

    def _month_lengths(self, year: int) -> list[int]:
        lengths = [month.days for month in self.months]
        for leap in self.leap_days:
            if leap.comes_in(year):
                lengths[self._index_of(leap.month)] += leap.days
        return lengths

    # A "count" is a number of days from an arbitrary start, the same for the whole calendar.

    @cached_property
    def _first_day_count(self) -> int:
        return self._count_of(self.day, self.month, self.year)

    def _count_of(self, day: int, month: str, year: int) -> int:
        return (
            self._days_before_year(year) + sum(self._month_lengths(year)[: self._index_of(month)]) + day - 1
        )

    def _days_before_year(self, year: int) -> int:
        return year * self.year_length + sum(leap.days * leap.count_before(year) for leap in self.leap_days)

    def _year_at(self, count: int) -> int:
        """Bisects between the answers that no leap years, and only leap years, would give."""
        days = count - self._days_before_year(self.year)
        longest = self.year_length + sum(leap.days for leap in self.leap_days)
        low, high = sorted((days // longest, days // self.year_length))
        years = range(self.year + low, self.year + high + 1)
        return years[bisect(years, count, lo=1, key=self._days_before_year) - 1]

    def _feast_days_before(self, date: Date) -> int:
        """A count of feast days alone."""
        leaps = (leap for leap in self.leap_days if self.months[self._index_of(leap.month)].feast)
        count = date.year * sum(month.days for month in self.months if month.feast)
        count += sum(leap.days * leap.count_before(date.year) for leap in leaps)
        earlier = self._month_lengths(date.year)[: self._index_of(date.month.name)]
        count += sum(length for length, month in zip(earlier, self.months, strict=False) if month.feast)
        return count + (date.day - 1 if date.month.feast else 0)


class Event(Record, frozen=True, kw_only=True):
    """Something that happens on a date.

    With no month, `day` is the campaign's day. With a month and no year, it comes every year.
    """

    name: Name
    day: Day
    month: str = ""
    year: Year | None = None
    secret: bool = False
    gm_notes: str = ""
