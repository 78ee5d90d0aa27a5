"""Draws movers' tokens, for the GM and for the players. Each keeps clear of what else is in its hex."""

import cmath
import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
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
_MAX_NAME = 24  # characters
_PALE = 0.62  # a colour that is lighter takes a dark symbol


class MoverToken(NamedTuple):
    """Where a mover is drawn."""

    mover: Mover
    at: Hex
    point: Point


def token_pixels(scale: float) -> int:
    return min(max(round(0.42 * ACROSS * scale), 19), 64)


def lay_out_tokens(
    hex_map: Map, scale: float, places: Iterable[tuple[Mover, Hex]], parties: Collection[Hex]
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
            ring, slot = divmod(index, len(_RING_DEGREES))
            radius = 0 if is_alone else max(0.44 * ACROSS, 0.95 * size) + ring * size
            point = middle + cmath.rect(radius, math.radians(_RING_DEGREES[slot]))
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
    painter: QPainter, scale: float, tokens: Sequence[MoverToken], named: Iterable[MoverToken]
) -> None:
    """Each name goes above or below its token, and is left out if it would hide another name or token."""
    size = token_pixels(scale)
    taken = [square(x * scale, y * scale, size) for x, y in (token.point for token in tokens)]
    for token in named:
        name = token.mover.name
        text = name if len(name) <= _MAX_NAME else f"{name[: _MAX_NAME - 1]}…"
        font, width = bold_text(painter.font(), max(11, size // 3), text)
        height = QFontMetricsF(font).height()
        for top in (-size / 2 - height - 2, size / 2 + 2):
            box = QRectF(-width / 2 - 4, top, width + 8, height)
            on_screen = box.translated(token.point[0] * scale, token.point[1] * scale)
            if not any(map(on_screen.intersects, taken)):
                taken.append(on_screen)
                _draw_name(painter, scale, token.point, text, font, box)
                break


def _draw_name(painter: QPainter, scale: float, point: Point, text: str, font: QFont, box: QRectF) -> None:
    def draw(canvas: QPainter) -> None:
        canvas.setPen(Qt.PenStyle.NoPen)
        canvas.setBrush(with_opacity(INK, 0.78))
        canvas.drawRoundedRect(box, 4, 4)
        canvas.setFont(font)
        canvas.setPen(QColor(PAPER))
        canvas.drawText(box, Qt.AlignmentFlag.AlignCenter, text)

    draw_fixed_size(painter, scale, point, ("mover’s name", text, font.key(), box.top()), box, draw)
