"""Imports hex keys from spreadsheets and Markdown."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress

from hexdesk.errors import BadInput
from hexdesk.files.importers.common import markdown
from hexdesk.files.importers.common.evidence import Evidence
from hexdesk.files.importers.common.map_draft import (
    NO_TERRAIN,
    ImportOptions,
    ImportReport,
    MapDraft,
    Role,
    SourceTerrain,
)
from hexdesk.files.importers.common.markdown import MarkdownFile
from hexdesk.files.importers.common.source_file import SourceFile
from hexdesk.files.importers.keys.columns import Columns, TextRows, find_columns
from hexdesk.files.importers.keys.prose import read_prose
from hexdesk.files.importers.keys.rows import KeyRow, read_rows
from hexdesk.files.progress import Progress, ignore_progress
from hexdesk.grid import Layout

_NEAR_THE_CORNER = 10  # a key that starts within so many hexes of 0101 gets a map that starts there


class NoKey(BadInput):
    """The file has no hex numbers, so it is not a hex key."""

    def __init__(self) -> None:
        super().__init__(
            "no hex numbers were found. A key needs a column of them (0304 or 03.04), columns headed "
            "x and y, or headings that start with them."
        )


def evidence(source: SourceFile) -> Evidence:
    if not source.is_typed:
        return Evidence.NONE
    if _key_sheets(source):
        return Evidence.STRONG
    if not source.is_spreadsheet:
        with suppress(NoKey):
            from_markdown(source.note, ImportOptions(), ignore_progress)
            return Evidence.STRONG
    return Evidence.NONE


def read(source: SourceFile, options: ImportOptions, progress: Progress) -> MapDraft:
    if not (names := _key_sheets(source)):
        if source.is_spreadsheet:
            raise NoKey
        return from_markdown(source.note, options, progress)
    draft = from_table(source.sheets[names[min(options.part, len(names) - 1)]], options, progress)
    draft.parts = names
    for name in source.sheets:
        if name not in names:
            draft.report.add("Sheets with no hex numbers", name)
    return draft


def _key_sheets(source: SourceFile) -> list[str]:
    if source.suffix in markdown.SUFFIXES:
        return []
    return [name for name, rows in source.sheets.items() if find_columns(rows)]


def from_table(table: TextRows, options: ImportOptions, progress: Progress) -> MapDraft:
    columns, report = find_columns(table), ImportReport()
    if not columns:
        raise NoKey
    key_rows = list(read_rows(table, columns, options.roles, report, progress))
    return _build_draft(key_rows, [columns], options, report)


def from_markdown(note: MarkdownFile, options: ImportOptions, progress: Progress) -> MapDraft:
    """Reads a key from a Markdown file's headings, bold lead-ins and pipe tables."""
    report = ImportReport()
    prose = list(read_prose(note, report))
    used_lines = {line for _, lines in prose for line in lines}
    key_rows: list[KeyRow] = []
    tables = []
    for block in note.blocks:
        if block.kind == "table" and block.start not in used_lines and (columns := find_columns(block.rows)):
            tables.append(columns)
            key_rows += read_rows(block.rows, columns, options.roles, report, progress, block.start + 1)
            used_lines.update(range(block.start, block.end))
    heading = "the start"
    sections: dict[str, None] = {}  # an ordered set
    for block in note.blocks:
        if block.kind == "heading":
            heading = block.text
        elif block.start not in used_lines:
            sections[heading] = None
    for heading in sections:
        report.add("Sections whose text belongs to no hex", heading)
    return _build_draft(key_rows + [key_row for key_row, _ in prose], tables, options, report)


def _build_draft(
    key_rows: list[KeyRow], tables: Iterable[Columns], options: ImportOptions, report: ImportReport
) -> MapDraft:
    """A draft just large enough for the rows' hexes, with their terrain and entries."""
    if not key_rows:
        raise NoKey
    columns, rows = (
        [key_row.key.at.column for key_row in key_rows],
        [key_row.key.at.row for key_row in key_rows],
    )
    left, top = _first_index(columns), _first_index(rows)
    layout = Layout.of(options.orientation, options.shifted)
    draft = MapDraft("Hex key", layout, left, top, max(columns) - left + 1, max(rows) - top + 1)
    draft.is_key, draft.report = True, report
    draft.numbering = Counter(key_row.key.style for key_row in key_rows).most_common(1)[0][0]
    roles: dict[str, Role] = {
        heading: role for table in tables for heading, role in zip(table.headings, table.roles, strict=True)
    }
    draft.roles = {heading: options.roles.get(heading, role) for heading, role in roles.items()}
    for key, terrain, entry in key_rows:
        draft.entries.append(entry)
        code = draft.cells[draft.hex_rect.cell(key.at)]
        if terrain and code == NO_TERRAIN:
            draft.paint(key.at, SourceTerrain(terrain))
        elif terrain and terrain.casefold() != draft.source_terrains[code].name.casefold():
            report.add("Second terrains of one hex", f"{draft.number(key.at)} {terrain}")
    return draft


def _first_index(indices: list[int]) -> int:
    """The map's first column or row, given those that the key uses."""
    lowest = min(indices)
    return lowest if lowest > _NEAR_THE_CORNER else min(1, lowest)
