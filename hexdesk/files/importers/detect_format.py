"""Detects the format of a file to import, and reads it with the right importer."""

import gzip
import io
import re
import zlib
from collections.abc import Callable
from functools import partial
from pathlib import Path

from hexdesk.errors import BadInput
from hexdesk.files.importers import keys
from hexdesk.files.importers.common import markdown, spreadsheet
from hexdesk.files.importers.common.limits import check_lines, read_decompressed, read_file, reporting_damage
from hexdesk.files.importers.common.map_draft import ImportOptions, MapDraft
from hexdesk.files.importers.common.safe_xml import read_xml
from hexdesk.files.importers.common.text_decoding import (
    code_page_notice,
    detect_encoding,
    is_unicode,
    read_text,
)
from hexdesk.files.importers.keys.columns import find_columns, role_of
from hexdesk.files.importers.maps import text_mapper, tiled, worldographer
from hexdesk.files.importers.maps.text_mapper.statements import has_hexes
from hexdesk.files.importers.maps.tiled.json_to_xml import read_json
from hexdesk.files.progress import Progress, ignore_progress, sub_progress

OTHER_PARTS = "Other parts of the file, which can be imported in their turn"
_UNKNOWN_FORMAT = (
    "it is not a Worldographer, Text Mapper or Tiled map, nor a hex key in CSV, XLSX or Markdown."
)
_BINARY_SIGNATURES = (
    b"\x89PNG",
    b"\xff\xd8\xff",
    b"GIF8",
    b"RIFF",
    b"%PDF",
    b"PK\x03\x04",
    b"\xd0\xcf\x11\xe0",
)
_CAMPAIGN = re.compile(r'"format"\s*:\s*"hexdesk"')
_ACCENTED = re.compile(rb"[A-Za-z]{0,10}[\x80-\xff][A-Za-z\x80-\xff]{0,11}")
Parts = dict[str, Callable[[], MapDraft]]  # a reader for each map or sheet of a file, by name


class NoMap(BadInput):
    """The file holds no map or key, but may hold something else, such as random tables."""


class IsCampaign(BadInput):
    """The file is a Hexdesk campaign, which should be opened rather than imported."""


def read_source(file: Path, options: ImportOptions, progress: Progress = ignore_progress) -> MapDraft:
    """Reads a map or a hex key in any supported format. Errors do not name the file."""
    try:
        draft = _read_data(read_file(file), file.suffix.lower(), file.parent, options, progress)
    except keys.NoKey as error:
        raise NoMap(str(error)) from None
    draft.name = " ".join(re.split(r"[\s_]+", file.stem)).strip()
    if len(draft.parts) > 1:
        for index, name in enumerate(draft.parts):
            if index != options.part:
                draft.report.add(OTHER_PARTS, name)
    if options.part >= max(1, len(draft.parts)):
        raise BadInput(f"it has no part {options.part + 1}.")
    return draft


def _read_data(
    data: bytes, suffix: str, folder: Path, options: ImportOptions, progress: Progress
) -> MapDraft:
    if not data:
        raise BadInput("the file is empty.")
    if suffix in spreadsheet.WORKBOOKS + spreadsheet.OTHER_WORKBOOKS:
        return _read_sheets(spreadsheet.read_sheets(data, suffix), options, progress)
    if data.startswith(_BINARY_SIGNATURES):
        raise BadInput(_UNKNOWN_FORMAT)
    if data.startswith(b"\x1f\x8b"):
        with reporting_damage("the compressed file", OSError, EOFError, zlib.error):
            data = read_decompressed(gzip.GzipFile(fileobj=io.BytesIO(data)))
    encoding = options.encoding or detect_encoding(data)
    draft = _read_text(read_text(data, encoding), suffix, folder, options, progress)
    if not is_unicode(encoding):
        draft.report.add(code_page_notice(encoding))
        word = _ACCENTED.search(data)
        draft.code_page, draft.accented_word = encoding, word[0] if word else b""
    return draft


def _read_text(text: str, suffix: str, folder: Path, options: ImportOptions, progress: Progress) -> MapDraft:
    start = text[:1000].lstrip()
    if suffix in spreadsheet.SUFFIXES:
        return _read_sheets(
            spreadsheet.non_empty_sheets({"": spreadsheet.read_delimited(text)}), options, progress
        )
    if suffix in markdown.SUFFIXES:
        return _read_markdown(text, options, progress)
    if start.startswith(("<?xml", "<map", "<!DOCTYPE", "<tileset")) or suffix in (".wxx", ".tmx", ".xml"):
        root = read_xml(text, sub_progress(progress, 0, 0.3), worldographer.check_declared_size)
    elif start.startswith(("{", "[")) and suffix != ".txt":
        if _CAMPAIGN.search(text):
            raise IsCampaign("it is a Hexdesk campaign already, and needs no importing.")
        root = read_json(text, "map")
        if "orientation" not in root.attrib:
            raise NoMap(_UNKNOWN_FORMAT)
    else:
        return _read_plain_text(text, options, progress)
    if root.tag == "map" and "orientation" in root.attrib:
        return tiled.read(root, folder, sub_progress(progress, 0.3, 1))
    if root.tag == "map" and ("type" in root.attrib or "hexOrientation" in root.attrib):
        return worldographer.read(root, options, sub_progress(progress, 0.3, 1))
    if root.tag == "tileset":
        raise BadInput("it is a Tiled tileset: import the map that uses it.")
    raise BadInput(_UNKNOWN_FORMAT)


def _read_sheets(sheets: dict[str, spreadsheet.Rows], options: ImportOptions, progress: Progress) -> MapDraft:
    if not sheets:
        raise BadInput("the file is empty.")
    key_sheets = {name: rows for name, rows in sheets.items() if find_columns(rows)}
    draft = _read_chosen_part(
        {name: partial(keys.from_table, rows, options, progress) for name, rows in key_sheets.items()},
        options,
    )
    for name in sheets:
        if name not in key_sheets:
            draft.report.add("Sheets with no hex numbers", name)
    return draft


def _read_markdown(text: str, options: ImportOptions, progress: Progress) -> MapDraft:
    note = markdown.parse_markdown(text)
    fences = [block for block in note.blocks if block.kind == "fence"]
    maps = [
        block.source
        for block in fences
        if block.info.startswith("text-mapper") or (not block.info and has_hexes(block.source, 3))
    ]
    parts: Parts = {f"Map {n}": partial(text_mapper.read, body, progress) for n, body in enumerate(maps, 1)}
    try:
        key = keys.from_markdown(note, options, progress)
        parts["Hex key"] = lambda: key
    except keys.NoKey:
        if not maps and has_hexes(text, 3):
            return text_mapper.read(text, progress)
    return _read_chosen_part(parts, options)


def _read_plain_text(text: str, options: ImportOptions, progress: Progress) -> MapDraft:
    """Reads plain text by its content: Text Mapper has no header, and Excel saves tables as .txt too."""
    check_lines(text)
    top = [re.split("[\t;,]", line) for line in text[:20_000].splitlines()[:50]]
    has_header = any(sum(bool(role_of(cell)) for cell in line) > 1 and line[0][:1] != "#" for line in top)
    if has_header and find_columns(rows := spreadsheet.read_delimited(text)):
        return keys.from_table(rows, options, progress)
    if has_hexes(text):
        return text_mapper.read(text, progress)
    try:
        return _read_markdown(text, options, progress)
    except keys.NoKey:
        if not any(len(line) > 1 for line in top):
            raise NoMap(_UNKNOWN_FORMAT) from None
        return keys.from_table(spreadsheet.read_delimited(text), options, progress)


def _read_chosen_part(parts: Parts, options: ImportOptions) -> MapDraft:
    if not parts:
        raise keys.NoKey
    draft = list(parts.values())[min(options.part, len(parts) - 1)]()
    draft.parts = list(parts)
    return draft
