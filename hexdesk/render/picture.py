"""Paints a whole map, layer by layer, for the screen and for every export."""

import math

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from hexdesk.grid import ACROSS, Frame
from hexdesk.render.cliffs import paint_cliffs
from hexdesk.render.coast import Coast
from hexdesk.render.crossings import paint_crossings
from hexdesk.render.distant import paint_zoomed_out
from hexdesk.render.ground import COASTS_FROM, Ground
from hexdesk.render.hex_grid import paint_grid, paint_numbers, paint_rim
from hexdesk.render.lettering import paint_lettering
from hexdesk.render.margin import margin_of
from hexdesk.render.notes import paint_notes
from hexdesk.render.paper import paint_grain
from hexdesk.render.paths import paint_paths
from hexdesk.render.plate import Plate
from hexdesk.render.regions import paint_regions
from hexdesk.render.rivers import paint_rivers
from hexdesk.render.shapes import frame_rect, pen
from hexdesk.render.sheet import Sheet
from hexdesk.render.sprites import painting
from hexdesk.render.style import inks_of
from hexdesk.render.underlay import paint_underlay


def page_rect(sheet: Sheet, part: Frame | None = None) -> QRectF:
    """The map, or a part of it, with its margin, in scene units."""
    return QRectF(margin_of(sheet, part).page)


def paint_page(
    painter: QPainter, sheet: Sheet, rect: QRectF, scale: float, part: Frame | None = None, grain: bool = True
) -> None:
    """Paint what lies in `rect`, and maybe a little more, on any device.

    The painter's transform takes scene units to the device, by a scale and a shift of whole pixels. `scale`
    is the logical pixels for each scene unit, which decides the detail and the smallest text.
    """
    margin = margin_of(sheet, part)
    if not rect.intersects(margin.page):
        return
    plate = Plate(painter, sheet, rect & margin.page, scale, margin.frame)
    with plate.saved():
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        painter.setClipRect(margin.page, Qt.ClipOperation.IntersectClip)
        painter.fillRect(rect, QColor(plate.inks.paper))
        inner = frame_rect(margin.frame).adjusted(-2, -2, 2, 2)
        if inner.intersects(plate.rect):
            with plate.saved():
                painter.setClipRect(inner, Qt.ClipOperation.IntersectClip)
                _paint_map(Plate(painter, sheet, plate.rect & inner, scale, margin.frame))
            # Viewers antialias a clip's edge, which lets a fringe of terrain show. Cover it.
            if not plate.raster:
                painter.setPen(pen(plate.inks.paper, 20))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawRect(inner.adjusted(-9, -9, 9, 9))
        if grain:
            paint_grain(plate)
        margin.paint(plate)
        paint_lettering(plate)


def _paint_map(plate: Plate) -> None:
    shows, terrain = plate.sheet.shows, Ground(plate)
    coast = None
    if shows("terrain") and plate.hex_pixels >= COASTS_FROM and terrain.wet.any():
        coast = Coast(terrain)
    if not shows("terrain"):
        paint_underlay(plate.painter, plate.sheet)
    elif plate.zoomed_out:
        paint_zoomed_out(terrain)
    else:
        terrain.paint_fills(wet=False)
        terrain.paint_symbols(wet=False)
    if coast:
        coast.paint_under_rivers()
    if shows("rivers"):
        paint_rivers(plate)
    if coast:
        coast.paint_over_rivers()
        terrain.paint_symbols(wet=True)
    if shows("terrain"):  # over the terrain, or painting would hide what is being traced
        paint_underlay(plate.painter, plate.sheet)
    if shows("grid"):
        paint_grid(terrain)
    if shows("regions"):
        paint_regions(plate)
    if shows("cliffs"):
        paint_cliffs(plate)
    if shows("paths"):
        paint_paths(plate)
    if shows("numbers"):
        paint_numbers(terrain)
    paint_crossings(plate)
    if shows("sites"):
        paint_notes(plate)
    if not plate.zoomed_out:
        terrain.cover_outside_map()
        paint_rim(terrain)


def render_image(sheet: Sheet, hex_pixels: float, part: Frame | None = None) -> QImage:
    """The page as an image, with hexes this many pixels across the flats.

    This is for previews. Exports paint one block at a time.
    """
    return render_rect(sheet, page_rect(sheet, part), hex_pixels / ACROSS, part)


def render_rect(sheet: Sheet, rect: QRectF, scale: float, part: Frame | None = None) -> QImage:
    """A rectangle of the scene as an image."""
    width, height = (max(1, math.ceil(side * scale)) for side in (rect.width(), rect.height()))
    image = QImage(width, height, QImage.Format.Format_RGB32)
    image.fill(QColor(inks_of(sheet.world.look.style).paper))
    with painting(image) as painter:
        painter.translate(-round(rect.left() * scale), -round(rect.top() * scale))
        painter.scale(scale, scale)
        paint_page(painter, sheet, rect.adjusted(-2 / scale, -2 / scale, 2 / scale, 2 / scale), scale, part)
    return image
