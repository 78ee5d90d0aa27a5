"""Mends what refers to a map's hexes from outside it, when the map is grown or cropped."""

from typing import TypeVar, cast

from msgspec.structs import asdict, astuple, replace

from hexdesk.editing.line_tracing import nearest_hex
from hexdesk.grid import Hex, HexRect
from hexdesk.model.campaign import Campaign
from hexdesk.model.map import Map
from hexdesk.model.map_nesting import nesting_of, parent_showing
from hexdesk.model.party import FogState, OtherMap, Party
from hexdesk.model.places import with_places_changed
from hexdesk.model.record import Record
from hexdesk.model.route import Route

T = TypeVar("T")
_OnOneMap = TypeVar("_OnOneMap", Party, OtherMap)


class Crop:
    """A map of a campaign and the rectangle that it is to have. Each method gives a record as it then is."""

    def __init__(self, campaign: Campaign, hex_map: Map, hex_rect: HexRect) -> None:
        self._campaign, self._hex_map, self._hex_rect = campaign, hex_map, hex_rect

    def is_this_map(self, map_id: str) -> bool:
        return self._campaign.map_by_id(map_id) is self._hex_map

    def _is_lost(self, map_id: str, at: Hex | None) -> bool:
        return at is not None and self.is_this_map(map_id) and at not in self._hex_rect

    def without_lost_places(self) -> Campaign:
        """The campaign with its links, entries and the like mended. The other methods do the rest."""
        return with_places_changed(
            self._campaign, new_hex=lambda map_id, at: None if self._is_lost(map_id, at) else at
        )

    def route(self, route: Route) -> Route:
        return replace(
            route,
            waypoints=tuple(w for w in route.waypoints if not self._is_lost(route.map_of(w), w.at)),
            avoid=tuple(at for at in route.avoid if not self._is_lost(route.map, at)),
        )

    def nested(self, hex_map: Map) -> Map:
        """The map itself or a child of it, showing only those hexes that both still have."""
        if not (hex_map.parent and hex_map.parent.hexes):
            return hex_map
        hexes = tuple(at for at in hex_map.parent.hexes if not self._is_lost(hex_map.parent.map, at))
        if hex_map is self._hex_map and (nesting := nesting_of(self._campaign, hex_map)):
            resized = nesting.with_child_rect(self._hex_rect)
            hexes = tuple(at for at in hexes if resized.nearest_in(at, resized.centre_of(at)))
        elif hexes == hex_map.parent.hexes:
            return hex_map
        return replace(hex_map, parent=parent_showing(self._campaign, hex_map, hexes))

    def party(self, party: Party) -> Party:
        if self._is_lost(party.map, party.at):
            party = replace(party, at=None, lost=None, plan=(), order=None, link_progress=None)
        if any(self._is_lost(id, at) for id, move in party.moves_by_map() for at in (move.to, move.intended)):
            party = replace(party, plan=(), order=None)
        if not self.is_this_map(party.map):
            others = (
                self._known(other) if self.is_this_map(other.map) else other for other in party.other_maps
            )
            return replace(party, other_maps=tuple(others))
        if party.lost and party.at is not None:
            learned = {at: known for at, known in party.lost.learned.items() if at in self._hex_rect}
            believed = nearest_hex(self._hex_rect, party.lost.believed)
            party = replace(party, lost=replace(party.lost, believed=believed, learned=learned))
        extra = {key: self._rulebook_state(section) for key, section in party.extra.items()}
        return self._known(replace(party, extra=extra))

    def _known(self, known: _OnOneMap) -> _OnOneMap:
        """A party's transports, trail and fog on the map."""
        old, new = self._hex_map.hex_rect, self._hex_rect
        return replace(
            known,
            transports=tuple(each for each in known.transports if not self._is_lost(known.map, each.at)),
            trail=tuple(at for at in known.trail if at in new),
            fog=known.fog and known.fog.resized(old, new, FogState.UNKNOWN),
        )

    def _rulebook_state(self, section: T) -> T:
        """A rulebook's state without the parts that name a hex off the map, such as a climb under way."""

        def is_off_map(value: object) -> bool:
            if isinstance(value, Record):
                return any(map(is_off_map, astuple(value)))
            return isinstance(value, Hex) and value not in self._hex_rect

        if not isinstance(section, Record):
            return section
        kept = {name: value for name, value in asdict(section).items() if not is_off_map(value)}
        return cast(T, type(section)(**kept))
