"""Cuts one of the GM's images to the shape of a hex, whatever shape it has."""

import math

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QTransform

from hexdesk.grid import ACROSS, RADIUS, Hex, Layout
from hexdesk.render.core.hex_arrays import Mask
from hexdesk.render.core.shapes import hex_polygon
from hexdesk.render.core.sprites import draw_to_image

_OVERLAP = 1.02  # a tile is a little larger than its hex, so that no ground shows between two
TILE_SIDE = 2 * RADIUS * _OVERLAP  # of the square that holds a cut tile, in scene units
_PIXEL_ART_UP_TO = 64  # pixels across; such a tile is enlarged without blurring
_MIN_PIXELS, _MAX_PIXELS = 256, 512


def cut_tile(image: QImage, flat: bool) -> QImage:
    """A square of `TILE_SIDE`, clear but for a hex that the image fills. The art stays upright."""
    solid = _rgba(image)[..., 3] > 127
    ys, xs = np.flatnonzero(solid.any(1)), np.flatnonzero(solid.any(0))
    if len(ys):
        image = image.copy(int(xs[0]), int(ys[0]), int(np.ptp(xs)) + 1, int(np.ptp(ys)) + 1)
        solid = solid[ys[0] : ys[-1] + 1, xs[0] : xs[-1] + 1]
    side = min(max(image.width(), _MIN_PIXELS), _MAX_PIXELS)
    zoom = side / (2 * RADIUS)
    place = QTransform(zoom, 0, 0, zoom, side / 2, side / 2).mapRect(_place(solid, flat)).toAlignedRect()
    is_pixel_art = image.width() <= _PIXEL_ART_UP_TO
    mode = (
        Qt.TransformationMode.FastTransformation
        if is_pixel_art
        else Qt.TransformationMode.SmoothTransformation
    )
    art = image.scaled(place.size(), Qt.AspectRatioMode.IgnoreAspectRatio, mode)
    layout, at = Layout.of("flat" if flat else "pointy", "even"), Hex(0, 0)
    x, y = layout.centre(at)

    def draw(painter: QPainter) -> None:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor("black"))
        painter.drawPolygon(
            QTransform(zoom, 0, 0, zoom, side / 2, side / 2).map(hex_polygon(layout, at).translated(-x, -y))
        )
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceIn)
        painter.drawImage(place, art)

    return draw_to_image(side, side, draw)


def average_colour(image: QImage) -> str:
    """Of the parts that are not clear."""
    pixels = _rgba(image).reshape(-1, 4)
    return QColor(*np.average(pixels[:, :3], 0, pixels[:, 3] + 1e-6).round().astype(int).tolist()).name()


def _rgba(image: QImage) -> np.ndarray:
    converted = image.convertToFormat(QImage.Format.Format_RGBA8888)
    return np.frombuffer(converted.constBits(), np.uint8).reshape(image.height(), image.width(), 4).copy()


def _place(solid: Mask, flat: bool) -> QRectF:
    """Where an image with these solid pixels goes, about a hex's centre."""
    rows, columns = solid.shape
    foot = solid[-1 - rows // 50].mean()  # 1 for a rectangle, a half for a flat hex, and 0 for a pointy one
    if foot > 0.85:
        width, height = (2 * RADIUS, ACROSS) if flat else (ACROSS, 2 * RADIUS)
        zoom = max(width / columns, height / rows)
        return QRectF(-columns * zoom / 2, -rows * zoom / 2, columns * zoom, rows * zoom)
    is_flat = bool(foot > 0.3)
    width, height = (2 * RADIUS, ACROSS) if is_flat else (ACROSS, 2 * RADIUS)
    if is_flat != flat:  # large enough to hold the other way's corners
        width, height = (side * 2 / math.sqrt(3) for side in (width, height))
    # The hex is at the image's foot. What rises above it, such as a peak, is cut off.
    whole_height = max(height, width * rows / columns)
    return QRectF(-width / 2, height / 2 - whole_height, width, whole_height)
