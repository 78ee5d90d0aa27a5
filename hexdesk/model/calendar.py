"""The GM's calendar, and what happens on its dates. Clocks count days from 1; this only names them."""

from typing import Annotated, NamedTuple

from msgspec import Meta

from hexdesk.model.record import Name, Record

Day = Annotated[int, Meta(ge=1, le=999_999)]
Year = Annotated[int, Meta(ge=-999_999, le=999_999)]
LONGEST_MONTH = 999
MOST_MONTHS = 100


class Month(Record, frozen=True, kw_only=True):
    name: Name
    days: Annotated[int, Meta(ge=1, le=LONGEST_MONTH)] = 30
    season: str = ""


class Date(NamedTuple):
    day: int
    month: Month
    year: int


class Calendar(Record, frozen=True, kw_only=True):
    months: Annotated[tuple[Month, ...], Meta(min_length=1, max_length=MOST_MONTHS)]
    weekdays: tuple[str, ...] = ()  # starting with that of day 1
    # The date of day 1.
    day: Day = 1
    month: str = ""
    year: Year = 1

    @property
    def year_length(self) -> int:
        return sum(month.days for month in self.months)

    def month_called(self, name: str) -> Month | None:
        return next((month for month in self.months if month.name.casefold() == name.casefold()), None)

    def date(self, day: int) -> Date:
        years, into = divmod(self._into_year(self.day, self.month) + day - 1, self.year_length)
        for month in self.months:
            if into < month.days:
                break
            into -= month.days
        return Date(into + 1, month, self.year + years)

    def day_of(self, day: int, month: str, year: int) -> int:
        """The clock's day on this date: below 1 for a date before the campaign began."""
        within = self._into_year(day, month) - self._into_year(self.day, self.month)
        return (year - self.year) * self.year_length + within + 1

    def _into_year(self, day: int, name: str) -> int:
        earlier = self.months[: self.months.index(self.month_called(name) or self.months[0])]
        return sum(month.days for month in earlier) + day - 1


class Event(Record, frozen=True, kw_only=True):
    """With no month, `day` is the clock's. With a month and no year, it comes every year."""

    name: Name
    day: Day
    month: str = ""
    year: Year | None = None
    secret: bool = False
    gm_notes: str = ""
