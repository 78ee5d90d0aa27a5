"""Hex numbers as GMs read and type them."""

import re
from typing import Literal

from hexdesk.grid.address import Hex

Numbering = Literal["0304", "03.04", "C4"]

_TYPED = re.compile(r"(-?\d{1,4})\s*[,.]\s*(-?\d{1,4})")
_RUN_TOGETHER = re.compile(r"\d{4}|\d{6}|\d{8}")
_LETTERED = re.compile(r"([A-Z]{1,3})(-?\d{1,4})")


def format_hex_number(at: Hex, style: Numbering = "0304") -> str:
    """A hex's number. It is written as "03.04" wherever the chosen style would be ambiguous."""
    column, row = at.column, at.row
    if style == "C4" and column > 0:
        return f"{_letters(column)}{row}"
    if style == "0304" and 0 <= column < 100 and 0 <= row < 100:
        return f"{column:02}{row:02}"
    return f"{column:02}.{row:02}"


def parse_hex_number(text: str) -> Hex | None:
    """The hex that "3,4", "0304", "03.04" or "C4" names."""
    text = text.strip().upper()
    if match := _TYPED.fullmatch(text):
        return Hex(int(match[1]), int(match[2]))
    if _RUN_TOGETHER.fullmatch(text):
        half = len(text) // 2
        return Hex(int(text[:half]), int(text[half:]))
    if match := _LETTERED.fullmatch(text):
        column = sum((ord(letter) - 64) * 26**place for place, letter in enumerate(reversed(match[1])))
        return Hex(column, int(match[2]))
    return None


def _letters(column: int) -> str:
    """As a spreadsheet names its columns: A to Z, then AA."""
    if not column:
        return ""
    earlier, last = divmod(column - 1, 26)
    return _letters(earlier) + chr(ord("A") + last)
