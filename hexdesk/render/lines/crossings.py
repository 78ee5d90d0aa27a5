"""Paints bridges, fords, ferries and stairs."""

import math

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath

from hexdesk.grid import Layout
from hexdesk.identity_cache import identity_cache
from hexdesk.model.features import Crossing
from hexdesk.render.core.context import PaintContext
from hexdesk.render.core.hex_arrays import centres_of, hex_nodes, node_keys
from hexdesk.render.core.shapes import Floats, boxes_around, pen, polylines
from hexdesk.render.core.spans import Spans, right_of, unit_vectors
from hexdesk.render.core.style import MapStyle
from hexdesk.render.labels.collisions import LabelRequests, identity_keys
from hexdesk.render.labels.placed_label import LabelZoom, PlacedLabel, ReservedSquare
from hexdesk.render.lines.cliffs import cliff_spans
from hexdesk.render.lines.paths import path_spans
from hexdesk.render.lines.rivers import river_spans

REACH = 110.0  # from the middle of its side
RESERVED_SIZE = 52.0  # of the square that names keep out of
_CROSSINGS_FROM = 16.0  # pixels a hex
_STEPS = np.linspace(0, 1, 33)


@identity_cache(4)
def crossing_places(crossings: tuple[Crossing, ...], layout: Layout) -> Floats:
    """The middle of each crossing's side, in scene units."""
    centres = centres_of(layout, (at for crossing in crossings for at in crossing.between))
    return np.asarray((centres[::2] + centres[1::2]) / 2)


@identity_cache(4)
def crossing_requests(crossings: tuple[Crossing, ...], layout: Layout, zoom: LabelZoom) -> LabelRequests:
    """Reserve a square at each crossing, so that no name hides it."""
    shown = crossings if zoom.hex_pixels >= _CROSSINGS_FROM else ()
    places, reserved = crossing_places(shown, layout), ReservedSquare(RESERVED_SIZE)
    return LabelRequests(
        identity_keys(shown),
        boxes_around(places, reserved.size / 2),
        lambda index: [PlacedLabel(reserved, *places[index].tolist())],
        squares=True,
    )


def paint_crossings(context: PaintContext) -> None:
    hex_map = context.hex_map
    if context.hex_pixels < _CROSSINGS_FROM:
        return
    places = crossing_places(hex_map.crossings, context.layout)
    near = context.indexes_near(places, REACH).tolist()
    if not near:
        return
    box = context.box(2 * REACH)
    rivers = river_spans(hex_map.rivers, hex_map.hex_rect).near(box)
    cliffs = cliff_spans(hex_map.cliffs, context.layout).near(box)
    paths = path_spans(hex_map.paths, context.layout).near(box)
    for index in near:
        crossing, (x, y) = hex_map.crossings[index], places[index].tolist()
        stairs = crossing.kind == "stairs"
        if not context.snapshot.shows("cliffs" if stairs else "rivers"):
            continue
        barrier = (cliffs if stairs else rivers).near((x - 90, y - 90, x + 90, y + 90))
        place, heading, width = _locate(crossing, context.layout, barrier, paths)
        with context.saved() as painter:
            painter.translate(*place.tolist())
            painter.rotate(math.degrees(math.atan2(heading[1], heading[0])))
            draw_crossing(painter, crossing.kind, width, context.style, context.width(1.7, 0.8))


def _locate(crossing: Crossing, layout: Layout, barrier: Spans, paths: Spans) -> tuple[Floats, Floats, float]:
    """A crossing's position and heading, and the width of the water under it.

    It goes where the path meets the river or cliff as they are drawn, which is not exactly on the hex's side.
    """
    a, b = centres_of(layout, crossing.between)
    middle = (a + b) / 2
    if not len(barrier):
        return middle, b - a, 10.0
    side = node_keys(hex_nodes(layout, np.array(crossing.between, np.int64)).sum(0, keepdims=True))
    way = paths.select((paths["entry"] == side) | (paths["exit"] == side))
    has_path = len(way) > 0
    way = way.select(np.arange(min(len(way), 4))) if has_path else Spans(np.array([[a, middle, b]]))
    points, banks = (spans.points(_STEPS).reshape(-1, 2) @ (1, 1j) for spans in (way, barrier))
    distances = np.abs(points[:, None] - banks) + 0.08 * np.abs(points - complex(*middle))[:, None]
    on_way, on_barrier = divmod(int(distances.argmin()), len(banks))
    normal = right_of(barrier.directions(_STEPS).reshape(-1, 2)[on_barrier])
    heading = way.directions(_STEPS).reshape(-1, 2)[on_way] if has_path else normal
    # Where a road meets a river at a slant, turn the bridge towards a right angle but keep it on the road.
    heading = unit_vectors(normal * 0.8 + (heading if heading @ normal >= 0 else -heading))
    point = points[on_way] if has_path else banks[on_barrier]
    place = np.array([point.real, point.imag])
    if np.abs(place - middle).max() > REACH - 40:
        return middle, b - a, 10.0
    width = 0.0 if crossing.kind == "stairs" else float(barrier["lower"][on_barrier // len(_STEPS)])
    return place, heading, width / max(0.6, float(heading @ normal))


def draw_crossing(
    painter: QPainter, kind: str, water_width: float, style: MapStyle, line_width: float
) -> None:
    """Draw a crossing centred on the origin, with its path along x. Stairs go down to the right."""
    ink, stone = pen(style.ink, line_width), style.recolour("#f3ead2")
    half = water_width / 2
    if kind == "stairs":
        painter.setPen(ink)
        painter.setBrush(stone)
        painter.drawRect(QRectF(-7, -8, 30, 16))
        painter.drawLines([QLineF(x, -8, x, 8) for x in (-1, 5, 11, 17)])
    elif kind == "bridge":
        end = half + 7
        painter.fillRect(QRectF(-end, -6.5, 2 * end, 13), stone)
        parapet = np.array([(-end - 5, 11.5), (-end, 6.5), (end, 6.5), (end + 5, 11.5)])
        painter.strokePath(polylines(np.array([parapet, -parapet])), pen(style.ink, max(line_width, 2.8)))
    else:
        # The road stops at the water.
        painter.fillRect(QRectF(-half, -5.5, water_width, 11), QColor(style.shallows))
        if kind == "ford":
            _draw_ford(painter, half, style, line_width)
        else:
            _draw_ferry(painter, half, style, line_width)


def _draw_ford(painter: QPainter, half: float, style: MapStyle, line_width: float) -> None:
    painter.setPen(pen(style.ink, line_width * 0.75))
    painter.setBrush(style.recolour("#e6dfcc"))
    for step in (-1.5, -0.5, 0.5, 1.5):
        for side in (-1, 1):
            painter.drawEllipse(QPointF(step * max(6.4, half * 0.85), side * 7.5), 2.6, 2.6)


def _draw_ferry(painter: QPainter, half: float, style: MapStyle, line_width: float) -> None:
    end = max(half + 5, 13)
    painter.setPen(pen(style.ink, line_width * 0.8))
    painter.drawLine(QLineF(-end, 0, end, 0))
    hull = QPainterPath(QPointF(0, -14))
    hull.cubicTo(7, -6, 6.5, 5, 3.5, 11)
    hull.lineTo(-3.5, 11)
    hull.cubicTo(-6.5, 5, -7, -6, 0, -14)
    painter.setBrush(style.recolour("#d9a96a"))
    painter.drawPath(hull)
    painter.drawLines([QLineF(-4.5, y, 4.5, y) for y in (-3, 4)])
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(style.ink))
    for x in (-end, end):
        painter.drawEllipse(QPointF(x, 0), 3, 3)
