"""Terrain from far off, as an image."""

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage

from hexdesk.grid import ACROSS, RADIUS
from hexdesk.render.ground import COASTS_FROM, Ground

_BRICKS_FROM = 2.0  # device pixels a hex; below it, half a hex's shift does not show


def paint_distant(ground: Ground) -> None:
    """Hexes as bricks, two pixels each, so that every other lane can be shifted by half."""
    plate, frame, palette = ground.plate, ground.frame, ground.palette
    flat, cells = frame.layout.flat, ground.cells
    if plate.hex_pixels < COASTS_FROM:
        cells = cells + ground.coastal * np.int16(len(palette.fills))
    pixels, odd = palette.distant.take(cells), frame.layout.hex_node(frame.hex(0, 0))[flat] % 2
    lanes, places = (frame.columns, frame.rows) if flat else (frame.rows, frame.columns)
    lead = ACROSS / 2 * (1 + odd)
    if plate.raster and plate.density * ACROSS < _BRICKS_FROM:
        lead -= ACROSS / 4
    else:
        bricks = np.repeat(pixels if flat else pixels.T, 2, axis=0)
        shifted = slice(1 - odd, None, 2)
        bricks[1:, shifted] = bricks[:-1, shifted].copy()
        pixels = np.ascontiguousarray(bricks if flat else bricks.T)
    height, width = pixels.shape
    image = QImage(pixels.data, width, height, width * 4, QImage.Format.Format_RGB32)
    (x, y), lane = frame.layout.centre(frame.hex(0, 0)), 1.5 * RADIUS
    target = (
        QRectF(x - lane / 2, y - lead, lanes * lane, places * ACROSS)
        if flat
        else QRectF(x - lead, y - lane / 2, places * ACROSS, lanes * lane)
    )
    plate.painter.drawImage(target, image if plate.raster else image.copy())
