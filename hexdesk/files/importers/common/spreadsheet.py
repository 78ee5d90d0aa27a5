"""Reads CSV and TSV as rows of text. Row n of the file is `rows[n - 1]`, empty rows included."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from hexdesk.errors import BadInput
from hexdesk.files.campaign.format import LARGEST_FILE
from hexdesk.files.importers.common.limits import MAX_PARTS, check_lines, reporting_damage

Rows = list[list[str]]

WORKBOOKS = (".xlsx", ".xlsm")
SUFFIXES = (".csv", ".tsv", ".tab", *WORKBOOKS)
_SAMPLE = 100_000  # characters used to choose the delimiter
_MAX_COLUMNS = 256
_MAX_CELLS = 15_000_000
_MAX_NOTICES = 100

csv.field_size_limit(LARGEST_FILE)


@dataclass
class Sheet:
    """Cells are stripped, and all the rows are as long as the longest."""

    rows: Rows
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    notices: list[str] = field(default_factory=list)  # what was dropped or guessed, for the report


def read_delimited(text: str) -> Sheet:
    """Splits text at whichever of tab, semicolon, comma and bar is on the most lines."""
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\0", "")
    # Sniffers are misled by a title row, and by notes that hold Markdown tables or lists.
    sample = re.sub(r'"[^"]*"', "", text[:_SAMPLE]).split("\n")
    delimiter = max("\t;,|", key=lambda mark: sum(mark in line for line in sample))
    check_lines(text)
    _check_cells(text.count(delimiter))
    sheet = Sheet([])
    with reporting_damage("the table", csv.Error):
        sheet.rows = tidy_rows(_read_records(text.split("\n"), delimiter, sheet.notices))
    return sheet


def _read_records(lines: list[str], delimiter: str, notices: list[str]) -> Iterator[list[str]]:
    """A cell may run over several lines, but a stray quotation mark must not swallow the rows below it."""
    start = 0
    while start < len(lines):
        rest = (f"{lines[index]}\n" for index in range(start, len(lines)))
        reader, done = csv.reader(rest, delimiter=delimiter, skipinitialspace=True, strict=True), 0
        try:
            for record in reader:
                yield record
                done = reader.line_num
            return
        except csv.Error:
            start += done
        line = lines[start]
        yield next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
        start += 1
        if line.count('"') % 2 and len(notices) < _MAX_NOTICES:
            notices.append(
                f"Line {start} leaves a quotation mark open, so its cell runs to the end of the line."
            )
        elif len(notices) == _MAX_NOTICES:
            raise BadInput(
                f"more than {_MAX_NOTICES} lines leave a quotation mark open, such as line {start}."
            )


def tidy_rows(source: Iterable[Sequence[str]], name: str = "the table") -> Rows:
    """The rows as stripped text, padded to one length. Raises BadInput if the table is too large."""
    rows: Rows = []
    cells = width = 0
    for values in source:
        if len(rows) == MAX_PARTS:
            raise BadInput(f"the table has more than {MAX_PARTS:,} rows.")
        if not values:
            rows.append([])
            continue
        padded = not any(values[_MAX_COLUMNS:])  # spreadsheets pad rows with thousands of empty cells
        row = [value.strip() for value in (values[:_MAX_COLUMNS] if padded else values)]
        while row and not row[-1]:
            row.pop()
        if len(row) > _MAX_COLUMNS:
            raise BadInput(
                f"row {len(rows) + 1} of {name} has {len(row):,} columns, and {_MAX_COLUMNS} is the most."
            )
        rows.append(row)
        cells, width = cells + len(values), max(width, len(row))
        _check_cells(max(cells, width * len(rows)))
    _check_cells(width * len(rows))
    return [row + [""] * (width - len(row)) for row in rows]


def _check_cells(count: int) -> None:
    if count > _MAX_CELLS:
        raise BadInput(f"the table has more than {_MAX_CELLS:,} cells.")
