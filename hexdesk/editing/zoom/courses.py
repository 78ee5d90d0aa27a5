"""The course on a child map of one step of the parent's lines: between two centres, or along a side."""

import math
from itertools import pairwise

from hexdesk.editing.line_tracing import Run
from hexdesk.editing.river_joins import without_loops
from hexdesk.editing.zoom.enlargement import Enlargement, chance_at
from hexdesk.grid import ACROSS, Hex, Layout, Node

_SWING = 0.11  # the furthest that a line along a side strays from it, in the parent's hexes


def straight_course(enlargement: Enlargement, start: Node, end: Node) -> Run:
    """The shortest way between two centres of the parent."""
    layout = enlargement.layout
    return tuple(map(layout.hex_node, enlargement.spoke(layout.hex_of(start), layout.hex_of(end))))


def winding_course(enlargement: Enlargement, start: Node, end: Node) -> Run:
    """A way between two centres of the parent that winds, but still passes the middle of their side."""
    layout = enlargement.layout
    first, last = layout.hex_of(start), layout.hex_of(end)
    hexes = [*_out_to_side(enlargement, first, last), *reversed(_out_to_side(enlargement, last, first))]
    return without_loops(map(layout.hex_node, hexes))


def _out_to_side(enlargement: Enlargement, own: Hex, other: Hex) -> list[Hex]:
    """From a hex's centre to the middle of one side, with a bend.

    The first step is straight, so that lines meet at the centre as they do on the parent. All the bends in
    one hex are to the same hand, so they cannot touch.
    """
    layout, length = enlargement.layout, enlargement.across // 2 - 1
    direction, chance = layout.direction(own, other), chance_at(own, other)
    hand = chance_at(own).choice((-1, 1))
    depth = chance.randint(1, (length + 1) // 3) if length >= 2 and chance.random() < 0.8 else 0
    # A step out and a step back together go one hex ahead.
    turns = [0] * (length - depth)
    if depth:
        ahead = turns[1:]
        out, back = [hand] * depth + ahead[::2], [-hand] * depth + ahead[1::2]
        turns = [*chance.sample(out, len(out)), 0, *chance.sample(back, len(back))]
    run = [enlargement.nesting.centre_of(own)]
    for turn in (0, *turns):
        run.append(layout.neighbour(run[-1], direction + turn))
    return run


def side_course(enlargement: Enlargement, start: Node, end: Node) -> Run:
    """The child's corners between two corners of the parent. A river and a cliff there have the same."""
    if end < start:
        return side_course(enlargement, end, start)[::-1]
    layout = enlargement.layout
    left, right = layout.banks(start, end)
    heading = end[0] - start[0], end[1] - start[1]
    first, last = child_corner(enlargement, start), child_corner(enlargement, end)
    spoke = enlargement.spoke(left, right)
    middle = layout.side(*spoke[enlargement.across // 2 : enlargement.across // 2 + 2])
    # Leaving each corner as the parent's side does keeps apart the three lines that can meet there.
    after_first = first[0] + heading[0], first[1] + heading[1]
    before_last = last[0] - heading[0], last[1] - heading[1]
    swing = chance_at(start, end).uniform(-_SWING, _SWING) * enlargement.across * ACROSS
    return without_loops(
        [
            first,
            *_bowed_line(layout, after_first, middle[0], swing),
            *_bowed_line(layout, middle[1], before_last, -swing),
            last,
        ]
    )


def child_corner(enlargement: Enlargement, corner: Node) -> Node:
    """The child's corner that stands for one of the parent's: the nearest whose sides run the same ways."""
    layout = enlargement.layout
    centre = layout.hex_node(layout.grid_point(corner).hex)
    reach = 3 * round((enlargement.across - 1) / 3) + 1
    x, y = enlargement.nesting.child_node(centre)
    return x + (corner[0] - centre[0]) * reach, y + (corner[1] - centre[1]) * reach


def _bowed_line(layout: Layout, start: Node, end: Node, swing: float) -> list[Node]:
    """The corners from one to another, by way of a point `swing` to one side if there is room for that."""
    # Worked out beside hex 0,0, so that rounding settles ties alike wherever the line is.
    (zero_x, zero_y), (x, y) = layout.hex_node(Hex(0, 0)), layout.hex_node(layout.grid_point(start).hex)
    dx, dy = x - zero_x, y - zero_y
    stops = [(start[0] - dx, start[1] - dy), (end[0] - dx, end[1] - dy)]
    (ax, ay), (bx, by) = map(layout.position, stops)
    if (length := math.dist((ax, ay), (bx, by))) > 2 * ACROSS:
        aside = swing / length
        stops.insert(
            1, layout.corner_at((ax + bx) / 2 - (by - ay) * aside, (ay + by) / 2 + (bx - ax) * aside)
        )
    return [(x + dx, y + dy) for stretch in pairwise(stops) for x, y in layout.corner_line(*stretch)]
