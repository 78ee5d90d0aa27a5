"""Coasts, and the water within them."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor

from hexdesk.render.ground import Ground
from hexdesk.render.lattice import border
from hexdesk.render.shapes import path_of, pen
from hexdesk.render.spans import Spans, joined, ring_curves
from hexdesk.render.style import faded, mix

_REACH = 100.0  # of a span and its bands, from its control point
# (the band's width, its opacity, the pixels a hex from which it is drawn)
_SHALLOWS = ((44, 0.2, 24), (27, 0.32, 0), (14, 0.5, 24), (5, 1.0, 0))
_RIPPLES = ((36, 0.22, 36), (21, 0.4, 16), (9, 0.65, 24))


class Coast:
    def __init__(self, ground: Ground) -> None:
        self._ground = ground
        self._plate = plate = ground.plate
        corners, sizes = border(ground.frame, ground.wet)
        curves = ring_curves(corners, sizes, plate.layout.unit, 11)
        near = plate.within(curves[:, 1], _REACH)
        points = Spans(curves).points(plate.steps(9))
        points += 2.0 * np.sin(points[..., ::-1] * 0.115 + 2.2 * np.sin(points * 0.043))
        self._water = path_of(
            points[:, :-1].reshape(-1, 2), (np.cumsum(sizes) - sizes) * (points.shape[1] - 1)
        )
        self._line = joined(points[near])
        self._seam = 0.7 / plate.density if plate.raster else 0

    def paint_line(self) -> None:
        """The water will cover its inner half, and a river its whole width."""
        plate = self._plate
        width = plate.width(2.3 if plate.inks.engraved else 1.8, 0.8) + self._seam
        self._stroke(QColor(plate.inks.shore), 2 * width)

    def paint_water(self) -> None:
        plate, inks = self._plate, self._plate.inks
        with plate.saved() as painter:
            if not self._line.isEmpty():
                painter.setClipPath(self._water, Qt.ClipOperation.IntersectClip)
            elif not self._water.contains(plate.rect.center()):
                return
            self._ground.paint_fills(wet=True)
            for width, strength, least in _RIPPLES if inks.engraved else _SHALLOWS:
                if plate.hex_pixels < least:
                    continue
                if inks.engraved:
                    self._stroke(mix(inks.shallows, inks.shore, strength), 2 * (width + plate.width(1, 0.6)))
                self._stroke(faded(inks.shallows, 1 if inks.engraved else strength), 2 * width)
        if self._seam:  # a clip's edge is jagged
            self._stroke(QColor(inks.shallows), 2 * self._seam)

    def _stroke(self, colour: QColor, width: float) -> None:
        self._plate.painter.strokePath(self._line, pen(colour, width))
