"""A whole map, layer by layer, for the screen and for every export."""

import math

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from hexdesk.errors import Refused
from hexdesk.grid import ACROSS, Frame
from hexdesk.render.ground import Ground
from hexdesk.render.plate import Plate
from hexdesk.render.shapes import frame_rect
from hexdesk.render.sheet import Sheet
from hexdesk.render.sprites import painting


def page_rect(sheet: Sheet, part: Frame | None = None) -> QRectF:
    return frame_rect(part or sheet.world.frame).adjusted(-40, -40, 40, 40)


def paint_page(
    painter: QPainter, sheet: Sheet, rect: QRectF, scale: float, part: Frame | None = None
) -> None:
    page = page_rect(sheet, part)
    if not rect.intersects(page):
        return
    plate = Plate(painter, sheet, rect & page, scale)
    painter.fillRect(plate.rect, QColor(plate.inks.paper))
    painter.setClipRect(frame_rect(sheet.world.frame))
    ground = Ground(plate)
    if plate.far:
        ground.paint_distant()
    else:
        from hexdesk.render.ground import fill_hexes

        fill_hexes(plate, ground.frame, ground.cells, ground.palette.fills)
        ground.paint_symbols(False)


def render_image(sheet: Sheet, hex_pixels: float, part: Frame | None = None) -> QImage:
    scale, page = hex_pixels / ACROSS, page_rect(sheet, part)
    image = QImage(
        math.ceil(page.width() * scale), math.ceil(page.height() * scale), QImage.Format.Format_RGB32
    )
    if image.isNull():
        raise Refused("Too large.")
    image.fill(QColor("white"))
    with painting(image) as painter:
        painter.translate(-round(page.left() * scale), -round(page.top() * scale))
        painter.scale(scale, scale)
        paint_page(painter, sheet, page, scale, part)
    return image
