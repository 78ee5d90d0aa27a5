"""A party knows each map separately. Its record holds its own map's fog, and the rest in `other_maps`."""

from msgspec.structs import replace

from hexdesk.grid import Hex
from hexdesk.knowledge.discoveries import true_fog
from hexdesk.model.campaign import Campaign
from hexdesk.model.party import OtherMap, Party, Transport
from hexdesk.model.record import with_item_replaced


def party_moved_to_map(campaign: Campaign, party: Party, map_id: str, at: Hex | None) -> Party:
    """The party at a hex of another map, with the fog, the trail and the transports that it has there.

    Those of the map that it leaves are stored, and it is no longer lost. Its plan and its rulebook's
    progress through a hex are left for the caller to mend.
    """
    if campaign.same_map(party.map, map_id):
        return replace(party, at=at)
    left = _what_is_left_behind(campaign, party)
    found = _stored(campaign, party, map_id)
    others = [other for other in party.other_maps if other is not found]
    if left != OtherMap(map=left.map):
        others.append(left)
    return replace(_swapped_in(campaign, party, found), at=at, other_maps=tuple(others))


def party_as_on_map(campaign: Campaign, party: Party, map_id: str) -> Party:
    """For reading only: the party with its fog, trail and left transports of this map.

    On any map but its own it stands nowhere and has no plan.
    """
    if campaign.same_map(party.map, map_id):
        return party
    there = _swapped_in(campaign, party, _stored(campaign, party, map_id))
    return replace(there, at=None, plan=(), order=None, other_maps=())


def with_other_map(campaign: Campaign, party: Party, map_id: str, **changes: object) -> Party:
    """The party with these changes to its record of a map that it is not on."""
    stored = _stored(campaign, party, campaign.map_by_id(map_id).id)
    changed = replace(stored, **changes)
    if stored in party.other_maps:
        return replace(party, other_maps=with_item_replaced(party.other_maps, stored, changed))
    return replace(party, other_maps=(*party.other_maps, changed))


def all_transports(party: Party) -> list[Transport]:
    """Those with the party or on its map, and then those that it left on other maps."""
    return [*party.transports, *party.transports_elsewhere]


def with_transport_left(campaign: Campaign, party: Party, transport: Transport, map_id: str) -> Party:
    """The party with the transport of this name on this map, at `transport.at`, wherever it was before."""

    def without_it(transports: tuple[Transport, ...]) -> tuple[Transport, ...]:
        return tuple(each for each in transports if each.name != transport.name)

    others = (
        replace(other, transports=kept)
        if (kept := without_it(other.transports)) != other.transports
        else other
        for other in party.other_maps
    )
    party = replace(party, other_maps=tuple(others))
    if not campaign.same_map(party.map, map_id):
        there = (*_stored(campaign, party, map_id).transports, transport)
        party = replace(party, transports=without_it(party.transports))
        return with_other_map(campaign, party, map_id, transports=there)
    if old := party.transport(transport.name):
        return replace(party, transports=with_item_replaced(party.transports, old, transport))
    return replace(party, transports=(*party.transports, transport))


def _stored(campaign: Campaign, party: Party, map_id: str) -> OtherMap:
    matches = (other for other in party.other_maps if campaign.same_map(other.map, map_id))
    return next(matches, OtherMap(map=map_id))


def _swapped_in(campaign: Campaign, party: Party, stored: OtherMap) -> Party:
    """The party with this map as its own, and with the transports that it takes along."""
    taken_along = tuple(transport for transport in party.transports if transport.at is None)
    return replace(
        party,
        map=campaign.map_by_id(stored.map).id,
        lost=None,
        fog=stored.fog,
        trail=stored.trail,
        transports=(*taken_along, *stored.transports),
    )


def _what_is_left_behind(campaign: Campaign, party: Party) -> OtherMap:
    return OtherMap(
        map=campaign.map_by_id(party.map).id,
        transports=tuple(transport for transport in party.transports if transport.at is not None),
        trail=party.trail,
        fog=party.fog if party.at is None else true_fog(campaign, party),
    )
