"""A cache of the map at one zoom, as tiles of device pixels."""

from collections.abc import Callable, Iterator

import numpy as np
from PySide6.QtCore import QPoint, QRect, QRectF
from PySide6.QtGui import QImage, QPainter, QRegion, QTransform

from hexdesk.render.core.shapes import Floats
from hexdesk.render.core.sprites import smooth_painter

TILE_SIZE = 256
_BLOCK = 32  # rendered and invalidated areas are rounded out to this, which keeps the regions simple
_STRIP_WIDTH = 96  # logical pixels
_FRAMES_AHEAD = 2
_MAX_BOXES = 400
_CALL_COST = 40_000  # starting to render costs about as much as this many pixels

Render = Callable[[QPainter, QRectF, float], None]


def rounded_out(rect: QRect, step: int = _BLOCK) -> QRect:
    """The smallest rectangle around `rect` whose edges are multiples of `step`, a power of two."""
    left, top = rect.left() // step * step, rect.top() // step * step
    return QRect(QPoint(left, top), QPoint(rect.right() | step - 1, rect.bottom() | step - 1))


def _batches(region: QRegion) -> list[QRect]:
    """Rectangles that cover a region, merged wherever one larger job is cheaper than two."""
    batches: list[QRect] = []
    for rect in region:  # type: ignore[attr-defined]
        for index, other in enumerate(batches):
            both = other | rect
            if _area(both) <= _area(other) + _area(rect) + _CALL_COST:
                batches[index] = both
                break
        else:
            batches.append(QRect(rect))
    return batches


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)


def _area(rect: QRect) -> int:
    return rect.width() * rect.height()


class TileCache:
    """The rendered tiles of one zoom, and the region of them that is up to date.

    Rectangles here are in scene units times `density`, so panning never moves one.
    """

    def __init__(self, render: Render, scale: float, ratio: float) -> None:
        self._render = render
        self.scale = scale
        self.density = scale * ratio
        self.valid = QRegion()  # the pixels that are up to date
        self._images: dict[tuple[int, int], QImage] = {}

    def scene_rect(self, rect: QRect) -> QRectF:
        unit = 1 / self.density
        return QRectF(rect.x() * unit, rect.y() * unit, rect.width() * unit, rect.height() * unit)

    def missing(self, rect: QRect) -> QRegion:
        """The part of `rect` that is not up to date."""
        return QRegion(rounded_out(rect)).subtracted(self.valid)

    def render_missing(self, rect: QRect) -> None:
        """Renders all that `rect` lacks."""
        for batch in _batches(self.missing(rect)):
            self._render_rect(batch)

    def render_ahead(self, rect: QRect, motion: QPoint) -> None:
        """Renders one strip that a moving `rect` will soon need.

        A wide strip costs little more than a narrow one, and one a frame keeps the frames even.
        """
        soon = (self.missing(rect | rect.translated(motion * n)) for n in range(_FRAMES_AHEAD + 1))
        urgent = next((region for region in soon if not region.isEmpty()), None)
        if urgent is None:
            return
        width = round(_STRIP_WIDTH * self.density / self.scale)
        reach = QPoint(_sign(motion.x()), _sign(motion.y())) * width
        strips = [s for s in _batches(self.missing(rect | rect.translated(reach))) if urgent.intersects(s)]
        if strips:
            strip = max(strips, key=lambda strip: _area(urgent.intersected(strip).boundingRect()))
            if strip.width() > 1.5 * rect.height():  # the other half can wait for the next frame
                strip.setWidth(strip.width() // 2)
            self._render_rect(rounded_out(strip))

    def render_slice(self, rect: QRect, pixels: int) -> bool:
        """Renders about this many of the pixels that `rect` lacks; False if it lacks none."""
        missing = self.missing(rect)
        if missing.isEmpty():
            return False
        batch = _batches(missing)[0]
        width = min(batch.width(), max(2 * TILE_SIZE, pixels // batch.height()))
        height = min(batch.height(), max(_BLOCK, pixels // width))
        # A batch also spans pixels that are done. A slice of only those would be rendered for ever.
        top_row = missing.intersected(QRect(batch.left(), batch.top(), batch.width(), 1))
        left = min(top_row.boundingRect().left(), batch.right() + 1 - width)
        self._render_rect(rounded_out(QRect(left, batch.top(), width, height)))
        return True

    def invalidate(self, boxes: Floats) -> None:
        """Marks scene boxes (x0, y0, x1, y1) as out of date."""
        kept = self.valid.boundingRect()
        low = np.maximum(boxes[:, :2] * self.density - 3, (kept.left(), kept.top())) // _BLOCK
        high = np.minimum(boxes[:, 2:] * self.density + 3, (kept.right(), kept.bottom())) // _BLOCK
        cells = np.hstack([low, high + 1])[(low <= high).all(1)].astype(int) * _BLOCK
        if len(cells) > _MAX_BOXES:
            cells = np.hstack([cells[:, :2].min(0), cells[:, 2:].max(0)])[None]
        for x0, y0, x1, y1 in set(map(tuple, cells.tolist())):
            self.valid = self.valid.subtracted(QRegion(x0, y0, x1 - x0, y1 - y0))

    def keep_only(self, rect: QRect) -> None:
        """Drops the tiles outside `rect`."""
        rect = rounded_out(rect)
        if (
            rect.contains(self.valid.boundingRect())
            and len(self._images) <= _area(rounded_out(rect, TILE_SIZE)) / TILE_SIZE**2
        ):
            return
        self.valid = self.valid.intersected(rect)
        kept = set(_keys(rect))
        self._images = {key: image for key, image in self._images.items() if key in kept}

    def draw(self, painter: QPainter, rect: QRect) -> None:
        for key in _keys(rect & self.valid.boundingRect()):
            if image := self._images.get(key):
                painter.drawImage(key[0] * TILE_SIZE, key[1] * TILE_SIZE, image)

    def copy_to(self, painter: QPainter, rect: QRectF) -> None:
        """Draws a scene rectangle into another cache of the same zoom, as that is being rendered."""
        transform = painter.transform()
        painter.setTransform(QTransform.fromTranslate(round(transform.dx()), round(transform.dy())))
        self.draw(painter, QTransform.fromScale(self.density, self.density).mapRect(rect).toAlignedRect())
        painter.setTransform(transform)

    def _render_rect(self, rect: QRect) -> None:
        fresh = QImage(rect.size(), QImage.Format.Format_RGB32)
        with smooth_painter(fresh) as painter:
            painter.translate(-rect.topLeft())
            painter.scale(self.density, self.density)
            self._render(painter, self.scene_rect(rect.adjusted(-1, -1, 1, 1)), self.scale)
        for key in _keys(rect):
            if key not in self._images:
                self._images[key] = QImage(TILE_SIZE, TILE_SIZE, QImage.Format.Format_RGB32)
            with QPainter(self._images[key]) as painter:
                painter.drawImage(rect.x() - key[0] * TILE_SIZE, rect.y() - key[1] * TILE_SIZE, fresh)
        self.valid = self.valid.united(rect)


def _keys(rect: QRect) -> Iterator[tuple[int, int]]:
    """The (column, row) of each tile that `rect` touches."""
    for row in range(rect.top() // TILE_SIZE, rect.bottom() // TILE_SIZE + 1):
        for column in range(rect.left() // TILE_SIZE, rect.right() // TILE_SIZE + 1):
            yield column, row
