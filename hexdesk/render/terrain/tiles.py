"""Paints the terrains that have tiles: images of the GM's own, each of which fills a hex."""

import numpy as np
from PySide6.QtCore import Qt

from hexdesk.grid import RADIUS
from hexdesk.render.core.hex_arrays import Mask, cell_nodes, corner_offsets, noise
from hexdesk.render.core.shapes import polylines
from hexdesk.render.core.symbols import Symbol, tile_symbols
from hexdesk.render.core.tile_cutting import TILE_SIDE
from hexdesk.render.terrain.painter import TerrainPainter


def _tiled_hexes(terrain: TerrainPainter, wet: bool) -> Mask | None:
    has_tiles = np.array([bool(kind.tiles) for kind in terrain.palette.terrains])
    if terrain.context.zoomed_out or not has_tiles.any():
        return None
    return np.asarray(has_tiles.take(terrain.cells) & (terrain.wet == wet))


def paint_tiles(terrain: TerrainPainter, wet: bool) -> None:
    """A hex's position picks its variant, so it keeps that whatever is painted round it."""
    tiled = _tiled_hexes(terrain, wet)
    if tiled is None:
        return
    context = terrain.context
    ys, xs = np.nonzero(tiled)
    nodes = cell_nodes(terrain.hex_rect, ys, xs)
    near = context.indexes_near(nodes * context.layout.unit, TILE_SIDE / 2 + context.pixel)
    nodes, kinds = nodes[near], terrain.cells[ys, xs][near]
    tiles: list[tuple[Symbol, float]] = []
    choices = np.full(len(kinds), -1)
    for kind in set(kinds.tolist()):
        if variants := tile_symbols(terrain.palette.terrains[kind], context.snapshot.assets, context.layout):
            own = kinds == kind
            choices[own] = len(tiles) + noise(nodes[own]) * len(variants)
            tiles += [(variant, TILE_SIDE) for variant in variants]
    found = choices >= 0
    context.draw_symbols(tiles, choices[found], nodes[found] * context.layout.unit, exact_size=True)


def clip_off_land_tiles(terrain: TerrainPainter) -> None:
    """Keeps the painter off them, since a smooth coast would cut their corners."""
    tiled = _tiled_hexes(terrain, wet=False)
    if tiled is None or not (tiled := tiled & terrain.coastal).any():
        return
    context = terrain.context
    nodes = cell_nodes(terrain.hex_rect, *np.nonzero(tiled))
    outside = polylines((nodes[:, None] + corner_offsets(context.layout)) * context.layout.unit)
    outside.addRect(context.rect.adjusted(-RADIUS, -RADIUS, RADIUS, RADIUS))
    outside.setFillRule(Qt.FillRule.OddEvenFill)
    context.painter.setClipPath(outside, Qt.ClipOperation.IntersectClip)
