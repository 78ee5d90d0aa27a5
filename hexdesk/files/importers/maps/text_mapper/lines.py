"""Reads Text Mapper's roads, rivers and borders, which run through hex centres."""

from itertools import pairwise

from msgspec.structs import replace

from hexdesk.files.importers.common.map_draft import MapDraft
from hexdesk.files.importers.common.snapping import (
    NO_KIND,
    NO_LENGTH,
    add_run,
    count_traced,
    hexes_inside,
    line_template,
    uncovered_stretches,
)
from hexdesk.files.importers.common.vocabulary import line_kind
from hexdesk.files.importers.maps.text_mapper.hexes import caption_label
from hexdesk.files.importers.maps.text_mapper.statements import Caption, LineStatement
from hexdesk.grid import Hex, Layout, Node
from hexdesk.grid.address import MAX_COORDINATE
from hexdesk.model.cartography import Region

# Steps as (across, along) the lanes, in the order that Text Mapper tries them.
_STEPS = ((-1, -1), (0, -1), (1, -1), (1, 0), (0, 1), (-1, 0))
_SHIFTED_STEPS = ((-1, 0), (0, -1), (1, 0), (1, 1), (0, 1), (-1, 1))


def read_lines(draft: MapDraft, lines: list[LineStatement]) -> None:
    layout = draft.hex_rect.layout
    covered: dict[str, set[frozenset[Node]]] = {}
    # Long ones first, so that a main stream stays whole and its tributaries end at it.
    traced = [(_hexes_along(draft, line), line) for line in lines]
    for hexes, line in sorted(traced, key=lambda pair: -len(pair[0])):
        kind = line_kind(line.type)
        run = tuple(map(layout.hex_node, hexes))
        on_map = [at for at in hexes if at in draft.hex_rect]
        description = f"{line.type} from {draft.number(on_map[0])}" if on_map else line.type
        named = False
        if not on_map or len(hexes) < 2:
            draft.report.add(NO_LENGTH, f"{description} {line.label}")
        elif template := line_template(kind):
            for stretch in uncovered_stretches(run, covered.setdefault(str(kind), set())):
                named |= add_run(draft, replace(template, name="" if named else line.label), stretch)
            named = named or _name_existing(draft, str(kind), on_map, line.label)
        elif kind == "border" and hexes[0] == hexes[-1]:
            inside = {*on_map, *hexes_inside(draft, [layout.centre(at) for at in hexes])}
            draft.regions.append(Region(name=line.label, hexes=tuple(sorted(inside))))
            named = True
        else:
            draft.report.add(NO_KIND, description)
        if line.label and on_map and not named:
            middle = on_map[len(on_map) // 2]
            draft.labels.append(caption_label(Caption(line.label), middle))


def _name_existing(draft: MapDraft, kind: str, hexes: list[Hex], name: str) -> bool:
    """Names an unnamed line that covers these hexes, and returns whether there was one.

    In Text Mapper, a label is often a second, short line drawn over the first.
    """
    if not name:
        return False
    for index, path in enumerate(draft.paths):
        if path.kind == kind and not path.name and set(hexes) <= set(path.hexes):
            draft.paths[index] = replace(path, name=name)
            return True
    for index, river in enumerate(draft.rivers):
        if river.size == kind and not river.name and set(hexes) <= {point.hex for point in river.points}:
            draft.rivers[index] = replace(river, name=name)
            return True
    return False


def _hexes_along(draft: MapDraft, line: LineStatement) -> list[Hex]:
    """Every hex of a line, including those between its points."""
    points = [
        Hex(*(min(max(part, -MAX_COORDINATE), MAX_COORDINATE) for part in point)) for point in line.points
    ]
    hexes = points[:1]
    for start, end in pairwise(points):
        count_traced(draft, draft.hex_rect.layout.distance(start, end))
        while hexes[-1] != end:
            hexes.append(_step_towards(draft.hex_rect.layout, hexes[-1], end))
    return hexes


def _step_towards(layout: Layout, at: Hex, end: Hex) -> Hex:
    """The next hex towards `end` by Text Mapper's own rule, which does not give the straight line."""
    is_shifted = layout.parity(at) == (layout.shifted == "odd")
    steps = _SHIFTED_STEPS if is_shifted else _STEPS
    around = ((at.column + (a if layout.flat else b), at.row + (b if layout.flat else a)) for a, b in steps)
    return Hex(*min(around, key=lambda to: (to[0] - end.column) ** 2 + (to[1] - end.row) ** 2))
