"""Paints the borders of regions."""

import numpy as np
from PySide6.QtGui import QColor

from hexdesk.grid import Layout
from hexdesk.identity_cache import identity_cache
from hexdesk.model.cartography import Region
from hexdesk.model.record_index import region_hexes
from hexdesk.render.core.hex_arrays import Ints, Mask, border_rings, mask_of, node_keys, ring_neighbours
from hexdesk.render.core.shapes import curve_pen, pen, polylines
from hexdesk.render.core.spans import Spans, ring_curves
from hexdesk.render.core.style import mix, with_opacity
from hexdesk.render.terrain.painter import COASTS_FROM, TerrainPainter

_ROUGHNESS = 11.0
_DASHES_FROM = 24.0  # pixels a hex


@identity_cache(2048)
def region_rings(region: Region, layout: Layout) -> tuple[Ints, Ints]:
    """The corners round a region, in rings, and the size of each ring."""
    return border_rings(*mask_of(layout, region_hexes(region)))


@identity_cache(2048)
def _outline(region: Region, layout: Layout) -> Spans:
    rings = region_rings(region, layout)
    curves = ring_curves(*rings, layout.unit, _ROUGHNESS)
    return Spans(curves, colour=np.full(len(curves), QColor(region.colour).rgb()), side=_side_keys(*rings))


def _side_keys(corners: Ints, sizes: Ints) -> Ints:
    return node_keys(corners + corners[ring_neighbours(sizes)[1]])


@identity_cache(4)
def region_spans(regions: tuple[Region, ...], layout: Layout) -> Spans:
    empty = Spans(np.empty((0, 3, 2)), colour=np.empty(0, np.int64), side=np.empty(0, np.int64))
    return empty.concat(*(_outline(region, layout) for region in regions if region.shown_as == "border"))


def _apart_from_edge(spans: Spans, terrain: TerrainPainter, hexes: Mask) -> Spans:
    """The spans that do not run along the edge of these hexes."""
    if not hexes.any():
        return spans
    return spans.select(~np.isin(spans["side"], _side_keys(*border_rings(terrain.hex_rect, hexes))))


def paint_regions(terrain: TerrainPainter) -> None:
    context = terrain.context
    spans = region_spans(context.hex_map.regions, context.layout).near(context.box(75 + context.pixel))
    if not len(spans):
        return
    if context.hex_pixels >= COASTS_FROM:  # a shore is border enough, and a realm runs off the page
        spans = _apart_from_edge(spans, terrain, ~terrain.on_map)
        if context.snapshot.shows("terrain"):
            spans = _apart_from_edge(spans, terrain, terrain.wet)
    painter, steps = context.painter, context.steps(12)
    if context.hex_pixels >= _DASHES_FROM:  # or the dashes would be lost among trees and peaks
        painter.strokePath(spans.path(steps), curve_pen(with_opacity(context.style.paper, 0.7), 8))
    for rgb in sorted(set(spans["colour"].tolist())):
        own, colour = spans.select(spans["colour"] == rgb), context.style.accent(QColor(rgb).name())
        if context.zoomed_out:
            painter.strokePath(own.path(steps), pen(colour, context.hairline))
            continue
        for band in own.ribbons(steps, (0, 19), (0, 9)):
            painter.fillPath(band, with_opacity(colour, 0.15 if context.style.saturation else 0.08))
        dark = mix(colour, context.style.ink, 0.25)
        if context.hex_pixels < _DASHES_FROM:
            painter.strokePath(own.path(steps), pen(dark, context.hairline))
            continue
        # Dash, dot, dash: alike in both directions, so that two neighbours draw the same line.
        marks = own.points(np.array([0, 0.14, 0.28, 0.47, 0.5, 0.53, 0.72, 0.86, 1])).reshape(-1, 3, 2)
        painter.strokePath(polylines(marks), curve_pen(dark, context.width(3.2, 1.2)))
