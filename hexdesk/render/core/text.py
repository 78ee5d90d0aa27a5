"""The map's fonts, and text with a halo, straight or on an arc."""

import math
import unicodedata
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

import fontpkg_cinzel
import fontpkg_spectral
import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QFontMetricsF, QPaintEngine, QPainter, QPainterPath

from hexdesk.render.core.hex_arrays import xy_pairs
from hexdesk.render.core.shapes import Box, Floats, curve_pen, pen, warp_path
from hexdesk.render.core.style import with_opacity

_EM = 48  # text is laid out once, at this size, and scaled
HALO_OPACITY = 0.8
_HALO_STROKES = ((0.17, 0.16), (0.115, 0.25), (0.06, 0.5))  # the reach in ems, and the opacity
_SIDE_ROOM = 0.16  # in ems, so that two names side by side do not read as one
_LEADING = 1.02
_CAP_HEIGHT = 0.62
_MAX_CHARACTERS = 400
_STYLES = ("Medium", "MediumItalic", "SemiBoldItalic", "Bold", "BoldItalic")
_THICKENING = {False: 0.012, True: 0.046}  # of capitals, in ems, by whether they are bold
_WITH_ITALICS = ("LATIN", "GREEK", "CYRILLIC")


class FontFace(NamedTuple):
    """A font's weight, slant, case and spacing, without its size."""

    bold: bool = False
    italic: bool = False
    capitals: bool = False  # the display face, whose small letters are small capitals
    spacing: float = 0.0  # between letters, in ems
    plain: bool = False  # the system's own face


@cache
def _load_fonts() -> None:
    """The fonts come from packages, so that every machine gives the same page."""
    files = [fontpkg_spectral.ROOT / "files" / f"Spectral-{style}.ttf" for style in _STYLES]
    for file in (*files, *fontpkg_cinzel.ROOT.glob("files/*.ttf")):
        QFontDatabase.addApplicationFont(str(file))


@lru_cache(maxsize=128)
def font_of(face: FontFace, pixels: int = _EM) -> QFont:
    font = QFont()
    if not face.plain:
        _load_fonts()
        families = [fontpkg_cinzel.FAMILY, fontpkg_spectral.FAMILY]
        font.setFamilies(families if face.capitals else families[1:])
        font.setStyleHint(QFont.StyleHint.Serif)
    # Qt 6.8 cannot ask for the display face's weights, so `HaloText` thickens it instead.
    if not face.capitals:
        usual = QFont.Weight.DemiBold if face.italic else QFont.Weight.Medium
        font.setWeight(QFont.Weight.Bold if face.bold else usual)
    font.setPixelSize(pixels)
    font.setItalic(face.italic)
    font.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, face.spacing * pixels)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    # Colour fringes would show on a sprite, and in an export.
    font.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    return font


def _suited_to_script(text: str, face: FontFace) -> tuple[str, FontFace]:
    """The text and face, changed as far as the text's script needs."""
    scripts = {unicodedata.name(letter, "").partition(" ")[0] for letter in text if letter.isalpha()}
    if face.capitals and scripts - {"LATIN"}:  # all that the display face has
        text, face = text.upper(), face._replace(capitals=False)
    if scripts.difference(_WITH_ITALICS):
        # A system's italics may lack these scripts, and many of them join their letters.
        face = face._replace(italic=False, spacing=face.spacing if "CJK" in scripts else 0.0)
    return text, face


class TextLayout:
    """Lines of text laid out and centred on the origin. Its width and height are in ems."""

    def __init__(self, text: str, face: FontFace) -> None:
        text = text if len(text) <= _MAX_CHARACTERS else text[: _MAX_CHARACTERS - 1] + "…"
        if not text.isascii():
            text, face = _suited_to_script(text, face)
        lines = text.expandtabs(1).strip().splitlines() or [""]
        self.font, self.thickening = font_of(face), _THICKENING[face.bold] if face.capitals else 0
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
    letters = np.fromiter(map(len, texts), float).clip(max=_MAX_CHARACTERS)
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

    @property
    def curve(self) -> int:
        """The degrees of a circle that it spans, up to a half."""
        return min(max(round(math.degrees(self.bend * self.width)), -180), 180)

    def curved(self, degrees: int) -> "HaloText":
        return replace(self, bend=math.radians(degrees) / max(self.width, 2 * self.size))

    def spaced(self, hundredths: int) -> "HaloText":
        """The text with this much more room between its letters."""
        return replace(self, face=self.face._replace(spacing=round(self.face.spacing + hundredths / 100, 2)))

    def _bend_points(self, points: Floats, scale: float = 1) -> Floats:
        """Points of the straight text, moved onto its arc."""
        if not self.bend or not self._layout.bendable:
            return points
        radius = scale / self.bend
        turn, reach = points[:, 0] / radius, radius - points[:, 1]
        return xy_pairs(reach * np.sin(turn), radius - reach * np.cos(turn))

    def edges(self, pieces: int, padding: float = 0) -> Floats:
        """The top and bottom of each cut that divides the text into equal pieces: (pieces + 1, 2, 2)."""
        x, y = self.width / 2 + padding, self.height / 2 + padding
        corners = xy_pairs(np.repeat(np.linspace(-x, x, pieces + 1), 2), np.tile([-y, y], pieces + 1))
        cos, sin = math.cos(math.radians(self.angle)), math.sin(math.radians(self.angle))
        return np.asarray((self._bend_points(corners) @ [[cos, sin], [-sin, cos]]).reshape(-1, 2, 2))

    @cached_property
    def boxes(self) -> list[Box]:
        """Upright boxes that cover the letters."""
        x, y = self.width / 2, self.height / 2
        if not self.angle and not self.bend:
            x += _SIDE_ROOM * self.size
            return [(-x, -y, x, y)]
        edges = self.edges(min(24, math.ceil(x / y) + 1))
        pieces = np.concatenate([edges[:-1], edges[1:]], axis=1)
        return list(map(tuple, np.hstack([pieces.min(1), pieces.max(1)]).tolist()))

    @cached_property
    def bounds(self) -> QRectF:
        """A rectangle round the text, with room for the halo, accents and descenders."""
        x0, y0, x1, y1 = zip(*self.boxes, strict=True)
        room = self.size * 0.45
        return QRectF(QPointF(min(x0) - room, min(y0) - room), QPointF(max(x1) + room, max(y1) + room))

    def draw(self, painter: QPainter, with_halo: bool = True) -> None:
        scale, layout, with_halo = self.size / _EM, self._layout, with_halo and bool(self.halo)
        # Outlines are the same on every machine. Only a PDF, which holds its fonts, keeps text as text.
        outlined = layout.bendable and (self.bend or painter.paintEngine().type() != QPaintEngine.Type.Pdf)
        painter.save()
        painter.rotate(self.angle)
        painter.scale(scale, scale)
        if outlined or with_halo or layout.thickening:
            outline = layout.outline
            if self.bend:
                outline = warp_path(outline, lambda xy: self._bend_points(xy, 1 / scale))
        for reach, opacity in _HALO_STROKES if with_halo else ():
            painter.strokePath(outline, pen(with_opacity(self.halo, opacity), 2 * reach * _EM))
        if layout.thickening:
            painter.strokePath(outline, curve_pen(self.colour, layout.thickening * _EM))
        if outlined or layout.thickening:
            painter.fillPath(outline, QColor(self.colour))
        if not outlined:
            # A PDF spaces letters a little differently, so over an outline they are unseen, for searching.
            painter.setFont(layout.font)
            painter.setPen(with_opacity(self.colour, 0 if layout.thickening else 1))
            for start, line in layout.lines:
                painter.drawText(start, line)
        painter.restore()
