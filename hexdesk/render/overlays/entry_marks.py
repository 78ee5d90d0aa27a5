"""Draws the places of quests and rumours, and the players' pins, as small tags at the top of their hexes."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple, TypeVar

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from hexdesk.grid import ACROSS, Hex, Layout, Point
from hexdesk.identity_cache import identity_cache
from hexdesk.model.campaign import Campaign
from hexdesk.model.entries import Entry
from hexdesk.model.map import Map
from hexdesk.model.party import Party, PlayerPin
from hexdesk.render.overlays.tokens import draw_badge

T = TypeVar("T")
MarkKind = Literal["quest", "rumour", "pin"]

_SIGNS: dict[MarkKind, str] = {"quest": "!", "rumour": "?", "pin": "•"}
_COLOURS: dict[MarkKind, str] = {"quest": "#9a5b00", "rumour": "#6b4a9e", "pin": "#1f6f78"}
_SIGNS_FROM, _WORDS_FROM = 7.0, 26.0  # pixels a hex
_MAX_LETTERS = 32
_MAX_IN_HEX = 3
_ROW_PIXELS = 19
_REACH_PIXELS = 160


class EntryMark(NamedTuple):
    """One tag. One that the party does not know of is drawn hollow."""

    kind: MarkKind
    text: str
    is_known: bool = True
    remark: str = ""  # for the GM, such as "false"


EntryMarks = dict[Hex, list[EntryMark]]


def entry_marks(campaign: Campaign, hex_map: Map, party: Party | None) -> EntryMarks:
    """The party's pins, and the open quests and rumours. For the players, `campaign` must be their view."""
    ids = _intern((hex_map.id, "") if hex_map.id == campaign.maps[0].id else (hex_map.id,))
    return _marks(campaign.entries, party.pins if party else (), _intern(party.key if party else ""), ids)


@lru_cache(64)
def _intern(value: T) -> T:
    return value


@identity_cache(4)
def _marks(
    entries: tuple[Entry, ...], pins: tuple[PlayerPin, ...], party_key: str, map_ids: tuple[str, ...]
) -> EntryMarks:
    marks: EntryMarks = {}
    for pin in pins:
        if pin.map in map_ids:
            marks.setdefault(pin.at, []).append(EntryMark("pin", pin.text))
    for entry in entries:
        if entry.places and (entry.is_open_quest or entry.is_open_rumour):
            kind: MarkKind = "quest" if entry.kind == "quest" else "rumour"
            remark = entry.truth if kind == "rumour" and entry.truth != "true" else ""
            mark = EntryMark(kind, entry.name, entry.is_known_to(party_key), remark)
            for place in entry.places:
                if place.map in map_ids:
                    marks.setdefault(place.at, []).append(mark)
    return marks


def draw_entry_marks(
    painter: QPainter, rect: QRectF, scale: float, layout: Layout, marks: EntryMarks
) -> None:
    """Zoomed out, only their signs are drawn."""
    if ACROSS * scale < _SIGNS_FROM:
        return
    with_words = ACROSS * scale >= _WORDS_FROM
    reach = _REACH_PIXELS / scale + ACROSS
    near = rect.adjusted(-reach, -reach, reach, reach)
    for at, here in marks.items():
        x, y = layout.centre(at)
        if near.contains(x, y):
            _draw_stack(painter, scale, (x, y - 0.36 * ACROSS), here, with_words)


def _draw_stack(
    painter: QPainter, scale: float, foot: Point, marks: list[EntryMark], with_words: bool
) -> None:
    for row, (mark, text) in enumerate(_rows(marks, with_words)):
        shift = 0, -_ROW_PIXELS * row
        draw_badge(painter, scale, foot, text, _COLOURS[mark.kind], mark.is_known, shift)


def _rows(marks: list[EntryMark], with_words: bool) -> Iterator[tuple[EntryMark, str]]:
    if not with_words:
        yield marks[0], _SIGNS[marks[0].kind]
        return
    shown = marks if len(marks) <= _MAX_IN_HEX else marks[: _MAX_IN_HEX - 1]
    for mark in shown:
        words = mark.text if len(mark.text) <= _MAX_LETTERS else f"{mark.text[: _MAX_LETTERS - 1]}…"
        remark = f" ({mark.remark})" if mark.remark else ""
        yield mark, f"{_SIGNS[mark.kind]} {words}{remark}".strip()
    if len(shown) < len(marks):
        yield marks[len(shown)], f"and {len(marks) - len(shown)} more"
