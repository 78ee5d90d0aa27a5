"""Dijkstra's search on a window of the map. It knows only numbers, so it can run in another process."""

import math
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import cache, lru_cache, partial
from multiprocessing import get_context
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from hexdesk.grid import Frame, Hex

T = TypeVar("T")
Floats = NDArray[np.float64]
WALL = 0
QUICK = 110_000  # hexes that can be searched within a frame
_CHUNK = 4096  # nodes whose edges fit in the processor's cache


class Graph(NamedTuple):
    """A window with a rim of walls, as a flat list of nodes. Weights are whole numbers or infinite."""

    classes: NDArray[np.uint16]  # [y, x]: which row and column of `table` each node has
    table: Floats  # [from, to]: the weight of a step with nothing on its side
    special_edges: NDArray[np.int64]  # node × 6 + direction
    special_weights: Floats
    deltas: tuple[
        tuple[int, ...], ...
    ]  # from a node to its six neighbours, in an even lane and in an odd one
    by_columns: bool  # whether lanes are columns or rows
    source: int


Solver = Callable[[Graph], Floats]


class TooVast(Exception):
    """The search would hold up the window."""


def solve(graph: Graph) -> Floats:
    """The least weight from the source to each node."""
    # Importing SciPy takes longer than the rest of starting up.
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import dijkstra

    shape = graph.classes.shape
    links = _small_links if graph.classes.size <= 2 * QUICK else _vast_links
    targets, starts = links(shape, graph.deltas, graph.by_columns)
    classes = graph.classes.ravel()
    weights = np.empty(targets.size)
    for first in range(0, classes.size, _CHUNK):
        pairs = classes.take(targets[first : first + _CHUNK], mode="clip").astype(np.intp)
        pairs += classes[first : first + _CHUNK, None].astype(np.intp) * len(graph.table)
        graph.table.take(pairs.ravel(), out=weights[first * 6 : first * 6 + pairs.size], mode="clip")
    weights[graph.special_edges] = graph.special_weights
    matrix = csr_array((weights, targets.ravel(), starts), shape=(classes.size, classes.size))
    found: Floats = dijkstra(matrix, indices=[graph.source], limit=2.0**62, min_only=True)
    return found


def _links(
    shape: tuple[int, ...], deltas: tuple[tuple[int, ...], ...], by_columns: bool
) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    size = shape[0] * shape[1]
    lanes = np.indices(shape, sparse=True)[by_columns] % 2
    targets = np.arange(size, dtype=np.int32).reshape(*shape, 1) + np.array(deltas, np.int32)[lanes]
    return targets.clip(0, size - 1, out=targets).reshape(size, 6), np.arange(
        0, size * 6 + 1, 6, dtype=np.int32
    )


_small_links, _vast_links = lru_cache(maxsize=4)(_links), lru_cache(maxsize=1)(_links)


def solve_if_quick(graph: Graph) -> Floats:
    if graph.classes.size > QUICK:
        raise TooVast
    return solve(graph)


def solve_aside(graph: Graph) -> Floats:
    """For a background thread."""
    return aside(partial(solve, graph), graph.classes.size)


def aside(search: Callable[[], T], nodes: int) -> T:
    """SciPy holds the GIL, so a vast search goes to another process."""
    return search() if nodes <= QUICK else _worker().submit(search).result()


@cache
def _worker() -> ProcessPoolExecutor:
    return ProcessPoolExecutor(1, get_context("spawn"))


def node_deltas(window: Frame) -> tuple[tuple[int, ...], ...]:
    first = window.layout.parity(window.hex(-1, -1))
    width = window.columns + 2
    return tuple(tuple(x + y * width for x, y in window.layout.offsets[first ^ lane]) for lane in (0, 1))


def node_of(window: Frame, at: Hex) -> int:
    y, x = window.cell(at)
    return (y + 1) * (window.columns + 2) + x + 1


class Field:
    """The least weight from one hex to all those around it."""

    def __init__(self, whole: Frame, window: Frame, graph: Graph, weights: Floats) -> None:
        self.window = window
        self.weights = weights.reshape(graph.classes.shape)[1:-1, 1:-1]
        self._graph = graph
        self._reached = weights.data
        self._classes = graph.classes.ravel().data
        self._table = graph.table.tolist()
        self._special = dict(zip(graph.special_edges.tolist(), graph.special_weights.tolist(), strict=True))
        rows, columns = whole.slices(window)
        cuts = (rows.start, rows.stop < whole.rows, columns.start, columns.stop < whole.columns)
        rims = (self.weights[0], self.weights[-1], self.weights[:, 0], self.weights[:, -1])
        # Any way round outside the window has to pass its rim first.
        self.exact_to = min(
            (float(rim.min()) for rim, cut in zip(rims, cuts, strict=True) if cut), default=math.inf
        )

    def weight(self, at: Hex) -> float:
        return self._reached[node_of(self.window, at)] if at in self.window else math.inf

    def settles(self, at: Hex) -> bool:
        return self.weight(at) <= self.exact_to

    def path(self, target: Hex) -> list[Hex]:
        """From the source. Of the steps that cost the same, each is the one nearest the straight line."""
        window, graph, reached = self.window, self._graph, self._reached
        classes, table, special = self._classes, self._table, self._special
        width, lattice = window.columns + 2, window.layout.lattice
        left, top = window.left - 1, window.top - 1

        def place(node: int) -> tuple[int, int]:
            return lattice(left + node % width, top + node // width)

        node = node_of(window, target)
        (ax, ay), (bx, by) = place(graph.source), place(node)

        def strays(node: int) -> int:
            x, y = place(node)
            return abs((x - ax) * (by - ay) - (y - ay) * (bx - ax))

        nodes = [node]
        while node != graph.source:
            weight, into = reached[node], classes[node]
            lane = (node % width if graph.by_columns else node // width) & 1
            before = [
                other
                for direction, delta in enumerate(graph.deltas[lane])
                if reached[other := node + delta] < weight
                and weight - reached[other]
                == special.get(other * 6 + (direction + 3) % 6, table[classes[other]][into])
            ]
            node = before[0] if len(before) == 1 else min(before, key=strays)
            nodes.append(node)
        return [Hex(left + node % width, top + node // width) for node in reversed(nodes)]
