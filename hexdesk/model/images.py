"""Which of the GM's own images a campaign uses, and where."""

from collections.abc import Iterator
from typing import TypeVar

from msgspec.structs import replace

from hexdesk.model.campaign import Campaign
from hexdesk.model.cartography import Region
from hexdesk.model.features import HexDetail, Site
from hexdesk.model.game_sessions import GameSession
from hexdesk.model.map import Map
from hexdesk.model.map_links import MapLink
from hexdesk.model.note_images import find_images, with_note_image_replaced
from hexdesk.model.pins import Pin
from hexdesk.model.terrain import Terrain
from hexdesk.model.topics import TOPIC_FIELDS, Topic, topics_of

_HasNotes = TypeVar("_HasNotes", bound=Site | Pin | Region | HexDetail | MapLink | Topic | GameSession)
_Use = tuple[str, str]  # an image's name, and what shows it


def image_uses(campaign: Campaign) -> dict[str, list[str]]:
    """Each image's name, with what shows it, in words."""
    found = [
        (name, f"the terrain {each.name or each.id}")
        for each in campaign.terrains
        for name in filter(None, (each.image, *each.tiles))
    ]
    for hex_map in campaign.maps:
        found += _uses_on_map(hex_map)
    for link in campaign.links:
        found += [(name, f"the notes of {link.name or 'a link'}") for name in _images_in_notes(link)]
    for topic in topics_of(campaign):
        found += [(name, f"the notes of {topic.name}") for name in _images_in_notes(topic)]
    for session in campaign.sessions:
        found += [(name, f"the notes of session {session.number}") for name in _images_in_notes(session)]
    uses: dict[str, list[str]] = {}
    for name, use in found:
        uses.setdefault(name, []).append(use)
    return uses


def _uses_on_map(hex_map: Map) -> list[_Use]:
    uses = []
    if hex_map.underlay and hex_map.underlay.image:
        uses.append((hex_map.underlay.image, "the underlay"))
    for site in hex_map.sites:
        uses += _uses_of_site(site, hex_map)
    uses += [
        (each.image, f"a symbol at {hex_map.hex_number(each.at)}") for each in hex_map.symbols if each.image
    ]
    for region in hex_map.regions:
        uses += [(name, f"the notes of {region.name or 'a region'}") for name in _images_in_notes(region)]
    for at, detail in hex_map.hexes.items():
        uses += [(name, f"the notes of hex {hex_map.hex_number(at)}") for name in _images_in_notes(detail)]
    return uses


def _uses_of_site(site: Site, hex_map: Map) -> Iterator[_Use]:
    def title() -> str:
        return f"{site.name or 'a site'} at {hex_map.hex_number(site.at)}"

    if site.image:
        yield site.image, title()
    if site.picture:
        yield site.picture, f"the picture of {title()}"
    if site.players_picture not in ("", site.picture):
        yield site.players_picture, f"the players’ picture of {title()}"
    for name in _images_in_notes(site):
        yield name, f"the notes of {title()}"
    for pin in site.pins:
        for name in _images_in_notes(pin):
            yield name, f"the notes of {pin.name or 'a pin'} in {title()}"


def _images_in_notes(record: _HasNotes) -> list[str]:
    if "![" not in record.notes and "![" not in record.gm_notes:
        return []
    return [image.name for text in (record.notes, record.gm_notes) for image in find_images(text)]


def with_image_replaced(campaign: Campaign, old: str, new: str) -> Campaign:
    """With an empty `new`, sites, symbols and terrains go back to stock ones, and other uses are removed."""

    def swapped(name: str) -> str:
        return new if name == old else name

    def in_notes(record: _HasNotes) -> _HasNotes:
        if old not in _images_in_notes(record):
            return record
        return replace(
            record,
            notes=with_note_image_replaced(record.notes, old, new),
            gm_notes=with_note_image_replaced(record.gm_notes, old, new),
        )

    def in_site(site: Site) -> Site:
        changed = replace(
            in_notes(site),
            image=swapped(site.image),
            picture=swapped(site.picture),
            players_picture=swapped(site.players_picture),
            pins=tuple(map(in_notes, site.pins)),
        )
        return site if changed == site else changed

    def in_map(hex_map: Map) -> Map:
        underlay = hex_map.underlay
        if underlay and underlay.image == old:
            underlay = replace(underlay, image=new) if new else None
        return replace(
            hex_map,
            sites=tuple(map(in_site, hex_map.sites)),
            symbols=tuple(
                replace(each, image=new) if each.image == old else each for each in hex_map.symbols
            ),
            regions=tuple(map(in_notes, hex_map.regions)),
            hexes={at: in_notes(detail) for at, detail in hex_map.hexes.items()},
            underlay=underlay,
        )

    def in_terrain(terrain: Terrain) -> Terrain:
        tiles = tuple(filter(None, map(swapped, terrain.tiles)))
        return replace(terrain, image=swapped(terrain.image), tiles=tiles)

    with_notes = "links", "sessions", *TOPIC_FIELDS.values()
    return replace(
        campaign,
        terrains=tuple(map(in_terrain, campaign.terrains)),
        maps=tuple(map(in_map, campaign.maps)),
        **{field: tuple(map(in_notes, getattr(campaign, field))) for field in with_notes},
    )
