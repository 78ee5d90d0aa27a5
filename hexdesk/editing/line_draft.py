"""`LineDraft`: a line while it is being drawn or extended."""

from dataclasses import dataclass, replace
from typing import Self

from msgspec import structs

from hexdesk.editing.hit_testing import lines_through
from hexdesk.editing.line_tracing import Run, extend_run
from hexdesk.editing.lines import EditedLine, MapLine, nodes_of, redraw_line, through_centres
from hexdesk.editing.river_joins import convert_at_junction
from hexdesk.grid import Node
from hexdesk.model.features import Cliff, Path, River
from hexdesk.model.map import Map

# Secrecy is not among them, or drawing on from a secret line would show the players where it ends.
_TRAITS = {Path: ("kind",), River: ("size", "rapid"), Cliff: ("feet",)}


@dataclass(frozen=True)
class LineDraft:
    """A line that the GM is dragging out, which is not yet on the map."""

    hex_map: Map
    template: MapLine
    run: Run  # ends at the pointer
    old: MapLine | None = None  # the line that is being extended
    backwards: bool = False  # drawn against the line's own direction

    @classmethod
    def begin(
        cls, hex_map: Map, template: MapLine, node: Node, backwards: bool = False, selected: object = None
    ) -> Self:
        """Start a line like the template at a node.

        If a line of the same sort has a loose end there, extend it instead. Of several lines there, the
        selected one is preferred.
        """
        here = lines_through(hex_map, node, type(template))
        here = [line for line in here if line is selected] or here
        run = nodes_of(hex_map, here[0]) if len(here) == 1 else ()
        if run and node in (run[0], run[-1]):
            if _same_sort(here[0], template):
                return cls.at_end(hex_map, here[0], first=node != run[-1])
            if isinstance(template, River):  # the water keeps flowing one way
                backwards = node == run[0]
        return cls(hex_map, template, (node,), None, backwards)

    @classmethod
    def at_end(cls, hex_map: Map, line: MapLine, first: bool) -> Self:
        """Start extending a line from its first or its last node."""
        run = nodes_of(hex_map, line)
        return cls(hex_map, line, run[::-1] if first else run, line, first)

    @property
    def nodes(self) -> Run:
        """The run in the line's own direction."""
        return self.run[::-1] if self.backwards else self.run

    @property
    def has_joined(self) -> bool:
        """Whether it is a river that has run into another."""
        return len(self.run) > 1 and bool(self._rivers_at(self.run[-1]) or self.converted)

    @property
    def converted(self) -> tuple[River, Run] | None:
        """What a river is converted to if it ends at one of the other kind (along sides, through centres)."""
        if not isinstance(self.template, River) or self.backwards or self._rivers_at(self.run[-1]):
            return None
        return convert_at_junction(self.hex_map, self.template, self.run)

    def extend_to(self, node: Node) -> Self:
        """The draft extended to a node."""
        run = extend_run(self.hex_map.hex_rect, self.run, node, loops=not isinstance(self.template, River))
        for index in range(max(1, min(len(run), len(self.run)) - 1), len(run)):
            # A river stops at the first that it meets, though it may start along one.
            if self._rivers_at(run[index]) and not self._rivers_at(run[index - 1]):
                return replace(self, run=run[: index + 1])
        return replace(self, run=run)

    def apply(self) -> EditedLine:
        """Put the line on the map."""
        if len(self.run) < 2 or (self.old and self.nodes == nodes_of(self.hex_map, self.old)):
            return EditedLine(self.hex_map, self.old)
        if recast := self.converted:
            return redraw_line(self.hex_map, self.old, *recast)
        if self.old or not isinstance(self.template, River):
            return redraw_line(self.hex_map, self.old, self.template, self.nodes)
        for river in self._rivers_at(self.run[0]):
            if set(self.run) <= set(nodes_of(self.hex_map, river)):
                return _change_stretch(self.hex_map, river, self.template, self.run)
        # Drop the start of a new river where it runs along an existing one.
        first_free = next((i for i, node in enumerate(self.run) if not self._rivers_at(node)), 0)
        return redraw_line(
            self.hex_map, None, self.template, replace(self, run=self.run[max(0, first_free - 1) :]).nodes
        )

    def _rivers_at(self, node: Node) -> list[River]:
        if not isinstance(self.template, River):
            return []
        return [river for river in lines_through(self.hex_map, node, River) if river is not self.old]


def _same_sort(line: MapLine, template: MapLine) -> bool:
    return through_centres(line) == through_centres(template) and all(
        getattr(line, trait) == getattr(template, trait) for trait in _TRAITS[type(template)]
    )


def _change_stretch(hex_map: Map, river: River, template: River, stretch: Run) -> EditedLine:
    """Give a stretch of a river the template's size and rapids, as when the GM draws along it."""
    if _same_sort(river, template):
        return EditedLine(hex_map, river)
    run = nodes_of(hex_map, river)
    first, last = sorted((run.index(stretch[0]), run.index(stretch[-1])))
    new = structs.replace(river, size=template.size, rapid=template.rapid)
    with_stretch, line = redraw_line(hex_map, None, new, run[first : last + 1])
    return EditedLine(redraw_line(with_stretch, river, river, run[: first + 1], run[last:]).hex_map, line)
