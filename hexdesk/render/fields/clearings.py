"""How far each point is from the lines, sites and names that terrain makes way for."""

import math

import numpy as np

from hexdesk.grid import Point
from hexdesk.model.drawing_boxes import line_boxes, symbol_boxes, touching
from hexdesk.model.drawings import ORNAMENTS, point_of
from hexdesk.model.line_courses import course_of
from hexdesk.model.map import Map
from hexdesk.render.core.shapes import Floats, are_inside
from hexdesk.render.core.snapshot import MapSnapshot
from hexdesk.render.core.spans import right_of
from hexdesk.render.core.style import lightness
from hexdesk.render.core.text import HaloText
from hexdesk.render.fields.samples import Field, Samples
from hexdesk.render.labels.paint import place_labels
from hexdesk.render.lines.cliffs import cliff_spans
from hexdesk.render.lines.paths import path_spans
from hexdesk.render.lines.rivers import river_spans

FAR = 36.0  # scene units; distances stop here
_TITLE_SIZE = 33.0
_PALE_FROM = 0.7
_CLIFFTOP = 15.0  # half its width
_SPAN_REACH = 70.0  # from its control point
_STEPS = np.linspace(0, 1, 12)
_PATH_HALF_WIDTH, _CLIFF_HALF_WIDTH = 2.0, 5.0
_WALL_HALF_WIDTH, _LARGEST_CLEARING = 5.0, 60.0


def distance_to_lines(snapshot: MapSnapshot, samples: Samples) -> Field:
    """The distance to the edge of the nearest river, path, cliff, wall or building that is shown."""
    hex_map, box = snapshot.hex_map, samples.box(FAR + _SPAN_REACH)
    distances = samples.zeros() + FAR
    if snapshot.shows("rivers") and len(spans := river_spans(hex_map.rivers, hex_map.hex_rect).near(box)):
        _lower_round(distances, samples, spans.points(_STEPS), spans["lower"][:, None] / 2)
    if snapshot.shows("paths") and len(spans := path_spans(hex_map.paths, hex_map.layout).near(box)):
        _lower_round(distances, samples, spans.points(_STEPS), _PATH_HALF_WIDTH)
    if snapshot.shows("cliffs") and len(spans := cliff_spans(hex_map.cliffs, hex_map.layout).near(box)):
        _lower_round(distances, samples, spans.points(_STEPS), _CLIFF_HALF_WIDTH)
    if snapshot.shows("drawings"):
        _lower_round_drawings(distances, samples, hex_map)
    return distances


def _lower_round_drawings(distances: Field, samples: Samples, hex_map: Map) -> None:
    """Walls and buildings get a clearing. Ornaments, such as trees and peaks, belong among the terrain's."""
    layout, box = hex_map.layout, samples.box(FAR + _LARGEST_CLEARING)
    for line in touching(hex_map.lines, line_boxes(hex_map.lines, layout), box):
        points = course_of(line, layout).points
        points = points[are_inside(points, box)]
        if line.kind == "wall" and len(points):
            _lower_round(
                distances, samples, points, min(_WALL_HALF_WIDTH * line.width / 100, _LARGEST_CLEARING)
            )
    near = touching(hex_map.symbols, symbol_boxes(hex_map.symbols, layout), box)
    if built := [symbol for symbol in near if symbol.image or symbol.kind not in ORNAMENTS]:
        radii = np.minimum([symbol.size * 0.4 for symbol in built], _LARGEST_CLEARING)
        _lower_round(distances, samples, np.array([point_of(layout, symbol) for symbol in built]), radii)


def distance_to_clifftops(snapshot: MapSnapshot, samples: Samples) -> Field:
    """The distance to the strip of high ground behind a cliff."""
    hex_map, distances = snapshot.hex_map, samples.zeros() + FAR
    spans = cliff_spans(hex_map.cliffs, hex_map.layout).near(samples.box(FAR + _SPAN_REACH + _CLIFFTOP))
    if snapshot.shows("cliffs") and len(spans):
        behind = spans.points(_STEPS) - right_of(spans.directions(_STEPS)) * _CLIFFTOP
        _lower_round(distances, samples, behind, _CLIFFTOP)
    return distances


def distances_to_labels(snapshot: MapSnapshot, samples: Samples, scale: float) -> tuple[Field, Field, Field]:
    """The distances to icons and small names, to titles and to pale names, as they are placed at this zoom.

    A title is too large to clear the ground for, and a pale name shows best on uncleared ground.
    """
    to_small, to_titles, to_pale = (samples.zeros() + FAR for _ in range(3))
    placement = place_labels(snapshot.with_labels or snapshot, scale, snapshot.part)
    for label in placement.within(samples.box(FAR)):
        text, distances = label.content, to_small
        if isinstance(text, HaloText) and lightness(text.colour) > _PALE_FROM:
            distances = to_pale
        elif isinstance(text, HaloText) and text.size >= _TITLE_SIZE:
            _lower_along_title(to_titles, samples, text, (label.x, label.y))
            continue
        for x0, y0, x1, y1 in label.boxes:
            near = samples & Samples.covering((x0 - FAR, y0 - FAR, x1 + FAR, y1 + FAR), samples.step)
            if near.width and near.height:
                dx, dy = np.maximum(x0 - near.xs, near.xs - x1), np.maximum(y0 - near.ys, near.ys - y1)
                part = distances[samples.slices(near)]
                np.minimum(part, np.hypot(dx.clip(0), dy.clip(0)[:, None]), out=part)
    return to_small, to_titles, to_pale


def _lower_along_title(distances: Field, samples: Samples, text: HaloText, middle: Point) -> None:
    """By discs along each line of it. A slanting title's upright boxes cover far more than its letters."""
    tops, bottoms = text.edges(math.ceil(2.5 * text.width / text.size) + 1).transpose(1, 0, 2)
    lines, radius = round(text.height / text.size), 0.42 * text.size
    shares = (np.arange(lines)[:, None, None] + 0.5) / lines
    points = (tops + (bottoms - tops) * shares).reshape(-1, 2) + middle
    box = samples.box(FAR + radius)
    if len(points := points[are_inside(points, box)]):
        _lower_round(distances, samples, points, radius)


def _lower_round(distances: Field, samples: Samples, points: Floats, radii: Floats | float) -> None:
    """Lowers the distances round discs."""
    sizes = np.broadcast_to(radii, points.shape[:-1]).reshape(-1, 1, 1).astype(np.float32)
    cells = points.reshape(-1, 2) / samples.step - 0.5
    reach = math.ceil((FAR + float(sizes.max())) / samples.step)
    around = np.rint(cells).astype(np.int64)[..., None] + np.arange(-reach, reach + 1)
    around = around.clip(
        [[samples.left], [samples.top]],
        [[samples.left + samples.width - 1], [samples.top + samples.height - 1]],
    )
    squares = ((around - cells[..., None]) * samples.step).astype(np.float32) ** 2
    found = np.sqrt(squares[:, 0, None, :] + squares[:, 1, :, None]) - sizes
    indexes = (around[:, 1, :, None] - samples.top) * samples.width + around[:, 0, None, :] - samples.left
    np.minimum.at(distances.reshape(-1), indexes.ravel(), found.ravel())
