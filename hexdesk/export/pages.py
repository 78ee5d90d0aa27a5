"""Pages, for a PDF, a printer or a preview. Lengths on them are 96ths of an inch."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QBuffer, QMarginsF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QImage,
    QPagedPaintDevice,
    QPageLayout,
    QPageSize,
    QPainter,
    QPdfWriter,
)

from hexdesk.errors import BadInput
from hexdesk.export.order import Paper
from hexdesk.export.scene import Scene
from hexdesk.grid import ACROSS
from hexdesk.render.art import Symbol
from hexdesk.render.plate import Placer
from hexdesk.render.text import Face, font_of

MM = 96 / 25.4
FOOT = 6 * MM
PAPERS: dict[Paper, QPageSize] = {
    "a4": QPageSize(QPageSize.PageSizeId.A4),
    "letter": QPageSize(QPageSize.PageSizeId.Letter),
    "a3": QPageSize(QPageSize.PageSizeId.A3),
    "tabloid": QPageSize(QPageSize.PageSizeId.Tabloid),
}
DETAIL = 1.7  # print shows this much more than a screen of the same size
_DPI = 600
_MOST_VECTOR_HEXES = 2500
_STAMP_PIXELS = 400

Page = Callable[[QPainter], None]


class Booklet(NamedTuple):
    title: str
    size: QSizeF
    pages: Iterable[Page]
    hexes: int  # on its map


def paper_size(paper: QPageSize) -> QSizeF:
    """Upright."""
    return paper.size(QPageSize.Unit.Millimeter) * MM


def fitted(scene: Scene, room: QRectF) -> QRectF:
    """Where the whole scene goes in `room`."""
    place = QRectF(QPointF(), scene.rect.size().scaled(room.size(), Qt.AspectRatioMode.KeepAspectRatio))
    place.moveCenter(room.center())
    return place


def draw_map(painter: QPainter, scene: Scene, part: QRectF, place: QRectF) -> None:
    """Draws a rectangle of the scene on a rectangle of the page."""
    zoom = place.width() / part.width()
    painter.save()
    painter.setClipRect(place)
    painter.translate(place.topLeft())
    painter.scale(zoom, zoom)
    painter.translate(-part.topLeft())
    scene.paint(painter, part, zoom * DETAIL, grain=False)
    painter.restore()


def draw_foot(painter: QPainter, room: QRectF, left: str, right: str) -> None:
    """A line of small print under `room`."""
    line = QRectF(room.left(), room.bottom(), room.width(), FOOT)
    painter.setFont(font_of(Face(), 10))
    painter.setPen(QColor("#666666"))
    metrics, low = painter.fontMetrics(), Qt.AlignmentFlag.AlignBottom
    space = round(line.width()) - metrics.horizontalAdvance(right) - 20
    painter.drawText(
        line, low, metrics.elidedText(" ".join(left.split()), Qt.TextElideMode.ElideRight, space)
    )
    painter.drawText(line, low | Qt.AlignmentFlag.AlignRight, right)


class _PagePainter(Placer):
    """Qt's PDFs repeat a drawing in full, at 7 kB a hex, but hold an image once."""

    def __init__(self, device: QPagedPaintDevice, hexes: int) -> None:
        super().__init__(device)
        self._many_hexes = hexes > _MOST_VECTOR_HEXES

    def setFont(self, font: QFont | str | Sequence[str]) -> None:
        """Qt scales the space between letters by the device's resolution, even in a font sized in pixels."""
        font, screen = QFont(font), QImage(1, 1, QImage.Format.Format_Mono)
        if font.letterSpacingType() == QFont.SpacingType.AbsoluteSpacing:
            share = screen.logicalDpiY() / self.device().logicalDpiY()
            font.setLetterSpacing(font.letterSpacingType(), font.letterSpacing() * share)
        super().setFont(font)

    def place(self, symbol: Symbol, rect: QRectF) -> None:
        if not isinstance(symbol.source, QImage) and not self._many_hexes:
            super().place(symbol, rect)
            return
        self.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        self.drawImage(rect, symbol.image(_STAMP_PIXELS * (2 if rect.width() > 2 * ACROSS else 1)))


def print_booklet(booklet: Booklet, device: QPagedPaintDevice, abort: Callable[[], object]) -> int:
    """Returns the number of pages. `device` has its paper already, and its origin at the paper's corner."""
    turned, ways = booklet.size.width() > booklet.size.height(), QPageLayout.Orientation
    device.setPageOrientation(ways.Landscape if turned else ways.Portrait)
    with _PagePainter(device, booklet.hexes) as painter:
        if not painter.isActive():
            raise BadInput("The printer could not be started.")
        painter.scale(device.logicalDpiX() / 96, device.logicalDpiY() / 96)
        try:
            for number, page in enumerate(booklet.pages):
                if number:
                    device.newPage()
                page(painter)
        except BaseException:
            abort()
            raise
    return number + 1


def pdf_bytes(booklet: Booklet, paper: QPageSize) -> tuple[bytes, int]:
    """The file, and its number of pages."""
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(booklet.title)
    writer.setCreator("Hexdesk")
    writer.setResolution(_DPI)
    writer.setPageSize(paper)
    writer.setPageMargins(QMarginsF())
    writer.setDocumentXmpMetadata(b'<x:xmpmeta xmlns:x="adobe:ns:meta/"/>')
    pages = print_booklet(booklet, writer, lambda: None)
    # Qt 6.8.0 leaves this dictionary open, which strict readers refuse.
    data = bytes(buffer.data().data()).replace(b"/Trapped /False\n2\n", b"/Trapped/False\n>>\n", 1)
    # Without its dates and its random id, the same map gives the same file. Spaces keep the offsets true.
    unsteady = re.compile(rb"^/(?:CreationDate|ModDate) \(D:[^)]*\)$|^/ID \[ <\w+> <\w+> \]$", re.MULTILINE)
    return unsteady.sub(lambda match: b" " * len(match[0]), data), pages
