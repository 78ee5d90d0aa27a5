"""Reads a column of hex numbers, including those that a spreadsheet has reformatted as numbers."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from hexdesk.errors import BadInput
from hexdesk.files.importers.common.dates import is_date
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
_SEVERAL = re.compile(
    r"\d{4}(?:(?: ?[,;/&+–-] ?| | and | to )\d{4})+|\d\d\.\d\d(?:(?: ?[,;/&+–-] ?| | and | to )\d\d\.\d\d)+"
)
_DECIMAL = re.compile(r"[1-9]\d*\.(\d+)")


class HexNumber(NamedTuple):
    """A hex number read from a cell, and the style in which it was written."""

    at: Hex
    style: Numbering
    likely: bool  # whether it could be a hex number even without a heading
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
        likely = len(digits) > 2 if digits else not rest
        return HexNumber(found, "0304" if digits else "C4", likely, rest) if found else None

    return [read_match(match) if match else None for match in matches]


def split_hexes(cell: str) -> list[str]:
    """The numbers in a cell that lists several: "0101, 0102", or "0101-0104" along a column or a row."""
    if not _SEVERAL.fullmatch(cell):
        return [cell]
    numbers = re.findall(r"\d\d\.?\d\d", cell)
    if len(numbers) == 2 and re.search("[–-]|to", cell):
        (x1, y1), (x2, y2) = ((int(number[:2]), int(number[-2:])) for number in numbers)
        if (x1 == x2 and y1 <= y2) or (y1 == y2 and x1 <= x2):
            mark = "." if "." in cell else ""
            return [f"{x:02}{mark}{y:02}" for x in range(x1, x2 + 1) for y in range(y1, y2 + 1)]
    return numbers


def check_not_mangled(cells: Sequence[str]) -> None:
    """Refuses a spreadsheet's column in which the hex numbers can no longer be told."""
    fix = "Format that column as text, and type the numbers again as 0304 or 03.04."
    if date := next(filter(is_date, cells), None):
        raise BadInput(f"a spreadsheet has turned a hex number into the date {date}. {fix}")
    decimals = [match for cell in cells if (match := _DECIMAL.fullmatch(cell))]
    short = [each for each in decimals if len(each[1]) == 1]
    long = [each for each in decimals if len(each[1]) > 1]
    # A zero at either end shows whether 1.1 is row 1 or row 10. So does a zero before the column.
    shows_zeros = any(each[1][0] == "0" or each[1][-1] == "0" for each in long) or any(
        cell[:1] == "0" for cell in cells if len(cell) > 4
    )
    if short and long and not shows_zeros:
        number, row = short[0][0], short[0][1]
        raise BadInput(
            f"the hex number {number} is ambiguous beside {long[0][0]}: it is in row {row}, or in row {row}0 "
            f"if a spreadsheet took it for a decimal. {fix}"
        )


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
