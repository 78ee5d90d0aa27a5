"""A route on the map: its line, its camps and its hazards."""

from collections.abc import Sequence
from itertools import groupby

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from hexdesk.grid import ACROSS, Hex, Layout, Point
from hexdesk.render.shapes import curve_pen, path_of
from hexdesk.render.style import faded
from hexdesk.render.tokens import PAPER, draw_badge
from hexdesk.travel.itinerary import Itinerary

HAZARD = "#b4530a"
_DANGERS = {"climb": "Climb", "swim": "Swim", "jump": "Jump", "skill": "Check"}
_CURVE = np.linspace(0, 1, 5)[:-1, None]
_APART = 30  # pixels between badges


def draw_line(
    painter: QPainter,
    scale: float,
    exposed: QRectF,
    layout: Layout,
    hexes: Sequence[Hex],
    colour: str,
    width: float = 4.5,
    dashed: bool = False,
    cased: bool = True,
) -> None:
    """`width` is in pixels. Only the part in sight is stroked, and no finer than can be seen."""
    if len(hexes) < 2:
        return
    skip = max(1, int(6 / (scale * ACROSS)))
    points = np.array([layout.centre(at) for at in (*hexes[:-1:skip], hexes[-1])])
    if scale * ACROSS > 12:
        middles = (points[:-1] + points[1:]) / 2
        a, bend, b = middles[:-1, None], points[1:-1, None], middles[1:, None]
        curve = a * (1 - _CURVE) ** 2 + 2 * bend * _CURVE * (1 - _CURVE) + b * _CURVE**2
        points = np.vstack([points[:1], curve.reshape(-1, 2), middles[-1:], points[-1:]])
    reach = ACROSS * (skip + 1)
    near = exposed.adjusted(-reach, -reach, reach, reach)
    seen = np.flatnonzero(
        ((points > near.topLeft().toTuple()) & (points < near.bottomRight().toTuple())).all(1)
    )
    path = path_of(points[seen], np.diff(seen, prepend=-2) > 1)
    if cased:
        painter.strokePath(path, curve_pen(faded(PAPER, 0.85), (width + 3) / scale))
    ink = curve_pen(colour, width / scale)
    if dashed:
        ink.setDashPattern([2.2, 1.4])
    painter.strokePath(path, ink)


def draw_stops(
    painter: QPainter, scale: float, exposed: QRectF, layout: Layout, steps: Itinerary, colour: str
) -> None:
    """Where each day ends, and the checks that can hurt. Badges that would pile up are left out."""
    taken: set[tuple[int, int]] = set()

    def clear(point: Point, row: int) -> bool:
        cell = round(point[0] * scale / _APART / 2), round(point[1] * scale / _APART * 1.5) + row
        fresh = cell not in taken and exposed.adjusted(-reach, -reach, reach, reach).contains(*point)
        taken.add(cell)
        return fresh

    reach, day = 80 / scale, 1
    for at, nights in groupby(steps.camps):
        count = len(list(nights))
        if clear(point := layout.centre(at), -1):
            text = f"Camp {day}" if count == 1 else f"Camps {day}–{day + count - 1}"
            draw_badge(painter, scale, point, text, colour, shift=(0, -19))
        day += count
    for line in steps.lines:
        dangers = dict.fromkeys(_DANGERS[check.kind] for check in line.checks if check.kind in _DANGERS)
        if dangers and clear(point := layout.centre(line.at), 0):
            draw_badge(painter, scale, point, "▲ " + ", ".join(dangers), HAZARD, solid=True)
