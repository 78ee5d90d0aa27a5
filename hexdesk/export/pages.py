"""Page drawing shared by PDFs, printing and the preview. Lengths are in 96ths of an inch."""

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
from hexdesk.export.map_picture import MapPicture
from hexdesk.export.paper import paper_millimetres
from hexdesk.grid import ACROSS
from hexdesk.render.core.context import SymbolPainter
from hexdesk.render.core.symbols import Symbol
from hexdesk.render.core.text import FontFace, font_of

MM = 96 / 25.4
FOOTER_HEIGHT = 6 * MM
PRINT_DETAIL = 1.7  # print shows this much more than a screen of the same size
_DPI = 600
_MAX_VECTOR_HEXES = 2500
_SYMBOL_PIXELS = 400

PaintPage = Callable[[QPainter], None]


class PageSet(NamedTuple):
    """The pages of one PDF or print job, each as a function that paints it."""

    title: str
    size: QSizeF
    pages: Iterable[PaintPage]
    hex_count: int  # of its map


def page_size(paper: str, bleed_mm: float = 0) -> QPageSize:
    """Upright. Without a bleed, Qt knows the usual sizes by name."""
    short, long = (side + 2 * bleed_mm for side in paper_millimetres(paper))
    match = QPageSize.SizeMatchPolicy.ExactMatch if bleed_mm else QPageSize.SizeMatchPolicy.FuzzyMatch
    return QPageSize(QSizeF(short, long), QPageSize.Unit.Millimeter, "", match)


def paper_size(paper: QPageSize) -> QSizeF:
    """The paper's size in portrait orientation."""
    return paper.size(QPageSize.Unit.Millimeter) * MM


def fitted_rect(picture: MapPicture, room: QRectF) -> QRectF:
    """The largest rectangle of the picture's shape that fits in `room`, centred in it."""
    place = QRectF(QPointF(), picture.rect.size().scaled(room.size(), Qt.AspectRatioMode.KeepAspectRatio))
    place.moveCenter(room.center())
    return place


def draw_map(painter: QPainter, picture: MapPicture, part: QRectF, place: QRectF) -> None:
    """Draws the rectangle `part` of the picture in the rectangle `place` of the page."""
    zoom = place.width() / part.width()
    painter.save()
    painter.setClipRect(place)
    painter.translate(place.topLeft())
    painter.scale(zoom, zoom)
    painter.translate(-part.topLeft())
    picture.paint(painter, part, zoom * PRINT_DETAIL, grain=False)
    painter.restore()


def draw_footer(painter: QPainter, room: QRectF, left: str, right: str) -> None:
    """Draws a line of small print under `room`."""
    line = QRectF(room.left(), room.bottom(), room.width(), FOOTER_HEIGHT)
    painter.setFont(font_of(FontFace(), 10))
    painter.setPen(QColor("#666666"))
    metrics, bottom = painter.fontMetrics(), Qt.AlignmentFlag.AlignBottom
    space = round(line.width()) - metrics.horizontalAdvance(right) - 20
    painter.drawText(
        line, bottom, metrics.elidedText(" ".join(left.split()), Qt.TextElideMode.ElideRight, space)
    )
    painter.drawText(line, bottom | Qt.AlignmentFlag.AlignRight, right)


class _PagePainter(SymbolPainter):
    """A painter that draws a large map's symbols as images.

    Qt's PDFs repeat a vector drawing in full each time, at 7 kB a hex, but store an image once.
    """

    def __init__(self, device: QPagedPaintDevice, hex_count: int) -> None:
        super().__init__(device)
        self._many_hexes = hex_count > _MAX_VECTOR_HEXES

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
        self.drawImage(rect, symbol.image(_SYMBOL_PIXELS * (2 if rect.width() > 2 * ACROSS else 1)))


def paint_page_set(page_set: PageSet, device: QPagedPaintDevice, abort: Callable[[], object]) -> int:
    """Paints the pages on `device`, and returns their number.

    `device` must have its paper size set, and its origin at the paper's corner.
    """
    is_wide = page_set.size.width() > page_set.size.height()
    orientation = QPageLayout.Orientation.Landscape if is_wide else QPageLayout.Orientation.Portrait
    device.setPageOrientation(orientation)
    with _PagePainter(device, page_set.hex_count) as painter:
        if not painter.isActive():
            raise BadInput("The printer could not be started.")
        painter.scale(device.logicalDpiX() / 96, device.logicalDpiY() / 96)
        try:
            for number, page in enumerate(page_set.pages):
                if number:
                    device.newPage()
                page(painter)
        except BaseException:
            abort()
            raise
    return number + 1


def _with_trim_box(data: bytes, bleed_mm: float) -> bytes:
    """Tells a print shop where to cut. Qt gives the whole page, with digits to spare for the new numbers."""
    bleed = bleed_mm * 72 / 25.4

    def trimmed(match: re.Match[bytes]) -> bytes:
        box = bleed, bleed, float(match[1]) - bleed, float(match[2]) - bleed
        return (b"/TrimBox [%.1f %.1f %.1f %.1f]" % box).ljust(len(match[0]))

    return re.sub(rb"/TrimBox \[0 0 (\d+\.\d{6}) (\d+\.\d{6})\]", trimmed, data)


def pdf_bytes(page_set: PageSet, paper: QPageSize, bleed_mm: float = 0) -> tuple[bytes, int]:
    """The PDF file, and its number of pages."""
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(page_set.title)
    writer.setCreator("Hexdesk")
    writer.setResolution(_DPI)
    writer.setPageSize(paper)
    writer.setPageMargins(QMarginsF())
    writer.setDocumentXmpMetadata(b'<x:xmpmeta xmlns:x="adobe:ns:meta/"/>')
    pages = paint_page_set(page_set, writer, lambda: None)
    # Qt 6.8.0 leaves this dictionary open, which strict readers refuse.
    data = bytes(buffer.data().data()).replace(b"/Trapped /False\n2\n", b"/Trapped/False\n>>\n", 1)
    if bleed_mm:
        data = _with_trim_box(data, bleed_mm)
    # Without its dates and its random id, the same map gives the same file. Spaces keep the offsets true.
    varying = re.compile(rb"^/(?:CreationDate|ModDate) \(D:[^)]*\)$|^/ID \[ <\w+> <\w+> \]$", re.MULTILINE)
    return varying.sub(lambda match: b" " * len(match[0]), data), pages
