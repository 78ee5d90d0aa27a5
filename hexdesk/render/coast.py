"""Coasts, and the water within them."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainter

from hexdesk.render.ground import Ground
from hexdesk.render.lattice import Ints, border
from hexdesk.render.patch import Patch
from hexdesk.render.shapes import curve_pen, path_of, strokes
from hexdesk.render.spans import Spans, joined, right_of, ring_curves, unit
from hexdesk.render.style import faded, mix

BANDS_REACH = 48.0  # from the coast's curve
_REACH = 105.0  # of a span and its bands, from its control point
_MOUTHS_FROM = 20.0  # pixels a hex; below it, the coast is a hairline that runs across rivers' mouths
# (the band's width, its strength, the pixels a hex from which it is drawn)
_SHALLOWS = ((44, 0.2, 30), (28, 0.34, 0), (14, 0.5, 30), (5, 1.0, _MOUTHS_FROM))
_RIPPLES = ((36, 0.22, 40), (21, 0.42, _MOUTHS_FROM), (9, 0.65, 30))


def coast_rings(patch: Patch) -> tuple[Spans, Ints]:
    """Round the water, with each ring's size."""
    corners, sizes = border(patch.frame, patch.wet)
    return Spans(ring_curves(corners, sizes, patch.frame.layout.unit, 11)), sizes


class Coast:
    def __init__(self, ground: Ground) -> None:
        self._ground = ground
        self._plate = plate = ground.plate
        spans, sizes = coast_rings(ground)
        points = spans.points(plate.steps(9))
        points += 2.0 * np.sin(points[..., ::-1] * 0.115 + 2.2 * np.sin(points * 0.043))
        starts = (np.cumsum(sizes) - sizes) * (points.shape[1] - 1)
        self._water = path_of(points[:, :-1].reshape(-1, 2), starts)
        self._points = points[plate.within(spans.curves[:, 1], _REACH)]
        self._line = joined(self._points)
        self._shore = plate.width(2.3 if plate.inks.engraved else 1.8, 0.8)
        self._fine = plate.raster and self._shore <= plate.hairline  # Qt draws those twenty times as fast
        self._seam = plate.hairline / 2 if self._fine else 0.7 / plate.density if plate.raster else 0

    def paint_under_rivers(self) -> None:
        """The coast's line. The water will cover its inner half, and a river its whole width."""
        plate = self._plate
        if plate.hex_pixels < _MOUTHS_FROM:
            return
        ink = QColor(plate.inks.shore)
        if self._fine:  # just the outer half
            inland = -right_of(unit(np.gradient(self._points, axis=1))) * 1.1 * plate.hairline
            plate.painter.strokePath(strokes(self._points + inland), curve_pen(ink, plate.hairline))
        else:
            self._stroke(ink, 2 * (self._shore + self._seam))

    def paint_over_rivers(self) -> None:
        plate = self._plate
        if not plate.far:
            self._paint_water()
        if plate.hex_pixels < _MOUTHS_FROM:
            self._stroke(QColor(plate.inks.shore), plate.hairline)
        elif self._seam:  # a clip's edge is jagged
            self._stroke(QColor(plate.inks.shallows), 2 * self._seam)

    def _paint_water(self) -> None:
        plate, inks = self._plate, self._plate.inks
        with plate.saved() as painter:
            if not self._line.isEmpty():
                painter.setClipPath(self._water, Qt.ClipOperation.IntersectClip)
            elif not self._water.contains(plate.rect.center()):
                return
            self._ground.paint_fills(wet=True)
            if self._line.isEmpty():
                return
            # The tints are too faint for their edges to need smoothing.
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, inks.engraved or not plate.raster)
            (self._paint_ripples if inks.engraved else self._paint_shallows)()

    def _paint_ripples(self) -> None:
        plate, inks = self._plate, self._plate.inks
        for width, strength, least in _RIPPLES:
            if plate.hex_pixels >= least:
                self._stroke(mix(inks.shallows, inks.shore, strength), 2 * (width + plate.width(1, 0.6)))
                self._stroke(QColor(inks.shallows), 2 * width)

    def _paint_shallows(self) -> None:
        ground, shallows = self._ground, self._plate.inks.shallows
        # Over one kind of water each tint is a solid colour, which Qt fills several times faster.
        kinds = ground.cells[ground.wet]
        water = ground.palette.fills[kinds[0]] if kinds.min() == kinds.max() else None
        for width, strength, least in _SHALLOWS:
            if self._plate.hex_pixels >= least:
                water = None if water is None else mix(water, shallows, strength)
                self._stroke(faded(shallows, strength) if water is None else water, 2 * width)

    def _stroke(self, colour: QColor, width: float) -> None:
        self._plate.painter.strokePath(self._line, curve_pen(colour, width))
