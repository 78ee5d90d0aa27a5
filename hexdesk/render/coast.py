"""Paints coasts and the water inside them."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainter

from hexdesk.render.ground import Ground
from hexdesk.render.lattice import Ints, border_rings
from hexdesk.render.patch import Patch
from hexdesk.render.shapes import curve_pen, path_of, polylines
from hexdesk.render.spans import Spans, join_spans, right_of, ring_curves, unit_vectors
from hexdesk.render.style import faded, mix

BANDS_REACH = 48.0  # from the coast's curve
_REACH = 105.0  # of a span and its bands, from its control point
_MOUTHS_FROM = 20.0  # pixels a hex; below it, the coast is a hairline that runs across rivers' mouths
# (the band's width, its strength, the pixels a hex from which it is drawn)
_SHALLOWS = ((44, 0.2, 30), (28, 0.34, 0), (14, 0.5, 30), (5, 1.0, _MOUTHS_FROM))
_RIPPLES = ((36, 0.22, 40), (21, 0.42, _MOUTHS_FROM), (9, 0.65, 30))


def coast_rings(patch: Patch) -> tuple[Spans, Ints]:
    """The closed curves round the water, and the number of spans in each."""
    corners, sizes = border_rings(patch.frame, patch.wet)
    return Spans(ring_curves(corners, sizes, patch.frame.layout.unit, 11)), sizes


class Coast:
    """The coastline of one painting job. It is painted in two passes, under and over the rivers."""

    def __init__(self, terrain: Ground) -> None:
        self._terrain = terrain
        self._plate = plate = terrain.plate
        spans, sizes = coast_rings(terrain)
        points = spans.points(plate.steps(9))
        points += 2.0 * np.sin(points[..., ::-1] * 0.115 + 2.2 * np.sin(points * 0.043))
        starts = (np.cumsum(sizes) - sizes) * (points.shape[1] - 1)
        self._water_path = path_of(points[:, :-1].reshape(-1, 2), starts)
        self._points = points[plate.indexes_near(spans.curves[:, 1], _REACH)]
        self._line = join_spans(self._points)
        self._shore_width = plate.width(2.3 if plate.inks.engraved else 1.8, 0.8)
        # Qt draws hairlines twenty times as fast as wider lines.
        self._shore_is_hairline = plate.raster and self._shore_width <= plate.hairline
        # Half the width of the line that hides the edge of the water's clip path.
        if self._shore_is_hairline:
            self._seam = plate.hairline / 2
        elif plate.raster:
            self._seam = 0.7 / plate.density
        else:
            self._seam = 0

    def paint_under_rivers(self) -> None:
        """Paint the shore line. The water will cover its inner half, and a river its whole width."""
        plate = self._plate
        if plate.hex_pixels < _MOUTHS_FROM:
            return
        ink = QColor(plate.inks.shore)
        if self._shore_is_hairline:  # just the outer half
            inland = -right_of(unit_vectors(np.gradient(self._points, axis=1))) * 1.1 * plate.hairline
            plate.painter.strokePath(polylines(self._points + inland), curve_pen(ink, plate.hairline))
        else:
            self._stroke(ink, 2 * (self._shore_width + self._seam))

    def paint_over_rivers(self) -> None:
        """Paint the water, with its shallows or ripples."""
        plate = self._plate
        if not plate.zoomed_out:
            self._paint_water()
        if plate.hex_pixels < _MOUTHS_FROM:
            self._stroke(QColor(plate.inks.shore), plate.hairline)
        elif self._seam:  # a clip's edge is jagged
            self._stroke(QColor(plate.inks.shallows), 2 * self._seam)

    def _paint_water(self) -> None:
        plate, inks = self._plate, self._plate.inks
        with plate.saved() as painter:
            if not self._line.isEmpty():
                painter.setClipPath(self._water_path, Qt.ClipOperation.IntersectClip)
            elif not self._water_path.contains(plate.rect.center()):
                return
            self._terrain.paint_fills(wet=True)
            if self._line.isEmpty():
                return
            # The tints are too faint for their edges to need smoothing.
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, inks.engraved or not plate.raster)
            if inks.engraved:
                self._paint_ripples()
            else:
                self._paint_shallows()

    def _paint_ripples(self) -> None:
        plate, inks = self._plate, self._plate.inks
        for width, strength, shown_from in _RIPPLES:
            if plate.hex_pixels >= shown_from:
                self._stroke(mix(inks.shallows, inks.shore, strength), 2 * (width + plate.width(1, 0.6)))
                self._stroke(QColor(inks.shallows), 2 * width)

    def _paint_shallows(self) -> None:
        terrain, shallows = self._terrain, self._plate.inks.shallows
        # Over one kind of water each tint is a solid colour, which Qt fills several times faster.
        kinds = terrain.cells[terrain.wet]
        water = terrain.palette.fills[kinds[0]] if kinds.min() == kinds.max() else None
        for width, strength, shown_from in _SHALLOWS:
            if self._plate.hex_pixels < shown_from:
                continue
            if water is None:
                self._stroke(faded(shallows, strength), 2 * width)
            else:
                water = mix(water, shallows, strength)
                self._stroke(water, 2 * width)

    def _stroke(self, colour: QColor, width: float) -> None:
        self._plate.painter.strokePath(self._line, curve_pen(colour, width))
