"""A map on paper: on one page, or tiled over many at a true hex size."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import product

from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter

from hexdesk.errors import BadInput
from hexdesk.export.map_picture import MapPicture
from hexdesk.export.options import HEX_MILLIMETRES
from hexdesk.export.pages import FOOTER_HEIGHT, MM, PageSet, PaintPage, draw_footer, draw_map, fitted_rect
from hexdesk.export.raster import paint_image
from hexdesk.files.progress import Progress
from hexdesk.grid import ACROSS, Hex
from hexdesk.grid.numbering import format_hex_number
from hexdesk.numbers import rounded
from hexdesk.render.core.shapes import pen, scene_rect_of
from hexdesk.render.core.style import with_opacity
from hexdesk.render.core.text import FontFace, font_of

MAX_PAGES = 400
_MARGIN = 10 * MM
_OVERLAP = 6 * MM
_FRAMED_PAGES = 1.5  # at most, for each page that the hexes alone would take
_MARGIN_UNITS_MM = (0.4, 0.3, 0.2, 0.15, 0.11)  # to try in turn; a title is 88 of them high
_GUIDE_COLOUR = "#b3261e"


def _printable_rect(size: QSizeF, footer: float = 0) -> QRectF:
    return QRectF(QPointF(), size).adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN - footer)


def _place_on_page(picture: MapPicture, size: QSizeF) -> QRectF:
    return fitted_rect(picture, QRectF(QPointF(), size) if picture.sheet else _printable_rect(size))


def one_page(picture: MapPicture, paper: QSizeF) -> PageSet:
    size = paper.transposed() if picture.rect.width() > picture.rect.height() else paper
    page = partial(draw_map, picture=picture, part=picture.rect, place=_place_on_page(picture, size))
    return PageSet(picture.title, size, [page], len(picture.hex_rect))


def fitted_hex_mm(picture: MapPicture, paper: QSizeF) -> float:
    """The size of a hex, in millimetres, when the map fills one page."""
    return _place_on_page(picture, one_page(picture, paper).size).width() / picture.rect.width() * ACROSS / MM


@dataclass(frozen=True)
class PosterLayout:
    """A map divided into overlapping pages of one size, at a true hex size."""

    picture: MapPicture
    size: QSizeF
    hex_mm: float
    rect: QRectF  # the part of the picture that is tiled

    @property
    def _zoom(self) -> float:
        return self.hex_mm * MM / ACROSS

    @property
    def _step(self) -> QSizeF:
        """The distance from one page to the next, in scene units."""
        on_paper = _printable_rect(self.size, FOOTER_HEIGHT).size() - QSizeF(_OVERLAP, _OVERLAP)
        return on_paper * (1 / self._zoom)

    @property
    def shape(self) -> tuple[int, int]:
        """The number of pages across and down."""
        rect, step, overlap = self.rect, self._step, _OVERLAP / self._zoom
        return (
            max(1, math.ceil((rect.width() - overlap) / step.width())),
            max(1, math.ceil((rect.height() - overlap) / step.height())),
        )

    def __len__(self) -> int:
        return math.prod(self.shape)

    def pages_without(self, wanted: QRectF) -> int:
        """How many pages show none of a rectangle, but for what the page before shows too."""
        rect, step, overlap = self.rect, self._step, _OVERLAP / self._zoom

        def useful(start: float, end: float, length: float) -> int:
            return max(1, math.ceil((end - overlap) / length)) - math.floor(start / length)

        across = useful(wanted.left() - rect.left(), wanted.right() - rect.left(), step.width())
        down = useful(wanted.top() - rect.top(), wanted.bottom() - rect.top(), step.height())
        return len(self) - across * down

    def tiles(self) -> Iterator[tuple[str, int, int, QRectF]]:
        """Each page's name, column, row and rectangle of the picture."""
        rect, step, (across, down) = self.rect, self._step, self.shape
        for row, column in product(range(down), range(across)):
            corner = rect.topLeft() + QPointF(column * step.width(), row * step.height())
            part = QRectF(corner, _printable_rect(self.size, FOOTER_HEIGHT).size() * (1 / self._zoom)) & rect
            yield format_hex_number(Hex(column + 1, row + 1), "C4"), column, row, part

    def page_set(self, progress: Progress) -> PageSet:
        def pages() -> Iterator[PaintPage]:
            if len(self) > 1:
                yield self._draw_guide
            for done, tile in enumerate(self.tiles()):
                progress(done / len(self))
                yield partial(self._draw_tile, *tile)

        return PageSet(self.picture.title, self.size, pages(), len(self.picture.hex_rect))

    def _draw_tile(self, name: str, column: int, row: int, part: QRectF, painter: QPainter) -> None:
        room = _printable_rect(self.size, FOOTER_HEIGHT)
        place = QRectF(room.topLeft(), part.size() * self._zoom)
        draw_map(painter, self.picture, part, place)
        # The marks show where the cut edges of the next pages go.
        painter.setPen(pen("black", 0.6))
        x, y = place.right() - _OVERLAP, place.bottom() - _OVERLAP
        if column + 1 < self.shape[0]:
            painter.drawLines([QLineF(x, top, x, top + 9) for top in (place.top() - 10, place.bottom() + 1)])
        if row + 1 < self.shape[1]:
            painter.drawLines(
                [QLineF(left, y, left + 9, y) for left in (place.left() - 10, place.right() + 1)]
            )
        draw_footer(painter, room, self.picture.title, f"Page {name} · hexes of {rounded(self.hex_mm)} mm")

    def _draw_guide(self, painter: QPainter) -> None:
        """Draws the first page, which shows where each of the others goes."""
        picture, room = self.picture, _printable_rect(self.size, FOOTER_HEIGHT)
        place = fitted_rect(picture, room)
        zoom = place.width() / picture.rect.width()
        image = paint_image(picture, 1.5 * zoom, 1.5 * zoom)
        painter.drawImage(place, image)
        font_size = round(min(22, self._step.width() * zoom / 5, self._step.height() * zoom / 4))
        painter.setFont(font_of(FontFace(bold=True, plain=True), max(4, font_size)))
        for name, column, row, part in self.tiles():
            corner = place.topLeft() + (part.topLeft() - picture.rect.topLeft()) * zoom
            width = part.width() if column + 1 == self.shape[0] else self._step.width()
            height = part.height() if row + 1 == self.shape[1] else self._step.height()
            cell = QRectF(corner, QSizeF(width, height) * zoom)
            painter.setPen(pen(_GUIDE_COLOUR, 1.2))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRect(cell)
            tag = painter.boundingRect(cell, Qt.AlignmentFlag.AlignCenter, name).adjusted(-3, 0, 3, 0)
            painter.fillRect(tag, with_opacity(QColor("white"), 0.85))
            painter.drawText(tag, Qt.AlignmentFlag.AlignCenter, name)
        advice = "Print at actual size. Cut off each page’s top and left margins, and lay it up to the marks."
        draw_footer(painter, room, advice, f"{self.shape[0]} × {self.shape[1]} pages")


def _with_fewest_pages(picture: MapPicture, paper: QSizeF, hex_mm: float) -> PosterLayout:
    """The frame and title shrink or go rather than take pages of their own. A legend may take a few."""
    hexes, sizes = scene_rect_of(picture.hex_rect), (paper, paper.transposed())
    pictures = [picture.with_margin_unit(mm * ACROSS / hex_mm) for mm in _MARGIN_UNITS_MM]
    bare = min(
        (PosterLayout(pictures[0], size, hex_mm, hexes.adjusted(-3, -3, 3, 3)) for size in sizes), key=len
    )

    def wastes_none(layout: PosterLayout) -> bool:
        footer = layout.rect.bottom() - hexes.bottom() if picture.snapshot.hex_map.look.legend else 0
        spare_pages = layout.pages_without(hexes.adjusted(0, 0, 0, footer))
        return not spare_pages and len(layout) <= _FRAMED_PAGES * len(bare)

    framed = (PosterLayout(each, size, hex_mm, each.rect) for each in pictures for size in sizes)
    return min(filter(wastes_none, framed), key=len, default=bare)


def poster_layout(picture: MapPicture, paper: QSizeF, hex_mm: float) -> PosterLayout:
    """The layout in portrait or landscape, whichever takes fewer pages. Refuses too many pages."""
    best = _with_fewest_pages(picture, paper, hex_mm)
    if len(best) <= MAX_PAGES:
        return best
    smaller = range(math.floor(hex_mm), HEX_MILLIMETRES[0] - 1, -1)
    fitting = next((mm for mm in smaller if len(_with_fewest_pages(picture, paper, mm)) <= MAX_PAGES), None)
    advice = f"hexes of {fitting} mm or less, or a part of the map" if fitting else "a part of the map"
    raise BadInput(f"That would take {len(best):,} pages, and {MAX_PAGES} is the most. Choose {advice}.")
