"""Bridges, fords, ferries and stairs."""

import math

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath

from hexdesk.grid import Layout
from hexdesk.memo import by_identity
from hexdesk.model.features import Crossing
from hexdesk.render.cliffs import cliff_spans
from hexdesk.render.lattice import centres_of
from hexdesk.render.paths import path_spans
from hexdesk.render.placing import Claims, identities
from hexdesk.render.plate import Plate
from hexdesk.render.rivers import river_spans
from hexdesk.render.shapes import Floats, boxes_round, pen, strokes
from hexdesk.render.spans import Spans, right_of, unit
from hexdesk.render.stamps import Clearing, Stamp, Zoom
from hexdesk.render.style import Inks

REACH = 110.0  # from the middle of its side
_CROSSINGS_FROM = 16.0  # pixels a hex
_STEPS = np.linspace(0, 1, 33)


@by_identity(4)
def crossing_places(crossings: tuple[Crossing, ...], layout: Layout) -> Floats:
    """The middle of each one's side."""
    centres = centres_of(layout, (at for crossing in crossings for at in crossing.between))
    return np.asarray((centres[::2] + centres[1::2]) / 2)


@by_identity(4)
def crossing_claims(crossings: tuple[Crossing, ...], layout: Layout, zoom: Zoom) -> Claims:
    """So that no name hides one."""
    shown = crossings if zoom.hex_pixels >= _CROSSINGS_FROM else ()
    places, clearing = crossing_places(shown, layout), Clearing(52)
    return Claims(
        identities(shown),
        boxes_round(places, clearing.size / 2),
        lambda index: [Stamp(clearing, *places[index].tolist())],
        squares=True,
    )


def paint_crossings(plate: Plate) -> None:
    world = plate.world
    if plate.hex_pixels < _CROSSINGS_FROM:
        return
    places = crossing_places(world.crossings, plate.layout)
    near = plate.within(places, REACH).tolist()
    if not near:
        return
    box = plate.box(2 * REACH)
    rivers = river_spans(world.rivers, world.frame).near(box)
    cliffs, paths = (
        cliff_spans(world.cliffs, plate.layout).near(box),
        path_spans(world.paths, plate.layout).near(box),
    )
    for index in near:
        crossing, (x, y) = world.crossings[index], places[index].tolist()
        stairs = crossing.kind == "stairs"
        if not plate.sheet.shows("cliffs" if stairs else "rivers"):
            continue
        barrier = (cliffs if stairs else rivers).near((x - 90, y - 90, x + 90, y + 90))
        place, heading, width = _setting(crossing, plate.layout, barrier, paths)
        with plate.saved() as painter:
            painter.translate(*place.tolist())
            painter.rotate(math.degrees(math.atan2(heading[1], heading[0])))
            draw_crossing(painter, crossing.kind, width, plate.inks, plate.width(1.7, 0.8))


def _setting(
    crossing: Crossing, layout: Layout, barrier: Spans, paths: Spans
) -> tuple[Floats, Floats, float]:
    """Where the way over meets the river or cliff as they are drawn, its heading, and the water's width."""
    a, b = centres_of(layout, crossing.between)
    middle = (a + b) / 2
    if not len(barrier):
        return middle, b - a, 10.0
    way = paths.only(np.abs(paths.curves[:, ::2] - middle).sum(2).min(1) < 0.01)
    followed = len(way) > 0
    way = way.only(np.arange(min(len(way), 4))) if followed else Spans(np.array([[a, middle, b]]))
    points, banks = (spans.points(_STEPS).reshape(-1, 2) @ (1, 1j) for spans in (way, barrier))
    gaps = np.abs(points[:, None] - banks) + 0.08 * np.abs(points - complex(*middle))[:, None]
    on_way, on_barrier = divmod(int(gaps.argmin()), len(banks))
    square = right_of(barrier.directions(_STEPS).reshape(-1, 2)[on_barrier])
    heading = way.directions(_STEPS).reshape(-1, 2)[on_way] if followed else square
    # Where a road meets a river aslant, the bridge turns as near square as it can and still carry the road.
    heading = unit(square * 0.8 + (heading if heading @ square >= 0 else -heading))
    point = points[on_way] if followed else banks[on_barrier]
    place = np.array([point.real, point.imag])
    if np.abs(place - middle).max() > REACH - 40:
        return middle, b - a, 10.0
    width = 0.0 if crossing.kind == "stairs" else float(barrier["lower"][on_barrier // len(_STEPS)])
    return place, heading, width / max(0.6, float(heading @ square))


def draw_crossing(painter: QPainter, kind: str, water: float, inks: Inks, line: float) -> None:
    """About the origin, with the way running along x; stairs go down to the right."""
    ink, stone = pen(inks.ink, line), inks.tone("#f3ead2")
    half = water / 2
    if kind == "stairs":
        painter.setPen(ink)
        painter.setBrush(stone)
        painter.drawRect(QRectF(-7, -8, 30, 16))
        painter.drawLines([QLineF(x, -8, x, 8) for x in (-1, 5, 11, 17)])
    elif kind == "bridge":
        end = half + 7
        painter.fillRect(QRectF(-end, -6.5, 2 * end, 13), stone)
        parapet = np.array([(-end - 5, 11.5), (-end, 6.5), (end, 6.5), (end + 5, 11.5)])
        painter.strokePath(strokes(np.array([parapet, -parapet])), pen(inks.ink, max(line, 2.8)))
    else:
        # The road stops at the water.
        painter.fillRect(QRectF(-half, -5.5, water, 11), QColor(inks.shallows))
        (_draw_ford if kind == "ford" else _draw_ferry)(painter, half, inks, line)


def _draw_ford(painter: QPainter, half: float, inks: Inks, line: float) -> None:
    painter.setPen(pen(inks.ink, line * 0.75))
    painter.setBrush(inks.tone("#e6dfcc"))
    for step in (-1.5, -0.5, 0.5, 1.5):
        for side in (-1, 1):
            painter.drawEllipse(QPointF(step * max(6.4, half * 0.85), side * 7.5), 2.6, 2.6)


def _draw_ferry(painter: QPainter, half: float, inks: Inks, line: float) -> None:
    end = max(half + 5, 13)
    painter.setPen(pen(inks.ink, line * 0.8))
    painter.drawLine(QLineF(-end, 0, end, 0))
    hull = QPainterPath(QPointF(0, -14))
    hull.cubicTo(7, -6, 6.5, 5, 3.5, 11)
    hull.lineTo(-3.5, 11)
    hull.cubicTo(-6.5, 5, -7, -6, 0, -14)
    painter.setBrush(inks.tone("#d9a96a"))
    painter.drawPath(hull)
    painter.drawLines([QLineF(-4.5, y, 4.5, y) for y in (-3, 4)])
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(inks.ink))
    for x in (-end, end):
        painter.drawEllipse(QPointF(x, 0), 3, 3)
