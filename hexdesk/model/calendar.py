"""The GM's calendar and dated events. Parties count days from 1; the calendar gives those days dates."""

from typing import Annotated, NamedTuple

from msgspec import Meta

from hexdesk.errors import BadInput
from hexdesk.model.record import Name, Record

LAST_DAY = 999_999
Day = Annotated[int, Meta(ge=1, le=LAST_DAY)]
DAY_FORM = {"form": "day"}  # the `extra` of a field that takes a day as a person would say it
Year = Annotated[int, Meta(ge=-999_999, le=999_999)]
MAX_MONTH_DAYS = 999
MAX_MONTHS = 100


class Month(Record, frozen=True, kw_only=True):
    """A month of the calendar."""

    name: Name
    days: Annotated[int, Meta(ge=1, le=MAX_MONTH_DAYS)] = 30
    season: str = ""


class Date(NamedTuple):
    """A day as the calendar names it."""

    day: int
    month: Month
    year: int


class Calendar(Record, frozen=True, kw_only=True):
    """The months and weekdays of a year, and the date of the campaign's first day."""

    months: Annotated[tuple[Month, ...], Meta(min_length=1, max_length=MAX_MONTHS)]
    weekdays: tuple[str, ...] = ()  # starting with that of day 1
    # The date of day 1.
    day: Day = 1
    month: str = ""
    year: Year = 1

    @property
    def year_length(self) -> int:
        return sum(month.days for month in self.months)

    def month_named(self, name: str) -> Month | None:
        return next((month for month in self.months if month.name.casefold() == name.casefold()), None)

    def date(self, day: int) -> Date:
        years, into = divmod(self._days_into_year(self.day, self.month) + day - 1, self.year_length)
        for month in self.months:
            if into < month.days:
                break
            into -= month.days
        return Date(into + 1, month, self.year + years)

    def day_of(self, day: int, month: str, year: int) -> int:
        """The campaign's day on this date: below 1 for a date before the campaign began."""
        within = self._days_into_year(day, month) - self._days_into_year(self.day, self.month)
        return (year - self.year) * self.year_length + within + 1

    def season(self, day: int) -> str:
        return self.date(day).month.season

    def next_day_of(self, day: int, month: str, since: int) -> int:
        """The first day, from `since` on, that has this date in some year."""
        return since + (self.day_of(day, month, self.year) - since) % self.year_length

    def months_after(self, day: int, count: int) -> int:
        date = self.date(day)
        years, index = divmod(self.months.index(date.month) + count, len(self.months))
        month = self.months[index]
        return self.day_of(min(date.day, month.days), month.name, date.year + years)

    def years_after(self, day: int, count: int) -> int:
        return day + count * self.year_length

    def check_date(self, day: int, name: str, year: int | None = None) -> None:
        month = self.month_named(name)
        if month and day > month.days:
            raise BadInput(f"{month.name} has only {month.days} days.")

    def _days_into_year(self, day: int, name: str) -> int:
        earlier = self.months[: self.months.index(self.month_named(name) or self.months[0])]
        return sum(month.days for month in earlier) + day - 1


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
