"""Hit testing: finds what lies at a point of the map."""

import math
from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from hexdesk.editing.add_change_remove import Thing, layer_of
from hexdesk.editing.crossings import CrossingSlot, cliffs_by_side, crossings_by_slot, has_barrier, side_of
from hexdesk.editing.drawings import drawings_at
from hexdesk.editing.lines import LineT, MapLine, record_nodes
from hexdesk.grid import ACROSS, Hex, Layout, Node, Point
from hexdesk.identity_cache import identity_cache
from hexdesk.model import region_nesting
from hexdesk.model.cartography import Label, Region
from hexdesk.model.features import Crossing, Path
from hexdesk.model.map import Map
from hexdesk.model.record_index import path_hexes, river_hexes

_SITE_RADIUS = 0.32 * ACROSS
_PATH_WANDER = 0.34 * ACROSS  # how far from its hexes' centres a path may be drawn
_LETTER_WIDTHS = {"land": 0.62, "water": 0.64, "realm": 0.9, "note": 0.5}  # of a label's size, on average


def things_at(hex_map: Map, point: Point, reach: float) -> list[Thing]:
    """The visible things within `reach` of a point of the scene, topmost first."""
    import shapely  # slow to import, so not at start-up

    layout = hex_map.layout
    at = layout.hex_at(*point)
    near = layout.disc(at, 1)
    target = shapely.Point(point)
    found: list[Thing] = []
    if math.dist(layout.centre(at), point) <= max(reach, _SITE_RADIUS):
        found += reversed(hex_map.sites_at(at))
    labels = reversed(_labels_near(hex_map, point, reach))
    found += [label for label in labels if _label_covers(layout, label, point, reach)]
    found += [c for c in _crossings_around(hex_map, at) if math.dist(middle_of(layout, c), point) <= reach]
    distances = [
        (shapely.LineString(map(layout.position, record_nodes(layout, line))).distance(target), line)
        for line in lines_near(hex_map, near)
    ]
    found += [
        line
        for distance, line in sorted(distances, key=lambda pair: pair[0])
        if distance <= max(reach, _PATH_WANDER * isinstance(line, Path))
    ]
    found += drawings_at(hex_map, point, reach)
    return [thing for thing in found if layer_of(thing) not in hex_map.look.hidden]


def regions_at(hex_map: Map, at: Hex) -> list[Region]:
    return region_nesting.regions_at(hex_map.regions, at)


def slot_near(
    hex_map: Map, point: Point, cliff: bool, but_not: Crossing | None = None
) -> CrossingSlot | None:
    """The nearest free slot of the hex at a point, on a cliff or else on a river.

    The slot that holds `but_not` counts as free.
    """
    layout, built = hex_map.layout, crossings_by_slot(hex_map.crossings)
    at = layout.hex_at(*point)
    for other in sorted(layout.neighbours(at), key=lambda other: math.dist(layout.centre(other), point)):
        slot = CrossingSlot(side_of(at, other), cliff)
        if (
            at in hex_map.hex_rect
            and other in hex_map.hex_rect
            and has_barrier(hex_map, slot)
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
    letter = _LETTER_WIDTHS[label.kind] + label.spacing / 100 + 0.1 * ("capitals" in (label.font or ""))
    width = max(2, *map(len, rows)) * label.size * letter
    sag = width * abs(math.radians(label.curve)) / 8  # of its ends, below or above its middle
    return width, len(rows) * label.size * 1.4 + 2 * sag


def lines_near(hex_map: Map, hexes: Iterable[Hex]) -> list[MapLine]:
    """The paths, rivers and cliffs that are listed under any of these hexes."""
    paths, rivers = path_hexes(hex_map.paths).index, river_hexes(hex_map.rivers).index
    cliffs = cliffs_by_side(hex_map.cliffs)
    found: dict[int, MapLine] = {}
    for at in hexes:
        sides = (side_of(at, other) for other in hex_map.layout.neighbours(at))
        here: list[MapLine] = [
            *(hex_map.paths[index] for index in paths.at(at)),
            *(hex_map.rivers[index] for index in rivers.at(at)),
            *(cliffs[side] for side in sides if side in cliffs),
        ]
        found |= {id(line): line for line in here}
    return list(found.values())


def lines_through(hex_map: Map, node: Node, kind: type[LineT]) -> list[LineT]:
    layout = hex_map.layout
    hexes = [layout.hex_of(node)] if layout.is_centre(node) else layout.hexes_at(node)
    near = (line for line in lines_near(hex_map, hexes) if isinstance(line, kind))
    return [line for line in near if node in _node_set(layout, line)]


def _crossings_around(hex_map: Map, at: Hex) -> Iterator[Crossing]:
    built = crossings_by_slot(hex_map.crossings)
    slots = (
        CrossingSlot(side_of(at, other), cliff)
        for other in hex_map.layout.neighbours(at)
        for cliff in (False, True)
    )
    return (built[slot] for slot in slots if slot in built)


def _labels_near(hex_map: Map, point: Point, reach: float) -> list[Label]:
    x, y, radius = _label_circles(hex_map.labels, hex_map.layout)
    near = np.hypot(x - point[0], y - point[1]) <= radius + 2 * reach
    return [hex_map.labels[index] for index in np.flatnonzero(near).tolist()]


@identity_cache(2)
def _label_circles(labels: tuple[Label, ...], layout: Layout) -> NDArray[np.float64]:
    """The x, y and radius of a circle round each label."""
    circles = [(*label_point(layout, label), math.hypot(*label_size(label)) / 2) for label in labels]
    return np.array(circles).reshape(-1, 3).T


def _label_covers(layout: Layout, label: Label, point: Point, reach: float) -> bool:
    (x, y), (width, height) = label_point(layout, label), label_size(label)
    angle = math.radians(label.angle)
    along = complex(point[0] - x, point[1] - y) * complex(math.cos(angle), -math.sin(angle))
    return abs(along.real) <= max(reach, width / 2) and abs(along.imag) <= max(reach, height / 2)


@identity_cache(256)
def _node_set(layout: Layout, line: MapLine) -> frozenset[Node]:
    return frozenset(record_nodes(layout, line))
