"""Edits to the key of a hex, a site, a region or a link, and finding one again after an edit."""

from hexdesk.editing.add_change_remove import change_thing, track_thing, with_detail
from hexdesk.editing.map_links import change_link, track_end
from hexdesk.editing.renamed_note_links import update_links
from hexdesk.editing.renaming import rename_region_in_tables
from hexdesk.grid import Hex
from hexdesk.model.campaign import Campaign
from hexdesk.model.cartography import Region
from hexdesk.model.features import HexDetail, Site
from hexdesk.model.link_ends import LinkEnd
from hexdesk.model.map import Map
from hexdesk.model.map_links import MapLink

Keyed = Hex | Site | Region | LinkEnd
KeyRecord = HexDetail | Site | Region | MapLink


def key_record(hex_map: Map, thing: Keyed) -> KeyRecord:
    """The record that holds the thing's notes."""
    if isinstance(thing, Hex):
        return hex_map.hexes.get(thing, HexDetail())
    return thing.link if isinstance(thing, LinkEnd) else thing


def with_key_record(campaign: Campaign, map_id: str, old: Keyed, new: KeyRecord) -> Campaign:
    hex_map = campaign.map_by_id(map_id)
    if isinstance(old, Hex):
        assert isinstance(new, HexDetail)
        return campaign.with_map(hex_map, with_detail(hex_map, old, new))
    if isinstance(old, LinkEnd):
        assert isinstance(new, MapLink)
        return update_links(
            campaign, change_link(campaign, old.link, new), map_id, old, old._replace(link=new)
        )
    assert isinstance(new, Site | Region)
    after = campaign.with_map(hex_map, change_thing(hex_map, old, new).hex_map)
    return with_new_name_followed(campaign, after, map_id, old, new)


def with_new_name_followed(
    before: Campaign, after: Campaign, map_id: str, old: Site | Region, new: Site | Region
) -> Campaign:
    """`after`, with whatever named `old` in `before` brought up to date."""
    after = update_links(before, after, map_id, old, new)
    if isinstance(old, Region):
        return rename_region_in_tables(after, before.tables, old.name, new.name)
    return after


def track_keyed(before: Campaign, after: Campaign, map_id: str, thing: Keyed) -> Keyed | None:
    """What the thing became through edits, an undo or a redo. None if it or its map is gone."""
    if not after.has_map(map_id):
        return None
    hex_map = after.map_by_id(map_id)
    if isinstance(thing, Hex):
        return thing if thing in hex_map.hex_rect else None
    if isinstance(thing, LinkEnd):
        return track_end(before.links, after, hex_map, thing)
    found = track_thing(before.map_by_id(map_id), hex_map, thing)
    return found if isinstance(found, Site | Region) else None
