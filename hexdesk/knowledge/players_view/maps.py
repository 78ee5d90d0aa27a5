"""The maps that a party knows of."""

from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from hexdesk.grid import Hex
from hexdesk.identity_cache import identity_cache
from hexdesk.knowledge.discoveries import DiscoveryFilter
from hexdesk.knowledge.other_maps import party_moved_to_map
from hexdesk.knowledge.players_view.copying import copy_fields
from hexdesk.knowledge.players_view.features import known_map
from hexdesk.knowledge.players_view.terrain import known_fog, without_concealed_hexes
from hexdesk.model.byte_grid import ByteGrid
from hexdesk.model.campaign import Campaign
from hexdesk.model.map import Map, MapParent
from hexdesk.model.party import FogState, Party

CACHED_MAPS = 512


class KnownMap(NamedTuple):
    """The part of a map that a party knows, and its fog."""

    hex_map: Map
    fog: ByteGrid

    def state(self, at: Hex) -> int:
        hex_rect = self.hex_map.hex_rect
        return self.fog[hex_rect.cell(at)] if at in hex_rect else FogState.UNKNOWN

    def is_seen(self, at: Hex) -> bool:
        return self.state(at) >= FogState.SEEN


def party_on_known_map(campaign: Campaign, party: Party) -> Party:
    """The party, moved to a map that it knows if it is waiting to be placed on one that it does not."""
    if _is_on_unknown_map(party):
        for other in party.other_maps:
            if other.fog and other.fog.array.any():
                return party_moved_to_map(campaign, party, other.map, None)
    return party


def _is_on_unknown_map(party: Party) -> bool:
    """Whether it has no place yet and knows no hex of its map, as after its last map was removed."""
    return party.at is None and not (party.fog and party.fog.array.any())


def known_maps(campaign: Campaign, party: Party, believed: bool) -> dict[str, KnownMap]:
    """By id: the party's own map, and each other of which it knows a hex.

    They are sorted by name, as the GM's order might tell of maps between them.
    """
    found: list[tuple[Map, KnownMap]] = []
    for other in party.other_maps:
        hex_map = campaign.map_by_id(other.map)
        if other.fog and (known := _known_other_map(hex_map, other.fog, _filter_when_not_lost(party.key))):
            found.append((hex_map, known))
    # The party's own map comes last, so that the caches which a move needs are left holding it.
    own, fog = campaign.map_by_id(party.map), known_fog(campaign, party, believed)
    own_version = known_map(own, fog, DiscoveryFilter.of(party))
    if _is_on_unknown_map(party) and (own.name or len(campaign.maps) > 1):
        own_version = replace(own_version, name="", look=replace(own_version.look, title=""))
    found.append((own, KnownMap(own_version, fog)))
    # A map with an empty id has to be the first.
    found.sort(key=lambda pair: (pair[0].id != "", pair[0].display_name.casefold(), pair[0].id))
    by_id = {hex_map.id: known for hex_map, known in found}
    for hex_map, known in found:
        parent = hex_map.parent
        if parent and _knows_parent(parent, by_id.get(campaign.map_by_id(parent.map).id)):
            by_id[hex_map.id] = KnownMap(_with_parent(known.hex_map, parent), known.fog)
    return by_id


@lru_cache(16)
def _filter_when_not_lost(key: str) -> DiscoveryFilter:
    """Being lost holds back only what is found on the party's own map. One object, for the caches."""
    return DiscoveryFilter(key, None)


@identity_cache(CACHED_MAPS)
def _known_other_map(hex_map: Map, fog: ByteGrid, discoveries: DiscoveryFilter) -> KnownMap | None:
    fog = without_concealed_hexes(hex_map, fog)
    return KnownMap(known_map(hex_map, fog, discoveries), fog) if fog.array.any() else None


def _knows_parent(parent: MapParent, known: KnownMap | None) -> bool:
    """A map of a place does not tell where it is until the party has seen that place."""
    return known is not None and (not parent.hexes or any(map(known.is_seen, parent.hexes)))


@identity_cache(CACHED_MAPS)
def _with_parent(hex_map: Map, parent: MapParent) -> Map:
    return replace(hex_map, parent=copy_fields(parent, "map", "hexes", "centre", "across"))
