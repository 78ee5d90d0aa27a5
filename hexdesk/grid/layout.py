"""The geometry of an endless grid.

Every centre and corner is a node of one whole-number lattice, x to the right and y down, so that none of the
maths depends on orientation or parity. Corners are numbered clockwise, and side `d` of a hex runs from its
corner `d` to its corner `d + 1`, facing its neighbour in direction `d`.
"""

import math
from functools import cache
from typing import Any, Literal

from hexdesk.grid.address import ROW_STEP, GridPoint, Hex

Orientation = Literal["flat", "pointy"]
Shifted = Literal["even", "odd"]
Node = tuple[int, int]
Point = tuple[float, float]

ACROSS = 100.0  # a hex's width across the flats, in scene units
RADIUS = ACROSS / math.sqrt(3)

_CORNERS: dict[str, dict[str, Node]] = {
    "flat": {"e": (2, 0), "se": (1, 1), "sw": (-1, 1), "w": (-2, 0), "nw": (-1, -1), "ne": (1, -1)},
    "pointy": {"n": (0, -2), "ne": (1, -1), "se": (1, 1), "s": (0, 2), "sw": (-1, 1), "nw": (-1, -1)},
}


class Layout:
    """A grid's orientation and shift, with all the geometry that follows from them.

    Get one from `Layout.of`: there are only four, and they are compared by identity.
    """

    def __init__(self, orientation: Orientation, shifted: Shifted) -> None:
        self.orientation = orientation
        self.shifted = shifted
        self.flat = orientation == "flat"
        self.unit: Point = (RADIUS / 2, ACROSS / 2) if self.flat else (ACROSS / 2, RADIUS / 2)
        self._unshifted = 1 if shifted == "even" else 0
        self._corner_offsets = _CORNERS[orientation]
        self.compass = tuple(self._corner_offsets)
        self._corners = tuple(self._corner_offsets.values())
        ring = [(self._corners[d], self._corners[(d + 1) % 6]) for d in range(6)]
        self._sides = {(b[0] - a[0], b[1] - a[1]): d for d, (a, b) in enumerate(ring)}
        self._steps = [(a[0] + b[0], a[1] + b[1]) for a, b in ring]
        # Offsets to the six neighbours, as (columns, rows), for an even and for an odd `parity`.
        self.offsets = tuple(self._offsets_from(Hex(parity, parity)) for parity in (0, 1))
        self._deltas = [[column + row * ROW_STEP for column, row in offsets] for offsets in self.offsets]
        self._directions = [{delta: d for d, delta in enumerate(deltas)} for deltas in self._deltas]

    @staticmethod
    @cache
    def of(orientation: Orientation, shifted: Shifted, /) -> "Layout":
        return Layout(orientation, shifted)

    def _offsets_from(self, at: Hex) -> tuple[tuple[int, int], ...]:
        x, y = self.hex_node(at)
        around = (self.hex_of((x + dx, y + dy)) for dx, dy in self._steps)
        return tuple((other.column - at.column, other.row - at.row) for other in around)

    # The lattice

    def centre_node(self, column: Any, row: Any) -> tuple[Any, Any]:
        """The node of a hex's centre; takes numbers or arrays."""
        if self.flat:
            return 3 * column, 2 * row + (column + self._unshifted) % 2
        return 2 * column + (row + self._unshifted) % 2, 3 * row

    def hex_node(self, at: Hex) -> Node:
        return self.centre_node(at.column, at.row)

    def node(self, spot: GridPoint) -> Node:
        x, y = self.hex_node(spot.hex)
        dx, dy = self._corner_offsets[spot.corner] if spot.corner else (0, 0)
        return x + dx, y + dy

    def is_centre(self, node: Node) -> bool:
        return node[0 if self.flat else 1] % 3 == 0

    def hex_of(self, centre: Node) -> Hex:
        x, y = centre
        return Hex(x // 3, y // 2) if self.flat else Hex(x // 2, y // 3)

    def grid_point(self, node: Node) -> GridPoint:
        """The canonical address of a node. A corner has three addresses, one for each of its hexes."""
        if self.is_centre(node):
            return GridPoint(self.hex_of(node))
        x, y = node
        index = 0 if self.is_centre((x - self._corners[0][0], y - self._corners[0][1])) else 1
        dx, dy = self._corners[index]
        return GridPoint(self.hex_of((x - dx, y - dy)), self.compass[index])

    # Hexes

    def parity(self, at: Hex) -> int:
        return (at if self.flat else at // ROW_STEP) & 1

    def neighbours(self, at: Hex) -> list[Hex]:
        return [int.__new__(Hex, at + delta) for delta in self._deltas[self.parity(at)]]

    def neighbour(self, at: Hex, direction: int) -> Hex:
        return int.__new__(Hex, at + self._deltas[self.parity(at)][direction % 6])

    def direction(self, origin: Hex, target: Hex) -> int:
        """The side of `origin` that faces `target`, which must be its neighbour."""
        return self._directions[self.parity(origin)][target - origin]

    def adjacent(self, a: Hex, b: Hex) -> bool:
        return b - a in self._directions[self.parity(a)]

    def distance(self, a: Hex, b: Hex) -> int:
        (ax, ay), (bx, by) = self.hex_node(a), self.hex_node(b)
        dx, dy = abs(ax - bx), abs(ay - by)
        lanes, along = (dx // 3, dy) if self.flat else (dy // 3, dx)
        return lanes + max(0, along - lanes) // 2

    def disc(self, middle: Hex, radius: int) -> list[Hex]:
        """The hexes within `radius` steps."""
        x, y = self.hex_node(middle)
        (ax, ay), (bx, by) = self._steps[0], self._steps[1]
        return [
            self.hex_of((x + a * ax + b * bx, y + a * ay + b * by))
            for a in range(-radius, radius + 1)
            for b in range(max(-radius, -a - radius), min(radius, radius - a) + 1)
        ]

    def line(self, start: Hex, end: Hex) -> list[Hex]:
        """The straightest run of neighbours from `start` to `end`, both included."""
        steps = self.distance(start, end)
        (ax, ay), (bx, by) = self.centre(start), self.centre(end)
        # The nudge settles a line that runs exactly along a side.
        between = (
            self.hex_at(ax + (bx - ax) * i / steps + 0.001, ay + (by - ay) * i / steps + 0.002)
            for i in range(1, steps + 1)
        )
        return [start, *between]

    # Corners and sides

    def corner(self, at: Hex, index: int) -> Node:
        (x, y), (dx, dy) = self.hex_node(at), self._corners[index % 6]
        return x + dx, y + dy

    def hexes_at(self, corner: Node) -> list[Hex]:
        """The three hexes that meet at a corner."""
        return [self.hex_of(node) for node in self._around(corner) if self.is_centre(node)]

    def corners_beside(self, corner: Node) -> list[Node]:
        """The three corners that are one side away."""
        return [node for node in self._around(corner) if not self.is_centre(node)]

    def _around(self, node: Node) -> list[Node]:
        return [(node[0] + dx, node[1] + dy) for dx, dy in self._corners]

    def corner_line(self, start: Node, end: Node) -> list[Node]:
        """The straightest of the shortest runs of sides from one corner to another, both included."""
        (ax, ay), goal = self.position(start), self.position(end)

        def distance_from_line(node: Node) -> float:
            x, y = self.position(node)
            return abs((x - ax) * (goal[1] - ay) - (y - ay) * (goal[0] - ax))

        run = [start]
        while run[-1] != end:
            remaining = math.dist(self.position(run[-1]), goal)
            beside = self.corners_beside(run[-1])
            closer = (node for node in beside if math.dist(self.position(node), goal) < remaining)
            run.append(min(closer, key=distance_from_line))
        return run

    def banks(self, start: Node, end: Node) -> tuple[Hex, Hex]:
        """The hexes to the left and to the right of the side that runs between two corners."""
        direction = self._sides[end[0] - start[0], end[1] - start[1]]
        dx, dy = self._corners[direction]
        right = self.hex_of((start[0] - dx, start[1] - dy))
        return self.neighbour(right, direction), right

    def side(self, left: Hex, right: Hex) -> tuple[Node, Node]:
        """The corners of the side between two neighbours: the inverse of `banks`."""
        direction = self.direction(right, left)
        return self.corner(right, direction), self.corner(right, direction + 1)

    # Scene positions

    def position(self, node: Node) -> Point:
        return node[0] * self.unit[0], node[1] * self.unit[1]

    def centre(self, at: Hex) -> Point:
        return self.position(self.hex_node(at))

    def outline(self, at: Hex) -> list[Point]:
        return [self.position(node) for node in self._around(self.hex_node(at))]

    def hex_at(self, x: float, y: float) -> Hex:
        """The hex that holds a point of the scene."""
        across, along = (x, y) if self.flat else (y, x)
        first = math.floor(across / (1.5 * RADIUS))
        nearest = []
        for lane in (first, first + 1):
            place = round(along / ACROSS - (lane + self._unshifted) % 2 / 2)
            nearest.append(Hex(lane, place) if self.flat else Hex(place, lane))
        return min(nearest, key=lambda at: math.dist(self.centre(at), (x, y)))

    def corner_at(self, x: float, y: float) -> Node:
        """The corner nearest to a point of the scene."""
        corners = self._around(self.hex_node(self.hex_at(x, y)))
        return min(corners, key=lambda node: math.dist(self.position(node), (x, y)))
