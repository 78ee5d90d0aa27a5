"""Paints roads and trails."""

import numpy as np

from hexdesk.grid import ACROSS, Layout
from hexdesk.identity_cache import identity_cache
from hexdesk.model.features import Path
from hexdesk.model.record_index import path_hexes
from hexdesk.render.core.context import PaintContext
from hexdesk.render.core.hex_arrays import hex_nodes, jitter, node_keys
from hexdesk.render.core.shapes import curve_pen, pen, polylines
from hexdesk.render.core.spans import LineNetwork, Spans
from hexdesk.render.core.style import mix, with_opacity

ROAD_WIDTH = 5.0
_SWAY, _ROUGHNESS = 16.0, 7.0  # together they keep a path well inside its hexes
_WAVES = np.array([(0.35, 1.45), (1.5, -0.3)]).T / ACROSS  # a few hexes long, so a straight road winds
_TRAILS_FROM = 3.0  # pixels a hex


@identity_cache(4)
def path_spans(paths: tuple[Path, ...], layout: Layout) -> Spans:
    """A span for each hex of each path. `half` marks the short spans at a path's ends.

    `entry` and `exit` stand for the sides that it crosses: each is the key of the sum of two hexes' nodes.
    """
    hexes = path_hexes(paths)
    sizes, nodes = hexes.sizes, hex_nodes(layout, hexes.values)
    network = LineNetwork.of(nodes, sizes)
    half = np.zeros(len(nodes), bool)
    half[network.ends] = True
    road = np.repeat(np.array([path.kind == "road" for path in paths], bool), sizes)
    # By position alone, so that paths which share a hex meet there. A loose end stays on its site.
    centres = nodes * np.array(layout.unit)
    phases = centres @ _WAVES
    wander = _SWAY * np.sin(phases + np.sin(phases * 0.37)) + jitter(nodes, _ROUGHNESS)
    wander[network.ends[network.free]] = 0
    return Spans(
        network.curves(centres + wander),
        road=road,
        half=half,
        entry=node_keys(nodes + nodes[network.before]),
        exit=node_keys(nodes + nodes[network.after]),
    )


def paint_paths(context: PaintContext) -> None:
    draw_paths(
        context, path_spans(context.hex_map.paths, context.layout).near(context.box(95 + 2 * context.pixel))
    )


def draw_paths(context: PaintContext, spans: Spans) -> None:
    if not len(spans):
        return
    painter, style = context.painter, context.style
    roads, trails = spans.select(spans["road"]), spans.select(~spans["road"])
    dark = style.ink if style.engraved else style.casing
    if context.zoomed_out:
        if context.hex_pixels >= _TRAILS_FROM:
            painter.strokePath(trails.path(context.steps()), pen(with_opacity(dark, 0.4), context.hairline))
        colour = with_opacity(
            mix(dark, "#a8442a", min(0.6, style.saturation * 4)), min(1, 0.5 + context.hex_pixels / 8)
        )
        painter.strokePath(roads.path(context.steps()), pen(colour, context.hairline))
        return
    # With a whole number of dashes in each span, they stay put as a trail grows and match where two overlap.
    if context.hex_pixels >= 44:
        dashes = 6
    elif context.hex_pixels >= 22:
        dashes = 4
    else:
        dashes = 2
    for half, count in ((False, dashes), (True, dashes // 2)):
        steps = (np.arange(count)[:, None] + (0.2, 0.5, 0.8)).ravel() / count
        points = trails.select(trails["half"] == half).points(steps).reshape(-1, 3, 2)
        if context.hex_pixels >= 22:
            painter.strokePath(polylines(points), pen(with_opacity(style.paper, 0.6), context.width(6, 3)))
        painter.strokePath(polylines(points), curve_pen(dark, context.width(2.8, 1.1)))
    line = roads.path(context.steps())
    if context.hex_pixels < 18:
        painter.strokePath(
            line, curve_pen(mix(dark, "#a8442a", min(0.4, style.saturation * 4)), 1.4 * context.pixel)
        )
        return
    width = context.width(ROAD_WIDTH, 1.5)
    painter.strokePath(line, pen(style.casing, width + 2 * context.width(1.4, 0.7)))
    painter.strokePath(line, pen(style.road, width))
