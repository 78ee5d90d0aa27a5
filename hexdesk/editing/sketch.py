"""A line while it is being drawn or extended."""

from dataclasses import dataclass, replace
from typing import Self

from msgspec import structs

from hexdesk.editing.confluence import joining
from hexdesk.editing.lines import Drawn, Line, nodes_of, redrawn, through_centres
from hexdesk.editing.picking import lines_through
from hexdesk.editing.tracing import Run, traced
from hexdesk.grid import Node
from hexdesk.model.features import Cliff, Path, River
from hexdesk.model.map import Map

_TRAITS = {Path: ("kind", "visibility"), River: ("size", "rapid"), Cliff: ("feet",)}


@dataclass(frozen=True)
class Sketch:
    world: Map
    style: Line
    run: Run  # ends at the pointer
    old: Line | None = None  # the line that is being extended
    backwards: bool = False  # drawn against the line's own direction

    @classmethod
    def begun(
        cls, world: Map, style: Line, node: Node, backwards: bool = False, in_hand: object = None
    ) -> Self:
        """A new line like `style`; or more of a like one, where that has a loose end here or is `in_hand`."""
        here = lines_through(world, node, type(style))
        here = [line for line in here if line is in_hand] or here
        if len(here) == 1 and node in ((run := nodes_of(world, here[0]))[0], run[-1]):
            if _alike(here[0], style):
                return cls.at_end(world, here[0], first=node != run[-1])
            if isinstance(style, River):  # the water keeps flowing one way
                backwards = node == run[0]
        return cls(world, style, (node,), None, backwards)

    @classmethod
    def at_end(cls, world: Map, line: Line, first: bool) -> Self:
        run = nodes_of(world, line)
        return cls(world, line, run[::-1] if first else run, line, first)

    @property
    def nodes(self) -> Run:
        """In the line's own direction."""
        return self.run[::-1] if self.backwards else self.run

    @property
    def joined(self) -> bool:
        """Whether it is a river that has run into another."""
        return len(self.run) > 1 and bool(self._rivers_at(self.run[-1]) or self.recast)

    @property
    def recast(self) -> tuple[River, Run] | None:
        """What a river becomes when it ends at one of the other kind: along sides, or through centres."""
        if not isinstance(self.style, River) or self.backwards or self._rivers_at(self.run[-1]):
            return None
        return joining(self.world, self.style, self.run)

    def to(self, node: Node) -> Self:
        run = traced(self.world.frame, self.run, node, loops=not isinstance(self.style, River))
        for index in range(max(1, min(len(run), len(self.run)) - 1), len(run)):
            # A river stops at the first that it meets, though it may set out along one.
            if self._rivers_at(run[index]) and not self._rivers_at(run[index - 1]):
                return replace(self, run=run[: index + 1])
        return replace(self, run=run)

    def drawn(self) -> Drawn:
        if len(self.run) < 2 or (self.old and self.nodes == nodes_of(self.world, self.old)):
            return Drawn(self.world, self.old)
        if recast := self.recast:
            return redrawn(self.world, self.old, *recast)
        if self.old or not isinstance(self.style, River):
            return redrawn(self.world, self.old, self.style, self.nodes)
        for river in self._rivers_at(self.run[0]):
            if set(self.run) <= set(nodes_of(self.world, river)):
                return _restyled(self.world, river, self.style, self.run)
        leaves = next((i for i, node in enumerate(self.run) if not self._rivers_at(node)), 0)
        return redrawn(self.world, None, self.style, replace(self, run=self.run[max(0, leaves - 1) :]).nodes)

    def _rivers_at(self, node: Node) -> list[River]:
        if not isinstance(self.style, River):
            return []
        return [river for river in lines_through(self.world, node, River) if river is not self.old]


def _alike(line: Line, style: Line) -> bool:
    return through_centres(line) == through_centres(style) and all(
        getattr(line, trait) == getattr(style, trait) for trait in _TRAITS[type(style)]
    )


def _restyled(world: Map, river: River, style: River, stretch: Run) -> Drawn:
    """Drawing along a river changes that stretch of it, as to rapids."""
    if _alike(river, style):
        return Drawn(world, river)
    run = nodes_of(world, river)
    first, last = sorted((run.index(stretch[0]), run.index(stretch[-1])))
    new = structs.replace(river, size=style.size, rapid=style.rapid)
    doubled, line = redrawn(world, None, new, run[first : last + 1])
    return Drawn(redrawn(doubled, river, river, run[: first + 1], run[last:]).world, line)
