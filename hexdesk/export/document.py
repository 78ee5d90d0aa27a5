"""A gazetteer or a handout, before it has a format. All its strings but a note's are plain text."""

import re
from typing import NamedTuple

from hexdesk.export.scene import Scene
from hexdesk.grid import Hex


class Line(NamedTuple):
    text: str
    lead: str = ""  # in bold, before the text
    quiet: bool = False


class Note(NamedTuple):
    markdown: str
    private: bool = False  # marked as not for reading aloud


class Table(NamedTuple):
    head: list[str]
    rows: list[list[str]]
    shares: tuple[int, ...] = ()  # of the page's width, in percent


Block = Line | Note | Table


class Section(NamedTuple):
    level: int  # 2 for a chapter, 3 for an entry
    heading: str
    blocks: list[Block]
    at: Hex | None = None  # where it is on the map


class Document(NamedTuple):
    title: str
    opening: list[Block]
    scene: Scene
    sections: list[Section]


def anchor(heading: str) -> str:
    """The name that Markdown viewers give a heading."""
    return re.sub(r"[^\w\- ]", "", " ".join(heading.lower().split())).replace(" ", "-")
