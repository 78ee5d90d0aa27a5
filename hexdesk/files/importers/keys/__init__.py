"""Imports hex keys from spreadsheets and Markdown."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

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
from hexdesk.files.importers.common.markdown import MarkdownBlock, MarkdownFile
from hexdesk.files.importers.common.source_file import SourceFile
from hexdesk.files.importers.common.spreadsheet import Sheet
from hexdesk.files.importers.keys.cells import KeyRow
from hexdesk.files.importers.keys.columns import Columns, find_columns, role_of
from hexdesk.files.importers.keys.prose import ProseKey
from hexdesk.files.importers.keys.rows import read_rows
from hexdesk.files.progress import Progress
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
    on_sheets = _sheet_evidence(source)
    if source.is_spreadsheet or on_sheets == Evidence.STRONG:
        return on_sheets
    return max(on_sheets, _note_evidence(source))


def read(source: SourceFile, options: ImportOptions, progress: Progress) -> MapDraft:
    on_sheets = _sheet_evidence(source)
    if not source.is_spreadsheet and on_sheets < Evidence.STRONG and on_sheets <= _note_evidence(source):
        return from_markdown(source.note, source.path.stem, options, progress)
    found = [
        (name, columns) for name, columns in _key_sheets(source).items() if columns.evidence == on_sheets
    ]
    if not found:
        raise NoKey
    name, columns = found[min(options.part, len(found) - 1)]
    report = ImportReport()
    key_rows = list(read_rows(source.sheets[name], columns, options.roles, report, progress))
    draft = _build_draft(key_rows, [columns], options, report)
    draft.parts = [name for name, _ in found]
    for name in source.sheets:
        if name not in draft.parts:
            draft.report.add("Sheets with no hex numbers", name)
    return draft


def from_markdown(note: MarkdownFile, file_name: str, options: ImportOptions, progress: Progress) -> MapDraft:
    """Reads a key from a note's headings, lead-ins and pipe tables. `file_name` is without its suffix."""
    report = ImportReport()
    prose_key, tables = ProseKey(note, file_name), list(_key_tables(note))
    best = max([prose_key.evidence, *(columns.evidence for _, columns in tables)])
    prose = list(prose_key.entries(report)) if prose_key.evidence == best else []
    used_lines = {line for _, lines in prose for line in lines}
    tables = [
        (block, columns)
        for block, columns in tables
        if columns.evidence == best and block.start not in used_lines
    ]
    key_rows: list[KeyRow] = []
    for block, columns in tables:
        sheet = Sheet(list(map(list, block.rows)))
        key_rows += read_rows(sheet, columns, options.roles, report, progress, block.start + 1)
        used_lines.update(range(block.start, block.end))
    heading = "the start"
    sections: dict[str, None] = {}  # an ordered set
    for block in note.blocks:
        if block.kind == "heading":
            heading = block.text
        elif block.start not in used_lines and block.end - 1 not in used_lines:
            sections[heading] = None
        elif block.start not in used_lines:
            report.add("Lines that belong to no hex", note.lines[block.start])
    for heading in sections:
        report.add("Sections whose text belongs to no hex", heading)
    key_rows += [key_row for key_row, _ in prose]
    return _build_draft(key_rows, [columns for _, columns in tables], options, report)


def _key_sheets(source: SourceFile) -> dict[str, Columns]:
    """The columns of each sheet that could be a key. Plain text is a sheet if it has a header or tabs."""
    if source.suffix in markdown.SUFFIXES:
        return {}
    top = source.text[:20_000].splitlines()[:50]
    has_header = any(sum(bool(role_of(cell)) for cell in re.split("[\t;,|]", line)) > 1 for line in top)
    has_cells = 2 * sum(bool(re.search(r"\t|\S[;,|]\S", line)) for line in top) > len(top)
    is_pipe_table = any(re.fullmatch(r"[ :|-]*\|[ :|-]*", line) and "-" in line for line in top)
    if not source.is_spreadsheet and (is_pipe_table or not (has_header or has_cells)):
        return {}
    return {name: columns for name, sheet in source.sheets.items() if (columns := find_columns(sheet.rows))}


def _sheet_evidence(source: SourceFile) -> Evidence:
    return max((columns.evidence for columns in _key_sheets(source).values()), default=Evidence.NONE)


def _note_evidence(source: SourceFile) -> Evidence:
    in_tables = (columns.evidence for _, columns in _key_tables(source.note))
    return max([ProseKey(source.note, source.path.stem).evidence, *in_tables])


def _key_tables(note: MarkdownFile) -> Iterator[tuple[MarkdownBlock, Columns]]:
    for block in note.blocks:
        if block.kind == "table" and (columns := find_columns(block.rows)):
            yield block, columns


def _build_draft(
    key_rows: list[KeyRow], tables: Iterable[Columns], options: ImportOptions, report: ImportReport
) -> MapDraft:
    """A draft just large enough for the rows' hexes, with their terrain and entries."""
    if not key_rows:
        raise NoKey
    columns = [key_row.number.at.column for key_row in key_rows]
    rows = [key_row.number.at.row for key_row in key_rows]
    left, top = first_index(columns), first_index(rows)
    layout = Layout.of(options.orientation, options.shifted)
    draft = MapDraft("Hex key", layout, left, top, max(columns) - left + 1, max(rows) - top + 1)
    draft.is_key, draft.report = True, report
    draft.numbering = Counter(key_row.number.style for key_row in key_rows).most_common(1)[0][0]
    roles: dict[str, Role] = {
        heading: role for table in tables for heading, role in zip(table.headings, table.roles, strict=True)
    }
    draft.roles = {heading: options.roles.get(heading, role) for heading, role in roles.items()}
    for number, terrain, entry in key_rows:
        draft.entries.append(entry)
        code = draft.cells[draft.hex_rect.cell(number.at)]
        if terrain and code == NO_TERRAIN:
            draft.paint(number.at, SourceTerrain(terrain))
        elif terrain and terrain.casefold() != draft.source_terrains[code].name.casefold():
            report.add("Second terrains of one hex", f"{draft.number(number.at)} {terrain}")
    return draft


def first_index(indices: list[int]) -> int:
    """The map's first column or row, given those that the key uses."""
    lowest = min(indices)
    return lowest if lowest > _NEAR_THE_CORNER else min(1, lowest)
