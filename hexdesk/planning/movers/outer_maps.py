"""A party on a child map is also in a hex of the map above, where that map's movers can find it."""

from hexdesk.grid import Hex
from hexdesk.model.campaign import Campaign
from hexdesk.model.map_links import MapHex
from hexdesk.model.map_nesting import nesting_of
from hexdesk.model.map_tree import parent_of
from hexdesk.model.party import Party


def hexes_by_map(campaign: Campaign, place: MapHex) -> dict[str, Hex]:
    """The hex, and the one that holds it on each map above, by the map's id. The surface holds no cave."""
    hex_map, at = campaign.map_by_id(place.map), place.at
    hexes = {hex_map.id: at}
    while (parent := parent_of(campaign, hex_map)) and (nesting := nesting_of(campaign, hex_map)):
        outer = nesting.parent_hex(at)
        if outer is None or (hex_map.underground and not parent.underground):
            break
        hex_map, at = parent, outer
        hexes[hex_map.id] = at
    return hexes


def party_hexes(campaign: Campaign, party: Party) -> dict[str, Hex]:
    """Empty for a party that is on no map."""
    return hexes_by_map(campaign, MapHex(party.map, party.at)) if party.at else {}
