"""Imports random tables from spreadsheets, Markdown, pasted text and Foundry VTT."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from hexdesk.errors import BadInput
from hexdesk.files.importers.common import markdown, spreadsheet
from hexdesk.files.importers.common.evidence import Evidence, certain_if
from hexdesk.files.importers.common.source_file import SourceFile
from hexdesk.files.importers.common.text_decoding import code_page_notice
from hexdesk.files.importers.tables.from_cells import TableBlock, find_blocks
from hexdesk.files.importers.tables.from_foundry import read_foundry_tables
from hexdesk.files.importers.tables.from_markdown import NoteReader
from hexdesk.files.importers.tables.table_draft import Reading, TableRole, finish_drafts
from hexdesk.files.importers.tables.usage import Setting
from hexdesk.model.encounters import RandomTable
from hexdesk.wording import capitalised, join_words

_ABOUT_SHEET = re.compile(
    r"notes?|about|read ?me|info|cover|instructions|credits|contents|licen[cs]e", re.IGNORECASE
)
_UNNAMED_SHEET = re.compile(r"(sheet|tabelle|feuil|hoja) ?\d*", re.IGNORECASE)
_BULLET = re.compile(r"^\s*(?:[-*•]|#+)\s+")
_LONGEST = 5_000_000  # characters or cells; more is no set of random tables


class ImportedTables(NamedTuple):
    """The tables that were read, warnings for the GM, and how each column was read."""

    tables: list[RandomTable]
    warnings: list[str]
    roles: dict[str, TableRole]


def pasted(text: str) -> SourceFile:
    return SourceFile(Path("Pasted table"), "utf-8", text.encode("utf-8", "replace"))


def evidence(source: SourceFile) -> Evidence:
    if not source.is_typed:
        return certain_if(source.is_json and ("results" in source.json or _is_foundry_pack(source)))
    return _find_tables(source, Reading(Setting()))[1]


def read_tables(
    source: SourceFile, setting: Setting | None = None, roles: Mapping[str, TableRole] | None = None
) -> ImportedTables:
    """Reads a file's tables, renaming any that would clash. `roles` are the GM's, by a column's heading."""
    reading = Reading(setting or Setting(), roles or {})
    if source.code_page:
        reading.warnings.append(code_page_notice(source.code_page))
    if source.is_json:
        drafts = read_foundry_tables(source.text, _title(source), reading.warnings)
    else:
        drafts = [draft for block in _find_tables(source, reading)[0] for draft in block.drafts()]
    if not drafts:
        raise BadInput("it holds no random table: neither rolls with their results, nor a list.")
    return ImportedTables(
        finish_drafts(drafts, reading), list(dict.fromkeys(reading.warnings)), reading.roles
    )


def _is_foundry_pack(source: SourceFile) -> bool:
    """A pack's first line may be a folder, or a table that was deleted."""
    return "_id" in source.json and '"results"' in source.text


def _title(source: SourceFile) -> str:
    return capitalised(re.sub(r"[-_]+", " ", source.path.stem).strip())


def _find_tables(source: SourceFile, reading: Reading) -> tuple[list[TableBlock], Evidence]:
    """The blocks of cells to read as tables, and the evidence that they are."""
    if len(source.text) > _LONGEST:
        raise BadInput(f"it has no hex numbers, and random tables can take {_LONGEST:,} characters at most.")
    if source.is_spreadsheet:
        return _find_on_sheets(source, reading)
    kinds = {block.kind for block in source.note.blocks}
    if source.suffix in markdown.SUFFIXES or kinds & {"table", "heading"}:
        blocks, found = _find_in_note(source, reading)
        if found == Evidence.STRONG or source.suffix in markdown.SUFFIXES or "table" in kinds:
            return blocks, found
    return _find_in_lines(source, reading)


def _find_on_sheets(source: SourceFile, reading: Reading) -> tuple[list[TableBlock], Evidence]:
    found: list[tuple[str, TableBlock]] = []
    for name, sheet in source.sheets.items():
        reading.warnings += sheet.notices
        if len(source.sheets) > 1 and _ABOUT_SHEET.fullmatch(name.strip()):
            reading.warnings.append(f"The sheet “{name}” seems to be about the file, and is left out.")
            continue
        if sum(map(len, sheet.rows)) > _LONGEST:
            raise BadInput(f"it has no hex numbers, and random tables can take {_LONGEST:,} cells at most.")
        headings = [name, _title(source)] if name and not _UNNAMED_SHEET.fullmatch(name) else [_title(source)]
        if len(source.sheets) == 1:
            headings.reverse()
        found += [(name, block) for block in find_blocks(sheet.rows, headings, reading)]
    best = max((block.evidence for _, block in found), default=Evidence.NONE)
    sure_sheets = {name for name, block in found if block.evidence == best}
    for name in source.sheets:
        if name not in sure_sheets and any(name == each for each, _ in found):
            reading.warnings.append(f"The sheet “{name}” has no dice or rolls, and is left out.")
    return [block for name, block in found if name in sure_sheets], best


def _find_in_note(source: SourceFile, reading: Reading) -> tuple[list[TableBlock], Evidence]:
    note = NoteReader(source.note, _title(source), reading)
    if not note.tables:
        return [block for block, _ in note.doubtful], Evidence.WEAK if note.doubtful else Evidence.NONE
    if lines := [str(line) for _, line in note.doubtful]:
        where = f"{'lines' if len(lines) > 1 else 'line'} {join_words(lines)}"
        reading.warnings.append(f"Lists and tables with no dice or rolls are left out, at {where}.")
    return note.tables, Evidence.STRONG


def _find_in_lines(source: SourceFile, reading: Reading) -> tuple[list[TableBlock], Evidence]:
    """Reads plain lines, or cells with tabs between them or, under a header, with commas or the like."""
    lines = [_BULLET.sub("", line) for line in source.note.lines]
    first = next((line for line in lines if line.strip()), "")
    if re.fullmatch(r"[^,;|\t.]{1,25}([,;|][^,;|\t.]{1,25})+", first.strip()):
        blocks, found = _find_on_sheets(source, reading)
        if any(block.has_rolls and block.has_header for block in blocks):
            return blocks, found
    has_columns = 2 * sum("\t" in line.strip() for line in lines) >= sum(bool(line.strip()) for line in lines)
    rows = spreadsheet.tidy_rows(line.split("\t") if has_columns else [line] for line in lines)
    blocks = find_blocks(rows, [_title(source)], reading)
    found = max((block.evidence for block in blocks), default=Evidence.NONE)
    # A letter is lines of text too, but in paragraphs.
    body = "\n".join(line.strip() for line in lines).strip().split("\n")[2:]
    is_prose = not (body and all(body)) and not any(
        block.has_rolls or block.is_about_encounters for block in blocks
    )
    return blocks, min(found, Evidence.WEAK) if is_prose else found
