"""One Markdown note: its properties, its comments and its sections."""

import re
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from hexdesk.errors import BadInput
from hexdesk.files.importers.common.map_draft import ImportReport
from hexdesk.files.importers.common.note_text import split_comments
from hexdesk.files.importers.common.text_decoding import without_surrogates
from hexdesk.files.importers.common.yaml_text import load_yaml

_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(.*?)^(?:---|\.\.\.)[ \t]*$", re.DOTALL | re.MULTILINE)
_HEADING = re.compile(r"^( {0,3}(#{1,6})(?:[ \t].*)?)$", re.MULTILINE)


class Section(NamedTuple):
    """A heading and the text up to the next one. The text before the first heading is at level 0."""

    level: int
    line: str  # the heading as written
    text: str

    @property
    def title(self) -> str:
        return self.line.strip("#*_: \t").replace("’", "'")

    @property
    def whole(self) -> str:
        return f"{self.line}\n{self.text}" if self.line else self.text


@dataclass(eq=False)
class Note:
    path: PurePosixPath  # within the folder
    body: str  # without its front matter and its comments
    properties: dict[str, Any] = field(default_factory=dict)  # by name, in lower case
    comments: list[str] = field(default_factory=list)
    is_damaged: bool = False  # its front matter is unreadable, and may have said that the note is secret

    @property
    def name(self) -> str:
        return self.path.stem

    def values(self, key: str) -> list[str]:
        return texts_of(self.properties.get(key, ""))

    def value(self, key: str) -> str:
        return ", ".join(self.values(key))

    def sections(self, deepest: int = 6) -> list[Section]:
        """A heading below the level `deepest` is part of the text."""
        sections, level, line, start = [], 0, "", 0
        for heading in _HEADING.finditer(self.body):
            if len(heading[2]) <= deepest:
                sections.append(Section(level, line, trimmed(self.body[start : heading.start()])))
                level, line, start = len(heading[2]), heading[1], heading.end()
        return [*sections, Section(level, line, trimmed(self.body[start:]))]


def split_front_matter(text: str) -> tuple[str, str]:
    text = re.sub(r"\r\n?", "\n", text)
    match = _FRONT_MATTER.match(text)
    return (match[1], text[match.end() :]) if match else ("", text)


def parse_note(path: PurePosixPath, front_matter: str, body: str, report: ImportReport) -> Note:
    body, comments = split_comments(body)
    note = Note(path, body, comments=comments)
    try:
        note.properties = {key.strip().lower(): value for key, value in load_yaml(front_matter).items()}
    except BadInput as error:
        report.add("Unreadable properties, which go into the GM’s notes as text", f"{path}: {error}")
        note.comments.insert(0, front_matter.strip())
        note.is_damaged = True
    return note


def texts_of(value: Any) -> list[str]:
    """A property's value as a list of texts, none of them empty."""
    match value:
        case str():
            return [without_surrogates(value)] if value.strip() else []
        case [[str() as target]]:  # a link that lacks its quotes
            return texts_of(f"[[{target}]]")
        case list():
            return [text for item in value for text in texts_of(item)]
    return [f"{name}: {', '.join(texts_of(item))}" for key, item in value.items() for name in texts_of(key)]


def trimmed(text: str) -> str:
    """Without blank lines at either end. The first line keeps its indent, which Markdown reads."""
    text = text.rstrip()
    return text[text.rfind("\n", 0, len(text) - len(text.lstrip())) + 1 :]


def paragraphs(*texts: str) -> str:
    return "\n\n".join(text for text in texts if text.strip())
