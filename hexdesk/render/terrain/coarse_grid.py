"""Paints a grid of larger hexes over a map's own."""

import numpy as np

from hexdesk.grid import Hex, HexRect
from hexdesk.render.core.context import PaintContext
from hexdesk.render.core.hex_arrays import cell_nodes, corner_offsets
from hexdesk.render.core.shapes import pen, polylines
from hexdesk.render.core.style import with_opacity
from hexdesk.render.terrain.hex_grid import GRID_FROM


def paint_coarse_grid(context: PaintContext) -> None:
    grid, layout = context.hex_map.look.coarse_grid, context.layout
    if not grid or context.hex_pixels * grid.across < GRID_FROM:
        return
    # The coarse grid is the map's own, enlarged so that its hex 0,0 has its centre on `grid.centre`.
    origin = np.subtract(layout.centre(grid.centre), np.multiply(layout.centre(Hex(0, 0)), grid.across))
    corners = (np.reshape(context.box(), (2, 2)) - origin) / grid.across
    first, last = (layout.hex_at(x, y) for x, y in corners.tolist())
    window = HexRect(
        layout, first.column - 1, first.row - 1, last.column - first.column + 3, last.row - first.row + 3
    )
    nodes = cell_nodes(window, *np.indices((window.rows, window.columns)).reshape(2, -1))
    sides = (nodes[:, None] + corner_offsets(layout)[:4]) * layout.unit * grid.across + origin
    width = context.width(3.5, 1.6) if context.hex_pixels >= GRID_FROM else context.hairline
    context.painter.strokePath(polylines(sides), pen(with_opacity(context.style.ink, 0.45), width))
