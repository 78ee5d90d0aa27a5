"""Dice formulas as GMs write them: 2d6+1, d100, 4d6kh3, 1d4×10, d66."""

import ast
import operator
import re
import warnings
from collections.abc import Collection, Sequence
from copy import deepcopy
from functools import lru_cache
from itertools import accumulate, product, starmap
from random import Random
from typing import Any, NamedTuple

from hexdesk.errors import BadInput, Refused

MOST_DICE = 1000
_LONGEST, _DEEPEST = 100, 2

_DICE = re.compile(r"(\d*)d(\d+)(?:[hl](\d+))?")
_TERM = r"\(*(?:\d{0,9}d\d{1,6}(?:[hl]\d{1,4})?|\d{1,6})\)*"
# Only sums and products reach the library: its other operators, such as exploding dice, have no bound.
_FORMULA = re.compile(rf"{_TERM}(?:[-+*]{_TERM})*", re.ASCII)
_SPELLINGS = {"×": "*", "x": "*", "−": "-", "–": "-", "d%": "d100", "kh": "h", "kl": "l"}
_TENS_AND_UNITS = "d66"
_OPERATORS = {ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul}
_MOST_LISTED = 100_000  # totals; beyond this only a formula's lowest and highest are worked out

_WRITTEN_DICE = r"\d*[dD](?:[1-9]\d*|%)(?:k[hl]\d+)?"
# A formula within a sentence. A minus needs no spaces round it, or "1d6 - 2 are asleep" would be one.
QUANTITY = re.compile(
    rf"(?<![\w%]){_WRITTEN_DICE}(?:(?: ?[+×x*] ?|[-−])(?:{_WRITTEN_DICE}|\d+(?:,\d{{3}})*))*(?![\w%])",
    re.ASCII,
)


def check_formula(formula: str, where: str) -> int:
    """How many dice it rolls. Raises BadInput, naming `where`, if it cannot be rolled."""
    try:
        return sum(int(count or 1) for count, _, _ in _DICE.findall(_checked(formula)))
    except BadInput as error:
        raise BadInput(f"{where}: {error}") from None


def is_formula(text: str) -> bool:
    try:
        return bool(_DICE.search(_checked(text)))
    except BadInput:
        return False


def roll(formula: str, random: Random) -> int:
    return _total(_checked(formula), random=random)


def results(formula: str) -> Sequence[int] | None:
    """What a table rolled with these dice should cover, in order; None where that is not a plain run."""
    if formula.strip().lower() == _TENS_AND_UNITS:
        return [tens * 10 + units for tens in range(1, 7) for units in range(1, 7)]
    text = _checked(formula)
    if "*" in text or re.search(r"-(\(|\d*d)", text):
        return None
    return range(_total(text, force_extreme="MIN"), _total(text, force_extreme="MAX") + 1)


def check_total(formula: str, total: int) -> None:
    """Raises Refused for a total that these dice cannot give."""
    as_ranges = _DICE.sub(_as_range, re.sub(r"(?<!\d)0+(?=\d)", "", _checked(formula)))
    low, high, each = _totals(ast.parse(as_ranges, mode="eval").body)
    if not low <= total <= high:
        raise Refused(f"{formula} cannot roll {total}: it gives {low} to {high}.")
    if each is not None and total not in each:
        below, above = max(n for n in each if n < total), min(n for n in each if n > total)
        raise Refused(f"{formula} cannot roll {total}: the nearest are {below} and {above}.")


class _Totals(NamedTuple):
    low: int
    high: int
    each: Collection[int] | None  # None where there are too many to list


def _as_range(dice: re.Match[str]) -> str:
    kept = int(dice[3] or dice[1] or 1)
    return f"[{kept}, {kept * int(dice[2])}]"


def _totals(node: ast.expr) -> _Totals:
    """Of a formula in which each group of dice is written as [lowest, highest]."""
    if not isinstance(node, ast.BinOp):
        value = ast.literal_eval(node)
        low, high = value if isinstance(value, list) else (value, value)
        return _Totals(low, high, range(low, high + 1))
    left, right, combine = _totals(node.left), _totals(node.right), _OPERATORS[type(node.op)]
    ends = list(starmap(combine, product((left.low, left.high), (right.low, right.high))))
    if left.each and right.each and len(left.each) * len(right.each) <= _MOST_LISTED:
        return _Totals(min(ends), max(ends), set(starmap(combine, product(left.each, right.each))))
    return _Totals(min(ends), max(ends), None)


def _total(text: str, **how: object) -> int:
    rolled = deepcopy(_parsed(text)).evaluate_cached(**how)  # an expression keeps its first result
    return sum(rolled) if isinstance(rolled, list) else int(rolled)


@lru_cache(maxsize=1024)
def _parsed(text: str) -> Any:
    with warnings.catch_warnings(action="ignore"):  # it calls pyparsing by its older names
        import dice  # type: ignore[import-untyped]

        return dice.parse_expression(text)[0]


@lru_cache(maxsize=1024)
def _checked(formula: str) -> str:
    """In the library's spelling."""
    if len(formula) > _LONGEST:
        raise BadInput(f"“{formula[:20]}…” is too long for a dice formula.")
    text = re.sub(r"(?<=\d),(?=\d{3})|(?<!\d)\s+|\s+(?![\d\s])", "", formula.lower())
    for theirs, ours in _SPELLINGS.items():
        text = text.replace(theirs, ours)
    text = "d6*10+d6" if text == _TENS_AND_UNITS else text
    depths = list(accumulate((sign == "(") - (sign == ")") for sign in text))
    if not _FORMULA.fullmatch(text) or min(depths) < 0 or depths[-1]:
        raise BadInput(f"“{formula}” is not a dice formula such as 2d6, d100 or 1d4+1.")
    if max(depths) > _DEEPEST:
        raise BadInput(f"“{formula}” has brackets more than {_DEEPEST} deep.")
    terms = [(int(count or 1), int(sides), int(kept or 1)) for count, sides, kept in _DICE.findall(text)]
    if sum(count for count, _, _ in terms) > MOST_DICE:
        raise BadInput(f"“{formula}” rolls more than {MOST_DICE:,} dice.")
    if not all(sides and 1 <= kept <= count for count, sides, kept in terms):
        raise BadInput(f"“{formula}” needs dice with sides, and cannot keep more dice than it rolls.")
    return text
