"""Backlinks: the notes and journal lines that link to something."""

from collections.abc import Iterator

from hexdesk.grid import Hex
from hexdesk.model.campaign import Campaign
from hexdesk.model.link_ends import ends_on
from hexdesk.model.map import Map
from hexdesk.model.note_links import ANY_HEX, LINK, folded_name, link_names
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
from hexdesk.model.topics import faction_named, map_of_topic, topics_of


def backlinks(campaign: Campaign, target: LinkTarget) -> list[LinkTarget]:
    """Whatever has a note that links to the target, other than the target itself."""
    name = _name_in_links(target)
    return [
        LinkTarget(hex_map, thing)
        for hex_map, thing, texts in _linking_notes(campaign)
        if (name in link_names(texts[0]) or name in link_names(texts[1]))
        and any(_links_to(campaign, hex_map, text, name, target) for text in texts)
        and not _is_same(LinkTarget(hex_map, thing), target)
    ]


def journal_mentions(campaign: Campaign, party: Party, target: LinkTarget) -> list[JournalLine]:
    name, own_map = _name_in_links(target), campaign.map_by_id(party.map)
    return [
        line
        for line in party.journal
        if ("[[" in line.text or "[[" in line.gm)
        and _links_to(campaign, map_of_notes(campaign, line, own_map), line.text + line.gm, name, target)
    ]


def broken_link_warnings(campaign: Campaign) -> Iterator[str]:
    """A sentence for each link in a note that leads nowhere, and for each faction that is not in the key."""
    for hex_map, thing, texts in _linking_notes(campaign):
        for name in dict.fromkeys(match[1].strip() for text in texts for match in LINK.finditer(text)):
            if resolve_link(name, campaign, hex_map) is None:
                owner = target_name(LinkTarget(hex_map, thing)) or "an unnamed place"
                yield f"The link [[{name}]] in the notes of {owner} leads nowhere."
    factions = [(entry.name, entry.faction) for entry in campaign.entries if entry.kind == "person"]
    factions += [(region.name, region.held_by) for hex_map in campaign.maps for region in hex_map.regions]
    for owner, name in factions:
        if name and not faction_named(campaign, name):
            yield f"The faction of {owner or 'an unnamed region'}, {name}, is not in the key."


def _linking_notes(campaign: Campaign) -> Iterator[tuple[Map, Linkable, tuple[str, str]]]:
    """Each thing whose notes have a link, with the map that they are read on."""
    for topic in topics_of(campaign):
        if "[[" in topic.notes or "[[" in topic.gm_notes:
            yield map_of_topic(campaign, topic), topic, (topic.notes, topic.gm_notes)
    for hex_map in campaign.maps:
        pins = [SitePin(site, pin) for site in hex_map.sites for pin in site.pins]
        starts = [end for end in ends_on(campaign, hex_map) if end.is_start]
        places: list[NamedPlace] = [*hex_map.sites, *pins, *hex_map.regions, *starts]
        for place in places:
            record = record_of(place)
            if "[[" in record.notes or "[[" in record.gm_notes:
                yield hex_map, place, (record.notes, record.gm_notes)
        for at, detail in hex_map.hexes.items():
            if "[[" in detail.notes or "[[" in detail.gm_notes:
                yield hex_map, at, (detail.notes, detail.gm_notes)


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
