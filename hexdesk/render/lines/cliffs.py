"""Paints cliffs: a line along the edge, with hachures on the low side."""

import numpy as np

from hexdesk.grid import Layout
from hexdesk.identity_cache import identity_cache
from hexdesk.model.features import Cliff
from hexdesk.render.core.context import PaintContext
from hexdesk.render.core.hex_arrays import corner_offsets, find_keys, hex_nodes, jitter, node_keys, noise
from hexdesk.render.core.shapes import pen, polylines
from hexdesk.render.core.spans import Spans, right_of
from hexdesk.render.core.style import with_opacity
from hexdesk.render.lines.rock_faces import draw_rock_faces

_CLIFFS_FROM = 3.0  # pixels a hex


@identity_cache(4)
def cliff_spans(cliffs: tuple[Cliff, ...], layout: Layout) -> Spans:
    """A span for each cliff, with the low hex on its right. `drop` is the length of its hachures."""
    highs = hex_nodes(layout, np.array([cliff.high for cliff in cliffs], np.int64))
    lows = hex_nodes(layout, np.array([cliff.low for cliff in cliffs], np.int64))
    offsets = corner_offsets(layout)
    sides, _ = find_keys(node_keys(offsets + np.roll(offsets, -1, 0)), node_keys(highs - lows))
    starts, ends = lows + offsets[sides], lows + offsets[(sides + 1) % 6]
    scale = np.array(layout.unit)
    middles = (highs + lows) * scale / 2 + jitter(highs + lows, 5)

    def tips(own: np.ndarray, others: np.ndarray) -> np.ndarray:
        """Where each span ends: halfway to the middle of the adjoining cliff, or else at the corner."""
        neighbour, found = find_keys(node_keys(others), node_keys(own))
        return np.asarray(np.where(found[:, None], (middles + middles[neighbour]) / 2, own * scale))

    feet = np.array([cliff.feet for cliff in cliffs], float)
    return Spans(
        np.stack([tips(starts, ends), middles, tips(ends, starts)], axis=1),
        drop=np.interp(feet, (10, 30, 200), (13, 18, 26)),
    )


def paint_cliffs(context: PaintContext) -> None:
    if context.hex_pixels >= _CLIFFS_FROM:
        draw_cliffs(
            context,
            cliff_spans(context.hex_map.cliffs, context.layout).near(context.box(130 + context.pixel)),
        )


def draw_cliffs(context: PaintContext, spans: Spans) -> None:
    if not len(spans):
        return
    painter, colour, steps = context.painter, context.style.cliff, context.steps(10)
    if context.zoomed_out:
        painter.strokePath(spans.path(steps), pen(with_opacity(colour, 0.8), context.hairline))
        return
    if context.style.painted:
        draw_rock_faces(context, spans)
        return
    drop = spans["drop"][:, None, None]
    for shade in spans.ribbons(steps, (0, drop * 0.9), (0, drop * 0.45)):
        painter.fillPath(shade, with_opacity(colour, 0.13))
    if context.hex_pixels >= 50:
        count = 8
    elif context.hex_pixels >= 22:
        count = 4
    else:
        count = 2
    places = (np.arange(count) + 0.5) / count
    roots, along = spans.points(places), spans.directions(places)
    lengths = drop * (0.85 + 0.3 * noise(roots.astype(np.int64))[..., None])
    lengths[:, 1::2] *= 0.62
    base = along * context.width(1.7, 0.75)
    hachures = np.stack([roots - base, roots + right_of(along) * lengths, roots + base], axis=2)
    painter.fillPath(polylines(hachures), with_opacity(colour, 0.92))
    painter.strokePath(spans.path(steps), pen(colour, context.width(2.6, 1.05)))
