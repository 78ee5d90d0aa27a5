"""`Sketch`: a pen and a wash for drawing one small figure, whose foot is at the origin."""

import random
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainter

from hexdesk.render.core.shapes import Floats, pen, polygon
from hexdesk.render.core.spans import right_of, unit_vectors
from hexdesk.render.core.style import mix

Points = Sequence[Sequence[float]] | Floats


class Inks(NamedTuple):
    """The colours of a figure. In print, all but `line` are white."""

    line: str
    body: str
    shade: str
    snow: str


class Sketch:
    """Draws in scene units. The same seed gives the same figure."""

    def __init__(self, painter: QPainter, inks: Inks, seed: int) -> None:
        self.painter, self.inks = painter, inks
        self.between = random.Random(seed).uniform

    def wash(self, points: Points, colour: QColor | str = "") -> None:
        self.painter.setPen(Qt.PenStyle.NoPen)
        self.painter.setBrush(QColor(colour or self.inks.body))
        self.painter.drawPolygon(polygon(np.asarray(points).tolist()))

    def shade(self, points: Points, strength: float = 1) -> None:
        self.wash(points, mix(self.inks.body, self.inks.shade, strength))

    def line(self, points: Points, width: float) -> None:
        self.painter.setPen(pen(self.inks.line, width))
        self.painter.drawPolyline(polygon(np.asarray(points).tolist()))

    def stroke(self, points: Points, width: float, swell: float = 0.5) -> None:
        """A line that is widest at `swell`, a share of its length, and comes to a point at its ends."""
        middle = np.asarray(points, float)
        if len(middle) == 2:
            middle = np.linspace(middle[0], middle[1], 5)
        widths = np.interp(np.linspace(0, 1, len(middle)), (-0.15, swell, 1.1), (0.1, 1, 0.1)) * width / 2
        aside = right_of(unit_vectors(np.gradient(middle, axis=0))) * widths[:, None]
        self.wash(np.vstack([middle + aside, (middle - aside)[::-1]]), self.inks.line)

    def dot(self, x: float, y: float, radius: float) -> None:
        self.line([(x, y), (x + 0.01, y)], 2 * radius)

    def rough(self, start: Sequence[float], end: Sequence[float], count: int, shake: float) -> Floats:
        """A crooked line of `count` points."""
        points = np.linspace(start, end, count)
        points[1:-1] += [(self.between(-shake, shake), self.between(-shake, shake)) for _ in range(count - 2)]
        return np.asarray(points)


def arc(x: float, y: float, width: float, height: float, start: float, end: float) -> Floats:
    """Part of an ellipse with these radii. Angles are in degrees, anticlockwise from the east."""
    angles = np.radians(np.linspace(start, end, 11))
    return np.column_stack([x + width * np.cos(angles), y - height * np.sin(angles)])
