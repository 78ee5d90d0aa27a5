"""The paths, rivers, cliffs and crossings of a child map."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import pairwise

from msgspec.structs import replace

from hexdesk.editing.crossings import CrossingSlot, has_barrier, side_of, slot_of, slots_at, with_crossings
from hexdesk.editing.line_tracing import Run
from hexdesk.editing.lines import LineT, filter_run, record_nodes, records_along, step_hexes
from hexdesk.editing.river_joins import without_loops
from hexdesk.editing.zoom.courses import side_course, straight_course, winding_course
from hexdesk.editing.zoom.enlargement import Enlargement
from hexdesk.grid import Hex, Node
from hexdesk.model.features import Cliff, Crossing, Path, River
from hexdesk.model.map import Map

Course = Callable[[Enlargement, Node, Node], Run]


def with_lines(enlargement: Enlargement, child: Map) -> Map:
    """The child, which has its terrain, with the parent's lines entering and leaving by the same sides."""
    parent = enlargement.parent
    child = replace(
        child,
        paths=tuple(_enlarged(enlargement, parent.paths, straight_course)),
        cliffs=_without_repeats(_enlarged(enlargement, parent.cliffs, side_course)),
    )
    child = _with_rivers(enlargement, child)
    child = replace(child, crossings=tuple(_crossings(enlargement, child)))
    return with_crossings(child, _open_stretches(enlargement))


def _stretches(enlargement: Enlargement, line: Path | River | Cliff) -> list[Run]:
    """The parts of a parent's line that are being redrawn."""

    def is_redrawn(a: Node, b: Node) -> bool:
        return all(at in enlargement.parent_rect for at in step_hexes(enlargement.layout, a, b))

    return filter_run(record_nodes(enlargement.layout, line), is_redrawn)


def _joined(enlargement: Enlargement, stretch: Run, course: Course) -> Run:
    first, *rest = (course(enlargement, *step) for step in pairwise(stretch))
    return (*first, *(node for run in rest for node in run[1:]))


def _enlarged(enlargement: Enlargement, lines: tuple[LineT, ...], course: Course) -> Iterator[LineT]:
    for line in lines:
        for stretch in _stretches(enlargement, line):
            yield from records_along(enlargement.layout, line, _joined(enlargement, stretch, course))


def _without_repeats(cliffs: Iterator[Cliff]) -> tuple[Cliff, ...]:
    return tuple({side_of(cliff.high, cliff.low): cliff for cliff in cliffs}.values())


def _with_rivers(enlargement: Enlargement, child: Map) -> Map:
    layout, parent = enlargement.layout, enlargement.parent
    followed = {side_of(*step) for path in parent.paths for step in pairwise(path.hexes)}
    followed |= {side_of(*crossing.between) for crossing in parent.crossings}
    stretches = [(river, stretch) for river in parent.rivers for stretch in _stretches(enlargement, river)]
    rivers_at = Counter(node for _, stretch in stretches for node in stretch)

    def course(enlargement: Enlargement, a: Node, b: Node) -> Run:
        if not layout.is_centre(a):
            return side_course(enlargement, a, b)
        # A river that wound about a path would need bridges that the parent does not have.
        if side_of(*step_hexes(layout, a, b)) in followed:
            return straight_course(enlargement, a, b)
        return winding_course(enlargement, a, b)

    rivers = []
    for river, stretch in stretches:
        run, whole = _joined(enlargement, stretch, course), record_nodes(layout, river)
        if stretch[0] == whole[0] and rivers_at[stretch[0]] == 1:
            run = _run_to_water(enlargement, child, stretch[::-1], run[::-1])[::-1]
        if stretch[-1] == whole[-1] and rivers_at[stretch[-1]] == 1:
            run = _run_to_water(enlargement, child, stretch, run)
        rivers += records_along(layout, river, run)
    return replace(child, rivers=tuple(rivers))


def _run_to_water(enlargement: Enlargement, child: Map, stretch: Run, run: Run) -> Run:
    """A river's run with its loose end taken to the child's coast, if on the parent it ends by open water."""
    layout = enlargement.layout
    outlet = _outlet(enlargement, stretch)
    if outlet is None:
        return run
    if not layout.is_centre(stretch[-1]):
        far_shore = layout.corner(enlargement.nesting.centre_of(outlet), 0)
        run = without_loops([*run, *layout.corner_line(run[-1], far_shore)])
    elif outlet != layout.hex_of(stretch[-1]):
        run = (*run, *straight_course(enlargement, stretch[-1], layout.hex_node(outlet))[1:])

    def is_wet(node: Node) -> bool:
        hexes = [layout.hex_of(node)] if layout.is_centre(node) else layout.hexes_at(node)
        return any(enlargement.is_water(child, at) for at in hexes)

    while len(run) > 2 and is_wet(run[-1]) and is_wet(run[-2]):
        run = run[:-1]
    return run


def _outlet(enlargement: Enlargement, stretch: Run) -> Hex | None:
    """The parent's hex of water, or off the parent, that a river's end runs out into."""
    layout, (before, end) = enlargement.layout, stretch[-2:]
    if not layout.is_centre(end):
        beyond = [at for at in layout.hexes_at(end) if at not in layout.banks(before, end)]
        beyond += layout.banks(before, end)
    elif enlargement.terrain(layout.hex_of(end)).water:
        return layout.hex_of(end)
    else:
        ahead = layout.direction(layout.hex_of(before), layout.hex_of(end))
        beyond = [layout.neighbour(layout.hex_of(end), ahead + turn) for turn in (0, -1, 1)]
    is_open = (at for at in beyond if at not in enlargement.parent.hex_rect or enlargement.terrain(at).water)
    return next((at for at in is_open if at in enlargement.parent_rect), None)


def _crossings(enlargement: Enlargement, child: Map) -> Iterator[Crossing]:
    """Each of the parent's crossings, where the way between its two hexes meets the river or the cliff."""
    for crossing in enlargement.parent.crossings:
        if all(at in enlargement.parent_rect for at in crossing.between):
            steps = pairwise(enlargement.spoke(*crossing.between))
            over_cliff = slot_of(crossing).cliff
            barred = (step for step in steps if has_barrier(child, CrossingSlot(side_of(*step), over_cliff)))
            for index, step in enumerate(barred):  # two rivers can share a side of the parent
                yield replace(crossing, between=step, name="" if index else crossing.name)


def _open_stretches(enlargement: Enlargement) -> Iterator[Path]:
    """The stretches of the child's paths that crossed nothing on the parent.

    A river taken on to the coast may cut one. Elsewhere, a crossing that the GM left out stays out.
    """
    layout = enlargement.layout
    for path in enlargement.parent.paths:
        for stretch in _stretches(enlargement, path):
            for step in pairwise(map(layout.hex_of, stretch)):
                if not slots_at(enlargement.parent, *step):
                    yield replace(path, hexes=tuple(enlargement.spoke(*step)))
