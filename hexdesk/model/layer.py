"""One byte for each hex of a map."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hexdesk.memo import by_identity

Bytes = NDArray[np.uint8]
Cells = tuple[NDArray[Any], NDArray[Any]]


class Layer:
    """Immutable. Versions share the rows that did not change, so a long history costs little."""

    __slots__ = ("rows",)

    def __init__(self, rows: tuple[bytes, ...]) -> None:
        self.rows = rows

    @classmethod
    def filled(cls, shape: tuple[int, int], value: int = 0) -> Self:
        return cls((bytes([value]) * shape[1],) * shape[0])

    @classmethod
    def of(cls, array: NDArray[Any]) -> Self:
        return cls(tuple(row.tobytes() for row in array.astype(np.uint8, copy=False)))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Layer) and self.rows == other.rows

    def __getitem__(self, cell: tuple[int, int]) -> int:
        return self.rows[cell[0]][cell[1]]

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.rows), len(self.rows[0])

    @property
    def array(self) -> Bytes:
        """A read-only array, indexed [y, x]."""
        return _array(self)

    def painted(self, cells: Cells, values: ArrayLike) -> "Layer":
        """A layer with these cells set; this very one if that changes nothing."""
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
        return self if kept == self.rows[top:bottom] else Layer(self.rows[:top] + kept + self.rows[bottom:])

    def differences(self, other: "Layer") -> Cells:
        """The cells where a layer of the same shape differs."""
        changed = [y for y, (a, b) in enumerate(zip(self.rows, other.rows, strict=True)) if a != b]
        if not changed:
            return np.empty(0, int), np.empty(0, int)
        mine, theirs = (_stack(tuple(layer.rows[y] for y in changed)) for layer in (self, other))
        ys, xs = np.nonzero(mine != theirs)
        return np.array(changed)[ys], xs


def _stack(rows: tuple[bytes, ...]) -> Bytes:
    return np.frombuffer(b"".join(rows), np.uint8).reshape(len(rows), -1)


@by_identity(6)
def _array(layer: Layer) -> Bytes:
    return _stack(layer.rows)
