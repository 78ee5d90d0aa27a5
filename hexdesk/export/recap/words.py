"""Numbers, dates and names as they are written in prose."""

from collections.abc import Iterable

from hexdesk.model.campaign import Campaign
from hexdesk.numbers import count_text
from hexdesk.play.upkeep.dates import EventDate, event_date_text, year_text
from hexdesk.wording import join_words, mid_sentence

_NUMBERS = (
    *("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"),
    *("thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty"),
)
_WEEK = 7
_ARTICLES = ("the", "a", "an")


def spelled(count: int, noun: str) -> str:
    """Such as "a day", "three days" or "30 days"."""
    if count == 1:
        return f"a {noun}"
    figures, _, plural = count_text(count, noun).partition(" ")
    return f"{_NUMBERS[count - 1] if 0 < count <= len(_NUMBERS) else figures} {plural}"


def duration(campaign: Campaign, days: int, noun: str = "day") -> str:
    """Whole weeks of the campaign's calendar are given as weeks."""
    week = len(campaign.calendar.weekdays) if campaign.calendar else 0
    weeks, rest = divmod(days, week if week > 3 else _WEEK)
    return spelled(days, noun) if rest or not weeks else spelled(weeks, "week")


def days_text(campaign: Campaign, first: int, last: int, year: bool = False) -> str:
    """Such as "3 Thaw", "3 to 9 Thaw" or "Days 3 to 9"."""
    if not campaign.calendar:
        return f"Day {first}" if first == last else f"Days {first} to {last}"
    start, end = campaign.calendar.date(first), campaign.calendar.date(last)
    start_text, end_text = (
        event_date_text(EventDate(date.day, date.month.name), campaign.calendar) for date in (start, end)
    )
    if year:
        end_text += year_text(end.year)
    if first == last:
        return end_text
    if start.year != end.year and year:
        start_text += year_text(start.year)
    is_one_month = (start.month, start.year) == (end.month, end.year)
    return f"{start.day if is_one_month else start_text} to {end_text}"


def named(name: str) -> str:
    """A place's name inside a sentence, as in "the Tanglewood", "the River Ald" and "the Bay of Lanterns"."""
    takes_article = name.startswith("River ") or name.split()[1:2] == ["of"]
    return f"the {name}" if takes_article else with_article(name)


def with_article(name: str) -> str:
    """A name inside a sentence. A description such as "Salt caravan" or "Sunken chapel" needs a "the"."""
    first, *others = name.split() or [""]
    is_description = bool(others) and others[-1].islower() and "and" not in others
    is_definite = first.casefold() in _ARTICLES or any(word.endswith(("’s", "'s")) for word in name.split())
    return f"the {name}" if is_description and not is_definite else mid_sentence(name)


def after_colon(text: str) -> str:
    """Only an article or a number loses its capital, since any other word may be a name."""
    first = text.partition(" ")[0].casefold()
    return text[0].lower() + text[1:] if first in (*_ARTICLES, *_NUMBERS) else text


def listed(words: Iterable[str]) -> str:
    """Each word once, as in "a, b and c"."""
    return join_words(list(dict.fromkeys(words)))
