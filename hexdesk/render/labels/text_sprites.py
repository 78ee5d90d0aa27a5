"""Paints a placed text: on an image as a cached sprite with a soft glow, and elsewhere as vectors."""

import math
from dataclasses import replace
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from hexdesk.render.core.context import PaintContext
from hexdesk.render.core.sprites import draw_to_image, sprite
from hexdesk.render.core.text import HALO_OPACITY, HaloText

_LARGEST_SPRITE = 1_500_000  # pixels
# Pixels to the em. The glow is drawn at this size and stretched, so it is the same at every resolution.
# That of capitals is tighter, since they are large.
_GLOW_PIXELS, _CAPITALS_GLOW_PIXELS = 13, 24
_GLOW_GAIN = 4.6
_BLURS = 6


def paint_text(context: PaintContext, text: HaloText, x: float, y: float) -> None:
    density, bounds = context.density, text.bounds
    if context.raster and bounds.width() * bounds.height() * density**2 < _LARGEST_SPRITE:
        context.blit(
            [_text_sprite(text, density)], np.array([[x + bounds.left(), y + bounds.top()]]) * density
        )
        return
    with context.saved() as painter:
        painter.translate(x, y)
        if context.raster:
            _draw_with_glow(painter, text)
        else:
            text.draw(painter)


def _text_sprite(text: HaloText, density: float) -> QImage:
    bounds = text.bounds
    width, height = (math.ceil(round(side * density, 3)) for side in (bounds.width(), bounds.height()))

    def draw(painter: QPainter) -> None:
        if text.halo and 0.6 <= text.size * density / _glow_pixels(text) <= 1.25:
            letters = _letters(text, density, width, height)  # near the glow's size: drawn once for both
            painter.drawImage(0, 0, _glow_of(letters.copy(), text.halo))
            painter.drawImage(0, 0, letters)
            return
        painter.scale(density, density)
        painter.translate(-bounds.topLeft())
        _draw_with_glow(painter, text)

    # Names at their minimum size are the same pixels at every zoom.
    key = text.text, text.face, text.colour, text.halo, text.angle, round(text.bend * text.size, 5)
    return sprite((key, round(text.size * density, 3)), width, height, draw)


def _glow_pixels(text: HaloText) -> int:
    return _CAPITALS_GLOW_PIXELS if text.face.capitals else _GLOW_PIXELS


def _draw_with_glow(painter: QPainter, text: HaloText) -> None:
    if text.halo:
        pixels = _glow_pixels(text)
        bend = round(text.bend * text.size, 5) / pixels
        glow, share = _glow(replace(text, size=pixels, bend=bend)), text.size / pixels
        painter.drawImage(QRectF(text.bounds.topLeft(), glow.size().toSizeF() * share), glow)
    text.draw(painter, with_halo=False)


@lru_cache(maxsize=1024)
def _glow(text: HaloText) -> QImage:
    width, height = math.ceil(text.bounds.width()), math.ceil(text.bounds.height())
    return _glow_of(_letters(text, 1, width, height), text.halo)


def _letters(text: HaloText, density: float, width: int, height: int) -> QImage:
    def draw(painter: QPainter) -> None:
        painter.scale(density, density)
        painter.translate(-text.bounds.topLeft())
        text.draw(painter, with_halo=False)

    return draw_to_image(width, height, draw)


def _glow_of(image: QImage, halo: str) -> QImage:
    """Turns an image of letters into their glow: blurred, strengthened and in the halo's colour."""
    pixels = np.frombuffer(image.bits(), np.uint32)
    cover = (pixels >> 24).astype(np.float32)
    # The rows lie end to end, which is harmless since the margins are empty.
    for step in (1, image.width()):
        for _ in range(_BLURS // 2):
            cover[:-step] += cover[step:]
            cover[step:] += cover[:-step]
    pixels[:] = _glow_colours(halo)[(cover / 4**_BLURS).astype(np.uint8)]
    return image


@lru_cache(maxsize=16)
def _glow_colours(halo: str) -> np.ndarray:
    """The premultiplied pixel for each level of blurred cover."""
    colour, level = QColor(halo), (np.arange(256) / 255 * _GLOW_GAIN).clip(0, 1)
    alpha = level * (2 - level) * HALO_OPACITY
    parts = (alpha[:, None] * (255, colour.red(), colour.green(), colour.blue())).astype(np.uint32)
    return np.asarray((parts << np.array([24, 16, 8, 0], np.uint32)).sum(1), np.uint32)
