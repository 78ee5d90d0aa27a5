"""How a selection of hexes is drawn, whatever its size."""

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
from hexdesk.ui.design.marks import ACCENT, hexes, in_sight, outline

_LONGEST_CUT_OUT = 1600  # pixels
_TRACED_AT_MOST = 3000  # hexes, for a shape that changes with every move
_OUTLINED_AT_MOST = 20_000  # hexes; a larger area is only tinted


def area(painter: QPainter, scale: float, chosen: Area) -> None:
    if scale * ACROSS > 4 and len(chosen) <= _OUTLINED_AT_MOST:
        outline(painter, scale, _area_path(chosen), fill=faded(ACCENT, 0.2))
    elif scale * ACROSS > 12:
        seen = in_sight(painter).adjusted(-ACROSS, -ACROSS, ACROSS, ACROSS)
        if part := chosen.frame.touching(seen.left(), seen.top(), seen.right(), seen.bottom()):
            hexes(painter, scale, part.layout, chosen.hexes(part), faded(ACCENT, 0.2))
    else:
        painter.drawImage(frame_rect(chosen.bounds), _area_image(chosen))


def block(painter: QPainter, scale: float, frame: Frame) -> None:
    if len(frame) <= _TRACED_AT_MOST:
        hexes(painter, scale, frame.layout, frame, faded(ACCENT, 0.2))
    else:
        box = QPainterPath()
        box.addRect(frame_rect(frame))
        outline(painter, scale, box, fill=faded(ACCENT, 0.2))


def floating(painter: QPainter, scale: float, sheet: Sheet, chosen: Area) -> None:
    """Hexes that are being carried, as they look on their sheet."""
    if len(chosen) <= _OUTLINED_AT_MOST:
        painter.setOpacity(0.85)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(frame_rect(chosen.bounds), _cut_out(sheet, chosen, scale))
        painter.setOpacity(1)
    area(painter, scale, chosen)


@lru_cache(maxsize=1)
def _cut_out(sheet: Sheet, chosen: Area, scale: float) -> QImage:
    rect = frame_rect(chosen.bounds)
    scale = min(scale, _LONGEST_CUT_OUT / max(rect.width(), rect.height()))

    def draw(painter: QPainter) -> None:
        painter.translate(-(rect.topLeft() * scale).toPoint())
        painter.scale(scale, scale)
        painter.setClipPath(_area_path(chosen))
        paint_page(painter, sheet, rect, scale)

    return drawn(math.ceil(rect.width() * scale), math.ceil(rect.height() * scale), draw)


@by_identity(3)
def _area_path(chosen: Area) -> QPainterPath:
    return outline_path(chosen.frame.layout, chosen.hexes(chosen.bounds))


@by_identity(2)
def _area_image(chosen: Area) -> QImage:
    mask = chosen.mask[chosen.frame.slices(chosen.bounds)]
    rows, columns = mask.shape
    pixels = mask.tobytes()
    image = QImage(pixels, columns, rows, columns, QImage.Format.Format_Indexed8)
    image.setColorTable([0, faded(ACCENT, 0.45).rgba()])
    return image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied, Qt.ImageConversionFlag.AutoColor)
