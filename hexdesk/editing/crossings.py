"""Bridges, fords, ferries and stairs, which come and go with the lines that meet there."""

from collections.abc import Iterable
from functools import reduce
from itertools import compress, starmap
from operator import or_
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from hexdesk.errors import Refused
from hexdesk.grid import Hex
from hexdesk.memo import by_identity, unshared
from hexdesk.model.features import Cliff, Crossing, Path
from hexdesk.model.index import Index, path_hexes, path_sides, side_key
from hexdesk.model.map import Map
from hexdesk.model.rivers import Banks, courses, river_sides

_SECRECY = {"obvious": 0, "hidden": 1, "secret": 2}
_FOLLOWS_WITHIN = 4  # hexes that a named bridge moves along with its river or road


class Gap(NamedTuple):
    """The place for one crossing. A side with both a river and a cliff has two."""

    side: Banks
    cliff: bool


def side_of(a: Hex, b: Hex) -> Banks:
    """One name for a side, whichever way it is crossed."""
    return (a, b) if a < b else (b, a)


def gap_of(crossing: Crossing) -> Gap:
    return Gap(side_of(*crossing.between), crossing.kind == "stairs")


@by_identity(4)
def cliffs_by_side(cliffs: tuple[Cliff, ...]) -> dict[Banks, Cliff]:
    return {side_of(cliff.high, cliff.low): cliff for cliff in cliffs}


@by_identity(4)
def crossings_by_gap(crossings: tuple[Crossing, ...]) -> dict[Gap, Crossing]:
    return {gap_of(crossing): crossing for crossing in crossings}


def _path_over(paths: tuple[Path, ...], side: Banks) -> Path | None:
    """The plainest one wins, and then a road over a trail."""
    there = [paths[index] for index in path_sides(paths).index.at(side_key(*side))]
    return max(
        reversed(there), key=lambda path: (-_SECRECY[path.visibility], path.kind == "road"), default=None
    )


def _barred_sides(paths: tuple[Path, ...], *worlds: Map) -> list[Banks]:
    """The sides where these paths meet a river or a cliff of any of these maps."""
    hexes = path_hexes(paths)
    starts = np.flatnonzero(hexes.owners[:-1] == hexes.owners[1:])
    keys = hexes.values[starts] + hexes.values[starts + 1]
    indexes = (index for world in worlds for index in (river_sides(world).index, _cliff_sides(world.cliffs)))
    starts = starts[reduce(or_, (index.holds(keys) for index in indexes))]
    steps = zip(hexes.values[starts].tolist(), hexes.values[starts + 1].tolist(), strict=True)
    return [side_of(Hex.unpacked(a), Hex.unpacked(b)) for a, b in steps]


@by_identity(4)
def _cliff_sides(cliffs: tuple[Cliff, ...]) -> Index:
    return Index(np.array([side_key(c.high, c.low) for c in cliffs], np.int64), np.arange(len(cliffs)))


def barred(world: Map, gap: Gap) -> bool:
    """Whether there is anything to cross."""
    return gap.side in (cliffs_by_side(world.cliffs) if gap.cliff else river_sides(world))


def gaps_at(world: Map, a: Hex, b: Hex) -> list[Gap]:
    """What a step between two neighbours has to cross."""
    return [gap for cliff in (False, True) if barred(world, gap := Gap(side_of(a, b), cliff))]


def with_crossings(world: Map, paths: Iterable[Path]) -> Map:
    """Adds what these paths need to get over the map's rivers and cliffs."""
    built, paths = crossings_by_gap(world.crossings), tuple(paths)
    new = tuple(
        _usual(world, gap, path)
        for side in dict.fromkeys(_barred_sides(paths, world))
        for gap in gaps_at(world, *side)
        if gap not in built and (path := _path_over(paths, side))
    )
    return replace(world, crossings=world.crossings + new) if new else world


def check_crossing(world: Map, crossing: Crossing, instead_of: Crossing | None = None) -> None:
    """Refuses a crossing that would cross nothing, or stand where another does."""
    gap = gap_of(crossing)
    if instead_of and gap_of(instead_of) == gap:
        return
    if not all(at in world.frame for at in gap.side):
        raise Refused("A crossing needs a hex of the map on each side.")
    if not barred(world, gap):
        raise Refused("Stairs go on a cliff." if gap.cliff else f"A {crossing.kind} goes on a river.")
    if gap in crossings_by_gap(world.crossings):
        raise Refused("There is a crossing here already.")


def settled(before: Map, after: Map, as_they_are: Map | None = None) -> Map:
    """`after`, with its crossings brought into line with what changed since `before`.

    One is built where a path newly meets a river or cliff, so one that the GM deleted stays deleted.
    One goes with its river or cliff; it goes with its path too, unless the GM made it their own.
    None is built where the lines of `as_they_are` meet each other.
    """
    disturbed = sorted(_disturbed(before, after))
    if not disturbed:
        return after
    built = dict(crossings_by_gap(after.crossings))
    gone, new = [], []
    for gap in disturbed:
        was, now, standing = _called_for(before, gap), _called_for(after, gap), built.get(gap)
        if standing is None:
            if now and not was and not (as_they_are and _called_for(as_they_are, gap)):
                built[gap] = now
                new.append(gap)
        elif barred(before, gap) and not barred(after, gap):
            gone.append(built.pop(gap))
        elif was and not now and _same(standing, was):
            del built[gap]
        elif was and now:
            built[gap] = _following(standing, was, now)
    for old in (old for old in gone if old.name or old.kind == "ferry" or old.visibility != "obvious"):
        near = {
            g: after.layout.distance(g.side[0], old.between[0]) for g in new if g.cliff == gap_of(old).cliff
        }
        if near and near[gap := min(near, key=near.__getitem__)] <= _FOLLOWS_WITHIN:
            new.remove(gap)
            built[gap] = replace(old, between=gap.side)
    return (
        after if built == crossings_by_gap(after.crossings) else replace(after, crossings=(*built.values(),))
    )


def _disturbed(before: Map, after: Map) -> set[Gap]:
    """The gaps where a crossing may come, go or change."""
    sides: set[Banks] = set()
    # The edge of the map has a say in where a river through centres ends.
    if before.rivers is not after.rivers or before.frame != after.frame:
        moved = [side for course in unshared(courses(before), courses(after)) for side in course.sides]
        keys = np.fromiter(starmap(side_key, moved), np.int64)
        changed = river_sides(before).index.holds(keys) != river_sides(after).index.holds(keys)
        sides.update(starmap(side_of, compress(moved, changed.tolist())))
    if before.cliffs is not after.cliffs:
        sides.update(cliffs_by_side(before.cliffs).keys() ^ cliffs_by_side(after.cliffs).keys())
    if sides:  # only a path calls for a crossing
        keys = np.fromiter(starmap(side_key, sides), np.int64)
        walked = path_sides(before.paths).index.holds(keys) | path_sides(after.paths).index.holds(keys)
        built = {gap.side for gap in crossings_by_gap(after.crossings)}
        sides = {*compress(sides, walked.tolist()), *(sides & built)}
    if before.paths is not after.paths:
        sides.update(_barred_sides(unshared(before.paths, after.paths), before, after))
    return {gap for side in sides for world in (before, after) for gap in gaps_at(world, *side)}


def _called_for(world: Map, gap: Gap) -> Crossing | None:
    path = _path_over(world.paths, gap.side) if barred(world, gap) else None
    return _usual(world, gap, path) if path else None


def _usual(world: Map, gap: Gap, path: Path) -> Crossing:
    # It is as secret as its path, or it would give the path away.
    bridge = Crossing(kind="bridge", between=gap.side, visibility=path.visibility, found_by=path.found_by)
    if gap.cliff:
        return replace(bridge, kind="stairs")
    wadeable = path.kind == "trail" and not river_sides(world)[gap.side].river.rapid
    return replace(bridge, kind="ford") if wadeable else bridge


def _same(standing: Crossing, usual: Crossing) -> bool:
    return replace(standing, between=usual.between, found_by=usual.found_by) == usual


def _following(standing: Crossing, was: Crossing, now: Crossing) -> Crossing:
    """A crossing whose path changed its kind or its visibility."""
    if was == now:
        return standing
    kind = now.kind if _same(standing, was) else standing.kind
    visibility = now.visibility if standing.visibility == was.visibility else standing.visibility
    return replace(standing, kind=kind, visibility=visibility)
