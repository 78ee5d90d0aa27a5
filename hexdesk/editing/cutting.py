"""Cutting lines at the edge of an area."""

from collections.abc import Iterator

import numpy as np

from hexdesk.editing.area import Area
from hexdesk.editing.lines import L, own_nodes, pieces, shaped, step_hexes
from hexdesk.editing.tracing import Run
from hexdesk.grid import Node
from hexdesk.model.index import line_hexes


def runs_inside(area: Area, lines: tuple[L, ...]) -> Iterator[tuple[L, Run]]:
    """What a copy takes: a step through centres needs both its hexes, and one along a side either."""
    layout = area.frame.layout

    def taken(a: Node, b: Node) -> bool:
        return (all if layout.is_centre(a) else any)(at in area for at in step_hexes(layout, a, b))

    for index, wholly in covered(area, lines).items():
        run = own_nodes(layout, lines[index])
        yield from ((lines[index], piece) for piece in ([run] if wholly else pieces(run, taken)))


def lines_outside(area: Area, lines: tuple[L, ...]) -> tuple[L, ...]:
    layout, near, left = area.frame.layout, covered(area, lines), []
    for index, line in enumerate(lines):
        if index not in near:
            left.append(line)
        elif not near[index]:
            run = own_nodes(layout, line)
            rest = pieces(run, lambda a, b: not any(at in area for at in step_hexes(layout, a, b)))
            left += (
                [line] if rest == [run] else [part for piece in rest for part in shaped(layout, line, piece)]
            )
    return tuple(left)


def covered(area: Area, lines: tuple[L, ...]) -> dict[int, bool]:
    """For each line that may touch the area, by its index: whether it is sure to lie wholly inside."""
    if not (lines and area):
        return {}
    runs = line_hexes(lines)
    firsts, cells = np.cumsum(runs.sizes) - runs.sizes, area.frame.cells(runs.values)
    # A hex to spare, since a corner is named after only one of its three.
    top, left = (np.minimum.reduceat(axis, firsts) - 1 for axis in cells)
    bottom, right = (np.maximum.reduceat(axis, firsts) + 2 for axis in cells)
    ys, xs = area.frame.slices(area.bounds)
    near = np.flatnonzero((top < ys.stop) & (bottom > ys.start) & (left < xs.stop) & (right > xs.start))
    found, boxes = {}, np.column_stack([near, top[near], bottom[near], left[near], right[near]])
    for index, y0, y1, x0, x1 in boxes.tolist():
        if count := np.count_nonzero(area.mask[max(y0, 0) : max(y1, 0), max(x0, 0) : max(x1, 0)]):
            found[index] = bool(count == (y1 - y0) * (x1 - x0))
    return found
