"""Turns fields into images."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from hexdesk.render.fields.samples import Field, Samples

Pixels = NDArray[np.uint32]  # premultiplied ARGB
Stop = tuple[float, str, float]  # a place in a gradient, its colour and its opacity


def rgb_of(colour: str) -> tuple[int, int, int]:
    parts = QColor(colour)
    return parts.red(), parts.green(), parts.blue()


def pack(red: Field, green: Field, blue: Field, alpha: Field | None = None) -> Pixels:
    """Channels from 0 to 255, already multiplied by any alpha, as pixels."""
    pixels = np.full(red.shape, 0xFF000000, np.uint32) if alpha is None else _byte(alpha) << 24
    return np.asarray(pixels | _byte(red) << 16 | _byte(green) << 8 | _byte(blue))


def _byte(channel: Field) -> Pixels:
    return np.asarray((channel + 0.5).clip(0, 255), np.uint32)


def gradient(stops: Sequence[Stop], places: Field) -> Field:
    """The premultiplied red, green, blue and alpha of a gradient at these places, along a new first axis."""
    channels = np.array([np.multiply((*rgb_of(colour), 255), opacity) for _, colour, opacity in stops]).T
    return np.array([np.interp(places, [stop[0] for stop in stops], channel) for channel in channels])


def levels(values: Field, low: float, high: float, count: int = 256) -> NDArray[np.intp]:
    """Values as indexes into a table whose first entry is for `low`, and whose last is for `high`."""
    scaled = values * ((count - 1) / (high - low))
    scaled += 0.5 - low * (count - 1) / (high - low)
    return np.asarray(scaled.clip(0, count - 1, out=scaled), np.intp)


def colour_by(stops: tuple[Stop, ...], values: Field, low: float = -1, high: float = 1) -> Pixels:
    """Each value's colour in a gradient, by a table from `low` to `high`."""
    return _colour_table(stops, low, high).take(levels(values, low, high))


@cache
def _colour_table(stops: tuple[Stop, ...], low: float, high: float) -> Pixels:
    return pack(*gradient(stops, np.linspace(low, high, 256)))


def image_over(pixels: NDArray[Any]) -> QImage:
    """An image that shares the array's memory, so it must not outlive the array."""
    height, width = pixels.shape
    return QImage(pixels.data, width, height, width * 4, QImage.Format.Format_ARGB32_Premultiplied)


def lay_over(canvas: Pixels, layer: Pixels, x: int = 0, y: int = 0) -> None:
    """Blends a layer onto a canvas. Qt does it several times faster than NumPy."""
    image, layer = image_over(canvas), np.ascontiguousarray(layer)
    with QPainter(image) as painter:
        painter.drawImage(x, y, image_over(layer))


def enlarge_pixels(samples: Samples, coarse: Samples, pixels: Pixels) -> Pixels:
    """The pixels of a coarser grid, smoothly enlarged to this one."""
    result = np.zeros(samples.shape, np.uint32)
    image, zoom = image_over(result), coarse.step / samples.step
    x, y = coarse.left * zoom - samples.left, coarse.top * zoom - samples.top
    with QPainter(image) as painter:
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Source)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(QRectF(x, y, coarse.width * zoom, coarse.height * zoom), image_over(pixels))
    return result
