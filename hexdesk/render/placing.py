"""Keeping names and icons clear of each other.

Claims are settled in order of rank, each taking its first option that is still free. A claim is settled only
when someone asks, along with the senior ones in its way: the result is the same wherever the view is, and
costs no more on a huge map.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, reduce
from pathlib import Path

import numpy as np
import shapely
from PySide6.QtCore import QRectF

from hexdesk.render.art import Symbol
from hexdesk.render.shapes import Box, Floats, box_of, square
from hexdesk.render.style import Inks
from hexdesk.render.text import Text


@dataclass(frozen=True, eq=False)
class Zoom:
    """What lettering depends on, besides the records."""

    scale: float
    inks: Inks
    assets: Path

    @property
    def hex_pixels(self) -> float:
        return self.scale * 100

    def size(self, units: float, least_pixels: float) -> float:
        return max(units, least_pixels / self.scale)


@dataclass(frozen=True)
class Icon:
    symbol: Symbol
    size: float

    @cached_property
    def bounds(self) -> QRectF:
        return square(0, 0, self.size)

    @property
    def boxes(self) -> list[Box]:
        half = self.size * 0.4
        return [(-half, -half, half, half)]


@dataclass(frozen=True)
class Stamp:
    art: Text | Icon
    x: float
    y: float

    @cached_property
    def boxes(self) -> list[Box]:
        return [(x0 + self.x, y0 + self.y, x1 + self.x, y1 + self.y) for x0, y0, x1, y1 in self.art.boxes]

    @cached_property
    def bounds(self) -> QRectF:
        return self.art.bounds.translated(self.x, self.y)

    def hits(self, other: "Stamp") -> bool:
        return self.bounds.intersects(other.bounds) and any(
            a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]
            for a in self.boxes
            for b in other.boxes
        )


class Claims:
    """Claims of one kind, in order of rank. `reaches` holds, for each, a box round all its options."""

    def __init__(
        self,
        senior: "Claims | None",
        reaches: Floats,
        options: Callable[[int], Iterable[Stamp]],
        insistent: bool = False,
    ) -> None:
        self._senior = senior
        self._reaches = shapely.box(*reaches.reshape(-1, 4).T)
        self._tree = shapely.STRtree(self._reaches) if len(reaches) else None
        self._options = options
        self._insistent = insistent  # with nothing free, it takes its least crowded option
        self._settled: dict[int, Stamp | None] = {}

    def within(self, box: Box) -> list[Stamp]:
        """What is placed in a box, seniors' included, most senior first."""
        rect = QRectF(box[0], box[1], box[2] - box[0], box[3] - box[1])
        return [stamp for stamp in self._near(shapely.box(*box)) if stamp.bounds.intersects(rect)]

    def _near(self, area: shapely.Geometry, before: float = np.inf) -> Iterator[Stamp]:
        if self._senior:
            yield from self._senior._near(area)
        for index in sorted(self._tree.query(area).tolist()) if self._tree else ():
            if index >= before:
                return
            if index not in self._settled:
                self._settled[index] = self._settle(index)
            if stamp := self._settled[index]:
                yield stamp

    def _settle(self, index: int) -> Stamp | None:
        options = self._options(index)
        if not self._insistent:
            rivals = list(self._near(self._reaches[index], index))
            return next((option for option in options if not any(map(option.hits, rivals))), None)
        if len(options := list(options)) < 2:
            return next(iter(options), None)
        area = reduce(QRectF.united, (option.bounds for option in options))
        rivals = [r for r in self._near(shapely.box(*box_of(area)), index) if area.intersects(r.bounds)]
        return min(options, key=lambda option: sum(map(option.hits, rivals)))
