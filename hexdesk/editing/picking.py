"""Hit testing: finds what lies at a point of the map."""

import math
from collections.abc import Iterable, Iterator

import numpy as np
import shapely
from numpy.typing import NDArray

from hexdesk.editing.crossings import Gap, barred, cliffs_by_side, crossings_by_slot, side_of
from hexdesk.editing.lines import Line, LineT, own_nodes
from hexdesk.editing.things import Thing, layer_of
from hexdesk.grid import ACROSS, Hex, Layout, Node, Point
from hexdesk.memo import by_identity
from hexdesk.model.cartography import Label, Region
from hexdesk.model.features import Crossing
from hexdesk.model.index import path_hexes, river_hexes
from hexdesk.model.map import Map

_SITE_RADIUS = 0.32 * ACROSS
_LETTER_WIDTHS = {"land": 0.66, "water": 0.66, "realm": 0.98, "note": 0.54}  # of a label's size, on average


def things_at(world: Map, point: Point, reach: float) -> list[Thing]:
    """The visible things within `reach` of a point of the scene, topmost first."""
    layout = world.layout
    at = layout.hex_at(*point)
    near = layout.disc(at, 1)
    target = shapely.Point(point)
    found: list[Thing] = []
    if math.dist(layout.centre(at), point) <= max(reach, _SITE_RADIUS):
        found += reversed(world.sites_at(at))
    labels = reversed(_labels_near(world, point, reach))
    found += [label for label in labels if _label_covers(layout, label, point, reach)]
    found += [c for c in _crossings_around(world, at) if math.dist(middle_of(layout, c), point) <= reach]
    distances = [
        (shapely.LineString(map(layout.position, own_nodes(layout, line))).distance(target), line)
        for line in lines_near(world, near)
    ]
    found += [line for distance, line in sorted(distances, key=lambda pair: pair[0]) if distance <= reach]
    return [thing for thing in found if layer_of(thing) not in world.look.hidden]


def regions_at(world: Map, at: Hex) -> list[Region]:
    return [region for region in reversed(world.regions) if at in _members(region)]


def gap_near(world: Map, point: Point, cliff: bool, but_not: Crossing | None = None) -> Gap | None:
    """The nearest free slot of the hex at a point, on a cliff or else on a river.

    The slot that holds `but_not` counts as free.
    """
    layout, built = world.layout, crossings_by_slot(world.crossings)
    at = layout.hex_at(*point)
    for other in sorted(layout.neighbours(at), key=lambda other: math.dist(layout.centre(other), point)):
        slot = Gap(side_of(at, other), cliff)
        if (
            at in world.frame
            and other in world.frame
            and barred(world, slot)
            and built.get(slot) in (None, but_not)
        ):
            return slot
    return None


def middle_of(layout: Layout, crossing: Crossing) -> Point:
    (ax, ay), (bx, by) = map(layout.centre, crossing.between)
    return (ax + bx) / 2, (ay + by) / 2


def label_point(layout: Layout, label: Label) -> Point:
    x, y = layout.centre(label.at)
    return x + label.offset[0], y + label.offset[1]


def label_size(label: Label) -> tuple[float, float]:
    """An estimate of a label's width and height, made without a font."""
    rows = label.text.splitlines() or [""]
    return max(2, *map(len, rows)) * label.size * _LETTER_WIDTHS[label.kind], len(rows) * label.size * 1.4


def lines_near(world: Map, hexes: Iterable[Hex]) -> list[Line]:
    """The paths, rivers and cliffs that are listed under any of these hexes."""
    paths, rivers = path_hexes(world.paths).index, river_hexes(world.rivers).index
    cliffs = cliffs_by_side(world.cliffs)
    found: dict[int, Line] = {}
    for at in hexes:
        sides = (side_of(at, other) for other in world.layout.neighbours(at))
        here: list[Line] = [
            *(world.paths[index] for index in paths.at(at)),
            *(world.rivers[index] for index in rivers.at(at)),
            *(cliffs[side] for side in sides if side in cliffs),
        ]
        found |= {id(line): line for line in here}
    return list(found.values())


def lines_through(world: Map, node: Node, kind: type[LineT]) -> list[LineT]:
    layout = world.layout
    hexes = [layout.hex_of(node)] if layout.is_centre(node) else layout.hexes_at(node)
    near = (line for line in lines_near(world, hexes) if isinstance(line, kind))
    return [line for line in near if node in _node_set(layout, line)]


def _crossings_around(world: Map, at: Hex) -> Iterator[Crossing]:
    built = crossings_by_slot(world.crossings)
    slots = (
        Gap(side_of(at, other), cliff) for other in world.layout.neighbours(at) for cliff in (False, True)
    )
    return (built[slot] for slot in slots if slot in built)


def _labels_near(world: Map, point: Point, reach: float) -> list[Label]:
    x, y, radius = _label_circles(world.labels, world.layout)
    near = np.hypot(x - point[0], y - point[1]) <= radius + 2 * reach
    return [world.labels[index] for index in np.flatnonzero(near).tolist()]


@by_identity(2)
def _label_circles(labels: tuple[Label, ...], layout: Layout) -> NDArray[np.float64]:
    """The x, y and radius of a circle round each label."""
    circles = [(*label_point(layout, label), math.hypot(*label_size(label)) / 2) for label in labels]
    return np.array(circles).reshape(-1, 3).T


def _label_covers(layout: Layout, label: Label, point: Point, reach: float) -> bool:
    (x, y), (width, height) = label_point(layout, label), label_size(label)
    angle = math.radians(label.angle)
    along = complex(point[0] - x, point[1] - y) * complex(math.cos(angle), -math.sin(angle))
    return abs(along.real) <= max(reach, width / 2) and abs(along.imag) <= max(reach, height / 2)


@by_identity(256)
def _node_set(layout: Layout, line: Line) -> frozenset[Node]:
    return frozenset(own_nodes(layout, line))


@by_identity(256)
def _members(region: Region) -> frozenset[Hex]:
    return frozenset(region.hexes)
