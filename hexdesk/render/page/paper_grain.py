"""Paints the paper's grain over the page."""

from collections.abc import Iterator
from functools import cache

import numpy as np
from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QTransform

from hexdesk.render.core.context import PaintContext
from hexdesk.render.core.sprites import sprite

_SIZE = 512
_SPECKS_A_UNIT = 0.5


@cache
def _grain(strength: float) -> QImage:
    """A tile of brown specks and clouds. The noise comes from an inverse FFT, so it repeats with no seam."""
    across, down = np.fft.rfftfreq(_SIZE), np.fft.fftfreq(_SIZE)[:, None]
    phases = np.exp(2j * np.pi * np.random.default_rng(6).random((_SIZE, len(across)), np.float32))
    field = np.fft.irfft2(phases / (np.hypot(across, down) + 0.006) ** 0.9)
    field -= field.mean()
    alpha = (strength * (11 + 5.5 * field / field.std())).clip(0, 255).astype(np.uint32)
    pixels = alpha << 24 | (alpha * 2 // 5) << 16 | (alpha // 4) << 8 | alpha // 12
    return QImage(pixels.data, _SIZE, _SIZE, _SIZE * 4, QImage.Format.Format_ARGB32_Premultiplied).copy()


@cache
def _doubled_grain(strength: float) -> QImage:
    """Smooth enough to be stretched further by repeating its pixels, which is several times faster."""
    return _grain(strength).scaledToWidth(2 * _SIZE, Qt.TransformationMode.SmoothTransformation)


def paint_grain(context: PaintContext) -> None:
    """The grain grows with the map, so that it is the same at every resolution."""
    if not (context.raster and context.style.grain):
        return
    side = round(_SIZE * context.density / min(context.scale, _SPECKS_A_UNIT))  # of a tile, in pixels
    area = QTransform.fromScale(context.density, context.density).mapRect(context.rect).toRect()
    with context.saved() as painter:
        device = painter.deviceTransform()
        painter.setWorldTransform(device.inverted()[0], combine=True)
        painter.translate(round(device.dx()), round(device.dy()))
        painter.setRenderHints(painter.renderHints(), False)
        # Qt blends an image faster than it stretches one, or fills with a textured brush.
        for y, top, height in _pieces(area.top(), area.bottom(), side):
            for x, left, width in _pieces(area.left(), area.right(), side):
                part = area & QRect(x, y, width, height)
                piece = _piece(context.style.grain, side, QRect(left, top, width, height))
                painter.drawImage(part.topLeft(), piece, part.translated(-x, -y))


def _pieces(first: int, last: int, side: int) -> Iterator[tuple[int, int, int]]:
    """For each piece from one pixel to another: its start, where that is in its tile, and its length."""
    start = first - first % side % _SIZE
    while start <= last:
        length = min(_SIZE, side - start % side)
        yield start, start % side, length
        start += length


def _piece(strength: float, side: int, part: QRect) -> QImage:
    """A part of the tile, once that is stretched to `side` pixels."""
    if side == _SIZE:
        return _grain(strength)

    def draw(painter: QPainter) -> None:
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Source)
        painter.setRenderHints(painter.renderHints(), False)
        painter.drawImage(QRectF(-part.left(), -part.top(), side, side), _doubled_grain(strength))

    return sprite(("grain", strength, side, part.left(), part.top()), part.width(), part.height(), draw)
