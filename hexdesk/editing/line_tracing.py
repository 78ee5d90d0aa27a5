"""Works out the run of nodes, all centres or all corners, that a line takes as the GM drags it."""

import math
from collections.abc import Sequence
from itertools import takewhile

from hexdesk.grid import Hex, HexRect, Node

Run = tuple[Node, ...]


def touches_map(hex_rect: HexRect, node: Node) -> bool:
    """Whether a centre is on the map, or a corner belongs to a hex that is."""
    layout = hex_rect.layout
    return any(
        at in hex_rect for at in ([layout.hex_of(node)] if layout.is_centre(node) else layout.hexes_at(node))
    )


def nearest_hex(hex_rect: HexRect, at: Hex) -> Hex:
    y, x = hex_rect.cell(at)
    return hex_rect.hex(min(max(y, 0), hex_rect.rows - 1), min(max(x, 0), hex_rect.columns - 1))


def snap(hex_rect: HexRect, x: float, y: float, centres: bool) -> Node:
    """The centre or the corner of the map that is nearest to a point of the scene."""
    layout = hex_rect.layout
    at = nearest_hex(hex_rect, layout.hex_at(x, y))
    if centres:
        return layout.hex_node(at)
    corners = (layout.corner(at, index) for index in range(6))
    return min(corners, key=lambda corner: math.dist(layout.position(corner), (x, y)))


def straight_run(hex_rect: HexRect, start: Node, end: Node) -> Run:
    """The straightest run between two nodes, both included, that stays on the map."""
    layout = hex_rect.layout
    if layout.is_centre(start):
        hexes = layout.line(layout.hex_of(start), layout.hex_of(end))
        return tuple(dict.fromkeys(layout.hex_node(nearest_hex(hex_rect, at)) for at in hexes))
    run, goal = {start: None}, layout.position(end)

    def free(node: Node) -> bool:
        return node not in run and touches_map(hex_rect, node)

    while end not in run:
        last = next(reversed(run))
        ahead = list(takewhile(free, layout.corner_line(last, end)[1:]))
        if not ahead:  # the map's edge is in the way
            ways = filter(free, layout.corners_beside(last))
            ahead = sorted(ways, key=lambda node: math.dist(layout.position(node), goal))[:1]
        if not ahead:
            break
        run.update(dict.fromkeys(ahead))
    return tuple(run)


def extend_run(hex_rect: HexRect, run: Run, to: Node, loops: bool) -> Run:
    """`run` extended to a node. Going back onto the run shortens it, or with `loops` may close a loop."""
    ahead = straight_run(hex_rect, run[-1], to)[1:]
    reach = 2 * len(ahead) + 1 if loops else len(run) + len(ahead)
    return _append_nodes(run, (to,) if to in run[-reach:] else ahead, reach)


def drag_node(hex_rect: HexRect, run: Run, index: int, to: Node) -> Run:
    """`run` with an inner node dragged to `to`. The further it goes, the more of the line follows it."""
    slack = len(straight_run(hex_rect, run[index], to)) - 1
    if not slack:
        return run
    slack += slack // 2
    if not hex_rect.layout.is_centre(to):
        slack += 1
    first, last = max(0, index - slack), min(len(run) - 1, index + slack)
    out = straight_run(hex_rect, run[first], to)
    detour = (*out[1:], *straight_run(hex_rect, out[-1], run[last])[1:])
    if detour[-1:] != (run[last],):
        return run
    return _append_nodes(run[: first + 1], (*detour, *run[last + 1 :]), 3)


def _append_nodes(run: Run, ahead: Sequence[Node], reach: int) -> Run:
    """`run` with nodes appended. A node that is among the last `reach` cuts the run back to it."""
    nodes = list(run)
    for node in ahead:
        if node in nodes[-reach:]:
            while nodes[-1] != node:
                nodes.pop()
        else:
            nodes.append(node)
    return tuple(nodes)
