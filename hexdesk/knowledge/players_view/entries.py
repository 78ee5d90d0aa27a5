"""The entries that a party knows, the factions that it knows to hold regions, and its pins."""

from collections.abc import Collection, Mapping
from functools import lru_cache

from msgspec.structs import replace

from hexdesk.identity_cache import identity_cache
from hexdesk.knowledge.players_view.copying import copy_fields, reuse_if_equal
from hexdesk.knowledge.players_view.maps import CACHED_MAPS, KnownMap
from hexdesk.model.campaign import Campaign
from hexdesk.model.entries import Entry
from hexdesk.model.map import Map
from hexdesk.model.map_links import Place
from hexdesk.model.note_links import folded_name
from hexdesk.model.party import Party, PlayerPin


def known_entries(campaign: Campaign, party: Party, maps: Mapping[str, KnownMap]) -> tuple[Entry, ...]:
    """Sorted by name, as the GM's order might tell which belong together."""
    return _known_entries(campaign.entries, _scope(party.key, campaign.maps[0].id, frozenset(maps)))


def known_player_pins(campaign: Campaign, party: Party, maps: Collection[str]) -> tuple[PlayerPin, ...]:
    pins = (copy_fields(pin, "at", "text", map=campaign.map_by_id(pin.map).id) for pin in party.pins)
    return reuse_if_equal("player pins", tuple(pin for pin in pins if pin.map in maps))


def with_known_holders(hex_map: Map, entries: tuple[Entry, ...]) -> Map:
    """A players' map whose regions are held only by factions among these entries."""
    if not any(region.held_by for region in hex_map.regions):
        return hex_map
    return _with_holders(hex_map, _faction_names(entries))


@lru_cache(16)
def _scope(party_key: str, first_map: str, known_maps: frozenset[str]) -> tuple[str, str, frozenset[str]]:
    """Equal arguments as one object, so that the cache can go by identity."""
    return party_key, first_map, known_maps


@identity_cache(4)
def _known_entries(entries: tuple[Entry, ...], scope: tuple[str, str, frozenset[str]]) -> tuple[Entry, ...]:
    party_key, first_map, known_maps = scope

    def known_places(entry: Entry) -> tuple[Place, ...]:
        places = (Place(map=place.map or first_map, at=place.at) for place in entry.places)
        return tuple(place for place in places if place.map in known_maps)

    def known_part(entry: Entry) -> Entry:
        # Where a person is, whom they serve and whether they live may all be secrets.
        has_places = entry.kind in ("quest", "rumour")
        return Entry(
            name=entry.name,
            kind=entry.kind,
            status=entry.public_status,
            visibility="obvious",
            notes=entry.notes,
            places=known_places(entry) if has_places else (),
            deadline=entry.deadline if entry.kind == "quest" else None,
        )

    known = (known_part(entry) for entry in entries if entry.is_known_to(party_key))
    return reuse_if_equal("entries", tuple(sorted(known, key=lambda entry: (entry.name, entry.kind))))


@identity_cache(4)
def _faction_names(entries: tuple[Entry, ...]) -> dict[str, str]:
    names = {folded_name(entry.name): entry.name for entry in entries if entry.kind == "faction"}
    return reuse_if_equal("factions", names)


@identity_cache(CACHED_MAPS)
def _with_holders(hex_map: Map, factions: dict[str, str]) -> Map:
    regions = (replace(each, held_by=factions.get(folded_name(each.held_by), "")) for each in hex_map.regions)
    return replace(hex_map, regions=reuse_if_equal("held regions", tuple(regions)))
