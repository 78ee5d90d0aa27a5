"""Reads a hex key written as prose, where a heading or a bold lead-in starts with each hex's number."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from hexdesk.files.importers.common.map_draft import ImportReport
from hexdesk.files.importers.common.markdown import MarkdownFile, plain_text
from hexdesk.files.importers.keys.columns import role_of
from hexdesk.files.importers.keys.hex_numbers import HexNumber, read_hex_numbers
from hexdesk.files.importers.keys.rows import KeyCell, KeyRow, build_row

# Prose is full of years and prices, so a number without "hex" before it is matched strictly.
_TITLE = re.compile(
    r"[\[#(]*(?:hex\b[\s#:]*(-?\d{1,4}[.,]\s?-?\d{1,4}|\d{3,6}|[a-z]{1,2}\d{1,3})|(\d{2,4}[.,]\d{2,4}|\d{6}|\d{4}))"
    r"(?![\w%]|[.,]\d|\s*(?:[cseg]p|xp|gold|silver|coins|years?|feet|ft|miles|lbs?|bce?|ad)\b)[\])]*[\s.:|–—-]*(.*)",
    re.IGNORECASE,
)
_LEAD_IN = re.compile(r" {0,3}(?:[-*+]\s+)?(\*\*|__)(.{1,200}?)\1[\s:.]*(?:[–—-]\s+)?(.*)")
_LEAD_IN_LEVEL = 7  # below every heading
_FIELD = re.compile(r"\s*(?:[-*+]\s+)?[*_]{0,2}([\w’' ]{1,30}?)[*_]{0,2}::?[*_]{0,2}\s+(.+)")
_HEX_LINK = re.compile(r"\[#(\d{4})\](?!\()")
_TRAILING_RULE = re.compile(r"\n *(?:---+|\*\*\*+|___+)\Z")


class _Start(NamedTuple):
    """A heading or a bold lead-in, where a section starts."""

    line: int
    body: int  # its first line of text
    level: int  # the heading's level, or _LEAD_IN_LEVEL
    key: HexNumber | None  # None for a heading with no hex number
    name: str = ""
    text: str = ""  # what follows a lead-in on its own line


def read_prose(note: MarkdownFile, report: ImportReport) -> Iterator[tuple[KeyRow, range]]:
    """Yields each entry with the range of lines that it covers."""
    starts = sorted(_find_starts(note), key=lambda start: start.line)
    end = 0
    for index, start in enumerate(starts):
        if not start.key or start.line < end:
            continue
        later = (starts[other] for other in range(index + 1, len(starts)))
        ends = (
            other.line
            for other in later
            if other.level <= start.level or (other.key and other.level < _LEAD_IN_LEVEL)
        )
        end = next(ends, len(note.lines))
        fields, text = [KeyCell("name", "", start.name)], []
        for line in (start.text, *note.lines[start.body : end]):
            match = _FIELD.fullmatch(line)
            role = role_of(match[1]) if match else None
            if match and role in ("terrain", "tags", "visibility", "kind", "notes"):
                fields.append(KeyCell(role, match[1], plain_text(match[2])))
            else:
                text.append(line)
        notes = _HEX_LINK.sub(r"[[\1]]", _TRAILING_RULE.sub("", "\n".join(text).rstrip())).strip()
        yield build_row(start.key, [*fields, KeyCell("gm-notes", "", notes)], report), range(start.line, end)


def _find_starts(note: MarkdownFile) -> Iterator[_Start]:
    for block in note.blocks:
        if block.kind == "heading":
            yield _Start(block.start, block.end, block.level, *_split_title(block.text))
        elif block.kind in ("paragraph", "item"):
            for index in range(block.start, block.end):
                if match := _LEAD_IN.fullmatch(note.lines[index]):
                    key, name = _split_title(plain_text(match[2]))
                    if key:
                        yield _Start(index, index + 1, _LEAD_IN_LEVEL, key, name, match[3])


def _split_title(title: str) -> tuple[HexNumber | None, str]:
    """The hex number that a title starts with, if any, and the name that follows it."""
    match = _TITLE.match(title)
    return (read_hex_numbers([match[1] or match[2]])[0], match[3].strip(" :.")) if match else (None, "")
