"""Paints terrain as one scaled image, for zooms at which hexes are too small to have a shape."""

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage

from hexdesk.grid import ACROSS, RADIUS
from hexdesk.render.terrain.painter import COASTS_FROM, TerrainPainter

_BRICKS_FROM = 2.0  # device pixels a hex; below it, half a hex's shift does not show


def paint_zoomed_out(terrain: TerrainPainter) -> None:
    """Paint each hex as a brick of two pixels, so that every other column or row can shift by half a hex."""
    context, hex_rect, palette = terrain.context, terrain.hex_rect, terrain.palette
    flat, cells = hex_rect.layout.flat, terrain.cells
    if context.hex_pixels < COASTS_FROM:
        cells = cells + terrain.coastal * np.int16(len(palette.fills))
    pixels, odd = palette.zoomed_out_rgb.take(cells), hex_rect.layout.hex_node(hex_rect.hex(0, 0))[flat] % 2
    lanes, lane_length = (hex_rect.columns, hex_rect.rows) if flat else (hex_rect.rows, hex_rect.columns)
    offset = ACROSS / 2 * (1 + odd)
    if context.raster and context.density * ACROSS < _BRICKS_FROM:
        offset -= ACROSS / 4
    else:
        bricks = np.repeat(pixels if flat else pixels.T, 2, axis=0)
        shifted = slice(1 - odd, None, 2)
        bricks[1:, shifted] = bricks[:-1, shifted].copy()
        pixels = np.ascontiguousarray(bricks if flat else bricks.T)
    height, width = pixels.shape
    image = QImage(pixels.data, width, height, width * 4, QImage.Format.Format_RGB32)
    (x, y), lane_width = hex_rect.layout.centre(hex_rect.hex(0, 0)), 1.5 * RADIUS
    target = (
        QRectF(x - lane_width / 2, y - offset, lanes * lane_width, lane_length * ACROSS)
        if flat
        else QRectF(x - offset, y - lane_width / 2, lane_length * ACROSS, lanes * lane_width)
    )
    context.painter.drawImage(target, image if context.raster else image.copy())
