"""Draws the GM's overlay of what a party knows of each hex: a tint and an icon for each fog state."""

from functools import lru_cache

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from hexdesk.grid import ACROSS, HexRect, Point
from hexdesk.model.byte_grid import ByteGrid
from hexdesk.model.party import FogState
from hexdesk.render.core.hex_arrays import cell_nodes
from hexdesk.render.core.shapes import pen, square
from hexdesk.render.core.sprites import sprite
from hexdesk.render.fog import tile_cache
from hexdesk.render.fog.tile_cache import TILE, Tile
from hexdesk.render.overlays.tokens import PAPER

COLOURS = {
    FogState.RUMOURED: "#7b4bb0",
    FogState.SEEN: "#2f6fb5",
    FogState.VISITED: "#b36b00",
    FogState.EXPLORED: "#1d7a3f",
    FogState.MISCHARTED: "#b5231b",
}
_TINTS = np.concatenate(
    [
        tile_cache.premultiplied(COLOURS.get(state, "#000000"), np.array([0.3 if state in COLOURS else 0.0]))
        for state in FogState
    ]
)
_ICONS_FROM = 16.0  # device pixels a hex
_IDENTITY_CODES = bytes(range(256))
_ONLY_EXPLORED = bytes(code if code == FogState.EXPLORED else 0 for code in range(256))
# Lines on a disc 20 across.
_ICON_LINES: dict[FogState, list[list[Point]]] = {
    FogState.RUMOURED: [[(-3, -3), (-2, -5), (2, -5), (3, -2.5), (0, 0), (0, 1.5)], [(0, 5), (0, 5.2)]],
    FogState.SEEN: [
        [(-6, 0), (-2, -3.5), (2, -3.5), (6, 0), (2, 3.5), (-2, 3.5), (-6, 0)],
        [(0, 0), (0.2, 0)],
    ],
    FogState.VISITED: [[(-3, 6), (-3, -5.5), (4.5, -2.5), (-3, 0.5)]],
    FogState.EXPLORED: [[(-4.5, 0.5), (-1.5, 4), (4.5, -4)]],
    FogState.MISCHARTED: [[(-4, -4), (4, 4)], [(4, -4), (-4, 4)]],
}


def draw_states(painter: QPainter, exposed: QRectF, hex_rect: HexRect, fog: ByteGrid) -> None:
    tile_cache.draw_tiles(painter, exposed, hex_rect, fog, _IDENTITY_CODES, _tile)


def draw_explored(painter: QPainter, exposed: QRectF, hex_rect: HexRect, fog: ByteGrid) -> None:
    """For the players: a tick on each explored hex, with no tint to change its terrain's colour."""
    tile_cache.draw_tiles(painter, exposed, hex_rect, fog, _ONLY_EXPLORED, _untinted_tile)


def state_icon(state: FogState, pixels: int) -> QImage:
    def draw(painter: QPainter) -> None:
        painter.scale(pixels / 22, pixels / 22)
        painter.translate(11, 11)
        painter.setPen(pen(PAPER, 1.2))
        painter.setBrush(QColor(COLOURS[state]))
        painter.drawEllipse(square(0, 0, 20))
        painter.setPen(pen(PAPER, 2))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for line in _ICON_LINES[state]:
            painter.drawPolyline([QPointF(*point) for point in line])

    return sprite(state, pixels, pixels, draw)


def _untinted_tile(part: HexRect, states: bytes, zoom: float, x: int, y: int) -> Tile:
    return _tile(part, states, zoom, x, y, False) if zoom * ACROSS >= _ICONS_FROM else None


@lru_cache(100)
def _tile(part: HexRect, states: bytes, zoom: float, x: int, y: int, tinted: bool = True) -> Tile:
    if states.count(0) == len(states):
        return None
    xs, ys = ((n * TILE + np.arange(TILE) + 0.5) / zoom for n in (x, y))
    tile = tile_cache.image_of((_TINTS * tinted).take(tile_cache.sample_hexes(part, states, xs, ys)))
    if zoom * ACROSS >= _ICONS_FROM:
        size, cells = round(min(max(0.3 * zoom * ACROSS, 11), 40)), np.frombuffer(states, np.uint8)
        known = np.flatnonzero(cells)
        centres = cell_nodes(part, *np.divmod(known, part.columns)) * np.array(part.layout.unit)
        corners = np.floor((centres + np.array((-24, 20))) * zoom - size / 2).astype(int)
        corners -= (x * TILE, y * TILE)
        icons = {state.value: state_icon(state, size) for state in COLOURS}
        with QPainter(tile) as painter:
            for state, (left, top) in zip(cells[known].tolist(), corners.tolist(), strict=True):
                painter.drawImage(left, top, icons[state])
    return tile
