"""A cache of small images that are drawn once and copied many times."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager

from PySide6.QtCore import QPoint, QRectF, Qt
from PySide6.QtGui import QImage, QPaintEngine, QPainter, QTransform

from hexdesk.grid import Point

_MAX_BYTES = 64 << 20


@contextmanager
def smooth_painter(image: QImage) -> Iterator[QPainter]:
    """A painter on an image, with antialiasing and smooth scaling."""
    with QPainter(image) as painter:
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        yield painter


def draw_to_image(width: int, height: int, draw: Callable[[QPainter], object]) -> QImage:
    """A new transparent image, painted by `draw`."""
    image = QImage(width, height, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with smooth_painter(image) as painter:
        draw(painter)
    return image


class _SpriteCache:
    """An LRU cache of images, bounded in bytes. QPixmapCache would do, but it serves only the UI thread."""

    def __init__(self) -> None:
        self._images: OrderedDict[Hashable, QImage] = OrderedDict()
        self._bytes = 0
        self._lock = threading.Lock()

    def __call__(self, key: Hashable, width: int, height: int, draw: Callable[[QPainter], object]) -> QImage:
        key = key, width, height
        with self._lock:
            if key in self._images:
                self._images.move_to_end(key)
                return self._images[key]
            image = self._images[key] = draw_to_image(width, height, draw)
            self._bytes += image.sizeInBytes()
            while self._bytes > _MAX_BYTES:
                self._bytes -= self._images.popitem(last=False)[1].sizeInBytes()
            return image


sprite = _SpriteCache()


def draw_fixed_size(
    painter: QPainter,
    scale: float,
    point: Point,
    key: Hashable,
    box: QRectF,
    draw: Callable[[QPainter], None],
) -> None:
    """Draw a marker that does not scale with the zoom. `draw` works in logical pixels, within `box`."""
    painter.save()
    painter.translate(*point)
    painter.scale(1 / scale, 1 / scale)
    if painter.paintEngine().type() != QPaintEngine.Type.Raster:
        draw(painter)
    else:
        device = painter.deviceTransform()
        density = round(device.m11(), 4)
        pixels = QTransform.fromScale(density, density).mapRect(box).toAlignedRect()

        def draw_scaled(canvas: QPainter) -> None:
            canvas.translate(-pixels.topLeft())
            canvas.scale(density, density)
            draw(canvas)

        painter.setWorldTransform(device.inverted()[0], combine=True)
        painter.setRenderHints(painter.renderHints(), False)
        corner = pixels.topLeft() + QPoint(round(device.dx()), round(device.dy()))
        painter.drawImage(corner, sprite((key, density), pixels.width(), pixels.height(), draw_scaled))
    painter.restore()
