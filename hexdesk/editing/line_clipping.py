"""Clips paths, rivers and cliffs at the edge of an area."""

from collections.abc import Iterator

import numpy as np

from hexdesk.editing.area import Area
from hexdesk.editing.line_tracing import Run
from hexdesk.editing.lines import LineT, filter_run, record_nodes, records_along, step_hexes
from hexdesk.grid import Node
from hexdesk.model.record_index import line_hexes


def runs_inside(area: Area, lines: tuple[LineT, ...]) -> Iterator[tuple[LineT, Run]]:
    """The runs that a copy takes.

    A step between centres needs both its hexes; a step along a side, either.
    """
    layout = area.hex_rect.layout

    def is_inside(a: Node, b: Node) -> bool:
        inside = (at in area for at in step_hexes(layout, a, b))
        return all(inside) if layout.is_centre(a) else any(inside)

    for index, wholly_inside in lines_touching(area, lines).items():
        run = record_nodes(layout, lines[index])
        runs = [run] if wholly_inside else filter_run(run, is_inside)
        for piece in runs:
            yield lines[index], piece


def lines_outside(area: Area, lines: tuple[LineT, ...]) -> tuple[LineT, ...]:
    """The lines with every step that touches the area removed."""
    layout = area.hex_rect.layout
    near = lines_touching(area, lines)
    kept = []
    for index, line in enumerate(lines):
        if index not in near:
            kept.append(line)
        elif not near[index]:
            run = record_nodes(layout, line)
            rest = filter_run(run, lambda a, b: not any(at in area for at in step_hexes(layout, a, b)))
            if rest == [run]:
                kept.append(line)
            else:
                kept += [part for piece in rest for part in records_along(layout, line, piece)]
    return tuple(kept)


def lines_touching(area: Area, lines: tuple[LineT, ...]) -> dict[int, bool]:
    """For each line that may touch the area, by its index: whether it is sure to lie wholly inside."""
    if not (lines and area):
        return {}
    runs = line_hexes(lines)
    firsts, cells = np.cumsum(runs.sizes) - runs.sizes, area.hex_rect.cells(runs.values)
    # A hex to spare, since a corner is named after only one of its three.
    top, left = (np.minimum.reduceat(axis, firsts) - 1 for axis in cells)
    bottom, right = (np.maximum.reduceat(axis, firsts) + 2 for axis in cells)
    ys, xs = area.hex_rect.slices(area.bounds)
    near = np.flatnonzero((top < ys.stop) & (bottom > ys.start) & (left < xs.stop) & (right > xs.start))
    found, boxes = {}, np.column_stack([near, top[near], bottom[near], left[near], right[near]])
    for index, y0, y1, x0, x1 in boxes.tolist():
        if count := np.count_nonzero(area.mask[max(y0, 0) : max(y1, 0), max(x0, 0) : max(x1, 0)]):
            found[index] = bool(count == (y1 - y0) * (x1 - x0))
    return found
