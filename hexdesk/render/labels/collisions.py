"""Label placement: keeps names and icons from overlapping.

The algorithm is greedy. In order of priority, each label takes the first of its candidate positions that is
still free. It is also lazy: a label is placed only when it is asked for, along with those of higher priority
in its way. So the result is the same wherever the view is, and costs no more on a huge map.
"""

from collections.abc import Callable, Iterable
from functools import reduce

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF

from hexdesk.render.core.hex_arrays import Ints, unmatched_indexes
from hexdesk.render.core.shapes import Box, Floats, box_of, rect_of
from hexdesk.render.labels.placed_label import RESERVED_SHARE, PlacedLabel

_MAX_FOLLOWED = 600
_TITLE_GAP = 60.0  # scene units; two titles that are nearer read as one
# What it costs a title to cross a name, to cover an icon, and to come within the gap of a name.
_CROSSING, _COVERING, _NEARING = 24, 6, 1


class LabelRequests:
    """All the labels of one kind that ask to be placed.

    For label `i`, `options(i)` gives its candidate positions, best first; `reaches[i]` is a box round them
    all; and `keys[i]` changes whenever they do. A lower `ranks[i]` is a higher priority; by default, earlier
    labels come first.
    """

    def __init__(
        self,
        keys: NDArray[np.uint64],
        reaches: Floats,
        options: Callable[[int], Iterable[PlacedLabel]],
        ranks: Ints | None = None,
        always_shown: bool = False,
        squares: bool = False,
        squeezed_in: bool = False,
    ) -> None:
        self.keys, self.reaches, self.options = keys, reaches, options
        self.ranks = np.arange(len(keys)) if ranks is None else ranks
        # With no free position, such a label takes its least crowded one instead of being left out.
        self.always_shown = always_shown or squares
        self.squares = squares  # each label has one option: a square that fills its reach
        self.squeezed_in = squeezed_in  # the same, for small labels whose options are made one by one
        self._edges = np.ascontiguousarray(reaches.T)

    def touching(self, box: Box, above: int | None = None) -> Ints:
        """The labels that may touch a box, by priority; only those that outrank `above`, if it is given."""
        if not len(self.keys):
            return self.ranks
        left, top, right, bottom = self._edges
        found = ((left <= box[2]) & (right >= box[0]) & (top <= box[3]) & (bottom >= box[1])).nonzero()[0]
        if above is not None and len(found):
            found = found[self.ranks[found] < self.ranks[above]]
        # These have very large reaches and cache their options, so test the options themselves.
        if self.always_shown and not self.squares and len(found):
            rect = rect_of(box)
            found = found[[any(o.bounds.intersects(rect) for o in self.options(n)) for n in found.tolist()]]
        return np.asarray(found[self.ranks[found].argsort()]) if len(found) > 1 else found

    def crowding(self, options: list[PlacedLabel], box: Box) -> Ints:
        """How many of these squares each option overlaps. Vectorised: a region's name can meet hundreds."""
        reaches = self.reaches[self.touching(box)]
        inset = (reaches[:, 2:] - reaches[:, :2]) * (1 - RESERVED_SHARE) / 2
        low, high = reaches[:, :2] + inset, reaches[:, 2:] - inset
        x0, y0, x1, y1 = np.array([piece for option in options for piece in option.boxes]).T
        hit = (low[:, :1] < x1) & (x0 < high[:, :1]) & (low[:, 1:] < y1) & (y0 < high[:, 1:])
        firsts = np.cumsum([0, *(len(option.boxes) for option in options[:-1])])
        return np.asarray(np.logical_or.reduceat(hit, firsts, axis=1).sum(0))


class LabelPlacement:
    """The positions of the labels of one kind, given those of the kinds with higher priority."""

    def __init__(self, previous: "LabelPlacement | None", requests: LabelRequests) -> None:
        self._earlier_kinds: list[LabelPlacement] = previous.kinds if previous else []
        self._requests = requests
        self._chosen: dict[int, PlacedLabel | None] = {}

    @property
    def kinds(self) -> list["LabelPlacement"]:
        """The placement of each kind up to this one, highest priority first."""
        return [*self._earlier_kinds, self]

    def within(self, box: Box) -> list[PlacedLabel]:
        """The labels placed in a box, highest priority first."""
        return self._placed_in(self.kinds, box, None)

    def differences(self, old: "LabelPlacement") -> list[PlacedLabel] | None:
        """The placed labels that only one of the two placements has, or None if there are too many.

        It starts from the requests that changed, and goes on to the labels that those may have displaced.
        """
        pairs = list(zip(old.kinds, self.kinds, strict=True))
        waiting: list[tuple[int, int]] = []  # a kind's rank, and a request's key
        for rank, (old_kind, new_kind) in enumerate(pairs):
            old_keys, new_keys = old_kind._requests.keys, new_kind._requests.keys
            if old_keys is not new_keys:
                removed, added = unmatched_indexes(old_keys, new_keys)
                waiting += [(rank, key) for key in old_keys[removed].tolist() + new_keys[added].tolist()]
        seen, moved = set(waiting), []
        for rank, key in waiting:
            if len(waiting) > _MAX_FOLLOWED:
                return None
            before, after = (kind._placed_by_key(key) for kind in pairs[rank])
            if before == after:
                continue
            for label in filter(None, (before, after)):
                moved.append(label)
                affected = self._displaceable_by(label, rank) - seen
                waiting += affected
                seen |= affected
        return moved

    def _displaceable_by(self, label: PlacedLabel, first_rank: int) -> set[tuple[int, int]]:
        """The rank and key of each request, from kind `first_rank` on, that may have to avoid a label."""
        found: set[tuple[int, int]] = set()
        for rank, kind in enumerate(self.kinds[first_rank:], first_rank):
            requests = kind._requests
            if not requests.squares:
                keys = requests.keys[
                    requests.touching(box_of(label.bounds, _TITLE_GAP * requests.always_shown))
                ]
                found.update((rank, key) for key in keys.tolist())
        return found

    def _placed_in(self, kinds: list["LabelPlacement"], box: Box, above: int | None) -> list[PlacedLabel]:
        rect = rect_of(box)
        labels = (
            kind._placed(index)
            for kind in kinds
            if len(kind._requests.keys)
            for index in kind._requests.touching(box, above if kind is self else None).tolist()
        )
        return [label for label in labels if label and label.bounds.intersects(rect)]

    def _placed_by_key(self, key: int) -> PlacedLabel | None:
        found = np.flatnonzero(self._requests.keys == np.uint64(key))
        return self._placed(int(found[0])) if len(found) else None

    def _placed(self, index: int) -> PlacedLabel | None:
        if index not in self._chosen:
            self._chosen[index] = self._choose(index)
        return self._chosen[index]

    def _choose(self, index: int) -> PlacedLabel | None:
        """Choose a label's position. None leaves the label out."""
        options = self._requests.options(index)
        if not self._requests.always_shown:
            obstacles = self._placed_in(self.kinds, tuple(self._requests.reaches[index].tolist()), index)
            taken = []
            for option in options:
                if not any(map(option.overlaps, obstacles)):
                    return option
                taken.append(option)
            if not self._requests.squeezed_in:
                return None
            return min(taken, key=lambda option: sum(map(option.overlap_with, obstacles)), default=None)
        options = list(options)
        if len(options) < 2:
            return next(iter(options), None)
        box = box_of(reduce(QRectF.united, (option.bounds for option in options)))
        names = [kind for kind in self.kinds if not kind._requests.squares]
        obstacles = self._placed_in(names, box_of(rect_of(box), _TITLE_GAP), index)
        crowding = np.array([sum(_cost(option, other) for other in obstacles) for option in options])
        for kind in self._earlier_kinds:
            if kind._requests.squares:
                crowding += _COVERING * kind._requests.crowding(options, box)
        return options[int(crowding.argmin())]


def _cost(title: PlacedLabel, other: PlacedLabel) -> int:
    if not title.overlaps(other, _TITLE_GAP):
        return 0
    return _CROSSING if title.overlaps(other) else _NEARING


def identity_keys(records: Iterable[object]) -> NDArray[np.uint64]:
    """The records' ids as keys. The requests must keep the records alive, or an id could be reused."""
    return np.fromiter(map(id, records), np.uint64)
