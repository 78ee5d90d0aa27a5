"""Clips paths, rivers and cliffs at the edge of an area."""

from collections.abc import Iterator

import numpy as np

from hexdesk.editing.area import Area
from hexdesk.editing.lines import LineT, own_nodes, pieces, shaped, step_hexes
from hexdesk.editing.tracing import Run
from hexdesk.grid import Node
from hexdesk.model.index import line_hexes


def runs_inside(area: Area, lines: tuple[LineT, ...]) -> Iterator[tuple[LineT, Run]]:
    """The runs that a copy takes.

    A step between centres needs both its hexes; a step along a side, either.
    """
    layout = area.frame.layout

    def is_inside(a: Node, b: Node) -> bool:
        inside = (at in area for at in step_hexes(layout, a, b))
        return all(inside) if layout.is_centre(a) else any(inside)

    for index, wholly_inside in lines_touching(area, lines).items():
        run = own_nodes(layout, lines[index])
        runs = [run] if wholly_inside else pieces(run, is_inside)
        for piece in runs:
            yield lines[index], piece


def lines_outside(area: Area, lines: tuple[LineT, ...]) -> tuple[LineT, ...]:
    """The lines with every step that touches the area removed."""
    layout = area.frame.layout
    near = lines_touching(area, lines)
    kept = []
    for index, line in enumerate(lines):
        if index not in near:
            kept.append(line)
        elif not near[index]:
            run = own_nodes(layout, line)
            rest = pieces(run, lambda a, b: not any(at in area for at in step_hexes(layout, a, b)))
            if rest == [run]:
                kept.append(line)
            else:
                kept += [part for piece in rest for part in shaped(layout, line, piece)]
    return tuple(kept)


def lines_touching(area: Area, lines: tuple[LineT, ...]) -> dict[int, bool]:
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
