"""Which of the GM's own images a campaign uses, and where."""

from typing import TypeVar

from msgspec.structs import replace

from hexdesk.model.campaign import Campaign
from hexdesk.model.features import Site
from hexdesk.model.map import Map
from hexdesk.model.terrain import Terrain

WithSymbol = TypeVar("WithSymbol", Site, Terrain)


def image_uses(campaign: Campaign) -> dict[str, list[str]]:
    """Each image's name, with what shows it, in words."""
    uses: dict[str, list[str]] = {}
    for terrain in campaign.terrains:
        if terrain.image:
            uses.setdefault(terrain.image, []).append(f"the terrain {terrain.name or terrain.id}")
    for hex_map in campaign.maps:
        if hex_map.underlay and hex_map.underlay.image:
            uses.setdefault(hex_map.underlay.image, []).append("the underlay")
        for site in hex_map.sites:
            if site.image:
                uses.setdefault(site.image, []).append(
                    f"{site.name or 'a site'} at {hex_map.hex_number(site.at)}"
                )
    return uses


def with_image_replaced(campaign: Campaign, old: str, new: str) -> Campaign:
    """With an empty `new`, sites and terrains go back to their stock symbols, and an underlay is removed."""

    def in_records(records: tuple[WithSymbol, ...]) -> tuple[WithSymbol, ...]:
        return tuple(replace(each, image=new) if each.image == old else each for each in records)

    def in_map(hex_map: Map) -> Map:
        underlay = hex_map.underlay
        if underlay and underlay.image == old:
            underlay = replace(underlay, image=new) if new else None
        return replace(hex_map, sites=in_records(hex_map.sites), underlay=underlay)

    return replace(campaign, terrains=in_records(campaign.terrains), maps=tuple(map(in_map, campaign.maps)))
