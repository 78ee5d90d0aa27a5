"""Rivers and cliffs, both of which lie along the sides of hexes.

A corner's height is the least climb to it from the sea, over ground that is steep in the mountains and
gentle in the valleys. So there is no pit: from every corner the water has a way down to the sea.
"""

from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import groupby, pairwise
from multiprocessing import get_context
from threading import current_thread, main_thread
from typing import Any, Literal

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from hexdesk.editing.worldgen.land import Land
from hexdesk.editing.worldgen.mesh import Floats, Ints, Mask, groups, highest
from hexdesk.editing.worldgen.names import Namer
from hexdesk.grid import Spot
from hexdesk.model.features import Cliff, River

_QUICK = 110_000  # hexes
_STEEP = 0.5  # the relief at which a river has rapids
_SHORTEST_RIVER, _SHORTEST_STRETCH, _SHORTEST_CLIFF, _NAMED_FROM = 5, 3, 5, 10  # in sides


def _ways_down(graph: "csr_array[Any]", shore: Ints) -> tuple[Floats, Ints]:
    height, down, _ = dijkstra(graph, False, shore, return_predecessors=True, min_only=True)
    return height, down


class Waters:
    """Each hex has two corners of its own: corner `k` of hex `n` is number `k × hexes + n`."""

    def __init__(self, land: Land, amount: int) -> None:
        self._land, mesh = land, land.mesh
        own, around = np.arange(mesh.size, dtype=np.int32), mesh.around
        # The three hexes at each corner.
        self._hexes = np.hstack(((own, around[5], around[0]), (own, around[0], around[1])))
        # Each side, as its two corners and its two hexes.
        real = np.concatenate(
            (mesh.inside[0], mesh.inside[4] & mesh.inside[5], mesh.inside[5] & mesh.inside[0])
        )
        self._ends = np.array((np.tile(own, 3), np.concatenate((own, around[4], around[5])) + mesh.size))
        self._banks = np.hstack(((own, around[0]), (own, around[5]), (around[5], around[0])))
        self._ends, self._banks = self._ends[:, real], self._banks[:, real]
        self._wet: Mask = np.asarray(land.water[self._hexes].any(0))
        self._relief: Floats = land.relief[self._hexes].mean(0)
        self.height, self._down = self._drainage()
        self._flow = self._gathered((0.7 + 0.3 * land.moisture.clip(-2, 2) + land.relief)[self._hexes[0]])
        drained = (self._down >= 0) & ~self._wet
        share = amount * 0.0024 / mesh.sparseness
        self._courses = list(self._traced(highest(self._flow, drained, share)))
        self._flowing = np.zeros(2 * mesh.size, np.bool_)
        self._flowing[[corner for course in self._courses for corner in course]] = True
        self._broad = np.quantile(self._flow[self._flowing], 0.45) if self._courses else 0

    @property
    def riverside(self) -> Floats:
        """For each hex: 1 beside a stream, 2 beside a river."""
        found = np.zeros(self._land.mesh.size, np.float32)
        found[self._hexes[:, self._flowing]] = 1
        found[self._hexes[:, self._flowing & (self._flow > self._broad)]] = 2
        return found

    def rivers(self, namer: Namer) -> Iterator[River]:
        for course in self._courses:
            stretches = list(self._stretches(course))
            longest = max(stretches, key=lambda stretch: len(stretch[2]))[2]
            for size, rapid, corners in stretches:
                named = corners is longest and len(course) > _NAMED_FROM
                name = namer.river(size) if named else ""
                yield River(name=name, size=size, rapid=rapid, points=tuple(map(self._spot, corners)))

    def cliffs(self) -> Iterator[Cliff]:
        """Where high ground ends at a fault, above the lowland or the sea."""
        land, mesh = self._land, self._land.mesh
        high = land.of("hills", "forested-hills", "badlands", "mountains")
        faulted = highest(mesh.noise("faults", 14, 3) + land.of("badlands"), high, 0.16 / mesh.sparseness**2)
        one, other = self._banks
        faulted &= mesh.blurred(high) > 0.5  # or a lone hill would be ringed
        edge = np.flatnonzero((high[one] != high[other]) & (faulted[one] | faulted[other]))
        edge = edge[~self._flowing[self._ends[:, edge]].any(0)]
        corners, ends = np.unique(self._ends[:, edge], return_inverse=True)
        ends = ends.reshape(2, -1)
        runs = groups(len(corners), *ends)[ends[0]] if len(edge) else edge
        feet = mesh.dice("cliffs").integers(3, 13, len(corners)) * 10
        for side, run, length in zip(edge, runs, np.bincount(runs)[runs], strict=True):
            top, foot = sorted(self._banks[:, side], key=lambda index: not high[index])
            if length >= _SHORTEST_CLIFF:
                yield Cliff(high=mesh.hex(top), low=mesh.hex(foot), feet=int(feet[run]))

    def _drainage(self) -> tuple[Floats, Ints]:
        """Each corner's height, and the corner that it drains to (below 0 for none)."""
        land, mesh, count = self._land, self._land.mesh, 2 * self._land.mesh.size
        valleys = np.abs(mesh.noise("valleys", 20 * mesh.sparseness**0.7, 2.2))
        slope = (0.06 + valleys) * (1 + 6 * land.relief) * np.where(land.water, 0.1, 1)
        at_sea = np.asarray(land.of("sea")[self._hexes].any(0))
        inland = ~at_sea[self._ends].all(0)
        ends = self._ends[:, inland]
        climb = slope[self._banks[:, inland]].mean(0) * mesh.dice("meanders").uniform(0.3, 1.7, ends.shape[1])
        shore = np.unique(ends[at_sea[ends]])
        graph = csr_array((climb, (ends[0], ends[1])), shape=(count, count))
        if current_thread() is main_thread() or mesh.size <= _QUICK:
            return _ways_down(graph, shore)
        # SciPy holds the GIL, which would freeze the window.
        with ProcessPoolExecutor(1, get_context("spawn")) as aside:
            return aside.submit(_ways_down, graph, shore).result()

    def _gathered(self, rain: Floats) -> Floats:
        """The rain on each corner and all above it. Each pass hands it twice as far down."""
        flow, target = rain.astype(np.float64), self._down.copy()
        while len(moving := np.flatnonzero(target >= 0)):
            flow += np.bincount(target[moving], flow[moving], len(flow))
            target[moving] = target[target[moving]]
        return flow

    def _traced(self, running: Mask) -> Iterator[list[int]]:
        """Each river's corners, from its source to the sea, a lake or the greater river that it joins."""
        corners = np.flatnonzero(running)
        corners = corners[np.argsort(-self._flow[corners], kind="stable")]
        feeders: dict[int, list[int]] = {}
        for corner, below in zip(corners.tolist(), self._down[corners].tolist(), strict=True):
            feeders.setdefault(below, []).append(corner)
        outlets = np.flatnonzero(self._wet & (self._down >= 0))
        outlets = outlets[np.argsort(self._flow[outlets], kind="stable")]
        lakes = dict(zip(self._down[outlets].tolist(), outlets.tolist(), strict=True))
        mouths = [[below, corner] for below, above in feeders.items() if self._wet[below] for corner in above]
        for course in mouths:
            joining = []
            while above := feeders.get(course[-1]):
                joining += [[course[-1], corner] for corner in above[1:]]
                course.append(above[0])
            if course[-1] in lakes:
                course.append(lakes[course[-1]])
            if len(course) > _SHORTEST_RIVER or self._wet[course[-1]]:
                mouths += joining
                yield course[::-1]

    def _stretches(self, course: list[int]) -> Iterator[tuple[Literal["stream", "river"], bool, list[int]]]:
        """A river is one record for each stretch that is alike in its size and its rapids."""
        upper = course[:-1]
        kinds = zip(
            (self._flow[upper] > self._broad).tolist(), (self._relief[upper] > _STEEP).tolist(), strict=True
        )
        starts: list[tuple[int, tuple[bool, bool]]] = []
        place = 0
        for kind, sides in groupby(kinds):
            length = len(list(sides))
            if not starts or (length >= _SHORTEST_STRETCH and kind != starts[-1][1]):
                starts.append((place, kind))
            place += length
        for (start, (broad, steep)), (end, _) in pairwise([*starts, (place, (False, False))]):
            yield "river" if broad else "stream", steep, course[start : end + 1]

    def _spot(self, corner: int) -> Spot:
        mesh = self._land.mesh
        return Spot(mesh.hex(corner % mesh.size), mesh.frame.layout.compass[corner // mesh.size])
