"""`Area`: a set of hexes, stored as a mask so that a million of them cost no more than a few."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from hexdesk.grid import Hex, HexRect, Point
from hexdesk.model.byte_grid import Cells
from hexdesk.model.map import Map


def rect_between(hex_rect: HexRect, a: Hex, b: Hex) -> HexRect:
    """The part of a rectangle that has these two hexes at opposite corners."""
    (left, right), (top, bottom) = sorted((a.column, b.column)), sorted((a.row, b.row))
    return hex_rect.clip(left, top, right, bottom)


@dataclass(frozen=True, eq=False)
class Area:
    """A set of hexes, as a boolean mask over a rectangle (usually the whole map)."""

    hex_rect: HexRect
    mask: NDArray[np.bool_]

    @classmethod
    def of(cls, hex_rect: HexRect, hexes: Iterable[Hex] = ()) -> Self:
        mask = np.zeros((hex_rect.rows, hex_rect.columns), bool)
        mask[hex_rect.cells(at for at in hexes if at in hex_rect)] = True
        return cls(hex_rect, mask)

    @classmethod
    def whole(cls, hex_rect: HexRect) -> Self:
        return cls(hex_rect, np.ones((hex_rect.rows, hex_rect.columns), bool))

    @classmethod
    def rectangle(cls, hex_rect: HexRect, a: Hex, b: Hex) -> Self:
        area = cls.of(hex_rect)
        area.mask[hex_rect.slices(rect_between(hex_rect, a, b))] = True
        return area

    @classmethod
    def lasso(cls, hex_rect: HexRect, outline: Sequence[Point]) -> Self:
        """The hexes whose centres are inside an outline."""
        import shapely  # slow to import, so not at start-up

        area = cls.of(hex_rect)
        if len(outline) >= 3:
            loop = shapely.Polygon(outline)
            part = hex_rect.touching(*loop.bounds)
            ys, xs = np.indices((part.rows, part.columns))
            centres = hex_rect.layout.position(hex_rect.layout.centre_node(xs + part.left, ys + part.top))
            area.mask[hex_rect.slices(part)] = shapely.contains_xy(loop, *centres)
        return area

    @classmethod
    def same_terrain(cls, hex_map: Map, at: Hex) -> Self:
        """Every hex with the terrain of `at`."""
        # A legend written by hand may give one terrain several codes.
        same = np.array(hex_map.terrain_ids) == hex_map.terrain_at(at)
        return cls(hex_map.hex_rect, same[hex_map.terrain.array])

    def connected_to(self, start: Hex) -> "Area":
        """The connected part of this area that holds `start` (a flood fill). `start` must be in the area."""
        from scipy import ndimage  # slow to import, so not at start-up

        hex_rect, layout = self.hex_rect, self.hex_rect.layout
        mask = self.mask.T if layout.flat else self.mask
        lanes, length = mask.shape
        first = hex_rect.left if layout.flat else hex_rect.top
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
        return Area(hex_rect, np.ascontiguousarray(labels == labels[hex_rect.cell(start)]))

    def __contains__(self, at: Hex) -> bool:
        hex_rect = self.hex_rect
        y, x = hex_rect.cell(at)
        return 0 <= y < hex_rect.rows and 0 <= x < hex_rect.columns and self.mask.item(y, x)

    def contains_each(self, hexes: Iterable[Hex] | NDArray[np.int64]) -> NDArray[np.bool_]:
        """For each of these hexes, whether it is in the area."""
        ys, xs = self.hex_rect.cells(hexes)
        inside = (ys >= 0) & (ys < self.hex_rect.rows) & (xs >= 0) & (xs < self.hex_rect.columns)
        inside[inside] = self.mask[ys[inside], xs[inside]]
        return inside

    def __len__(self) -> int:
        return int(np.count_nonzero(self.mask))

    def __or__(self, other: "Area") -> "Area":
        return Area(self.hex_rect, self.mask | other.mask)

    def __sub__(self, other: "Area") -> "Area":
        return Area(self.hex_rect, self.mask & ~other.mask)

    @cached_property
    def cells(self) -> Cells:
        ys, xs = np.nonzero(self.mask)
        return ys, xs

    @cached_property
    def bounds(self) -> HexRect:
        """The smallest rectangle that holds the area, which must not be empty."""
        (top, bottom), (left, right) = (np.flatnonzero(self.mask.any(axis))[[0, -1]] for axis in (1, 0))
        first, last = self.hex_rect.hex(top, left), self.hex_rect.hex(bottom, right)
        return self.hex_rect.clip(first.column, first.row, last.column, last.row)

    def hexes(self, part: HexRect | None = None) -> list[Hex]:
        """The hexes in reading order; only those in `part`, if it is given."""
        part = self.hex_rect if part is None else part
        ys, xs = np.nonzero(self.mask[self.hex_rect.slices(part)])
        return list(map(part.hex, ys.tolist(), xs.tolist()))
