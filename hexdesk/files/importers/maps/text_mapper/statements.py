"""Parses the lines of a Text Mapper file. An `include` is only recorded, and never fetched or opened."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from hexdesk.errors import BadInput
from hexdesk.files.importers.common.map_draft import ImportReport
from hexdesk.files.progress import Progress
from hexdesk.grid import Point

Position = tuple[int, int]

_MAX_LINE_LENGTH = 5000
_POINT = r"(?:(-?\d{2,9})\.(-?\d{2,9})(?:\.(\d{2,9}))?|(-?\d\d)(-?\d\d)(\d\d)?)"
_ANY_POINT = re.sub(r"\((?!\?)", "(?:", _POINT)
_HEX = re.compile(rf"({_ANY_POINT})\s(.*)")
_LINE = re.compile(rf"({_ANY_POINT}(?:-{_ANY_POINT})++)\s+(\S+)(.*)")
_NEXT_POINT = re.compile(rf"{_POINT}(?:-|$)")
_CAPTION = re.compile(
    r"""(?:\b(\w{1,40})=)?["“]([^"”]*)["”](?:\s*(\d{1,4})\b)?((?:\s*[a-z]{1,20}\([^)]*\))*)"""
)
_SECTOR_ROW = re.compile(r"(\S.{0,40}?)?\s*\b(\d\d)(\d\d)\s+([A-HX][\dA-Z]{6}-[\dA-Z]\b.*)")
_FILL = re.compile(r"""(\S+)\s+attributes\s.*?fill=["']#([\da-fA-F]{6}|[\da-fA-F]{3})["']""")
_FREE_TEXT = re.compile(r"other\s.{0,200}?<text\b([^<>]*)>(.*)</text>")
_DRAWING = re.compile(
    r"[#<`]|\s*$|(?:text|glow|label|license|url)\s|\S+\s+(?:attributes|path|xml|lib)\s|\s+<"
)
_SIZE = re.compile(r"""font-size=["'](\d{1,4})""")


class Caption(NamedTuple):
    """A quoted text, with its font size if one is given."""

    text: str
    size: int = 0  # in points


@dataclass
class HexStatement:
    """Everything that the file says about one hex."""

    words: list[str] = field(default_factory=list)
    names: list[Caption] = field(default_factory=list)
    extras: list[Caption] = field(default_factory=list)  # captions that are moved or rotated
    facts: list[str] = field(default_factory=list)  # lines for the GM's notes


class LineStatement(NamedTuple):
    """A road, river or other line, with the points that the file gives."""

    points: list[Position]
    type: str
    label: str


class Statements:
    """A parsed Text Mapper file."""

    def __init__(self, text: str, progress: Progress) -> None:
        self.cells: dict[Position, HexStatement] = {}
        self.lines: list[LineStatement] = []
        self.texts: list[tuple[Caption, Point]] = []
        self.fills: dict[str, str] = {}
        self.includes: list[str] = []
        self.options: dict[str, str] = {}
        self.report = ImportReport()
        lines = text.replace("&#45;", "-").splitlines()
        for number, line in enumerate(lines, 1):
            if not number % 2000:
                progress(number / len(lines))
            if not (
                self._read_map_statement(line, number) or self._read_setting(line) or _DRAWING.match(line)
            ):
                self.report.add("Lines that were not understood", f"line {number}: {line[:200]}")

    def _read_map_statement(self, line: str, number: int) -> bool:
        """Reads a hex, a line or a Traveller sector row. Returns whether the line was one."""
        if line.startswith("#"):
            return False
        if match := _SECTOR_ROW.match(line):
            cell = self.cells.setdefault((int(match[2]), int(match[3])), HexStatement())
            cell.words.append("landmark")
            if match[1]:
                cell.names.append(Caption(match[1].strip()))
            cell.facts.append(" ".join(match[4].split()))
        elif match := _LINE.match(line) or _HEX.match(line):
            if len(line) - len(match[1]) > _MAX_LINE_LENGTH:
                raise BadInput(
                    f"line {number} has more than {_MAX_LINE_LENGTH:,} characters after its hexes."
                )
            points, level = _read_points(match[1])
            if level:
                self.report.add("On other levels than the first", f"line {number}")
            elif len(points) == 1:
                _read_cell(self.cells.setdefault(points[0], HexStatement()), match[2])
            else:
                label = _CAPTION.search(match[3])
                self.lines.append(LineStatement(points, match[2], _visible_text(label[2]) if label else ""))
        return bool(match)

    def _read_setting(self, line: str) -> bool:
        """Reads an include, an option, a fill colour or free SVG. Returns whether the line was one."""
        words = line.split(maxsplit=1)
        verb = words[0] if words else ""
        rest = words[1] if len(words) > 1 else ""
        if verb == "include":
            self.includes.append(rest.strip())
        elif verb == "option":
            name, _, value = rest.strip().partition(" ")
            self.options[name] = value
        elif match := _FILL.match(line):
            digits = match[2].lower()
            self.fills[match[1]] = "#" + (digits if len(digits) == 6 else "".join(c * 2 for c in digits))
        elif verb == "other":
            self._read_other(line[:_MAX_LINE_LENGTH])
        else:
            return False
        return True

    def _read_other(self, line: str) -> None:
        match = _FREE_TEXT.match(line)
        place = dict(re.findall(r"""\b([xy])=["'](-?\d{1,7}(?:\.\d+)?)""", match[1])) if match else {}
        if match and len(place) == 2 and (text := re.sub(r"<[^<>]*>", "", match[2]).strip()):
            size = _SIZE.search(match[1])
            self.texts.append(
                (Caption(text, int(size[1]) if size else 0), (float(place["x"]), float(place["y"])))
            )
        else:
            self.report.add("Free drawings", line)


def _read_points(text: str) -> tuple[list[Position], bool]:
    """The points of a statement, and whether any is above or below the first level."""
    found = [parts[:3] if parts[0] else parts[3:] for parts in _NEXT_POINT.findall(text)]
    return [(int(column), int(row)) for column, row, _ in found], any(int(level or 0) for *_, level in found)


def _read_cell(cell: HexStatement, text: str) -> None:
    for key, label, size, transform in _CAPTION.findall(text):
        caption = Caption(_visible_text(label), int(size or 0))
        if key not in ("", "name"):
            cell.facts.append(f"{key}: {label}")
        elif caption.text and transform:
            cell.extras.append(caption)
        elif caption.text:
            cell.names.append(caption)
    cell.words += [word for word in _CAPTION.sub(" ", text).split() if word not in cell.words[-50:]]


def _visible_text(label: str) -> str:
    """The visible part of a label: in Obsidian, "Note|Shown" is a link and its text."""
    return label.rpartition("|")[2].strip()
