"""Paints coasts and the water inside them."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainter

from hexdesk.render.core.hex_arrays import Ints, border_rings
from hexdesk.render.core.shapes import curve_pen, path_of, polylines
from hexdesk.render.core.spans import Spans, join_spans, right_of, ring_curves, unit_vectors
from hexdesk.render.core.style import mix, with_opacity
from hexdesk.render.terrain.painter import TerrainPainter
from hexdesk.render.terrain.window import TerrainWindow

BANDS_REACH = 48.0  # from the coast's curve
_REACH = 105.0  # of a span and its bands, from its control point
_MOUTHS_FROM = 20.0  # pixels a hex; below it, the coast is a hairline that runs across rivers' mouths
# (the band's width, its strength, the pixels a hex from which it is drawn)
_SHALLOWS = ((44, 0.2, 30), (28, 0.34, 0), (14, 0.5, 30), (5, 1.0, _MOUTHS_FROM))


def coast_rings(patch: TerrainWindow) -> tuple[Spans, Ints]:
    """The closed curves round the water, and the number of spans in each."""
    corners, sizes = border_rings(patch.hex_rect, patch.wet)
    return Spans(ring_curves(corners, sizes, patch.hex_rect.layout.unit, 11)), sizes


class Coast:
    """The coastline of one painting job. It is painted in two passes, under and over the rivers."""

    def __init__(self, terrain: TerrainPainter) -> None:
        self._terrain = terrain
        self._context = context = terrain.context
        spans, sizes = coast_rings(terrain)
        points = spans.points(context.steps(9))
        points += 2.0 * np.sin(points[..., ::-1] * 0.115 + 2.2 * np.sin(points * 0.043))
        starts = (np.cumsum(sizes) - sizes) * (points.shape[1] - 1)
        self._water_path = path_of(points[:, :-1].reshape(-1, 2), starts)
        self._points = points[context.indexes_near(spans.curves[:, 1], _REACH)]
        self._line = join_spans(self._points)
        self._shore_width = context.width(1.8, 0.8)
        # Qt draws hairlines twenty times as fast as wider lines.
        self._shore_is_hairline = context.raster and self._shore_width <= context.hairline
        # Half the width of the line that hides the edge of the water's clip path.
        if self._shore_is_hairline:
            self._seam = context.hairline / 2
        elif context.raster:
            self._seam = 0.7 / context.density
        else:
            self._seam = 0

    def paint_under_rivers(self) -> None:
        """Paint the shore line. The water will cover its inner half, and a river its whole width."""
        context = self._context
        if context.hex_pixels < _MOUTHS_FROM:
            return
        ink = QColor(context.style.shore)
        if self._shore_is_hairline:  # just the outer half
            inland = -right_of(unit_vectors(np.gradient(self._points, axis=1))) * 1.1 * context.hairline
            context.painter.strokePath(polylines(self._points + inland), curve_pen(ink, context.hairline))
        else:
            self._stroke(ink, 2 * (self._shore_width + self._seam))

    def paint_over_rivers(self) -> None:
        """Paint the water, with its shallows."""
        context = self._context
        if not context.zoomed_out:
            self._paint_water()
        if context.hex_pixels < _MOUTHS_FROM:
            self._stroke(QColor(context.style.shore), context.hairline)
        elif self._seam:  # a clip's edge is jagged
            self._stroke(QColor(context.style.shallows), 2 * self._seam)

    def _paint_water(self) -> None:
        context = self._context
        with context.saved() as painter:
            if not self._line.isEmpty():
                painter.setClipPath(self._water_path, Qt.ClipOperation.IntersectClip)
            elif not self._water_path.contains(context.rect.center()):
                return
            self._terrain.paint_fills(wet=True)
            if self._line.isEmpty():
                return
            # The tints are too faint for their edges to need smoothing.
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, not context.raster)
            self._paint_shallows()

    def _paint_shallows(self) -> None:
        terrain, shallows = self._terrain, self._context.style.shallows
        # Over one kind of water each tint is a solid colour, which Qt fills several times faster.
        kinds = terrain.cells[terrain.wet]
        water = terrain.palette.fills[kinds[0]] if kinds.min() == kinds.max() else None
        for width, strength, shown_from in _SHALLOWS:
            if self._context.hex_pixels < shown_from:
                continue
            if water is None:
                self._stroke(with_opacity(shallows, strength), 2 * width)
            else:
                water = mix(water, shallows, strength)
                self._stroke(water, 2 * width)

    def _stroke(self, colour: QColor, width: float) -> None:
        self._context.painter.strokePath(self._line, curve_pen(colour, width))
