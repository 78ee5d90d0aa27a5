"""Merges regions."""

from msgspec.structs import replace

from hexdesk.editing.add_change_remove import change_thing, paint_region, remove_thing
from hexdesk.editing.clipboard import both_notes
from hexdesk.editing.key_edits import with_new_name_followed
from hexdesk.errors import Refused
from hexdesk.model.campaign import Campaign
from hexdesk.model.cartography import Region
from hexdesk.model.map import Map


def merge_regions(campaign: Campaign, hex_map: Map, absorbed: Region, into: Region) -> Campaign:
    """`into` gains the hexes and notes of `absorbed`, and the links and tables that named it."""
    if (absorbed.visibility, absorbed.conceals) != (into.visibility, into.conceals):
        raise Refused("First give both regions the same visibility and fog, so that nothing secret shows.")
    merged = replace(
        paint_region(hex_map, into, absorbed.hexes),
        name=into.name or absorbed.name,
        held_by=into.held_by or absorbed.held_by,
        notes=both_notes(into.notes, absorbed.notes),
        gm_notes=both_notes(into.gm_notes, absorbed.gm_notes),
    )
    after, result = change_thing(remove_thing(hex_map, absorbed), into, merged)
    assert isinstance(result, Region)
    return with_new_name_followed(campaign, campaign.with_map(hex_map, after), hex_map.id, absorbed, result)
