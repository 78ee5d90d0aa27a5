"""A route on the map: its line, its camps and its hazards."""

import math
from collections.abc import Mapping, Sequence
from itertools import groupby

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter

from hexdesk.grid import ACROSS, Hex, Layout, Point
from hexdesk.render.shapes import curve_pen, path_of, pen, polygon
from hexdesk.render.style import faded
from hexdesk.render.tokens import INK, PAPER, draw_badge
from hexdesk.travel.itinerary import Itinerary

HAZARD = "#b4530a"
_DANGERS = {"climb": "Climb", "swim": "Swim", "jump": "Jump", "skill": "Check"}
_CURVE = np.linspace(0, 1, 5)[:-1, None]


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
    painter: QPainter,
    scale: float,
    exposed: QRectF,
    layout: Layout,
    steps: Itinerary,
    colour: str,
    risks: Mapping[Hex, str] = {},
    day: int = 1,
) -> None:
    """A numbered tent where each day ends, and the hazards. Marks that would pile up are left out."""
    reach = 80 / scale
    near = exposed.adjusted(-reach, -reach, reach, reach)
    warnings = dict(risks)
    for line in steps.lines:
        if dangers := dict.fromkeys(_DANGERS[check.kind] for check in line.checks if check.kind in _DANGERS):
            words = ", ".join(dangers) if scale * ACROSS > 44 else "!"
            warnings[line.at] = f"{words} {risks.get(line.at, '')}".strip()
    last = (math.inf, math.inf)
    for at, text in warnings.items():
        if near.contains(*(point := layout.centre(at))) and math.dist(point, last) * scale > 18:
            draw_badge(painter, scale, last := point, text, HAZARD, solid=True, shift=(0, 14))
    last = (math.inf, math.inf)
    for at, nights in groupby(steps.camps):
        count = len(list(nights))
        if near.contains(*(point := layout.centre(at))) and math.dist(point, last) * scale > 20:
            _draw_tent(
                painter, scale, last := point, f"{day}–{day + count - 1}" if count > 1 else str(day), colour
            )
        day += count


def _draw_tent(painter: QPainter, scale: float, point: Point, text: str, colour: str) -> None:
    font = QFont(painter.font())
    font.setPixelSize(11)
    font.setBold(True)
    half = max(8.0, QFontMetricsF(font).horizontalAdvance(text) / 2 + 3)
    painter.save()
    painter.translate(*point)
    painter.scale(1 / scale, 1 / scale)
    painter.setPen(pen(colour, 1.5))
    painter.setBrush(QColor(PAPER))
    painter.drawPolygon(polygon([(0, -20), (half, -10), (half + 2, 2), (-half - 2, 2), (-half, -10)]))
    painter.setFont(font)
    painter.setPen(QColor(INK))
    painter.drawText(QRectF(-half, -13, 2 * half, 15), Qt.AlignmentFlag.AlignCenter, text)
    painter.restore()
