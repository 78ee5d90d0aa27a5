"""A table's rows as entries."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from hexdesk.errors import BadInput
from hexdesk.files.importers.draft import Entry, Report, Role
from hexdesk.files.importers.keys.columns import Columns, Table
from hexdesk.files.importers.keys.numbers import Key, read_keys
from hexdesk.files.importers.vocabulary import place_kind
from hexdesk.files.progress import Progress
from hexdesk.grid import Hex
from hexdesk.model.features import SITE_KINDS
from hexdesk.model.record import Visibility

_LONGEST_NAME = 60
_NOTHING = ("-", "–", "—", "n/a", "none", "(none)")
_VISIBILITIES: dict[str, Visibility] = {"obvious": "obvious", "hidden": "hidden", "secret": "secret"}
# A spreadsheet would take such a cell for a formula, so it is exported behind an apostrophe.
_GUARDED = re.compile(r"^'(?='*\s*[=+\-@])")
_PART = re.compile(r"(-?\d{1,4})(?:[.,]0+)?")
# A name with a remark, which may be a secret and so belongs in the GM's notes.
_ASIDE = re.compile(r"(.{1,60}?)\s(?:\([^()]+\)|[—–]\s.+)")


class Keyed(NamedTuple):
    key: Key
    terrain: str
    entry: Entry


class Field(NamedTuple):
    role: Role
    heading: str  # empty where the column has none
    text: str


def read_rows(
    table: Table,
    columns: Columns,
    chosen: Mapping[str, Role],
    report: Report,
    progress: Progress,
    offset: int = 0,
) -> Iterator[Keyed]:
    """`offset` is added to rows' numbers in the report."""
    roles = [chosen.get(heading, role) for heading, role in zip(columns.headings, columns.roles, strict=True)]
    if "hex" not in roles and not ("column" in roles and "row" in roles):
        raise BadInput("one column must hold the hex numbers, or two the column and the row.")
    picked = [x for x, heading in enumerate(columns.headings) if chosen.get(heading) == "hex"]
    numbers = picked[0] if picked else roles.index("hex") if "hex" in roles else None
    body = [[_GUARDED.sub("", cell) for cell in row] for row in table[columns.first :]]
    keys = read_keys([row[numbers] if numbers is not None else "" for row in body])
    headings = [heading * titled for heading, titled in zip(columns.headings, columns.titled, strict=True)]
    for index, row in enumerate(table[: columns.first - any(columns.titled)]):
        if any(row) and [cell for cell in row if cell] != list(filter(None, headings)):
            report.add("Rows above the table", f"row {index + 1 + offset}: {' '.join(row)}")
    for heading, role in zip(columns.headings, roles, strict=True):
        if role == "ignore":
            report.add("Columns that were left out", heading)
    exact = "notes" in roles and "kind" in roles  # Hexdesk's own key, whose cells are what they say
    for index, (row, key) in enumerate(zip(body, keys, strict=True)):
        if not index % 2000:
            progress(index / len(body))
        where = f"row {columns.first + index + 1 + offset}"
        parts = _by_parts(row, roles)
        if key and parts and parts.at != key.at:
            report.add("Rows whose column and row disagree with their hex number, which was followed", where)
        if key := key or parts:
            fields = [Field(*field) for field in zip(roles, headings, row, strict=True) if field[2]]
            yield keyed(key, [Field("name", "", key.rest), *fields], report, exact)
        elif any(row) and row != headings:
            report.add("Rows with no hex number", f"{where}: {' '.join(row)}")


def keyed(key: Key, fields: list[Field], report: Report, exact: bool = False) -> Keyed:
    """Whatever has no place of its own goes into the GM's notes, under its heading."""
    single: dict[Role, str] = {}
    tags: list[str] = []
    notes: dict[Role, list[str]] = {"notes": [], "gm-notes": []}
    for role, heading, text in fields:
        if not text or role in ("hex", "column", "row", "ignore") or (not exact and text.lower() in _NOTHING):
            continue
        if role in ("name", "terrain") and not exact and len(text) <= _LONGEST_NAME:
            text = " ".join(text.split())
        if role == "name" and not exact and role not in single and (match := _ASIDE.fullmatch(text)):
            single[role], role, heading = match[1].strip(), "gm-notes", ""
        if role == "tags":
            tags += filter(None, map(str.strip, re.split("," if exact else "[,;\n]", text)))
        elif role in notes:
            notes[role].append(text)
        elif role != "other" and role not in single and (exact or _fits(role, text)):
            single[role] = text
        else:
            notes["gm-notes"].append(f"{heading}: {text}" if heading else text)
    said, kind = single.get("visibility", ""), single.get("kind", "")
    visibility = _VISIBILITIES.get(said.casefold())
    if said and not visibility:
        visibility = "secret"
        report.add("Visibilities other than obvious, hidden or secret, taken as secret", said)
    if kind.casefold() in SITE_KINDS or not exact:
        kind = kind.casefold() if kind.casefold() in SITE_KINDS else place_kind(kind)
    name, terrain = single.get("name", ""), " ".join(single.get("terrain", "").split())
    if not exact and name.casefold() == terrain.casefold():
        name = ""
    entry = Entry(
        key.at, name, kind, visibility, tuple(tags), *("\n\n".join(each) for each in notes.values())
    )
    return Keyed(key, terrain, entry)


def _fits(role: Role, text: str) -> bool:
    if role == "kind":
        return bool(place_kind(text))
    return len(text) <= _LONGEST_NAME and "\n" not in text


def _by_parts(row: list[str], roles: list[Role]) -> Key | None:
    if "column" not in roles or "row" not in roles:
        return None
    x, y = (_PART.fullmatch(row[roles.index(role)].replace("−", "-")) for role in ("column", "row"))
    return Key(Hex(int(x[1]), int(y[1])), "0304", True) if x and y else None
