"""`Area`: a set of hexes, stored as a mask so that a million of them cost no more than a few."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
import shapely
from numpy.typing import NDArray

from hexdesk.grid import Frame, Hex, Point
from hexdesk.model.layer import Cells
from hexdesk.model.map import Map


def between(frame: Frame, a: Hex, b: Hex) -> Frame:
    """The part of a rectangle that has these two hexes at opposite corners."""
    (left, right), (top, bottom) = sorted((a.column, b.column)), sorted((a.row, b.row))
    return frame.clip(left, top, right, bottom)


@dataclass(frozen=True, eq=False)
class Area:
    """A set of hexes, as a boolean mask over a rectangle (usually the whole map)."""

    frame: Frame
    mask: NDArray[np.bool_]

    @classmethod
    def of(cls, frame: Frame, hexes: Iterable[Hex] = ()) -> Self:
        mask = np.zeros((frame.rows, frame.columns), bool)
        mask[frame.cells(at for at in hexes if at in frame)] = True
        return cls(frame, mask)

    @classmethod
    def whole(cls, frame: Frame) -> Self:
        return cls(frame, np.ones((frame.rows, frame.columns), bool))

    @classmethod
    def rectangle(cls, frame: Frame, a: Hex, b: Hex) -> Self:
        area = cls.of(frame)
        area.mask[frame.slices(between(frame, a, b))] = True
        return area

    @classmethod
    def lasso(cls, frame: Frame, outline: Sequence[Point]) -> Self:
        """The hexes whose centres are inside an outline."""
        area = cls.of(frame)
        if len(outline) >= 3:
            loop = shapely.Polygon(outline)
            part = frame.touching(*loop.bounds)
            ys, xs = np.indices((part.rows, part.columns))
            centres = frame.layout.position(frame.layout.lattice(xs + part.left, ys + part.top))
            area.mask[frame.slices(part)] = shapely.contains_xy(loop, *centres)
        return area

    @classmethod
    def alike(cls, world: Map, at: Hex) -> Self:
        """Every hex with the terrain of `at`."""
        # A legend written by hand may give one terrain several codes.
        same = np.array(world.terrain_ids) == world.terrain_at(at)
        return cls(world.frame, same[world.terrain.array])

    def connected(self, start: Hex) -> "Area":
        """The connected part of this area that holds `start` (a flood fill). `start` must be in the area."""
        from scipy import ndimage  # slow to import, so not at start-up

        frame, layout = self.frame, self.frame.layout
        mask = self.mask.T if layout.flat else self.mask
        lanes, length = mask.shape
        first = frame.left if layout.flat else frame.top
        # Skewing to axial coordinates puts every hex's neighbours at the same six offsets.
        if layout.shifted == "even":
            first += 1
        slides = -((np.arange(lanes) + first) // 2)
        spans = [slice(slide, slide + length) for slide in (slides - slides.min()).tolist()]
        skewed = np.zeros((lanes, spans[0].stop), bool)
        for lane, span in enumerate(spans):
            skewed[lane, span] = mask[lane]
        labels = ndimage.label(skewed, [[0, 1, 1], [1, 1, 1], [1, 1, 0]])[0]
        labels = np.array([labels[lane, span] for lane, span in enumerate(spans)])
        labels = labels.T if layout.flat else labels
        return Area(frame, np.ascontiguousarray(labels == labels[frame.cell(start)]))

    def __contains__(self, at: Hex) -> bool:
        frame = self.frame
        y, x = frame.cell(at)
        return 0 <= y < frame.rows and 0 <= x < frame.columns and self.mask.item(y, x)

    def holds(self, hexes: Iterable[Hex] | NDArray[np.int64]) -> NDArray[np.bool_]:
        """For each of these hexes, whether it is in the area."""
        ys, xs = self.frame.cells(hexes)
        inside = (ys >= 0) & (ys < self.frame.rows) & (xs >= 0) & (xs < self.frame.columns)
        inside[inside] = self.mask[ys[inside], xs[inside]]
        return inside

    def __len__(self) -> int:
        return int(np.count_nonzero(self.mask))

    def __or__(self, other: "Area") -> "Area":
        return Area(self.frame, self.mask | other.mask)

    def __sub__(self, other: "Area") -> "Area":
        return Area(self.frame, self.mask & ~other.mask)

    @cached_property
    def cells(self) -> Cells:
        ys, xs = np.nonzero(self.mask)
        return ys, xs

    @cached_property
    def bounds(self) -> Frame:
        """The smallest rectangle that holds the area, which must not be empty."""
        (top, bottom), (left, right) = (np.flatnonzero(self.mask.any(axis))[[0, -1]] for axis in (1, 0))
        first, last = self.frame.hex(top, left), self.frame.hex(bottom, right)
        return self.frame.clip(first.column, first.row, last.column, last.row)

    def hexes(self, part: Frame | None = None) -> list[Hex]:
        """The hexes in reading order; only those in `part`, if it is given."""
        part = self.frame if part is None else part
        ys, xs = np.nonzero(self.mask[self.frame.slices(part)])
        return list(map(part.hex, ys.tolist(), xs.tolist()))
