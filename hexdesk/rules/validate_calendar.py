"""Validation of a campaign's calendar and events, on entry and on loading."""

from collections import Counter
from collections.abc import Iterable

from hexdesk.errors import BadInput
from hexdesk.model.calendar import Calendar, Event, Moon
from hexdesk.model.campaign import Campaign


def validate_calendar(campaign: Campaign) -> None:
    """Raises `BadInput` for the first fault found."""
    if calendar := campaign.calendar:
        validate_months(calendar)
        first_month = calendar.month or calendar.months[0].name
        _check_date(calendar, calendar.day, first_month, calendar.year, "The date of day 1")
        for season in calendar.seasons:
            _check_date(calendar, season.day, season.month, None, f"The start of {season.name or 'a season'}")
        starts = (f"{season.day} {season.month}" for season in calendar.seasons)
        check_unique(starts, "Two seasons start on {}.")
        for moon in calendar.moons:
            _check_dated(calendar, moon, f"The moon “{moon.name}”")
    for event in campaign.events:
        _check_dated(campaign.calendar, event, f"The event “{event.name}”")


def validate_months(calendar: Calendar) -> None:
    """The checks without which no date can be worked out."""
    if not all(month.name.strip() for month in calendar.months):
        raise BadInput("Each month needs a name.")
    check_unique((month.name for month in calendar.months), "Two months are called “{}”.")
    for leap in calendar.leap_days:
        if not calendar.month_named(leap.month):
            raise BadInput(f"Leap days: the calendar has no month called “{leap.month}”.")
        if leap.unless_every and not leap.except_every:
            raise BadInput(f"The leap days of {leap.month} have an “unless” but no “except”.")
    for month in calendar.months:
        if not calendar.month_length(month.name, None):
            raise BadInput(f"{month.name} has no days: give it some, or a leap day.")
    if not calendar.year_length:
        raise BadInput("A year needs at least one day that is no leap day.")


def check_unique(names: Iterable[str], message: str) -> None:
    names = list(names)
    counts = Counter(name.casefold() for name in names)
    for name in names:
        if counts[name.casefold()] > 1:
            raise BadInput(message.format(name))


def _check_dated(calendar: Calendar | None, dated: Event | Moon, what: str) -> None:
    if dated.month:
        _check_date(calendar, dated.day, dated.month, dated.year, what)
    elif dated.year is not None:
        raise BadInput(f"{what} has a year but no month.")


def _check_date(calendar: Calendar | None, day: int, month: str, year: int | None, what: str) -> None:
    if not calendar:
        raise BadInput(f"{what}: the calendar has no month called “{month}”.")
    try:
        calendar.check_date(day, month, year)
    except BadInput as error:
        raise BadInput(f"{what}: {error}") from None
