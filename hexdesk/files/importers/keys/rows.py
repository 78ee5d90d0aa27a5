"""Turns the rows of a hex key's table into entries."""

import re
from collections.abc import Iterator, Mapping
from itertools import islice, pairwise
from typing import NamedTuple

from hexdesk.errors import BadInput
from hexdesk.files.importers.common.headings import meaning_of
from hexdesk.files.importers.common.map_draft import ImportedEntry, ImportReport, Role
from hexdesk.files.importers.common.spreadsheet import Sheet
from hexdesk.files.importers.common.vocabulary import DITTO_MARKS, VISIBILITY_WORDS, site_kind, yes_or_no
from hexdesk.files.importers.keys.columns import Columns
from hexdesk.files.importers.keys.hex_numbers import (
    HexNumber,
    check_not_mangled,
    read_hex_numbers,
    split_hexes,
)
from hexdesk.files.importers.keys.merge_entries import join_notes
from hexdesk.files.progress import Progress
from hexdesk.grid import Hex
from hexdesk.grid.numbering import format_hex_number
from hexdesk.model.features import SITE_KINDS
from hexdesk.model.record import Visibility

_LONGEST_NAME = 60
_MOST_COPIES = 100_000
_EMPTY_MARKS = ("-", "–", "—", "n/a", "none", "(none)")
# A spreadsheet would take such a cell for a formula, so it is exported behind an apostrophe.
_FORMULA_GUARD = re.compile(r"^'(?='*\s*[=+\-@])")
_COORDINATE = re.compile(r"(-?\d{1,4})(?:[.,]0+)?")
# A name with a remark, which may be a secret and so belongs in the GM's notes.
_NAME_WITH_REMARK = re.compile(r"(.{1,60}?)(?:\s\([^()]+\)|\s\[[^\[\]]+\]|\s[—–-]\s.+|:\s.+)")
_SECRET_MARK = re.compile(r"\b(secret(ly)?|hidden|[gd]m[- ]only|undiscovered)\b", re.IGNORECASE)
_COMMENT = re.compile(r"%%(.*?)(?:%%|$)|<!--(.*?)(?:-->|$)", re.DOTALL)
_PLACEHOLDER = re.compile(
    r"[?.*/_ -]+|\W*(unnamed|untitled|no ?name|nameless|unknown|unexplored|empty|blank|null|nil|nan|false|0"
    r"|nothing( here| of note)?|wilderness|tb[adc]|todo|placeholder|x+|(no|new) (feature|site|location|hex))"
    r"( hex| location| site)?[\W\d]*",
    re.IGNORECASE,
)
_SEEN_BY_PLAYERS: tuple[Role, ...] = ("name", "notes", "tags")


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
    numbers = [split_hexes(row[hex_column] if hex_column is not None else "") for row in body]
    if sum(map(len, numbers)) - len(numbers) > _MOST_COPIES:
        raise BadInput(f"its rows for several hexes would be copied more than {_MOST_COPIES:,} times.")
    is_spreadsheet = not offset  # a pipe table starts further down its note
    if is_spreadsheet:
        check_not_mangled([cells[0] for cells in numbers])
    all_keys = iter(read_hex_numbers([cell for cells in numbers for cell in cells]))
    headings = [
        heading if titled else "" for heading, titled in zip(columns.headings, columns.titled, strict=True)
    ]
    _report_columns(sheet, columns, roles, chosen_roles, report, offset)
    exact = "notes" in roles and "kind" in roles  # a key that Hexdesk exported
    for x in sheet.hidden_columns:
        if roles[x] in _SEEN_BY_PLAYERS and columns.headings[x] not in chosen_roles:
            roles[x] = "other"
            report.add("Hidden columns, which go into the GM’s notes", columns.headings[x])
    if not exact:
        _repeat_dittos(body)
    found_any = False
    for index, (row, cells) in enumerate(zip(body, numbers, strict=True)):
        if not index % 2000:
            progress(index / len(body))
        where = f"row {columns.first + index + 1 + offset}"
        keys = list(filter(None, islice(all_keys, len(cells))))
        coordinates = _from_coordinates(row, roles)
        if keys and coordinates and coordinates.at != keys[0].at:
            report.add("Rows whose column and row disagree with their hex number, which was followed", where)
        if len(keys) > 1:
            report.add("Rows for several hexes, each of which gets a copy", where)
        if not (keys := keys or ([coordinates] if coordinates else [])):
            if any(row) and row != headings:
                report.add("Rows with no hex number", f"{where}: {' '.join(row)}")
            continue
        found_any = True
        fields = [
            KeyCell(*field)
            for field in zip(roles, headings, row, strict=True)
            if field[2] or field[0] == "visibility"
        ]
        for key in keys:
            key_row = build_row(key, [KeyCell("name", "", key.rest), *fields], report, exact)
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


def build_row(key: HexNumber, fields: list[KeyCell], report: ImportReport, exact: bool = False) -> KeyRow:
    """Builds a row from its cells. A cell that fits no field goes into the GM's notes, under its heading.

    `exact` is for a key that Hexdesk exported, whose cells are taken as they are.
    """
    single: dict[Role, str] = {}
    tags: list[str] = []
    notes: dict[Role, list[str]] = {"notes": [], "gm-notes": []}
    visibility: Visibility | None = None
    for role, heading, text in fields if exact else _tidy_fields(key, fields, report):
        if role == "visibility":
            visibility = visibility if visibility == "secret" else _read_visibility(heading, text, report)
        elif not text or role in ("hex", "column", "row", "ignore"):
            continue
        elif role == "tags":
            tags += filter(None, map(str.strip, re.split("," if exact else "[,;\n]", text)))
        elif role in notes:
            notes[role].append(text)
        elif role != "other" and role not in single and (exact or _fits_role(role, text)):
            single[role] = text
        else:
            notes["gm-notes"].append(f"{heading}: {text}" if heading else text)
    if not exact and any(_SECRET_MARK.fullmatch(tag.lstrip("#")) for tag in tags):
        visibility = "secret"
    kind = single.get("kind", "")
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


def _tidy_fields(key: HexNumber, fields: list[KeyCell], report: ImportReport) -> Iterator[KeyCell]:
    """The cells without placeholders, and with what is meant for the GM moved into the GM's notes."""
    for role, heading, text in fields:
        if text.lower() in _EMPTY_MARKS and role != "visibility":
            continue
        comments = list(_COMMENT.finditer(text)) if role in _SEEN_BY_PLAYERS else []
        text = _COMMENT.sub("", text).strip() if comments else text
        yield from (KeyCell("gm-notes", "", (each[1] or each[2] or "").strip()) for each in comments)
        if role in ("name", "terrain") and len(text) <= _LONGEST_NAME:
            text = " ".join(text.split())
        if role == "name" and _is_placeholder(key, text):
            report.add(
                "Placeholder names, which make no site", f"{format_hex_number(key.at, key.style)} {text}"
            )
        elif role == "name" and (match := _NAME_WITH_REMARK.fullmatch(text)):
            yield KeyCell("name", heading, match[1].strip())
            yield KeyCell("gm-notes", "", text)
            if _SECRET_MARK.search(text[match.end(1) :]):
                yield KeyCell("visibility", "", "secret")
        else:
            yield KeyCell(role, heading, text)


def _is_placeholder(key: HexNumber, name: str) -> bool:
    if _PLACEHOLDER.fullmatch(name):
        return True
    number = read_hex_numbers([name])[0] if name[-1:].isdigit() else None
    return bool(number and number.at == key.at and not number.rest)


def _read_visibility(heading: str, text: str, report: ImportReport) -> Visibility | None:
    """Under a heading such as "Secret" or "Known", a cell says yes or no, and an empty one says no."""
    meaning, answer = meaning_of(heading), yes_or_no(text or "no")
    if meaning in ("hidden", "known") and answer is not None:
        if answer == (meaning == "hidden"):
            return "secret"
        return "obvious" if meaning == "known" else None
    if text and text.casefold() not in VISIBILITY_WORDS:
        report.add("Visibilities other than obvious, hidden or secret, taken as secret", text)
        return "secret"
    return VISIBILITY_WORDS.get(text.casefold())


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
