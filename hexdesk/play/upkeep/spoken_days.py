"""Days as a person says them: "14", "tomorrow", "in a week", "3 Thaw"."""

import re

from hexdesk.errors import BadInput
from hexdesk.model.calendar import LAST_DAY, Calendar
from hexdesk.numbers import count_text
from hexdesk.play.upkeep.dates import parse_event_date

_NEAR_DAYS = {"yesterday": -1, "today": 0, "now": 0, "tonight": 0, "tomorrow": 1}
_COUNT_WORDS = "one two three four five six seven eight nine ten eleven twelve"
_COUNTS = {"a": 1, "next": 1} | {word: count for count, word in enumerate(_COUNT_WORDS.split(), 1)}
_SPAN = re.compile(
    rf"(?:in |\+)?(\d{{1,6}}|{'|'.join(_COUNTS)}) ?(day|week|tenday|fortnight|month|year)s?( ago)?"
)


def parse_day(text: str, calendar: Calendar | None, today: int) -> int:
    """The campaign's day that the text means. Raises `BadInput`.

    A date with no year is the next such date, unless one has only just passed.
    """
    day = parse_relative_day(text, calendar, today)
    if day is None:
        day = _parse_date(text, calendar, today)
    if day < 1:
        raise BadInput("That is before the campaign’s first day.")
    if day > LAST_DAY:
        raise BadInput("That is too far off.")
    return day


def parse_relative_day(text: str, calendar: Calendar | None, today: int) -> int | None:
    """The day that "tomorrow", "in 3 days", "+3" or "a week ago" means; None for any other text."""
    words = " ".join(text.lower().replace("−", "-").split())
    if words in _NEAR_DAYS:
        return today + _NEAR_DAYS[words]
    if re.fullmatch(r"[+-]\d{1,6}", words):
        return today + int(words)
    if not (match := _SPAN.fullmatch(words)):
        return None
    count = (_COUNTS.get(match[1]) or int(match[1])) * (-1 if match[3] else 1)
    if calendar and match[2] == "month":
        return calendar.months_after(today, count)
    if calendar and match[2] == "year":
        return calendar.years_after(today, count)
    week = len(calendar.weekdays) if calendar and calendar.weekdays else 7
    unit_days = {"day": 1, "week": week, "tenday": 10, "fortnight": 14, "month": 30, "year": 365}
    return today + count * unit_days[match[2]]


def _parse_date(text: str, calendar: Calendar | None, today: int) -> int:
    try:
        when = parse_event_date(text, calendar)
    except BadInput:
        example = f"“12 {calendar.months[0].name}”, " if calendar else ""
        raise BadInput(f"Type a day such as {example}“day 14”, “tomorrow” or “in 3 days”.") from None
    if not (calendar and when.month):
        return when.day
    calendar.check_date(*when)
    if when.year is not None:
        return calendar.day_of(when.day, when.month, when.year)
    since = max(1, today - calendar.year_length // 12)
    return calendar.next_day_of(when.day, when.month, since) or LAST_DAY + 1


def how_far_off(day: int, today: int) -> str:
    """As "today", "tomorrow", "in 3 days" or "3 days ago"."""
    days = day - today
    if abs(days) <= 1:
        return ("yesterday", "today", "tomorrow")[days + 1]
    return f"in {count_text(days, 'day')}" if days > 0 else f"{count_text(-days, 'day')} ago"
