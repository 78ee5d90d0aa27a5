"""A rectangle of hexes: a whole map, or a window on one."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from hexdesk.grid.address import ROW_STEP, Hex
from hexdesk.grid.layout import ACROSS, RADIUS, Layout


@dataclass(frozen=True, slots=True)
class HexRect:
    """A rectangle of columns and rows on a grid. Arrays of its shape are indexed [y, x]."""

    layout: Layout
    left: int
    top: int
    columns: int
    rows: int

    def __contains__(self, at: Hex) -> bool:
        return 0 <= at.column - self.left < self.columns and 0 <= at.row - self.top < self.rows

    def __iter__(self) -> Iterator[Hex]:
        return (self.hex(y, x) for y in range(self.rows) for x in range(self.columns))

    def __len__(self) -> int:
        return self.columns * self.rows

    def __and__(self, other: "HexRect") -> "HexRect":
        return self.clip(other.left, other.top, other.left + other.columns - 1, other.top + other.rows - 1)

    @property
    def range_text(self) -> str:
        """Its first and last hex, for messages: "from 1,1 to 30,20"."""
        return f"from {self.hex(0, 0)} to {self.hex(self.rows - 1, self.columns - 1)}"

    def cell(self, at: Hex) -> tuple[int, int]:
        """Where a hex is in an array of this rectangle's shape: (y, x)."""
        return at.row - self.top, at.column - self.left

    def cells(self, hexes: Iterable[Hex] | NDArray[np.int64]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """`cell` for many hexes, as an index for NumPy."""
        packed = hexes if isinstance(hexes, np.ndarray) else np.fromiter(hexes, np.int64)
        corner = Hex(self.left, self.top)
        return packed // ROW_STEP - corner // ROW_STEP, packed % ROW_STEP - corner % ROW_STEP

    def hex(self, y: int, x: int) -> Hex:
        """The inverse of `cell`."""
        return Hex(self.left + x, self.top + y)

    def line(self, start: Hex, end: Hex) -> list[Hex]:
        """The straightest run of neighbours between two of its hexes that stays inside it."""
        run = self.layout.line(start, end)
        for index, at in enumerate(run):
            if at not in self:  # along an edge, the line grazes the hexes just outside
                between = set(self.layout.neighbours(run[index - 1])) & set(
                    self.layout.neighbours(run[index + 1])
                )
                run[index] = next((other for other in between if other in self), at)
        return run

    def slices(self, part: "HexRect") -> tuple[slice, slice]:
        """Where `part`, which lies inside this rectangle, is in an array of this rectangle's shape."""
        y, x = part.top - self.top, part.left - self.left
        return slice(y, y + part.rows), slice(x, x + part.columns)

    def clip(self, left: int, top: int, right: int, bottom: int) -> "HexRect":
        """The part of this rectangle between these columns and rows, all included. It may be empty."""
        left, top = max(left, self.left), max(top, self.top)
        right, bottom = min(right, self.left + self.columns - 1), min(bottom, self.top + self.rows - 1)
        return HexRect(self.layout, left, top, max(0, right - left + 1), max(0, bottom - top + 1))

    def around(self, middle: Hex, radius: int) -> "HexRect":
        column, row = middle.column, middle.row
        return self.clip(column - radius, row - radius, column + radius, row + radius)

    def touching(self, x0: float, y0: float, x1: float, y1: float) -> "HexRect":
        """The part of this rectangle that covers a rectangle of the scene."""
        first, last = self.layout.hex_at(x0, y0), self.layout.hex_at(x1, y1)
        return self.clip(first.column - 1, first.row - 1, last.column + 1, last.row + 1)

    def bounds(self) -> tuple[float, float, float, float]:
        """The scene rectangle (x0, y0, x1, y1) that just holds every hex."""
        ys = {0, min(1, self.rows - 1), self.rows - 1}
        xs = {0, min(1, self.columns - 1), self.columns - 1}
        centres = np.array([self.layout.centre(self.hex(y, x)) for y in ys for x in xs])
        reach = (RADIUS, ACROSS / 2) if self.layout.flat else (ACROSS / 2, RADIUS)
        (x0, y0), (x1, y1) = (centres.min(0) - reach).tolist(), (centres.max(0) + reach).tolist()
        return x0, y0, x1, y1


def hex_bounds(hexes: Collection[Hex]) -> tuple[int, int, int, int]:
    """The first column and row and the last, as `HexRect.clip` takes them."""
    columns, rows = [at.column for at in hexes], [at.row for at in hexes]
    return min(columns), min(rows), max(columns), max(rows)
