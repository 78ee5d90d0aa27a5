"""Paints the paper's grain over the page."""

from functools import cache

import numpy as np
from PySide6.QtCore import QRect
from PySide6.QtGui import QImage, QTransform

from hexdesk.render.core.context import PaintContext

_SIZE = 512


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


def paint_grain(context: PaintContext) -> None:
    if context.raster and context.style.grain:
        with context.saved() as painter:
            transform = painter.transform()
            painter.setTransform(QTransform.fromTranslate(round(transform.dx()), round(transform.dy())))
            area = QTransform.fromScale(context.density, context.density).mapRect(context.rect)
            wanted, grain = area.toRect(), _grain(context.style.grain)
            # Qt blends an image faster than it fills with a textured brush.
            for y in range(wanted.top() // _SIZE * _SIZE, wanted.bottom() + 1, _SIZE):
                for x in range(wanted.left() // _SIZE * _SIZE, wanted.right() + 1, _SIZE):
                    part = wanted & QRect(x, y, _SIZE, _SIZE)
                    painter.drawImage(part.topLeft(), grain, part.translated(-x, -y))
