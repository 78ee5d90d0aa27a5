"""Paints the grid's lines, the map's outer edge and the hex numbers."""

import numpy as np
from PySide6.QtCore import QLineF, QPointF
from PySide6.QtGui import QFontMetricsF

from hexdesk.grid import ACROSS, RADIUS
from hexdesk.render.core.hex_arrays import cell_nodes, corner_offsets, neighbour_values
from hexdesk.render.core.shapes import curve_pen, pen, polylines
from hexdesk.render.core.style import mix, with_opacity
from hexdesk.render.core.text import FontFace, font_of
from hexdesk.render.terrain.painter import TerrainPainter

GRID_FROM = 11.0  # pixels a hex
NUMBERS_FROM = 52.0


def paint_grid(terrain: TerrainPainter) -> None:
    context = terrain.context
    if context.hex_pixels < GRID_FROM:
        return
    centres = cell_nodes(terrain.hex_rect, *np.nonzero(terrain.on_map)) * context.layout.unit
    centres = centres[context.indexes_near(centres, RADIUS + 2)]
    width = context.hairline if context.raster and context.density <= 4 else 0.8
    # A line thinner than a logical pixel is made darker, to look the same on every display.
    strength = np.interp(context.hex_pixels, (GRID_FROM, 45, 110), (0.06, 0.2, 0.3))
    opacity = min(0.6, strength * max(1, context.pixel / width) * (1 if context.style.saturation else 1.6))
    sides = centres[:, None] + corner_offsets(context.layout)[:4] * context.layout.unit
    ink = curve_pen(with_opacity(context.style.ink, opacity), width)
    if context.raster and width > context.hairline:  # Qt draws wide lines much faster apart than as one path
        ends = np.concatenate([sides[:, :-1], sides[:, 1:]], axis=2).reshape(-1, 4)
        context.painter.setPen(ink)
        context.painter.drawLines([QLineF(*line) for line in ends.tolist()])
    else:
        context.painter.strokePath(polylines(sides), ink)


def paint_rim(terrain: TerrainPainter) -> None:
    """Paint the map's outer edge."""
    context = terrain.context
    if terrain.on_map.all():
        return
    directions, ys, xs = np.nonzero(
        terrain.on_map & ~neighbour_values(terrain.hex_rect, terrain.on_map, True)
    )
    corners = corner_offsets(context.layout)[(directions[:, None] + (0, 1)) % 6]
    sides = (cell_nodes(terrain.hex_rect, ys, xs)[:, None] + corners) * context.layout.unit
    context.painter.strokePath(
        polylines(sides), pen(mix(context.style.paper, context.style.ink, 0.65), context.width(1.6, 1.05))
    )


def paint_numbers(terrain: TerrainPainter) -> None:
    context = terrain.context
    if context.hex_pixels < NUMBERS_FROM:
        return
    ys, xs = np.nonzero(terrain.on_map)
    pixels = round(min(max(8, context.hex_pixels * 0.1), 18) if context.raster else context.hex_pixels * 0.11)
    top = ACROSS * (0.475 if context.layout.flat else 0.42)
    places = cell_nodes(terrain.hex_rect, ys, xs) * context.layout.unit - (0, top)
    near = context.indexes_near(places, 36)
    font = font_of(FontFace(plain=True), pixels)
    metrics = QFontMetricsF(font)
    drop = metrics.capHeight() + 1
    with context.saved() as painter:
        painter.scale(context.pixel, context.pixel)
        painter.setFont(font)
        painter.setPen(with_opacity(context.style.ink, 0.72))
        # Whole pixels keep such small figures sharp.
        places = np.floor(places[near] * context.scale + 0.501)
        for y, x, (left, down) in zip(ys[near].tolist(), xs[near].tolist(), places.tolist(), strict=True):
            text = context.hex_map.hex_number(terrain.hex_rect.hex(y, x))
            painter.drawText(
                QPointF(left - round(metrics.horizontalAdvance(text) / 2), down + round(drop)), text
            )
