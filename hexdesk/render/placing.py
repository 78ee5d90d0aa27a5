"""Keeping names and icons clear of each other.

Claims are settled in order of rank, each taking its first option that is still free. A claim is settled only
when someone asks, along with the senior ones in its way: the result is the same wherever the view is, and
costs no more on a huge map.
"""

from collections.abc import Callable, Iterable
from functools import reduce

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF

from hexdesk.render.lattice import Ints, unmatched
from hexdesk.render.shapes import Box, Floats, box_of, rect_of
from hexdesk.render.stamps import CLEARED, Stamp

_MOST_FOLLOWED = 600


class Claims:
    """Claims of one kind. The lower of `ranks` is the senior; by default, the earlier.

    For each, `reaches` has a box round all its options, and `keys` a number that changes whenever they do.
    """

    def __init__(
        self,
        keys: NDArray[np.uint64],
        reaches: Floats,
        options: Callable[[int], Iterable[Stamp]],
        ranks: Ints | None = None,
        insistent: bool = False,
        squares: bool = False,
    ) -> None:
        self.keys, self.reaches, self.options = keys, reaches, options
        self.ranks = np.arange(len(keys)) if ranks is None else ranks
        self.insistent = insistent or squares  # with nothing free, it takes its least crowded option
        self.squares = squares  # each has one option: a square that fills its reach
        self._edges = np.ascontiguousarray(reaches.T)

    def touching(self, box: Box, senior_to: int | None = None) -> Ints:
        """Most senior first."""
        if not len(self.keys):
            return self.ranks
        left, top, right, bottom = self._edges
        found = ((left <= box[2]) & (right >= box[0]) & (top <= box[3]) & (bottom >= box[1])).nonzero()[0]
        if senior_to is not None:
            found = found[self.ranks[found] < self.ranks[senior_to]]
        if self.insistent and not self.squares:  # these have vast reaches, and keep their options
            rect = rect_of(box)
            found = found[[any(o.bounds.intersects(rect) for o in self.options(n)) for n in found.tolist()]]
        return np.asarray(found[self.ranks[found].argsort()]) if len(found) > 1 else found

    def crowding(self, options: list[Stamp], box: Box) -> Ints:
        """How many of these squares each option hits. A region's name can have hundreds in its way."""
        reaches = self.reaches[self.touching(box)]
        inset = (reaches[:, 2:] - reaches[:, :2]) * (1 - CLEARED) / 2
        low, high = reaches[:, :2] + inset, reaches[:, 2:] - inset
        x0, y0, x1, y1 = np.array([piece for option in options for piece in option.boxes]).T
        hit = (low[:, :1] < x1) & (x0 < high[:, :1]) & (low[:, 1:] < y1) & (y0 < high[:, 1:])
        firsts = np.cumsum([0, *(len(option.boxes) for option in options[:-1])])
        return np.asarray(np.logical_or.reduceat(hit, firsts, axis=1).sum(0))


class Placing:
    """Where claims of one kind end up, after those of the senior kinds."""

    def __init__(self, senior: "Placing | None", claims: Claims) -> None:
        self._seniors: list[Placing] = senior.kinds if senior else []
        self._claims = claims
        self._settled: dict[int, Stamp | None] = {}

    @property
    def kinds(self) -> list["Placing"]:
        return [*self._seniors, self]

    def within(self, box: Box) -> list[Stamp]:
        """What is placed in a box, most senior first."""
        return self._among(self.kinds, box, None)

    def differences(self, old: "Placing") -> list[Stamp] | None:
        """The stamps that only one of the two has, by following who pushed whom; None if they are many."""
        pairs = list(zip(old.kinds, self.kinds, strict=True))
        waiting = [
            (rank, key)
            for rank, (was, now) in enumerate((a._claims.keys, b._claims.keys) for a, b in pairs)
            if was is not now
            for keys, odd in zip((was, now), unmatched(was, now), strict=True)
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
                    if not (claims := kind._claims).squares:
                        keys = claims.keys[claims.touching(box_of(stamp.bounds))]
                        pushed = {(junior, key) for key in keys.tolist()}
                        waiting += pushed - seen
                        seen |= pushed
        return moved

    def _among(self, kinds: list["Placing"], box: Box, senior_to: int | None) -> list[Stamp]:
        rect = rect_of(box)
        stamps = (
            kind._placed(index)
            for kind in kinds
            for index in kind._claims.touching(box, senior_to if kind is self else None).tolist()
        )
        return [stamp for stamp in stamps if stamp and stamp.bounds.intersects(rect)]

    def _placed_by_key(self, key: int) -> Stamp | None:
        found = np.flatnonzero(self._claims.keys == np.uint64(key))
        return self._placed(int(found[0])) if len(found) else None

    def _placed(self, index: int) -> Stamp | None:
        if index not in self._settled:
            self._settled[index] = self._settle(index)
        return self._settled[index]

    def _settle(self, index: int) -> Stamp | None:
        options = self._claims.options(index)
        if not self._claims.insistent:
            rivals = self._among(self.kinds, tuple(self._claims.reaches[index].tolist()), index)
            return next((option for option in options if not any(map(option.hits, rivals))), None)
        if len(options := list(options)) < 2:
            return next(iter(options), None)
        box = box_of(reduce(QRectF.united, (option.bounds for option in options)))
        rivals = self._among([kind for kind in self.kinds if not kind._claims.squares], box, index)
        crowding = np.array([sum(map(option.hits, rivals)) for option in options])
        for kind in self._seniors:
            if kind._claims.squares:
                crowding += kind._claims.crowding(options, box)
        return options[int(crowding.argmin())]


def identities(records: Iterable[object]) -> NDArray[np.uint64]:
    """Keys for records that the claims keep alive."""
    return np.fromiter(map(id, records), np.uint64)
