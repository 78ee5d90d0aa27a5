"""What a calendar has besides its months, in words."""

from collections.abc import Iterator

from hexdesk.model.calendar import Calendar, LeapDay
from hexdesk.numbers import count_text
from hexdesk.play.upkeep.dates import EventDate, event_date_text


def calendar_facts(calendar: Calendar) -> Iterator[tuple[str, str]]:
    """A title and a text for each."""
    if calendar.weekdays:
        yield "The week", ", ".join(calendar.weekdays)
    for leap in calendar.leap_days:
        yield "Leap years", _leap_text(leap)
    for season in calendar.seasons:
        yield (
            season.name or "No season",
            f"from {event_date_text(EventDate(season.day, season.month), calendar)}",
        )
    for moon in calendar.moons:
        full = event_date_text(EventDate(moon.day, moon.month, moon.year), calendar)
        yield moon.name, f"full on {full}, and every {moon.period:g} days"


def _leap_text(leap: LeapDay) -> str:
    text = f"{leap.month} gains {count_text(leap.days, 'day')} every {count_text(leap.every, 'year')}"
    if leap.except_every:
        text += f", except every {leap.except_every}"
    if leap.unless_every:
        text += f", unless every {leap.unless_every}"
    return f"{text}, counted from the year {leap.from_year}" if leap.from_year else text
