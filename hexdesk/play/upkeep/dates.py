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
    date, week = calendar.date(day), calendar.weekdays
    prefix = f"{week[(day - 1) % len(week)]}, " if week and weekday else ""
    year = f", year {date.year}" if date.year < 100 else f" {date.year}"  # or it looks like a second day
    return f"{prefix}{date.day} {date.month.name}{year}"


def event_date_text(when: EventDate) -> str:
    if not when.month:
        return f"Day {when.day}"
    return f"{when.day} {when.month}" + ("" if when.year is None else f" {when.year}")


def parse_event_date(text: str, calendar: Calendar | None) -> EventDate:
    """Parses "Day 40", "12 Thaw", "Thaw 12th, 1024" and the like."""
    number, year = r"0*([1-9]\d{0,5})(?:st|nd|rd|th)?", r"(?:,? (?:year )?(-?\d{1,6}))?"
    words = " ".join(text.split())
    if match := re.fullmatch(rf"(?:day )?{number}", words, re.IGNORECASE):
        return EventDate(int(match[1]))
    months = calendar.months if calendar else ()
    # The longest name first, so that "5 Month 1" is not the fifth of "Month" in the year 1.
    for month in sorted(months, key=lambda month: -len(month.name)):
        name = re.escape(" ".join(month.name.split()))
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


def events_on(campaign: Campaign, day: int) -> list[Event]:
    return [event for event in campaign.events if next_day_of(campaign, event, day) == day]


def next_event(campaign: Campaign, since: int) -> tuple[int, Event] | None:
    coming = ((day, event) for event in campaign.events if (day := next_day_of(campaign, event, since)))
    return min(coming, key=lambda pair: pair[0], default=None)
