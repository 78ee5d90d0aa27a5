"""`LineDraft`: a line while it is being drawn or extended."""

from dataclasses import dataclass, replace
from typing import Self

from msgspec import structs

from hexdesk.editing.confluence import convert_at_junction
from hexdesk.editing.lines import Drawn, Line, nodes_of, redraw_line, through_centres
from hexdesk.editing.picking import lines_through
from hexdesk.editing.tracing import Run, extend_run
from hexdesk.grid import Node
from hexdesk.model.features import Cliff, Path, River
from hexdesk.model.map import Map

# Secrecy is not among them, or drawing on from a secret line would show the players where it ends.
_TRAITS = {Path: ("kind",), River: ("size", "rapid"), Cliff: ("feet",)}


@dataclass(frozen=True)
class Sketch:
    """A line that the GM is dragging out, which is not yet on the map."""

    world: Map
    style: Line
    run: Run  # ends at the pointer
    old: Line | None = None  # the line that is being extended
    backwards: bool = False  # drawn against the line's own direction

    @classmethod
    def begun(
        cls, world: Map, style: Line, node: Node, backwards: bool = False, in_hand: object = None
    ) -> Self:
        """Start a line like the template at a node.

        If a line of the same sort has a loose end there, extend it instead. Of several lines there, the
        selected one is preferred.
        """
        here = lines_through(world, node, type(style))
        here = [line for line in here if line is in_hand] or here
        run = nodes_of(world, here[0]) if len(here) == 1 else ()
        if run and node in (run[0], run[-1]):
            if _same_sort(here[0], style):
                return cls.at_end(world, here[0], first=node != run[-1])
            if isinstance(style, River):  # the water keeps flowing one way
                backwards = node == run[0]
        return cls(world, style, (node,), None, backwards)

    @classmethod
    def at_end(cls, world: Map, line: Line, first: bool) -> Self:
        """Start extending a line from its first or its last node."""
        run = nodes_of(world, line)
        return cls(world, line, run[::-1] if first else run, line, first)

    @property
    def nodes(self) -> Run:
        """The run in the line's own direction."""
        return self.run[::-1] if self.backwards else self.run

    @property
    def joined(self) -> bool:
        """Whether it is a river that has run into another."""
        return len(self.run) > 1 and bool(self._rivers_at(self.run[-1]) or self.recast)

    @property
    def recast(self) -> tuple[River, Run] | None:
        """What a river is converted to if it ends at one of the other kind (along sides, through centres)."""
        if not isinstance(self.style, River) or self.backwards or self._rivers_at(self.run[-1]):
            return None
        return convert_at_junction(self.world, self.style, self.run)

    def to(self, node: Node) -> Self:
        """The draft extended to a node."""
        run = extend_run(self.world.frame, self.run, node, loops=not isinstance(self.style, River))
        for index in range(max(1, min(len(run), len(self.run)) - 1), len(run)):
            # A river stops at the first that it meets, though it may start along one.
            if self._rivers_at(run[index]) and not self._rivers_at(run[index - 1]):
                return replace(self, run=run[: index + 1])
        return replace(self, run=run)

    def drawn(self) -> Drawn:
        """Put the line on the map."""
        if len(self.run) < 2 or (self.old and self.nodes == nodes_of(self.world, self.old)):
            return Drawn(self.world, self.old)
        if recast := self.recast:
            return redraw_line(self.world, self.old, *recast)
        if self.old or not isinstance(self.style, River):
            return redraw_line(self.world, self.old, self.style, self.nodes)
        for river in self._rivers_at(self.run[0]):
            if set(self.run) <= set(nodes_of(self.world, river)):
                return _change_stretch(self.world, river, self.style, self.run)
        # Drop the start of a new river where it runs along an existing one.
        first_free = next((i for i, node in enumerate(self.run) if not self._rivers_at(node)), 0)
        return redraw_line(
            self.world, None, self.style, replace(self, run=self.run[max(0, first_free - 1) :]).nodes
        )

    def _rivers_at(self, node: Node) -> list[River]:
        if not isinstance(self.style, River):
            return []
        return [river for river in lines_through(self.world, node, River) if river is not self.old]


def _same_sort(line: Line, template: Line) -> bool:
    return through_centres(line) == through_centres(template) and all(
        getattr(line, trait) == getattr(template, trait) for trait in _TRAITS[type(template)]
    )


def _change_stretch(world: Map, river: River, template: River, stretch: Run) -> Drawn:
    """Give a stretch of a river the template's size and rapids, as when the GM draws along it."""
    if _same_sort(river, template):
        return Drawn(world, river)
    run = nodes_of(world, river)
    first, last = sorted((run.index(stretch[0]), run.index(stretch[-1])))
    new = structs.replace(river, size=template.size, rapid=template.rapid)
    with_stretch, line = redraw_line(world, None, new, run[first : last + 1])
    return Drawn(redraw_line(with_stretch, river, river, run[: first + 1], run[last:]).world, line)
