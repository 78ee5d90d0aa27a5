"""Draws fog in tiles. Each tile is cached by the fog bytes under it, so it never needs invalidating."""

import math
from collections.abc import Callable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from hexdesk.grid import ACROSS, RADIUS, HexRect
from hexdesk.model.byte_grid import ByteGrid, Bytes
from hexdesk.render.core.shapes import scene_rect_of

TILE = 256  # device pixels
Tile = QImage | QColor | None
# Takes the hexes under a tile, their bytes, the device pixels for each scene unit, and its column and row.
TileMaker = Callable[[HexRect, bytes, float, int, int], Tile]


def fog_rect(hex_rect: HexRect) -> QRectF:
    """The rectangle of the scene that a map's fog covers."""
    return scene_rect_of(hex_rect).adjusted(-2, -2, 2, 2)


def draw_tiles(
    painter: QPainter, exposed: QRectF, hex_rect: HexRect, fog: ByteGrid, codes: bytes, make: TileMaker
) -> None:
    """Draw the exposed tiles. `codes` translates the fog's bytes, so states that look alike share a tile."""
    if (area := fog_rect(hex_rect) & exposed).isEmpty():
        return
    to_device = painter.deviceTransform()
    zoom = to_device.m11()
    left, top, right, bottom = (
        math.floor(edge * zoom / TILE) for edge in (area.left(), area.top(), area.right(), area.bottom())
    )
    painter.save()
    painter.setRenderHints(painter.renderHints(), False)
    painter.setClipRect(fog_rect(hex_rect), Qt.ClipOperation.IntersectClip)
    painter.setWorldTransform(to_device.inverted()[0] * painter.worldTransform())
    painter.setWorldTransform(
        painter.worldTransform().translate(round(to_device.dx()), round(to_device.dy()))
    )
    for y in range(top, bottom + 1):
        for x in range(left, right + 1):
            part = _hexes_under_tile(hex_rect, zoom, x, y)
            tile = make(part, bytes_of(hex_rect, fog, part, codes), zoom, x, y)
            if isinstance(tile, QImage):
                painter.drawImage(x * TILE, y * TILE, tile)
            elif tile is not None:
                painter.fillRect(x * TILE, y * TILE, TILE, TILE, tile)
    painter.restore()


def hexes_under(hex_rect: HexRect, rect: QRectF) -> HexRect:
    """The hexes that decide the fog in a rectangle of the scene."""
    width, height = (1.5 * RADIUS, ACROSS) if hex_rect.layout.flat else (ACROSS, 1.5 * RADIUS)
    return hex_rect.clip(
        math.floor(rect.left() / width) - 1,
        math.floor(rect.top() / height) - 2,
        math.ceil(rect.right() / width) + 1,
        math.ceil(rect.bottom() / height) + 1,
    )


@lru_cache(1024)
def _hexes_under_tile(hex_rect: HexRect, zoom: float, x: int, y: int) -> HexRect:
    size, padding = TILE / zoom, 4 / zoom + ACROSS / 2
    return hexes_under(
        hex_rect, QRectF(x * size - padding, y * size - padding, size + 2 * padding, size + 2 * padding)
    )


def bytes_of(hex_rect: HexRect, fog: ByteGrid, part: HexRect, codes: bytes) -> bytes:
    """The fog's bytes in `part`, row by row, translated by `codes`."""
    top = part.top - hex_rect.top
    return _slice_rows(fog.rows[top : top + part.rows], part.left - hex_rect.left, part.columns, codes)


@lru_cache(256)
def _slice_rows(rows: tuple[bytes, ...], first: int, columns: int, codes: bytes) -> bytes:
    return b"".join([row[first : first + columns] for row in rows]).translate(codes)


def image_of(pixels: NDArray[np.uint32]) -> QImage:
    (height, width), data = pixels.shape, np.ascontiguousarray(pixels).data
    return QImage(data, width, height, width * 4, QImage.Format.Format_ARGB32_Premultiplied).copy()


def premultiplied(colour: str, opacities: NDArray[np.float64]) -> NDArray[np.uint32]:
    """A colour at each of these opacities, as premultiplied ARGB pixels."""
    parts = QColor(colour)
    channels = np.outer(opacities, (parts.blue(), parts.green(), parts.red(), 255)).round()
    return np.asarray(channels @ 256 ** np.arange(4), np.uint32)


def sample_hexes(part: HexRect, states: bytes, xs: NDArray[np.float64], ys: NDArray[np.float64]) -> Bytes:
    """The byte of the hex at each point of a grid. Outside the map, that of the nearest hex."""
    layout, cells = part.layout, np.frombuffer(states, np.uint8).reshape(part.rows, part.columns)
    if layout.flat:
        across, along, first_lane, first_place, cells = xs, ys, part.left, part.top, cells.T
    else:
        across, along, first_lane, first_place = ys, xs, part.top, part.left
    # A point lies between two lanes of hexes, and belongs to the nearer of one hex from each.
    lanes = np.floor(across / (1.5 * RADIUS)).astype(np.int64)
    shifts = np.array(
        [layout.centre_node(n, 0)[1] if layout.flat else layout.centre_node(0, n)[0] for n in (0, 1)]
    )
    exact = along / ACROSS - shifts[:, None] / 2  # for an even and for an odd lane
    places = np.rint(exact).astype(np.int64)
    squared_offsets = (((exact - places) * ACROSS) ** 2).astype(np.float32)
    gap = across - lanes * 1.5 * RADIUS
    lead = (gap**2 - (1.5 * RADIUS - gap) ** 2).astype(np.float32)[:, None]
    further = lead > (squared_offsets[::-1] - squared_offsets)[lanes % 2]
    near = np.stack([lanes, lanes + 1])
    by_parity = cells[:, (places - first_place).clip(0, cells.shape[1] - 1)]
    first, second = by_parity[(near - first_lane).clip(0, len(cells) - 1), near % 2]
    found: Bytes = first + (second - first) * further
    return found.T if layout.flat else found
