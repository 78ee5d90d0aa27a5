"""Backlinks: the notes and journal lines that link to something."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from hexdesk.grid import Hex
from hexdesk.identity_cache import cached_per_record, identity_cache
from hexdesk.model.campaign import Campaign
from hexdesk.model.cartography import Region
from hexdesk.model.features import HexDetail, Site
from hexdesk.model.link_ends import ends_on
from hexdesk.model.map import Map
from hexdesk.model.map_links import MapLink
from hexdesk.model.note_links import ANY_HEX, folded_name, link_names
from hexdesk.model.note_targets import (
    Linkable,
    LinkTarget,
    NamedPlace,
    SitePin,
    map_of_notes,
    record_of,
    resolve_link,
    target_name,
)
from hexdesk.model.party import JournalLine, Party
from hexdesk.model.pins import Pin
from hexdesk.model.topics import Topic, faction_named, map_of_topic, topics_of

_CACHED_MAPS = 512

_Notes = tuple[Linkable, str]  # a thing, and the text of both its notes
_Index = dict[str, list[_Notes]]  # by each folded name that they link to


def backlinks(campaign: Campaign, target: LinkTarget) -> list[LinkTarget]:
    """Whatever has a note that links to the target, other than the target itself."""
    name = _name_in_links(target)
    found = (
        (LinkTarget(_map_of(campaign, thing, hex_map), thing), text)
        for hex_map, index in _indexes(campaign)
        for thing, text in index.get(name, ())
    )
    return [
        source
        for source, text in found
        if _links_to(campaign, source.hex_map, text, name, target) and not _is_same(source, target)
    ]


def journal_mentions(campaign: Campaign, party: Party, target: LinkTarget) -> list[JournalLine]:
    name, own_map = _name_in_links(target), campaign.map_by_id(party.map)
    lines = (party.journal[index] for index in np.flatnonzero(_have_links(party.journal)).tolist())
    return [
        line
        for line in lines
        if name in link_names(text := line.text + line.gm)
        and _links_to(campaign, map_of_notes(campaign, line, own_map), text, name, target)
    ]


def broken_link_warnings(campaign: Campaign) -> Iterator[str]:
    """A sentence for each link in a note that leads nowhere, and for each faction that is not in the key."""
    for own_map, index in _indexes(campaign):
        for name, linking in index.items():
            for thing, text in linking:
                source = LinkTarget(_map_of(campaign, thing, own_map), thing)
                for target in dict.fromkeys(map(str.strip, link_names(text)[name])):
                    if resolve_link(target, campaign, source.hex_map) is None:
                        owner = target_name(source) or "an unnamed place"
                        yield f"The link [[{target}]] in the notes of {owner} leads nowhere."
    factions = [(entry.name, entry.faction) for entry in campaign.entries if entry.kind == "person"]
    factions += [(region.name, region.held_by) for hex_map in campaign.maps for region in hex_map.regions]
    for owner, name in factions:
        if name and not faction_named(campaign, name):
            yield f"The faction of {owner or 'an unnamed region'}, {name}, is not in the key."


def _indexes(campaign: Campaign) -> Iterator[tuple[Map, _Index]]:
    """Each after the map that its things are on, unless they are topics."""
    yield campaign.maps[0], _index_of_topics(topics_of(campaign))
    for hex_map in campaign.maps:
        yield hex_map, _indexer_of(hex_map.id)(hex_map.sites, hex_map.regions, hex_map.hexes)
        yield hex_map, _index((end, end.link) for end in ends_on(campaign, hex_map) if end.is_start)


def _map_of(campaign: Campaign, thing: Linkable, hex_map: Map) -> Map:
    return map_of_topic(campaign, thing) if isinstance(thing, Topic) else hex_map


@identity_cache(1)
def _index_of_topics(topics: tuple[Topic, ...]) -> _Index:
    return _index((topic, topic) for topic in topics)


@lru_cache(_CACHED_MAPS)
def _indexer_of(
    map_id: str,
) -> Callable[[tuple[Site, ...], tuple[Region, ...], dict[Hex, HexDetail]], _Index]:
    """Each map has a cache of its own, so that editing one does not push out the others."""
    return identity_cache(1)(_index_of_places)


def _index_of_places(
    sites: tuple[Site, ...], regions: tuple[Region, ...], hexes: dict[Hex, HexDetail]
) -> _Index:
    pins = [SitePin(site, pin) for site in sites for pin in site.pins]
    places: list[NamedPlace] = [*sites, *pins, *regions]
    return _index([*((place, record_of(place)) for place in places), *hexes.items()])


def _index(things: Iterable[tuple[Linkable, Topic | Site | Region | Pin | MapLink | HexDetail]]) -> _Index:
    index: _Index = {}
    for thing, record in things:
        if "[[" in record.notes or "[[" in record.gm_notes:
            text = f"{record.notes}\n{record.gm_notes}"
            for name in link_names(text):
                index.setdefault(name, []).append((thing, text))
    return index


@cached_per_record
def _have_links(journal: tuple[JournalLine, ...]) -> NDArray[np.bool_]:
    return np.fromiter(("[[" in line.text or "[[" in line.gm for line in journal), bool, len(journal))


def _name_in_links(target: LinkTarget) -> str:
    return ANY_HEX if isinstance(target.thing, Hex) else folded_name(target_name(target))


def _links_to(campaign: Campaign, hex_map: Map, text: str, name: str, target: LinkTarget) -> bool:
    found = (resolve_link(each, campaign, hex_map) for each in link_names(text).get(name, ()))
    return any(each and _is_same(each, target) for each in found)


def _is_same(one: LinkTarget, other: LinkTarget) -> bool:
    if isinstance(one.thing, Hex) and isinstance(other.thing, Hex):
        return one.thing == other.thing and one.hex_map.id == other.hex_map.id
    if isinstance(one.thing, NamedPlace) and isinstance(other.thing, NamedPlace):
        return record_of(one.thing) is record_of(other.thing)
    return one.thing is other.thing
