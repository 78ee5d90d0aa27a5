"""Checks and rolls dice formulas as GMs write them: 2d6+1, d100, 4d6kh3, 1d4×10, d66."""

import operator
import re
from collections import deque
from collections.abc import Callable, Collection, Sequence
from functools import lru_cache
from itertools import accumulate, product, starmap
from random import Random
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from hexdesk.errors import BadInput, Refused

T = TypeVar("T")
_Operator = Callable[[int, int], int]

MAX_DICE = 1000
_MAX_LENGTH = 100
_MAX_BRACKET_DEPTH = 2
_MAX_LISTED_TOTALS = 100_000  # beyond this, only a formula's lowest and highest totals are worked out

# These three match a formula once its spelling has been normalised.
_TERM = r"\(*(?:\d{0,9}d\d{1,6}(?:[hl]\d{1,4})?|\d{1,6})\)*"
_FORMULA = re.compile(rf"{_TERM}(?:[-+*]{_TERM})*", re.ASCII)
_TOKEN = re.compile(r"(?P<count>\d*)d(?P<sides>\d+)(?:(?P<keep>[hl])(?P<kept>\d+))?|(?P<number>\d+)|.")

_SPELLINGS = {"×": "*", "x": "*", "−": "-", "–": "-", "d%": "d100", "kh": "h", "kl": "l"}
# Thousands separators, and any space that does not stand between two digits.
_IGNORED = re.compile(r"(?<=\d),(?=\d{3})|(?<!\d)\s+|\s+(?![\d\s])")
_TENS_AND_UNITS = "d66"

_WRITTEN_DICE = r"\d*[dD](?:[1-9]\d*|%)(?:k[hl]\d+)?"
# A formula within a sentence. Word processors turn its minus into a dash.
QUANTITY = re.compile(
    rf"(?<![\w%]){_WRITTEN_DICE}(?: ?[-−–+×x*] ?(?:{_WRITTEN_DICE}|\d+(?:,\d{{3}})*))*(?![\w%])",
    re.ASCII,
)


class _Dice(NamedTuple):
    """One term such as 4d6kh3."""

    rolled: int
    sides: int
    kept: int
    keeps_highest: bool


class _Totals(NamedTuple):
    """The totals that a formula, or a part of one, can give."""

    low: int
    high: int
    possible: Collection[int] | None  # None where there are too many to list


_Token = _Dice | int | str  # a string is an operator or a bracket


def check_formula(formula: str, where: str) -> int:
    """Returns how many dice it rolls. Raises BadInput, naming `where`, if it cannot be rolled."""
    try:
        return sum(dice.rolled for dice in _dice_in(_parse(formula)))
    except BadInput as error:
        raise BadInput(f"{where}: {error}") from None


def is_formula(text: str) -> bool:
    """Whether it is a valid formula with at least one die."""
    try:
        return bool(_dice_in(_parse(text)))
    except BadInput:
        return False


def roll(formula: str, random: Random) -> int:
    def roll_term(term: _Dice | int) -> int:
        if isinstance(term, int):
            return term
        faces = [random.randint(1, term.sides) for _ in range(term.rolled)]
        return sum(sorted(faces, reverse=term.keeps_highest)[: term.kept])

    return _evaluate(_parse(formula), roll_term, lambda apply, left, right: apply(left, right))


def roll_many(formula: str, random: np.random.Generator, count: int) -> NDArray[np.float64]:
    """That many totals. They are floats, since a product may be too large for an array of whole numbers."""

    def roll_term(term: _Dice | int) -> Any:
        if isinstance(term, int):
            return np.full(count, float(term))
        faces = random.integers(1, term.sides + 1, (term.rolled, count))
        if term.kept < term.rolled:
            faces = np.sort(faces, axis=0)[:: -1 if term.keeps_highest else 1][: term.kept]
        return faces.sum(axis=0, dtype=float)

    return np.asarray(_evaluate(_parse(formula), roll_term, lambda apply, left, right: apply(left, right)))


def table_range(formula: str) -> Sequence[int] | None:
    """The totals that these dice can give, in order. None if it multiplies, or subtracts dice or brackets."""
    if formula.strip().lower() == _TENS_AND_UNITS:
        return [tens * 10 + units for tens in range(1, 7) for units in range(1, 7)]
    tokens = _parse(formula)
    if re.search(r"\*|-(\(|\d*d)", _normalise(formula)):
        return None
    totals = _evaluate(tokens, _term_totals, _combine_bounds)
    return range(totals.low, totals.high + 1)


def check_total(formula: str, total: int) -> None:
    """Raises Refused for a total that these dice cannot give."""
    low, high, possible = _evaluate(_parse(formula), _term_totals, _combine_totals)
    if not low <= total <= high:
        raise Refused(f"{formula} cannot roll {total}: it gives {low} to {high}.")
    if possible is not None and total not in possible:
        below, above = max(n for n in possible if n < total), min(n for n in possible if n > total)
        raise Refused(f"{formula} cannot roll {total}: the nearest are {below} and {above}.")


def _term_totals(term: _Dice | int) -> _Totals:
    low, high = (term, term) if isinstance(term, int) else (term.kept, term.kept * term.sides)
    return _Totals(low, high, range(low, high + 1))


def _combine_bounds(apply: _Operator, left: _Totals, right: _Totals) -> _Totals:
    ends = list(starmap(apply, product((left.low, left.high), (right.low, right.high))))
    return _Totals(min(ends), max(ends), None)


def _combine_totals(apply: _Operator, left: _Totals, right: _Totals) -> _Totals:
    bounds = _combine_bounds(apply, left, right)
    if left.possible and right.possible and len(left.possible) * len(right.possible) <= _MAX_LISTED_TOTALS:
        return bounds._replace(possible=set(starmap(apply, product(left.possible, right.possible))))
    return bounds


def _evaluate(
    tokens: Sequence[_Token], value_of: Callable[[_Dice | int], T], combine: Callable[[_Operator, T, T], T]
) -> T:
    """Evaluates a valid formula by recursive descent: `value_of` for each term, `combine` for each sign."""
    rest = deque(tokens)

    def read_sum() -> T:
        value = read_product()
        while rest and rest[0] in ("+", "-"):
            apply = operator.add if rest.popleft() == "+" else operator.sub
            value = combine(apply, value, read_product())
        return value

    def read_product() -> T:
        value = read_factor()
        while rest and rest[0] == "*":
            rest.popleft()
            value = combine(operator.mul, value, read_factor())
        return value

    def read_factor() -> T:
        token = rest.popleft()
        if not isinstance(token, str):
            return value_of(token)
        value = read_sum()  # the token was an opening bracket
        rest.popleft()
        return value

    return read_sum()


@lru_cache(maxsize=1024)
def _parse(formula: str) -> tuple[_Token, ...]:
    """Splits a formula into tokens. Raises BadInput if it is malformed or too large."""
    if len(formula) > _MAX_LENGTH:
        raise BadInput(f"“{formula[:20]}…” is too long for a dice formula.")
    text = _normalise(formula)
    depths = list(accumulate({"(": 1, ")": -1}.get(character, 0) for character in text))
    if not _FORMULA.fullmatch(text) or min(depths) < 0 or depths[-1] != 0:
        raise BadInput(f"“{formula}” is not a dice formula such as 2d6, d100 or 1d4+1.")
    if max(depths) > _MAX_BRACKET_DEPTH:
        raise BadInput(f"“{formula}” has brackets more than {_MAX_BRACKET_DEPTH} deep.")
    tokens = tuple(map(_read_token, _TOKEN.finditer(text)))
    all_dice = _dice_in(tokens)
    if sum(dice.rolled for dice in all_dice) > MAX_DICE:
        raise BadInput(f"“{formula}” rolls more than {MAX_DICE:,} dice.")
    if not all(dice.sides and 1 <= dice.kept <= dice.rolled for dice in all_dice):
        raise BadInput(f"“{formula}” needs dice with sides, and cannot keep more dice than it rolls.")
    return tokens


def _normalise(formula: str) -> str:
    text = _IGNORED.sub("", formula.lower())
    for written, standard in _SPELLINGS.items():
        text = text.replace(written, standard)
    return "d6*10+d6" if text == _TENS_AND_UNITS else text


def _read_token(match: re.Match[str]) -> _Token:
    if match["sides"]:
        rolled = int(match["count"] or 1)
        return _Dice(rolled, int(match["sides"]), int(match["kept"] or rolled), match["keep"] == "h")
    return int(match[0]) if match["number"] else match[0]


def _dice_in(tokens: Sequence[_Token]) -> list[_Dice]:
    return [token for token in tokens if isinstance(token, _Dice)]
