"""The course that a free line takes between its points, and its parts that lie in some hexes."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from hexdesk.grid import Hex, Layout
from hexdesk.identity_cache import identity_cache
from hexdesk.model.drawings import FreeLine, LinePoint, point_of

Points = NDArray[np.float64]  # (n, 2), in scene units

_STEP = 10.0  # between a course's points, at most about
_HALVINGS = 8
_CURVE_TOLERANCE, _STRAIGHT_TOLERANCE = 1.0, 0.2


class Course(NamedTuple):
    """Close points along a line, with how far along it each is."""

    points: Points
    distances: NDArray[np.float64]

    def at(self, distances: NDArray[np.float64]) -> Points:
        """The points that are so far along it."""
        return np.stack([np.interp(distances, self.distances, axis) for axis in self.points.T], axis=-1)


def corners_of(line: FreeLine, layout: Layout) -> Points:
    return np.array([point_of(layout, point) for point in line.points])


@identity_cache(4096)
def course_of(line: FreeLine, layout: Layout) -> Course:
    """A smooth line is a cubic curve between each two points, which only the next ones out can bend."""
    corners = corners_of(line, layout).view(complex)[:, 0]
    chords = np.diff(corners)
    leaving = arriving = headings = _unit(chords)
    if line.smooth:
        is_ring = corners[0] == corners[-1]
        first, last = (headings[-1:], headings[:1]) if is_ring else (headings[:1], headings[-1:])
        tangents = _unit(np.concatenate([first, headings]) + np.concatenate([headings, last]))
        leaving, arriving = tangents[:-1], tangents[1:]
    counts = np.ceil(abs(chords) / _STEP).astype(int)
    span = np.repeat(np.arange(len(chords)), counts)
    t = (np.arange(len(span)) - (np.cumsum(counts) - counts)[span]) / counts[span]
    bend = abs(chords)[span] * t * (1 - t) * ((1 - t) * leaving[span] - t * arriving[span])
    points = np.append(corners[span] + chords[span] * t * t * (3 - 2 * t) + bend, corners[-1])
    distances = np.append(0.0, np.cumsum(abs(np.diff(points))))
    return Course(np.column_stack([points.real, points.imag]), distances)


def _unit(vectors: NDArray[np.complex128]) -> NDArray[np.complex128]:
    return np.asarray(vectors / np.maximum(abs(vectors), 1e-9))


@identity_cache(4096)
def course_hexes(line: FreeLine, layout: Layout) -> list[Hex]:
    """The hex of each point of its course. Some may be off the map."""
    return [layout.hex_at(x, y) for x, y in course_of(line, layout).points.tolist()]


def line_point(layout: Layout, at: Hex, point: Sequence[float]) -> LinePoint:
    """A point of the scene as an offset from a hex, or as near as an offset can reach."""
    x, y = (
        min(100.0, max(-100.0, round(float(a - b), 1))) for a, b in zip(point, layout.centre(at), strict=True)
    )
    return LinePoint(at=at, offset=(x + 0.0, y + 0.0))  # adding 0 turns −0 into 0


def simplified(points: Points, tolerance: float) -> Points:
    """As few of the points as keep within `tolerance` of them all."""
    import shapely  # slow to import, so not at start-up

    return shapely.get_coordinates(shapely.LineString(points).simplify(tolerance, preserve_topology=False))


def pieces_of(line: FreeLine, layout: Layout, kept: Sequence[bool]) -> Iterator[FreeLine]:
    """The stretches of a line whose `course_hexes` are kept. They hold no point of any other hex."""
    if all(kept):
        yield line
        return
    points = course_of(line, layout).points
    for is_kept, group in groupby(range(len(kept)), kept.__getitem__):
        if not is_kept:
            continue
        run = list(group)
        first, last = run[0], run[-1]
        start = _edge(layout, points[first], points[max(first - 1, 0)])
        end = _edge(layout, points[last], points[min(last + 1, len(points) - 1)])
        tolerance = _CURVE_TOLERANCE if line.smooth else _STRAIGHT_TOLERANCE
        corners = simplified(np.vstack([start, points[run], end]), tolerance).tolist()
        yield replace(line, points=tuple(line_point(layout, layout.hex_at(*each), each) for each in corners))


def _edge(layout: Layout, inside: Points, outside: Points) -> Points:
    """The last point of the hex of `inside` on the way to `outside`."""
    at = layout.hex_at(*inside.tolist())
    for _ in range(_HALVINGS):
        middle = (inside + outside) / 2
        inside, outside = (middle, outside) if layout.hex_at(*middle.tolist()) == at else (inside, middle)
    return inside
