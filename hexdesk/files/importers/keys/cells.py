"""Builds the entry for one hex from its cells, whether they come from a table or from prose."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from hexdesk.files.importers.common.headings import meaning_of
from hexdesk.files.importers.common.map_draft import ImportedEntry, ImportReport, Role
from hexdesk.files.importers.common.note_text import split_comments
from hexdesk.files.importers.common.vocabulary import VISIBILITY_WORDS, site_kind, yes_or_no
from hexdesk.files.importers.keys.hex_numbers import HexNumber, read_hex_numbers
from hexdesk.grid.numbering import format_hex_number
from hexdesk.model.features import SITE_KINDS
from hexdesk.model.record import Visibility

_LONGEST_NAME = 60
_EMPTY_MARKS = ("-", "–", "—", "n/a", "none", "(none)")
# A name with a remark, which may be a secret and so belongs in the GM's notes.
_NAME_WITH_REMARK = re.compile(r"(.{1,60}?)(?:\s\([^()]+\)|\s\[[^\[\]]+\]|\s[—–-]\s.+|:\s.+)")
_SECRET_MARK = re.compile(r"\b(secret(ly)?|hidden|[gd]m[- ]only|undiscovered)\b", re.IGNORECASE)
_PLACEHOLDER = re.compile(
    r"[?.*/_ -]+|\W*(unnamed|untitled|no ?name|nameless|unknown|unexplored|empty|blank|null|nil|nan|false|0"
    r"|nothing( here| of note)?|wilderness|tb[adc]|todo|placeholder|x+|(no|new) (feature|site|location|hex))"
    r"( hex| location| site)?[\W\d]*",
    re.IGNORECASE,
)
SEEN_BY_PLAYERS: tuple[Role, ...] = ("name", "notes", "tags")


class KeyRow(NamedTuple):
    """One row of a hex key: its hex number, its terrain's name and its entry."""

    number: HexNumber
    terrain: str
    entry: ImportedEntry


class KeyCell(NamedTuple):
    """One cell of a row, with its column's role and heading."""

    role: Role
    heading: str  # empty where the column has none
    text: str


def build_row(number: HexNumber, cells: list[KeyCell], report: ImportReport, exact: bool = False) -> KeyRow:
    """Builds a row from its cells. A cell that fits no field goes into the GM's notes, under its heading.

    `exact` is for a key that Hexdesk exported, whose cells are taken as they are.
    """
    single: dict[Role, str] = {}
    tags: list[str] = []
    notes: dict[Role, list[str]] = {"notes": [], "gm-notes": []}
    visibility: Visibility | None = None
    for role, heading, text in cells if exact else _tidy_cells(number, cells, report):
        if role == "visibility":
            visibility = visibility if visibility == "secret" else _read_visibility(heading, text, report)
        elif not text or role in ("hex", "column", "row", "ignore"):
            continue
        elif role == "tags":
            tags += filter(None, map(str.strip, re.split("," if exact else "[,;\n]", text)))
        elif role in notes:
            notes[role].append(text)
        elif role != "other" and role not in single and (exact or _fits_role(role, text)):
            single[role] = text
        else:
            notes["gm-notes"].append(f"{heading}: {text}" if heading else text)
    if not exact and any(_SECRET_MARK.fullmatch(tag.lstrip("#")) for tag in tags):
        visibility = "secret"
    kind = single.get("kind", "")
    if kind.casefold() in SITE_KINDS:
        kind = kind.casefold()
    elif not exact:
        kind = site_kind(kind)
    name, terrain = single.get("name", ""), " ".join(single.get("terrain", "").split())
    if not exact and name.casefold() == terrain.casefold():
        name = ""
    players_notes, gm_notes = "\n\n".join(notes["notes"]), "\n\n".join(notes["gm-notes"])
    return KeyRow(
        number,
        terrain,
        ImportedEntry(number.at, name, kind, visibility, tuple(tags), players_notes, gm_notes),
    )


def _tidy_cells(number: HexNumber, cells: list[KeyCell], report: ImportReport) -> Iterator[KeyCell]:
    """The cells without placeholders, and with what is meant for the GM moved into the GM's notes."""
    for role, heading, text in cells:
        if text.lower() in _EMPTY_MARKS and role != "visibility":
            continue
        if role in SEEN_BY_PLAYERS:
            text, comments = split_comments(text)
            text = text.strip()
            yield from (KeyCell("gm-notes", "", comment) for comment in comments)
        if role in ("name", "terrain") and len(text) <= _LONGEST_NAME:
            text = " ".join(text.split())
        if role == "name" and _is_placeholder(number, text):
            report.add(
                "Placeholder names, which make no site",
                f"{format_hex_number(number.at, number.style)} {text}",
            )
        elif role == "name" and (match := _NAME_WITH_REMARK.fullmatch(text)):
            yield KeyCell("name", heading, match[1].strip())
            yield KeyCell("gm-notes", "", text)
            if _SECRET_MARK.search(text[match.end(1) :]):
                yield KeyCell("visibility", "", "secret")
        else:
            yield KeyCell(role, heading, text)


def _is_placeholder(number: HexNumber, name: str) -> bool:
    if _PLACEHOLDER.fullmatch(name):
        return True
    named = read_hex_numbers([name])[0] if name[-1:].isdigit() else None
    return bool(named and named.at == number.at and not named.rest)


def _read_visibility(heading: str, text: str, report: ImportReport) -> Visibility | None:
    """Under a heading such as "Secret" or "Known", a cell says yes or no, and an empty one says no."""
    meaning, answer = meaning_of(heading), yes_or_no(text or "no")
    if meaning in ("hidden", "known") and answer is not None:
        if answer == (meaning == "hidden"):
            return "secret"
        return "obvious" if meaning == "known" else None
    if text and text.casefold() not in VISIBILITY_WORDS:
        report.add("Visibilities other than obvious, hidden or secret, taken as secret", text)
        return "secret"
    return VISIBILITY_WORDS.get(text.casefold())


def _fits_role(role: Role, text: str) -> bool:
    if role == "kind":
        return bool(site_kind(text))
    return len(text) <= _LONGEST_NAME and "\n" not in text
