"""Draws the places of quests and rumours, and the players' pins, as tags that point at their hexes."""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import Literal, NamedTuple, TypeVar

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPainterPath

from hexdesk.grid import ACROSS, Hex, Layout, Point
from hexdesk.identity_cache import identity_cache
from hexdesk.model.campaign import Campaign
from hexdesk.model.entries import Entry
from hexdesk.model.map import Map
from hexdesk.model.party import Party, PlayerPin
from hexdesk.render.core.hex_arrays import centres_of
from hexdesk.render.core.shapes import Floats, pen
from hexdesk.render.core.snapshot import MapSnapshot
from hexdesk.render.core.sprites import draw_fixed_size
from hexdesk.render.core.text import HaloText
from hexdesk.render.labels.collisions import LabelPlacement
from hexdesk.render.labels.paint import place_labels
from hexdesk.render.overlays.tokens import INK, PAPER, bold_text

T = TypeVar("T")
MarkKind = Literal["quest", "rumour", "pin"]

_SIGNS: dict[MarkKind, str] = {"quest": "!", "rumour": "?", "pin": "•"}
_COLOURS: dict[MarkKind, str] = {"quest": "#9a5b00", "rumour": "#6b4a9e", "pin": "#1f6f78"}
# In pixels a hex. The GM's map has every name on it, which the tags would cover.
_SIGNS_FROM, _WORDS_FROM, _GM_WORDS_FROM = 12.0, 26.0, 48.0
_MAX_LETTERS = 32
_MAX_IN_HEX = 3
_CROWDED = 150  # hexes with tags, beyond which a map shows only some until it is zoomed in
_CROWDED_SPACING = 64  # pixels
_MIN_TEXT_PIXELS, _MAX_TEXT_PIXELS = 12, 120


class _Side(NamedTuple):
    """Which way a tag lies from its tip: -1, 0 or 1 across, and -1 or 1 down."""

    across: int
    down: int


_SIDES = [_Side(across, down) for down in (-1, 1) for across in (0, 1, -1)]
_TIP_REACHES = (0.2 * ACROSS, 0.05 * ACROSS, 0.45 * ACROSS)  # from the hex's centre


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
    painter: QPainter,
    rect: QRectF,
    scale: float,
    snapshot: MapSnapshot,
    marks: EntryMarks,
    for_gm: bool = False,
) -> None:
    """Zoomed out, only their signs are drawn. The players' grow with the hexes, to be read from afar."""
    hex_pixels, layout = ACROSS * scale, snapshot.hex_map.layout
    if hex_pixels < _SIGNS_FROM or not marks:
        return
    pixels = (
        _MIN_TEXT_PIXELS if for_gm else min(max(round(hex_pixels / 4.5), _MIN_TEXT_PIXELS), _MAX_TEXT_PIXELS)
    )
    reach = _MAX_LETTERS * pixels / scale
    stacks, centres = _stacks_and_centres(marks, layout, _intern(_spacing(len(marks), scale)))
    half = np.array([rect.width(), rect.height()]) / 2 + (reach, reach / 5 + ACROSS)
    is_near = (abs(centres - (rect.center().x(), rect.center().y())) <= half).all(axis=1)
    labels = place_labels(snapshot, scale)
    for index in np.flatnonzero(is_near).tolist():
        here, (x, y) = stacks[index], centres[index].tolist()
        with_words = hex_pixels >= (_GM_WORDS_FROM if for_gm and here[0].kind != "pin" else _WORDS_FROM)
        rows = list(_rows(here, with_words))
        width = max(_pill(painter.font(), text, pixels, 0)[1].width() for _, text in rows)
        size = width / scale, (0.5 + 1.5 * len(rows)) * pixels / scale
        tip, side = _clear_place(labels, (x, y), size)
        for row, (mark, text) in enumerate(rows):
            _draw_tag(painter, scale, tip, mark, text, pixels, row, side)


@lru_cache(256)
def _clear_place(labels: LabelPlacement, centre: Point, size: Point) -> tuple[Point, _Side]:
    """The tip and side of a stack of tags of this size that covers least of the names."""
    (x, y), (width, height) = centre, size
    near = labels.within((x - width, y - height - ACROSS, x + width, y + height + ACROSS))
    names = [box for label in near if isinstance(label.content, HaloText) for box in label.boxes]

    def covered(place: tuple[float, _Side]) -> float:
        reach, (across, down) = place
        left, top = x + (across - 1) * width / 2, y + down * reach + (down - 1) * height / 2
        return sum(
            max(0, min(x1, left + width) - max(x0, left)) * max(0, min(y1, top + height) - max(y0, top))
            for x0, y0, x1, y1 in names
        )

    reach, side = min(product(_TIP_REACHES, _SIDES), key=covered)
    return (x, y + side.down * reach), side


def _spacing(count: int, scale: float) -> int:
    """The side of the squares, in scene units, that get only one hex's tags each; 0 draws them all."""
    side = _CROWDED_SPACING / scale
    return (
        0 if count <= _CROWDED or side <= ACROSS else int(ACROSS * 2 ** math.ceil(math.log2(side / ACROSS)))
    )


@identity_cache(4)
def _stacks_and_centres(
    marks: EntryMarks, layout: Layout, spacing: int
) -> tuple[list[list[EntryMark]], Floats]:
    """Where they are thinned out, pins stay, since they are listed first."""
    stacks, centres = list(marks.values()), centres_of(layout, marks)
    if not spacing:
        return stacks, centres
    _, kept = np.unique(centres // spacing, axis=0, return_index=True)
    return [stacks[index] for index in kept.tolist()], centres[kept]


def _pill(base: QFont, text: str, pixels: int, row: int, side: _Side = _SIDES[0]) -> tuple[QFont, QRectF]:
    """A tag's font, and its rectangle in pixels from the tip."""
    font, length = bold_text(base, pixels, text)
    height = 1.5 * pixels
    pill = QRectF(0, 0, max(height, length + 0.9 * pixels), height)
    pill.moveCenter(
        QPointF(side.across * pill.width() / 2, side.down * (0.5 * pixels + (row + 0.5) * height))
    )
    return font, pill


def _draw_tag(
    painter: QPainter,
    scale: float,
    tip: Point,
    mark: EntryMark,
    text: str,
    pixels: int,
    row: int,
    side: _Side,
) -> None:
    """The first row has a point at `tip`, and the others are stacked on it."""
    font, pill = _pill(painter.font(), text, pixels, row, side)
    height, point = pill.height(), 0.5 * pixels
    colour = _COLOURS[mark.kind]

    def draw(canvas: QPainter) -> None:
        outline, pointer = QPainterPath(), QPainterPath()
        outline.addRoundedRect(pill, height / 2, height / 2)
        if not row:
            pointer.addPolygon(
                [
                    QPointF(0, 0),
                    *(QPointF((x + 1.5 * side.across) * point, 2 * side.down * point) for x in (-1, 1)),
                ]
            )
        canvas.setPen(pen(PAPER if mark.is_known else colour, 1.5))
        canvas.setBrush(QColor(colour if mark.is_known else PAPER))
        canvas.drawPath(outline.united(pointer))
        canvas.setFont(font)
        canvas.setPen(QColor(PAPER if mark.is_known else INK))
        canvas.drawText(pill, Qt.AlignmentFlag.AlignCenter, text)

    box = pill.adjusted(-2, -point - 2, 2, point + 2)
    draw_fixed_size(
        painter, scale, tip, ("tag", font.key(), text, colour, mark.is_known, row, side), box, draw
    )


def _rows(marks: list[EntryMark], with_words: bool) -> Iterator[tuple[EntryMark, str]]:
    if not with_words:
        yield marks[0], "".join(dict.fromkeys(_SIGNS[mark.kind] for mark in marks))
        return
    shown = marks if len(marks) <= _MAX_IN_HEX else marks[: _MAX_IN_HEX - 1]
    for mark in shown:
        words = mark.text if len(mark.text) <= _MAX_LETTERS else f"{mark.text[: _MAX_LETTERS - 1]}…"
        remark = f" ({mark.remark})" if mark.remark else ""
        yield mark, f"{_SIGNS[mark.kind]} {words}{remark}".strip()
    if len(shown) < len(marks):
        yield marks[len(shown)], f"and {len(marks) - len(shown)} more"
