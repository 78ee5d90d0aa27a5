"""Draws a selection of hexes, with cheaper methods for large selections and low zooms."""

import math
from functools import lru_cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter, QPainterPath

from hexdesk.editing.area import Area
from hexdesk.grid import ACROSS, HexRect
from hexdesk.identity_cache import identity_cache
from hexdesk.render.core.shapes import outline_path, scene_rect_of
from hexdesk.render.core.snapshot import MapSnapshot
from hexdesk.render.core.sprites import draw_to_image
from hexdesk.render.core.style import with_opacity
from hexdesk.render.paint_map import paint_page
from hexdesk.render.terrain.stand_ins import ReadyPieces
from hexdesk.ui.canvas.marks import ACCENT, draw_hexes, draw_outline, visible_rect

_MAX_CUT_OUT_SIDE = 1600  # pixels
_MAX_OUTLINED_WHILE_DRAGGING = 3000  # hexes, for a shape that changes with every move
_MAX_OUTLINED = 20_000  # hexes; a larger area is only tinted


def draw_area(painter: QPainter, scale: float, area: Area) -> None:
    if scale * ACROSS > 4 and len(area) <= _MAX_OUTLINED:
        draw_outline(painter, scale, _area_path(area), fill=with_opacity(ACCENT, 0.2))
    elif scale * ACROSS > 12:
        visible = visible_rect(painter).adjusted(-ACROSS, -ACROSS, ACROSS, ACROSS)
        if part := area.hex_rect.touching(visible.left(), visible.top(), visible.right(), visible.bottom()):
            draw_hexes(painter, scale, part.layout, area.hexes(part), with_opacity(ACCENT, 0.2))
    else:
        painter.drawImage(scene_rect_of(area.bounds), _area_image(area))


def draw_hex_rect(painter: QPainter, scale: float, hex_rect: HexRect) -> None:
    if len(hex_rect) <= _MAX_OUTLINED_WHILE_DRAGGING:
        draw_hexes(painter, scale, hex_rect.layout, hex_rect, with_opacity(ACCENT, 0.2))
    else:
        box = QPainterPath()
        box.addRect(scene_rect_of(hex_rect))
        draw_outline(painter, scale, box, fill=with_opacity(ACCENT, 0.2))


def draw_floating(painter: QPainter, scale: float, snapshot: MapSnapshot, area: Area) -> None:
    """Draws the hexes that are being moved or pasted, as they look on their source map."""
    if len(area) <= _MAX_OUTLINED:
        painter.setOpacity(0.85)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(scene_rect_of(area.bounds), _cut_out(snapshot, area, scale))
        painter.setOpacity(1)
    draw_area(painter, scale, area)


@lru_cache(maxsize=1)
def _cut_out(snapshot: MapSnapshot, area: Area, scale: float) -> QImage:
    """A picture of the area's hexes, transparent elsewhere."""
    rect = scene_rect_of(area.bounds)
    scale = min(scale, _MAX_CUT_OUT_SIDE / max(rect.width(), rect.height()))

    def draw(painter: QPainter) -> None:
        painter.translate(-(rect.topLeft() * scale).toPoint())
        painter.scale(scale, scale)
        painter.setClipPath(_area_path(area))
        paint_page(painter, snapshot, rect, scale, pieces=ReadyPieces)  # flat, so that a drag starts at once

    return draw_to_image(math.ceil(rect.width() * scale), math.ceil(rect.height() * scale), draw)


@identity_cache(3)
def _area_path(area: Area) -> QPainterPath:
    return outline_path(area.hex_rect.layout, area.hexes(area.bounds))


@identity_cache(2)
def _area_image(area: Area) -> QImage:
    """The area as a tint, with one pixel for each hex."""
    mask = area.mask[area.hex_rect.slices(area.bounds)]
    rows, columns = mask.shape
    pixels = mask.tobytes()
    image = QImage(pixels, columns, rows, columns, QImage.Format.Format_Indexed8)
    image.setColorTable([0, with_opacity(ACCENT, 0.45).rgba()])
    return image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied, Qt.ImageConversionFlag.AutoColor)
