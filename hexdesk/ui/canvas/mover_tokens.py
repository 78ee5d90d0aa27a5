"""Draws movers' tokens, for the GM and for the players. Each keeps clear of what else is in its hex."""

import cmath
import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QIcon, QPainter

from hexdesk.grid import ACROSS, Hex, Point
from hexdesk.model.map import Map
from hexdesk.model.movers import Mover, MoverKind
from hexdesk.render.core.shapes import pen, square
from hexdesk.render.core.sprites import draw_fixed_size
from hexdesk.render.core.style import with_opacity
from hexdesk.render.overlays.tokens import INK, PAPER, bold_text
from hexdesk.ui.widgets import icon

KIND_ICONS: dict[MoverKind, str] = {
    "caravan": "donkey",
    "patrol": "binoculars",
    "army": "sword-cross",
    "raiders": "axe-battle",
    "traveller": "hiking",
    "monster": "paw",
    "ship": "sail-boat",
}
# Clockwise from the east. A site's name lies below it, and a transport's token to its upper right.
_RING_DEGREES = (190, 10, 240, 300, 130, 60)
LOWER_RING = (15, 160, 65, 115)  # for the players' map, where a party makes way for a site by going above it
_MAX_NAME = 24  # characters
_LETTER_WIDTH = 6  # pixels, about, in a site's name
_MAX_HEXES_CLEARED = 3  # when more fit under a name, sites are too small to be read
_PALE = 0.62  # a colour that is lighter takes a dark symbol


class MoverToken(NamedTuple):
    """Where a mover is drawn."""

    mover: Mover
    at: Hex
    point: Point


def token_pixels(scale: float) -> int:
    return min(max(round(0.42 * ACROSS * scale), 19), 64)


def lay_out_tokens(
    hex_map: Map,
    scale: float,
    places: Iterable[tuple[Mover, Hex]],
    parties: Collection[Hex],
    degrees: Sequence[int] = _RING_DEGREES,
) -> list[MoverToken]:
    """A mover that has its hex to itself is in the middle. Otherwise it goes in a ring round that."""
    by_hex: defaultdict[Hex, list[Mover]] = defaultdict(list)
    for mover, at in places:
        by_hex[at].append(mover)
    size, tokens = token_pixels(scale) / scale, []
    for at, movers in by_hex.items():
        middle = complex(*hex_map.layout.centre(at))
        is_alone = len(movers) == 1 and at not in parties and not hex_map.sites_at(at)
        for index, mover in enumerate(movers):
            ring, slot = divmod(index, len(degrees))
            radius = 0 if is_alone else max(0.52 * ACROSS, 1.05 * size) + ring * size
            point = middle + cmath.rect(radius, math.radians(degrees[slot]))
            tokens.append(MoverToken(mover, at, (point.real, point.imag)))
    return tokens


def draw_token(painter: QPainter, scale: float, token: MoverToken, faint: bool = False) -> None:
    """One that players cannot see from afar has a broken rim."""
    mover, size = token.mover, token_pixels(scale)
    is_obvious = mover.visibility == "obvious"

    def draw(canvas: QPainter) -> None:
        canvas.setOpacity(0.5 if faint else 1)
        canvas.setPen(pen(INK, size / 22))
        canvas.setBrush(QColor(PAPER))
        canvas.drawRoundedRect(square(0, 0, size), size / 4, size / 4)
        canvas.setPen(Qt.PenStyle.NoPen)
        canvas.setBrush(QColor(mover.colour))
        canvas.drawRoundedRect(square(0, 0, size * 0.82), size / 5.5, size / 5.5)
        if not is_obvious:
            dashes = pen(INK, size / 9)
            dashes.setCapStyle(Qt.PenCapStyle.FlatCap)
            dashes.setDashPattern([1.3, 1.3])
            canvas.setPen(dashes)
            canvas.setBrush(Qt.BrushStyle.NoBrush)
            canvas.drawRoundedRect(square(0, 0, size * 0.92), size / 4.5, size / 4.5)
        symbol = icon(KIND_ICONS[mover.kind], INK if QColor(mover.colour).lightnessF() > _PALE else PAPER)
        large = symbol.pixmap(4 * size, state=QIcon.State.On)  # to stay sharp on a dense screen
        canvas.drawPixmap(square(0, 0, size * 0.76), large, QRectF(large.rect()))

    key = "mover", mover.kind, mover.colour, size, is_obvious, faint
    draw_fixed_size(painter, scale, token.point, key, square(0, 0, size * 1.1), draw)


def draw_names(
    painter: QPainter,
    scale: float,
    hex_map: Map,
    tokens: Sequence[MoverToken],
    parties: Collection[Hex],
    always: Collection[MoverToken] = (),
) -> None:
    """Each name goes where it hides no token, name, party or site, and is left out if there is no such side.

    Those of `always` are drawn even then.
    """
    size = token_pixels(scale)
    taken = [square(x * scale, y * scale, size) for x, y in (token.point for token in tokens)]
    taken += [square(x * scale, y * scale, 1.3 * size) for x, y in map(hex_map.layout.centre, parties)]
    for token in (*always, *(token for token in tokens if token not in always)):
        name = token.mover.name
        text = name if len(name) <= _MAX_NAME else f"{name[: _MAX_NAME - 1]}…"
        font, width = bold_text(painter.font(), max(11, size // 3), text)
        pill = QRectF(0, 0, width + 8, QFontMetricsF(font).height())
        across, down = (size + pill.width()) / 2 + 5, (size + pill.height()) / 2 + 2
        pill.moveCenter(QPointF())
        sides = [pill.translated(x, y) for x, y in ((0, -down), (0, down), (-across, 0), (across, 0))]
        in_the_way = [*taken, *_site_boxes(hex_map, scale, token.at, pill.width() + size)]
        origin = QPointF(*token.point) * scale
        free = (box for box in sides if not any(map(box.translated(origin).intersects, in_the_way)))
        if box := next(free, sides[0] if token in always else None):
            taken.append(box.translated(origin))
            _draw_name(painter, scale, token.point, text, font, box)


def _site_boxes(hex_map: Map, scale: float, near: Hex, reach: float) -> Iterator[QRectF]:
    """About where the symbols and names of sites are, in pixels, within `reach` pixels of a hex."""
    pixels = ACROSS * scale
    for at in hex_map.layout.disc(near, min(math.ceil(reach / pixels), _MAX_HEXES_CLEARED)):
        if sites := hex_map.sites_at(at):
            x, y = (value * scale for value in hex_map.layout.centre(at))
            half = _LETTER_WIDTH * len(sites[0].name) / 2
            yield square(x, y, 0.55 * pixels)
            yield QRectF(x - half, y + 0.33 * pixels, 2 * half, 12)


def _draw_name(painter: QPainter, scale: float, point: Point, text: str, font: QFont, box: QRectF) -> None:
    def draw(canvas: QPainter) -> None:
        canvas.setPen(Qt.PenStyle.NoPen)
        canvas.setBrush(with_opacity(INK, 0.78))
        canvas.drawRoundedRect(box, 4, 4)
        canvas.setFont(font)
        canvas.setPen(QColor(PAPER))
        canvas.drawText(box, Qt.AlignmentFlag.AlignCenter, text)

    draw_fixed_size(
        painter, scale, point, ("mover’s name", text, font.key(), box.left(), box.top()), box, draw
    )
