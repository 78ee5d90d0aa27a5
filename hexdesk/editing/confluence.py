"""Joins a river along sides to one through centres, or the other way round.

Only rivers of one kind share a point. So the newcomer is redrawn as the other kind, over the same sides.
"""

from collections.abc import Iterable
from itertools import pairwise, takewhile

from msgspec.structs import replace

from hexdesk.editing.picking import lines_through
from hexdesk.editing.tracing import Run
from hexdesk.grid import Node
from hexdesk.model.features import River
from hexdesk.model.map import Map
from hexdesk.model.rivers import courses

_ALONGSIDE = 3  # a river that keeps beside another for more points than this is not meant to join it


def joining(world: Map, style: River, run: Run) -> tuple[River, Run] | None:
    """The river that `run` becomes, if it ends at one of the other kind."""
    beside = len(list(takewhile(lambda node: _met(world, node), reversed(run[-_ALONGSIDE - 1 :]))))
    if not 0 < beside <= min(_ALONGSIDE, len(run) - 1):
        return None
    layout, approach = world.layout, run[: len(run) - beside + 1]
    if style.through_centres:
        river = replace(style, points=tuple(map(layout.spot, approach)))
        sides = courses(replace(world, rivers=(river,)))[0].sides
        nodes = [layout.side(*sides[0])[0], *(layout.side(*banks)[1] for banks in sides)]
        met = _met(world, approach[-1])
        nearest = min((layout.corner_line(nodes[-1], corner) for corner in met), key=len)
        nodes += nearest[1:]
    else:
        lefts = (layout.banks(a, b)[0] for a, b in pairwise(approach))
        nodes = [*map(layout.hex_node, lefts), _met(world, approach[-1])[0]]
    end = next(index for index, node in enumerate(nodes) if lines_through(world, node, River))
    joined = _without_loops(nodes[: end + 1])
    return (replace(style, bank="left", points=(layout.spot(joined[0]),)), joined) if joined[1:] else None


def _met(world: Map, node: Node) -> list[Node]:
    """The points of rivers that are a hex's corners, given its centre; or the centres round a corner."""
    layout = world.layout
    if layout.is_centre(node):
        around = [layout.corner(layout.hex_of(node), index) for index in range(6)]
    else:
        around = list(map(layout.hex_node, layout.hexes_at(node)))
    return [other for other in around if lines_through(world, other, River)]


def _without_loops(nodes: Iterable[Node]) -> Run:
    kept: list[Node] = []
    for node in nodes:
        kept = kept[: kept.index(node) + 1] if node in kept else [*kept, node]
    return tuple(kept)
