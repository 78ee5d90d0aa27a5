"""A file or folder to import. Each way of reading it is worked out once, when a format first asks for it."""

import gzip
import io
import json
import re
import zlib
from functools import cached_property
from pathlib import Path
from typing import Any

from hexdesk.errors import BadInput
from hexdesk.files.importers.common import markdown, spreadsheet
from hexdesk.files.importers.common.limits import (
    check_json_parts,
    read_decompressed,
    read_file,
    reporting_damage,
)
from hexdesk.files.importers.common.text_decoding import detect_encoding, is_unicode, read_text
from hexdesk.files.importers.common.workbook import read_workbook

_BINARY_SIGNATURES = (
    b"\x89PNG",
    b"\xff\xd8\xff",
    b"GIF8",
    b"RIFF",
    b"%PDF",
    b"PK\x03\x04",
    b"\xd0\xcf\x11\xe0",
    b"SQLite format",
)
_JSON_START = re.compile(r'\s*(\[\s*)?\{\s*["}]')
_XML_START = re.compile(r"\s*<(\?xml|!DOCTYPE|map\b|tileset\b|template\b|html\b)", re.IGNORECASE)
_ACCENTED = re.compile(rb"[A-Za-z]{0,10}[\x80-\xff][A-Za-z\x80-\xff]{0,11}")


class SourceFile:
    """A view that does not apply is empty: a folder has no data, a picture no text, and a CSV file no JSON.

    Errors do not name the file.
    """

    def __init__(self, path: Path, encoding: str = "", data: bytes | None = None) -> None:
        """`encoding` is detected if empty. `data` stands in for the file's bytes, as for pasted text."""
        self.path, self._encoding, self._given_data = path, encoding, data
        self.is_folder = data is None and path.is_dir()
        self.suffix = "" if self.is_folder else path.suffix.lower()

    @cached_property
    def data(self) -> bytes:
        """The bytes, unpacked if they are gzipped."""
        if self.is_folder:
            return b""
        data = read_file(self.path) if self._given_data is None else self._given_data
        if not data:
            raise BadInput("the file is empty.")
        if not data.startswith(b"\x1f\x8b"):
            return data
        with reporting_damage("the compressed file", OSError, EOFError, zlib.error):
            return read_decompressed(gzip.GzipFile(fileobj=io.BytesIO(data)))

    @property
    def is_workbook(self) -> bool:
        return self.suffix in spreadsheet.WORKBOOKS

    @cached_property
    def encoding(self) -> str:
        """A Python codec's name; empty if the file is not text."""
        if not self.data or self.is_workbook or self.data.startswith(_BINARY_SIGNATURES):
            return ""
        return self._encoding or detect_encoding(self.data)

    @property
    def code_page(self) -> str:
        """The encoding, unless it is Unicode."""
        return "" if is_unicode(self.encoding) else self.encoding

    @property
    def accented_word(self) -> bytes:
        """A word with a letter that is not ASCII, to preview each code page with."""
        word = _ACCENTED.search(self.data)
        return word[0] if word else b""

    @cached_property
    def text(self) -> str:
        return read_text(self.data, self.encoding) if self.encoding else ""

    @property
    def is_json(self) -> bool:
        return self.suffix in (".json", ".tmj") or bool(_JSON_START.match(self.text))

    @property
    def is_xml(self) -> bool:
        return self.suffix not in markdown.SUFFIXES and bool(_XML_START.match(self.text))

    @property
    def is_typed(self) -> bool:
        """Whether a person could have typed it: a spreadsheet, a note or plain text."""
        return self.is_workbook or bool(self.text and not self.is_json and not self.is_xml)

    @property
    def is_spreadsheet(self) -> bool:
        return self.suffix in spreadsheet.SUFFIXES

    @cached_property
    def json(self) -> dict[str, Any]:
        """The file's first JSON object."""
        if not self.is_json:
            return {}
        text = self.text.lstrip()
        check_json_parts(text)
        with reporting_damage("the JSON", ValueError):
            value, _ = json.JSONDecoder(strict=False).raw_decode(text)
        first = value[0] if isinstance(value, list) and value else value
        return first if isinstance(first, dict) else {}

    @cached_property
    def note(self) -> markdown.MarkdownFile:
        """The text as Markdown."""
        return markdown.parse_markdown(self.text)

    @cached_property
    def sheets(self) -> dict[str, spreadsheet.Sheet]:
        """Every sheet with anything on it, by name, hidden ones last. Text has one sheet, with no name."""
        sheets = read_workbook(self.data) if self.is_workbook else {"": spreadsheet.read_delimited(self.text)}
        return {name: sheet for name, sheet in sheets.items() if any(map(any, sheet.rows))}
