"""Reads a column of hex numbers, including those that a spreadsheet has reformatted as numbers."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from hexdesk.grid import Hex
from hexdesk.grid.numbering import Numbering, parse_hex_number

_HEX_NUMBER = re.compile(
    r"[\s#(\['’]*(?:hex\b[\s#:.]*)?"
    r"(?:(?P<column>-?\d{1,4})(?P<mark>\s*[,.;:/x_–-]\s*?|\s+(?=\d+$))(?P<row>-?\d{1,4})"
    r"|(?P<digits>\d{1,8})|(?P<lettered>[a-z]{1,3}-?\d{1,4}))"
    r"[)\]]*(?:\s*$|[.:]?\s+(?:[-–—:]\s+)?(?P<rest>\D.*)|[.:]$)",
    re.IGNORECASE | re.DOTALL,
)
_GROUPED = re.compile(r"\d[,.'’\s][0-9]{3}")  # 1,203
_WITH_DECIMAL_ZERO = re.compile(r"(\d{3,})[.,]0+")  # 101.0


class HexNumber(NamedTuple):
    """A hex number read from a cell, and the style in which it was written."""

    at: Hex
    style: Numbering
    sure: bool  # whether it looks like a hex number even without a heading
    rest: str = ""  # what follows it in its cell


def read_hex_numbers(cells: Sequence[str]) -> list[HexNumber | None]:
    """The hex number in each cell, or None. The column is read whole, as it shows how cells were changed."""
    matches = [_HEX_NUMBER.match(cell) for cell in _undo_number_formats(cells)]
    lengths = [len(match["digits"]) for match in matches if match and match["digits"]]
    pairs = [(match["column"], match["row"]) for match in matches if match and match["column"]]
    width = 6 if 5 * sum(length in (5, 6) for length in lengths) > len(lengths) else 4
    # As numbers, 03.04 and 03.10 become 3.04 and 3.1.
    row_digits = 0
    if not any(_is_zero_padded(column) for column, _ in pairs):
        row_digits = max((len(row) for _, row in pairs if _is_zero_padded(row)), default=0)

    def read_match(match: re.Match[str]) -> HexNumber | None:
        rest, digits = (match["rest"] or "").strip(), match["digits"]
        if match["column"]:
            at = Hex(int(match["column"]), int(match["row"].ljust(row_digits, "0")))
            return HexNumber(at, "03.04", match["mark"].strip() in (".", ","), rest)
        if digits and len(digits) < 3 and row_digits:
            return HexNumber(Hex(int(digits), 0), "03.04", False, rest)
        if digits and len(digits) < 3 and (rest or max(lengths) < 3):
            return None
        found = parse_hex_number(digits.zfill(width) if digits else match["lettered"])
        sure = bool(digits) and len(digits) > 2
        return HexNumber(found, "0304" if digits else "C4", sure, rest) if found else None

    return [read_match(match) if match else None for match in matches]


def _undo_number_formats(cells: Sequence[str]) -> list[str]:
    """Removes the thousands separators (1,203) and decimal zeros (101.0) that a spreadsheet has added."""
    cells = [cell.replace("−", "-") for cell in cells]
    filled = [cell for cell in cells if cell]
    if any(re.fullmatch(r"\d{3}", cell) for cell in filled) and not any(cell[0] == "0" for cell in filled):
        cells = [cell[0] + cell[2:] if _GROUPED.fullmatch(cell) else cell for cell in cells]
    matches = [_WITH_DECIMAL_ZERO.fullmatch(cell) for cell in cells]
    if 2 * sum(map(bool, matches)) > len(filled):
        cells = [match[1] if match else cell for match, cell in zip(matches, cells, strict=True)]
    return cells


def _is_zero_padded(digits: str) -> bool:
    return len(digits) > 1 and digits[0] == "0"
