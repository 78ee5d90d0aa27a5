"""Reads tables from rows of cells, whether from a spreadsheet, a pipe table or pasted lines."""

import re
from collections.abc import Sequence
from itertools import accumulate, pairwise

from hexdesk.errors import BadInput
from hexdesk.files.importers.tables import headers
from hexdesk.files.importers.tables.find_on_sheet import Cells, tables_on_sheet
from hexdesk.files.importers.tables.roll_ranges import NOT_ON_THIS_TABLE, read_range, with_zero_on_top
from hexdesk.files.importers.tables.table_draft import TableDraft
from hexdesk.model.encounters import HIGHEST_ROLL, TableRow

_MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_DATE = re.compile(
    rf"\d{{4}}-\d\d-\d\d.*|\d+[/.]\d+[/.]\d+|\d+[-. ]+({_MONTHS})\w*|({_MONTHS})\w*[-. ]+\d+", re.IGNORECASE
)


def read_cell_tables(rows: Sequence[Sequence[str]], title: str, warnings: list[str]) -> list[TableDraft]:
    title, parts = tables_on_sheet(rows, title)
    return [draft for part in parts for draft in _TableBlock(part, title, warnings).drafts()]


class _TableBlock:
    """One block of cells, split into title, header and body. It may hold several tables side by side."""

    def __init__(self, rows: list[Cells], title: str, warnings: list[str]) -> None:
        self._warnings = warnings
        width = len(rows[0])
        numeric = [column for column in range(width) if _holds_rolls([row[column] for row in rows])]
        if len(numeric) == width:  # at least one column must be left for the results
            numeric = numeric[:1] if width > 1 else []
        self._numeric_columns = numeric
        start = self._first_entry(rows)
        above = rows[:start]
        full = [row for row in above if sum(map(bool, row)) > 1 or headers.is_header(row)]
        self._header = full[-1] if full else [""] * width
        titles = [" ".join(filter(None, row)) for row in above if row is not self._header]
        self._title = titles[0] if titles else title
        self._context = " ".join([title, *titles, *self._header])
        self._body = [row for row in rows[start:] if row != self._header]

    def _first_entry(self, rows: list[Cells]) -> int:
        """The index of the first row below the titles and the header."""
        if self._numeric_columns:
            return next(
                i for i, row in enumerate(rows) if any(_is_roll(row[n]) for n in self._numeric_columns)
            )
        return next((index + 1 for index, row in enumerate(rows[:4]) if headers.is_header(row)), 0)

    def drafts(self) -> list[TableDraft]:
        self._join_bounds()
        if 0 in self._numeric_columns:
            drafts = self._read_result_columns()
        elif columns := [column for column in self._numeric_columns if self._is_roll_column(column)]:
            drafts = [self._read_matrix_column(column, columns) for column in columns]
        else:
            ragged = len({sum(map(bool, row)) for row in self._body}) > 1 and not any(self._header)
            separator = ", " if ragged else ": "
            texts = [separator.join(filter(None, row)) for row in self._body]
            rows = [TableRow(low=n, high=n, text=text) for n, text in enumerate(texts, 1)]
            drafts = [
                TableDraft(
                    headers.table_name(self._title, ""), rows, headers.dice_in(self._title), self._context
                )
            ]
        return [draft for draft in drafts if draft.rows]

    def _join_bounds(self) -> None:
        """Merges a pair of columns such as Min and Max into one column of ranges."""
        for column, pair in enumerate(pairwise(self._header)):
            if headers.are_bounds(*pair):
                for row in self._body:
                    row[column : column + 2] = ["-".join(filter(None, row[column : column + 2])), ""]
                self._header[column : column + 2] = ["Roll", ""]
                self._numeric_columns = [column]
                return

    def _read_result_columns(self) -> list[TableDraft]:
        """Reads a block whose first column holds rolls: a table for each group of result columns.

        A long table that is set in two halves, side by side, is joined up again.
        """
        header, rolls = self._header, 0
        columns: list[tuple[int, list[int]]] = []  # for each table: its rolls, and its texts
        for column in range(1, len(header)):
            if (
                column in self._numeric_columns
                and column + 1 < len(header)
                and headers.is_roll(header[column])
            ):
                rolls = column
            elif not any(row[column] for row in self._body):
                continue
            elif (
                columns
                and columns[-1][0] == rolls
                and headers.go_together(header[columns[-1][1][-1]], header[column])
            ):
                columns[-1][1].append(column)
            else:
                columns.append((rolls, [column]))
        drafts: list[TableDraft] = []
        for index, (rolls, texts) in enumerate(columns):
            draft = self._read_table(
                headers.table_name(self._title, header[texts[0]], len(columns) > 1), rolls, texts
            )
            last = drafts[-1] if index and columns[index - 1][0] != rolls else None
            if last and last.rows and draft.rows and draft.rows[0].low == last.rows[-1].high + 1:
                last.rows += draft.rows
                if last.name == draft.name:
                    last.name = headers.table_name(self._title, header[texts[0]])
            else:
                drafts.append(draft)
        return drafts

    def _is_roll_column(self, column: int) -> bool:
        """Whether a column of numbers holds rolls, rather than, say, each creature's level."""
        name = self._header[column]
        if headers.is_weight(name) or headers.is_roll(name):
            return True
        spans = [span for row in self._body if (span := read_range(row[column]))]
        return not headers.is_detail(name) and len(set(spans)) >= 0.9 * len(spans)

    def _read_matrix_column(self, column: int, columns: list[int]) -> TableDraft:
        """Reads one table of a matrix, which has a column of rolls for each terrain and shared results."""
        name = self._header[column]
        if len(columns) > 1 and not name:
            name = f"column {column + 1}"
            self._warnings.append("The columns have no header, so give each table its name and terrain.")
        texts = [other for other in range(len(self._header)) if other not in columns]
        draft = self._read_table(headers.table_name(self._title, name, len(columns) > 1), column, texts)
        draft.context = f"{draft.context} encounters" if self._header[column] else ""
        return draft

    def _read_table(self, name: str, rolls: int, texts: list[int]) -> TableDraft:
        """Reads one table, given the index of its column of rolls and those of its texts."""
        dice = headers.dice_in(self._header[rolls]) or headers.dice_in(self._title)
        spans, results = [], []
        for row in self._body:
            cell, text = row[rolls], headers.row_text([(self._header[n], row[n]) for n in texts])
            if _DATE.fullmatch(cell):
                raise BadInput(
                    f"the roll for “{text[:40]}” is the date {cell}. A spreadsheet turns 1-3 into a date: "
                    "format that column as text, and type the rolls again."
                )
            if span := read_range(cell):
                spans.append(span)
                results.append(text)
            elif text and not cell and rolls == 0 and results:
                results[-1] += f" {text}"
                self._warnings.append(f"{name}: “{text[:40]}” has no roll, and joins the row above.")
            elif not NOT_ON_THIS_TABLE.fullmatch(cell):
                self._warnings.append(f"{name}: “{cell[:40]}” is not a roll, so its row is left out.")
        if headers.is_weight(self._header[rolls]):
            weights = [max(low, 0) for low, _ in spans]
            spans = [
                (top - weight + 1, top) for weight, top in zip(weights, accumulate(weights), strict=True)
            ]
        elif spans:
            spans = [(min(span), max(span)) for span in with_zero_on_top(spans, dice)]
        pairs = zip(spans, results, strict=True)
        rows = [
            TableRow(low=low, high=high, text=text) for (low, high), text in pairs if text and low <= high
        ]
        if any(row.high > HIGHEST_ROLL for row in rows):
            raise BadInput(f"the weights of “{name}” add up to more than {HIGHEST_ROLL:,}.")
        return TableDraft(name, rows, dice, self._context)


def _is_roll(cell: str) -> bool:
    return bool(read_range(cell) or _DATE.fullmatch(cell))


def _holds_rolls(cells: Cells) -> bool:
    """Whether a column is mostly rolls. A few cells above the first roll may be titles or a header."""
    first = next((index for index, cell in enumerate(cells) if _is_roll(cell)), None)
    if first is None:
        return False
    filled = [cell for cell in cells[first:] if not NOT_ON_THIS_TABLE.fullmatch(cell)]
    words_above = sum(not NOT_ON_THIS_TABLE.fullmatch(cell) for cell in cells[:first])
    return words_above <= 5 and sum(map(_is_roll, filled)) > len(filled) / 2
