"""Text with a halo, straight or on an arc."""

import math
import unicodedata
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPaintEngine, QPainter, QPainterPath

from hexdesk.render.core.hex_arrays import xy_pairs
from hexdesk.render.core.shapes import Box, Floats, pen, warp_path
from hexdesk.render.core.style import with_opacity

_SERIFS = ["Palatino Linotype", "Palatino", "P052", "Book Antiqua", "Georgia", "Noto Serif", "DejaVu Serif"]
_EM = 48  # text is laid out once, at this size, and scaled
HALO_OPACITY = 0.85
_LEADING = 1.12
_CAP_HEIGHT = 0.68
_MOST_CHARACTERS = 400


class FontFace(NamedTuple):
    """A font's weight, slant, case and spacing, without its size."""

    bold: bool = False
    italic: bool = False
    capitals: bool = False
    spacing: float = 0.0  # between letters, in ems
    plain: bool = False  # the system's own face, for small figures


@lru_cache(maxsize=64)
def font_of(face: FontFace, pixels: int = _EM) -> QFont:
    font = QFont()
    if not face.plain:
        font.setFamilies(_SERIFS)
        font.setStyleHint(QFont.StyleHint.Serif)
    font.setPixelSize(pixels)
    font.setBold(face.bold)
    font.setItalic(face.italic)
    font.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, face.spacing * pixels)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    # Colour fringes would show on a sprite, and in an export.
    font.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    return font


class TextLayout:
    """Lines of text laid out and centred on the origin. Its width and height are in ems."""

    def __init__(self, text: str, face: FontFace) -> None:
        text = text if len(text) <= _MOST_CHARACTERS else text[: _MOST_CHARACTERS - 1] + "…"
        lines = (text.upper() if face.capitals else text).expandtabs(1).strip().splitlines() or [""]
        if not text.isascii() and any(unicodedata.bidirectional(letter) == "AL" for letter in text):
            face = face._replace(spacing=0.0)  # Arabic letters must join
        self.font = font_of(face)
        metrics = QFontMetricsF(self.font)
        widths = [metrics.horizontalAdvance(line) - face.spacing * _EM for line in lines]
        top = (_CAP_HEIGHT - (len(lines) - 1) * _LEADING) / 2
        self.lines = [
            (QPointF(-width / 2, (top + index * _LEADING) * _EM), line)
            for index, (width, line) in enumerate(zip(widths, lines, strict=True))
        ]
        self.width, self.height = max(0, *widths) / _EM, 1 + (len(lines) - 1) * _LEADING
        # An emoji may have no outline to bend.
        self.bendable = text.isascii() or all(unicodedata.category(letter) != "So" for letter in text)

    @cached_property
    def outline(self) -> QPainterPath:
        path = QPainterPath()
        path.setFillRule(Qt.FillRule.WindingFill)
        for start, line in self.lines:
            path.addText(start, self.font, line)
        return path


layout_text = lru_cache(maxsize=1024)(TextLayout)


def max_widths(texts: list[str], face: FontFace) -> Floats:
    """An upper bound on each text's width in ems, which needs no font."""
    letters = np.fromiter(map(len, texts), float).clip(max=_MOST_CHARACTERS)
    each = np.where(np.fromiter(map(str.isascii, texts), bool), 1.05, 1.6) + face.spacing
    return np.asarray(letters * each)


@dataclass(frozen=True)
class HaloText:
    """A piece of text with its font, colours, angle and bend, centred on the origin."""

    text: str
    face: FontFace
    size: float  # an em, in scene units
    colour: str
    halo: str = ""
    angle: float = 0.0  # degrees clockwise
    bend: float = 0.0  # one over the arc's radius; above 0, the ends dip

    @cached_property
    def _layout(self) -> TextLayout:
        return layout_text(self.text, self.face)

    @property
    def width(self) -> float:
        return self._layout.width * self.size

    @property
    def height(self) -> float:
        return self._layout.height * self.size

    def _bend_points(self, points: Floats, scale: float = 1) -> Floats:
        """Points of the straight text, moved onto its arc."""
        if not self.bend or not self._layout.bendable:
            return points
        radius = scale / self.bend
        turn, reach = points[:, 0] / radius, radius - points[:, 1]
        return xy_pairs(reach * np.sin(turn), radius - reach * np.cos(turn))

    @cached_property
    def boxes(self) -> list[Box]:
        """Upright boxes that cover the letters."""
        x, y = self.width / 2, self.height / 2
        if not self.angle and not self.bend:
            return [(-x, -y, x, y)]
        cuts = np.linspace(-x, x, min(24, math.ceil(x / y) + 1) + 1)
        corners = xy_pairs(np.repeat(cuts, 2), np.tile([-y, y], len(cuts)))
        cos, sin = math.cos(math.radians(self.angle)), math.sin(math.radians(self.angle))
        edges = (self._bend_points(corners) @ [[cos, sin], [-sin, cos]]).reshape(-1, 2, 2)
        pieces = np.concatenate([edges[:-1], edges[1:]], axis=1)
        return list(map(tuple, np.hstack([pieces.min(1), pieces.max(1)]).tolist()))

    @cached_property
    def bounds(self) -> QRectF:
        """A rectangle round the text, with room for the halo, accents and descenders."""
        x0, y0, x1, y1 = zip(*self.boxes, strict=True)
        room = self.size * 0.45
        return QRectF(QPointF(min(x0) - room, min(y0) - room), QPointF(max(x1) + room, max(y1) + room))

    @property
    def halo_width(self) -> float:
        return min(self.size * 0.135, 3 + self.size * 0.07)

    def draw(self, painter: QPainter) -> None:
        scale, layout = self.size / _EM, self._layout
        # SVG's own text would lose its spacing, and its font on another computer.
        svg = painter.paintEngine().type() == QPaintEngine.Type.SVG
        outlined = layout.bendable and (self.bend or svg)
        painter.save()
        painter.rotate(self.angle)
        painter.scale(scale, scale)
        if outlined or self.halo:
            outline = warp_path(layout.outline, lambda xy: self._bend_points(xy, 1 / scale))
        if self.halo:
            painter.strokePath(
                outline, pen(with_opacity(self.halo, HALO_OPACITY), 2 * self.halo_width / scale)
            )
        if outlined:
            painter.fillPath(outline, QColor(self.colour))
        else:
            painter.setFont(layout.font)
            painter.setPen(QColor(self.colour))
            for start, line in layout.lines:
                painter.drawText(start, line)
        painter.restore()
