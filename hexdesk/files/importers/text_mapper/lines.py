"""Text Mapper's roads and rivers, which run through centres."""

from itertools import pairwise

from msgspec.structs import replace

from hexdesk.files.importers.draft import Draft
from hexdesk.files.importers.snapping import (
    NO_KIND,
    NO_LENGTH,
    add_run,
    fresh_stretches,
    hexes_inside,
    spend,
    style_of,
)
from hexdesk.files.importers.text_mapper.hexes import lettered
from hexdesk.files.importers.text_mapper.statements import Caption, Line
from hexdesk.files.importers.vocabulary import line_kind
from hexdesk.grid import Hex, Layout, Node
from hexdesk.grid.address import FARTHEST
from hexdesk.model.cartography import Region

# Steps as (across, along) the lanes, in the order that Text Mapper tries them: unshifted, then shifted.
_STEPS = (
    ((-1, -1), (0, -1), (1, -1), (1, 0), (0, 1), (-1, 0)),
    ((-1, 0), (0, -1), (1, 0), (1, 1), (0, 1), (-1, 1)),
)


def read_lines(draft: Draft, lines: list[Line]) -> None:
    layout = draft.frame.layout
    taken: dict[str, set[frozenset[Node]]] = {}
    # Long ones first, so that a main stream stays whole and its tributaries end at it.
    for hexes, line in sorted(
        ((_filled(draft, line), line) for line in lines), key=lambda each: -len(each[0])
    ):
        kind = line_kind(line.type)
        run = tuple(map(layout.hex_node, hexes))
        shown = [at for at in hexes if at in draft.frame]
        what = f"{line.type} from {draft.number(shown[0])}" if shown else line.type
        named = False
        if not shown or len(hexes) < 2:
            draft.report.add(NO_LENGTH, f"{what} {line.label}")
        elif style := style_of(kind):
            for stretch in fresh_stretches(run, taken.setdefault(str(kind), set())):
                named |= add_run(draft, replace(style, name="" if named else line.label), stretch)
            named = named or _name_existing(draft, str(kind), shown, line.label)
        elif kind == "border" and hexes[0] == hexes[-1]:
            inside = {*shown, *hexes_inside(draft, [layout.centre(at) for at in hexes])}
            draft.regions.append(Region(name=line.label, hexes=tuple(sorted(inside))))
            named = True
        else:
            draft.report.add(NO_KIND, what)
        if line.label and shown and not named:
            middle = shown[len(shown) // 2]
            draft.labels.append(lettered(Caption(line.label), middle))


def _name_existing(draft: Draft, kind: str, hexes: list[Hex], name: str) -> bool:
    """A label is often a second, short line over the first."""
    for index, path in enumerate(draft.paths if name else ()):
        if path.kind == kind and not path.name and set(hexes) <= set(path.hexes):
            draft.paths[index] = replace(path, name=name)
            return True
    for index, river in enumerate(draft.rivers if name else ()):
        if river.size == kind and not river.name and set(hexes) <= {point.hex for point in river.points}:
            draft.rivers[index] = replace(river, name=name)
            return True
    return False


def _filled(draft: Draft, line: Line) -> list[Hex]:
    points = [Hex(*(min(max(part, -FARTHEST), FARTHEST) for part in point)) for point in line.points]
    hexes = points[:1]
    for start, end in pairwise(points):
        spend(draft, draft.frame.layout.distance(start, end))
        while hexes[-1] != end:
            hexes.append(_towards(draft.frame.layout, hexes[-1], end))
    return hexes


def _towards(layout: Layout, at: Hex, end: Hex) -> Hex:
    """Text Mapper's own way of joining distant points, which is not the straight line."""
    steps = _STEPS[layout.parity(at) == (layout.shifted == "odd")]
    around = ((at.column + (a if layout.flat else b), at.row + (b if layout.flat else a)) for a, b in steps)
    return Hex(*min(around, key=lambda to: (to[0] - end.column) ** 2 + (to[1] - end.row) ** 2))
