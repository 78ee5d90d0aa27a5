"""The content of a gazetteer or a handout, independent of its file format.

Every string is plain text, except a note's Markdown.
"""

import hashlib
import re
from collections import Counter
from typing import TYPE_CHECKING, NamedTuple

from hexdesk.grid import Hex

if TYPE_CHECKING:  # a report without maps needs no Qt
    from hexdesk.export.map_picture import MapPicture


class ReportLine(NamedTuple):
    """A paragraph of plain text."""

    text: str
    lead: str = ""  # in bold, before the text
    quiet: bool = False  # in grey or italics


class ReportNote(NamedTuple):
    """A note that the GM wrote, in Markdown."""

    markdown: str
    private: bool = False  # marked as not for reading aloud


class ReportImage(NamedTuple):
    """One of the GM's pictures."""

    jpeg: bytes
    width: int  # on the page, in CSS pixels
    height: int
    description: str
    private: bool = False

    @property
    def file_name(self) -> str:
        """Its name beside a Markdown file. With the hash, it never replaces another picture."""
        return f"picture-{hashlib.sha256(self.jpeg).hexdigest()[:10]}.jpg"


class ReportTable(NamedTuple):
    """A table of plain text."""

    header: list[str]
    rows: list[list[str]]
    widths: tuple[int, ...] = ()  # of the columns, in percent of the page's width


ReportBlock = ReportLine | ReportNote | ReportImage | ReportTable


class ReportSection(NamedTuple):
    """A heading and the blocks under it."""

    level: int  # 2 for a chapter, 3 for an entry
    heading: str
    blocks: list[ReportBlock]
    at: Hex | None = None  # where it is on the last map before it
    picture: "MapPicture | None" = None  # a map, which comes after the blocks
    id: str = ""  # from `Anchors`, if links lead to it

    @property
    def anchor(self) -> str:
        return self.id or anchor(self.heading)


class Report(NamedTuple):
    """A gazetteer or a handout: a title, opening lines, a map and sections."""

    title: str
    opening: list[ReportBlock]
    picture: "MapPicture | None"  # None if there are several maps, each in a section
    sections: list[ReportSection]

    @property
    def pictures(self) -> list["MapPicture"]:
        return list(filter(None, (self.picture, *(section.picture for section in self.sections))))


def anchor(heading: str) -> str:
    """The link target that Markdown viewers give a heading."""
    return re.sub(r"[^\w\- ]", "", " ".join(heading.lower().split())).replace(" ", "-")


class Anchors:
    """Gives headings their link targets, in the report's order. Like Markdown viewers, it numbers repeats."""

    def __init__(self) -> None:
        self._uses: Counter[str] = Counter()

    def add(self, heading: str) -> str:
        stem = name = anchor(heading)
        while name in self._uses:
            self._uses[stem] += 1
            name = f"{stem}-{self._uses[stem]}"
        self._uses[name] = 0
        return name
