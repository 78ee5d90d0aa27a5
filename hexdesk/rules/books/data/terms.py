"""Reads the text of a term: a number, a name or dice; or, in a condition, what a name must be."""

import re
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from hexdesk.numbers import read_fraction

MAX_DICE, MAX_FACES = 20, 200  # of one roll; the faces are of all its dice together
LARGEST = 10**6  # no number, written or worked out, goes beyond this
_LONGEST = 300
_DICE = re.compile(r"(\d{0,9})d(\d{1,9})([-+]\d{1,4})?", re.ASCII)
_NAME = re.compile(r"[a-z][a-z0-9_]*(\.[a-z][a-z0-9_]*)?")


class Operand(NamedTuple):
    """A term that has been read. Its value is `number`, plus `sign` times the name or the dice."""

    number: int | Fraction = 0
    name: str = ""
    dice: tuple[int, int] | None = None
    sign: int = 1


class Match(NamedTuple):
    """What a condition asks of a name: to be one of `items`, or with `negated` none of them."""

    items: tuple[str, ...]
    negated: bool


@lru_cache(maxsize=4096)
def read_term(term: str) -> Operand:
    """Raises ValueError."""
    text = term.replace(" ", "").replace("−", "-")
    if len(text) > _LONGEST:
        raise ValueError(f"“{term[:20]}…” is too long")
    sign, body = -1 if text.startswith("-") else 1, text.removeprefix("-")
    if match := _DICE.fullmatch(body):
        dice = int(match[1] or 1), int(match[2])
        if not all(dice):
            raise ValueError(f"“{term}” needs at least one die, with sides")
        if dice[0] > MAX_DICE or dice[0] * dice[1] > MAX_FACES:
            raise ValueError(f"“{term}” is too many dice: at most {MAX_DICE}, adding up to {MAX_FACES}")
        return Operand(int(match[3] or 0), dice=dice, sign=sign)
    if _NAME.fullmatch(body):
        return Operand(name=body, sign=sign)
    try:
        number = read_fraction(text)
    except ValueError:
        raise ValueError(f"“{term}” is not one number, one name or dice such as 2d6+1") from None
    if abs(number) > LARGEST or number.denominator > LARGEST:
        raise ValueError(f"“{term}” is too large a number, or too fine a fraction")
    return Operand(number.numerator if number.denominator == 1 else number)


def read_dice(text: str) -> tuple[int, int]:
    """The count and the sides of plain dice. Raises ValueError."""
    operand = read_term(text.lower())
    if not operand.dice or operand.number or operand.sign < 0:
        raise ValueError(f"“{text}” is not plain dice such as 1d20 or 2d6")
    return operand.dice


@lru_cache(maxsize=4096)
def read_match(text: str) -> Match:
    """From "road", "road, trail", "15..", "1..3, 6" or "not ship". Raises ValueError."""
    if len(text) > _LONGEST:
        raise ValueError(f"“{text[:20]}…” is too long")
    items = tuple(item.strip() for item in text.removeprefix("not ").split(","))
    return Match(items, text.startswith("not "))


@lru_cache(maxsize=4096)
def read_whole(text: str) -> int | None:
    """The number of a match that is one whole number, as most are."""
    return int(text) if re.fullmatch(r"\d{1,6}", text, re.ASCII) else None


def bounds_of(item: str) -> tuple[str, str]:
    """The lowest and the highest term of one item of a match. An empty one is no limit."""
    low, is_range, high = item.partition("..")
    return low, high if is_range else low
