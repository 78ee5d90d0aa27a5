"""Draws fog over the hexes that a party has not seen, with a blurred edge."""

import math
from functools import lru_cache, partial

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPaintEngine, QPainter

from hexdesk.grid import ACROSS, RADIUS, HexRect
from hexdesk.model.byte_grid import ByteGrid
from hexdesk.model.party import FogState
from hexdesk.render.core.hex_arrays import cell_nodes
from hexdesk.render.core.shapes import Floats, boxes_around
from hexdesk.render.fog import tile_cache
from hexdesk.render.fog.tile_cache import TILE, Tile

SLATE = "#39424e"
UNSEEN = bytes(state < FogState.SEEN for state in range(256))
_TRANSLUCENT = 0.4
_SAMPLES = 6  # across a hex, at least, where there are pixels for them
_MAX_SAMPLES = 2000  # along a side of a vector page
_BLUR_RADIUS = 15.0  # scene units
# How thick the fog is, by the share of unseen hexes close by.
_THICKNESS = np.interp(np.arange(256), (30, 90, 140, 200, 235), (0, 0.12, 0.45, 0.9, 1))


def draw_fog(
    painter: QPainter,
    exposed: QRectF,
    scale: float,
    hex_rect: HexRect,
    fog: ByteGrid,
    opaque: bool,
    colour: str = SLATE,
    rough: bool = False,
) -> None:
    """Draw the fog, opaque or translucent. `scale` is the logical pixels for each scene unit.

    `rough` fog is coarse and quick to draw at a new scale, for the frames of a zoom.
    """
    opacity = 1.0 if opaque else _TRANSLUCENT
    if painter.paintEngine().type() == QPaintEngine.Type.Raster and not rough:
        tile_cache.draw_tiles(painter, exposed, hex_rect, fog, UNSEEN, partial(_tile, colour, opacity))
        return
    if (area := tile_cache.fog_rect(hex_rect) & exposed).isEmpty():
        return
    step = max(
        ACROSS / _SAMPLES / 3, (8 if rough else 0.5) / scale, max(area.width(), area.height()) / _MAX_SAMPLES
    )
    width, height = math.ceil(area.width() / step), math.ceil(area.height() / step)
    part = tile_cache.hexes_under(hex_rect, area.adjusted(-ACROSS, -ACROSS, ACROSS, ACROSS))
    unseen = tile_cache.bytes_of(hex_rect, fog, part, UNSEEN)
    steps = area.width() / width, area.height() / height
    xs = area.left() + (np.arange(width) + 0.5) * steps[0]
    ys = area.top() + (np.arange(height) + 0.5) * steps[1]
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, not rough)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.drawImage(area, _fog_image(part, unseen, xs, ys, step, _shades(colour, opacity)))
    painter.restore()


def fog_changes(hex_rect: HexRect, old: ByteGrid, new: ByteGrid, scale: float) -> Floats:
    """Scene boxes round the places where two fogs look different."""
    centres = cell_nodes(hex_rect, *old.differences(new)) * np.array(hex_rect.layout.unit)
    return boxes_around(centres, RADIUS + 2 * _BLUR_RADIUS + 2 * ACROSS / _SAMPLES + 4 / scale)


@lru_cache(160)
def _tile(colour: str, opacity: float, part: HexRect, unseen: bytes, zoom: float, x: int, y: int) -> Tile:
    if 1 not in unseen:
        return None
    shades = _shades(colour, opacity)
    if 0 not in unseen:
        whole = QColor(colour)
        whole.setAlpha(round(255 * opacity))
        return whole
    pixels = 2 ** min(6, max(1, math.floor(math.log2(zoom * ACROSS / _SAMPLES))))
    # A sample to spare on each side lets neighbouring tiles blend alike.
    xs, ys = ((n * TILE + (np.arange(-1, TILE // pixels + 1) + 0.5) * pixels) / zoom for n in (x, y))
    image = _fog_image(part, unseen, xs, ys, pixels / zoom, shades)
    tile = QImage(TILE, TILE, image.format())
    tile.fill(Qt.GlobalColor.transparent)
    with QPainter(tile) as painter:
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Source)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(QRect(-pixels, -pixels, TILE + 2 * pixels, TILE + 2 * pixels), image)
    return tile


@lru_cache(8)
def _shades(colour: str, opacity: float) -> NDArray[np.uint32]:
    """The fog's pixel for each share of unseen hexes nearby, from 0 to 255."""
    return tile_cache.premultiplied(colour, _THICKNESS * round(255 * opacity) / 255)


def _fog_image(
    part: HexRect,
    unseen: bytes,
    xs: NDArray[np.float64],
    ys: NDArray[np.float64],
    step: float,
    shades: NDArray[np.uint32],
) -> QImage:
    """The blurred fog, with a pixel for each point of the grid `xs` by `ys`. The points are `step` apart."""
    radius = int(_BLUR_RADIUS / step + 0.5)
    padding = np.arange(1, 2 * radius + 1) * step
    xs, ys = (np.concatenate([line[0] - padding[::-1], line, line[-1] + padding]) for line in (xs, ys))
    share = tile_cache.sample_hexes(part, unseen, xs, ys).astype(np.uint16) * np.uint16(255)
    for _ in range(4 if radius else 0):  # a box blur, twice each way
        length = len(share) - 2 * radius
        total = sum((share[n : n + length] for n in range(1, 2 * radius + 1)), share[:length])
        share = (total // np.uint16(2 * radius + 1)).T
    return tile_cache.image_of(shades.take(share))
