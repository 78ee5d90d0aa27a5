"""Keeping names and icons clear of each other.

Claims are settled in order of rank, each taking its first option that is still free. A claim is settled only
when someone asks, along with the senior ones in its way: the result is the same wherever the view is, and
costs no more on a huge map.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property, reduce
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF

from hexdesk.grid import ACROSS, Frame
from hexdesk.memo import by_identity
from hexdesk.render.art import Symbol
from hexdesk.render.lattice import unshared
from hexdesk.render.shapes import Box, Floats, box_of, frame_rect, square
from hexdesk.render.style import Inks
from hexdesk.render.text import Text

_MOST_FOLLOWED = 600


@dataclass(frozen=True, eq=False)
class Zoom:
    """What lettering depends on, besides the records."""

    scale: float
    inks: Inks
    assets: Path

    @property
    def hex_pixels(self) -> float:
        return self.scale * ACROSS

    def size(self, units: float, least_pixels: float) -> float:
        return max(units, least_pixels / self.scale)


@dataclass(frozen=True)
class Clearing:
    """A square that names keep out of."""

    size: float

    @cached_property
    def bounds(self) -> QRectF:
        return square(0, 0, self.size)

    @property
    def boxes(self) -> list[Box]:
        half = self.size * 0.4
        return [(-half, -half, half, half)]


@dataclass(frozen=True)
class Icon(Clearing):
    symbol: Symbol


@dataclass(frozen=True)
class Stamp:
    art: Text | Clearing
    x: float
    y: float

    @cached_property
    def boxes(self) -> list[Box]:
        return [(x0 + self.x, y0 + self.y, x1 + self.x, y1 + self.y) for x0, y0, x1, y1 in self.art.boxes]

    @cached_property
    def bounds(self) -> QRectF:
        return self.art.bounds.translated(self.x, self.y)

    def keeps_to(self, area: QRectF) -> bool:
        return all(area.contains(x0, y0) and area.contains(x1, y1) for x0, y0, x1, y1 in self.boxes)

    def hits(self, other: "Stamp") -> bool:
        return self.bounds.intersects(other.bounds) and any(
            a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]
            for a in self.boxes
            for b in other.boxes
        )


class Claims:
    """Claims of one kind, in order of rank.

    For each, `reaches` has a box round all its options, and `keys` a number that changes whenever they do.
    """

    def __init__(
        self,
        senior: "Claims | None",
        keys: NDArray[np.uint64],
        reaches: Floats,
        options: Callable[[int], Iterable[Stamp]],
        insistent: bool = False,
    ) -> None:
        self._seniors: list[Claims] = senior.kinds if senior else []
        self._keys = keys
        self._reaches = reaches
        self._edges = np.ascontiguousarray(reaches.T)
        self._options = options
        self._insistent = insistent  # with nothing free, it takes its least crowded option
        self._settled: dict[int, Stamp | None] = {}

    @property
    def kinds(self) -> list["Claims"]:
        return [*self._seniors, self]

    def within(self, box: Box, before: float = np.inf) -> list[Stamp]:
        """What is placed in a box, most senior first, up to this kind's claim `before`."""
        rect = QRectF(box[0], box[1], box[2] - box[0], box[3] - box[1])
        stamps = (
            kind._placed(index)
            for kind in self.kinds
            for index in kind._touching(box)
            if kind is not self or index < before
        )
        return [stamp for stamp in stamps if stamp and stamp.bounds.intersects(rect)]

    def differences(self, old: "Claims") -> list[Stamp] | None:
        """The stamps that only one of the two has, by following who pushed whom; None if they are many."""
        pairs = list(zip(old.kinds, self.kinds, strict=True))
        waiting = [
            (rank, key)
            for rank, (was, now) in enumerate(pairs)
            if was._keys is not now._keys
            for keys, odd in zip((was._keys, now._keys), unshared(was._keys, now._keys), strict=True)
            for key in keys[odd].tolist()
        ]
        seen, moved = set(waiting), []
        for rank, key in waiting:
            if len(waiting) > _MOST_FOLLOWED:
                return None
            before, after = (kind._placed_by_key(key) for kind in pairs[rank])
            for stamp in filter(None, (before, after) if before != after else ()):
                moved.append(stamp)
                for junior, kind in enumerate(self.kinds[rank:], rank):
                    pushed = {
                        (junior, key) for key in kind._keys[kind._touching(box_of(stamp.bounds))].tolist()
                    }
                    waiting += pushed - seen
                    seen |= pushed
        return moved

    def _touching(self, box: Box) -> list[int]:
        if not len(self._keys):
            return []
        left, top, right, bottom = self._edges
        found = ((left <= box[2]) & (right >= box[0]) & (top <= box[3]) & (bottom >= box[1])).nonzero()[0]
        return list(found.tolist())

    def _placed_by_key(self, key: int) -> Stamp | None:
        found = np.flatnonzero(self._keys == np.uint64(key))
        return self._placed(int(found[0])) if len(found) else None

    def _placed(self, index: int) -> Stamp | None:
        if index not in self._settled:
            self._settled[index] = self._settle(index)
        return self._settled[index]

    def _settle(self, index: int) -> Stamp | None:
        options = self._options(index)
        if not self._insistent:
            rivals = self.within(tuple(self._reaches[index].tolist()), index)
            return next((option for option in options if not any(map(option.hits, rivals))), None)
        if len(options := list(options)) < 2:
            return next(iter(options), None)
        rivals = self.within(box_of(reduce(QRectF.united, (option.bounds for option in options))), index)
        return min(options, key=lambda option: sum(map(option.hits, rivals)))


def lettered_area(frame: Frame) -> QRectF:
    """Where names may go without running into the page's rule or its legend."""
    area = frame_rect(frame)
    slack = max(area.width(), area.height()) / 110
    return area.adjusted(-slack, -slack, slack, slack)


def identities(records: Iterable[object]) -> NDArray[np.uint64]:
    """Keys for records that the claims keep alive."""
    return np.fromiter(map(id, records), np.uint64)


identities_of = by_identity(6)(identities)
