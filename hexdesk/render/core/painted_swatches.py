"""Swatches of the painted terrains, cut from a stored sheet. Painting them would slow the start."""

from functools import cache, lru_cache

import numpy as np
from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QBrush, QImage, QPainter, QTransform

from hexdesk.bundled import RESOURCES
from hexdesk.grid import Hex, Layout
from hexdesk.model.terrain import STOCK_TERRAINS, Terrain
from hexdesk.render.core.paints import model_of
from hexdesk.render.core.shapes import hex_polygon
from hexdesk.render.core.sprites import draw_to_image

SHEET = RESOURCES / "painted-swatches.jpg"  # a square for each stock terrain, in their order, left to right
SWATCH_SIDE = 120.0  # scene units
SWATCH_PIXELS = 168


@cache
def _sheet() -> QImage:
    return QImage(str(SHEET)).convertToFormat(QImage.Format.Format_RGBX8888)


@lru_cache(maxsize=128)
def _swatch(model: str, colour: str, layout: Layout) -> QImage:
    left = list(STOCK_TERRAINS).index(model) * SWATCH_PIXELS
    square = _sheet().copy(QRect(left, 0, SWATCH_PIXELS, SWATCH_PIXELS))
    if colour != (stock_colour := STOCK_TERRAINS[model].colour):
        usual, own = (np.frombuffer(bytes.fromhex(each[1:]), np.uint8) for each in (stock_colour, colour))
        channels = np.frombuffer(square.bits(), np.uint8).reshape(-1, 4)[:, :3]
        channels[:] = np.minimum(channels * (own / usual), 255)
    (x, y), zoom = layout.centre(Hex(0, 0)), SWATCH_PIXELS / SWATCH_SIDE
    to_pixels = QTransform.fromScale(zoom, zoom).translate(SWATCH_SIDE / 2 - x, SWATCH_SIDE / 2 - y)

    def draw(painter: QPainter) -> None:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QBrush(square))
        painter.drawPolygon(to_pixels.map(hex_polygon(layout, Hex(0, 0))))

    return draw_to_image(SWATCH_PIXELS, SWATCH_PIXELS, draw)


def painted_swatch(terrain: Terrain, layout: Layout) -> QImage:
    """One hex of a terrain, in a transparent square of `SWATCH_SIDE`."""
    return _swatch(model_of(terrain.drawn_as, terrain.water).id, terrain.colour, layout)
