"""Bridges, fords, ferries and stairs, which come and go with the lines that meet there."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from hexdesk.errors import Refused
from hexdesk.grid import Hex
from hexdesk.memo import by_identity
from hexdesk.model.features import Cliff, Crossing, Path
from hexdesk.model.map import Map
from hexdesk.model.rivers import MOST_LINES_KEPT, Banks, courses, river_sides

T = TypeVar("T")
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


@by_identity(4)
def _paths_by_side(paths: tuple[Path, ...]) -> dict[Banks, Path]:
    # The plainest path wins, and then a road over a trail.
    ranked = sorted(paths, key=lambda path: (-_SECRECY[path.visibility], path.kind == "road"))
    found: dict[Banks, Path] = {}
    for path in ranked:
        found |= _own_sides(path)
    return found


@by_identity(MOST_LINES_KEPT)
def _own_sides(path: Path) -> dict[Banks, Path]:
    return dict.fromkeys(map(side_of, path.hexes, path.hexes[1:]), path)


def barred(world: Map, gap: Gap) -> bool:
    """Whether there is anything to cross."""
    return gap.side in (cliffs_by_side(world.cliffs) if gap.cliff else river_sides(world))


def gaps_at(world: Map, a: Hex, b: Hex) -> list[Gap]:
    """What a step between two neighbours has to cross."""
    return [gap for cliff in (False, True) if barred(world, gap := Gap(side_of(a, b), cliff))]


def with_crossings(world: Map, paths: Iterable[Path]) -> Map:
    """Adds what these paths need to get over the map's rivers and cliffs."""
    built = crossings_by_gap(world.crossings)
    rivers, cliffs = river_sides(world), cliffs_by_side(world.cliffs)
    new = tuple(
        _usual(world, gap, path)
        for side, path in _paths_by_side(tuple(paths)).items()
        if side in rivers or side in cliffs
        for gap in gaps_at(world, *side)
        if gap not in built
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


def _disturbed(before: Map, after: Map) -> Iterator[Gap]:
    sides: set[Banks] = set()
    # The edge of the map has a say in where a river through centres ends.
    if before.rivers is not after.rivers or before.frame != after.frame:
        was, now = river_sides(before), river_sides(after)
        moved = (side for course in _unshared(courses(before), courses(after)) for side in course.sides)
        sides.update(side_of(*side) for side in moved if (side in was) != (side in now))
    if before.cliffs is not after.cliffs:
        sides.update(cliffs_by_side(before.cliffs).keys() ^ cliffs_by_side(after.cliffs).keys())
    if before.paths is not after.paths:
        sides.update(*map(_own_sides, _unshared(before.paths, after.paths)))
    if not sides:
        return
    # Nothing can change at a gap where there neither was nor is anything to cross.
    rivers = river_sides(before), river_sides(after)
    cliffs = cliffs_by_side(before.cliffs), cliffs_by_side(after.cliffs)
    for cliff, (old, new) in ((False, rivers), (True, cliffs)):
        yield from (Gap(side, cliff) for side in sides if side in old or side in new)


def _unshared(a: Sequence[T], b: Sequence[T]) -> list[T]:
    kept = set(map(id, a)) & set(map(id, b))
    return [item for item in (*a, *b) if id(item) not in kept]


def _called_for(world: Map, gap: Gap) -> Crossing | None:
    path = _paths_by_side(world.paths).get(gap.side) if barred(world, gap) else None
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
