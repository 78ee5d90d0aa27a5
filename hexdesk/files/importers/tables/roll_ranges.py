"""Reads a row's range of rolls as people write it: 7, 1-3, 01–07, 99–00, 11+."""

import re
from collections.abc import Sequence

from hexdesk.model.encounters import HIGHEST_ROLL
from hexdesk.rules.dice import notation

RollRange = tuple[int, int]

_NUMBER = r"-?\d{1,6}(?:\.0+)?"
RANGE_PATTERN = rf"{_NUMBER}(?: ?(?:[-–—−‑‒]|\.\.|to) ?{_NUMBER}| ?\+| or (?:more|higher|less|lower))?"
_PARTS = re.compile(r"(-?\d+)(?:\.0+)? ?(?:[-–—−‑‒]|\.\.|to)? ?(-?\d+)?(?:\.0+)?(.*)")
NOT_ON_THIS_TABLE = re.compile(r"[-–—−]*|n/?a", re.IGNORECASE)


def read_range(text: str) -> RollRange | None:
    """The lowest and highest roll, or None. An open end runs to the limit of possible rolls."""
    text = " ".join(text.lower().split()).lstrip("'").rstrip(".:)")
    parts = _PARTS.fullmatch(text) if re.fullmatch(RANGE_PATTERN, text) else None
    if not parts:
        return None
    low = int(parts[1])
    if parts[3]:
        return (-HIGHEST_ROLL, low) if parts[3].endswith(("less", "lower")) else (low, HIGHEST_ROLL)
    return low, int(parts[2] or low)


def with_zero_on_top(spans: Sequence[RollRange], dice: str) -> list[RollRange]:
    """Reads 0 and 00 as the die's highest face, unless the table really starts at 0."""
    if dice:
        possible = notation.table_range(dice)
        top = possible[-1] if possible and possible[0] > 0 and possible[-1] in (10, 100, 1000) else 0
    else:
        highest = max(max(span) for span in spans)
        from_zero = spans[0][0] == 0 and highest != 99
        top = 0 if from_zero else next((top for top in (10, 100, 1000) if highest < top), 0)
    return [(top, top) if (low, high) == (0, 0) else (low, high or top) for low, high in spans]
