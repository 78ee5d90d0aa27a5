"""Paints the grid's lines, the map's outer edge and the hex numbers."""

import numpy as np
from PySide6.QtCore import QLineF, QPointF
from PySide6.QtGui import QFontMetricsF

from hexdesk.grid import ACROSS, RADIUS
from hexdesk.identity_cache import identity_cache
from hexdesk.render.core.hex_arrays import Mask, cell_nodes, corner_offsets, neighbour_values
from hexdesk.render.core.paints import paint_of
from hexdesk.render.core.shapes import curve_pen, pen, polylines
from hexdesk.render.core.style import lightness, mix, with_opacity
from hexdesk.render.core.text import FontFace, font_of
from hexdesk.render.labels.keyed_numbers import NUMBER_SIZE, NUMBERS_FROM, keyed_hexes_in, number_places
from hexdesk.render.terrain.painter import TerrainPainter
from hexdesk.render.terrain.under_names import NUMBER_CORE, under_names
from hexdesk.render.terrain.window import TerrainColours

GRID_FROM = 11.0  # pixels a hex
_GRID_WIDTH = 1.0
_DARK_LAND, _DARK_WATER = 0.58, 0.36  # lightnesses. Water is smooth, so ink shows better on it
_HAIRLINES_UP_TO = 1.5  # device pixels for each scene unit


def paint_grid(terrain: TerrainPainter) -> None:
    context = terrain.context
    if context.hex_pixels < GRID_FROM:
        return
    dark = _dark_hexes(terrain)
    # A hex draws three of its sides. Those beyond the edge close the outer ones, unless a rim does.
    drawn = terrain.on_map | (context.hex_map.look.style != "atlas")
    _paint_sides(terrain, drawn & ~dark, context.style.ink)
    if dark.any():
        _paint_sides(terrain, drawn & dark, context.style.paper)


def _dark_hexes(terrain: TerrainPainter) -> Mask:
    """The hexes whose paint is too dark to show ink, such as a forest's."""
    context = terrain.context
    if not (context.style.painted and context.snapshot.shows("terrain")):
        return np.zeros(terrain.cells.shape, bool)
    return np.asarray(_dark_terrains(terrain.palette).take(terrain.cells))


@identity_cache(4)
def _dark_terrains(palette: TerrainColours) -> Mask:
    lightnesses = np.array([lightness(paint_of(terrain).flat) for terrain in palette.terrains])
    return np.asarray(lightnesses < np.where(palette.wet, _DARK_WATER, _DARK_LAND))


def _paint_sides(terrain: TerrainPainter, hexes: Mask, colour: str) -> None:
    context = terrain.context
    centres = cell_nodes(terrain.hex_rect, *np.nonzero(hexes)) * context.layout.unit
    centres = centres[context.indexes_near(centres, RADIUS + 2)]
    if not len(centres):
        return
    extra = context.snapshot.print_look.grid_weight
    width = context.hairline if context.raster and context.density <= _HAIRLINES_UP_TO else _GRID_WIDTH
    # The opacity makes up for the width, so that the grid has the same weight at every resolution.
    strength = float(np.interp(context.hex_pixels, (GRID_FROM, 40), (0.06, 0.16)))
    weight = strength * max(context.pixel, ACROSS / 40) * (1 if context.style.saturation else 1.4)
    if extra > 1:  # wider as well as darker
        width = max(width, _GRID_WIDTH * extra**0.7)
    opacity = min(0.85, extra * weight / width)
    sides = centres[:, None] + corner_offsets(context.layout)[:4] * context.layout.unit
    ink = curve_pen(with_opacity(colour, opacity), width)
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
    width = max(1.6, 1.05 / context.scale)  # Qt draws a thinner line differently in each tile
    context.painter.strokePath(
        polylines(sides), pen(mix(context.style.paper, context.style.ink, 0.65), width)
    )


def paint_numbers(terrain: TerrainPainter) -> None:
    context = terrain.context
    if context.hex_pixels < NUMBERS_FROM or context.snapshot.print_look.numbers == "keyed":
        return
    ys, xs = np.nonzero(terrain.on_map)
    centres = cell_nodes(terrain.hex_rect, ys, xs) * context.layout.unit
    places = number_places(context.layout, centres, context.snapshot.print_look)
    near = context.indexes_near(places, 36)
    near = near[~under_names(context, places[near], NUMBER_CORE)]
    # On an image, whole pixels keep such small figures sharp.
    pixels = round(NUMBER_SIZE * context.density) if context.raster else 30
    zoom = context.density if context.raster else pixels / NUMBER_SIZE
    font = font_of(FontFace(), max(1, pixels))
    metrics = QFontMetricsF(font)
    baselines = np.floor((places[near] + (0, 0.31 * NUMBER_SIZE)) * zoom + 0.501).tolist()
    # The numbers of keyed hexes are drawn with the labels.
    keyed = keyed_hexes_in(context.snapshot, context.box(36))
    dark = _dark_hexes(terrain)
    ink, pale = with_opacity(context.style.ink, 0.62), with_opacity(context.style.paper, 0.8)
    on_water = with_opacity(context.style.water_text, 0.7) if context.style.painted else ink
    with context.saved() as painter:
        painter.scale(1 / zoom, 1 / zoom)
        painter.setFont(font)
        for y, x, (middle, down) in zip(ys[near].tolist(), xs[near].tolist(), baselines, strict=True):
            if (at := terrain.hex_rect.hex(y, x)) not in keyed:
                text = context.hex_map.hex_number(at)
                painter.setPen(pale if dark[y, x] else on_water if terrain.wet[y, x] else ink)
                painter.drawText(QPointF(middle - round(metrics.horizontalAdvance(text) / 2), down), text)
