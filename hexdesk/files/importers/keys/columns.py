"""Finds the header row of a hex key's table, and works out what each column holds."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from hexdesk.files.importers.common.map_draft import Role
from hexdesk.files.importers.common.terrain_matching import is_terrain
from hexdesk.files.importers.keys.hex_numbers import read_hex_numbers
from hexdesk.grid import Hex
from hexdesk.grid.numbering import format_hex_number

TextRows = Sequence[Sequence[str]]

_HEADINGS: dict[Role, str] = {
    "hex": "hex hexes hexkey hexno hexnr hexnum hexnumber hexid hexcode hexref hexcoord hexcoords "
    "hexcoordinate hexcoordinates coord coords coordinate coordinates ccrr xxyy",
    "column": "x xindex q col column hexx hexcol hexcolumn",
    "row": "y yindex r row hexy hexrow",
    "terrain": "terrain terrains terraintype primaryterrain mainterrain biome landscape",
    "name": "name settlement feature features featureorsettlement site sitename place placename location "
    "locationname title landmark poi pointofinterest hexname",
    "kind": "kind type sitetype featuretype category",
    "visibility": "visibility",
    "tags": "tags tag themes theme keywords",
    "notes": "playersnotes playernotes playersnote playernote",
    "gm-notes": "gmsnotes gmnotes dmnotes dmsnotes description desc notes note details text contents",
}
_ROLES = {heading: role for role, headings in _HEADINGS.items() for heading in headings.split()}
_DICE = re.compile(r"\s*(\d*d\d+|d%|roll|dice|die)\b", re.IGNORECASE)
_HEADER_SEARCH_ROWS = 100
_SAMPLE_ROWS = 300


class Columns(NamedTuple):
    """A table's columns: the heading and the role of each."""

    first: int  # the first row below the header
    headings: list[str]  # each is different, and none is empty
    roles: list[Role]
    titled: list[bool]  # whether the file gives the column a heading


def role_of(heading: str) -> Role | None:
    """The role that a heading names, if any."""
    return _ROLES.get(re.sub(r"\(.*?\)|[\W_]", "", heading[:100].casefold()))


def find_columns(table: TextRows) -> Columns | None:
    """The table's columns, or None if no column holds hex numbers."""
    found = _find_by_heading(table) or _find_by_content(table)
    if not found:
        return None
    first, header, roles = found
    _guess_other_roles(table[first : first + _SAMPLE_ROWS], header, roles)
    headings: list[str] = []
    for index, heading in enumerate(" ".join(each.split()) for each in header):
        lettered = f"Column {format_hex_number(Hex(index + 1, 0), 'C4')[:-1]}"
        if heading in headings:
            headings.append(f"{heading} ({lettered})")
        else:
            headings.append(heading or lettered)
    return Columns(first, headings, [role or "other" for role in roles], list(map(bool, header)))


_Header = tuple[int, Sequence[str], list[Role | None]]  # the first row of data, the header, and the roles


def _find_by_heading(table: TextRows) -> _Header | None:
    """Finds the header as the row with the most known headings, since a title may contain one too."""
    rows = [
        (index + 1, row, list(map(role_of, row))) for index, row in enumerate(table[:_HEADER_SEARCH_ROWS])
    ]
    for first, header, roles in sorted(rows, key=lambda row: (-sum(map(bool, row[2])), -row[0])):
        body = table[first : first + _SAMPLE_ROWS]
        for index, role in enumerate(roles):
            if role != "hex":
                continue
            if "hex" in roles[:index] or not any(read_hex_numbers([row[index] for row in body])):
                roles[index] = None
        has_coordinates = "column" in roles and "row" in roles
        # A lone heading above a wider table is its title.
        is_title = sum(map(bool, header)) == 1 and any(sum(map(bool, row)) > 1 for row in body)
        if ("hex" in roles or has_coordinates) and not is_title:
            return first, header, roles
    return None


def _find_by_content(table: TextRows) -> _Header | None:
    """Finds the column whose cells are mostly hex numbers, and takes the row above as the header."""
    sample = table[:_SAMPLE_ROWS]
    width = len(sample[0]) if sample else 0
    columns = [
        [bool(key and key.sure) for key in read_hex_numbers([row[x] for row in sample])] for x in range(width)
    ]
    best = max(range(width), key=lambda x: sum(columns[x]), default=None)
    if best is None or not any(columns[best]):
        return None
    first = columns[best].index(True)
    if 2 * sum(columns[best]) <= sum(map(any, sample[first:])):
        return None
    above = next((row for row in reversed(sample[:first]) if any(row)), [""] * width)
    if _DICE.match(above[best]):
        return None
    header = above if sum(map(bool, above)) > 1 and not above[best].isdigit() else [""] * width
    roles: list[Role | None] = [None if role == "hex" else role for role in map(role_of, header)]
    roles[best] = "hex"
    return first, header, roles


def _guess_other_roles(body: TextRows, header: Sequence[str], roles: list[Role | None]) -> None:
    """Fills in `roles` for columns with no known heading, judging by their cells."""
    cells = {x: [row[x] for row in body if row[x]] for x in range(len(roles))}

    def share(x: int, test: Callable[[str], object]) -> float:
        return sum(map(bool, map(test, cells[x]))) / len(cells[x])

    def assign(role: Role, x: int | None) -> None:
        if x is not None and role not in roles:
            roles[x] = role

    def mean_length(x: int) -> float:
        return sum(map(len, cells[x])) / len(cells[x])

    def untitled() -> list[int]:
        return [x for x in cells if cells[x] and not roles[x] and not header[x]]

    if not ("column" in roles and "row" in roles):
        roles[:] = [None if role in ("column", "row") else role for role in roles]

    # Two columns of numbers that repeat the hex numbers are the column and the row.
    numeric = [x for x in untitled() if share(x, str.isdigit) > 0.8]
    if "hex" in roles and len(numeric) > 1:
        keys = read_hex_numbers([row[roles.index("hex")] for row in body])
        parts = [[row[x].lstrip("0") or "0" for x in numeric[:2]] for row in body]
        same = sum(repr(key.at) == ",".join(xy) for key, xy in zip(keys, parts, strict=True) if key)
        if 2 * same > len(cells[numeric[0]]):
            assign("column", numeric[0])
            assign("row", numeric[1])

    # The terrain is a column of short cells that name terrains, or else that repeat a lot.
    short = [x for x in cells if cells[x] and roles[x] in (None, "kind") and mean_length(x) < 25]
    named = [x for x in short if share(x, is_terrain) > 0.6 and header[x].casefold() != "kind"]
    repeating = [
        x for x in untitled() if x in short and x not in numeric and 3 * len(set(cells[x])) < len(cells[x])
    ]
    assign("terrain", next(iter(named + repeating), None))
    # Of the columns of words, the longest holds the notes and a short one the names.
    texts = [x for x in untitled() if share(x, lambda cell: cell[0].isalpha() and "://" not in cell) > 0.5]
    assign(
        "gm-notes",
        max((x for x in texts if mean_length(x) > 25 or len(texts) > 1), key=mean_length, default=None),
    )
    assign(
        "name", next((x for x in texts if not roles[x] and mean_length(x) <= 25 and not any(header)), None)
    )
