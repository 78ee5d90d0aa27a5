"""Reads an XLSX workbook's cells as a spreadsheet shows them."""

import datetime
import io
import re
import warnings
import zipfile
from typing import Any

from hexdesk.files.importers.common.limits import reporting_damage
from hexdesk.files.importers.common.spreadsheet import Sheet, tidy_rows
from hexdesk.files.importers.common.text_decoding import without_surrogates
from hexdesk.files.size_limits import check_size

# openpyxl's read-only mode, which keeps memory small, gives none of these.
_MERGED = re.compile(rb'<(?:\w+:)?mergeCell ref="([A-Z]{1,3})(\d{1,7}):[A-Z]{1,3}(\d{1,7})"')
_HIDDEN = re.compile(rb'<(?:\w+:)?(row|col)\b([^<>]*\bhidden="(?:1|true)"[^<>]*)>')
_NUMBER_ATTRIBUTE = re.compile(rb'\b(r|min|max)="(\d{1,7})"')
_UNCALCULATED = re.compile(rb'<c r="(\w+)"(?: s="\d+")?><f>[^<]*</f>(?:<v ?/>|<v></v>)?</c>')
_DIGITS_FORMAT = re.compile(r"(0+)(?:\.(0+))?(%?)")


def read_workbook(data: bytes) -> dict[str, Sheet]:
    """Every sheet by its name, hidden ones last."""
    from openpyxl.reader.excel import ExcelReader

    # openpyxl documents no errors, and raises nearly every kind on a damaged file.
    with reporting_damage("the workbook", Exception):
        archive = zipfile.ZipFile(io.BytesIO(data))
    check_size(sum(member.file_size for member in archive.infolist()), "once unpacked, the file")
    sheets = {}
    with reporting_damage("the workbook", Exception), warnings.catch_warnings(action="ignore"):
        reader = ExcelReader(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
        reader.read()
        paths = {entry.name: link.target for entry, link in reader.parser.find_sheets()}
        for source in sorted(reader.wb.worksheets, key=lambda source: source.sheet_state != "visible"):
            source.reset_dimensions()  # other programs write them wrongly
            texts = ([_shown_text(cell) for cell in row] for row in source.iter_rows())
            sheet = sheets[source.title] = Sheet(tidy_rows(texts, f"the sheet “{source.title}”"))
            _read_layout(sheet, archive.read(paths[source.title]))
            if source.sheet_state != "visible":
                sheet.hidden_rows.update(range(len(sheet.rows)))
    if any("comment" in name.lower() for name in archive.namelist()):
        for sheet in sheets.values():
            sheet.notices.append("The comments on the workbook’s cells are left out.")
    return sheets


def _shown_text(cell: Any) -> str:
    from openpyxl.utils.escape import unescape

    value = cell.value
    if value is None:
        return ""
    if isinstance(value, str):
        text = without_surrogates(unescape(value)) if "_x" in value else value
        return re.sub(r"\r\n?", "\n", text).replace("\0", "")
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, datetime.datetime):
        return str(value).removesuffix(" 00:00:00")
    if not isinstance(value, int | float):
        return str(value)
    if not (digits := _DIGITS_FORMAT.fullmatch(cell.number_format or "")):
        return f"{value:.15g}"
    whole, decimals, percent = digits.groups("")
    width = len(whole) + bool(decimals) + len(decimals)
    return f"{value * 100 if percent else value:0{width}.{len(decimals)}f}{percent}"


def _read_layout(sheet: Sheet, xml: bytes) -> None:
    """Repeats a merged cell in each of its rows, and notes what is hidden or was never calculated."""
    from openpyxl.utils import column_index_from_string

    rows, width = sheet.rows, len(sheet.rows[0]) if sheet.rows else 0
    spare = len(rows) * width  # ranges do not overlap, so more than this is damage
    for letters, first, last in _MERGED.findall(xml):
        x, merged = column_index_from_string(letters.decode()) - 1, rows[int(first) - 1 : int(last)]
        if (spare := spare - len(merged)) < 0:
            break
        if x < width:
            for row in merged[1:]:
                row[x] = row[x] or merged[0][x]
    for tag, attributes in _HIDDEN.findall(xml):
        numbers = {name: int(value) for name, value in _NUMBER_ATTRIBUTE.findall(attributes)}
        if tag == b"row":
            sheet.hidden_rows.add(numbers.get(b"r", 0) - 1)
        else:
            sheet.hidden_columns.update(range(numbers.get(b"min", 1) - 1, min(numbers.get(b"max", 0), width)))
    if formula := _UNCALCULATED.search(xml):
        sheet.notices.append(
            f"Formulas with no saved result, such as {formula[1].decode()}, are read as empty. "
            "Open the file in a spreadsheet and save it."
        )
