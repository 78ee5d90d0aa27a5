"""Imports random tables from spreadsheets, Markdown, pasted text and Foundry VTT."""

import re
from collections.abc import Sequence
from pathlib import PurePath
from typing import NamedTuple

from hexdesk.errors import BadInput
from hexdesk.files.importers.common import markdown, spreadsheet
from hexdesk.files.importers.common.evidence import Evidence, certain_if
from hexdesk.files.importers.common.source_file import SourceFile
from hexdesk.files.importers.common.text_decoding import (
    code_page_notice,
    detect_encoding,
    is_unicode,
    read_text,
)
from hexdesk.files.importers.tables.from_cells import read_cell_tables
from hexdesk.files.importers.tables.from_foundry import read_foundry_tables
from hexdesk.files.importers.tables.from_markdown import read_markdown_tables
from hexdesk.files.importers.tables.table_draft import TableDraft, finish_drafts
from hexdesk.model.encounters import RandomTable

SUFFIXES = (*spreadsheet.SUFFIXES, *markdown.SUFFIXES, ".txt", ".json", ".db")
_ABOUT_SHEET = re.compile(
    r"notes?|about|read ?me|info|cover|instructions|credits|contents|licen[cs]e", re.IGNORECASE
)


class ImportedTables(NamedTuple):
    """The tables that were read, and warnings for the GM."""

    tables: list[RandomTable]
    warnings: list[str]


def evidence(source: SourceFile) -> Evidence:
    if not source.is_typed:
        return certain_if("results" in source.json)
    return Evidence.STRONG


def read_tables(
    data: bytes, name: str, existing: Sequence[RandomTable] = (), encoding: str = ""
) -> ImportedTables:
    """Reads the tables in the file called `name`, renaming any that would clash with `existing`."""
    suffix = PurePath(name).suffix.lower()
    warnings: list[str] = []
    title = re.sub(r"[-_]+", " ", PurePath(name).stem).strip().capitalize()
    if suffix in (".ldb", ".log"):
        raise BadInput("this is part of a Foundry pack. In Foundry, right-click the table and Export Data.")
    if suffix not in (*spreadsheet.WORKBOOKS, *spreadsheet.OTHER_WORKBOOKS):
        encoding = encoding or detect_encoding(data)
        if not is_unicode(encoding):
            warnings.append(code_page_notice(encoding))
    if suffix in (*spreadsheet.SUFFIXES, *spreadsheet.OTHER_WORKBOOKS):
        sheets = spreadsheet.read_sheets(data, suffix, encoding)
        for sheet in [sheet for sheet in sheets if _ABOUT_SHEET.fullmatch(sheet.strip())]:
            if len(sheets) > 1:
                del sheets[sheet]
                warnings.append(f"The sheet “{sheet}” seems to be about the file, and is left out.")
        named = [(sheet if len(sheets) > 1 else title, rows) for sheet, rows in sheets.items()]
        drafts = [draft for sheet, rows in named for draft in read_cell_tables(rows, sheet, warnings)]
    elif suffix in markdown.SUFFIXES:
        drafts = read_markdown_tables(markdown.parse_markdown(read_text(data, encoding)), title, warnings)
    elif suffix in (".json", ".db"):
        drafts = read_foundry_tables(read_text(data, encoding), title, warnings)
    else:
        drafts = _from_text(read_text(data, encoding), title, warnings)
    return _finish(drafts, existing, warnings)


def read_pasted(
    text: str, existing: Sequence[RandomTable] = (), title: str = "Pasted table"
) -> ImportedTables:
    """Reads tables from text in any of the files' formats, or from plain lines."""
    warnings: list[str] = []
    return _finish(_from_text(text, title, warnings), existing, warnings)


def _from_text(text: str, title: str, warnings: list[str]) -> list[TableDraft]:
    note = markdown.parse_markdown(text)
    if re.match(r"\s*(\[\s*)?\{", text):
        return read_foundry_tables(text, title, warnings)
    kinds = {block.kind for block in note.blocks}
    if "table" in kinds:
        return read_markdown_tables(note, title, warnings)
    if "heading" in kinds and (drafts := read_markdown_tables(note, title, [])):
        return drafts
    lines = [re.sub(r"^\s*(?:[-*•]|#+)\s+", "", line) for line in note.lines]
    return read_cell_tables(spreadsheet.tidy_rows(line.split("\t") for line in lines), title, warnings)


def _finish(drafts: list[TableDraft], existing: Sequence[RandomTable], warnings: list[str]) -> ImportedTables:
    if not drafts:
        raise BadInput("it holds no random table: neither rolls with their results, nor a list.")
    return ImportedTables(finish_drafts(drafts, existing, warnings), list(dict.fromkeys(warnings)))
