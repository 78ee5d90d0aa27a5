"""Joins a river along sides to one through centres, or the other way round.

Only rivers of the same kind can share a point, so the new river is converted to the other kind, over the same
sides.
"""

from collections.abc import Iterable
from itertools import pairwise, takewhile

from msgspec.structs import replace

from hexdesk.editing.hit_testing import lines_through
from hexdesk.editing.line_tracing import Run
from hexdesk.grid import Node
from hexdesk.model.features import River
from hexdesk.model.map import Map
from hexdesk.model.river_sides import rivers_on_sides

_MAX_ALONGSIDE = 3  # a river that keeps beside another for more points than this is not meant to join it


def convert_at_junction(hex_map: Map, template: River, run: Run) -> tuple[River, Run] | None:
    """The template and run that a river is converted to, if it ends at one of the other kind; else None."""
    alongside = len(
        list(takewhile(lambda node: _river_nodes_beside(hex_map, node), reversed(run[-_MAX_ALONGSIDE - 1 :])))
    )
    if not 0 < alongside <= min(_MAX_ALONGSIDE, len(run) - 1):
        return None
    layout, approach = hex_map.layout, run[: len(run) - alongside + 1]
    if template.through_centres:
        river = replace(template, points=tuple(map(layout.grid_point, approach)))
        sides = rivers_on_sides(replace(hex_map, rivers=(river,)))[0].sides
        nodes = [layout.side(*sides[0])[0], *(layout.side(*banks)[1] for banks in sides)]
        junctions = _river_nodes_beside(hex_map, approach[-1])
        nearest = min((layout.corner_line(nodes[-1], corner) for corner in junctions), key=len)
        nodes += nearest[1:]
    else:
        lefts = (layout.banks(a, b)[0] for a, b in pairwise(approach))
        nodes = [*map(layout.hex_node, lefts), _river_nodes_beside(hex_map, approach[-1])[0]]
    end = next(index for index, node in enumerate(nodes) if lines_through(hex_map, node, River))
    joined = without_loops(nodes[: end + 1])
    if len(joined) < 2:
        return None
    return replace(template, bank="left", points=(layout.grid_point(joined[0]),)), joined


def _river_nodes_beside(hex_map: Map, node: Node) -> list[Node]:
    """The adjacent nodes of the other kind that a river runs through: a centre's corners, or the reverse."""
    layout = hex_map.layout
    if layout.is_centre(node):
        around = [layout.corner(layout.hex_of(node), index) for index in range(6)]
    else:
        around = list(map(layout.hex_node, layout.hexes_at(node)))
    return [other for other in around if lines_through(hex_map, other, River)]


def without_loops(nodes: Iterable[Node]) -> Run:
    kept: list[Node] = []
    for node in nodes:
        if node in kept:
            del kept[kept.index(node) + 1 :]
        else:
            kept.append(node)
    return tuple(kept)
