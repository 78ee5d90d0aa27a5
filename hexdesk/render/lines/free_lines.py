"""Paints free lines. Dashes and towers are counted from a line's start, so tiles agree."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath

from hexdesk.model.drawings import FreeLine, LineKind
from hexdesk.model.line_courses import Course
from hexdesk.render.core.shapes import Box, Floats, path_of, pen, polylines
from hexdesk.render.core.spans import right_of, unit_vectors
from hexdesk.render.core.style import MapStyle, mix, with_opacity

# Lengths are in scene units, at the usual width.
_WIDTHS: dict[LineKind, float] = {"wall": 10, "border": 4.5, "sea-lane": 7.5, "dashes": 4.5, "plain": 4.5}
# How often a pattern repeats, and where each of its dashes starts and ends.
_DASHES: dict[LineKind, tuple[float, list[tuple[float, float]]]] = {
    "border": (48, [(0, 24), (35.5, 36.5)]),
    "sea-lane": (21, [(0, 0.5)]),
    "dashes": (31, [(0, 18)]),
}
_TOWER_GAP, _TOWER_SIDE = 80.0, 19.0
_BAND_WIDTH = 18.0  # under a border
_THINNEST = 1.0  # pixels
_PATTERNS_FROM = 0.1  # pixels for each scene unit at the usual width; a smaller line is solid


def draw_line(
    painter: QPainter, line: FreeLine, course: Course, style: MapStyle, scale: float, box: Box
) -> None:
    """Draws the part of a line that lies in `box`, at `scale` pixels for each scene unit."""
    size, colour = line.width / 100, style.accent(line.colour)
    width = max(_WIDTHS[line.kind] * size, _THINNEST / scale)
    path = _visible_path(course.points, box)
    if scale * size < _PATTERNS_FROM or line.kind == "plain":
        painter.strokePath(path, pen(colour, width))
    elif line.kind == "wall":
        _draw_wall(painter, path, _towers(course, size, box), colour, style, size)
    else:
        if line.kind == "border":
            painter.strokePath(path, pen(with_opacity(colour, 0.22), _BAND_WIDTH * size))
        dashes = _dashes(course, line.kind, size, box)
        painter.strokePath(dashes, pen(with_opacity(style.paper, 0.7), width + max(3 * size, 1.4 / scale)))
        painter.strokePath(dashes, pen(colour, width))


def _inside(points: Floats, box: Box) -> np.ndarray:
    return np.asarray(((points >= box[:2]) & (points <= box[2:])).all(-1))


def _visible_path(points: Floats, box: Box) -> QPainterPath:
    shown = np.flatnonzero(_inside(points, box))
    return path_of(points[shown], np.diff(shown, prepend=-2) > 1)


def _dashes(course: Course, kind: LineKind, size: float, box: Box) -> QPainterPath:
    period, dashes = _DASHES[kind]
    starts = np.arange(0, course.distances[-1], period * size)
    starts = starts[_inside(course.at(starts), box)]
    pattern = np.array([np.linspace(start, end, 4) for start, end in dashes]) * size
    return polylines(course.at(starts[:, None, None] + pattern))


def _towers(course: Course, size: float, box: Box) -> QPainterPath:
    """Squares along a wall, evenly spaced from end to end."""
    length = course.distances[-1]
    places = np.linspace(0, length, max(1, round(length / (_TOWER_GAP * size))) + 1)
    places = places[_inside(course.at(places), box)]
    ahead = unit_vectors(course.at(places + 3) - course.at(places - 3))
    square = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)]) * _TOWER_SIDE * size / 2
    return polylines(course.at(places)[:, None] + square @ np.stack([ahead, right_of(ahead)], axis=1))


def _draw_wall(
    painter: QPainter, path: QPainterPath, towers: QPainterPath, colour: QColor, style: MapStyle, size: float
) -> None:
    stone, edge = mix(colour, style.paper, 0.66), 2.6 * size
    painter.strokePath(path, pen(colour, _WIDTHS["wall"] * size + edge, Qt.PenCapStyle.FlatCap))
    painter.strokePath(path, pen(stone, _WIDTHS["wall"] * size - edge, Qt.PenCapStyle.FlatCap))
    painter.fillPath(towers, stone)
    painter.strokePath(towers, pen(colour, edge * 1.2))
