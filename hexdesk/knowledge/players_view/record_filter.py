"""An incremental filter that finds the known parts of a map's records."""

import threading
from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from typing import Any, Generic, TypeVar

import numpy as np

from hexdesk.grid import Hex, HexRect, Layout
from hexdesk.knowledge.discoveries import DiscoveryFilter
from hexdesk.model.byte_grid import ByteGrid
from hexdesk.model.party import FogState

T = TypeVar("T")

# All that a record's known part depends on is whether each of its hexes is unknown, rumoured or seen.
_CAPPED_AT_SEEN = np.minimum(np.arange(256), FogState.SEEN.value).astype(np.uint8)


class KnownRecordFilter(Generic[T]):
    """A cached function from a map's records of one kind to the parts of them that a party knows.

    Only records whose hexes changed state since the last call are worked out again. The result is sorted
    by `sort_key`, as the GM's order would tell which pieces belong together.
    """

    def __init__(
        self,
        hexes_of: Callable[[T, Layout], Sequence[Hex]],
        known_pieces: Callable[[T, bytes, DiscoveryFilter], Iterable[T]],  # given the states of its hexes
        sort_key: Callable[[T], Any],
    ) -> None:
        self._hexes_of, self._known_pieces, self._sort_key = hexes_of, known_pieces, sort_key
        self._lock = threading.Lock()
        self._scope: tuple[HexRect, DiscoveryFilter] | None = None
        self._things: tuple[T, ...] | None = None
        # Both are keyed by the id of one of `_things`.
        self._pieces_cache: dict[int, tuple[bytes, list[T]]] = {}  # with the states that gave the pieces
        self._hexes_cache: dict[int, Sequence[Hex]] = {}
        self._states = np.zeros(0, np.uint8)
        self._result: tuple[T, ...] = ()

    def __call__(
        self, things: tuple[T, ...], hex_rect: HexRect, fog: ByteGrid, discoveries: DiscoveryFilter
    ) -> tuple[T, ...]:
        with self._lock:
            needs_index = things is not self._things or (hex_rect, discoveries) != self._scope
            if needs_index:
                self._build_index(things, hex_rect, discoveries)
            states = _CAPPED_AT_SEEN[fog.array[self._cells]] * self._on_map  # unknown off the map
            changed = np.unique(self._owners[states != self._states]).tolist()
            self._states = states
            for index in changed:
                own_states = states[self._bounds[index] : self._bounds[index + 1]].tobytes()
                self._update_pieces(things[index], own_states, discoveries)
            if changed or needs_index:
                shown = np.flatnonzero(np.bincount(self._owners, states)).tolist()
                pieces = chain.from_iterable([self._pieces_cache[id(things[index])][1] for index in shown])
                result = tuple(sorted(pieces, key=self._sort_key))
                if result != self._result:
                    self._result = result
            return self._result

    def _update_pieces(self, thing: T, states: bytes, discoveries: DiscoveryFilter) -> None:
        """Works out a thing's known pieces again. An unchanged piece stays the same object."""
        old_states, old_pieces = self._pieces_cache.get(id(thing), (b"", []))
        if states != old_states:
            pieces = [
                old_pieces[old_pieces.index(piece)] if piece in old_pieces else piece
                for piece in self._known_pieces(thing, states, discoveries)
            ]
            self._pieces_cache[id(thing)] = states, pieces

    def _build_index(self, things: tuple[T, ...], hex_rect: HexRect, discoveries: DiscoveryFilter) -> None:
        """Lays the hexes of all things end to end in `_cells`.

        `_owners` has the index of the thing for each cell, and `_bounds` where each thing's cells start.
        """
        if (hex_rect, discoveries) != self._scope:
            self._pieces_cache, self._hexes_cache = {}, {}
        runs = [
            self._hexes_cache.get(id(thing)) or self._hexes_of(thing, hex_rect.layout) for thing in things
        ]
        self._hexes_cache = dict(zip(map(id, things), runs, strict=True))
        kept = self._pieces_cache.keys() & self._hexes_cache.keys()
        self._pieces_cache = {key: self._pieces_cache[key] for key in kept}
        self._things, self._scope = things, (hex_rect, discoveries)
        sizes = np.fromiter(map(len, runs), np.int64)
        self._bounds = [0, *np.cumsum(sizes).tolist()]
        self._owners = np.repeat(np.arange(len(things)), sizes)
        ys, xs = hex_rect.cells(chain.from_iterable(runs))
        self._cells = ys.clip(0, hex_rect.rows - 1), xs.clip(0, hex_rect.columns - 1)
        self._on_map = (ys == self._cells[0]) & (xs == self._cells[1])
        self._states = np.zeros(len(ys), np.uint8)
