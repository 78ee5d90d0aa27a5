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
    for world in campaign.maps:
        if world.underlay and world.underlay.image:
            uses.setdefault(world.underlay.image, []).append("the underlay")
        for site in world.sites:
            if site.image:
                uses.setdefault(site.image, []).append(f"{site.name or 'a site'} at {world.number(site.at)}")
    return uses


def with_image_replaced(campaign: Campaign, old: str, new: str) -> Campaign:
    """With an empty `new`, sites and terrains go back to their stock symbols, and an underlay is removed."""

    def in_records(records: tuple[WithSymbol, ...]) -> tuple[WithSymbol, ...]:
        return tuple(replace(each, image=new) if each.image == old else each for each in records)

    def in_map(world: Map) -> Map:
        underlay = world.underlay
        if underlay and underlay.image == old:
            underlay = replace(underlay, image=new) if new else None
        return replace(world, sites=in_records(world.sites), underlay=underlay)

    return replace(campaign, terrains=in_records(campaign.terrains), maps=tuple(map(in_map, campaign.maps)))
