"""Movers in the players' view: only those in sight, and nothing of where they go."""

from collections.abc import Iterable

from hexdesk.grid import Hex
from hexdesk.knowledge.discoveries import sight_radius
from hexdesk.knowledge.players_view.copying import copy_fields, reuse_if_equal
from hexdesk.model.campaign import Campaign
from hexdesk.model.cartography import concealed_hexes
from hexdesk.model.movers import Mover
from hexdesk.model.party import Party

MoverPlaces = Iterable[tuple[Mover, Hex]]  # each mover that is on its map just now, and where


def can_see(campaign: Campaign, party: Party, mover: Mover, at: Hex) -> bool:
    """An obvious mover is seen from afar, and a hidden one only in the party's hex.

    A lost party is shown none, since one whose road it knows would tell it where it really is.
    """
    if party.at is None or party.lost or mover.visibility == "secret":
        return False
    hex_map = campaign.map_by_id(party.map)
    if hex_map is not campaign.map_by_id(mover.map) or {at, party.at} & concealed_hexes(hex_map.regions):
        return False
    radius = sight_radius(campaign, party) if mover.visibility == "obvious" else 0
    return at == party.at or hex_map.layout.distance(at, party.at) <= radius


def known_movers(campaign: Campaign, party: Party, places: MoverPlaces) -> tuple[Mover, ...]:
    """Each stands still on its one waypoint."""
    map_id = campaign.map_by_id(party.map).id
    in_sight = tuple(
        copy_fields(mover, "name", "kind", "colour", "notes", map=map_id, waypoints=(at,), by="hand")
        for mover, at in places
        if can_see(campaign, party, mover, at)
    )
    return reuse_if_equal("movers", in_sight)
