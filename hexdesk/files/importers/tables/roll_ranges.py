"""Reads a row's rolls as people write them: 7, 1-3, 01–07, 99–00, 11+, ≤2, 1 or 2."""

import re
from collections.abc import Sequence
from itertools import pairwise

from hexdesk.model.encounters import HIGHEST_ROLL
from hexdesk.rules.dice import notation

RollRange = tuple[int, int]

_NUMBER = r"[-−]?\d{1,6}(?:[.,]0(?!\d))?"
_THROUGH = r" ?(?:[-–—−‐‑‒~]|--|\.\.\.?|…|to|through|bis|à) ?"
_UPWARDS = r" ?\+| (?:or|and|&) (?:more|higher|above|up|over|greater)"
_DOWNWARDS = r" (?:or|and|&) (?:less|lower|below|under|fewer)"
_COMPARISON = r"<=|>=|[<>≤≥]|up to"
RANGE_PATTERN = rf"(?:(?:{_COMPARISON}) ?{_NUMBER}|{_NUMBER}(?:{_THROUGH}{_NUMBER}|{_UPWARDS}|{_DOWNWARDS})?)"
_PARTS = re.compile(
    rf"(?P<compared>{_COMPARISON})? ?(?P<low>{_NUMBER})"
    rf"(?:{_THROUGH}(?P<high>{_NUMBER})|(?P<up>{_UPWARDS})|(?P<down>{_DOWNWARDS}|-))?"
)
NOT_ON_THIS_TABLE = re.compile(r"[-–—−.]*|n/?a", re.IGNORECASE)
_LONGEST = 60


def read_range(text: str) -> RollRange | None:
    """The lowest and highest roll, or None. An open end runs to the limit of possible rolls."""
    if len(text) > _LONGEST:
        return None
    text = " ".join(text.lower().split()).lstrip("'=\"([").rstrip('.:)]"*†‡')
    if not (parts := _PARTS.fullmatch(text.replace("1,000", "1000"))):
        return None
    low, high = (
        int(re.split("[.,]", number)[0].replace("−", "-"))
        for number in (parts["low"], parts["high"] or parts["low"])
    )
    compared = parts["compared"]
    if parts["up"] or compared in (">", ">=", "≥"):
        return min(low + (compared == ">"), HIGHEST_ROLL), HIGHEST_ROLL
    if parts["down"] or compared:
        return -HIGHEST_ROLL, max(low - (compared == "<"), -HIGHEST_ROLL)
    return low, high


def read_rolls(text: str) -> list[RollRange]:
    """A cell's rolls, which may be listed, as in "1, 2" or "2 or 12". Empty if it holds anything else."""
    if len(text) > _LONGEST:
        return []
    if span := read_range(text.replace("%", "") if re.search(r"\d%? ?[-–] ?\d+ ?%", text) else text):
        return [span]
    spans: list[RollRange] = []
    for part in re.split(r", or |, and |[,;/&.\n]| or | and ", text.lower()):
        if not (span := read_range(part)):
            return []
        if spans and span[0] == spans[-1][1] + 1:
            spans[-1] = spans[-1][0], span[1]
        else:
            spans.append(span)
    # With a gap, 1/3 or 1.3 is rather a fraction, a decimal or a date.
    return [] if len(spans) > 1 and re.search("[/.]", text) else spans


def run_on(spans: Sequence[RollRange]) -> bool:
    """Whether most of the rolls follow on from one another, as a table's do and prices do not."""

    def follows(before: RollRange, after: RollRange) -> bool:
        next_ten = before[1] % 10 == 6 and after[0] == before[1] + 5  # on a d66
        return after[0] in (before[1] + 1, 0) or next_ten

    if len(spans) < 2:
        return False
    in_order = sum(follows(a, b) or (b[0] == spans[0][0] and a[1] > b[0]) for a, b in pairwise(spans))
    return max(in_order, sum(follows(a, b) for a, b in pairwise(sorted(spans)))) >= (len(spans) - 1) * 2 / 3


def with_zero_on_top(spans: Sequence[RollRange], dice: str) -> list[RollRange]:
    """Reads 0 and 00 as the die's highest face, unless the table really starts at 0."""
    if dice:
        possible = notation.table_range(dice)
        top = possible[-1] if possible and possible[0] > 0 and possible[-1] in (10, 100, 1000) else 0
    else:
        highest = max(max(span) for span in spans)
        from_zero = spans[0][0] == 0 and highest != 99
        top = 0 if from_zero else next((top for top in (10, 100, 1000) if highest < top), 0)
    if top and spans and spans[0][0] == 0 and spans[0][1] > 0:  # "00-09" to "90-99": the die is read from 0
        return (
            [(low + 1, high + 1) for low, high in spans] if max(map(max, spans)) == top - 1 else list(spans)
        )
    return [(top, top) if (low, high) == (0, 0) else (low, high or top) for low, high in spans]
