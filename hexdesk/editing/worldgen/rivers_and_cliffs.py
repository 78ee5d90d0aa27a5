"""Generates rivers and cliffs, both of which lie along the sides of hexes.

A corner's height is the least climb to it from the sea (Dijkstra's algorithm), over slopes that are steep in
the mountains and gentle in the valleys. So there is no pit: from every corner the water has a way down to the
sea.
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

from hexdesk.editing.worldgen.names import NameGenerator
from hexdesk.editing.worldgen.noise_grid import Floats, Ints, Mask, component_labels, top_share
from hexdesk.editing.worldgen.terrain import GeneratedTerrain
from hexdesk.grid import GridPoint
from hexdesk.model.features import Cliff, River

_LARGEST_IN_PROCESS = 110_000  # hexes; a larger map is drained in another process
_STEEP = 0.5  # the relief at which a river has rapids
_SHORTEST_RIVER, _SHORTEST_STRETCH, _SHORTEST_CLIFF, _NAMED_FROM = 5, 3, 5, 10  # in sides


def _shortest_paths_to_shore(graph: "csr_array[Any]", shore: Ints) -> tuple[Floats, Ints]:
    height, down, _ = dijkstra(graph, False, shore, return_predecessors=True, min_only=True)
    return height, down


class Drainage:
    """How water drains over the corners of a world's hexes, and the rivers and cliffs that follow.

    Each hex has two corners of its own: corner `k` of hex `n` is number `k × hexes + n`.
    """

    def __init__(self, generated: GeneratedTerrain, amount: int) -> None:
        self._generated, grid = generated, generated.grid
        own, around = np.arange(grid.size, dtype=np.int32), grid.neighbours
        # The three hexes at each corner.
        self._hexes = np.hstack(((own, around[5], around[0]), (own, around[0], around[1])))
        # Each side, as its two corners and its two hexes.
        real = np.concatenate(
            (grid.inside[0], grid.inside[4] & grid.inside[5], grid.inside[5] & grid.inside[0])
        )
        self._ends = np.array((np.tile(own, 3), np.concatenate((own, around[4], around[5])) + grid.size))
        self._banks = np.hstack(((own, around[0]), (own, around[5]), (around[5], around[0])))
        self._ends, self._banks = self._ends[:, real], self._banks[:, real]
        self._wet: Mask = np.asarray(generated.water[self._hexes].any(0))
        self._relief: Floats = generated.relief[self._hexes].mean(0)
        self.height, self._down = self._compute_drainage()
        self._flow = self._accumulate_flow(
            (0.7 + 0.3 * generated.moisture.clip(-2, 2) + generated.relief)[self._hexes[0]]
        )
        drained = (self._down >= 0) & ~self._wet
        share = amount * 0.0024 / grid.sparseness
        self._courses = list(self._trace_rivers(top_share(self._flow, drained, share)))
        self._flowing = np.zeros(2 * grid.size, np.bool_)
        self._flowing[[corner for course in self._courses for corner in course]] = True
        self._river_threshold = np.quantile(self._flow[self._flowing], 0.45) if self._courses else 0

    @property
    def riverside(self) -> Floats:
        """For each hex: 1 beside a stream, 2 beside a river."""
        found = np.zeros(self._generated.grid.size, np.float32)
        found[self._hexes[:, self._flowing]] = 1
        found[self._hexes[:, self._flowing & (self._flow > self._river_threshold)]] = 2
        return found

    def rivers(self, name_generator: NameGenerator) -> Iterator[River]:
        for course in self._courses:
            stretches = list(self._stretches(course))
            longest = max(stretches, key=lambda stretch: len(stretch[2]))[2]
            for size, rapid, corners in stretches:
                named = corners is longest and len(course) > _NAMED_FROM
                name = name_generator.river(size) if named else ""
                yield River(name=name, size=size, rapid=rapid, points=tuple(map(self._spot, corners)))

    def cliffs(self) -> Iterator[Cliff]:
        """Cliffs where high terrain ends at a fault, above the lowland or the sea."""
        generated, grid = self._generated, self._generated.grid
        high = generated.mask_of("hills", "forested-hills", "badlands", "mountains")
        faulted = top_share(
            grid.noise("faults", 14, 3) + generated.mask_of("badlands"), high, 0.16 / grid.sparseness**2
        )
        one, other = self._banks
        faulted &= grid.blur(high) > 0.5  # or a lone hill would be ringed
        edge = np.flatnonzero((high[one] != high[other]) & (faulted[one] | faulted[other]))
        edge = edge[~self._flowing[self._ends[:, edge]].any(0)]
        corners, ends = np.unique(self._ends[:, edge], return_inverse=True)
        ends = ends.reshape(2, -1)
        runs = component_labels(len(corners), *ends)[ends[0]] if len(edge) else edge
        feet = grid.rng("cliffs").integers(3, 13, len(corners)) * 10
        for side, run, length in zip(edge, runs, np.bincount(runs)[runs], strict=True):
            top, foot = sorted(self._banks[:, side], key=lambda index: not high[index])
            if length >= _SHORTEST_CLIFF:
                yield Cliff(high=grid.hex(top), low=grid.hex(foot), feet=int(feet[run]))

    def _compute_drainage(self) -> tuple[Floats, Ints]:
        """Each corner's height, and the corner that it drains to (below 0 for none)."""
        generated, grid, count = self._generated, self._generated.grid, 2 * self._generated.grid.size
        valleys = np.abs(grid.noise("valleys", 20 * grid.sparseness**0.7, 2.2))
        slope = (0.06 + valleys) * (1 + 6 * generated.relief) * np.where(generated.water, 0.1, 1)
        at_sea = np.asarray(generated.mask_of("sea")[self._hexes].any(0))
        inland = ~at_sea[self._ends].all(0)
        ends = self._ends[:, inland]
        climb = slope[self._banks[:, inland]].mean(0) * grid.rng("meanders").uniform(0.3, 1.7, ends.shape[1])
        shore = np.unique(ends[at_sea[ends]])
        graph = csr_array((climb, (ends[0], ends[1])), shape=(count, count))
        if current_thread() is main_thread() or grid.size <= _LARGEST_IN_PROCESS:
            return _shortest_paths_to_shore(graph, shore)
        # SciPy holds the GIL, which would freeze the window.
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            return pool.submit(_shortest_paths_to_shore, graph, shore).result()

    def _accumulate_flow(self, rain: Floats) -> Floats:
        """Flow accumulation: the rain on each corner and all above it. Each pass doubles the distance."""
        flow, target = rain.astype(np.float64), self._down.copy()
        while len(moving := np.flatnonzero(target >= 0)):
            flow += np.bincount(target[moving], flow[moving], len(flow))
            target[moving] = target[target[moving]]
        return flow

    def _trace_rivers(self, running: Mask) -> Iterator[list[int]]:
        """Each river's corners, from its source to the sea, a lake or the larger river that it joins."""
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
        """The size, rapids and corners of each stretch of a river. Each stretch becomes one record."""
        upper = course[:-1]
        kinds = zip(
            (self._flow[upper] > self._river_threshold).tolist(),
            (self._relief[upper] > _STEEP).tolist(),
            strict=True,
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

    def _spot(self, corner: int) -> GridPoint:
        grid = self._generated.grid
        return GridPoint(grid.hex(corner % grid.size), grid.hex_rect.layout.compass[corner // grid.size])
