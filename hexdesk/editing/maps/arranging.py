"""Changes a map's name, its scale, its parent and its place in the list."""

from fractions import Fraction

from msgspec.structs import replace

from hexdesk.editing.child_scales import with_children_rescaled
from hexdesk.errors import Refused
from hexdesk.model import map_tree
from hexdesk.model.campaign import Campaign
from hexdesk.model.map import Map, MapParent
from hexdesk.model.map_ids import with_explicit_map_ids


def renamed(hex_map: Map, name: str) -> Map:
    """The map with this name. A title that gave its old name follows."""
    if name and hex_map.look.title == hex_map.display_name != name:
        hex_map = replace(hex_map, look=replace(hex_map.look, title=name))
    return replace(hex_map, name=name)


def with_scale(campaign: Campaign, hex_map: Map, hex_miles: Fraction | None) -> Campaign:
    """The maps that were zoomed into from this one keep in step. None is the rulebook's scale."""
    if hex_miles == hex_map.hex_miles:
        return campaign
    return with_children_rescaled(campaign, campaign.with_map(hex_map, replace(hex_map, hex_miles=hex_miles)))


def possible_parents(campaign: Campaign, hex_map: Map | None) -> list[Map]:
    """The maps that a map can be put under, in the order of the tree. None stands for a new map."""
    excluded = set()
    if hex_map:
        excluded = {hex_map.id, *(each.id for _, each in map_tree.in_tree_order(campaign, hex_map))}
    return [each for _, each in map_tree.in_tree_order(campaign) if each.id not in excluded]


def with_parent(campaign: Campaign, hex_map: Map, parent: Map | None) -> Campaign:
    """Puts a map under another, or under none. It then shows no hexes of its old parent."""
    if parent is map_tree.parent_of(campaign, hex_map):
        return campaign
    if parent and all(each is not parent for each in possible_parents(campaign, hex_map)):
        raise Refused(f"{hex_map.display_name} cannot be under itself, or under one of its own maps.")
    moved = replace(hex_map, parent=parent and MapParent(map=parent.id))
    return with_explicit_map_ids(campaign.with_map(hex_map, moved))


def sibling(campaign: Campaign, hex_map: Map, step: int) -> Map | None:
    """The map before (-1) or after (1) this one, among those with the same parent."""
    siblings = map_tree.children(campaign, map_tree.parent_of(campaign, hex_map))
    index = [each.id for each in siblings].index(hex_map.id) + step
    return siblings[index] if 0 <= index < len(siblings) else None


def with_map_moved(campaign: Campaign, hex_map: Map, step: int) -> Campaign:
    """The map changes places with its sibling before (-1) or after (1), if it has one."""
    other = sibling(campaign, hex_map, step)
    if other is None:
        return campaign
    here, there = campaign.index_of_map(hex_map), campaign.index_of_map(other)
    campaign = with_explicit_map_ids(campaign)
    maps = list(campaign.maps)
    maps[here], maps[there] = maps[there], maps[here]
    return replace(campaign, maps=tuple(maps))
