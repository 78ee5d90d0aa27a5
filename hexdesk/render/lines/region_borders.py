"""Paints the borders of regions."""

import numpy as np
from PySide6.QtGui import QColor

from hexdesk.grid import Layout
from hexdesk.identity_cache import identity_cache
from hexdesk.model.cartography import Region
from hexdesk.model.record_index import region_hexes
from hexdesk.render.core.hex_arrays import Ints, border_rings, mask_of, node_keys, ring_neighbours
from hexdesk.render.core.shapes import curve_pen, pen, polylines
from hexdesk.render.core.spans import Spans, ring_curves
from hexdesk.render.core.style import mix, with_opacity
from hexdesk.render.terrain.painter import COASTS_FROM, TerrainPainter


@identity_cache(2048)
def region_rings(region: Region, layout: Layout) -> tuple[Ints, Ints]:
    """The corners round a region, in rings, and the size of each ring."""
    return border_rings(*mask_of(layout, region_hexes(region)))


@identity_cache(2048)
def _outline(region: Region, layout: Layout) -> Spans:
    curves = ring_curves(*region_rings(region, layout), layout.unit, 0)
    return Spans(curves, colour=np.full(len(curves), QColor(region.colour).rgb()))


@identity_cache(4)
def region_spans(regions: tuple[Region, ...], layout: Layout) -> Spans:
    empty = Spans(np.empty((0, 3, 2)), colour=np.empty(0, np.int64))
    return empty.concat(*(_outline(region, layout) for region in regions if region.shown_as == "border"))


def _off_the_coast(spans: Spans, terrain: TerrainPainter) -> Spans:
    """The spans that do not run along a shore, which is border enough."""
    corners, sizes = border_rings(terrain.hex_rect, terrain.wet)
    shores = corners + corners[ring_neighbours(sizes)[1]]
    sides = np.rint(spans.curves[:, 1] * 2 / terrain.hex_rect.layout.unit).astype(np.int64)
    return spans.select(~np.isin(node_keys(sides), node_keys(shores)))


def paint_regions(terrain: TerrainPainter) -> None:
    context = terrain.context
    spans = region_spans(context.hex_map.regions, context.layout).near(context.box(60 + context.pixel))
    if not len(spans):
        return
    if context.snapshot.shows("terrain") and context.hex_pixels >= COASTS_FROM and terrain.wet.any():
        spans = _off_the_coast(spans, terrain)
    painter, steps = context.painter, context.steps(12)
    for rgb in sorted(set(spans["colour"].tolist())):
        own, colour = spans.select(spans["colour"] == rgb), context.style.accent(QColor(rgb).name())
        if context.zoomed_out:
            painter.strokePath(own.path(steps), pen(colour, context.hairline))
            continue
        for band in own.ribbons(steps, (0, 19), (0, 9)):
            painter.fillPath(band, with_opacity(colour, 0.07 if context.style.engraved else 0.2))
        dark = mix(colour, context.style.ink, 0.25)
        if context.hex_pixels < 24:
            painter.strokePath(own.path(steps), pen(dark, context.hairline))
            continue
        # Dash, dot, dash: alike in both directions, so that two neighbours draw the same line.
        marks = own.points(np.array([0, 0.14, 0.28, 0.47, 0.5, 0.53, 0.72, 0.86, 1])).reshape(-1, 3, 2)
        painter.strokePath(polylines(marks), curve_pen(dark, context.width(2.6, 1.2)))
