"""Hex numbers as they are found in a column, after a spreadsheet has had its way with them."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from hexdesk.grid import Hex
from hexdesk.grid.numbering import Numbering, read_number

_KEY = re.compile(
    r"[\s#(\['’]*(?:hex\b[\s#:.]*)?"
    r"(?:(?P<column>-?\d{1,4})(?P<mark>\s*[,.;:/x_–-]\s*?|\s+(?=\d+$))(?P<row>-?\d{1,4})"
    r"|(?P<digits>\d{1,8})|(?P<lettered>[a-z]{1,3}-?\d{1,4}))"
    r"[)\]]*(?:\s*$|[.:]?\s+(?:[-–—:]\s+)?(?P<rest>\D.*)|[.:]$)",
    re.IGNORECASE | re.DOTALL,
)
_GROUPED = re.compile(r"\d[,.'’\s][0-9]{3}")  # 1,203
_WHOLE = re.compile(r"(\d{3,})[.,]0+")  # 101.0


class Key(NamedTuple):
    at: Hex
    style: Numbering
    sure: bool  # it would be a hex's number even with no heading to say so
    rest: str = ""  # what follows it in its cell


def read_keys(cells: Sequence[str]) -> list[Key | None]:
    """A column is read as a whole, since its other cells tell what a damaged one was."""
    cells = [cell.replace("−", "-") for cell in cells]
    filled = [cell for cell in cells if cell]
    if any(re.fullmatch(r"\d{3}", cell) for cell in filled) and not any(cell[0] == "0" for cell in filled):
        cells = [cell[0] + cell[2:] if _GROUPED.fullmatch(cell) else cell for cell in cells]
    wholes = [_WHOLE.fullmatch(cell) for cell in cells]
    if 2 * sum(map(bool, wholes)) > len(filled):
        cells = [match[1] if match else cell for match, cell in zip(wholes, cells, strict=True)]
    matches = [_KEY.match(cell) for cell in cells]
    lengths = [len(match["digits"]) for match in matches if match and match["digits"]]
    pairs = [(match["column"], match["row"]) for match in matches if match and match["column"]]
    width = 6 if 5 * sum(length in (5, 6) for length in lengths) > len(lengths) else 4
    # As numbers, 03.04 and 03.10 become 3.04 and 3.1.
    as_decimals = not any(len(column) > 1 and column[0] == "0" for column, _ in pairs)
    places = max((len(row) for _, row in pairs if len(row) > 1 and row[0] == "0"), default=0) * as_decimals

    def key(match: re.Match[str]) -> Key | None:
        rest, digits = (match["rest"] or "").strip(), match["digits"]
        if match["column"]:
            at = Hex(int(match["column"]), int(match["row"].ljust(places, "0")))
            return Key(at, "03.04", match["mark"].strip() in (".", ","), rest)
        if digits and len(digits) < 3 and places:
            return Key(Hex(int(digits), 0), "03.04", False, rest)
        if digits and len(digits) < 3 and (rest or max(lengths) < 3):
            return None
        found = read_number(digits.zfill(width) if digits else match["lettered"])
        sure = bool(digits) and len(digits) > 2
        return Key(found, "0304" if digits else "C4", sure, rest) if found else None

    return [match and key(match) for match in matches]
