"""Turns the other tools' votes for a leap year into Hexdesk's "every, except every, unless every"."""

from collections.abc import Sequence
from math import lcm
from typing import NamedTuple

from hexdesk.model.calendar import MAX_LEAP_YEARS, MAX_MONTH_DAYS, LeapDay

_MAX_OFFSET = 999_999


class LeapTerm(NamedTuple):
    """Votes for each year that its interval divides or, if it `excludes`, against."""

    interval: int
    excludes: bool = False
    ignores_offset: bool = False


def leap_rule(month: str, days: int, terms: Sequence[LeapTerm], offset: int) -> LeapDay | None:
    """None unless the rule gives exactly the same years."""
    terms = sorted(terms)
    intervals = [term.interval for term in terms]
    if not (
        [term.excludes for term in terms] in ([False], [False, True], [False, True, False])
        and 1 <= intervals[0] <= intervals[-1] <= MAX_LEAP_YEARS
        and (len(terms) < 3 or intervals[2] % lcm(*intervals[:2]) == 0)
        and 1 <= days <= MAX_MONTH_DAYS
        and abs(offset) <= _MAX_OFFSET
    ):
        return None
    # One rule has one offset, so the terms to which it makes a difference must agree on it.
    uses_offset = {not term.ignores_offset for term in terms if offset % term.interval}
    if len(uses_offset) > 1:
        return None
    return LeapDay(
        month=month,
        days=days,
        every=intervals[0],
        except_every=intervals[1] if len(intervals) > 1 else None,
        unless_every=intervals[2] if len(intervals) > 2 else None,
        from_year=offset if any(uses_offset) else 0,
    )
