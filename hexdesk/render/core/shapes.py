"""Helpers that turn grid geometry and NumPy arrays into Qt paths, rectangles and pens."""

import struct
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QByteArray, QDataStream, QIODevice, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainterPath, QPen, QPolygonF

from hexdesk.grid import Hex, HexRect, Layout, Point
from hexdesk.render.core.hex_arrays import border_rings, mask_of

Floats = NDArray[np.floating[Any]]
Box = tuple[float, float, float, float]

_ELEMENT = np.dtype([("type", ">i4"), ("xy", ">f8", 2)])  # how QDataStream holds a path


def path_of(points: NDArray[Any], starts: NDArray[Any] | slice) -> QPainterPath:
    """Lines through (n, 2) points, with a new one at each of `starts`. No Python runs for each point."""
    path = QPainterPath()
    if len(points):
        elements = np.empty(len(points), _ELEMENT)
        elements["type"], elements["xy"][:, 0], elements["xy"][:, 1] = 1, points[:, 0], points[:, 1]
        elements["type"][starts] = 0
        data = QByteArray(struct.pack(">i", len(points)) + elements.tobytes() + struct.pack(">ii", 0, 1))
        QDataStream(data) >> path
    return path


def polylines(lines: NDArray[Any]) -> QPainterPath:
    """An array (..., k, 2) as separate lines of k points."""
    return path_of(lines.reshape(-1, 2), slice(None, None, lines.shape[-2]))


def warp_path(path: QPainterPath, move: Callable[[Floats], Floats]) -> QPainterPath:
    """A copy of a path with `move` applied to all its points."""
    data, result = QByteArray(), QPainterPath()
    QDataStream(data, QIODevice.OpenModeFlag.WriteOnly) << path
    raw = bytearray(data.data())
    elements = np.frombuffer(raw, _ELEMENT, 0 if path.isEmpty() else path.elementCount(), offset=4)
    elements["xy"] = move(elements["xy"].astype(float))
    data = QByteArray(bytes(raw))
    QDataStream(data) >> result
    return result


def polygon(points: Iterable[Sequence[float]]) -> QPolygonF:
    return QPolygonF([QPointF(x, y) for x, y in points])


def pen(colour: QColor | str, width: float, cap: Qt.PenCapStyle = Qt.PenCapStyle.RoundCap) -> QPen:
    return QPen(QColor(colour), width, Qt.PenStyle.SolidLine, cap, Qt.PenJoinStyle.RoundJoin)


def curve_pen(colour: QColor | str, width: float) -> QPen:
    """For finely sampled curves, where round joins would be slow and look no different."""
    return QPen(
        QColor(colour), width, Qt.PenStyle.SolidLine, Qt.PenCapStyle.FlatCap, Qt.PenJoinStyle.BevelJoin
    )


def square(x: float, y: float, size: float) -> QRectF:
    return QRectF(x - size / 2, y - size / 2, size, size)


def box_of(rect: QRectF, reach: float = 0) -> Box:
    """A rectangle as (x0, y0, x1, y1), grown by `reach` on each side."""
    return rect.left() - reach, rect.top() - reach, rect.right() + reach, rect.bottom() + reach


def rect_of(box: Box) -> QRectF:
    return QRectF(box[0], box[1], box[2] - box[0], box[3] - box[1])


def are_inside(points: Floats, box: Box) -> NDArray[np.bool_]:
    """For each of (n, 2) points, whether it is within a box, and not on its edge."""
    return np.asarray(((points > box[:2]) & (points < box[2:])).all(1))


def boxes_around(points: Floats, reach: float | Floats) -> Floats:
    return np.hstack([points - reach, points + reach])


_bounds = lru_cache(maxsize=16)(HexRect.bounds)


def scene_rect_of(hex_rect: HexRect) -> QRectF:
    """The bounds of a rectangle of hexes, in scene units."""
    return rect_of(_bounds(hex_rect))


def hex_polygon(layout: Layout, at: Hex) -> QPolygonF:
    return polygon(layout.outline(at))


def outline_path(layout: Layout, hexes: Iterable[Hex]) -> QPainterPath:
    """The outline of a set of hexes, holes included, to stroke or to fill."""
    corners, sizes = border_rings(*mask_of(layout, np.fromiter(hexes, np.int64)))
    ends = np.cumsum(sizes)
    closed = np.insert(corners, ends, corners[ends - sizes], axis=0)
    return path_of(closed * layout.unit, ends - sizes + np.arange(len(sizes)))


def smooth_path(points: Sequence[Point]) -> QPainterPath:
    """The curve that a road takes through these centres: it crosses each side squarely, at its middle."""
    if not points:
        return QPainterPath()
    path = QPainterPath(QPointF(*points[0]))
    for (ax, ay), (bx, by) in pairwise(points):
        path.quadTo(ax, ay, (ax + bx) / 2, (ay + by) / 2)
    path.lineTo(*points[-1])
    return path
