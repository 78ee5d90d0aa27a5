"""Draws a route over the map: its line, its camps and its hazards."""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import groupby

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from hexdesk.grid import ACROSS, Hex, Layout, Point
from hexdesk.identity_cache import identity_cache
from hexdesk.planning.itinerary import Itinerary
from hexdesk.render.core.hex_arrays import centres_of
from hexdesk.render.core.shapes import box_of, curve_pen, path_of, pen, polygon
from hexdesk.render.core.sprites import draw_fixed_size
from hexdesk.render.core.style import with_opacity
from hexdesk.render.overlays.tokens import INK, PAPER, bold_text, draw_badge
from hexdesk.wording import join_facts

HAZARD = "#b4530a"
_DANGERS = {"climb": "Climb", "swim": "Swim", "jump": "Jump", "skill": "Check"}
# In pixels.
_MIN_SPACING = 26
_LETTER_WIDTH = 7  # about, in a badge
_BADGE_HEIGHT = 19
_CURVE_STEPS = np.linspace(0, 1, 5)[:-1, None]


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
    start: Point | None = None,
) -> None:
    """Draw the visible part of a line through hexes.

    `width` is in pixels, and `start` replaces the first hex's centre.
    """
    if len(hexes) < 2:
        return
    skip = max(1, int(6 / (scale * ACROSS)))
    points = centres_of(layout, (*hexes[:-1:skip], hexes[-1]))
    if scale * ACROSS > 12:
        middles = (points[:-1] + points[1:]) / 2
        a, bend, b = middles[:-1, None], points[1:-1, None], middles[1:, None]
        curve = (
            a * (1 - _CURVE_STEPS) ** 2 + 2 * bend * _CURVE_STEPS * (1 - _CURVE_STEPS) + b * _CURVE_STEPS**2
        )
        points = np.vstack([points[:1], curve.reshape(-1, 2), middles[-1:], points[-1:]])
    if start:
        points = np.vstack([start, points[1:]])
    visible = _visible_indexes(points, exposed, ACROSS * (skip + 1))
    path = path_of(points[visible], np.diff(visible, prepend=-2) > 1)
    if cased:
        painter.strokePath(path, curve_pen(with_opacity(PAPER, 0.85), (width + 3) / scale))
    ink = curve_pen(colour, width / scale)
    if dashed:
        ink.setDashPattern([2.2, 1.4])
    painter.strokePath(path, ink)


def draw_stops(
    painter: QPainter,
    scale: float,
    exposed: QRectF,
    layout: Layout,
    itinerary: Itinerary,
    colour: str,
    risks: Mapping[Hex, str] = {},
    day: int = 1,
    taken: Collection[Hex] = (),
    *,
    map_id: str,
) -> None:
    """Draw a numbered tent where each day ends, and the hazards, on one map.

    `risks` says in words what may happen in some hexes. Tents and badges avoid the centre of a `taken` hex.
    """
    camps, nights = _camps(itinerary, map_id)
    for index, (x, y) in spaced_out(layout, camps, scale, exposed):
        first, last = day + nights[index][0], day + nights[index][-1]
        point = (x, y - 11 / scale) if camps[index] in taken else (x, y)
        draw_tent(painter, scale, point, f"{first}–{last}" if last > first else str(first), colour)
    hazards = _hazards(itinerary, map_id)
    places = [*risks, *(at for at in hazards if at not in risks)]
    way = centres_of(layout, _hexes_on(itinerary, map_id) if places else []) * scale
    drawn: list[QRectF] = []
    for index, point in spaced_out(layout, places, scale, exposed):
        words, chance = hazards.get(places[index], ""), risks.get(places[index], "")
        if not chance and len(words) * _LETTER_WIDTH > scale * ACROSS:
            words = "!"
        text, centre = join_facts(words, chance), QPointF(*point) * scale
        drawn.append(_clear_pill(centre, len(text), places[index] in taken, way, drawn[-5:]))
        shift = (drawn[-1].center() - centre).toPoint()
        draw_badge(painter, scale, point, text, HAZARD, solid=True, shift=(shift.x(), shift.y()))


def _clear_pill(
    centre: QPointF, letters: int, is_taken: bool, way: NDArray[np.float64], others: list[QRectF]
) -> QRectF:
    """Where a badge goes, in pixels: under its hex or else beside it, off the other badges and the way."""
    half, below = letters * _LETTER_WIDTH / 2 + 6, 19 if is_taken else 14
    pill = QRectF(-half, -_BADGE_HEIGHT / 2, 2 * half, _BADGE_HEIGHT).translated(centre)
    shifts = (
        (0, below),
        (half + 12, 4),
        (-half - 12, 4),
        (half, below),
        (-half, below),
        (0, below + _BADGE_HEIGHT),
    )

    def in_the_way(box: QRectF) -> tuple[bool, int]:
        return any(map(box.intersects, others)), len(_visible_indexes(way, box, 3))

    return min((pill.translated(*shift) for shift in shifts), key=in_the_way)


def spaced_out(
    layout: Layout, hexes: list[Hex], scale: float, exposed: QRectF
) -> Iterator[tuple[int, Point]]:
    """The index and centre of each visible hex, skipping any that is too close to the one before."""
    points, last = centres_of(layout, hexes), (math.inf, math.inf)
    visible = _visible_indexes(points, exposed, 80 / scale)
    for index, (x, y) in zip(visible.tolist(), points[visible].tolist(), strict=True):
        if math.dist((x, y), last) * scale > _MIN_SPACING:
            last = x, y
            yield index, last


def _visible_indexes(points: NDArray[np.float64], exposed: QRectF, reach: float) -> NDArray[np.intp]:
    """The indexes of the points within `reach` of the exposed rectangle."""
    near = box_of(exposed, reach)
    return np.flatnonzero(((points > near[:2]) & (points < near[2:])).all(1))


@identity_cache(2)
def _camps(itinerary: Itinerary, map_id: str) -> tuple[list[Hex], list[list[int]]]:
    """The hex of each camp on a map, and the nights spent there, counted from 0."""
    places = list(zip(itinerary.camp_maps, itinerary.camps, strict=True))
    stays = [
        (at, list(nights))
        for (on_map, at), nights in groupby(range(len(places)), places.__getitem__)
        if on_map == map_id
    ]
    return [at for at, _ in stays], [nights for _, nights in stays]


@identity_cache(2)
def _hexes_on(itinerary: Itinerary, map_id: str) -> list[Hex]:
    return [line.at for line in itinerary.lines if line.map == map_id]


@identity_cache(2)
def _hazards(itinerary: Itinerary, map_id: str) -> dict[Hex, str]:
    """The badge's text for each hex that needs a dangerous check."""
    hazards = {}
    for line in itinerary.lines:
        dangers = dict.fromkeys(_DANGERS[check.kind] for check in line.checks if check.kind in _DANGERS)
        if dangers and line.map == map_id:
            hazards[line.at] = ", ".join(dangers)
    return hazards


def draw_tent(painter: QPainter, scale: float, point: Point, text: str, colour: str) -> None:
    font, length = bold_text(painter.font(), 11, text)
    half = max(8.0, length / 2 + 3)

    def draw(canvas: QPainter) -> None:
        canvas.setPen(pen(colour, 1.5))
        canvas.setBrush(QColor(PAPER))
        canvas.drawPolygon(polygon([(0, -20), (half, -10), (half + 2, 2), (-half - 2, 2), (-half, -10)]))
        canvas.setFont(font)
        canvas.setPen(QColor(INK))
        canvas.drawText(QRectF(-half, -13, 2 * half, 15), Qt.AlignmentFlag.AlignCenter, text)

    draw_fixed_size(
        painter,
        scale,
        point,
        ("tent", font.key(), text, colour),
        QRectF(-half - 3, -21, 2 * half + 6, 24),
        draw,
    )
