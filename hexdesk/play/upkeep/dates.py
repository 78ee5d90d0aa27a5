"""Dates as the GM reads and types them, and the events that fall on them."""

import re
from typing import NamedTuple

from hexdesk.errors import BadInput
from hexdesk.model.calendar import Calendar, Event
from hexdesk.model.campaign import Campaign


class EventDate(NamedTuple):
    """A date as typed: a day of the campaign, or a day of a month with or without a year."""

    day: int
    month: str = ""
    year: int | None = None


def date_text(campaign: Campaign, day: int, weekday: bool = True) -> str:
    """A day as "12 Thaw 1024", or as "Day 12" with no calendar."""
    if not (calendar := campaign.calendar):
        return f"Day {day}"
    date = calendar.date(day)
    index = calendar.weekday_index(day) if weekday else None
    prefix = "" if index is None else f"{calendar.weekdays[index]}, "
    return prefix + event_date_text(EventDate(date.day, date.month.name), calendar) + year_text(date.year)


def year_text(year: int) -> str:
    """What follows a month's name. A small year is spelled out, or it looks like a second day."""
    return f", year {year}" if year < 100 else f" {year}"


def event_date_text(when: EventDate, calendar: Calendar | None) -> str:
    if not when.month:
        return f"Day {when.day}"
    in_year = when.month if calendar and calendar.is_lone_feast(when.month) else f"{when.day} {when.month}"
    return in_year + ("" if when.year is None else f" {when.year}")


def parse_event_date(text: str, calendar: Calendar | None) -> EventDate:
    """Parses "Day 40", "12 Thaw", "Thaw 12th, 1024", a feast's name and the like."""
    number, year = r"0*([1-9]\d{0,5})(?:st|nd|rd|th)?", r"(?:,? (?:year )?(-?\d{1,6}))?"
    words = " ".join(text.split())
    if match := re.fullmatch(rf"(?:day )?{number}", words, re.IGNORECASE):
        return EventDate(int(match[1]))
    months = calendar.months if calendar else ()
    # The longest name first, so that "5 Month 1" is not the fifth of "Month" in the year 1.
    for month in sorted(months, key=lambda month: -len(month.name)):
        name = re.escape(" ".join(month.name.split()))
        is_lone_feast = calendar and calendar.is_lone_feast(month.name)
        if is_lone_feast and (match := re.fullmatch(rf"{name}{year}", words, re.IGNORECASE)):
            return EventDate(1, month.name, int(match[1]) if match[1] else None)
        for form in (rf"{number} (?:of )?{name}{year}", rf"{name} {number}{year}"):
            if match := re.fullmatch(form, words, re.IGNORECASE):
                return EventDate(int(match[1]), month.name, int(match[2]) if match[2] else None)
    examples = f"“12 {months[0].name}”, “12 {months[0].name} 1024” or " if months else ""
    raise BadInput(f"“{text}” is not a date in this calendar. Type one such as {examples}“Day 40”.")


def next_day_of(campaign: Campaign, event: Event, since: int) -> int | None:
    """The first day, from `since` on, that the event falls on."""
    calendar, day = campaign.calendar, event.day
    if calendar and event.month:
        if event.year is None:
            return calendar.next_day_of(event.day, event.month, since)
        day = calendar.day_of(event.day, event.month, event.year)
    return day if day >= since else None


def events_between(campaign: Campaign, first: int, last: int) -> list[tuple[int, Event]]:
    """Each event's first day within these days, soonest first."""
    days = ((next_day_of(campaign, event, first), event) for event in campaign.events)
    coming = [(day, event) for day, event in days if day is not None and day <= last]
    return sorted(coming, key=lambda pair: pair[0])


def events_on(campaign: Campaign, day: int) -> list[Event]:
    return [event for _, event in events_between(campaign, day, day)]
