"""Edits paths, rivers and cliffs, all handled as runs of nodes.

A cliff is one record for each side, so any one of them stands for the whole run of equal cliffs that it is
in. A run has its high side on the left. A template is a line whose fields, except for its position, are given
to new records.
"""

from collections.abc import Callable, Iterator
from itertools import groupby, pairwise
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from hexdesk.editing.crossings import cliffs_by_side, side_of, sync_crossings
from hexdesk.editing.line_tracing import Run, touches_map
from hexdesk.errors import Refused
from hexdesk.grid import Hex, HexRect, Layout, Node
from hexdesk.identity_cache import identity_cache
from hexdesk.model.features import Cliff, Path, River
from hexdesk.model.map import Map

MapLine = Path | River | Cliff
LineT = TypeVar("LineT", bound=MapLine)


class EditedLine(NamedTuple):
    """The result of editing a line: the new map, and the line as it now is."""

    hex_map: Map
    line: MapLine | None  # None where nothing of it is left


def through_centres(line: MapLine) -> bool:
    return isinstance(line, Path) or (isinstance(line, River) and line.through_centres)


def record_nodes(layout: Layout, line: MapLine) -> Run:
    """The nodes of this one record."""
    if isinstance(line, Path):
        return tuple(map(layout.hex_node, line.hexes))
    if isinstance(line, River):
        return tuple(map(layout.node, line.points))
    return layout.side(line.high, line.low)


def nodes_of(hex_map: Map, line: MapLine) -> Run:
    """The nodes of a line; for a cliff, those of its whole run."""
    return _nodes_of(hex_map.layout, hex_map.cliffs, line)


@identity_cache(16)
def _nodes_of(layout: Layout, cliffs: tuple[Cliff, ...], line: MapLine) -> Run:
    if not isinstance(line, Cliff):
        return record_nodes(layout, line)
    first, *rest = _cliff_run(layout, cliffs, line)
    return (*record_nodes(layout, first), *(record_nodes(layout, part)[1] for part in rest))


def _cliff_run(layout: Layout, cliffs: tuple[Cliff, ...], start: Cliff) -> list[Cliff]:
    """The connected cliffs that are equal to `start` except for their side, in order."""
    by_side, seen = cliffs_by_side(cliffs), {id(start)}

    def onward(last: Cliff, end: int) -> Iterator[Cliff]:
        while True:
            corner = layout.side(last.high, last.low)[end]
            (third,) = set(layout.hexes_at(corner)) - {last.high, last.low}
            for high, low in ((last.high, third), (third, last.low)):
                found = by_side.get(side_of(high, low))
                if found and id(found) not in seen and found == replace(start, high=high, low=low):
                    seen.add(id(found))
                    last = found
                    yield last
                    break
            else:
                return

    ahead = list(onward(start, 1))
    return [*reversed(list(onward(start, 0))), start, *ahead]


def records_along(layout: Layout, template: LineT, run: Run) -> list[LineT]:
    """The records of a line that is like `template` and runs through these nodes."""
    if isinstance(template, Path):
        return [replace(template, hexes=tuple(map(layout.hex_of, run)))]
    if isinstance(template, River):
        return [replace(template, points=tuple(map(layout.grid_point, run)))]
    sides = (layout.banks(a, b) for a, b in pairwise(run))
    return [replace(template, high=high, low=low) for high, low in sides]


def filter_run(run: Run, keep: Callable[[Node, Node], bool]) -> list[Run]:
    """The stretches of a run that are made of the steps for which `keep` is true."""
    stretches = (list(steps) for kept, steps in groupby(pairwise(run), lambda step: keep(*step)) if kept)
    return [(steps[0][0], *(end for _, end in steps)) for steps in stretches]


def step_hexes(layout: Layout, a: Node, b: Node) -> tuple[Hex, Hex]:
    """The two hexes that a step joins, or runs between."""
    return (layout.hex_of(a), layout.hex_of(b)) if layout.is_centre(a) else layout.banks(a, b)


def runs_on_map(hex_rect: HexRect, template: MapLine, run: Run) -> list[Run]:
    """The stretches of a line that the map can hold."""

    def fits(a: Node, b: Node) -> bool:
        if isinstance(template, River) and not template.through_centres:
            return touches_map(hex_rect, a) and touches_map(hex_rect, b)
        one, other = step_hexes(hex_rect.layout, a, b)
        return one in hex_rect and other in hex_rect and hex_rect.layout.adjacent(one, other)

    return filter_run(run, fits)


def redraw_line(hex_map: Map, old: MapLine | None, template: MapLine, *runs: Run) -> EditedLine:
    """The map with `old` (None for a new line) replaced by lines like `template` along these runs."""
    layout = hex_map.layout
    fitting = (piece for run in runs for piece in runs_on_map(hex_map.hex_rect, template, run))
    new = [record for run in fitting for record in records_along(layout, template, run)]
    if isinstance(template, Cliff):
        by_side = {side_of(cliff.high, cliff.low): cliff for cliff in new if isinstance(cliff, Cliff)}
        new = list(by_side.values())
        dropped = set(map(id, _cliff_run(layout, hex_map.cliffs, old) if isinstance(old, Cliff) else ()))
        existing = cliffs_by_side(hex_map.cliffs)
        dropped.update(id(existing[side]) for side in by_side if side in existing)
    else:
        dropped = {id(old)}
    field = {Path: "paths", River: "rivers", Cliff: "cliffs"}[type(template)]
    lines: tuple[MapLine, ...] = getattr(hex_map, field)
    place = next((index for index, line in enumerate(lines) if id(line) in dropped), len(lines))
    kept = [line for line in lines if id(line) not in dropped]
    after = replace(hex_map, **{field: (*kept[:place], *new, *kept[place:])})
    return EditedLine(sync_crossings(hex_map, after), new[0] if new else None)


def reverse_line(hex_map: Map, line: MapLine) -> EditedLine:
    """Reverse a river's flow, or swap a cliff's high side."""
    template = line
    if isinstance(line, River) and line.through_centres:  # so that the water stays on the same sides
        template = replace(line, bank="right" if line.bank == "left" else "left")
    return redraw_line(hex_map, line, template, nodes_of(hex_map, line)[::-1])


def split_line(hex_map: Map, line: Path | River, index: int) -> EditedLine:
    """Split a line in two, so that a stretch can differ from the rest. The result holds the second."""
    run = nodes_of(hex_map, line)
    if not 0 < index < len(run) - 1:
        raise Refused("A line can be split anywhere but at its ends.")
    after, first = redraw_line(hex_map, line, line, run[: index + 1], run[index:])
    lines: tuple[MapLine, ...] = after.paths if isinstance(line, Path) else after.rivers
    return EditedLine(after, next(second for one, second in pairwise(lines) if one is first))
