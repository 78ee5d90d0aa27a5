"""Thumbnails of a map, at a cost that does not depend on the map's size."""

import dataclasses

import numpy as np
from msgspec.structs import replace
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QImage

from hexdesk.grid import HexRect
from hexdesk.model.cartography import MapLook, StyleName
from hexdesk.render.core.shapes import scene_rect_of
from hexdesk.render.core.snapshot import MapSnapshot
from hexdesk.render.core.style import style_of
from hexdesk.render.paint_map import render_rect
from hexdesk.render.terrain.window import terrain_colours

# In the atlas's colours whatever the style, since there is no room for symbols.
_PLAIN = MapLook(hidden=("underlay", "grid", "numbers", "cliffs", "regions", "drawings", "sites", "labels"))
_MAX_HEXES_DRAWN = 4000


def render_thumbnail(snapshot: MapSnapshot, size: QSize) -> QImage:
    whole = snapshot.hex_map.hex_rect
    image = (
        _render_small_map(snapshot, size)
        if len(whole) <= _MAX_HEXES_DRAWN
        else sample_terrain(snapshot, whole, size)
    )
    return image.scaled(size, mode=Qt.TransformationMode.SmoothTransformation)


def _render_small_map(snapshot: MapSnapshot, size: QSize) -> QImage:
    plain = dataclasses.replace(snapshot, hex_map=replace(snapshot.hex_map, look=_PLAIN))
    rect = scene_rect_of(snapshot.hex_map.hex_rect)
    return render_rect(plain, rect, min(size.width() / rect.width(), size.height() / rect.height()))


def sample_terrain(
    snapshot: MapSnapshot, part: HexRect, size: QSize, style_name: StyleName = _PLAIN.style
) -> QImage:
    """An image of the terrain's colours, with at most one pixel for each hex."""
    height, width = min(part.rows, size.height()), min(part.columns, size.width())
    ys, xs = snapshot.hex_map.hex_rect.slices(part)
    rows = snapshot.hex_map.terrain.rows[ys]
    band = b"".join(rows[(2 * y + 1) * part.rows // (2 * height)][xs] for y in range(height))
    columns = (2 * np.arange(width) + 1) * part.columns // (2 * width)
    cells = np.frombuffer(band, np.uint8).reshape(height, part.columns).take(columns, axis=1)
    pixels = terrain_colours(snapshot, style_of(style_name)).zoomed_out_rgb.take(cells)
    return QImage(pixels.data, width, height, width * 4, QImage.Format.Format_RGB32).copy()
