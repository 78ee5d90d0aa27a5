"""A map on paper: on one page, or tiled over many at a true hex size."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import product

from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from hexdesk.errors import BadInput
from hexdesk.export.order import HEX_MILLIMETRES
from hexdesk.export.pages import FOOT, MM, Booklet, Page, draw_foot, draw_map, fitted
from hexdesk.export.raster import paint_block, pixel_size
from hexdesk.export.scene import Scene
from hexdesk.files.progress import Progress
from hexdesk.grid import ACROSS, Hex
from hexdesk.grid.numbering import number
from hexdesk.numbers import rounded
from hexdesk.render.shapes import pen
from hexdesk.render.style import faded
from hexdesk.render.text import Face, font_of

MOST_PAGES = 400
_MARGIN = 10 * MM
_OVERLAP = 6 * MM
_GUIDE = "#b3261e"


def _room(size: QSizeF, foot: float = 0) -> QRectF:
    return QRectF(QPointF(), size).adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN - foot)


def one_page(scene: Scene, paper: QSizeF) -> Booklet:
    size = paper.transposed() if scene.rect.width() > scene.rect.height() else paper
    page = partial(draw_map, scene=scene, part=scene.rect, place=fitted(scene, _room(size)))
    return Booklet(scene.title, size, [page], len(scene.frame))


def fitted_hex_mm(scene: Scene, paper: QSizeF) -> float:
    return fitted(scene, _room(one_page(scene, paper).size)).width() / scene.rect.width() * ACROSS / MM


@dataclass(frozen=True)
class Tiling:
    scene: Scene
    size: QSizeF
    hex_mm: float

    @property
    def _zoom(self) -> float:
        return self.hex_mm * MM / ACROSS

    @property
    def _step(self) -> QSizeF:
        """From one page to the next, in scene units."""
        return (_room(self.size, FOOT).size() - QSizeF(_OVERLAP, _OVERLAP)) * (1 / self._zoom)

    @property
    def shape(self) -> tuple[int, int]:
        """The pages across, and down."""
        rect, step, overlap = self.scene.rect, self._step, _OVERLAP / self._zoom
        return (
            max(1, math.ceil((rect.width() - overlap) / step.width())),
            max(1, math.ceil((rect.height() - overlap) / step.height())),
        )

    def __len__(self) -> int:
        return math.prod(self.shape)

    def _parts(self) -> Iterator[tuple[str, int, int, QRectF]]:
        rect, step, (across, down) = self.scene.rect, self._step, self.shape
        for row, column in product(range(down), range(across)):
            corner = rect.topLeft() + QPointF(column * step.width(), row * step.height())
            part = QRectF(corner, _room(self.size, FOOT).size() * (1 / self._zoom)) & rect
            yield number(Hex(column + 1, row + 1), "C4"), column, row, part

    def booklet(self, progress: Progress) -> Booklet:
        def pages() -> Iterator[Page]:
            if len(self) > 1:
                yield self._draw_guide
            for done, tile in enumerate(self._parts()):
                progress(done / len(self))
                yield partial(self._draw_tile, *tile)

        return Booklet(self.scene.title, self.size, pages(), len(self.scene.frame))

    def _draw_tile(self, name: str, column: int, row: int, part: QRectF, painter: QPainter) -> None:
        room = _room(self.size, FOOT)
        place = QRectF(room.topLeft(), part.size() * self._zoom)
        draw_map(painter, self.scene, part, place)
        # The marks show where the cut edges of the next pages go.
        painter.setPen(pen("black", 0.6))
        x, y = place.right() - _OVERLAP, place.bottom() - _OVERLAP
        if column + 1 < self.shape[0]:
            painter.drawLines([QLineF(x, top, x, top + 9) for top in (place.top() - 10, place.bottom() + 1)])
        if row + 1 < self.shape[1]:
            painter.drawLines(
                [QLineF(left, y, left + 9, y) for left in (place.left() - 10, place.right() + 1)]
            )
        draw_foot(painter, room, self.scene.title, f"Page {name} · hexes of {rounded(self.hex_mm)} mm")

    def _draw_guide(self, painter: QPainter) -> None:
        """Which page goes where."""
        scene, room = self.scene, _room(self.size, FOOT)
        place = fitted(scene, room)
        zoom = place.width() / scene.rect.width()
        image = QImage(*pixel_size(scene, 1.5 * zoom * ACROSS), QImage.Format.Format_RGB32)
        paint_block(scene, image, 1.5 * zoom, 1.5 * zoom)
        painter.drawImage(place, image)
        letters = round(min(22, self._step.width() * zoom / 5, self._step.height() * zoom / 4))
        painter.setFont(font_of(Face(bold=True, plain=True), max(4, letters)))
        for name, column, row, part in self._parts():
            corner = place.topLeft() + (part.topLeft() - scene.rect.topLeft()) * zoom
            last = column + 1 == self.shape[0], row + 1 == self.shape[1]
            width = (part if last[0] else self._step).width()
            cell = QRectF(corner, QSizeF(width, (part if last[1] else self._step).height()) * zoom)
            painter.setPen(pen(_GUIDE, 1.2))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRect(cell)
            tag = painter.boundingRect(cell, Qt.AlignmentFlag.AlignCenter, name).adjusted(-3, 0, 3, 0)
            painter.fillRect(tag, faded(QColor("white"), 0.85))
            painter.drawText(tag, Qt.AlignmentFlag.AlignCenter, name)
        advice = "Print at actual size. Cut off each page’s top and left margins, and lay it up to the marks."
        draw_foot(painter, room, advice, f"{self.shape[0]} × {self.shape[1]} pages")


def _best(scene: Scene, paper: QSizeF, hex_mm: float) -> Tiling:
    return min((Tiling(scene, size, hex_mm) for size in (paper, paper.transposed())), key=len)


def tiling(scene: Scene, paper: QSizeF, hex_mm: float) -> Tiling:
    """Upright or turned, whichever takes fewer pages."""
    best = _best(scene, paper, hex_mm)
    if len(best) <= MOST_PAGES:
        return best
    smaller = range(math.floor(hex_mm), HEX_MILLIMETRES[0] - 1, -1)
    fitting = next((mm for mm in smaller if len(_best(scene, paper, mm)) <= MOST_PAGES), None)
    raise BadInput(
        f"That would take {len(best):,} pages, and {MOST_PAGES} is the most. "
        f"Choose {f'hexes of {fitting} mm or less, or ' * bool(fitting)}a part of the map."
    )
