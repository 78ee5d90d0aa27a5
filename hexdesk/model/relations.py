"""How entries, regions and hexes are related, other than by the links in their notes."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from hexdesk.grid import Hex
from hexdesk.identity_cache import identity_cache
from hexdesk.model.campaign import Campaign
from hexdesk.model.cartography import Region
from hexdesk.model.entries import Entry, EntryKind
from hexdesk.model.features import Site
from hexdesk.model.map import Map
from hexdesk.model.map_links import Place
from hexdesk.model.note_links import folded_name
from hexdesk.model.note_targets import LinkTarget
from hexdesk.model.region_nesting import region_around, regions_inside
from hexdesk.model.topics import faction_named, map_of_topic

_PLACE_TITLES = {"person": "At", "rumour": "Said to be at"}
_HERE_TITLES: dict[EntryKind, str] = {
    "person": "People here",
    "faction": "Factions here",
    "quest": "Quests here",
    "rumour": "Rumoured here",
    "note": "Notes on it",
}


class Relation(NamedTuple):
    """Such as "Held by", and a faction."""

    title: str
    targets: list[LinkTarget]


def relations(campaign: Campaign, subject: LinkTarget) -> list[Relation]:
    """Those of an entry, a region, a site or a hex. None is empty."""
    hex_map, thing = subject
    found: Iterable[Relation] = ()
    if isinstance(thing, Entry):
        found = _entry_relations(campaign, thing)
    elif isinstance(thing, Region):
        found = _region_relations(campaign, hex_map, thing)
    elif isinstance(thing, Hex | Site):
        at_hex = _entries_by_hex(campaign.entries).get(thing.at if isinstance(thing, Site) else thing, [])
        here = [entry for map_id, entry in at_hex if campaign.same_map(map_id, hex_map.id)]
        found = (
            Relation(title, _entry_targets(campaign, (entry for entry in here if entry.kind == kind)))
            for kind, title in _HERE_TITLES.items()
        )
    return [relation for relation in found if relation.targets]


def places_title(kind: EntryKind) -> str:
    return _PLACE_TITLES.get(kind, "Places")


def _region_relations(campaign: Campaign, hex_map: Map, region: Region) -> Iterator[Relation]:
    yield Relation("Held by", _entry_targets(campaign, [faction_named(campaign, region.held_by)]))
    if around := region_around(hex_map.regions, region):
        yield Relation("Part of", [LinkTarget(hex_map, around)])
    yield Relation(
        "Includes", [LinkTarget(hex_map, each) for each in regions_inside(hex_map.regions, region)]
    )


def _entry_relations(campaign: Campaign, entry: Entry) -> Iterator[Relation]:
    def hexes(*places: Place | None) -> list[LinkTarget]:
        return [LinkTarget(campaign.map_by_id(place.map), place.at) for place in places if place]

    yield Relation(places_title(entry.kind), hexes(*entry.places))
    if entry.kind == "rumour" and entry.truth == "misplaced":
        yield Relation("Really at", hexes(entry.true_place))
    if entry.kind == "person":
        yield Relation("Faction", _entry_targets(campaign, [faction_named(campaign, entry.faction)]))
    if entry.kind == "faction" and (name := folded_name(entry.name)):
        yield Relation("People", _entry_targets(campaign, _people_by_faction(campaign.entries).get(name, [])))
        regions = ((hex_map, region) for hex_map in campaign.maps for region in hex_map.regions)
        yield Relation(
            "Holds", [LinkTarget(*pair) for pair in regions if folded_name(pair[1].held_by) == name]
        )


def _entry_targets(campaign: Campaign, entries: Iterable[Entry | None]) -> list[LinkTarget]:
    return [LinkTarget(map_of_topic(campaign, entry), entry) for entry in entries if entry]


@identity_cache(2)
def _entries_by_hex(entries: tuple[Entry, ...]) -> dict[Hex, list[tuple[str, Entry]]]:
    """Each after the id of the map that it is on."""
    by_hex: dict[Hex, list[tuple[str, Entry]]] = {}
    for entry in entries:
        for place in entry.places:
            by_hex.setdefault(place.at, []).append((place.map, entry))
    return by_hex


@identity_cache(2)
def _people_by_faction(entries: tuple[Entry, ...]) -> dict[str, list[Entry]]:
    by_faction: dict[str, list[Entry]] = {}
    for entry in entries:
        if entry.kind == "person" and entry.faction:
            by_faction.setdefault(folded_name(entry.faction), []).append(entry)
    return by_faction
