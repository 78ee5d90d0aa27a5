"""Works out what a plain note is about: a hex, a site, or a person, faction, quest or rumour."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from hexdesk.files.importers.common.map_draft import ImportReport
from hexdesk.files.importers.common.vocabulary import look_up, site_kind, words
from hexdesk.files.importers.keys.hex_numbers import HexNumber, read_hex_numbers
from hexdesk.files.importers.notes.columns import Fields
from hexdesk.files.importers.notes.draft import whole_number
from hexdesk.files.importers.notes.note import Note
from hexdesk.files.importers.notes.syntax import name_in
from hexdesk.grid import Hex
from hexdesk.model.entries import EntryKind
from hexdesk.model.note_links import fold_for_search

# In lower case, without accents or a plural s.
_ENTRY_SYNONYMS: dict[EntryKind, str] = {
    "person": "people npc character villain personen nsc personnage pnj personaje personagem personagen "
    "pessoa persona personaggi",
    "faction": "organisation organization guild cult fraktion fraktionen faccion faccione faccao faccoe "
    "fazione fazioni",
    "quest": "mission adventure job auftrag auftrage quete mision misione missao missoe missione missioni",
    "rumour": "rumor gerucht geruchte rumeur rumore boato",
    "note": "session journal daily diary",
}
_ENTRY_WORDS = {word: kind for kind, others in _ENTRY_SYNONYMS.items() for word in (kind, *others.split())}
_PLACE_WORDS = dict.fromkeys(("location", "place", "site", "feature", "poi", "orte", "lieux", "lugare"), True)
_NUMBER = r"-?\d{1,4}(?:[.,_-] ?-?\d{1,4})?(?<=\d)|\d{6}|(?-i:[A-Z]{1,2})\d{1,3}"
_NUMBER_FIRST = re.compile(rf"(hex[ _#-]*)?({_NUMBER})(?![.,_-]?\d)(?:[ _.:–—-]+(.*))?", re.IGNORECASE)
_NUMBER_LAST = re.compile(rf"(.{{1,80}}?) *[(\[](hex *)?({_NUMBER})[)\]]", re.IGNORECASE)
_HEX_WORD = re.compile(r"(?<![a-z])hex(es|e|agons?|key|feld\w*|[aá]gonos?)?(?![a-z])", re.IGNORECASE)
_PADDED = re.compile(r"0\d{3}(\d\d)?|0\d[._]\d\d")


class NoteHex(NamedTuple):
    """A note's hex, and the name that its file gives to what is there."""

    number: HexNumber
    name: str
    is_sure: bool


def hex_in(text: str) -> HexNumber | None:
    """The hex in a property or a cell, such as "0304", "3_4" or "[[Hex 0304]]"."""
    return read_hex_numbers([name_in(text)[:100]])[0]


def find_hexes(notes: dict[Note, Fields], report: ImportReport) -> dict[Note, NoteHex]:
    """A name such as 1204 may be a year. It is a hex only in a folder where other notes surely are."""
    found = {note: each for note, fields in notes.items() if (each := _hex_of(note, fields, report))}
    folders = {(note.path.parent, each.number.style) for note, each in found.items() if each.is_sure}
    for note, each in list(found.items()):
        if each.is_sure:
            continue
        if (note.path.parent, each.number.style) in folders:
            report.add("Notes taken for hexes, like those beside them", str(note.path))
        else:
            report.add("Notes whose names may be hex numbers, kept as plain notes", str(note.path))
            del found[note]
    return found


def entry_kind(note: Note, fields: Fields) -> tuple[EntryKind, bool] | None:
    """The kind that a note's type, a tag or its folder names, and whether it is the type that does."""
    for index, clue in enumerate(_clues(note, fields)):
        if kinds := [kind for word in words(fold_for_search(clue)) if (kind := look_up(word, _ENTRY_WORDS))]:
            return kinds[-1], index == 0
        if place_kind([clue]):
            break
    return None


def site_kind_of(note: Note, fields: Fields) -> str:
    return place_kind(_clues(note, fields))


def place_kind(clues: Iterable[str]) -> str:
    """The kind of site that the first telling clue names; empty if none says that it is a place."""
    for clue in clues:
        if kind := site_kind(clue):
            return kind
        if any(look_up(word, _PLACE_WORDS) for word in words(clue)):
            return "landmark"
    return ""


def _clues(note: Note, fields: Fields) -> list[str]:
    """The most telling first."""
    return [
        fields.first("kind"),
        *reversed(note.path.parent.parts[-1:]),
        *fields.tags,
        *reversed(note.path.parent.parts[:-1]),
    ]


def _hex_of(note: Note, fields: Fields, report: ImportReport) -> NoteHex | None:
    says_hex = any(map(_HEX_WORD.search, [note.path.parent.name, fields.first("kind"), *fields.tags]))
    says_hex = says_hex or bool(fields.first("terrain"))
    named = _hex_in_name(note.name, says_hex)
    name = named.name if named else note.name
    if text := fields.first("hex"):
        if number := hex_in(text):
            return NoteHex(number, name, True)
        report.add("Hex numbers that could not be read", f"{text}, in {note.path}")
    column, row = whole_number(fields.first("column")), whole_number(fields.first("row"))
    # An x and a y may also be a place on a picture.
    is_keyed = says_hex or "hex-q" in note.properties or fields.has_chosen("column")
    if column is not None and row is not None and is_keyed and max(abs(column), abs(row)) < 10_000:
        return NoteHex(HexNumber(Hex(column, row), "0304", True), name, True)
    return named


def _hex_in_name(file_name: str, says_hex: bool) -> NoteHex | None:
    if match := _NUMBER_FIRST.fullmatch(file_name):
        word, digits, name = match.groups()
    elif match := _NUMBER_LAST.fullmatch(file_name):
        name, word, digits = match.groups()
    else:
        return None
    if not (number := hex_in(digits)):
        return None
    if "_" in digits:
        number = number._replace(style="0304")
    return NoteHex(number, (name or "").strip(), bool(word or says_hex or _PADDED.fullmatch(digits)))
