"""Renumbers a map so that its first hex is 0101, with everything that names one of its hexes following."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Self, TypeVar, cast

from msgspec.structs import asdict, replace

from hexdesk.editing.renumbered_note_links import with_links_renumbered
from hexdesk.grid import GridPoint, Hex
from hexdesk.knowledge.discoveries import with_ids_moved
from hexdesk.model.campaign import Campaign
from hexdesk.model.map import Map
from hexdesk.model.map_links import Place
from hexdesk.model.party import Party
from hexdesk.model.places import with_places_changed
from hexdesk.model.record import Record
from hexdesk.model.route import Route

T = TypeVar("T")
FIRST_HEX = Hex(1, 1)


@dataclass(frozen=True)
class Renumbering:
    """The columns and rows that are added to each address of a map."""

    columns: int
    rows: int

    @classmethod
    def of(cls, hex_map: Map) -> Self:
        return cls(FIRST_HEX.column - hex_map.origin.column, FIRST_HEX.row - hex_map.origin.row)

    def hex(self, at: Hex) -> Hex:
        return Hex(at.column + self.columns, at.row + self.rows)

    def apply(self, value: T) -> T:
        """A value with every hex in it renumbered, however deep, so that no new field can be forgotten."""
        return cast(T, self._renumbered(value))

    def _renumbered(self, value: object) -> object:
        match value:
            case Hex():
                return self.hex(value)
            case GridPoint():
                return GridPoint(self.hex(value.hex), value.corner)
            case tuple():
                return tuple(map(self._renumbered, value))
            case dict():
                return {self._renumbered(key): self._renumbered(item) for key, item in value.items()}
            case Place():  # which names a map of its own
                return value
            case Record():
                return replace(value, **self.apply(asdict(value)))
        return value

    def apply_to_map(self, hex_map: Map) -> Map:
        """The map renumbered. Moving by an odd number swaps which hexes are shifted, to keep its shape."""
        after = self.apply(hex_map)
        if (self.columns if hex_map.layout.flat else self.rows) % 2:
            after = replace(after, shifted="odd" if hex_map.shifted == "even" else "even")
        if hex_map.parent and after.parent:  # these hexes are the parent's
            after = replace(after, parent=replace(after.parent, hexes=hex_map.parent.hexes))
        if underlay := hex_map.underlay:
            zero = Hex(0, 0)
            (x, y), (new_x, new_y) = after.layout.centre(zero), after.layout.centre(self.hex(zero))
            moved = replace(underlay, x=underlay.x + new_x - x, y=underlay.y + new_y - y)
            after = replace(after, underlay=moved)
        return after


def renumber_map(campaign: Campaign, hex_map: Map) -> Campaign:
    """The campaign with this map numbered from 0101."""
    if hex_map.origin == FIRST_HEX:
        return campaign
    renumbering = Renumbering.of(hex_map)
    campaign = with_links_renumbered(campaign, hex_map, renumbering.hex)
    hex_map = campaign.map_by_id(hex_map.id)

    def is_this_map(id: str) -> bool:
        return campaign.map_by_id(id) is hex_map

    def follow_map(other: Map) -> Map:
        if other is hex_map:
            return renumbering.apply_to_map(other)
        if other.parent and is_this_map(other.parent.map):
            return replace(other, parent=replace(other.parent, hexes=renumbering.apply(other.parent.hexes)))
        return other

    def follow_route(route: Route) -> Route:
        waypoints = (renumbering.apply(w) if is_this_map(route.map_of(w)) else w for w in route.waypoints)
        avoid = renumbering.apply(route.avoid) if is_this_map(route.map) else route.avoid
        return replace(route, waypoints=tuple(waypoints), avoid=avoid)

    campaign = with_places_changed(
        campaign, new_hex=lambda map_id, at: renumbering.hex(at) if is_this_map(map_id) else at
    )
    return replace(
        campaign,
        maps=tuple(map(follow_map, campaign.maps)),
        routes=tuple(map(follow_route, campaign.routes)),
        parties=tuple(_follow_party(party, renumbering, is_this_map) for party in campaign.parties),
    )


def _follow_party(party: Party, renumbering: Renumbering, is_this_map: Callable[[str], bool]) -> Party:
    plan = tuple(renumbering.apply(move) if is_this_map(id) else move for id, move in party.moves_by_map())
    others = tuple(
        renumbering.apply(other) if is_this_map(other.map) else other for other in party.other_maps
    )
    if is_this_map(party.map):
        party = renumbering.apply(party)
        if party.lost:
            party = replace(party, lost=with_ids_moved(party.lost, renumbering.hex))
    return replace(party, plan=plan, other_maps=others)
