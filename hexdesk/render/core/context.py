"""`PaintContext`: the state of one painting job, which every layer's painter is given."""

import math
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPaintEngine, QPainter

from hexdesk.grid import ACROSS, HexRect
from hexdesk.render.core.shapes import Box, Floats, box_of, square
from hexdesk.render.core.snapshot import MapSnapshot
from hexdesk.render.core.style import style_of
from hexdesk.render.core.symbols import Symbol

MAX_DETAIL = 0.5  # the scale that shows every detail; a larger one gives the same picture, only sharper
_ZOOMED_OUT_BELOW = 9.0  # pixels a hex; below it, the terrain is a plain image and lines are hairlines


class SymbolPainter(QPainter):
    """A painter for a file format that can store a symbol once, however often it is shown."""

    def place(self, symbol: Symbol, rect: QRectF) -> None:
        symbol.draw(self, rect)


class PaintContext:
    """One painting job: a painter, a snapshot, the rectangle to paint and the zoom.

    The painter is in scene units. How a thing is drawn must not depend on `rect`, or tiles would show seams.
    """

    def __init__(
        self, painter: QPainter, snapshot: MapSnapshot, rect: QRectF, scale: float, hex_rect: HexRect
    ) -> None:
        self.painter = painter
        self.snapshot = snapshot
        self.hex_map = snapshot.hex_map
        self.layout = snapshot.hex_map.layout
        self.style = style_of(snapshot.hex_map.look.style)
        self.hex_rect = hex_rect  # the part of the map that is on the page
        self.rect = rect
        self.scale = scale  # logical pixels for each scene unit
        # These two decide how much detail there is, and how thin a line may be.
        self.hex_pixels = min(scale, MAX_DETAIL) * ACROSS
        self.pixel = 1 / min(scale, MAX_DETAIL)  # a logical pixel, in scene units
        self.zoomed_out = self.hex_pixels < _ZOOMED_OUT_BELOW
        self.raster = painter.paintEngine().type() == QPaintEngine.Type.Raster
        # On a window, that includes the display's own scale.
        transform = painter.deviceTransform() if self.raster else painter.transform()
        self.density = transform.m11()  # device pixels for each scene unit
        self._origin = np.array([round(transform.dx()), round(transform.dy())])

    def box(self, reach: float = 0) -> Box:
        """The rectangle as (x0, y0, x1, y1), grown by `reach` on each side."""
        return box_of(self.rect, reach)

    def window(self, hexes: int) -> HexRect:
        """The hexes under the rectangle and this many more all round, on the map or not."""
        x0, y0, x1, y1 = self.box()
        hex_rect, first, last = self.hex_rect, self.layout.hex_at(x0, y0), self.layout.hex_at(x1, y1)
        padded = HexRect(
            self.layout, hex_rect.left - 4, hex_rect.top - 4, hex_rect.columns + 8, hex_rect.rows + 8
        )
        return padded.clip(first.column - hexes, first.row - hexes, last.column + hexes, last.row + hexes)

    def indexes_near(self, points: Floats, reach: float) -> np.ndarray:
        """The indexes of the points that are within `reach` of the rectangle."""
        x0, y0, x1, y1 = self.box(reach)
        x, y = points[:, 0], points[:, 1]
        return np.flatnonzero((x >= x0) & (x <= x1) & (y >= y0) & (y <= y1))

    def width(self, units: float, min_pixels: float) -> float:
        """A width in scene units, raised if need be to a minimum in logical pixels."""
        return max(units, min_pixels * self.pixel)

    @property
    def hairline(self) -> float:
        """The widest line that Qt still draws by its fast method."""
        return 0.999 / self.density if self.raster else self.pixel / 2

    def steps(self, every_pixels: float = 7) -> Floats:
        """Where to sample a curve about a hex long, for it to look smooth."""
        count = round(self.density * ACROSS / every_pixels) if self.raster else 10
        fewest = 1 if self.hex_pixels < 14 else 2
        return np.linspace(0, 1, min(max(count, fewest), 20) + 1)

    @contextmanager
    def saved(self) -> Iterator[QPainter]:
        self.painter.save()
        try:
            yield self.painter
        finally:
            self.painter.restore()

    def blit(self, images: Iterable[QImage], corners: Floats) -> None:
        """Copy images pixel for pixel. `corners` are their top lefts, in scene units times `density`."""
        places = (np.floor(corners + 0.501).astype(int) + self._origin).tolist()
        with self.saved() as painter:
            painter.setWorldTransform(painter.deviceTransform().inverted()[0], combine=True)
            painter.setRenderHints(painter.renderHints(), False)
            draw = painter.drawImage
            for image, (x, y) in zip(images, places, strict=True):
                draw(x, y, image)

    def draw_symbols(
        self,
        symbols: list[tuple[Symbol, float]],
        choices: np.ndarray,
        centres: Floats,
        exact_size: bool = False,
    ) -> None:
        """At each centre, draw the (symbol, size) that `choices` picks for it."""
        picks = choices.tolist()
        if not picks:
            return
        if not self.raster:
            for pick, (x, y) in zip(picks, centres.tolist(), strict=True):
                symbol, size = symbols[pick]
                if isinstance(self.painter, SymbolPainter):
                    self.painter.place(symbol, square(x, y, size))
                else:
                    symbol.draw(self.painter, square(x, y, size))
            return
        to_pixels = math.ceil if exact_size else _sprite_size
        sizes = [to_pixels(size * self.density) for _, size in symbols]
        images = {pick: symbols[pick][0].image(sizes[pick]) for pick in set(picks)}
        halves = np.array(sizes)[choices, None] / 2
        self.blit(map(images.__getitem__, picks), centres * self.density - halves)


def _sprite_size(pixels: float) -> int:
    """Round a sprite's size down to a coarse step, so that nearby zooms share their sprites."""
    step = max(1, 2 ** (int(pixels).bit_length() - 5))
    return max(1, int(pixels // step) * step)
