"""Turns the rows of a hex key's table into entries."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from hexdesk.errors import BadInput
from hexdesk.files.importers.common.map_draft import ImportedEntry, ImportReport, Role
from hexdesk.files.importers.common.vocabulary import site_kind
from hexdesk.files.importers.keys.columns import Columns, TextRows
from hexdesk.files.importers.keys.hex_numbers import HexNumber, read_hex_numbers
from hexdesk.files.progress import Progress
from hexdesk.grid import Hex
from hexdesk.model.features import SITE_KINDS
from hexdesk.model.record import Visibility

_LONGEST_NAME = 60
_EMPTY_MARKS = ("-", "–", "—", "n/a", "none", "(none)")
_VISIBILITIES: dict[str, Visibility] = {"obvious": "obvious", "hidden": "hidden", "secret": "secret"}
# A spreadsheet would take such a cell for a formula, so it is exported behind an apostrophe.
_FORMULA_GUARD = re.compile(r"^'(?='*\s*[=+\-@])")
_COORDINATE = re.compile(r"(-?\d{1,4})(?:[.,]0+)?")
# A name with a remark, which may be a secret and so belongs in the GM's notes.
_NAME_WITH_REMARK = re.compile(r"(.{1,60}?)\s(?:\([^()]+\)|[—–]\s.+)")


class KeyRow(NamedTuple):
    """One row of a hex key: its hex number, its terrain's name and its entry."""

    key: HexNumber
    terrain: str
    entry: ImportedEntry


class KeyCell(NamedTuple):
    """One cell of a row, with its column's role and heading."""

    role: Role
    heading: str  # empty where the column has none
    text: str


def read_rows(
    table: TextRows,
    columns: Columns,
    chosen_roles: Mapping[str, Role],
    report: ImportReport,
    progress: Progress,
    offset: int = 0,
) -> Iterator[KeyRow]:
    """Yields each row that has a hex number. `offset` is added to the row numbers in the report."""
    roles = [
        chosen_roles.get(heading, role) for heading, role in zip(columns.headings, columns.roles, strict=True)
    ]
    if "hex" not in roles and not ("column" in roles and "row" in roles):
        raise BadInput("one column must hold the hex numbers, or two the column and the row.")
    hex_column = _hex_column(columns, roles, chosen_roles)
    body = [[_FORMULA_GUARD.sub("", cell) for cell in row] for row in table[columns.first :]]
    keys = read_hex_numbers([row[hex_column] if hex_column is not None else "" for row in body])
    headings = [
        heading if titled else "" for heading, titled in zip(columns.headings, columns.titled, strict=True)
    ]
    header_row = columns.first - 1 if any(columns.titled) else columns.first
    for index, row in enumerate(table[:header_row]):
        if any(row) and [cell for cell in row if cell] != list(filter(None, headings)):
            report.add("Rows above the table", f"row {index + 1 + offset}: {' '.join(row)}")
    for heading, role in zip(columns.headings, roles, strict=True):
        if role == "ignore":
            report.add("Columns that were left out", heading)
    exact = "notes" in roles and "kind" in roles  # a key that Hexdesk exported
    for index, (row, key) in enumerate(zip(body, keys, strict=True)):
        if not index % 2000:
            progress(index / len(body))
        where = f"row {columns.first + index + 1 + offset}"
        coordinates = _from_coordinates(row, roles)
        if key and coordinates and coordinates.at != key.at:
            report.add("Rows whose column and row disagree with their hex number, which was followed", where)
        key = key or coordinates
        if key:
            fields = [KeyCell(*field) for field in zip(roles, headings, row, strict=True) if field[2]]
            yield build_row(key, [KeyCell("name", "", key.rest), *fields], report, exact)
        elif any(row) and row != headings:
            report.add("Rows with no hex number", f"{where}: {' '.join(row)}")


def build_row(key: HexNumber, fields: list[KeyCell], report: ImportReport, exact: bool = False) -> KeyRow:
    """Builds a row from its cells. A cell that fits no field goes into the GM's notes, under its heading.

    `exact` is for a key that Hexdesk exported, whose cells are taken as they are.
    """
    single: dict[Role, str] = {}
    tags: list[str] = []
    notes: dict[Role, list[str]] = {"notes": [], "gm-notes": []}
    for role, heading, text in fields:
        if (
            not text
            or role in ("hex", "column", "row", "ignore")
            or (not exact and text.lower() in _EMPTY_MARKS)
        ):
            continue
        if role in ("name", "terrain") and not exact and len(text) <= _LONGEST_NAME:
            text = " ".join(text.split())
        if (
            role == "name"
            and not exact
            and role not in single
            and (match := _NAME_WITH_REMARK.fullmatch(text))
        ):
            single[role] = match[1].strip()
            role, heading = "gm-notes", ""  # the whole cell goes into the notes as well
        if role == "tags":
            tags += filter(None, map(str.strip, re.split("," if exact else "[,;\n]", text)))
        elif role in notes:
            notes[role].append(text)
        elif role != "other" and role not in single and (exact or _fits_role(role, text)):
            single[role] = text
        else:
            notes["gm-notes"].append(f"{heading}: {text}" if heading else text)
    written_visibility, kind = single.get("visibility", ""), single.get("kind", "")
    visibility = _VISIBILITIES.get(written_visibility.casefold())
    if written_visibility and not visibility:
        visibility = "secret"
        report.add("Visibilities other than obvious, hidden or secret, taken as secret", written_visibility)
    if kind.casefold() in SITE_KINDS:
        kind = kind.casefold()
    elif not exact:
        kind = site_kind(kind)
    name, terrain = single.get("name", ""), " ".join(single.get("terrain", "").split())
    if not exact and name.casefold() == terrain.casefold():
        name = ""
    players_notes, gm_notes = "\n\n".join(notes["notes"]), "\n\n".join(notes["gm-notes"])
    return KeyRow(
        key, terrain, ImportedEntry(key.at, name, kind, visibility, tuple(tags), players_notes, gm_notes)
    )


def _hex_column(columns: Columns, roles: list[Role], chosen_roles: Mapping[str, Role]) -> int | None:
    """The index of the column of hex numbers. The GM's choice comes before a detected one."""
    for index, heading in enumerate(columns.headings):
        if chosen_roles.get(heading) == "hex":
            return index
    return roles.index("hex") if "hex" in roles else None


def _fits_role(role: Role, text: str) -> bool:
    if role == "kind":
        return bool(site_kind(text))
    return len(text) <= _LONGEST_NAME and "\n" not in text


def _from_coordinates(row: list[str], roles: list[Role]) -> HexNumber | None:
    """The hex that a row's column and row cells give, if it has both."""
    if "column" not in roles or "row" not in roles:
        return None
    x, y = (_COORDINATE.fullmatch(row[roles.index(role)].replace("−", "-")) for role in ("column", "row"))
    return HexNumber(Hex(int(x[1]), int(y[1])), "0304", True) if x and y else None
