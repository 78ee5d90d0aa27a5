"""What a step from one hex to its neighbour follows or crosses."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby, pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hexdesk.grid import Hex, Layout
from hexdesk.identity_cache import identity_cache
from hexdesk.model.features import Cliff, Crossing, Path
from hexdesk.model.map import Map
from hexdesk.model.river_sides import MAX_CACHED_LINES, Banks, RiverOnSides, rivers_on_sides

Ints = NDArray[np.int64]


class CliffDrop(NamedTuple):
    """A cliff as met by a step in one direction."""

    feet: int
    dc: int | None
    down: bool


class Side(NamedTuple):
    """What lies on a step across a side. It names no place, so steps that are alike are priced once."""

    path: str = ""
    river: str = ""  # the size of the river crossed
    rapids: bool = False  # with no bridge, ford or ferry
    cliff: CliffDrop | None = None  # with no stairs
    crossing: str = ""
    channel: str = ""  # the size of the calm river that a boat could follow
    upstream: bool = False
    mouth: bool = False  # a calm river ends here, so a boat could pass to open water


OPEN_SIDE = Side()


class SideSteps(Mapping[Banks, Side]):
    """The `Side` of each step that has something on it, held as sorted arrays.

    Step `n` leads from `origins[n]` to `targets[n]`, and its side is `distinct_sides[kinds[n]]`.
    """

    def __init__(self, keys: NDArray[np.uint64], kinds: Ints, distinct_sides: list[Side]) -> None:
        self.origins, self.targets = (keys >> 32).astype(np.int64), (keys & 0xFFFFFFFF).astype(np.int64)
        self.kinds, self.distinct_sides = kinds, distinct_sides
        self._keys, self._kinds = keys.data, kinds.data

    def get(self, step: Banks, default: Any = None) -> Any:
        index = bisect_left(self._keys, key := step[0] << 32 | step[1])
        found = index < len(self._keys) and self._keys[index] == key
        return self.distinct_sides[self._kinds[index]] if found else default

    def __getitem__(self, step: Banks) -> Side:
        side: Side | None = self.get(step)
        if side is None:
            raise KeyError(step)
        return side

    def __iter__(self) -> Iterator[Banks]:
        return zip(
            map(Hex.from_packed, self.origins.tolist()),
            map(Hex.from_packed, self.targets.tolist()),
            strict=True,
        )

    def __len__(self) -> int:
        return len(self._keys)


class MapSides(NamedTuple):
    """A map's paths, rivers, cliffs and crossings, in the form that the travel rules look up."""

    steps: SideSteps
    channels: dict[Hex, frozenset[str]]  # the sizes of calm river in each hex that has one


class _SideValue(NamedTuple):
    """Gives one field of `Side` a value on some steps."""

    field: str
    value: object
    steps: NDArray[np.uint64]


def map_sides(hex_map: Map) -> MapSides:
    return _sides(hex_map.layout, rivers_on_sides(hex_map), hex_map.paths, hex_map.cliffs, hex_map.crossings)


def bank_hexes(placed: RiverOnSides, side: int) -> list[Hex]:
    """The hexes of the left (0) or right (1) bank, from source to mouth."""
    return [at for at, _ in groupby(banks[side] for banks in placed.sides)]


@identity_cache(4)
def _sides(
    layout: Layout,
    rivers: tuple[RiverOnSides, ...],
    paths: tuple[Path, ...],
    cliffs: tuple[Cliff, ...],
    crossings: tuple[Crossing, ...],
) -> MapSides:
    # Later values win: roads over trails, rivers over streams.
    side_values = list(map(_path_value, sorted(paths, key=lambda path: path.kind == "road")))
    at_ends: list[
        _SideValue
    ] = []  # first, since a river that flows along a step overrules one that ends by it
    navigable: dict[str, set[Hex]] = {"stream": set(), "river": set()}
    for placed in sorted(rivers, key=lambda placed: placed.river.size == "river"):
        own, hexes, ends = _river_values(placed, layout)
        side_values += own
        at_ends += ends
        navigable[placed.river.size] |= hexes
    channels: dict[Hex, frozenset[str]] = {}
    for size, hexes in navigable.items():
        channels |= dict.fromkeys(hexes, frozenset((size,)))
    channels |= dict.fromkeys(navigable["stream"] & navigable["river"], frozenset(navigable))
    return MapSides(
        _merged([*at_ends, *side_values, *_cliff_values(cliffs), *_crossing_values(crossings)]), channels
    )


def _merged(side_values: list[_SideValue]) -> SideSteps:
    """Applies the values in order, and numbers the distinct sides that result."""
    keys, places = np.unique(
        np.concatenate([_packed(()), *(n.steps for n in side_values)]), return_inverse=True
    )
    numbers = {field: {usual: 0} for field, usual in OPEN_SIDE._asdict().items()}
    rows = {field: row for row, field in enumerate(numbers)}
    written = [
        (rows[f], numbers[f].setdefault(v, len(numbers[f])), len(steps)) for f, v, steps in side_values
    ]
    fields, values, counts = np.array(written, np.int64).reshape(-1, 3).T
    table = np.zeros((len(numbers), len(keys)), np.int64)
    table[fields.repeat(counts), places] = values.repeat(counts)
    choices = [list(each) for each in numbers.values()]
    shape = tuple(map(len, choices))
    distinct_sides, kinds = np.unique(np.ravel_multi_index(tuple(table), shape), return_inverse=True)
    picks = np.transpose(np.unravel_index(distinct_sides, shape)).tolist()
    return SideSteps(keys, kinds, [Side(*map(list.__getitem__, choices, pick)) for pick in picks])


def _packed(steps: Iterable[Banks]) -> NDArray[np.uint64]:
    return np.array([a << 32 | b for a, b in steps], np.uint64)


def _both_ways(steps: Iterable[Banks]) -> NDArray[np.uint64]:
    forth = _packed(steps)
    return np.concatenate([forth, forth << 32 | forth >> 32])


@identity_cache(MAX_CACHED_LINES)
def _path_value(path: Path) -> _SideValue:
    return _SideValue("path", path.kind, _both_ways(pairwise(path.hexes)))


@identity_cache(MAX_CACHED_LINES)
def _river_values(
    placed: RiverOnSides, layout: Layout
) -> tuple[list[_SideValue], set[Hex], list[_SideValue]]:
    """A river's values, the hexes where a boat can be, and the values of the steps past its ends."""
    size, crossed = placed.river.size, _both_ways(placed.sides)
    if placed.river.rapid:
        return [_SideValue("river", size, crossed), _SideValue("rapids", True, crossed)], set(), []
    upstream: dict[Banks, bool] = {}
    for a, b, flows in _boat_steps(placed):
        upstream[a, b], upstream[b, a] = False, flows
    navigable, ends = _packed(upstream), list(_end_steps(placed, layout))
    side_values = [
        _SideValue("river", size, crossed),
        _SideValue("channel", size, navigable),
        _SideValue("upstream", False, navigable),
        _SideValue("upstream", True, navigable[np.fromiter(upstream.values(), bool)]),
    ]
    past_ends = [
        _SideValue("mouth", True, _both_ways(ends)),
        _SideValue("upstream", True, _packed((b, a) for a, b in ends)),
    ]
    return side_values, {at for at, _ in upstream}, past_ends


@identity_cache(2)
def _cliff_values(cliffs: tuple[Cliff, ...]) -> list[_SideValue]:
    drops: dict[Banks, CliffDrop] = {}
    for cliff in cliffs:
        drops[cliff.high, cliff.low] = CliffDrop(cliff.feet, cliff.dc, down=True)
        drops[cliff.low, cliff.high] = CliffDrop(cliff.feet, cliff.dc, down=False)
    alike: dict[CliffDrop, list[Banks]] = {}
    for step, drop in drops.items():
        alike.setdefault(drop, []).append(step)
    return [_SideValue("cliff", drop, _packed(steps)) for drop, steps in alike.items()]


@identity_cache(2)
def _crossing_values(crossings: tuple[Crossing, ...]) -> list[_SideValue]:
    side_values = []
    for kind, run in groupby(crossings, lambda crossing: crossing.kind):
        steps = _both_ways(crossing.between for crossing in run)
        opened = _SideValue("cliff", None, steps) if kind == "stairs" else _SideValue("rapids", False, steps)
        side_values += [_SideValue("crossing", kind, steps), opened]
    return side_values


def _boat_steps(placed: RiverOnSides) -> Iterator[tuple[Hex, Hex, bool]]:
    """Each step that a boat can take, and whether the river flows from its first hex to its second."""
    if placed.river.through_centres:
        yield from ((a.hex, b.hex, True) for a, b in pairwise(placed.river.points))
        return
    yield from ((left, right, False) for left, right in placed.sides)
    for side in (0, 1):
        yield from ((a, b, True) for a, b in pairwise(bank_hexes(placed, side)))


def _end_steps(placed: RiverOnSides, layout: Layout) -> Iterator[Banks]:
    """Between the river's first and last hexes and those beyond its ends, in the direction of its flow."""
    points = placed.river.points
    for end, inner, is_mouth in ((points[0], points[1], False), (points[-1], points[-2], True)):
        own = layout.banks(layout.node(end), layout.node(inner)) if end.corner else (end.hex,)
        around = layout.hexes_at(layout.node(end)) if end.corner else layout.neighbours(end.hex)
        beyond = [at for at in around if at not in own and (end.corner or at != inner.hex)]
        yield from ((a, b) if is_mouth else (b, a) for a in own for b in beyond)
