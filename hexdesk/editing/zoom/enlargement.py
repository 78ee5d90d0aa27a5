"""`Enlargement`: the part of a parent map that is being redrawn at a finer scale."""

import random
from collections.abc import Iterable, Mapping
from functools import cached_property

from hexdesk.editing.line_tracing import nearest_hex
from hexdesk.grid import Hex, HexRect, Layout, Node
from hexdesk.grid.hex_rect import hex_bounds
from hexdesk.model.map import Map
from hexdesk.model.map_nesting import Nesting
from hexdesk.model.terrain import Terrain

_ANCHOR = Hex(0, 0)  # the child's hex at the centre of the first hex shown, until the child is renumbered


def child_rect(parent: Map, hexes: tuple[Hex, ...], across: int) -> HexRect:
    """The rectangle that a child of these hexes needs."""
    return _rect_over(_nesting(parent, hexes, across), hexes)


class Enlargement:
    """A parent's hexes on the child's grid.

    It covers more than the child, which is cut out of it at the end. Everything is worked out from the
    parent's own coordinates, so two children agree wherever they overlap.
    """

    def __init__(
        self, parent: Map, terrains: Mapping[str, Terrain], hexes: tuple[Hex, ...], across: int
    ) -> None:
        self.parent, self.terrains, self.across = parent, terrains, across
        self.layout = parent.layout
        self.nesting = _nesting(parent, hexes, across)
        self.child_rect = child_rect(parent, hexes, across)
        # The parent's hexes that are redrawn. Some may be off the parent.
        self.parent_rect = _bounding_rect(self.layout, hexes, 2, 2)
        self.hex_rect = _rect_over(self.nesting, self.parent_rect)

    def hexes_in(self, parent_hex: Hex) -> list[Hex]:
        """The child's hexes in a parent's hex or astride its sides, from its centre out."""
        x, y = self.nesting.child_node(self.layout.hex_node(parent_hex))
        return [self.layout.hex_of((x + dx, y + dy)) for dx, dy in self.offsets]

    @cached_property
    def offsets(self) -> list[Node]:
        """The nodes of `hexes_in`, from the first of them."""
        nesting = self.nesting
        whole = nesting.with_child_rect(self.hex_rect)
        x, y = self.layout.hex_node(nesting.centre)
        nodes = map(self.layout.hex_node, whole.child_hexes(nesting.hexes[0]))
        return [(node[0] - x, node[1] - y) for node in nodes]

    def spoke(self, start: Hex, end: Hex) -> list[Hex]:
        """The child's hexes between the centres of two neighbours of the parent, both included."""
        return self.nesting.spoke(start, self.layout.direction(start, end))

    def stand_in(self, parent_hex: Hex) -> Hex:
        """The hex itself, or for one off the parent the nearest that is on it."""
        hex_rect = self.parent.hex_rect
        return parent_hex if parent_hex in hex_rect else nearest_hex(hex_rect, parent_hex)

    def terrain(self, parent_hex: Hex) -> Terrain:
        return self.terrains[self.parent.terrain_at(self.stand_in(parent_hex))]

    def is_water(self, child: Map, at: Hex) -> bool:
        return at in child.hex_rect and self.terrains[child.terrain_at(at)].water is not None


def chance_at(*place: object) -> random.Random:
    """Random numbers that are the same for this place of the parent, whichever child is being made."""
    return random.Random(repr(place))


def _nesting(parent: Map, hexes: tuple[Hex, ...], across: int) -> Nesting:
    return Nesting(parent.hex_rect, HexRect(parent.layout, 0, 0, 1, 1), hexes, _ANCHOR, across)


def _rect_over(nesting: Nesting, parent_hexes: Iterable[Hex]) -> HexRect:
    """With a margin, so that lines are seen to leave. It is wider by a side, which a river may run along."""
    layout = nesting.parent_rect.layout
    corners = (nesting.child_node(layout.corner(at, index)) for at in parent_hexes for index in range(6))
    xs, ys = zip(*corners, strict=True)
    wide, tall = (3, 2) if layout.flat else (2, 3)
    first, last = Hex(min(xs) // wide, min(ys) // tall), Hex(max(xs) // wide, max(ys) // tall)
    spare_columns, spare_rows = (1, 2) if layout.flat else (2, 1)
    return _bounding_rect(layout, (first, last), spare_columns, spare_rows)


def _bounding_rect(layout: Layout, hexes: tuple[Hex, ...], spare_columns: int, spare_rows: int) -> HexRect:
    left, top, right, bottom = hex_bounds(hexes)
    left, right = left - spare_columns, right + spare_columns
    top, bottom = top - spare_rows, bottom + spare_rows
    return HexRect(layout, left, top, right - left + 1, bottom - top + 1)
