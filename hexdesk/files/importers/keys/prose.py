"""A key written as prose: each hex starts with a heading, or a bold lead-in, that begins with its number."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from hexdesk.files.importers.draft import Report
from hexdesk.files.importers.keys.columns import role_of
from hexdesk.files.importers.keys.numbers import Key, read_keys
from hexdesk.files.importers.keys.rows import Field, Keyed, keyed
from hexdesk.files.importers.markdown import Note, plain

# Prose is full of years and prices, so a bare number must look like nothing else.
_TITLE = re.compile(
    r"[\[#(]*(?:hex\b[\s#:]*(-?\d{1,4}[.,]\s?-?\d{1,4}|\d{3,6}|[a-z]{1,2}\d{1,3})|(\d{2,4}[.,]\d{2,4}|\d{6}|\d{4}))"
    r"(?![\w%]|[.,]\d|\s*(?:[cseg]p|xp|gold|silver|coins|years?|feet|ft|miles|lbs?|bce?|ad)\b)[\])]*[\s.:|–—-]*(.*)",
    re.IGNORECASE,
)
_LEAD_IN = re.compile(r" {0,3}(?:[-*+]\s+)?(\*\*|__)(.{1,200}?)\1[\s:.]*(?:[–—-]\s+)?(.*)")
_FIELD = re.compile(r"\s*(?:[-*+]\s+)?[*_]{0,2}([\w’' ]{1,30}?)[*_]{0,2}::?[*_]{0,2}\s+(.+)")
_HEX_LINK = re.compile(r"\[#(\d{4})\](?!\()")
_RULE = re.compile(r"\n *(?:---+|\*\*\*+|___+)\Z")


class _Start(NamedTuple):
    line: int
    body: int  # its first line of text
    level: int  # its heading's; a lead-in has 7
    key: Key | None  # None for a heading that is no hex's
    name: str = ""
    text: str = ""  # what follows a lead-in on its own line


def read_prose(note: Note, report: Report) -> Iterator[tuple[Keyed, range]]:
    """Each entry, and the lines that it took."""
    starts = sorted(_starts(note), key=lambda start: start.line)
    taken = 0
    for index, start in enumerate(starts):
        if not start.key or start.line < taken:
            continue
        later = (starts[other] for other in range(index + 1, len(starts)))
        ends = (
            other.line for other in later if other.level <= start.level or (other.key and other.level < 7)
        )
        taken = next(ends, len(note.lines))
        fields, text = [Field("name", "", start.name)], []
        for line in (start.text, *note.lines[start.body : taken]):
            match = _FIELD.fullmatch(line)
            role = role_of(match[1]) if match else None
            if match and role in ("terrain", "tags", "visibility", "kind", "notes"):
                fields.append(Field(role, match[1], plain(match[2])))
            else:
                text.append(line)
        notes = _HEX_LINK.sub(r"[[\1]]", _RULE.sub("", "\n".join(text).rstrip())).strip()
        yield keyed(start.key, [*fields, Field("gm-notes", "", notes)], report), range(start.line, taken)


def _starts(note: Note) -> Iterator[_Start]:
    for block in note.blocks:
        if block.kind == "heading":
            yield _Start(block.start, block.end, block.level, *_titled(block.text))
        elif block.kind in ("paragraph", "item"):
            for index in range(block.start, block.end):
                if match := _LEAD_IN.fullmatch(note.lines[index]):
                    key, name = _titled(plain(match[2]))
                    if key:
                        yield _Start(index, index + 1, 7, key, name, match[3])


def _titled(title: str) -> tuple[Key | None, str]:
    match = _TITLE.match(title)
    return (read_keys([match[1] or match[2]])[0], match[3].strip(" :.")) if match else (None, "")
