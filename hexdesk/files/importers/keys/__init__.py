"""Hex keys, from spreadsheets and Markdown."""

from collections import Counter
from collections.abc import Iterable

from hexdesk.errors import BadInput
from hexdesk.files.importers.draft import NO_GROUND, Draft, Ground, Options, Report, Role
from hexdesk.files.importers.keys.columns import Columns, Table, find_columns
from hexdesk.files.importers.keys.prose import read_prose
from hexdesk.files.importers.keys.rows import Keyed, read_rows
from hexdesk.files.importers.markdown import Note
from hexdesk.files.progress import Progress
from hexdesk.grid import Layout

_NEAR_THE_CORNER = 10  # a key that starts within so many hexes of 0101 gets a map that starts there


class NoKey(BadInput):
    def __init__(self) -> None:
        super().__init__(
            "no hex numbers were found. A key needs a column of them (0304 or 03.04), columns headed "
            "x and y, or headings that start with them."
        )


def from_table(table: Table, options: Options, progress: Progress) -> Draft:
    columns, report = find_columns(table), Report()
    if not columns:
        raise NoKey
    found = list(read_rows(table, columns, options.roles, report, progress))
    return _draft(found, [columns], options, report)


def from_note(note: Note, options: Options, progress: Progress) -> Draft:
    report = Report()
    prose = list(read_prose(note, report))
    taken = {line for _, lines in prose for line in lines}
    found: list[Keyed] = []
    tables = []
    for block in note.blocks:
        if block.kind == "table" and block.start not in taken and (columns := find_columns(block.rows)):
            tables.append(columns)
            found += read_rows(block.rows, columns, options.roles, report, progress, block.start + 1)
            taken.update(range(block.start, block.end))
    heading, sections = "the start", dict[str, None]()
    for block in note.blocks:
        if block.kind == "heading":
            heading = block.text
        elif block.start not in taken:
            sections[heading] = None
    for heading in sections:
        report.add("Sections whose text belongs to no hex", heading)
    return _draft(found + [each for each, _ in prose], tables, options, report)


def _draft(found: list[Keyed], tables: Iterable[Columns], options: Options, report: Report) -> Draft:
    if not found:
        raise NoKey
    columns, rows = [each.key.at.column for each in found], [each.key.at.row for each in found]
    left, top = (min(part) if min(part) > _NEAR_THE_CORNER else min(1, *part) for part in (columns, rows))
    layout = Layout.of(options.orientation, options.shifted)
    draft = Draft("Hex key", layout, left, top, max(columns) - left + 1, max(rows) - top + 1)
    draft.is_key, draft.report = True, report
    draft.numbering = Counter(each.key.style for each in found).most_common(1)[0][0]
    roles: dict[str, Role] = {
        heading: role for table in tables for heading, role in zip(table.headings, table.roles, strict=True)
    }
    draft.roles = {heading: options.roles.get(heading, role) for heading, role in roles.items()}
    for key, terrain, entry in found:
        draft.entries.append(entry)
        code = draft.cells[draft.frame.cell(key.at)]
        if terrain and code == NO_GROUND:
            draft.paint(key.at, Ground(terrain))
        elif terrain and terrain.casefold() != draft.grounds[code].name.casefold():
            report.add("Second terrains of one hex", f"{draft.number(key.at)} {terrain}")
    return draft
