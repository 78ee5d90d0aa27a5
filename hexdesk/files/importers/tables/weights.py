"""Reads a row's weight as people write it (3, 15%, 0.25, 1 in 6, rare), and turns weights into rolls."""

import math
import re
from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate

from hexdesk.files.importers.tables.roll_ranges import RollRange

RARITIES = {
    **dict.fromkeys(("very common", "vc"), 16),
    **dict.fromkeys(("common", "c", "high", "often"), 8),
    **dict.fromkeys(("uncommon", "u", "uc", "medium", "sometimes"), 4),
    **dict.fromkeys(("rare", "r", "low", "seldom"), 2),
    **dict.fromkeys(("very rare", "vr", "v"), 1),
}
_TICKS = ("x", "✓", "✔", "yes", "y", "true", "•")
_NEVER = ("no", "n", "false", "never")
_DECIMAL = re.compile(r"[x×]? ?(\d{1,9}(?:[.,]\d{1,20})?|\.\d{1,20}) ?[%x×]?")
_ODDS = re.compile(r"(\d{1,4})(?: ?/ ?|[- ]in[- ])([1-9]\d{0,3})")
_LARGEST_EXACT_SCALE = 10_000


def read_weight(cell: str) -> Fraction | None:
    text = " ".join(cell[:60].casefold().split())
    if text in RARITIES:
        return Fraction(RARITIES[text])
    if text in (*_TICKS, *_NEVER):
        return Fraction(text in _TICKS)
    if odds := _ODDS.fullmatch(text):
        return Fraction(int(odds[1]), int(odds[2]))
    decimal = _DECIMAL.fullmatch(text)
    if not decimal:
        return None
    weight = Fraction(decimal[1].replace(",", "."))
    return weight / 100 if text.endswith("%") else weight


def ranges_for(weights: Sequence[Fraction]) -> list[RollRange]:
    """Rolls in the proportions of these weights, which are all above 0. Whole percentages stay a d100."""
    scale = math.lcm(*(weight.denominator for weight in weights))
    if scale > 1 and sum(weights) == 1 and 100 % scale == 0:
        scale = 100
    counts = [max(1, round(weight * min(scale, _LARGEST_EXACT_SCALE))) for weight in weights]
    return [(top - count + 1, top) for count, top in zip(counts, accumulate(counts), strict=True)]
