"""Draws a selection of hexes, with cheaper methods for large selections and low zooms."""

import math
from functools import lru_cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter, QPainterPath

from hexdesk.editing.area import Area
from hexdesk.grid import ACROSS, Frame
from hexdesk.memo import by_identity
from hexdesk.render.picture import paint_page
from hexdesk.render.shapes import frame_rect, outline_path
from hexdesk.render.sheet import Sheet
from hexdesk.render.sprites import drawn
from hexdesk.render.style import faded
from hexdesk.ui.design.marks import ACCENT, hexes, outline, visible_rect

_MAX_CUT_OUT_SIDE = 1600  # pixels
_MAX_OUTLINED_WHILE_DRAGGING = 3000  # hexes, for a shape that changes with every move
_MAX_OUTLINED = 20_000  # hexes; a larger area is only tinted


def draw_area(painter: QPainter, scale: float, area: Area) -> None:
    if scale * ACROSS > 4 and len(area) <= _MAX_OUTLINED:
        outline(painter, scale, _area_path(area), fill=faded(ACCENT, 0.2))
    elif scale * ACROSS > 12:
        visible = visible_rect(painter).adjusted(-ACROSS, -ACROSS, ACROSS, ACROSS)
        if part := area.frame.touching(visible.left(), visible.top(), visible.right(), visible.bottom()):
            hexes(painter, scale, part.layout, area.hexes(part), faded(ACCENT, 0.2))
    else:
        painter.drawImage(frame_rect(area.bounds), _area_image(area))


def draw_hex_rect(painter: QPainter, scale: float, frame: Frame) -> None:
    if len(frame) <= _MAX_OUTLINED_WHILE_DRAGGING:
        hexes(painter, scale, frame.layout, frame, faded(ACCENT, 0.2))
    else:
        box = QPainterPath()
        box.addRect(frame_rect(frame))
        outline(painter, scale, box, fill=faded(ACCENT, 0.2))


def draw_floating(painter: QPainter, scale: float, sheet: Sheet, area: Area) -> None:
    """Draws the hexes that are being moved or pasted, as they look on their source map."""
    if len(area) <= _MAX_OUTLINED:
        painter.setOpacity(0.85)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(frame_rect(area.bounds), _cut_out(sheet, area, scale))
        painter.setOpacity(1)
    draw_area(painter, scale, area)


@lru_cache(maxsize=1)
def _cut_out(sheet: Sheet, area: Area, scale: float) -> QImage:
    """A picture of the area's hexes, transparent elsewhere."""
    rect = frame_rect(area.bounds)
    scale = min(scale, _MAX_CUT_OUT_SIDE / max(rect.width(), rect.height()))

    def draw(painter: QPainter) -> None:
        painter.translate(-(rect.topLeft() * scale).toPoint())
        painter.scale(scale, scale)
        painter.setClipPath(_area_path(area))
        paint_page(painter, sheet, rect, scale)

    return drawn(math.ceil(rect.width() * scale), math.ceil(rect.height() * scale), draw)


@by_identity(3)
def _area_path(area: Area) -> QPainterPath:
    return outline_path(area.frame.layout, area.hexes(area.bounds))


@by_identity(2)
def _area_image(area: Area) -> QImage:
    """The area as a tint, with one pixel for each hex."""
    mask = area.mask[area.frame.slices(area.bounds)]
    rows, columns = mask.shape
    pixels = mask.tobytes()
    image = QImage(pixels, columns, rows, columns, QImage.Format.Format_Indexed8)
    image.setColorTable([0, faded(ACCENT, 0.45).rgba()])
    return image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied, Qt.ImageConversionFlag.AutoColor)
