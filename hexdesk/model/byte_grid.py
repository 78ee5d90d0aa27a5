"""One byte for each hex of a map, as used for terrain and fog."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hexdesk.grid import HexRect
from hexdesk.identity_cache import identity_cache

Bytes = NDArray[np.uint8]
Cells = tuple[NDArray[Any], NDArray[Any]]


class ByteGrid:
    """An immutable grid of bytes. Versions share unchanged rows, so a long history costs little."""

    __slots__ = ("rows",)

    def __init__(self, rows: tuple[bytes, ...]) -> None:
        self.rows = rows

    @classmethod
    def filled(cls, shape: tuple[int, int], value: int = 0) -> Self:
        return cls((bytes([value]) * shape[1],) * shape[0])

    @classmethod
    def from_array(cls, array: NDArray[Any]) -> Self:
        return cls(tuple(row.tobytes() for row in array.astype(np.uint8, copy=False)))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ByteGrid) and self.rows == other.rows

    def __getitem__(self, cell: tuple[int, int]) -> int:
        return self.rows[cell[0]][cell[1]]

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.rows), len(self.rows[0])

    @property
    def array(self) -> Bytes:
        """A read-only array, indexed [y, x]."""
        return _array(self)

    def with_cells(self, cells: Cells, values: ArrayLike) -> "ByteGrid":
        """A copy with these cells set, or this same object if that changes nothing."""
        ys, xs = cells
        if not len(ys):
            return self
        top, bottom = int(ys.min()), int(ys.max()) + 1
        band = _stack(self.rows[top:bottom]).copy()
        band.ravel()[(ys - top) * band.shape[1] + xs] = values
        fresh = (row.tobytes() for row in band)
        kept = tuple(
            old if old == new else new for old, new in zip(self.rows[top:bottom], fresh, strict=True)
        )
        return (
            self if kept == self.rows[top:bottom] else ByteGrid(self.rows[:top] + kept + self.rows[bottom:])
        )

    def resized(self, old: HexRect, new: HexRect, byte: int) -> "ByteGrid":
        """This grid moved from one rectangle to another, with `byte` in the new hexes."""
        array = np.full((new.rows, new.columns), byte, np.uint8)
        if shared := old & new:
            array[new.slices(shared)] = self.array[old.slices(shared)]
        return ByteGrid.from_array(array)

    def differences(self, other: "ByteGrid") -> Cells:
        """The cells where a grid of the same shape differs."""
        changed = [y for y, (a, b) in enumerate(zip(self.rows, other.rows, strict=True)) if a != b]
        if not changed:
            return np.empty(0, int), np.empty(0, int)
        mine, theirs = (_stack(tuple(grid.rows[y] for y in changed)) for grid in (self, other))
        ys, xs = np.nonzero(mine != theirs)
        return np.array(changed)[ys], xs


def _stack(rows: tuple[bytes, ...]) -> Bytes:
    return np.frombuffer(b"".join(rows), np.uint8).reshape(len(rows), -1)


@identity_cache(6)
def _array(grid: ByteGrid) -> Bytes:
    return _stack(grid.rows)
