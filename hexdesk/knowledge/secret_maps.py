"""Which maps are no secret: those that can be reached without a hidden or secret link."""

from collections import defaultdict

from hexdesk.model.campaign import Campaign
from hexdesk.model.party import Party
from hexdesk.model.passages import link_passages

_Ways = defaultdict[str, set[str]]  # by a map's id, the ids of those that it leads to


def open_map_ids(campaign: Campaign) -> set[str]:
    """The ids of all maps but those that only hidden or secret links lead to.

    Of the maps that are joined together, the search starts from the first that a party knows, if any does.
    """
    open_ways, all_ways = _ways_between_maps(campaign)
    known = {map_id for party in campaign.parties for map_id in visited_map_ids(campaign, party)}
    found: set[str] = set()
    joined: set[str] = set()
    for start in sorted(campaign.maps, key=lambda each: (each.id not in known, each.parent is not None)):
        if start.id not in joined:
            found |= _reached(start.id, open_ways)
            joined |= _reached(start.id, all_ways)
    return found


def visited_map_ids(campaign: Campaign, party: Party) -> set[str]:
    """The party's own map, and each other of which it knows a hex."""
    others = (other.map for other in party.other_maps if other.fog and other.fog.array.any())
    return {campaign.map_by_id(map_id).id for map_id in (party.map, *others)}


def _ways_between_maps(campaign: Campaign) -> tuple[_Ways, _Ways]:
    """The ways that anyone can see, and all of them."""
    open_ways: _Ways = defaultdict(set)
    all_ways: _Ways = defaultdict(set)
    linked_to = set()
    for start, end, link in link_passages(campaign):
        if link and start.map != end.map:
            linked_to.add(end.map)
            all_ways[start.map].add(end.map)
            if link.visibility == "obvious":
                open_ways[start.map].add(end.map)
    for hex_map in campaign.maps:
        # A map that is only listed under another, and has links of its own, is entered by those.
        if hex_map.parent and (hex_map.parent.hexes or hex_map.id not in linked_to):
            parent_id = campaign.map_by_id(hex_map.parent.map).id
            for ways in (open_ways, all_ways):
                ways[parent_id].add(hex_map.id)
                ways[hex_map.id].add(parent_id)
    return open_ways, all_ways


def _reached(start: str, ways: _Ways) -> set[str]:
    reached, waiting = {start}, [start]
    while waiting:
        new = ways[waiting.pop()] - reached
        reached |= new
        waiting += new
    return reached
