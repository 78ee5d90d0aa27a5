"""Tables from rows of cells, whether they came from a spreadsheet, a pipe table or pasted lines."""

import re
from collections.abc import Sequence
from itertools import accumulate, pairwise

from hexdesk.errors import BadInput
from hexdesk.files.tables import headers
from hexdesk.files.tables.draft import Draft
from hexdesk.files.tables.sheet import Cells, tables_on_sheet
from hexdesk.files.tables.spans import NOT_ON_THIS_TABLE, read_span, with_zero_on_top
from hexdesk.model.encounters import HIGHEST_ROLL, Row

_MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_DATE = re.compile(
    rf"\d{{4}}-\d\d-\d\d.*|\d+[/.]\d+[/.]\d+|\d+[-. ]+({_MONTHS})\w*|({_MONTHS})\w*[-. ]+\d+", re.IGNORECASE
)


def from_grid(rows: Sequence[Sequence[str]], title: str, warnings: list[str]) -> list[Draft]:
    title, parts = tables_on_sheet(rows, title)
    return [draft for part in parts for draft in _Grid(part, title, warnings).drafts()]


class _Grid:
    def __init__(self, rows: list[Cells], title: str, warnings: list[str]) -> None:
        self._warnings = warnings
        width = len(rows[0])
        numeric = [column for column in range(width) if _holds_rolls([row[column] for row in rows])]
        self._numeric = numeric if len(numeric) < width else numeric[:1] * (width > 1)
        above = rows[: (start := self._first_entry(rows))]
        full = [row for row in above if sum(map(bool, row)) > 1 or headers.is_header(row)]
        self._header = full[-1] if full else [""] * width
        titles = [" ".join(filter(None, row)) for row in above if row is not self._header]
        self._title = titles[0] if titles else title
        self._context = " ".join([title, *titles, *self._header])
        self._body = [row for row in rows[start:] if row != self._header]

    def _first_entry(self, rows: list[Cells]) -> int:
        if self._numeric:
            return next(i for i, row in enumerate(rows) if any(_is_roll(row[n]) for n in self._numeric))
        return next((index + 1 for index, row in enumerate(rows[:4]) if headers.is_header(row)), 0)

    def drafts(self) -> list[Draft]:
        self._join_bounds()
        if 0 in self._numeric:
            drafts = self._by_result_columns()
        elif columns := [column for column in self._numeric if self._is_a_tables_rolls(column)]:
            drafts = [self._matrix_column(column, columns) for column in columns]
        else:
            ragged = len({sum(map(bool, row)) for row in self._body}) > 1 and not any(self._header)
            texts = [(", " if ragged else ": ").join(filter(None, row)) for row in self._body]
            rows = [Row(low=n, high=n, text=text) for n, text in enumerate(texts, 1)]
            drafts = [Draft(headers.name(self._title, ""), rows, headers.dice_in(self._title), self._context)]
        return [draft for draft in drafts if draft.rows]

    def _join_bounds(self) -> None:
        for column, pair in enumerate(pairwise(self._header)):
            if headers.are_bounds(*pair):
                for row in self._body:
                    row[column : column + 2] = ["-".join(filter(None, row[column : column + 2])), ""]
                self._header[column : column + 2] = ["Roll", ""]
                self._numeric = [column]
                return

    def _by_result_columns(self) -> list[Draft]:
        """A long table is often set in two halves, side by side."""
        header, rolls = self._header, 0
        columns: list[tuple[int, list[int]]] = []  # for each table: its rolls, and its texts
        for column in range(1, len(header)):
            if column in self._numeric and column + 1 < len(header) and headers.is_roll(header[column]):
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
        drafts: list[Draft] = []
        for index, (rolls, texts) in enumerate(columns):
            draft = self._draft(headers.name(self._title, header[texts[0]], len(columns) > 1), rolls, texts)
            last = drafts[-1] if index and columns[index - 1][0] != rolls else None
            if last and last.rows and draft.rows and draft.rows[0].low == last.rows[-1].high + 1:
                last.rows += draft.rows
                if last.name == draft.name:
                    last.name = headers.name(self._title, header[texts[0]])
            else:
                drafts.append(draft)
        return drafts

    def _is_a_tables_rolls(self, column: int) -> bool:
        """Rather than, say, each creature's level."""
        name = self._header[column]
        if headers.is_weight(name) or headers.is_roll(name):
            return True
        spans = [span for row in self._body if (span := read_span(row[column]))]
        return not headers.is_detail(name) and len(set(spans)) >= 0.9 * len(spans)

    def _matrix_column(self, column: int, columns: list[int]) -> Draft:
        name = self._header[column]
        if len(columns) > 1 and not name:
            name = f"column {column + 1}"
            self._warnings.append("The columns have no header, so give each table its name and terrain.")
        texts = [other for other in range(len(self._header)) if other not in columns]
        draft = self._draft(headers.name(self._title, name, len(columns) > 1), column, texts)
        draft.context = f"{draft.context} encounters" if self._header[column] else ""
        return draft

    def _draft(self, name: str, rolls: int, texts: list[int]) -> Draft:
        dice = headers.dice_in(self._header[rolls]) or headers.dice_in(self._title)
        spans, results = [], []
        for row in self._body:
            cell, text = row[rolls], headers.joined([(self._header[n], row[n]) for n in texts])
            if _DATE.fullmatch(cell):
                raise BadInput(
                    f"the roll for “{text[:40]}” is the date {cell}. A spreadsheet turns 1-3 into a date: "
                    "format that column as text, and type the rolls again."
                )
            if span := read_span(cell):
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
        rows = [Row(low=low, high=high, text=text) for (low, high), text in pairs if text and low <= high]
        if any(row.high > HIGHEST_ROLL for row in rows):
            raise BadInput(f"the weights of “{name}” add up to more than {HIGHEST_ROLL:,}.")
        return Draft(name, rows, dice, self._context)


def _is_roll(cell: str) -> bool:
    return bool(read_span(cell) or _DATE.fullmatch(cell))


def _holds_rolls(cells: Cells) -> bool:
    """Whatever stands above the first roll may be a title or a header."""
    first = next((index for index, cell in enumerate(cells) if _is_roll(cell)), None)
    filled = [cell for cell in cells[first or 0 :] if not NOT_ON_THIS_TABLE.fullmatch(cell)]
    words_above = sum(not NOT_ON_THIS_TABLE.fullmatch(cell) for cell in cells[: first or 0])
    return first is not None and words_above <= 5 and sum(map(_is_roll, filled)) > len(filled) / 2
