"""What a step from one hex to its neighbour follows or crosses."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby, pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hexdesk.grid import Hex, Layout
from hexdesk.memo import by_identity
from hexdesk.model.features import Cliff, Crossing, Path
from hexdesk.model.map import Map
from hexdesk.model.rivers import MOST_LINES_KEPT, Banks, Course, courses

Ints = NDArray[np.int64]


class Drop(NamedTuple):
    feet: int
    dc: int | None
    down: bool


class Side(NamedTuple):
    """One way across a side. It names no place, so steps that are alike are priced once."""

    path: str = ""
    river: str = ""  # the size of the river crossed
    rapids: bool = False  # with no bridge, ford or ferry
    cliff: Drop | None = None  # with no stairs
    crossing: str = ""
    channel: str = ""  # the size of the calm river that a boat could follow
    upstream: bool = False
    mouth: bool = False  # a calm river ends here, so a boat could pass to open water


OPEN = Side()


class Steps(Mapping[Banks, Side]):
    """The steps with something on them, as arrays: each leads from an origin to a target, and has a kind."""

    def __init__(self, keys: NDArray[np.uint64], kinds: Ints, different: list[Side]) -> None:
        self.origins, self.targets = (keys >> 32).astype(np.int64), (keys & 0xFFFFFFFF).astype(np.int64)
        self.kinds, self.different = kinds, different
        self._keys, self._kinds = keys.data, kinds.data

    def get(self, step: Banks, default: Any = None) -> Any:
        index = bisect_left(self._keys, key := step[0] << 32 | step[1])
        found = index < len(self._keys) and self._keys[index] == key
        return self.different[self._kinds[index]] if found else default

    def __getitem__(self, step: Banks) -> Side:
        side: Side | None = self.get(step)
        if side is None:
            raise KeyError(step)
        return side

    def __iter__(self) -> Iterator[Banks]:
        return zip(
            map(Hex.unpacked, self.origins.tolist()), map(Hex.unpacked, self.targets.tolist()), strict=True
        )

    def __len__(self) -> int:
        return len(self._keys)


class Sides(NamedTuple):
    steps: Steps
    channels: dict[Hex, frozenset[str]]  # the sizes of calm river in each hex that has one


class _Note(NamedTuple):
    """Gives one field of `Side` a value on some steps."""

    field: str
    value: object
    steps: NDArray[np.uint64]


def sides(world: Map) -> Sides:
    return _sides(world.layout, courses(world), world.paths, world.cliffs, world.crossings)


def bank(course: Course, side: int) -> list[Hex]:
    """The hexes of the left (0) or right (1) bank, from source to mouth."""
    return [at for at, _ in groupby(banks[side] for banks in course.sides)]


@by_identity(4)
def _sides(
    layout: Layout,
    all_courses: tuple[Course, ...],
    paths: tuple[Path, ...],
    cliffs: tuple[Cliff, ...],
    crossings: tuple[Crossing, ...],
) -> Sides:
    # Later notes win: roads over trails, rivers over streams.
    notes = list(map(_path_note, sorted(paths, key=lambda path: path.kind == "road")))
    at_ends: list[_Note] = []  # first, since a river that flows along a step overrules one that ends by it
    boated: dict[str, set[Hex]] = {"stream": set(), "river": set()}
    for course in sorted(all_courses, key=lambda course: course.river.size == "river"):
        own, hexes, ends = _river_notes(course, layout)
        notes += own
        at_ends += ends
        boated[course.river.size] |= hexes
    channels: dict[Hex, frozenset[str]] = {}
    for size, hexes in boated.items():
        channels |= dict.fromkeys(hexes, frozenset((size,)))
    channels |= dict.fromkeys(boated["stream"] & boated["river"], frozenset(boated))
    return Sides(_merged([*at_ends, *notes, *_cliff_notes(cliffs), *_crossing_notes(crossings)]), channels)


def _merged(notes: list[_Note]) -> Steps:
    keys, places = np.unique(np.concatenate([_packed(()), *(n.steps for n in notes)]), return_inverse=True)
    numbers = {field: {usual: 0} for field, usual in OPEN._asdict().items()}
    rows = {field: row for row, field in enumerate(numbers)}
    written = [(rows[f], numbers[f].setdefault(v, len(numbers[f])), len(steps)) for f, v, steps in notes]
    fields, values, counts = np.array(written, np.int64).reshape(-1, 3).T
    table = np.zeros((len(numbers), len(keys)), np.int64)
    table[fields.repeat(counts), places] = values.repeat(counts)
    choices = [list(each) for each in numbers.values()]
    shape = tuple(map(len, choices))
    different, kinds = np.unique(np.ravel_multi_index(tuple(table), shape), return_inverse=True)
    picks = np.transpose(np.unravel_index(different, shape)).tolist()
    return Steps(keys, kinds, [Side(*map(list.__getitem__, choices, pick)) for pick in picks])


def _packed(steps: Iterable[Banks]) -> NDArray[np.uint64]:
    return np.array([a << 32 | b for a, b in steps], np.uint64)


def _both_ways(steps: Iterable[Banks]) -> NDArray[np.uint64]:
    forth = _packed(steps)
    return np.concatenate([forth, forth << 32 | forth >> 32])


@by_identity(MOST_LINES_KEPT)
def _path_note(path: Path) -> _Note:
    return _Note("path", path.kind, _both_ways(pairwise(path.hexes)))


@by_identity(MOST_LINES_KEPT)
def _river_notes(course: Course, layout: Layout) -> tuple[list[_Note], set[Hex], list[_Note]]:
    """With the hexes where a boat can be, and the notes on the steps past its ends."""
    size, crossed = course.river.size, _both_ways(course.sides)
    if course.river.rapid:
        return [_Note("river", size, crossed), _Note("rapids", True, crossed)], set(), []
    upstream: dict[Banks, bool] = {}
    for a, b, flows in _boat_steps(course):
        upstream[a, b], upstream[b, a] = False, flows
    boated, ends = _packed(upstream), list(_end_steps(course, layout))
    notes = [
        _Note("river", size, crossed),
        _Note("channel", size, boated),
        _Note("upstream", False, boated),
        _Note("upstream", True, boated[np.fromiter(upstream.values(), bool)]),
    ]
    past_ends = [
        _Note("mouth", True, _both_ways(ends)),
        _Note("upstream", True, _packed((b, a) for a, b in ends)),
    ]
    return notes, {at for at, _ in upstream}, past_ends


@by_identity(2)
def _cliff_notes(cliffs: tuple[Cliff, ...]) -> list[_Note]:
    drops: dict[Banks, Drop] = {}
    for cliff in cliffs:
        drops[cliff.high, cliff.low] = Drop(cliff.feet, cliff.dc, down=True)
        drops[cliff.low, cliff.high] = Drop(cliff.feet, cliff.dc, down=False)
    alike: dict[Drop, list[Banks]] = {}
    for step, drop in drops.items():
        alike.setdefault(drop, []).append(step)
    return [_Note("cliff", drop, _packed(steps)) for drop, steps in alike.items()]


@by_identity(2)
def _crossing_notes(crossings: tuple[Crossing, ...]) -> list[_Note]:
    notes = []
    for kind, run in groupby(crossings, lambda crossing: crossing.kind):
        steps = _both_ways(crossing.between for crossing in run)
        opened = _Note("cliff", None, steps) if kind == "stairs" else _Note("rapids", False, steps)
        notes += [_Note("crossing", kind, steps), opened]
    return notes


def _boat_steps(course: Course) -> Iterator[tuple[Hex, Hex, bool]]:
    """Each step that a boat can take, and whether the river flows from its first hex to its second."""
    if course.river.through_centres:
        yield from ((a.hex, b.hex, True) for a, b in pairwise(course.river.points))
        return
    yield from ((left, right, False) for left, right in course.sides)
    for side in (0, 1):
        yield from ((a, b, True) for a, b in pairwise(bank(course, side)))


def _end_steps(course: Course, layout: Layout) -> Iterator[Banks]:
    """Between the river's first and last hexes and those beyond its ends, in the direction of its flow."""
    points = course.river.points
    for end, inner, is_mouth in ((points[0], points[1], False), (points[-1], points[-2], True)):
        own = layout.banks(layout.node(end), layout.node(inner)) if end.corner else (end.hex,)
        around = layout.hexes_at(layout.node(end)) if end.corner else layout.neighbours(end.hex)
        beyond = [at for at in around if at not in own and (end.corner or at != inner.hex)]
        yield from ((a, b) if is_mouth else (b, a) for a in own for b in beyond)
