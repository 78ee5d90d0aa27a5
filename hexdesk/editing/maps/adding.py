"""Adds a copy of a map, or the maps of another campaign. No party knows anything of what is added."""

from itertools import count

from msgspec.structs import replace

from hexdesk.editing.maps.arranging import renamed
from hexdesk.editing.sections import with_sections_fitted
from hexdesk.model.campaign import Campaign
from hexdesk.model.found_by import with_found_by_changed
from hexdesk.model.map import Map, MapParent
from hexdesk.model.map_ids import unused_map_id, with_explicit_map_ids, with_first_map_named
from hexdesk.model.map_links import MapLink
from hexdesk.model.unique_names import numbered
from hexdesk.rules.registry import rulebook_of


def unused_map_name(campaign: Campaign, name: str) -> str:
    """`name` or, if a map is called that already, "name 2" or the like."""
    taken = {hex_map.display_name.casefold() for hex_map in campaign.maps}
    return next(candidate for candidate in numbered(name) if candidate.casefold() not in taken)


def with_new_map_named(campaign: Campaign, index: int, name: str) -> Campaign:
    """Renames a map that has just been added, and gives it an id to match. No party or route names it yet."""
    old = campaign.maps[index]
    others = replace(campaign, maps=(*campaign.maps[:index], *campaign.maps[index + 1 :]))
    new = renamed(old, unused_map_name(others, name))
    new = replace(new, id=unused_map_id(new.name, {each.id for each in others.maps}))
    map_ids = {each.id: each.id for each in others.maps} | {old.id: new.id}
    return replace(
        campaign,
        maps=tuple(_with_parent_id(each, map_ids) for each in campaign.with_map(old, new).maps),
        links=tuple(_with_map_ids(link, map_ids) for link in campaign.links),
    )


def with_map_copied(campaign: Campaign, hex_map: Map) -> Campaign:
    """Appends a copy, with the links that stay within the map. It has the same parent, but shows no hex."""
    index = campaign.index_of_map(hex_map)
    campaign = with_explicit_map_ids(with_first_map_named(campaign))
    hex_map = campaign.maps[index]
    copy = replace(renamed(hex_map, f"{hex_map.display_name} copy"), parent=None)
    links = tuple(link for link in campaign.links if link.start.map == link.end.map == hex_map.id)
    campaign = with_maps_of(campaign, replace(campaign, maps=(copy,), links=links, parties=(), routes=()))
    parent = hex_map.parent and MapParent(map=hex_map.parent.map)
    return campaign.with_map(campaign.maps[-1], replace(campaign.maps[-1], parent=parent))


def with_maps_of(campaign: Campaign, other: Campaign) -> Campaign:
    """Appends the maps of `other` at their own scales, with their links and the terrains that they need."""
    campaign = with_explicit_map_ids(with_first_map_named(campaign))
    other = with_found_by_changed(with_explicit_map_ids(with_first_map_named(other)), lambda keys: ())
    campaign, terrain_ids = _with_terrains_of(campaign, other)
    first_added = len(campaign.maps)
    map_ids = {}
    for hex_map in other.maps:
        name = unused_map_name(campaign, hex_map.display_name)
        map_ids[hex_map.id] = unused_map_id(name, {each.id for each in campaign.maps})
        miles = rulebook_of(other).map_miles(other, hex_map)
        keeps_its_scale = miles == rulebook_of(campaign).map_miles(campaign, hex_map)
        added = replace(
            renamed(hex_map, name),
            id=map_ids[hex_map.id],
            hex_miles=hex_map.hex_miles if keeps_its_scale else miles,
            legend={code: terrain_ids.get(terrain, terrain) for code, terrain in hex_map.legend.items()},
        )
        campaign = replace(campaign, maps=(*campaign.maps, added))
    maps = [_with_parent_id(hex_map, map_ids) for hex_map in campaign.maps[first_added:]]
    links = [_with_map_ids(link, map_ids) for link in other.links]
    return with_sections_fitted(
        replace(campaign, maps=(*campaign.maps[:first_added], *maps), links=(*campaign.links, *links))
    )


def _with_terrains_of(campaign: Campaign, other: Campaign) -> tuple[Campaign, dict[str, str]]:
    """Adds the custom terrains that the other's maps list, and gives the id that each has here.

    One that differs from the terrain of that id here gets a new id. Stock terrains stay as they are.
    """
    listed = {terrain for hex_map in other.maps for terrain in hex_map.terrain_ids}
    new_ids = {}
    for terrain in other.terrains:
        if terrain.is_stock or terrain.id not in listed:
            continue
        table = campaign.terrain_table
        spare_ids = (f"{terrain.id}-{number}" for number in count(2))
        added = terrain
        while table.get(added.id, added) != added:
            added = replace(terrain, id=next(each for each in spare_ids if each not in other.terrain_table))
        new_ids[terrain.id] = added.id
        if added.id not in table:
            campaign = replace(campaign, terrains=(*campaign.terrains, added))
    return campaign, new_ids


def _with_parent_id(hex_map: Map, map_ids: dict[str, str]) -> Map:
    if not hex_map.parent or map_ids[hex_map.parent.map] == hex_map.parent.map:
        return hex_map
    return replace(hex_map, parent=replace(hex_map.parent, map=map_ids[hex_map.parent.map]))


def _with_map_ids(link: MapLink, map_ids: dict[str, str]) -> MapLink:
    start, end = (replace(place, map=map_ids[place.map]) for place in (link.start, link.end))
    return replace(link, start=start, end=end)
