"""Grid geometry as Qt shapes."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainterPath, QPen, QPolygonF
from shiboken6 import VoidPtr  # type: ignore[attr-defined]

from hexdesk.grid import Frame, Hex, Layout, Point
from hexdesk.render.lattice import mask_of, rings

Floats = NDArray[np.float64]


def polygon(points: NDArray[Any]) -> QPolygonF:
    """An (n, 2) array as a polygon, with no Python object for each point."""
    result = QPolygonF()
    if len(points):
        result.resize(len(points))
        memory = VoidPtr(result.data(), points.size * 8, True)
        np.frombuffer(memory, np.float64).reshape(-1, 2)[:] = points
    return result


def path_of(lines: Iterable[NDArray[Any]], closed: bool = False) -> QPainterPath:
    path = QPainterPath()
    for points in lines:
        path.addPolygon(polygon(points))
        if closed:
            path.closeSubpath()
    return path


def pen(colour: QColor | str, width: float, cap: Qt.PenCapStyle = Qt.PenCapStyle.RoundCap) -> QPen:
    return QPen(QColor(colour), width, Qt.PenStyle.SolidLine, cap, Qt.PenJoinStyle.RoundJoin)


def square(x: float, y: float, size: float) -> QRectF:
    return QRectF(x - size / 2, y - size / 2, size, size)


def frame_rect(frame: Frame) -> QRectF:
    x0, y0, x1, y1 = frame.bounds()
    return QRectF(x0, y0, x1 - x0, y1 - y0)


def hex_polygon(layout: Layout, at: Hex) -> QPolygonF:
    return QPolygonF([QPointF(x, y) for x, y in layout.outline(at)])


def outline_path(layout: Layout, hexes: Iterable[Hex]) -> QPainterPath:
    """The outline of a set of hexes, holes included, to stroke or to fill."""
    return path_of((ring * layout.unit for ring in rings(*mask_of(layout, hexes))), closed=True)


def smooth_path(points: Sequence[Point]) -> QPainterPath:
    """The curve that a road takes through these centres: it crosses each side squarely, at its middle."""
    if not points:
        return QPainterPath()
    path = QPainterPath(QPointF(*points[0]))
    for (ax, ay), (bx, by) in pairwise(points):
        path.quadTo(ax, ay, (ax + bx) / 2, (ay + by) / 2)
    path.lineTo(*points[-1])
    return path
