"""Numbers the hexes of a window, so that a step in each direction always adds the same amount."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from hexdesk.grid import Hex, HexRect

Ints = NDArray[np.intp]
_MARGIN = 2  # lanes before the first and after the last


class Nodes:
    """The numbering of a window's hexes as the nodes of a graph.

    A lane is a column of flat hexes, or a row of pointy ones. Lanes are numbered one after another, with
    gaps of one and two nodes in turn, which make up for the half-hex shift. The gaps and the margin stand
    for no hex. `deltas` has the amount that a step in each direction adds.
    """

    def __init__(self, window: HexRect) -> None:
        self.window, layout = window, window.layout
        self._flat = layout.flat
        self._lanes, self._length = self._by_lane(window.columns, window.rows)
        self._stride = 2 * self._length + 3  # in half hexes, from one lane to the next
        lane, along = self._by_lane(*layout.hex_node(window.hex(0, 0)))
        self._shifted = along % 2
        self._zero = (lane // 3 - _MARGIN) * self._stride + along
        self.count = (self._lanes + 2 * _MARGIN) * self._stride // 2
        corner = window.hex(0, 0)
        self.deltas = [self.node_of(other) - self.node_of(corner) for other in layout.neighbours(corner)]

    def _by_lane(self, x: Any, y: Any) -> tuple[Any, Any]:
        """Reorders (x, y) as (across the lanes, along a lane)."""
        return (x, y) if self._flat else (y, x)

    def node_of(self, at: Hex) -> int:
        """The hex's node."""
        node: int = self.nodes_of_cells(*self.window.cell(at))
        return node

    def nodes_of_cells(self, ys: Any, xs: Any) -> Any:
        """The nodes at these rows and columns of the window. Takes numbers or arrays."""
        window = self.window
        lane, along = self._by_lane(*window.layout.centre_node(xs + window.left, ys + window.top))
        return (lane // 3 * self._stride + along - self._zero) // 2

    def lane_position(self, node: Any) -> tuple[Any, Any]:
        """A node's lane, and how many half hexes it is along that. Takes a number or an array."""
        lane, along = divmod(2 * node + self._shifted, self._stride)
        return lane - _MARGIN, along

    def distances(self, nodes: Ints, at: Hex) -> Ints:
        """The number of steps from each of these nodes to a hex."""
        (lanes, alongs), (lane, along) = self.lane_position(nodes), self.lane_position(self.node_of(at))
        across = abs(lanes - lane)
        steps: Ints = across + np.maximum(abs(alongs - along) - across, 0) // 2
        return steps

    def cell(self, node: Any) -> tuple[Any, Any]:
        """The inverse of `nodes_of_cells`."""
        lane, along = self.lane_position(node)
        return self._by_lane(lane, along // 2)[::-1]

    def to_node_array(self, cells: NDArray[Any]) -> NDArray[Any]:
        """An array of the window's shape, rearranged by node, with 0 where there is no hex."""
        nodes = np.zeros(self.count, cells.dtype)
        for first in (0, 1):
            lanes = (cells.T if self._flat else cells)[first::2]
            start = self.nodes_of_cells(*self._by_lane(first, 0)[::-1])
            lane_slots = nodes[start : start + len(lanes) * self._stride].reshape(-1, self._stride)
            lane_slots[:, : self._length] = lanes
        return nodes

    def rim(self, whole: HexRect) -> Ints:
        """The nodes along those of the window's edges that have more of the map beyond them."""
        window = self.window
        rows, columns = whole.slices(window)
        ys, xs = np.arange(window.rows), np.arange(window.columns)
        edges = (
            (rows.start > 0, 0, xs),
            (rows.stop < whole.rows, ys[-1], xs),
            (columns.start > 0, ys, 0),
            (columns.stop < whole.columns, ys, xs[-1]),
        )
        return np.concatenate(
            [ys[:0], *(self.nodes_of_cells(y, x) for has_map_beyond, y, x in edges if has_map_beyond)]
        )
