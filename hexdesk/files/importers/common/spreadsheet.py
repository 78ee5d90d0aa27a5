"""Reads CSV, TSV and XLSX as rows of text. Row n of the file is `rows[n - 1]`, empty rows included."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Sequence

from hexdesk.errors import BadInput
from hexdesk.files.campaign.format import LARGEST_FILE
from hexdesk.files.importers.common.limits import MOST_PARTS, check_lines, reporting_damage
from hexdesk.files.importers.common.text_decoding import read_text
from hexdesk.files.size_limits import check_size

Rows = list[list[str]]

WORKBOOKS = (".xlsx", ".xlsm")
SUFFIXES = (".csv", ".tsv", ".tab", *WORKBOOKS)
OTHER_WORKBOOKS = (".xls", ".xlsb", ".ods", ".numbers")
_SAMPLE = 100_000  # characters used to choose the delimiter
_MAX_COLUMNS = 256
_MOST_CELLS = 15_000_000

csv.field_size_limit(LARGEST_FILE)


def read_sheets(data: bytes, suffix: str, encoding: str = "") -> dict[str, Rows]:
    """Every sheet with anything on it, by name, hidden ones last. A CSV file's one sheet has no name.

    Cells are stripped, and all of a sheet's rows are as long as its longest.
    """
    if suffix.lower() in OTHER_WORKBOOKS:
        raise BadInput(f"Hexdesk does not read {suffix} files. Save the sheet as XLSX or CSV.")
    if suffix.lower() in WORKBOOKS:
        return non_empty_sheets(read_workbook(data))
    return non_empty_sheets({"": read_delimited(read_text(data, encoding))})


def non_empty_sheets(sheets: dict[str, Rows]) -> dict[str, Rows]:
    return {name: rows for name, rows in sheets.items() if any(map(any, rows))}


def read_delimited(text: str) -> Rows:
    """Splits text at whichever of tab, semicolon, comma and bar is on the most lines."""
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\0", "")
    # Sniffers are misled by a title row, and by notes that hold Markdown tables or lists.
    lines = re.sub(r'"[^"]*(?:"|$)', "", text[:_SAMPLE]).split("\n")
    delimiter = max("\t;,|", key=lambda mark: sum(mark in line for line in lines))
    check_lines(text)
    _check_cells(text.count(delimiter))
    with reporting_damage("the table", csv.Error):
        return tidy_rows(csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True))


def read_workbook(data: bytes) -> dict[str, Rows]:
    import openpyxl

    # openpyxl documents no errors, and raises nearly every kind on a damaged file.
    with reporting_damage("the workbook", Exception):
        size = sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(data)).infolist())
    check_size(size, "once unpacked, the file")
    sheets = {}
    with reporting_damage("the workbook", Exception), warnings.catch_warnings(action="ignore"):
        workbook = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
        for sheet in sorted(workbook.worksheets, key=lambda sheet: sheet.sheet_state != "visible"):
            sheet.reset_dimensions()  # other programs write them wrongly
            sheets[sheet.title] = tidy_rows(sheet.iter_rows(values_only=True), f"the sheet “{sheet.title}”")
    return sheets


def _cell_text(value: object) -> str:
    if value is None:
        return ""
    return f"{value:.15g}" if isinstance(value, float) else str(value)


def tidy_rows(source: Iterable[Sequence[object]], name: str = "the table") -> Rows:
    """The rows as stripped text, padded to one length. Raises BadInput if the table is too large."""
    rows: Rows = []
    cells = width = 0
    for values in source:
        if len(rows) == MOST_PARTS:
            raise BadInput(f"the table has more than {MOST_PARTS:,} rows.")
        if not values:
            rows.append([])
            continue
        padded = set(values[_MAX_COLUMNS:]) <= {
            None,
            "",
        }  # spreadsheets pad rows with thousands of empty cells
        row = [_cell_text(value).strip() for value in (values[:_MAX_COLUMNS] if padded else values)]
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
    if count > _MOST_CELLS:
        raise BadInput(f"the table has more than {_MOST_CELLS:,} cells.")
