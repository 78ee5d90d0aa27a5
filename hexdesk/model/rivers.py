"""Which hex sides each river lies on, so that rivers are watertight however they were drawn."""

from collections.abc import Iterator, Mapping
from itertools import pairwise, starmap
from typing import Any, NamedTuple

import numpy as np

from hexdesk.grid import Frame, Hex, Layout
from hexdesk.memo import by_identity
from hexdesk.model.features import River
from hexdesk.model.index import runs_of, side_key
from hexdesk.model.map import Map

Banks = tuple[Hex, Hex]
MOST_LINES_KEPT = 16_384  # with what was worked out for each, so that an edit costs only its own line


class Course(NamedTuple):
    river: River
    sides: list[Banks]  # (left, right) for each side, from source to mouth


class _Passage(NamedTuple):
    """How a river through centres crosses one hex, by the directions of its upstream and downstream."""

    river: River
    behind: int
    ahead: int

    def corners(self) -> list[int]:
        """The hex's corners along its waterside, going downstream."""
        if self.river.bank == "left":
            return [(self.behind - n) % 6 for n in range((self.behind - self.ahead - 1) % 6 + 1)]
        return [(self.behind + 1 + n) % 6 for n in range((self.ahead - self.behind - 1) % 6 + 1)]


class RiverSides(Mapping[Banks, Course]):
    """The river on each side, keyed both ways round. Where two share a side, the rapid one."""

    def __init__(self, all_courses: tuple[Course, ...]) -> None:
        self._courses, self.index = all_courses, _course_sides(all_courses).index

    def __contains__(self, side: Any) -> bool:
        return bool(self.index.at(side_key(*side)))

    def __getitem__(self, side: Banks) -> Course:
        if not (there := [self._courses[index] for index in self.index.at(side_key(*side))]):
            raise KeyError(side)
        return max(reversed(there), key=lambda course: course.river.rapid)

    def __iter__(self) -> Iterator[Banks]:
        return iter({way for course in self._courses for side in course.sides for way in (side, side[::-1])})

    def __len__(self) -> int:
        return 2 * len(np.unique(self.index.keys))


def courses(world: Map) -> tuple[Course, ...]:
    return _courses(world.rivers, world.frame)


def river_sides(world: Map) -> RiverSides:
    return sides_of_rivers(world.rivers, world.frame)


def sides_of_rivers(rivers: tuple[River, ...], frame: Frame) -> RiverSides:
    return _river_sides(_courses(rivers, frame))


_river_sides = by_identity(4)(RiverSides)


@runs_of
def _course_sides(course: Course) -> Iterator[int]:
    return starmap(side_key, course.sides)


@by_identity(4)
def _courses(rivers: tuple[River, ...], frame: Frame) -> tuple[Course, ...]:
    owners = _owners([river for river in rivers if river.through_centres], frame)
    return tuple(
        _through_centres(river, owners, frame.layout)
        if river.through_centres
        else _along_corners(river, frame.layout)
        for river in rivers
    )


def _through_centres(river: River, owners: dict[Hex, _Passage], layout: Layout) -> Course:
    """Other rivers bear on it only at its two ends."""
    ends = (owners[river.points[end].hex] for end in (0, -1))
    joins = tuple((end.river is river, end.river.bank, end.behind, end.ahead) for end in ends)
    known = _courses_by_joins(river, layout)
    if joins not in known:
        known[joins] = Course(river, list(_beside_centres(river, owners, layout)))
    return known[joins]


@by_identity(MOST_LINES_KEPT)
def _courses_by_joins(river: River, layout: Layout) -> dict[object, Course]:
    return {}


@by_identity(MOST_LINES_KEPT)
def _hexes(river: River) -> list[Hex]:
    return [point.hex for point in river.points]


@by_identity(MOST_LINES_KEPT)
def _along_corners(river: River, layout: Layout) -> Course:
    return Course(river, [layout.banks(a, b) for a, b in pairwise(map(layout.node, river.points))])


def _owners(rivers: list[River], frame: Frame) -> dict[Hex, _Passage]:
    """For each hex where a river starts or ends, the passage that any other river there joins."""
    layout = frame.layout
    runs = [(river, _hexes(river)) for river in rivers]
    ends = {hexes[end] for _, hexes in runs for end in (0, -1)}
    outflows = {hexes[0]: layout.direction(hexes[0], hexes[1]) for _, hexes in reversed(runs)}
    owners: dict[Hex, _Passage] = {}
    for river, hexes in (run for run in runs if not ends.isdisjoint(run[1][1:-1])):
        for before, at, after in zip(hexes, hexes[1:], hexes[2:], strict=False):
            if at in ends and at not in owners:
                owners[at] = _Passage(river, layout.direction(at, before), layout.direction(at, after))
    for river, hexes in runs:
        mouth = hexes[-1]
        behind = layout.direction(mouth, hexes[-2])
        ahead = outflows.get(mouth, behind)
        owners.setdefault(
            mouth, _Passage(river, behind, _straight_on(frame, mouth, behind) if ahead == behind else ahead)
        )
    for river, hexes in runs:
        ahead = layout.direction(hexes[0], hexes[1])
        owners.setdefault(hexes[0], _Passage(river, _straight_on(frame, hexes[0], ahead), ahead))
    return owners


def _straight_on(frame: Frame, at: Hex, other_end: int) -> int:
    """Where a river leaves its first or last hex: straight on, but off the map if the hex is at its edge."""
    choices = [(other_end + turn) % 6 for turn in (3, 2, 4, 1, 5)]
    if 1 <= at.column - frame.left < frame.columns - 1 and 1 <= at.row - frame.top < frame.rows - 1:
        return choices[0]
    return next((d for d in choices if frame.layout.neighbour(at, d) not in frame), choices[0])


def _beside_centres(river: River, owners: dict[Hex, _Passage], layout: Layout) -> Iterator[Banks]:
    hexes = _hexes(river)
    last = len(hexes) - 1
    turn = -1 if river.bank == "left" else 1  # the way round a hex that its waterside runs
    for index, at in enumerate(hexes):
        behind = layout.direction(at, hexes[index - 1]) if index else None
        ahead = layout.direction(at, hexes[index + 1]) if index < last else None
        if behind is not None and ahead is not None:
            corners = _Passage(river, behind, ahead).corners()
        elif (owner := owners[at]).river is river and (behind == owner.behind or ahead == owner.ahead):
            corners = owner.corners()
        elif behind is not None:
            corners = _round_to(owner, behind + (turn > 0), turn)
        else:
            assert ahead is not None
            corners = _round_to(owner, ahead + (turn < 0), -turn)[::-1]
        yield from (layout.banks(layout.corner(at, a), layout.corner(at, b)) for a, b in pairwise(corners))


def _round_to(owner: _Passage, start: int, turn: int) -> list[int]:
    """A joining river's corners: round the hex until it meets the waterside of the river that it joins."""
    met = owner.corners()
    corners = [start % 6]
    while corners[-1] not in met:
        corners.append((corners[-1] + turn) % 6)
    return corners
