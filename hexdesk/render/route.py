"""A route on the map: its line, its camps and its hazards."""

import math
from collections.abc import Mapping, Sequence
from itertools import groupby

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from hexdesk.grid import ACROSS, Hex, Layout, Point
from hexdesk.memo import by_identity
from hexdesk.render.lattice import centres_of
from hexdesk.render.shapes import box_of, curve_pen, path_of, pen, polygon
from hexdesk.render.sprites import pin
from hexdesk.render.style import faded
from hexdesk.render.tokens import INK, PAPER, bold_text, draw_badge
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
    points = centres_of(layout, (*hexes[:-1:skip], hexes[-1]))
    if scale * ACROSS > 12:
        middles = (points[:-1] + points[1:]) / 2
        a, bend, b = middles[:-1, None], points[1:-1, None], middles[1:, None]
        curve = a * (1 - _CURVE) ** 2 + 2 * bend * _CURVE * (1 - _CURVE) + b * _CURVE**2
        points = np.vstack([points[:1], curve.reshape(-1, 2), middles[-1:], points[-1:]])
    reach = ACROSS * (skip + 1)
    near = box_of(exposed, reach)
    seen = np.flatnonzero(((points > near[:2]) & (points < near[2:])).all(1))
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
    for at, words in _hazards(steps).items():
        warnings[at] = f"{words if scale * ACROSS > 44 else '!'} {risks.get(at, '')}".strip()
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


@by_identity(2)
def _hazards(steps: Itinerary) -> dict[Hex, str]:
    return {
        line.at: ", ".join(dangers)
        for line in steps.lines
        if (dangers := dict.fromkeys(_DANGERS[check.kind] for check in line.checks if check.kind in _DANGERS))
    }


def _draw_tent(painter: QPainter, scale: float, point: Point, text: str, colour: str) -> None:
    font, length = bold_text(painter.font(), 11, text)
    half = max(8.0, length / 2 + 3)

    def draw(canvas: QPainter) -> None:
        canvas.setPen(pen(colour, 1.5))
        canvas.setBrush(QColor(PAPER))
        canvas.drawPolygon(polygon([(0, -20), (half, -10), (half + 2, 2), (-half - 2, 2), (-half, -10)]))
        canvas.setFont(font)
        canvas.setPen(QColor(INK))
        canvas.drawText(QRectF(-half, -13, 2 * half, 15), Qt.AlignmentFlag.AlignCenter, text)

    pin(
        painter,
        scale,
        point,
        ("tent", font.key(), text, colour),
        QRectF(-half - 3, -21, 2 * half + 6, 24),
        draw,
    )
