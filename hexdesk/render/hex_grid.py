"""Paints the grid's lines, the map's outer edge and the hex numbers."""

import numpy as np
from PySide6.QtCore import QLineF, QPointF
from PySide6.QtGui import QFontMetricsF

from hexdesk.grid import ACROSS, RADIUS
from hexdesk.render.ground import Ground
from hexdesk.render.lattice import cell_nodes, corner_offsets, neighbour_values
from hexdesk.render.shapes import curve_pen, pen, polylines
from hexdesk.render.style import faded, mix
from hexdesk.render.text import Face, font_of

GRID_FROM = 11.0  # pixels a hex
NUMBERS_FROM = 52.0


def paint_grid(terrain: Ground) -> None:
    plate = terrain.plate
    if plate.hex_pixels < GRID_FROM:
        return
    centres = cell_nodes(terrain.frame, *np.nonzero(terrain.on_map)) * plate.layout.unit
    centres = centres[plate.indexes_near(centres, RADIUS + 2)]
    width = plate.hairline if plate.raster and plate.density <= 4 else 0.8
    # A line thinner than a logical pixel is made darker, to look the same on every display.
    strength = np.interp(plate.hex_pixels, (GRID_FROM, 45, 110), (0.06, 0.2, 0.3))
    opacity = min(0.6, strength * max(1, plate.pixel / width) * (1 if plate.inks.saturation else 1.6))
    sides = centres[:, None] + corner_offsets(plate.layout)[:4] * plate.layout.unit
    ink = curve_pen(faded(plate.inks.ink, opacity), width)
    if plate.raster and width > plate.hairline:  # Qt draws wide lines much faster apart than as one path
        ends = np.concatenate([sides[:, :-1], sides[:, 1:]], axis=2).reshape(-1, 4)
        plate.painter.setPen(ink)
        plate.painter.drawLines([QLineF(*line) for line in ends.tolist()])
    else:
        plate.painter.strokePath(polylines(sides), ink)


def paint_rim(terrain: Ground) -> None:
    """Paint the map's outer edge."""
    plate = terrain.plate
    if terrain.on_map.all():
        return
    directions, ys, xs = np.nonzero(terrain.on_map & ~neighbour_values(terrain.frame, terrain.on_map, True))
    corners = corner_offsets(plate.layout)[(directions[:, None] + (0, 1)) % 6]
    sides = (cell_nodes(terrain.frame, ys, xs)[:, None] + corners) * plate.layout.unit
    plate.painter.strokePath(
        polylines(sides), pen(mix(plate.inks.paper, plate.inks.ink, 0.65), plate.width(1.6, 1.05))
    )


def paint_numbers(terrain: Ground) -> None:
    plate = terrain.plate
    if plate.hex_pixels < NUMBERS_FROM:
        return
    ys, xs = np.nonzero(terrain.on_map)
    pixels = round(min(max(8, plate.hex_pixels * 0.1), 18) if plate.raster else plate.hex_pixels * 0.11)
    top = ACROSS * (0.475 if plate.layout.flat else 0.42)
    places = cell_nodes(terrain.frame, ys, xs) * plate.layout.unit - (0, top)
    near = plate.indexes_near(places, 36)
    font = font_of(Face(plain=True), pixels)
    metrics = QFontMetricsF(font)
    drop = metrics.capHeight() + 1
    with plate.saved() as painter:
        painter.scale(plate.pixel, plate.pixel)
        painter.setFont(font)
        painter.setPen(faded(plate.inks.ink, 0.72))
        # Whole pixels keep such small figures sharp.
        places = np.floor(places[near] * plate.scale + 0.501)
        for y, x, (left, down) in zip(ys[near].tolist(), xs[near].tolist(), places.tolist(), strict=True):
            text = plate.world.number(terrain.frame.hex(y, x))
            painter.drawText(
                QPointF(left - round(metrics.horizontalAdvance(text) / 2), down + round(drop)), text
            )
