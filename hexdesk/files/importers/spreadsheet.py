"""CSV, TSV and XLSX as rows of text. Row n of the file is `rows[n - 1]`, empty rows included."""

import csv
import io
import warnings
import zipfile
from itertools import islice

from hexdesk.errors import BadInput
from hexdesk.files.format import LARGEST_FILE
from hexdesk.files.importers.limits import check_size, damaged
from hexdesk.files.importers.text import read_text

Rows = list[list[str]]

WORKBOOKS = (".xlsx", ".xlsm")
SUFFIXES = (".csv", ".tsv", ".tab", *WORKBOOKS)
OTHER_WORKBOOKS = (".xls", ".xlsb", ".ods", ".numbers")
_SAMPLE = 20_000  # characters that settle the delimiter
_WIDEST = 256
_LONGEST = 2**20  # Excel's own limit

csv.field_size_limit(LARGEST_FILE)


def read_rows(data: bytes, suffix: str) -> Rows:
    """The first sheet with anything on it. Cells are stripped, and all rows are as long as the longest."""
    return next(iter(read_sheets(data, suffix).values()), [])


def read_sheets(data: bytes, suffix: str) -> dict[str, Rows]:
    """Every sheet with anything on it, by name, hidden ones last. A CSV file's one sheet has no name."""
    if suffix.lower() in OTHER_WORKBOOKS:
        raise BadInput(f"Hexdesk does not read {suffix} files. Save the sheet as XLSX or CSV.")
    sheets = _workbook(data) if suffix.lower() in WORKBOOKS else {"": delimited(read_text(data))}
    return {name: rows for name, rows in sheets.items() if any(map(any, rows))}


def delimited(text: str) -> Rows:
    import clevercsv

    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\0", "")
    dialect = clevercsv.Detector().detect(text[:_SAMPLE], delimiters=[",", ";", "\t", "|"])
    if dialect is None:
        raise BadInput("it is unclear what parts the columns. Add a header row, or save the sheet as XLSX.")
    delimiter = dialect.delimiter or "\0"
    with damaged("the table", csv.Error):
        return _squared(list(csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)))


def _workbook(data: bytes) -> dict[str, Rows]:
    import openpyxl

    # openpyxl documents no errors, and raises nearly every kind on a damaged file.
    with damaged("the workbook", Exception):
        size = sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(data)).infolist())
    check_size(size, "once unpacked, the file")
    found = {}
    with damaged("the workbook", Exception), warnings.catch_warnings(action="ignore"):
        book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
        for sheet in sorted(book.worksheets, key=lambda sheet: sheet.sheet_state != "visible"):
            sheet.reset_dimensions()  # other programs write them wrongly
            rows = islice(sheet.iter_rows(values_only=True), _LONGEST)
            found[sheet.title] = _squared([[_text(value) for value in row[:_WIDEST]] for row in rows])
    return found


def _text(value: object) -> str:
    return "" if value is None else f"{value:.15g}" if isinstance(value, float) else str(value)


def _squared(rows: Rows) -> Rows:
    rows = [[cell.strip() for cell in row[:_WIDEST]] for row in rows]
    width = max((index + 1 for row in rows for index, cell in enumerate(row) if cell), default=0)
    empty = [""] * width
    return [(row + empty)[:width] if any(row) else empty for row in rows]
