"""Which hex sides each river lies on, so that rivers are watertight however they were drawn."""

from collections.abc import Iterator, Mapping
from itertools import pairwise, starmap
from typing import Any, NamedTuple

import numpy as np

from hexdesk.grid import Hex, HexRect, Layout
from hexdesk.identity_cache import identity_cache
from hexdesk.model.features import River
from hexdesk.model.map import Map
from hexdesk.model.record_index import keys_per_record, side_key

Banks = tuple[Hex, Hex]
MAX_CACHED_LINES = 16_384  # so that an edit costs only its own line


class RiverOnSides(NamedTuple):
    """A river and the hex sides that it lies on."""

    river: River
    sides: list[Banks]  # (left, right) for each side, from source to mouth


class _HexCrossing(NamedTuple):
    """How a river through centres crosses one hex, by the directions of its upstream and downstream."""

    river: River
    behind: int
    ahead: int

    def corners(self) -> list[int]:
        """The hex's corners along its waterside, going downstream."""
        if self.river.bank == "left":
            return [(self.behind - n) % 6 for n in range((self.behind - self.ahead - 1) % 6 + 1)]
        return [(self.behind + 1 + n) % 6 for n in range((self.ahead - self.behind - 1) % 6 + 1)]


class RiverSides(Mapping[Banks, RiverOnSides]):
    """The river on each side, keyed both ways round. Where two share a side, the rapid one."""

    def __init__(self, rivers: tuple[RiverOnSides, ...]) -> None:
        self._rivers, self.index = rivers, _side_keys(rivers).index

    def __contains__(self, side: Any) -> bool:
        return bool(self.index.at(side_key(*side)))

    def __getitem__(self, side: Banks) -> RiverOnSides:
        there = [self._rivers[index] for index in self.index.at(side_key(*side))]
        if not there:
            raise KeyError(side)
        return max(reversed(there), key=lambda placed: placed.river.rapid)

    def __iter__(self) -> Iterator[Banks]:
        return iter({way for placed in self._rivers for side in placed.sides for way in (side, side[::-1])})

    def __len__(self) -> int:
        return 2 * len(np.unique(self.index.keys))


def rivers_on_sides(hex_map: Map) -> tuple[RiverOnSides, ...]:
    return _rivers_on_sides(hex_map.rivers, hex_map.hex_rect)


def river_sides(hex_map: Map) -> RiverSides:
    return sides_of_rivers(hex_map.rivers, hex_map.hex_rect)


def sides_of_rivers(rivers: tuple[River, ...], hex_rect: HexRect) -> RiverSides:
    return _river_sides(_rivers_on_sides(rivers, hex_rect))


_river_sides = identity_cache(4)(RiverSides)


@keys_per_record
def _side_keys(placed: RiverOnSides) -> Iterator[int]:
    return starmap(side_key, placed.sides)


@identity_cache(4)
def _rivers_on_sides(rivers: tuple[River, ...], hex_rect: HexRect) -> tuple[RiverOnSides, ...]:
    owners = _owners([river for river in rivers if river.through_centres], hex_rect)
    return tuple(
        _through_centres(river, owners, hex_rect.layout)
        if river.through_centres
        else _along_corners(river, hex_rect.layout)
        for river in rivers
    )


def _through_centres(river: River, owners: dict[Hex, _HexCrossing], layout: Layout) -> RiverOnSides:
    """The sides of a river through centres. Other rivers affect them only at its two ends."""
    ends = (owners[river.points[end].hex] for end in (0, -1))
    joins = tuple((end.river is river, end.river.bank, end.behind, end.ahead) for end in ends)
    known = _cache_by_joins(river, layout)
    if joins not in known:
        known[joins] = RiverOnSides(river, list(_beside_centres(river, owners, layout)))
    return known[joins]


@identity_cache(MAX_CACHED_LINES)
def _cache_by_joins(river: River, layout: Layout) -> dict[object, RiverOnSides]:
    return {}


@identity_cache(MAX_CACHED_LINES)
def _hexes(river: River) -> list[Hex]:
    return [point.hex for point in river.points]


@identity_cache(MAX_CACHED_LINES)
def _along_corners(river: River, layout: Layout) -> RiverOnSides:
    return RiverOnSides(river, [layout.banks(a, b) for a, b in pairwise(map(layout.node, river.points))])


def _owners(rivers: list[River], hex_rect: HexRect) -> dict[Hex, _HexCrossing]:
    """For each hex where a river starts or ends, the crossing that any other river there joins."""
    layout = hex_rect.layout
    runs = [(river, _hexes(river)) for river in rivers]
    ends = {hexes[end] for _, hexes in runs for end in (0, -1)}
    outflows = {hexes[0]: layout.direction(hexes[0], hexes[1]) for _, hexes in reversed(runs)}
    owners: dict[Hex, _HexCrossing] = {}
    for river, hexes in (run for run in runs if not ends.isdisjoint(run[1][1:-1])):
        for before, at, after in zip(hexes, hexes[1:], hexes[2:], strict=False):
            if at in ends and at not in owners:
                owners[at] = _HexCrossing(river, layout.direction(at, before), layout.direction(at, after))
    for river, hexes in runs:
        mouth = hexes[-1]
        behind = layout.direction(mouth, hexes[-2])
        ahead = outflows.get(mouth, behind)
        owners.setdefault(
            mouth,
            _HexCrossing(river, behind, _straight_on(hex_rect, mouth, behind) if ahead == behind else ahead),
        )
    for river, hexes in runs:
        ahead = layout.direction(hexes[0], hexes[1])
        owners.setdefault(hexes[0], _HexCrossing(river, _straight_on(hex_rect, hexes[0], ahead), ahead))
    return owners


def _straight_on(hex_rect: HexRect, at: Hex, other_end: int) -> int:
    """Where a river leaves its first or last hex: straight on, but off the map if the hex is at its edge."""
    choices = [(other_end + turn) % 6 for turn in (3, 2, 4, 1, 5)]
    if (
        1 <= at.column - hex_rect.left < hex_rect.columns - 1
        and 1 <= at.row - hex_rect.top < hex_rect.rows - 1
    ):
        return choices[0]
    return next((d for d in choices if hex_rect.layout.neighbour(at, d) not in hex_rect), choices[0])


def _beside_centres(river: River, owners: dict[Hex, _HexCrossing], layout: Layout) -> Iterator[Banks]:
    hexes = _hexes(river)
    last = len(hexes) - 1
    turn = -1 if river.bank == "left" else 1  # the way round a hex that its waterside runs
    for index, at in enumerate(hexes):
        behind = layout.direction(at, hexes[index - 1]) if index else None
        ahead = layout.direction(at, hexes[index + 1]) if index < last else None
        if behind is not None and ahead is not None:
            corners = _HexCrossing(river, behind, ahead).corners()
        elif (owner := owners[at]).river is river and (behind == owner.behind or ahead == owner.ahead):
            corners = owner.corners()
        elif behind is not None:
            corners = _corners_to_join(owner, behind + (turn > 0), turn)
        else:
            assert ahead is not None
            corners = _corners_to_join(owner, ahead + (turn < 0), -turn)[::-1]
        yield from (layout.banks(layout.corner(at, a), layout.corner(at, b)) for a, b in pairwise(corners))


def _corners_to_join(owner: _HexCrossing, start: int, turn: int) -> list[int]:
    """A joining river's corners: round the hex until it meets the waterside of the river that it joins."""
    met = owner.corners()
    corners = [start % 6]
    while corners[-1] not in met:
        corners.append((corners[-1] + turn) % 6)
    return corners
