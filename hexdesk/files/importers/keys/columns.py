"""Finds the header row of a hex key's table, and works out what each column holds."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from hexdesk.files.importers.common.evidence import Evidence
from hexdesk.files.importers.common.headings import Meaning, distinct_headings, meaning_of
from hexdesk.files.importers.common.map_draft import Role
from hexdesk.files.importers.common.terrain_matching import is_only_terrain, is_terrain
from hexdesk.files.importers.common.vocabulary import VISIBILITY_WORDS, yes_or_no
from hexdesk.files.importers.keys.hex_numbers import read_hex_numbers, split_hexes
from hexdesk.files.importers.tables.headers import is_roll
from hexdesk.files.importers.tables.roll_ranges import read_rolls, run_on
from hexdesk.rules.dice.notation import is_formula

TextRows = Sequence[Sequence[str]]

_ROLES: dict[Meaning | None, Role] = {
    "hex": "hex",
    "column": "column",
    "row": "row",
    "terrain": "terrain",
    "name": "name",
    "kind": "kind",
    "visibility": "visibility",
    "tags": "tags",
    "players' notes": "notes",
    "description": "gm-notes",
}
_MAY_HEAD_HEXES = (None, "hex", "index", "name", "region")
_UNMISTAKABLE = re.compile(r"\W*(hex\b.*|0\d{3}(\d\d)?|0\d+[.,]\d\d+|\d\d+[.,]0\d+)(\W.*)?", re.IGNORECASE)
_HEADER_SEARCH_ROWS = 100
_SAMPLE_ROWS = 300


class Columns(NamedTuple):
    """A table's columns: the heading and the role of each."""

    first: int  # the first row below the header
    headings: list[str]  # each is different, and none is empty
    roles: list[Role]
    titled: list[bool]  # whether the file gives the column a heading
    guessed: list[bool]  # whether its role comes from its cells rather than its heading
    evidence: Evidence  # that the table is a hex key


def role_of(heading: str) -> Role | None:
    """The role that a heading names, if any."""
    return "gm-notes" if heading.casefold() == "text" else _ROLES.get(meaning_of(heading))


def find_columns(table: TextRows) -> Columns | None:
    """The table's columns, or None if no column could hold hex numbers."""
    by_heading = _find_by_heading(table)
    if not (found := by_heading or _find_by_content(table)):
        return None
    first, header, roles = found
    body = table[first : first + _SAMPLE_ROWS]
    _guess_other_roles(body, header, roles)
    is_sure = by_heading or _shows_hexes(table[:first], header, body, roles)
    return Columns(
        first,
        distinct_headings(header),
        [role or "other" for role in roles],
        list(map(bool, header)),
        [bool(role) and role != role_of(heading) for heading, role in zip(header, roles, strict=True)],
        Evidence.STRONG if is_sure and not _is_rolled_on(header, body) else Evidence.WEAK,
    )


_Header = tuple[int, Sequence[str], list[Role | None]]  # the first row of data, the header, and the roles


def _find_by_heading(table: TextRows) -> _Header | None:
    """Finds the header as the row with the most known headings, since a title may contain one too."""
    rows = [
        (index + 1, row, list(map(role_of, row))) for index, row in enumerate(table[:_HEADER_SEARCH_ROWS])
    ]
    unreadable = None
    for first, header, roles in sorted(rows, key=lambda row: (-sum(map(bool, row[2])), row[0])):
        if not {"hex", "column"}.intersection(roles):
            continue
        body = table[first : first + _SAMPLE_ROWS]
        # A lone heading above a wider table is its title.
        if sum(map(bool, header)) == 1 and any(sum(map(bool, row)) > 1 for row in body):
            continue
        if "hex" in roles and sum(map(bool, roles)) > 1 and any(row[roles.index("hex")] for row in body):
            unreadable = unreadable or (first, header, list(roles))
        for index, role in enumerate(roles):
            if role == "hex" and ("hex" in roles[:index] or not _any_hex([row[index] for row in body])):
                roles[index] = None
        if "hex" in roles or ("column" in roles and "row" in roles):
            return first, header, roles
    return unreadable  # the reader says what is wrong with its numbers


def _any_hex(cells: list[str]) -> bool:
    return any(read_hex_numbers([split_hexes(cell)[0] for cell in cells]))


def _find_by_content(table: TextRows) -> _Header | None:
    """Finds the column whose cells are mostly hex numbers, and takes the row above as the header."""
    sample = table[:_SAMPLE_ROWS]
    width = len(sample[0]) if sample else 0
    found = []
    for x in range(width):
        cells = [row[x] for row in sample]
        numbers = read_hex_numbers(cells)
        likely = [
            bool(number and number.likely and not is_formula(cell))
            for number, cell in zip(numbers, cells, strict=True)
        ]
        if not any(likely) or 2 * sum(likely) <= sum(map(any, sample[(first := likely.index(True)) :])):
            continue
        above = next((row for row in reversed(sample[:first]) if any(row)), [""] * width)
        headings = [above[x], *(cell for cell in cells[:first] if cell)]
        if any(is_roll(cell) or meaning_of(cell) not in _MAY_HEAD_HEXES for cell in headings):
            continue
        header = above if sum(map(bool, above)) > 1 and not above[x].isdigit() else [""] * width
        roles: list[Role | None] = [None if role == "hex" else role for role in map(role_of, header)]
        roles[x] = "hex"
        found.append(((any(map(_UNMISTAKABLE.fullmatch, cells)), sum(likely)), (first, header, roles)))
    return max(found, key=lambda each: each[0])[1] if found else None


def _shows_hexes(above: TextRows, header: Sequence[str], body: TextRows, roles: list[Role | None]) -> bool:
    """Whether numbers under no telling heading are surely hexes: by a leading zero, a terrain or a title."""
    x = roles.index("hex")
    if any(_UNMISTAKABLE.fullmatch(row[x]) for row in body):
        return True
    says_hex = any(re.search(r"\bhex", cell, re.IGNORECASE) for row in above for cell in row)
    leads = not any(cell for row in body for cell in row[:x])
    is_placed_as_one = meaning_of(header[x]) is not None if header[x] else leads
    return is_placed_as_one and (says_hex or "terrain" in roles)


def _is_visibility(cell: str) -> bool:
    return yes_or_no(cell) is not None or cell.casefold() in VISIBILITY_WORDS


def _is_rolled_on(header: Sequence[str], body: TextRows) -> bool:
    """A table of rumours may name a hex in each row."""
    return any(
        is_roll(heading) and run_on([span for row in body for span in read_rolls(row[x])])
        for x, heading in enumerate(header)
    )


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
        numbers = read_hex_numbers([row[roles.index("hex")] for row in body])
        parts = [[row[x].lstrip("0") or "0" for x in numeric[:2]] for row in body]
        same = sum(
            repr(number.at) == ",".join(xy) for number, xy in zip(numbers, parts, strict=True) if number
        )
        if 2 * same > len(cells[numeric[0]]):
            assign("column", numeric[0])
            assign("row", numeric[1])

    ticked = [x for x in cells if cells[x] and share(x, _is_visibility) > 0.5]
    assign("visibility", next((x for x in ticked if meaning_of(header[x]) in ("hidden", "known")), None))

    # The terrain is a column of short cells that name terrains. Tom Hill and Hill Fort are not enough.
    short = [x for x in cells if cells[x] and roles[x] in (None, "kind") and mean_length(x) < 25]
    named = [x for x in short if share(x, is_terrain) > 0.5 and share(x, is_only_terrain) >= 0.3]
    may_be_terrain = (x for x in named if meaning_of(header[x]) in (None, "kind", "region"))
    assign("terrain", next((x for x in may_be_terrain if header[x].casefold() != "kind"), None))
    # Of the columns of words, the longest holds the notes and a short one the names.
    texts = [x for x in untitled() if share(x, lambda cell: cell[0].isalpha() and "://" not in cell) > 0.5]
    assign(
        "gm-notes",
        max((x for x in texts if mean_length(x) > 25 or len(texts) > 1), key=mean_length, default=None),
    )
    distinct = [x for x in texts if len(set(cells[x])) > 0.7 * len(cells[x])]
    assign(
        "name", next((x for x in distinct if not roles[x] and mean_length(x) <= 25 and not any(header)), None)
    )
