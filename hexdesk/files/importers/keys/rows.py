"""Reads a hex key's table: the hex numbers and the cells of each row."""

import re
from collections.abc import Iterator, Mapping
from itertools import islice, pairwise

from hexdesk.errors import BadInput
from hexdesk.files.importers.common.map_draft import ImportReport, Role
from hexdesk.files.importers.common.note_text import join_notes
from hexdesk.files.importers.common.spreadsheet import Sheet
from hexdesk.files.importers.common.vocabulary import DITTO_MARKS
from hexdesk.files.importers.keys.cells import SEEN_BY_PLAYERS, KeyCell, KeyRow, build_row
from hexdesk.files.importers.keys.columns import Columns
from hexdesk.files.importers.keys.hex_numbers import (
    HexNumber,
    check_not_mangled,
    read_hex_numbers,
    split_hexes,
)
from hexdesk.files.progress import Progress
from hexdesk.grid import Hex

_MAX_COPIES = 100_000
# A spreadsheet would take such a cell for a formula, so it is exported behind an apostrophe.
_FORMULA_GUARD = re.compile(r"^'(?='*\s*[=+\-@])")
_COORDINATE = re.compile(r"(-?\d{1,4})(?:[.,]0+)?")


def read_rows(
    sheet: Sheet,
    columns: Columns,
    chosen_roles: Mapping[str, Role],
    report: ImportReport,
    progress: Progress,
    offset: int = 0,
) -> Iterator[KeyRow]:
    """Yields a row for each hex number. `offset` is added to the row numbers in the report."""
    roles = [
        chosen_roles.get(heading, role) for heading, role in zip(columns.headings, columns.roles, strict=True)
    ]
    if "hex" not in roles and not ("column" in roles and "row" in roles):
        raise BadInput("one column must hold the hex numbers, or two the column and the row.")
    hex_column = _hex_column(columns, roles, chosen_roles)
    body = [[_FORMULA_GUARD.sub("", cell) for cell in row] for row in sheet.rows[columns.first :]]
    written = [split_hexes(row[hex_column] if hex_column is not None else "") for row in body]
    if sum(map(len, written)) - len(written) > _MAX_COPIES:
        raise BadInput(f"its rows for several hexes would be copied more than {_MAX_COPIES:,} times.")
    is_spreadsheet = not offset  # a pipe table starts further down its note
    if is_spreadsheet:
        check_not_mangled([cells[0] for cells in written])
    all_numbers = iter(read_hex_numbers([cell for cells in written for cell in cells]))
    headings = [
        heading if titled else "" for heading, titled in zip(columns.headings, columns.titled, strict=True)
    ]
    _report_columns(sheet, columns, roles, chosen_roles, report, offset)
    exact = "notes" in roles and "kind" in roles  # a key that Hexdesk exported
    for x in sheet.hidden_columns:
        if roles[x] in SEEN_BY_PLAYERS and columns.headings[x] not in chosen_roles:
            roles[x] = "other"
            report.add("Hidden columns, which go into the GM’s notes", columns.headings[x])
    if not exact:
        _repeat_dittos(body)
    found_any = False
    for index, (row, cells) in enumerate(zip(body, written, strict=True)):
        if not index % 2000:
            progress(index / len(body))
        where = f"row {columns.first + index + 1 + offset}"
        numbers = list(filter(None, islice(all_numbers, len(cells))))
        coordinates = _from_coordinates(row, roles)
        if numbers and coordinates and coordinates.at != numbers[0].at:
            report.add("Rows whose column and row disagree with their hex number, which was followed", where)
        if len(numbers) > 1:
            report.add("Rows for several hexes, each of which gets a copy", where)
        if not (numbers := numbers or ([coordinates] if coordinates else [])):
            if any(row) and row != headings:
                report.add("Rows with no hex number", f"{where}: {' '.join(row)}")
            continue
        found_any = True
        fields = [
            KeyCell(*field)
            for field in zip(roles, headings, row, strict=True)
            if field[2] or field[0] == "visibility"
        ]
        for number in numbers:
            key_row = build_row(number, [KeyCell("name", "", number.rest), *fields], report, exact)
            if columns.first + index in sheet.hidden_rows:
                key_row = _as_secret(key_row)
                report.add("Hidden rows, which are secret", where)
            yield key_row
    if is_spreadsheet and not found_any:
        x = roles.index("column") if hex_column is None else hex_column
        example = next((row[x] for row in body if row[x]), "")
        raise BadInput(
            f"the column “{columns.headings[x]}” holds no hex numbers such as 0304, 03.04 or C4"
            + (f": it starts with “{example[:40]}”." if example else ".")
        )


def _report_columns(
    sheet: Sheet,
    columns: Columns,
    roles: list[Role],
    chosen: Mapping[str, Role],
    report: ImportReport,
    offset: int,
) -> None:
    for notice in sheet.notices:
        report.add(notice)
    header_row = columns.first - 1 if any(columns.titled) else columns.first
    for index, row in enumerate(sheet.rows[:header_row]):
        if any(row):
            report.add("Rows above the table", f"row {index + 1 + offset}: {' '.join(row)}")
    for heading, role, guessed in zip(columns.headings, roles, columns.guessed, strict=True):
        if role == "ignore":
            report.add("Columns that were left out", heading)
        elif guessed and heading not in chosen:
            report.add("Columns whose role was guessed from their cells", f"{heading}, as {role}")
        elif role == "column" and heading.casefold().endswith("q") and "hex" not in roles:
            report.add(f"“{heading}” is read as the map’s column, and not as an axial coordinate")


def _repeat_dittos(body: list[list[str]]) -> None:
    for above, row in pairwise(body):
        row[:] = [
            old if cell.casefold() in DITTO_MARKS else cell for old, cell in zip(above, row, strict=True)
        ]


def _as_secret(row: KeyRow) -> KeyRow:
    gm_notes = join_notes(row.entry.notes, row.entry.gm_notes)
    return row._replace(entry=row.entry._replace(visibility="secret", notes="", gm_notes=gm_notes))


def _hex_column(columns: Columns, roles: list[Role], chosen_roles: Mapping[str, Role]) -> int | None:
    """The index of the column of hex numbers. The GM's choice comes before a detected one."""
    for index, heading in enumerate(columns.headings):
        if chosen_roles.get(heading) == "hex":
            return index
    return roles.index("hex") if "hex" in roles else None


def _from_coordinates(row: list[str], roles: list[Role]) -> HexNumber | None:
    """The hex that a row's column and row cells give, if it has both."""
    if "column" not in roles or "row" not in roles:
        return None
    x, y = (_COORDINATE.fullmatch(row[roles.index(role)].replace("−", "-")) for role in ("column", "row"))
    return HexNumber(Hex(int(x[1]), int(y[1])), "0304", True) if x and y else None
