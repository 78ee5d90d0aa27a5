"""Treats the properties and headings of notes as a spreadsheet's columns, each with a role."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from hexdesk.files.importers.common.headings import marks_secret, meaning_of
from hexdesk.files.importers.common.map_draft import ImportReport, Role
from hexdesk.files.importers.common.vocabulary import yes_or_no
from hexdesk.files.importers.keys.columns import role_of
from hexdesk.files.importers.notes.note import Note, Section, paragraphs, texts_of
from hexdesk.files.importers.notes.syntax import WIKI_LINK, is_secret_title, name_in, split_at_rule
from hexdesk.model.note_links import folded_name
from hexdesk.model.record import Visibility

_MAX_OFFERED = 60
_LONGEST_VALUE = 100
_OF_A_PLUGIN: dict[str, Role] = {"hex-terrain": "terrain", "hex-icon": "kind"}
_FOR_DISPLAY = ("cssclass", "cssclasses", "hexmaker-map")  # properties that say nothing of the campaign
_FOR_PLAYERS = re.compile(r"(for (the )?)?players?|read.?aloud|boxed text", re.IGNORECASE)
# Dataview's `terrain:: hills`, or a line such as `**Terrain:** hills`.
_INLINE_FIELD = re.compile(r"^(?:[-*] )?\**(\w[\w -]{0,30}?)\**(::?)\**[ \t]+(\S.*)$", re.MULTILINE)
_SECRET_TAG = re.compile(r"(?<![^\s,])#(secret|hidden|spoilers?|[gd]m(-?only)?)(?![\w-])", re.IGNORECASE)


class Cell(NamedTuple):
    role: Role
    heading: str
    text: str
    as_note: str  # how it reads among the GM's notes


class Fields:
    """One note's cells."""

    def __init__(self, note: Note, cells: list[Cell], chosen: Mapping[str, Role]) -> None:
        self.note, self.cells, self._chosen = note, cells, chosen
        self.tags = [
            tag
            for cell in cells
            if cell.role == "tags"
            for each in cell.text.split(",")
            if (tag := each.strip().lstrip("#"))
        ]

    def first(self, role: Role) -> str:
        return next((cell.text for cell in self.cells if cell.role == role), "")

    def has_chosen(self, role: Role) -> bool:
        return role in self._chosen.values()

    def take(self, *headings: str) -> str:
        """Removes and returns the first property with one of these headings that has no role."""
        for cell in self.cells:
            if cell.role == "other" and cell.heading in headings and not cell.as_note.startswith("#"):
                self.cells.remove(cell)
                return cell.text
        return ""

    def visibility(self, report: ImportReport) -> Visibility | None:
        """The most secret of those that the note gives."""
        found = {_visibility(cell, report) for cell in self.cells if cell.role == "visibility"}
        tags = " ".join(f"#{tag.rpartition('/')[2]}" for tag in self.tags)
        if self.note.is_damaged or _SECRET_TAG.search(f"{tags} {self.note.body}"):
            return "secret"
        order: tuple[Visibility, ...] = ("secret", "hidden", "obvious")
        return next((each for each in order if each in found), None)

    def texts(self, used: Iterable[Role]) -> tuple[str, str]:
        """The players' text and the GM's. The GM's has every cell but the first of each role in `used`."""
        unseen, players, gm = set(used), [], []
        for cell in self.cells:
            if cell.role == "notes":
                players.append(cell.text)
            elif cell.role in unseen:
                unseen.remove(cell.role)
            elif cell.role not in ("ignore", "visibility"):
                gm.append(cell.as_note)
        return paragraphs(*players), paragraphs(*gm, *self.note.comments)


class NoteColumns:
    """The columns of a folder's notes. `chosen` has the GM's roles, by heading."""

    def __init__(self, chosen: Mapping[str, Role], report: ImportReport) -> None:
        self._chosen = {heading.lower(): role for heading, role in chosen.items()}
        self._report = report
        self._counts: Counter[str] = Counter()
        self._roles: dict[str, Role] = {}

    @property
    def offered(self) -> dict[str, Role]:
        """The commonest columns, in the order in which they were met."""
        common = {heading for heading, _ in self._counts.most_common(_MAX_OFFERED)}
        return {heading: role for heading, role in self._roles.items() if heading in common}

    def fields(self, note: Note, sections: list[Section], layout: Mapping[str, Role]) -> Fields:
        """`layout` has the roles that a plugin gives to its headings."""
        cells = []
        for key in note.properties:
            if (text := note.value(key)) and key not in _FOR_DISPLAY:
                heading = "".join(texts_of(key))
                role = self._role(heading, _OF_A_PLUGIN.get(key) or _property_role(heading, text))
                cells.append(_cell(role, heading, text, f"{heading}: {text}"))
        secret_level = 0
        for section in sections:
            if section.level <= secret_level:
                secret_level = 0
            if not secret_level and is_secret_title(section.title):
                secret_level = section.level
            cells += self._section_cells(note, section, layout, is_secret=bool(secret_level))
        if not layout:
            cells += self._inline_cells(note)
        if note.comments and not note.is_damaged:
            self._report.add("Comments, which go to the end of the GM’s notes", str(note.path))
        return Fields(note, cells, self._chosen)

    def _role(self, heading: str, usual: Role) -> Role:
        role = self._chosen.get(heading, usual)
        if role == "ignore" and heading not in self._counts:
            self._report.add("Columns that were left out", heading)
        self._counts[heading] += 1
        self._roles.setdefault(heading, role)
        return role

    def _section_cells(
        self, note: Note, section: Section, layout: Mapping[str, Role], is_secret: bool
    ) -> list[Cell]:
        heading = section.title.lower()
        is_title = section.level == 1 and folded_name(heading) == folded_name(note.name)
        if not heading or is_title:
            return [Cell("gm-notes", "", section.text, section.text)]
        if not section.text:
            return [Cell("gm-notes", "", "", section.line)]
        role = self._role(heading, layout.get(heading) or _heading_role(heading))
        if role != "notes" or is_secret:
            return [_cell("other" if role == "notes" else role, heading, section.text, section.whole)]
        text, rest = split_at_rule(section.text)
        return [Cell(role, heading, text, section.whole), Cell("gm-notes", "", rest, rest)]

    def _inline_cells(self, note: Note) -> list[Cell]:
        """Their lines stay in the text."""
        cells = []
        for name, mark, text in _INLINE_FIELD.findall(note.body):
            heading = name.strip().lower()
            usual = _property_role(heading, text)
            if mark == "::" or usual in ("terrain", "hex", "visibility"):
                role = self._role(heading, usual)
                cells.append(_cell("other" if role == "notes" else role, heading, text.strip(), ""))
        return cells


def _cell(role: Role, heading: str, text: str, as_note: str) -> Cell:
    if role in ("name", "kind", "terrain", "hex") and (len(text) > _LONGEST_VALUE or "\n" in text):
        role = "other"
    if role in ("name", "kind", "terrain"):
        text = WIKI_LINK.sub(lambda link: name_in(link[0]), text).strip()
    return Cell(role, heading, text, as_note)


def _property_role(heading: str, text: str) -> Role:
    if meaning_of(heading) in ("hidden", "known") and yes_or_no(text) is not None:
        return "visibility"
    role = role_of(heading)
    # A note's own name is its file's. Its `location` or `town` is where it is.
    is_whereabouts = role == "name" and heading not in ("name", "title", "nom", "nome", "nombre")
    return "other" if not role or is_whereabouts else role


def _heading_role(heading: str) -> Role:
    if _FOR_PLAYERS.fullmatch(heading):
        return "notes"
    role = role_of(heading)
    return role if role in ("notes", "terrain") else "other"


def _visibility(cell: Cell, report: ImportReport) -> Visibility | None:
    word, meaning = cell.text.strip().casefold(), meaning_of(cell.heading)
    if word == "hidden":
        return "hidden"
    if word == "secret" or marks_secret(cell.heading, word):
        return "secret"
    if word in ("obvious", "public", "players") or (meaning == "known" and yes_or_no(word)):
        return "obvious"
    if meaning == "hidden" and yes_or_no(word) is False:
        return None
    report.add("Visibilities other than obvious, hidden or secret, taken as secret", cell.text)
    return "secret"
