"""Terrain that is painted pixel by pixel, a square piece at a time.

That is too slow for the window's thread, so a view paints its pieces in the background and keeps them.
An export paints them as it goes.
"""

import math
import os
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from hexdesk.render.core.context import PaintContext
from hexdesk.render.core.hex_arrays import Mask
from hexdesk.render.core.shapes import Box, box_of, rect_of
from hexdesk.render.core.snapshot import MapSnapshot
from hexdesk.render.fields.pixels import Pixels, image_over
from hexdesk.render.fields.samples import Samples
from hexdesk.render.lines.rivers import REACH, river_spans
from hexdesk.render.terrain.painter import TerrainPainter

PIECES_FROM = 10.0  # pixels a hex; further out, the terrain is flat colour
_LARGEST_SIDE = 520  # pixels; a larger piece's arrays would not fit in the processor's cache
THREADS = min(os.cpu_count() or 1, 4)  # that paint pieces at once; NumPy frees the GIL
_VECTOR_SHARPNESS = 2.5  # pixels for each logical pixel, in a PDF or an SVG
_MAX_VECTOR_PIXELS = 16e6


class Piece(NamedTuple):
    """A rectangle of finished terrain. `water` is a copy of its water alone, to cover rivers' mouths."""

    pixels: Samples
    image: QImage
    water: QImage | None

    @classmethod
    def of(cls, pixels: Samples, canvas: Pixels, wet: Mask | None) -> "Piece":
        image = image_over(canvas).convertToFormat(QImage.Format.Format_RGB32)
        if wet is None or not wet.any():
            return cls(pixels, image, None)
        return cls(pixels, image, image if wet.all() else image_over(canvas * wet).copy())

    @property
    def rect(self) -> QRectF:
        return rect_of(self.pixels.box())


# Its arguments: the pixels to paint, the zoom that places the names, and a function to call now and then.
PiecePainter = Callable[[MapSnapshot, Samples, float, Callable[[], object]], Piece]


class Pieces:
    """The pieces of one painting job. They are drawn under the rivers, and their water again over them."""

    def __init__(self, terrain: TerrainPainter, pieces: list[Piece]) -> None:
        self._terrain, self._pieces = terrain, pieces

    @staticmethod
    def painted_now(terrain: TerrainPainter, paint_piece: PiecePainter) -> "Pieces":
        context = terrain.context
        density = context.density if context.raster else _vector_density(context)
        whole = Samples.covering(context.box(), 1 / density)
        snapshot, scale = replace(context.snapshot, part=context.hex_rect), context.scale
        with ThreadPoolExecutor(THREADS) as pool:
            pieces = list(pool.map(lambda part: paint_piece(snapshot, part, scale, _go_on), _split(whole)))
        return Pieces(terrain, pieces) if context.raster else _JoinedPieces(terrain, pieces)

    def paint_land(self) -> None:
        draw_images(self._terrain.context, [(piece, piece.image) for piece in self._pieces])

    def paint_water(self) -> None:
        near = (piece for piece in self._pieces if self._has_rivers(piece.pixels.box()))
        draw_images(self._terrain.context, [(piece, piece.water) for piece in near if piece.water])

    def _has_rivers(self, box: Box) -> bool:
        hex_map = self._terrain.context.hex_map
        return len(river_spans(hex_map.rivers, hex_map.hex_rect).near(box_of(rect_of(box), REACH))) > 0


class _JoinedPieces(Pieces):
    """Pieces for a PDF or an SVG, as one image. A viewer would show hairlines between several."""

    def paint_land(self) -> None:
        first, last = self._pieces[0].pixels, self._pieces[-1].pixels
        size = last.left + last.width - first.left, last.top + last.height - first.top
        image = QImage(*size, QImage.Format.Format_RGB32)
        with QPainter(image) as painter:
            for piece in self._pieces:
                painter.drawImage(piece.pixels.left - first.left, piece.pixels.top - first.top, piece.image)
        self._terrain.context.painter.drawImage(self._pieces[0].rect | self._pieces[-1].rect, image)


PieceSource = Callable[[TerrainPainter], Pieces]


def draw_images(context: PaintContext, images: list[tuple[Piece, QImage]]) -> None:
    """Draws an image of each piece, pixel for pixel if it was painted for this zoom."""
    for piece, image in images:
        if context.raster and math.isclose(piece.pixels.step * context.density, 1):
            context.blit([image], np.array([[piece.pixels.left, piece.pixels.top]]))
        else:
            with context.saved() as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
                painter.drawImage(piece.rect, image)


def _go_on() -> None:
    """An export has nothing to pause for."""


def _vector_density(context: PaintContext) -> float:
    area = context.rect.width() * context.rect.height()
    return min(context.scale * _VECTOR_SHARPNESS, math.sqrt(_MAX_VECTOR_PIXELS / area))


def _split(whole: Samples) -> Iterator[Samples]:
    width, height = (
        math.ceil(side / math.ceil(side / _LARGEST_SIDE)) for side in (whole.width, whole.height)
    )
    for top in range(whole.top, whole.top + whole.height, height):
        for left in range(whole.left, whole.left + whole.width, width):
            yield whole & Samples(left, top, width, height, whole.step)
