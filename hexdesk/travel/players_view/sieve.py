"""Picking out the known parts of a map's records, with work only for those whose hexes changed."""

import threading
from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from typing import Any, Generic, TypeVar

import numpy as np

from hexdesk.grid import Frame, Hex, Layout
from hexdesk.model.layer import Layer
from hexdesk.model.party import Known
from hexdesk.travel.knowledge import Finder

T = TypeVar("T")

# All that a record's known part depends on is whether each of its hexes is unknown, rumoured or seen.
_SIGHT = np.minimum(np.arange(256), Known.SEEN.value).astype(np.uint8)


class Sieve(Generic[T]):
    """The result is sorted by `order`, as the GM's order would tell which pieces belong together."""

    def __init__(
        self,
        hexes: Callable[[T, Layout], Sequence[Hex]],
        pieces: Callable[[T, bytes, Finder], Iterable[T]],  # from the states of its hexes
        order: Callable[[T], Any],
    ) -> None:
        self._hexes, self._pieces, self._order = hexes, pieces, order
        self._lock = threading.Lock()
        self._scope: tuple[Frame, Finder] | None = None
        self._things: tuple[T, ...] | None = None
        self._made: dict[int, tuple[bytes, list[T]]] = {}  # by the id of one of `_things`
        self._places: dict[int, Sequence[Hex]] = {}
        self._states = np.zeros(0, np.uint8)
        self._result: tuple[T, ...] = ()

    def __call__(self, things: tuple[T, ...], frame: Frame, fog: Layer, finder: Finder) -> tuple[T, ...]:
        with self._lock:
            renewed = things is not self._things or (frame, finder) != self._scope
            if renewed:
                self._index(things, frame, finder)
            states = _SIGHT[fog.array[self._cells]] * self._on_map
            changed = np.unique(self._owners[states != self._states]).tolist()
            self._states = states
            for index in changed:
                thing, own = things[index], states[self._bounds[index] : self._bounds[index + 1]].tobytes()
                before, pieces = self._made.get(id(thing), (b"", []))
                if own != before:
                    fresh = [
                        pieces[pieces.index(p)] if p in pieces else p
                        for p in self._pieces(thing, own, finder)
                    ]
                    self._made[id(thing)] = own, fresh
            if changed or renewed:
                shown = np.flatnonzero(np.bincount(self._owners, states)).tolist()
                found = chain.from_iterable([self._made[id(things[index])][1] for index in shown])
                if (result := tuple(sorted(found, key=self._order))) != self._result:
                    self._result = result
            return self._result

    def _index(self, things: tuple[T, ...], frame: Frame, finder: Finder) -> None:
        made, places = (self._made, self._places) if (frame, finder) == self._scope else ({}, {})
        runs = [places.get(id(thing)) or self._hexes(thing, frame.layout) for thing in things]
        self._places = dict(zip(map(id, things), runs, strict=True))
        self._made = {each: made[each] for each in made.keys() & self._places.keys()}
        self._things, self._scope = things, (frame, finder)
        sizes = np.fromiter(map(len, runs), np.int64)
        self._bounds = [0, *np.cumsum(sizes).tolist()]
        self._owners = np.repeat(np.arange(len(things)), sizes)
        ys, xs = frame.cells(chain.from_iterable(runs))
        self._cells = ys.clip(0, frame.rows - 1), xs.clip(0, frame.columns - 1)
        self._on_map = (ys == self._cells[0]) & (xs == self._cells[1])
        self._states = np.zeros(len(ys), np.uint8)
