"""Finds the tables among a sheet's cells, apart from its preamble, its title and its empty lanes."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from hexdesk.files.tables import headers
from hexdesk.files.tables.draft import without_html
from hexdesk.files.tables.spans import WRITTEN, read_span

Cells = list[str]
_NUMBERED_LINE = re.compile(rf"({WRITTEN})(?:[.:),;|]\s*|\s+(?:[-–—|]\s+)?)(\S.*)")
_PREAMBLE = re.compile(r"sep=|```|# \w+:")


def tables_on_sheet(rows: Sequence[Sequence[str]], title: str) -> tuple[str, list[list[Cells]]]:
    """The sheet's own title, or else the one given, and each table's rows."""
    tidy = [[without_html(cell) for cell in row] for row in rows]
    while tidy and (not any(tidy[0]) or _PREAMBLE.match(tidy[0][0])):
        del tidy[0]
    filled = [sum(map(bool, row)) for row in tidy[:4]]
    stands_apart = filled[:2] == [1, 0] and len(filled) == 4 and all(filled[2:])
    if stands_apart and not _NUMBERED_LINE.match("".join(tidy[0])):
        title = "".join(tidy.pop(0))
    tidy = [row for row in tidy if any(row) and not row[0].startswith("```")]
    return title, [_filled_columns(part) for part in _stacked(tidy)]


def _stacked(rows: list[Cells]) -> Iterator[list[Cells]]:
    """A sheet may hold tables one below another, each with its header and perhaps a title."""
    start, numbered = 0, False
    for index, row in enumerate(rows):
        first, *rest = filter(None, row)
        if numbered and rest and headers.is_roll(first):
            above = list(filter(None, rows[index - 1]))
            cut = index - (len(above) == 1 and not read_span(above[0]))
            yield rows[start:cut]
            start, numbered = cut, False
        numbered = numbered or bool(read_span(first))
    if rows:
        yield rows[start:]


def _filled_columns(rows: list[Cells]) -> list[Cells]:
    columns = [column for column in zip(*rows, strict=True) if any(column)]
    rows = [list(row) for row in zip(*columns, strict=True)]
    return _with_numbers_apart(rows) if len(columns) == 1 else rows


def _with_numbers_apart(rows: list[Cells]) -> list[Cells]:
    """ "1-3 Wolves" has a roll in it; in a list, "3 wolves" has not."""
    found = [_NUMBERED_LINE.fullmatch(row[0]) for row in rows]
    spans = [span for each in found if each and (span := read_span(each[1]))]
    running = sum(b[0] == a[1] + 1 or b[0] == 0 for a, b in pairwise(spans))
    if len(spans) < len(rows) / 2 or running < max(1, (len(spans) - 1) * 2 / 3):
        return rows
    first = next(index for index, each in enumerate(found) if each)
    above = [headers.split_line(row[0]) for row in rows[:first]]
    return above + [
        [m[1], m[2]] if m else ["", row[0]] for m, row in zip(found[first:], rows[first:], strict=True)
    ]
