"""Finds the tables on a sheet, and splits each into its titles, its header and its body."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from hexdesk.files.importers.common.dates import is_date
from hexdesk.files.importers.common.headings import meaning_of
from hexdesk.files.importers.common.terrain_matching import is_only_terrain
from hexdesk.files.importers.tables import headers
from hexdesk.files.importers.tables.from_lines import Cells, split_off_rolls
from hexdesk.files.importers.tables.roll_ranges import read_range, read_rolls, run_on
from hexdesk.files.importers.tables.table_draft import without_html
from hexdesk.rules.dice.notation import table_range

_PREAMBLE = re.compile(r"sep=|```|# \w+:")
_MAX_ROWS_ABOVE = 8
_SIX_FACES = list("123456")


class Block(NamedTuple):
    """Cells that share one header. They may hold several tables."""

    titles: list[str]
    header: Cells  # empty cells where there is none
    body: list[Cells]


def blocks_on_sheet(rows: Sequence[Sequence[str]]) -> list[Block]:
    tidy = [[without_html(cell) for cell in row] for row in rows]
    start = next((n for n, row in enumerate(tidy) if any(row) and not _PREAMBLE.match(row[0])), len(tidy))
    tidy = tidy[start:]
    filled = [sum(map(bool, row)) for row in tidy[:4]]
    titles = []
    if filled[:2] == [1, 0] and len(filled) == 4 and all(filled[2:]) and not "".join(tidy[0])[0].isdigit():
        titles.append("".join(tidy.pop(0)))
    tidy = [row for row in tidy if any(row) and not row[0].startswith("```")]
    blocks = []
    for side in _split_side_by_side(tidy):
        header: Cells = []
        for part in _split_stacked(_turned_upright(_without_empty_columns(side))):
            block = _read_block(part)
            if any(block.header) or not header:  # otherwise it is a section, under the header above
                header = block.header
            if block.body:
                blocks.append(Block([*titles, *block.titles], header, block.body))
    return blocks


def _split_side_by_side(rows: list[Cells]) -> list[list[Cells]]:
    """Splits tables that stand apart, each with its own title and rolls, at the empty columns."""
    columns = list(zip(*rows, strict=True))
    groups = [list(group) for is_filled, group in groupby(columns, any) if is_filled]
    if len(groups) < 2 or not all(len(group) > 1 and _starts_with_title(group) for group in groups):
        return [rows] if rows else []
    return [[list(row) for row in zip(*group, strict=True) if any(row)] for group in groups]


def _starts_with_title(columns: list[tuple[str, ...]]) -> bool:
    has_rolls = run_on([span for cell in columns[0] for span in read_rolls(cell)])
    return has_rolls and sum(bool(column[0]) for column in columns) == 1


def _without_empty_columns(rows: list[Cells]) -> list[Cells]:
    columns = [column for column in zip(*rows, strict=True) if any(column)]
    rows = [list(row) for row in zip(*columns, strict=True)]
    return split_off_rolls([row[0] for row in rows]) if len(columns) == 1 else rows


def _turned_upright(rows: list[Cells]) -> list[Cells]:
    """Rewrites a table whose rolls run across the top, and a six by six grid, to have a row for each roll."""
    top, left = rows[0], [row[0] for row in rows]
    if top[1:] == _SIX_FACES == left[1:]:
        cells = (
            [row[0] + face, cell] for row in rows[1:] for face, cell in zip(top[1:], row[1:], strict=True)
        )
        return [["d66", "Result"], *cells]
    across = [span for cell in top[1:] if (span := read_range(cell))]
    below = [cell for row in rows[1:] for cell in row if cell]
    if len(across) == len(top) - 1 > 2 and run_on(across) and below and not any(map(read_range, below)):
        return [list(column) for column in zip(*rows, strict=True)]
    return rows


def _split_stacked(rows: list[Cells]) -> Iterator[list[Cells]]:
    """Splits where a header comes again, or where the rolls start again under a title."""
    start, last_roll = 0, None
    for index, row in enumerate(rows):
        first, *rest = filter(None, row)
        spans = read_rolls(row[0])
        starts_again = last_roll is not None and bool(spans) and 0 < spans[0][0] < last_roll
        if (last_roll is not None and rest and headers.is_roll(first)) or (
            starts_again and _is_title(rows[index - 1])
        ):
            cut = index - 1 if _is_title(rows[index - 1]) else index
            yield rows[start:cut]
            start, last_roll = cut, None
        if spans := spans or read_rolls(first):
            last_roll = spans[-1][1]
    yield rows[start:]


def _is_title(row: Cells) -> bool:
    return sum(map(bool, row)) == 1 and not read_rolls("".join(row))


def _read_block(rows: list[Cells]) -> Block:
    header_index, start = _find_header(rows)
    header = [""] * len(rows[0]) if header_index is None else rows[header_index]
    titles = [" ".join(filter(None, row)) for index, row in enumerate(rows[:start]) if index != header_index]
    return Block(titles, header, [row for row in rows[start:] if row != header])


def _find_header(rows: list[Cells]) -> tuple[int | None, int]:
    """The index of the header, if there is one, and that of the first entry."""
    top = rows[: _MAX_ROWS_ABOVE + 1]
    if len(rows[0]) == 1:
        return _find_list_header([row[0] for row in rows])
    numbered = next((index for index, row in enumerate(top) if any(map(_is_number, row))), None)
    above = top[:2] if numbered is None else top[:numbered]
    scores = [_header_score(row) for row in above]
    if any(scores) and (numbered is not None or scores[0] or _is_title(top[0])):
        best = max(range(len(above)), key=lambda index: (scores[index], index))
        # A title between the header and the first roll heads a section.
        has_section_title = best + 2 == numbered and _is_title(rows[best + 1]) and bool(rows[best + 1][0])
        return best, best + 2 if has_section_title else best + 1
    if numbered is None or (not _is_number(rows[numbered][0]) and numbered > 1):
        has_title = (
            len(rows) > 2 and _is_title(rows[0]) and _names_a_table(rows[0][0], [row[0] for row in rows[1:]])
        )
        return None, int(has_title)
    full = [index for index, row in enumerate(above) if not _is_title(row)]
    return (full[-1] if full else None), numbered


def _find_list_header(lines: list[str]) -> tuple[int | None, int]:
    start = int(len(lines) > 2 and _names_a_table(lines[0], lines[1:]))
    return (start, start + 1) if headers.is_generic(lines[start]) else (None, start)


def _names_a_table(line: str, entries: Sequence[str]) -> bool:
    """Whether a list's first line is its title, such as "Moor encounters", "Omens:" or "Omens (d6)"."""
    if headers.is_generic(line) or len(line) > 60:
        return False
    by_word = re.search(r"\b(encounters|table)\b|:$", line, re.IGNORECASE)
    dice = "" if re.match(r"[2-9]", line) else headers.dice_in(line)  # "2d4 wolves" is an entry
    return bool(by_word) or bool(dice and len(table_range(dice) or ()) == len(entries))


def _header_score(row: Cells) -> int:
    """How many of a row's cells are known headings; 0 if that does not make it a header."""
    known = sum(
        bool(headers.is_roll(cell) or meaning_of(cell) or is_only_terrain(cell)) for cell in row if cell
    )
    is_sure = any(headers.is_roll(cell) or meaning_of(cell) == "encounter" for cell in row)
    if _is_title(row):
        return int(headers.is_roll("".join(row)) or (not row[0] and headers.is_generic("".join(row))))
    return known if is_sure or known > 1 or (known and all(len(cell) < 20 for cell in row)) else 0


def _is_number(cell: str) -> bool:
    return bool(read_rolls(cell) or is_date(cell) or re.fullmatch(r"[\d.,/ ]+%?", cell))
