"""The least weight from one hex to those around it, found only as far out as it is asked for.

This is Dijkstra's search, except that each round takes the nearest few hundred nodes at once, as arrays,
and takes one again if a better way to it turns up. SciPy's is no faster, and it can neither stop and go on,
nor be mended after an edit, nor let go of the GIL.
"""

import math
import threading
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from hexdesk.grid import Frame, Hex
from hexdesk.travel.graph import Floats, Graph
from hexdesk.travel.nodes import Ints

Mask = NDArray[np.bool_]
_ROUND = 320  # nodes that take about as long as a round's own overhead
_ROUNDS = 16  # between pauses
_NEAR = 8000  # of the nodes waiting, the most that those rounds look at
_GROWTH = 1.3
_SLACK = 12  # steps by which an edit usually lengthens a way, at most
_MENDING_ROUNDS = 100


class Field:
    """Threads may share one.

    A node's label is the weight of some way to it. It is the least unless a node that waits has a lower one.
    """

    _labels: Floats
    _waiting: Ints
    _last: tuple[Hex | None, float]  # the hex last settled, here or before the edit, and its weight

    def __init__(self, graph: Graph, source: Hex, whole: Frame, earlier: "Field | None" = None) -> None:
        """`earlier` is the same search on another version of the map. What still holds of it is kept."""
        self.graph, self.window, self.size = graph, graph.nodes.window, len(graph.kinds)
        self._source = graph.nodes.of(source)
        self._rim = np.concatenate([graph.nodes.rim(whole) + layer for layer in graph.layers])
        self._lightest = self._stride = float(graph.weights.min())
        self._rivalry = graph.rivalled.any()
        self._lock = threading.RLock()
        self._last = earlier._last if earlier else (None, math.inf)
        changes = graph.changes_since(earlier.graph) if earlier and earlier.window == self.window else None
        if earlier and changes is not None:
            with earlier._lock:
                self._labels, self._waiting = earlier._labels.copy(), earlier._waiting
            self._mend(changes)
        else:
            self._labels = np.full(self.size, math.inf)
            self._labels[self._source] = 0
            self._waiting = np.array([self._source])

    def weight(self, at: Hex) -> float:
        with self._lock:
            return self._labels.item(self._best_node(at)) if at in self.window else math.inf

    def _best_node(self, at: Hex) -> int:
        node = self.graph.nodes.of(at)
        return min((node + layer for layer in self.graph.layers), key=self._labels.item)

    def settle(self, aim: Hex | float, pause: Callable[[], object]) -> bool:
        """Searches until a hex's weight, or all up to a weight, are sure. False if that needs more room."""
        while True:
            with self._lock:
                wanted = self.weight(aim) if isinstance(aim, Hex) else aim
                # Any way round outside the window has to pass its rim first.
                rim = self._labels.take(self._rim).min(initial=math.inf)
                labels = self._labels.take(self._waiting)
                near = labels < min(wanted, rim)
                if isinstance(aim, Hex) and near.any():
                    near = self._promising(near, labels, aim, wanted)
                if not (count := np.count_nonzero(near)):
                    self._last = (aim, wanted) if isinstance(aim, Hex) and wanted <= rim else self._last
                    return bool(wanted <= rim)
                if count > 2 * _NEAR:
                    near &= labels <= np.partition(labels[near], _NEAR)[_NEAR]
                front = self._waiting[near]
                for _ in range(_ROUNDS):
                    front = self._advance(front) if len(front) else front
                self._waiting = np.concatenate((self._waiting[~near], front))
            pause()

    def _promising(self, near: Mask, labels: Floats, aim: Hex, wanted: float) -> Mask:
        """Those that could lie on the best way. Any as good as the way before an edit go first."""
        hope = min(wanted, self._last[1] + _SLACK * self._lightest if self._last[0] == aim else math.inf)
        if hope == math.inf:
            return near
        nodes = self.graph.nodes
        least = labels + self._lightest * nodes.distances(self._waiting % nodes.count, aim)
        if not (near & (least <= hope)).any():
            self._last, hope = (aim, math.inf), wanted
        return near & (least <= hope)

    def _nearest(self, front: Ints, labels: Floats) -> tuple[Ints, Floats, Ints]:
        """Those within a stride of the nearest, their labels, and the others.

        With the lightest step as the stride none is taken twice, but it grows if that gives too few a round.
        """
        if len(front) <= _ROUND:
            return front, labels, front[:0]
        ready = labels <= labels.item(labels.argmin()) + self._stride
        (now,) = ready.nonzero()
        enough = len(now) >= max(_ROUND, len(front) // 4)
        self._stride = max(self._stride / _GROWTH, self._lightest) if enough else self._stride * _GROWTH
        return front.take(now), labels.take(now), front.compress(~ready)

    def _advance(self, front: Ints) -> Ints:
        """Steps on from the nearest of these nodes. Returns the others, and those that it has improved."""
        labels = self._labels
        front, own, rest = self._nearest(front, labels.take(front))
        # A node may be listed twice. Its label's place, being in the cache, is the quickest to tell by.
        tickets = np.arange(len(front), dtype=np.float64)
        labels[front] = tickets
        (single,) = (labels.take(front) == tickets).nonzero()
        front, own = front.take(single), own.take(single)
        labels[front] = own
        if self._rivalry:  # no best way goes on from a hex that the other layer has reached sooner
            count = self.graph.nodes.count
            leading = ~self.graph.rivalled.take(front // count) | (own <= labels.take(front - count))
            front, own = front.compress(leading), own.compress(leading)
        ends, offers = self.graph.onward(front)
        offers += own
        (better,) = (offers < labels.take(ends, mode="clip")).ravel().nonzero()
        ends = ends.take(better)
        np.minimum.at(labels, ends, offers.take(better))
        return np.concatenate((rest, ends))

    def _mend(self, changes: Ints) -> None:
        """Forgets each label that no step bears out any longer, and sets the nodes around to wait."""
        graph, labels = self.graph, self._labels
        suspects, again = changes, [self._waiting, changes]
        for _ in range(_MENDING_ROUNDS):
            suspects = suspects[(labels.take(suspects) < math.inf) & (suspects != self._source)]
            if not len(suspects):
                break
            origins, weights = graph.inward(suspects)
            unfounded = (labels.take(origins) + weights).min(0) > labels.take(suspects)
            labels[suspects[unfounded]] = math.inf
            # Neighbours may have relied on those, and may also be the way to them now.
            again.append(suspects := graph.around(suspects[unfounded]))
        else:  # the edit casts a long shadow, and it is quicker to search all that lies beyond
            doubtful = labels.take(suspects[suspects != self._source]).min(initial=math.inf)
            beyond = (labels >= doubtful) & (labels < math.inf)
            labels[beyond] = math.inf
            hexes = beyond.reshape(len(graph.layers), -1).any(0)
            near = np.logical_or.reduce([np.roll(hexes, delta) for delta in (0, *graph.nodes.deltas)])
            again.append(np.flatnonzero(np.tile(near, len(graph.layers)) & (labels < math.inf)))
        waiting = np.concatenate(again)
        self._waiting = waiting[labels.take(waiting) < math.inf]

    def within(self, weight: float) -> tuple[Ints, Ints, Floats]:
        """The cells (ys, xs) of the window that are no further than a settled weight, and their weights.

        A cell that is reached both with the transport and without it is listed twice.
        """
        with self._lock:
            nodes = np.flatnonzero(self._labels <= weight)
            return *self.graph.nodes.cell(nodes % self.graph.nodes.count), self._labels[nodes]

    def path(self, target: Hex) -> list[Hex]:
        """To a settled hex. Of the steps that cost the same, each is the one nearest the straight line."""
        graph, count, place = self.graph, self.graph.nodes.count, self.graph.nodes.place
        labels, kinds = self._labels.data, graph.kinds.ravel().data
        weights, leaps = graph.weights.data, graph.leaps.data
        (ax, ay), (bx, by) = place(self._source), place(graph.nodes.of(target))

        def strays(node: int) -> int:
            x, y = place(node % count)
            return int(abs((x - ax) * (by - ay) - (y - ay) * (bx - ax)))

        with self._lock:
            nodes = [node := self._best_node(target)]
            while node != self._source:
                label = labels[node]
                before = [
                    other
                    for back, direction, leap in graph.ways_in
                    if labels[other := node - back] < label
                    and labels[other] + weights[kind := kinds[other * 6 + direction]] == label
                    and leaps[kind] == leap
                ]
                nodes.append(node := before[0] if len(before) == 1 else min(before, key=strays))
        ys, xs = graph.nodes.cell(np.array(nodes[::-1]) % count)
        return list(map(self.window.hex, ys.tolist(), xs.tolist()))
