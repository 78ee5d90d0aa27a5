"""Reads a hex key written as prose, where a heading, a bold lead-in or a line starts with a hex number."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from hexdesk.files.importers.common.evidence import Evidence
from hexdesk.files.importers.common.headings import meaning_of
from hexdesk.files.importers.common.map_draft import ImportReport
from hexdesk.files.importers.common.markdown import MarkdownFile, plain_text, properties
from hexdesk.files.importers.common.terrain_matching import is_only_terrain
from hexdesk.files.importers.common.vocabulary import yes_or_no
from hexdesk.files.importers.keys.cells import KeyCell, KeyRow, build_row
from hexdesk.files.importers.keys.columns import role_of
from hexdesk.files.importers.keys.hex_numbers import HexNumber, read_hex_numbers
from hexdesk.model.terrain import STOCK_TERRAINS
from hexdesk.rules.dice.notation import is_formula

# Prose is full of years and prices, so a number without "hex" before it is matched strictly.
_TITLE = re.compile(
    r"[\[#(]*(?:hex(?![a-z])[\s#:(\[]*(?P<named>-?\d{1,4}(?:[.,]\s?|[-_/:])-?\d{1,4}|\d{3,6}|[a-z]{1,2}-?\d{1,3})"
    r"|(?P<plain>\d{2,4}[.,]\d{2,4}|\d{6}|\d{4})"
    r"|(?P<loose>(?-i:[A-Z]{1,2})\d{1,2}|-?\d{1,3}, ?-?\d{1,3}))"
    r"(?![\w%]|[.,]\d|[-–]\d|\s*(?:[cseg]p|xp|gold|silver|coins|years?|feet|ft|miles|lbs?|bce?|ad|hours|hrs)\b)"
    r"[\])]*(?P<rest>.*)",
    re.IGNORECASE,
)
_NUMBER_LAST = re.compile(
    r"(.{1,60}?)[\s,–—-]*[(\[](?:hex\s*)?(0\d{3}|(?<=hex )\d{4}|0\d\.\d\d)[)\]]:?", re.IGNORECASE
)
_LEAD_IN = re.compile(r" {0,3}(?:(?:[-*+]|\d{1,3}[.)])\s+)?(\*\*|__)(.{1,200}?)\1[\s:.]*(?:[–—-]\s+)?(.*)")
_BULLET = re.compile(r" {0,3}(?:(?:[-*+•]|\d{1,3}[.)])\s+)?")
_LEAD_IN_LEVEL = 7  # below every heading
_SEPARATOR = re.compile(r"(?<!\bSt)(?<!\bMt)(?<!\bDr)[.:|](?:\s+|$)|\s+[–—-]\s+|—|\t+")
_SMALL_WORDS = {"of", "the", "and", "in", "on", "at", "by", "under", "upon", "de", "von"}
_FIELD = re.compile(r"\s*(?:[-*+]\s+)?[*_]{0,2}([\w’' ]{1,30}?)[*_]{0,2}::?[*_]{0,2}\s+(.+)")
_HEX_LINK = re.compile(r"\[#(\d{4})\](?!\()")
_TRAILING_RULE = re.compile(r"\n *(?:---+|\*\*\*+|___+)\Z")
_HEX_WORD = re.compile(r"(?<![a-z])hex", re.IGNORECASE)


class _Title(NamedTuple):
    number: HexNumber
    rest: str
    form: str  # the group of `_TITLE` that matched
    is_sure: bool  # whether it can hardly be a year, a price or a room


class _Start(NamedTuple):
    """A heading, a bold lead-in or a plain line, where a section starts."""

    line: int
    body: int  # its first line of text
    level: int  # the heading's level, or _LEAD_IN_LEVEL
    title: _Title | None  # None for a heading with no hex number
    text: str = ""  # what follows a lead-in on its own line
    is_plain: bool = False


class ProseKey:
    """The entries of a note. `file_name` has no suffix, and may be the number of the note's one hex."""

    def __init__(self, note: MarkdownFile, file_name: str) -> None:
        self._note = note
        self._starts = _plausible(sorted(_find_starts(note), key=lambda start: start.line))
        if not self._titles and (title := _note_title(note, file_name)):
            self._starts = [_Start(0, 0, 0, title)]
        self._says_hex = bool(_HEX_WORD.search(" ".join([file_name, *_headings(note)])))

    @property
    def _titles(self) -> list[_Title]:
        return [start.title for start in self._starts if start.title]

    @property
    def evidence(self) -> Evidence:
        if not self._titles:
            return Evidence.NONE
        has_terrain = any(map(_is_terrain_field, self._note.lines))
        is_sure = any(title.is_sure for title in self._titles) or self._says_hex or has_terrain
        return Evidence.STRONG if is_sure else Evidence.WEAK

    def entries(self, report: ImportReport) -> Iterator[tuple[KeyRow, range]]:
        """Yields each entry with the range of lines that it covers."""
        starts, lines, end = self._starts, self._note.lines, 0
        is_alone = len(self._titles) == 1
        for index, start in enumerate(starts):
            if not start.title or start.line < end:
                continue
            later = (starts[other] for other in range(index + 1, len(starts)))
            ends = (
                other.line
                for other in later
                if other.level <= start.level or (other.title and other.level < _LEAD_IN_LEVEL)
            )
            end = next(ends, len(lines))
            own = _property_fields(self._note) if is_alone else []
            has_terrain = any(map(_is_terrain_field, lines[start.body : end])) or "terrain" in (
                cell.role for cell in own
            )
            fields, first_line = _split_title(start.title.rest, start, has_terrain)
            if fields and fields[0].role == "terrain":
                report.add("Words in a title that were taken for its terrain", lines[start.line].strip("#* "))
            fields += [*_read_fields([first_line, *lines[start.body : end]]), *own]
            yield build_row(start.title.number, fields, report), range(start.line, end)
        if not is_alone and self._note.front_matter:
            report.add("The note’s own properties, which belong to no hex")


def _headings(note: MarkdownFile) -> list[str]:
    return [*note.lines[:1], *(block.source for block in note.blocks if block.kind == "heading")]


def _find_starts(note: MarkdownFile) -> Iterator[_Start]:
    for block in note.blocks:
        if block.kind == "heading":
            yield _Start(block.start, block.end, block.level, _read_title(block.text, number_last=True))
        elif block.kind in ("paragraph", "item"):
            for index in range(block.start, block.end):
                line = note.lines[index]
                if match := _LEAD_IN.fullmatch(line):
                    if title := _read_title(plain_text(match[2]), number_last=True):
                        yield _Start(index, index + 1, _LEAD_IN_LEVEL, title, match[3])
                elif (title := _read_title(_BULLET.sub("", line, count=1))) and (
                    # A wrapped line may start with a number in the middle of a sentence.
                    index == block.start or _starts_anew(note.lines[index - 1], title)
                ):
                    yield _Start(index, index + 1, _LEAD_IN_LEVEL, title, is_plain=True)


def _starts_anew(line_above: str, title: _Title) -> bool:
    in_mid_sentence = re.search(r"\b(in|to|at|of|see|from|and|hex|towards?)\s*$", line_above, re.IGNORECASE)
    return not in_mid_sentence and (title.is_sure or not title.rest.strip()[:1].islower())


def _plausible(starts: list[_Start]) -> list[_Start]:
    """A key keeps to one style. Stray lines in another, such as a dungeon's rooms, are part of its text."""
    keyed = [start for start in starts if start.title]
    numbered = [start for start in keyed if start.title and start.title.form != "loose"]
    keyed = numbered or keyed
    marked = [start for start in keyed if not start.is_plain]
    if 2 * len(marked) >= len(keyed) or any(
        start.level < _LEAD_IN_LEVEL and start.title and start.title.is_sure for start in marked
    ):
        keyed = marked
    if len(keyed) == 1 and keyed[0].title and keyed[0].title.form == "loose":
        keyed = []
    lines = {start.line for start in keyed}
    return [
        start if start.line in lines else start._replace(title=None)
        for start in starts
        if start.line in lines or start.level < _LEAD_IN_LEVEL
    ]


def _read_title(text: str, number_last: bool = False) -> _Title | None:
    """The hex number that a title starts with, if any. `number_last` allows "Old Mill (0304)" too."""
    if not (match := _TITLE.match(text)):
        last = _NUMBER_LAST.fullmatch(text) if number_last else None
        return _read_title(f"Hex {last[2]} {last[1]}") if last else None
    form = next(name for name in ("named", "plain", "loose") if match[name])
    # D6 may be a hex, but "D6 Rumours" is a table.
    is_dice = form == "loose" and is_formula(match[form]) and re.match(r" [A-Za-z]", match["rest"])
    number = None if is_dice else read_hex_numbers([match[form]])[0]
    return _Title(number, match["rest"], form, form == "named" or match[form][0] == "0") if number else None


def _note_title(note: MarkdownFile, file_name: str) -> _Title | None:
    """The hex of a note that is about just one, from a property or else from the file's name."""
    if re.search(r"^(hex|coord)", note.front_matter, re.IGNORECASE | re.MULTILINE):
        for name, value in properties(note).items():
            if meaning_of(name) == "hex" and (title := _read_title(f"Hex {value}")):
                return title._replace(rest="" if _read_title(file_name) else file_name)
    title = _read_title(file_name)
    return title if title and title.is_sure else None


def _split_title(rest: str, start: _Start, has_terrain: bool) -> tuple[list[KeyCell], str]:
    """The terrain and the name that follow a hex's number, and the first line of its text."""
    rest, fields = rest.lstrip(" \t.:|–—-,"), []
    is_sentence = start.is_plain or not rest  # nothing marks where the name ends
    rest = rest or start.text
    bracketed = re.search(r"[(\[]([^()\[\]]{1,30})[)\]]", rest[:100])
    if (
        bracketed
        and not has_terrain
        and is_only_terrain(bracketed[1])
        and (not bracketed.start() or not _SEPARATOR.search(rest[: bracketed.start()]))
    ):
        fields.append(KeyCell("terrain", "", bracketed[1]))
        rest = f"{rest[: bracketed.start()].rstrip()}{rest[bracketed.end() :]}".lstrip(" .:|–—-")
    first, *others = _SEPARATOR.split(rest, maxsplit=1)
    if not (fields or has_terrain) and _is_plain_terrain(first):
        fields.append(KeyCell("terrain", "", first))
        rest = "".join(others)
        first, *others = _SEPARATOR.split(rest, maxsplit=1)
    if not is_sentence:
        return [*fields, KeyCell("name", "", rest.strip(" :."))], start.text
    if _is_name(plain_text(first)):
        return [*fields, KeyCell("name", "", plain_text(first))], "".join(others)
    return fields, rest


def _is_plain_terrain(text: str) -> bool:
    """True of "Forest" and "Rocky hills". "The Fields" and "Red Hills" are names."""
    is_stock = text.casefold().replace(" ", "-") in STOCK_TERRAINS
    return is_only_terrain(text) and (is_stock or not _is_name(text) or " " not in text)


def _is_terrain_field(line: str) -> bool:
    field = _FIELD.fullmatch(line)
    return bool(field and role_of(field[1]) == "terrain")


def _is_name(text: str) -> bool:
    """Whether it is capitalised as a name is, rather than as a sentence."""
    words = re.sub(r"\(.*?\)", "", text).split()
    return 0 < len(words) <= 6 and all(word[0].isupper() or word in _SMALL_WORDS for word in words)


def _read_fields(lines: list[str]) -> list[KeyCell]:
    """Lines such as "Terrain: hills" as fields, and the rest as the GM's notes."""
    fields, text = [], []
    for line in lines:
        match = _FIELD.fullmatch(line)
        cell = _field(match[1], plain_text(match[2])) if match else None
        if cell and (cell.role not in ("name", "other", "gm-notes") or cell.heading.casefold() == "name"):
            fields.append(cell)
        else:
            text.append(line)
    notes = _HEX_LINK.sub(r"[[\1]]", _TRAILING_RULE.sub("", "\n".join(text).rstrip())).strip()
    return [*fields, KeyCell("gm-notes", "", notes)]


def _property_fields(note: MarkdownFile) -> list[KeyCell]:
    values = properties(note) if note.front_matter else {}
    cells = (_field(name, value.strip("[]")) for name, value in values.items() if meaning_of(name) != "hex")
    return [cell for cell in cells if cell.text]


def _field(heading: str, text: str) -> KeyCell:
    if meaning_of(heading) in ("hidden", "known") and yes_or_no(text) is not None:
        return KeyCell("visibility", heading, text)
    role = role_of(heading)
    return KeyCell(role if role and role not in ("hex", "column", "row") else "other", heading, text)
