"""Reading and writing numbers as people type and read them."""

import re
from fractions import Fraction

FAINT_CHANCE = 0.005  # a smaller one would round to 0%
_NUMBER = re.compile(r"[-+]?(\d{1,40}/0*[1-9]\d{0,40}|\d{1,20}\.?\d{0,20}|\.\d{1,20})")


def read_fraction(value: object) -> Fraction:
    """Reads 2, 1.6 or "5/3" exactly."""
    text = str(value).replace(" ", "")
    if not _NUMBER.fullmatch(text):
        raise ValueError(f"{value!r} is not a number")
    return Fraction(text)


def read_sum(text: str, present: int | Fraction | None) -> Fraction:
    """From "29" or "38-9"; or from "-12" or "+5", which change the `present` value. "=-3" is −3."""
    text = text.replace(" ", "").replace("−", "-")
    start = present if present is not None and text.startswith(("+", "-")) else 0
    terms = re.split(r"(?<=.)(?=[-+])", text.removeprefix("="))
    try:
        return sum(map(read_fraction, terms), Fraction(start))
    except ValueError:
        raise ValueError("Type a number, a change such as -12 or +5, or a sum such as 38-9.") from None


def write_fraction(value: Fraction) -> int | float | str:
    """A plain number where that is exact, and otherwise "5/3"."""
    if value.denominator == 1:
        return value.numerator
    return float(value) if 1000 % value.denominator == 0 else str(value)


def rounded(value: Fraction | float) -> int | float:
    """For display and for JSON output: two decimals at most."""
    result = round(float(value), 2)
    return int(result) if result.is_integer() else result


def precise_text(value: Fraction | float) -> str:
    """Two decimals at most, or two significant digits for a number under 0.1, such as a small hex's cost."""
    if 1e-6 < value < 0.1:
        return f"{float(f'{float(value):.2g}'):f}".rstrip("0")
    return str(rounded(value))


def plural_of(noun: str) -> str:
    """ "hours", "watches", "activities". An abbreviation such as MP stays as it is."""
    if noun.isupper():
        return noun
    if re.search("[^aeiou]y$", noun):
        return f"{noun[:-1]}ies"
    return f"{noun}es" if noun.endswith(("s", "x", "ch", "sh")) else f"{noun}s"


def count_text(count: Fraction | float, noun: str, plural: str = "") -> str:
    """A number with its noun, such as "1 day" or "3 days"."""
    if rounded(count) != 1:
        noun = plural or plural_of(noun)
    return f"{rounded(count)} {noun}"


def signed_text(value: int) -> str:
    return f"{value:+}".replace("-", "−")


def percent_text(chance: float) -> str:
    """A chance as a percentage. Only a certainty is written as 0% or 100%."""
    if 0 < chance < FAINT_CHANCE:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 - 1e-9 else f"{chance:.0%}"
