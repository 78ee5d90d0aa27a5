"""A campaign's maps as a tree, by their parents."""

from collections.abc import Iterator

from hexdesk.identity_cache import identity_cache
from hexdesk.model.campaign import Campaign
from hexdesk.model.map import Map


def parent_of(campaign: Campaign, hex_map: Map) -> Map | None:
    return campaign.map_by_id(hex_map.parent.map) if hex_map.parent else None


def ancestors(campaign: Campaign, hex_map: Map) -> list[Map]:
    """Its parent, that map's parent and so on, with the topmost first."""
    found = []
    while parent := parent_of(campaign, hex_map):
        found.append(parent)
        hex_map = parent
    return found[::-1]


def children(campaign: Campaign, parent: Map | None) -> list[Map]:
    """The maps directly under a map, in order. With None, those that have no parent."""
    return _children_by_id(campaign.maps).get(parent.id if parent else None, [])


def in_tree_order(campaign: Campaign, under: Map | None = None) -> Iterator[tuple[int, Map]]:
    """Every map under this one, with its depth. Each comes before its children."""
    waiting = [(0, each) for each in reversed(children(campaign, under))]
    while waiting:
        depth, hex_map = waiting.pop()
        yield depth, hex_map
        waiting += [(depth + 1, each) for each in reversed(children(campaign, hex_map))]


@identity_cache(2)
def _children_by_id(maps: tuple[Map, ...]) -> dict[str | None, list[Map]]:
    found: dict[str | None, list[Map]] = {}
    for hex_map in maps:
        parent_id = (hex_map.parent.map or maps[0].id) if hex_map.parent else None
        found.setdefault(parent_id, []).append(hex_map)
    return found
