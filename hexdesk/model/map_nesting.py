"""The geometry between a child map and its parent: which hexes of one lie over which of the other."""

import math
from dataclasses import dataclass

from msgspec.structs import replace

from hexdesk.grid import ACROSS, Hex, HexRect, Node
from hexdesk.identity_cache import identity_cache
from hexdesk.model.campaign import Campaign
from hexdesk.model.map import Map, MapParent

_TIE = ACROSS / 1e6  # two distances in the scene that differ by less than this are equal


@dataclass(frozen=True)
class Nesting:
    """How a child map lies over its parent. The child's lattice is the parent's, `across` times as fine.

    A child is a rectangle, so it also has parts of the hexes round those that it shows.
    """

    parent_rect: HexRect
    child_rect: HexRect
    hexes: tuple[Hex, ...]  # the parent's hexes that the child shows
    centre: Hex  # the child's hex at the centre of `hexes[0]`
    across: int

    def with_child_rect(self, child_rect: HexRect) -> "Nesting":
        return Nesting(self.parent_rect, child_rect, self.hexes, self.centre, self.across)

    def child_node(self, parent_node: Node) -> Node:
        """Where a centre or a corner of the parent is on the child's lattice."""
        parent_x, parent_y = self.parent_rect.layout.hex_node(self.hexes[0])
        x, y = self.child_rect.layout.hex_node(self.centre)
        return x + (parent_node[0] - parent_x) * self.across, y + (parent_node[1] - parent_y) * self.across

    def centre_of(self, parent_hex: Hex) -> Hex:
        """The child's hex at the centre of a parent's hex. It may be off the child."""
        return self.child_rect.layout.hex_of(self.child_node(self.parent_rect.layout.hex_node(parent_hex)))

    def side_of(self, parent_hex: Hex, direction: int) -> Hex:
        """The child's hex at the middle of a side of a parent's hex. It may be off the child.

        It lies astride the side if `across` is even, and just inside it otherwise.
        """
        return self.spoke(parent_hex, direction)[self.across // 2]

    def spoke(self, parent_hex: Hex, direction: int) -> list[Hex]:
        """The child's hexes from the centre of a parent's hex to that of its neighbour, both included."""
        run = [self.centre_of(parent_hex)]
        for _ in range(self.across):
            run.append(self.child_rect.layout.neighbour(run[-1], direction))
        return run

    def parent_hexes_under(self, child_hex: Hex) -> list[Hex]:
        """The parent's hex that a child's hex lies in; two or three if it is astride a side or a corner."""
        layout = self.parent_rect.layout
        parent_x, parent_y = layout.centre(self.hexes[0])
        centre_x, centre_y = self.child_rect.layout.centre(self.centre)
        x, y = self.child_rect.layout.centre(child_hex)
        point = parent_x + (x - centre_x) / self.across, parent_y + (y - centre_y) / self.across
        nearest = layout.hex_at(*point)
        least = math.dist(layout.centre(nearest), point)
        around = sorted([nearest, *layout.neighbours(nearest)])
        return [at for at in around if math.dist(layout.centre(at), point) < least + _TIE]

    def parent_hex(self, child_hex: Hex) -> Hex | None:
        """The parent's hex that holds a child's hex, or None if that is off the parent.

        A hex astride a side counts as in a hex that the child shows.
        """
        under = [at for at in self.parent_hexes_under(child_hex) if at in self.parent_rect]
        return next((at for at in under if at in self.hexes), under[0] if under else None)

    def child_hexes(self, parent_hex: Hex) -> list[Hex]:
        """The hexes of the child that lie in a parent's hex or astride its sides, from its centre out."""
        layout, centre = self.child_rect.layout, self.centre_of(parent_hex)
        near = (at for at in layout.disc(centre, self.across * 2 // 3) if at in self.child_rect)
        inside = (at for at in near if parent_hex in self.parent_hexes_under(at))
        return sorted(inside, key=lambda at: (layout.distance(centre, at), at))

    def nearest_in(self, parent_hex: Hex, wanted: Hex) -> Hex | None:
        """`wanted` if it is on the child. Otherwise the nearest hex of that parent's hex that is, if any."""
        if wanted in self.child_rect:
            return wanted
        layout = self.child_rect.layout
        return min(self.child_hexes(parent_hex), key=lambda at: layout.distance(wanted, at), default=None)


def nesting_of(campaign: Campaign, child: Map) -> Nesting | None:
    """None unless the map shows particular hexes of a parent whose hexes point the same way."""
    if not (child.parent and child.parent.hexes):
        return None
    parent, hex_rect = campaign.map_by_id(child.parent.map), child.hex_rect
    if parent.orientation != child.orientation:
        return None
    centre = child.parent.centre or hex_rect.hex(hex_rect.rows // 2, hex_rect.columns // 2)
    return Nesting(parent.hex_rect, hex_rect, child.parent.hexes, centre, child.parent.across)


def parent_showing(campaign: Campaign, child: Map, hexes: tuple[Hex, ...]) -> MapParent:
    """A child's `parent`, changed to show these hexes. The child stays where it lies over the parent."""
    assert child.parent
    nesting = nesting_of(campaign, child)
    centre = nesting.centre_of(hexes[0]) if nesting and hexes else None
    return replace(child.parent, hexes=hexes, centre=centre)


def children_by_hex(campaign: Campaign, parent: Map) -> dict[Hex, list[Map]]:
    """For each hex of a map that has been zoomed into, the maps that show it."""
    return _children_by_parent(campaign.maps).get(parent.id, {})


@identity_cache(2)
def _children_by_parent(maps: tuple[Map, ...]) -> dict[str, dict[Hex, list[Map]]]:
    children: dict[str, dict[Hex, list[Map]]] = {}
    for child in maps:
        if child.parent:
            by_hex = children.setdefault(child.parent.map or maps[0].id, {})
            for at in child.parent.hexes:
                by_hex.setdefault(at, []).append(child)
    return children
