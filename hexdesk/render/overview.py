"""Thumbnails of a map, at a cost that does not depend on the map's size."""

import dataclasses

import numpy as np
from msgspec.structs import replace
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QImage

from hexdesk.grid import Frame
from hexdesk.model.cartography import Look, Style
from hexdesk.render.patch import terrain_colours
from hexdesk.render.picture import render_rect
from hexdesk.render.shapes import frame_rect
from hexdesk.render.sheet import Sheet
from hexdesk.render.style import inks_of

# In the atlas's colours whatever the style, since there is no room for symbols.
_PLAIN = Look(hidden=("underlay", "grid", "numbers", "cliffs", "regions", "sites", "labels"))
_MOST_HEXES_DRAWN = 4000


def overview(sheet: Sheet, size: QSize) -> QImage:
    whole = sheet.world.frame
    image = _render_small_map(sheet, size) if len(whole) <= _MOST_HEXES_DRAWN else sampled(sheet, whole, size)
    return image.scaled(size, mode=Qt.TransformationMode.SmoothTransformation)


def _render_small_map(sheet: Sheet, size: QSize) -> QImage:
    plain = dataclasses.replace(sheet, world=replace(sheet.world, look=_PLAIN))
    rect = frame_rect(sheet.world.frame)
    return render_rect(plain, rect, min(size.width() / rect.width(), size.height() / rect.height()))


def sampled(sheet: Sheet, part: Frame, size: QSize, style_name: Style = _PLAIN.style) -> QImage:
    """An image of the terrain's colours, with at most one pixel for each hex."""
    height, width = min(part.rows, size.height()), min(part.columns, size.width())
    ys, xs = sheet.world.frame.slices(part)
    rows = sheet.world.terrain.rows[ys]
    band = b"".join(rows[(2 * y + 1) * part.rows // (2 * height)][xs] for y in range(height))
    columns = (2 * np.arange(width) + 1) * part.columns // (2 * width)
    cells = np.frombuffer(band, np.uint8).reshape(height, part.columns).take(columns, axis=1)
    pixels = terrain_colours(sheet, inks_of(style_name)).zoomed_out_rgb.take(cells)
    return QImage(pixels.data, width, height, width * 4, QImage.Format.Format_RGB32).copy()
