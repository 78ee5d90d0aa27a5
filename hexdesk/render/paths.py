"""Paints roads and trails."""

import numpy as np

from hexdesk.grid import Layout
from hexdesk.memo import by_identity
from hexdesk.model.features import Path
from hexdesk.model.index import path_hexes
from hexdesk.render.lattice import hex_nodes
from hexdesk.render.plate import Plate
from hexdesk.render.shapes import curve_pen, pen, polylines
from hexdesk.render.spans import Network, Spans
from hexdesk.render.style import faded, mix

ROAD_WIDTH = 5.0
_TRAILS_FROM = 3.0  # pixels a hex


@by_identity(4)
def path_spans(paths: tuple[Path, ...], layout: Layout) -> Spans:
    """A span for each hex of each path. `half` marks the short spans at a path's ends."""
    hexes = path_hexes(paths)
    sizes, nodes = hexes.sizes, hex_nodes(layout, hexes.values)
    network = Network.of(nodes, sizes)
    half = np.zeros(len(nodes), bool)
    half[network.ends] = True
    road = np.repeat(np.array([path.kind == "road" for path in paths], bool), sizes)
    return Spans(network.curves(nodes * np.array(layout.unit)), road=road, half=half)


def paint_paths(plate: Plate) -> None:
    draw_paths(plate, path_spans(plate.world.paths, plate.layout).near(plate.box(65 + 2 * plate.pixel)))


def draw_paths(plate: Plate, spans: Spans) -> None:
    if not len(spans):
        return
    painter, inks = plate.painter, plate.inks
    roads, trails = spans.select(spans["road"]), spans.select(~spans["road"])
    dark = inks.ink if inks.engraved else inks.casing
    if plate.zoomed_out:
        if plate.hex_pixels >= _TRAILS_FROM:
            painter.strokePath(trails.path(plate.steps()), pen(faded(dark, 0.4), plate.hairline))
        colour = faded(
            mix(dark, "#a8442a", min(0.6, inks.saturation * 4)), min(1, 0.5 + plate.hex_pixels / 8)
        )
        painter.strokePath(roads.path(plate.steps()), pen(colour, plate.hairline))
        return
    # With a whole number of dashes in each span, they stay put as a trail grows and match where two overlap.
    if plate.hex_pixels >= 44:
        dashes = 6
    elif plate.hex_pixels >= 22:
        dashes = 4
    else:
        dashes = 2
    for half, count in ((False, dashes), (True, dashes // 2)):
        steps = (np.arange(count)[:, None] + (0.2, 0.5, 0.8)).ravel() / count
        points = trails.select(trails["half"] == half).points(steps).reshape(-1, 3, 2)
        if plate.hex_pixels >= 22:
            painter.strokePath(polylines(points), pen(faded(inks.paper, 0.6), plate.width(6, 3)))
        painter.strokePath(polylines(points), curve_pen(dark, plate.width(2.8, 1.1)))
    line = roads.path(plate.steps())
    if plate.hex_pixels < 18:
        painter.strokePath(
            line, curve_pen(mix(dark, "#a8442a", min(0.4, inks.saturation * 4)), 1.4 * plate.pixel)
        )
        return
    width = plate.width(ROAD_WIDTH, 1.5)
    painter.strokePath(line, pen(inks.casing, width + 2 * plate.width(1.4, 0.7)))
    painter.strokePath(line, pen(inks.road, width))
