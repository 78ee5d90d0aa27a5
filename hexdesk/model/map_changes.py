"""Compares the maps of two versions of a campaign, so that undo can show the one that it changed."""

from collections.abc import Iterator

from msgspec.structs import replace

from hexdesk.identity_cache import not_in_both
from hexdesk.model.campaign import Campaign
from hexdesk.model.map import Map
from hexdesk.model.party import Party


def renamed_ids(before: Campaign, after: Campaign) -> dict[str, str]:
    """The old and the new id of a map that has gained its id or, by undo, lost it."""
    if bool(before.maps[0].id) == bool(after.maps[0].id):
        return {}
    old_ids, new_ids = {each.id for each in before.maps}, {each.id for each in after.maps}
    gone = [each for each in before.maps if each.id not in new_ids]
    come = [each for each in after.maps if each.id not in old_ids]
    for old in gone:
        for new in come:
            if old.terrain is new.terrain and not (old.id and new.id):
                return {old.id: new.id}
    return {}


def changed_map_ids(before: Campaign, after: Campaign) -> list[str]:
    """The maps of `after` on which the difference can be seen. None if a map has been removed."""
    renamed = renamed_ids(before, after)
    earlier = {renamed.get(each.id, each.id): each for each in before.maps}
    ids = [each.id for each in after.maps]
    if added := [map_id for map_id in ids if map_id not in earlier]:
        return added
    if ids != list(earlier):
        return []
    edited = [each.id for each in after.maps if _looks_different(earlier[each.id], each)]
    others = [map_id or ids[0] for map_id in _maps_of_changed_records(before, after)]
    return edited or [map_id for map_id in others if map_id in earlier]


def _looks_different(old: Map, new: Map) -> bool:
    return old is not new and replace(old, id=new.id) != new


def _maps_of_changed_records(before: Campaign, after: Campaign) -> Iterator[str]:
    earlier = {party.key: party for party in before.parties}
    for party in after.parties:
        if party.key not in earlier:
            yield party.map
        elif party is not earlier[party.key]:
            yield from _maps_of_party_change(earlier[party.key], party)
    for link in not_in_both(before.links, after.links):
        yield from (link.start.map, link.end.map)
    for route in not_in_both(before.routes, after.routes):
        yield route.map
        yield from map(route.map_of, route.waypoints)


def _maps_of_party_change(old: Party, new: Party) -> Iterator[str]:
    if (old.map, old.at, old.fog, old.lost, old.plan) != (new.map, new.at, new.fog, new.lost, new.plan):
        yield new.map
    else:
        yield from (other.map for other in not_in_both(old.other_maps, new.other_maps))
