"""Finds the tables on a sheet, leaving out its preamble, its title and its empty rows and columns."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from hexdesk.files.importers.tables import headers
from hexdesk.files.importers.tables.roll_ranges import RANGE_PATTERN, read_range
from hexdesk.files.importers.tables.table_draft import without_html

Cells = list[str]
_NUMBERED_LINE = re.compile(rf"({RANGE_PATTERN})(?:[.:),;|]\s*|\s+(?:[-–—|]\s+)?)(\S.*)")
_PREAMBLE = re.compile(r"sep=|```|# \w+:")


def tables_on_sheet(rows: Sequence[Sequence[str]], title: str) -> tuple[str, list[list[Cells]]]:
    """The sheet's own title, or else the one given, and each table's rows."""
    tidy = [[without_html(cell) for cell in row] for row in rows]
    while tidy and (not any(tidy[0]) or _PREAMBLE.match(tidy[0][0])):
        del tidy[0]
    filled = [sum(map(bool, row)) for row in tidy[:4]]
    has_title = filled[:2] == [1, 0] and len(filled) == 4 and all(filled[2:])
    if has_title and not _NUMBERED_LINE.match("".join(tidy[0])):
        title = "".join(tidy.pop(0))
    tidy = [row for row in tidy if any(row) and not row[0].startswith("```")]
    return title, [_drop_empty_columns(part) for part in _split_stacked(tidy)]


def _split_stacked(rows: list[Cells]) -> Iterator[list[Cells]]:
    """Splits tables that stand one below another, each with its header and perhaps a title."""
    start, numbered = 0, False
    for index, row in enumerate(rows):
        first, *rest = filter(None, row)
        if numbered and rest and headers.is_roll(first):
            above = list(filter(None, rows[index - 1]))
            is_title = len(above) == 1 and not read_range(above[0])
            cut = index - 1 if is_title else index
            yield rows[start:cut]
            start, numbered = cut, False
        numbered = numbered or bool(read_range(first))
    if rows:
        yield rows[start:]


def _drop_empty_columns(rows: list[Cells]) -> list[Cells]:
    columns = [column for column in zip(*rows, strict=True) if any(column)]
    rows = [list(row) for row in zip(*columns, strict=True)]
    return _split_off_rolls(rows) if len(columns) == 1 else rows


def _split_off_rolls(rows: list[Cells]) -> list[Cells]:
    """Splits lines such as "1-3 Wolves" into roll and result, if their numbers run on in order.

    In a plain list, "3 wolves" stays whole.
    """
    matches = [_NUMBERED_LINE.fullmatch(row[0]) for row in rows]
    spans = [span for each in matches if each and (span := read_range(each[1]))]
    consecutive = sum(b[0] == a[1] + 1 or b[0] == 0 for a, b in pairwise(spans))
    if len(spans) < len(rows) / 2 or consecutive < max(1, (len(spans) - 1) * 2 / 3):
        return rows
    first = next(index for index, each in enumerate(matches) if each)
    above = [headers.split_line(row[0]) for row in rows[:first]]
    return above + [
        [match[1], match[2]] if match else ["", row[0]]
        for match, row in zip(matches[first:], rows[first:], strict=True)
    ]
