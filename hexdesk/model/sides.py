"""What a step from one hex to its neighbour follows or crosses."""

from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from hexdesk.grid import Hex, Layout
from hexdesk.memo import by_identity
from hexdesk.model.features import Cliff, Crossing, Path
from hexdesk.model.map import Map
from hexdesk.model.rivers import Banks, Course, courses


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


class Sides(NamedTuple):
    steps: dict[tuple[Hex, Hex], Side]  # only those with something on them
    channels: dict[Hex, frozenset[str]]  # the sizes of calm river in each hex that has one


OPEN = Side()


def sides(world: Map) -> Sides:
    return _sides(world.layout, courses(world), world.paths, world.cliffs, world.crossings)


def bank(course: Course, side: int) -> list[Hex]:
    """The hexes of the left (0) or right (1) bank, from source to mouth."""
    return [at for at, _ in groupby(banks[side] for banks in course.sides)]


@by_identity(4)
def _sides(
    layout: Layout,
    all_courses: list[Course],
    paths: tuple[Path, ...],
    cliffs: tuple[Cliff, ...],
    crossings: tuple[Crossing, ...],
) -> Sides:
    facts: dict[tuple[Hex, Hex], dict[str, object]] = {}
    channels: dict[Hex, frozenset[str]] = {}

    def note(a: Hex, b: Hex, **both_ways: object) -> None:
        facts.setdefault((a, b), {}).update(both_ways)
        facts.setdefault((b, a), {}).update(both_ways)

    # Later notes win: roads over trails, rivers over streams.
    for path in sorted(paths, key=lambda path: path.kind == "road"):
        for a, b in pairwise(path.hexes):
            note(a, b, path=path.kind)
    for course in sorted(all_courses, key=lambda course: course.river.size == "river"):
        size = course.river.size
        for a, b in course.sides:
            note(a, b, river=size, **({"rapids": True} if course.river.rapid else {}))
        if course.river.rapid:
            continue
        for a, b, flows in _boat_steps(course):
            note(a, b, channel=size)
            facts[a, b]["upstream"], facts[b, a]["upstream"] = False, flows
            channels.update({at: channels.get(at, frozenset()) | {size} for at in (a, b)})
        for a, b in _end_sides(course, layout):
            note(a, b, mouth=True)
    for cliff in cliffs:
        note(cliff.high, cliff.low, cliff=Drop(cliff.feet, cliff.dc, down=True))
        facts[cliff.low, cliff.high]["cliff"] = Drop(cliff.feet, cliff.dc, down=False)
    for crossing in crossings:
        opened = {"cliff": None} if crossing.kind == "stairs" else {"rapids": False}
        note(*crossing.between, crossing=crossing.kind, **opened)
    return Sides({step: Side(**known) for step, known in facts.items()}, channels)  # type: ignore[arg-type]


def _boat_steps(course: Course) -> Iterator[tuple[Hex, Hex, bool]]:
    """Each step that a boat can take, and whether the river flows from its first hex to its second."""
    if course.river.through_centres:
        yield from ((a.hex, b.hex, True) for a, b in pairwise(course.river.points))
        return
    yield from ((left, right, False) for left, right in course.sides)
    for side in (0, 1):
        yield from ((a, b, True) for a, b in pairwise(bank(course, side)))


def _end_sides(course: Course, layout: Layout) -> Iterator[Banks]:
    for end in (course.river.points[0], course.river.points[-1]):
        if end.corner:
            a, b, c = layout.hexes_at(layout.node(end))
            yield from ((a, b), (b, c), (c, a))
        else:
            yield from ((end.hex, other) for other in layout.neighbours(end.hex))
