"""Lines that the page draws over a map, as SVG paths in scene units."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

import numpy as np

from hexdesk.grid import Hex, Layout, Point
from hexdesk.identity_cache import identity_cache
from hexdesk.render.core.hex_arrays import border_rings, mask_of


def _line(points: Iterable[Point]) -> str:
    return "M" + " ".join(f"{x:.0f},{y:.0f}" for x, y in points)


def way_path(layout: Layout, runs: Iterable[Sequence[Hex]]) -> str:
    return "".join(_line(map(layout.centre, run)) for run in runs)


@identity_cache(64)
def trail_path(layout: Layout, trail: tuple[Hex, ...]) -> str:
    return way_path(layout, _new_runs(layout, trail))


def _new_runs(layout: Layout, trail: tuple[Hex, ...]) -> Iterator[list[Hex]]:
    """Each step once, or the dots of a well-trodden road would run together. A jump leaves a gap."""
    taken: set[frozenset[Hex]] = set()
    run: list[Hex] = []
    for start, end in pairwise(trail):
        step = frozenset((start, end))
        if step not in taken and layout.adjacent(start, end):
            taken.add(step)
            run += [end] if run else [start, end]
        elif run:
            yield run
            run = []
    if run:
        yield run


@identity_cache(1024)
def outline_of(layout: Layout, hexes: tuple[Hex, ...]) -> str:
    if not hexes:
        return ""
    corners, sizes = border_rings(*mask_of(layout, np.array(hexes, np.int64)))
    rings = np.split(corners * layout.unit, np.cumsum(sizes)[:-1])
    return "".join(f"{_line(ring.tolist())}Z" for ring in rings)
