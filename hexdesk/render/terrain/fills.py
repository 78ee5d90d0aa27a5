"""Fills hexes with flat colour, in few calls and with no gaps between them.

A lane is a straight line of hexes: a column if they are flat-topped, and otherwise a row.
"""

from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainter, QPolygonF

from hexdesk.grid import ACROSS, RADIUS, HexRect, Layout
from hexdesk.render.core.context import PaintContext
from hexdesk.render.core.hex_arrays import cell_nodes, corner_offsets
from hexdesk.render.core.shapes import polygon, polylines

_LONGEST_RUN = 16


def fill_hexes(context: PaintContext, hex_rect: HexRect, cells: NDArray[Any], fills: list[QColor]) -> None:
    """Fill each hex with `fills[cell]`, one run of equal hexes at a time. Negative cells are skipped."""
    flat = hex_rect.layout.flat
    lanes = cells.T if flat else cells
    starts = np.ones(lanes.shape, bool)
    starts[:, 1:] = lanes[:, 1:] != lanes[:, :-1]
    starts[:, -(hex_rect.top if flat else hex_rect.left) % _LONGEST_RUN :: _LONGEST_RUN] = True
    firsts = np.flatnonzero(starts)
    lengths = np.diff(firsts, append=lanes.size)
    across, along = np.divmod(firsts, lanes.shape[1])
    kinds = lanes[across, along]
    ys, xs = (along, across) if flat else (across, along)
    centres = cell_nodes(hex_rect, ys, xs) * hex_rect.layout.unit
    x0, y0, x1, y1 = context.box(RADIUS + context.pixel)
    lane = centres[:, 0 if flat else 1]
    low, high = (x0, x1) if flat else (y0, y1)
    wanted = np.flatnonzero((kinds >= 0) & (lane >= low) & (lane <= high))
    wanted = wanted[np.argsort(kinds[wanted], kind="stable")]
    if not context.raster:
        overlap = 0.5
    elif context.painter.testRenderHint(QPainter.RenderHint.Antialiasing):
        overlap = 0.6 / context.density
    else:
        overlap = 0.1 / context.density
    shapes = {n: _run_outline(hex_rect.layout, n, overlap) for n in sorted(set(lengths.tolist()))}
    painter, current = context.painter, None
    painter.setPen(Qt.PenStyle.NoPen)
    for kind, length, (x, y) in zip(*(a[wanted].tolist() for a in (kinds, lengths, centres)), strict=True):
        if kind != current:
            current = kind
            painter.setBrush(fills[kind])
        painter.drawPolygon(shapes[length].translated(x, y))


@lru_cache(maxsize=256)
def _run_outline(layout: Layout, length: int, overlap: float) -> QPolygonF:
    """The outline of a run of hexes along a lane, enlarged so that no paper shows between runs."""
    steps = np.arange(2 * length + 1)
    along = (steps - 1) * ACROSS / 2
    along[0], along[-1] = along[0] - overlap, along[-1] + overlap
    across = RADIUS / 2 * (1 + steps % 2) + overlap * 1.15
    points = np.concatenate([np.column_stack([across, along]), np.column_stack([-across, along])[::-1]])
    return polygon((points if layout.flat else points[:, ::-1]).tolist())


def fill_wedges(context: PaintContext, hex_rect: HexRect, wedges: NDArray[Any], fills: list[QColor]) -> None:
    """Fill triangles between a hex's centre and a side. `wedges` is (6, rows, columns); negatives skip."""
    directions, ys, xs = np.nonzero(wedges >= 0)
    if not len(ys):
        return
    kinds, offsets = wedges[directions, ys, xs], corner_offsets(hex_rect.layout)
    corners = np.stack([0 * offsets, offsets, np.roll(offsets, -1, 0)], axis=1)
    # Enlarged a little, to cover the fringe of the colour beneath.
    corners = corners + (corners - corners.mean(1, keepdims=True)) * min(0.3, 0.04 / context.scale)
    triangles = (cell_nodes(hex_rect, ys, xs)[:, None] + corners[directions]) * hex_rect.layout.unit
    for kind in sorted(set(kinds.tolist())):
        context.painter.fillPath(polylines(triangles[kinds == kind]), fills[kind])
