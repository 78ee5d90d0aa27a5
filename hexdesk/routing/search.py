"""Finds the least weight from one hex to those around it, searching only as far as it is asked to.

This is delta-stepping with incremental repair: Dijkstra's search, except that each round relaxes the nearest
few hundred nodes at once, as arrays, and relaxes one again if a better way to it turns up. SciPy's search is
no faster, and it can neither stop and resume, nor be repaired after an edit, nor release the GIL.
"""

import math
import threading
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from hexdesk.grid import Hex, HexRect
from hexdesk.routing.graph import Floats, Graph
from hexdesk.routing.nodes import Ints

Mask = NDArray[np.bool_]
_NODES_PER_ROUND = 320  # nodes that take about as long as a round's own overhead
_ROUNDS_PER_PAUSE = 16
_MAX_NEAR_NODES = 8000  # of the frontier, the most that the rounds between two pauses look at
_DELTA_GROWTH = 1.3
_EDIT_SLACK = 12  # steps by which an edit usually lengthens a way, at most
_MAX_REPAIR_ROUNDS = 100


class DistanceField:
    """A resumable search from one hex over a window of the map. Threads may share one.

    A node's distance is the weight of the best way to it found so far. It is final (the node is "settled")
    once no node on the frontier has a lower one.
    """

    _distances: Floats
    _frontier: Ints
    _last_settled: tuple[Hex | None, float]  # the hex last settled, here or before the edit, and its weight

    def __init__(
        self, graph: Graph, source: Hex, whole: HexRect, earlier: "DistanceField | None" = None
    ) -> None:
        """`earlier` is the same search on another version of the map. What is still valid is reused."""
        self.graph, self.window, self.size = graph, graph.nodes.window, len(graph.kinds)
        self._source = graph.nodes.node_of(source)
        self._rim = np.concatenate([graph.nodes.rim(whole) + layer for layer in graph.layers])
        self._min_weight = self._delta = float(graph.weights.min())
        self._has_dominated_layer = graph.dominated.any()
        self._lock = threading.RLock()
        self._last_settled = earlier._last_settled if earlier else (None, math.inf)
        changes = graph.changes_since(earlier.graph) if earlier and earlier.window == self.window else None
        if earlier and changes is not None:
            with earlier._lock:
                self._distances, self._frontier = earlier._distances.copy(), earlier._frontier
            self._repair(changes)
        else:
            self._distances = np.full(self.size, math.inf)
            self._distances[self._source] = 0
            self._frontier = np.array([self._source])

    def weight(self, at: Hex) -> float:
        """The least weight to a hex found so far; infinite if there is none."""
        with self._lock:
            return self._distances.item(self._best_node(at)) if at in self.window else math.inf

    def _best_node(self, at: Hex) -> int:
        """The hex's node in whichever layer has the lower distance."""
        node = self.graph.nodes.node_of(at)
        return min((node + layer for layer in self.graph.layers), key=self._distances.item)

    def settle(self, aim: Hex | float, pause: Callable[[], object]) -> bool:
        """Searches until a hex, or all up to a weight, is settled. False if the window is too small."""
        while True:
            with self._lock:
                limit = self.weight(aim) if isinstance(aim, Hex) else aim
                # Any way round outside the window has to pass its rim first.
                rim_distance = self._distances.take(self._rim).min(initial=math.inf)
                distances = self._distances.take(self._frontier)
                near = distances < min(limit, rim_distance)
                if isinstance(aim, Hex) and near.any():
                    near = self._promising(near, distances, aim, limit)
                count = np.count_nonzero(near)
                if not count:
                    settled = bool(limit <= rim_distance)
                    if settled and isinstance(aim, Hex):
                        self._last_settled = aim, limit
                    return settled
                if count > 2 * _MAX_NEAR_NODES:
                    near &= distances <= np.partition(distances[near], _MAX_NEAR_NODES)[_MAX_NEAR_NODES]
                front = self._frontier[near]
                for _ in range(_ROUNDS_PER_PAUSE):
                    if len(front):
                        front = self._relax(front)
                self._frontier = np.concatenate((self._frontier[~near], front))
            pause()

    def _promising(self, near: Mask, distances: Floats, aim: Hex, limit: float) -> Mask:
        """Narrows `near` to the nodes that could lie on the best way to `aim`, by A*'s lower bound.

        After an edit, those that could nearly match the previous best way go first.
        """
        last_aim, last_weight = self._last_settled
        bound = limit
        if last_aim == aim:
            bound = min(limit, last_weight + _EDIT_SLACK * self._min_weight)
        if bound == math.inf:
            return near
        nodes = self.graph.nodes
        lower_bounds = distances + self._min_weight * nodes.distances(self._frontier % nodes.count, aim)
        if not (near & (lower_bounds <= bound)).any():
            self._last_settled, bound = (aim, math.inf), limit
        return near & (lower_bounds <= bound)

    def _next_bucket(self, front: Ints, distances: Floats) -> tuple[Ints, Floats, Ints]:
        """The nodes within delta of the nearest, their distances, and the other nodes.

        With the lightest step as delta none is relaxed twice, but it grows if that gives too few a round.
        """
        if len(front) <= _NODES_PER_ROUND:
            return front, distances, front[:0]
        ready = distances <= distances.item(distances.argmin()) + self._delta
        (now,) = ready.nonzero()
        if len(now) >= max(_NODES_PER_ROUND, len(front) // 4):
            self._delta = max(self._delta / _DELTA_GROWTH, self._min_weight)
        else:
            self._delta *= _DELTA_GROWTH
        return front.take(now), distances.take(now), front.compress(~ready)

    def _relax(self, front: Ints) -> Ints:
        """Relaxes the steps from the nearest of these nodes. Returns the others, and those it improved."""
        distances = self._distances
        front, own, rest = self._next_bucket(front, distances.take(front))
        # Drop duplicates: each entry writes its position over its node's distance, and only one reads it
        # back. That is the quickest way, since those distances are already in the CPU's cache.
        positions = np.arange(len(front), dtype=np.float64)
        distances[front] = positions
        (unique,) = (distances.take(front) == positions).nonzero()
        front, own = front.take(unique), own.take(unique)
        distances[front] = own
        if (
            self._has_dominated_layer
        ):  # no best way goes on from a hex that the other layer has reached sooner
            count = self.graph.nodes.count
            undominated = ~self.graph.dominated.take(front // count) | (own <= distances.take(front - count))
            front, own = front.compress(undominated), own.compress(undominated)
        ends, candidates = self.graph.edges_from(front)
        candidates += own
        (better,) = (candidates < distances.take(ends, mode="clip")).ravel().nonzero()
        ends = ends.take(better)
        np.minimum.at(distances, ends, candidates.take(better))
        return np.concatenate((rest, ends))

    def _repair(self, changes: Ints) -> None:
        """Discards each distance that no step supports any longer, and re-queues the nodes around it."""
        graph, distances = self.graph, self._distances
        suspects, requeued = changes, [self._frontier, changes]
        for _ in range(_MAX_REPAIR_ROUNDS):
            suspects = suspects[(distances.take(suspects) < math.inf) & (suspects != self._source)]
            if not len(suspects):
                break
            origins, weights = graph.edges_to(suspects)
            unsupported = (distances.take(origins) + weights).min(0) > distances.take(suspects)
            distances[suspects[unsupported]] = math.inf
            # Neighbours may have relied on those, and may also be the way to them now.
            suspects = graph.with_neighbours(suspects[unsupported])
            requeued.append(suspects)
        else:  # the edit affects many nodes, so it is quicker to search again all that lies further out
            doubtful = distances.take(suspects[suspects != self._source]).min(initial=math.inf)
            beyond = (distances >= doubtful) & (distances < math.inf)
            distances[beyond] = math.inf
            hexes = beyond.reshape(len(graph.layers), -1).any(0)
            near = np.logical_or.reduce([np.roll(hexes, delta) for delta in (0, *graph.nodes.deltas)])
            requeued.append(np.flatnonzero(np.tile(near, len(graph.layers)) & (distances < math.inf)))
        frontier = np.concatenate(requeued)
        self._frontier = frontier[distances.take(frontier) < math.inf]

    def within(self, weight: float) -> tuple[Ints, Ints, Floats]:
        """The cells (ys, xs) of the window that are no further than a settled weight, and their weights.

        A cell that is reached both with the transport and without it is listed twice.
        """
        with self._lock:
            nodes = np.flatnonzero(self._distances <= weight)
            return *self.graph.nodes.cell(nodes % self.graph.nodes.count), self._distances[nodes]

    def path(self, target: Hex) -> list[Hex]:
        """The best way to a settled hex. Ties go to the step nearest the straight line."""
        graph, count, place = self.graph, self.graph.nodes.count, self.graph.nodes.lane_position
        distances, kinds = self._distances.data, graph.kinds.ravel().data
        weights, leaps = graph.weights.data, graph.layer_jumps.data
        (ax, ay), (bx, by) = place(self._source), place(graph.nodes.node_of(target))

        def offset_from_line(node: int) -> int:
            x, y = place(node % count)
            return int(abs((x - ax) * (by - ay) - (y - ay) * (bx - ax)))

        with self._lock:
            node = self._best_node(target)
            nodes = [node]
            while node != self._source:
                distance, previous = distances[node], []
                for back, direction, leap in graph.incoming:
                    other = node - back
                    if distances[other] < distance:
                        kind = kinds[other * 6 + direction]
                        if distances[other] + weights[kind] == distance and leaps[kind] == leap:
                            previous.append(other)
                node = previous[0] if len(previous) == 1 else min(previous, key=offset_from_line)
                nodes.append(node)
        ys, xs = graph.nodes.cell(np.array(nodes[::-1]) % count)
        return list(map(self.window.hex, ys.tolist(), xs.tolist()))
