"""Giving maps ids, and making the references to them explicit."""

from collections.abc import Collection

from msgspec.structs import replace

from hexdesk.model.campaign import Campaign
from hexdesk.model.map import Map
from hexdesk.model.party import Party
from hexdesk.model.places import with_places_changed
from hexdesk.model.unique_names import unused_id


def unused_map_id(name: str, taken: Collection[str]) -> str:
    """An id made from a map's name, such as "the-vale" or "the-vale-2"."""
    return unused_id(name, taken, "map")


def with_later_maps_identified(campaign: Campaign) -> Campaign:
    """Gives an id to each map after the first that lacks one, since an empty id means the first."""
    for hex_map in campaign.maps[1:]:
        if not hex_map.id:
            campaign = _with_id(campaign, hex_map)
    return campaign


def with_explicit_map_ids(campaign: Campaign) -> Campaign:
    """The first map has an id, and every reference to it says so.

    Call this before adding, removing or reordering maps, which may change which one is first.
    """
    if not campaign.maps[0].id:
        campaign = _with_id(campaign, campaign.maps[0])
    first = campaign.maps[0].id
    campaign = with_places_changed(campaign, new_map=lambda map_id: map_id or first)

    def explicit_map(hex_map: Map) -> Map:
        if hex_map.parent and not hex_map.parent.map:
            return replace(hex_map, parent=replace(hex_map.parent, map=first))
        return hex_map

    def explicit_party(party: Party) -> Party:
        return replace(
            party,
            map=party.map or first,
            other_maps=tuple(replace(other, map=other.map or first) for other in party.other_maps),
            plan=tuple(replace(m, map=m.map or first) if m.do == "link" else m for m in party.plan),
        )

    return replace(
        campaign,
        maps=tuple(map(explicit_map, campaign.maps)),
        parties=tuple(map(explicit_party, campaign.parties)),
        routes=tuple(replace(route, map=route.map or first) for route in campaign.routes),
    )


def with_first_map_named(campaign: Campaign) -> Campaign:
    """A lone map needs no name. Before it gets an id and a place in a list, it takes the campaign's."""
    first = campaign.maps[0]
    if first.id or first.name:
        return campaign
    return campaign.with_map(first, replace(first, name=first.look.title or campaign.name or "First map"))


def with_map_added(campaign: Campaign, hex_map: Map) -> Campaign:
    """Appends a map. It keeps its id if it has one that is free, and otherwise gets one from its name."""
    campaign = with_first_map_named(campaign)
    campaign = replace(campaign, maps=(*campaign.maps, hex_map))
    taken = {other.id for other in campaign.maps[:-1]}
    if not hex_map.id or hex_map.id in taken:
        added = replace(hex_map, id=unused_map_id(hex_map.name, taken))
        campaign = replace(campaign, maps=(*campaign.maps[:-1], added))
    return with_explicit_map_ids(campaign)


def _with_id(campaign: Campaign, hex_map: Map) -> Campaign:
    taken = {other.id for other in campaign.maps}
    return campaign.with_map(hex_map, replace(hex_map, id=unused_map_id(hex_map.name, taken)))
