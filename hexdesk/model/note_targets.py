"""What the links in notes lead to, on any map of a campaign."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

from hexdesk.grid import Hex
from hexdesk.grid.numbering import parse_hex_number
from hexdesk.identity_cache import identity_cache
from hexdesk.model.campaign import Campaign
from hexdesk.model.cartography import Region
from hexdesk.model.features import Site
from hexdesk.model.link_ends import LinkEnd, ends_on
from hexdesk.model.map import Map
from hexdesk.model.map_links import MapLink
from hexdesk.model.note_links import LINK, fold_for_search, folded_name, link_words, split_hex_address
from hexdesk.model.party import JournalLine
from hexdesk.model.pins import Pin
from hexdesk.model.topics import Topic, map_of_topic, topics_by_name

_CACHED_MAPS = 512
_CACHED_VERSIONS = 4  # of each map, such as the GM's, the players', and that before a rename


class SitePin(NamedTuple):
    """A pin, with the site whose picture it is on."""

    site: Site
    pin: Pin


NamedPlace = Site | Region | SitePin | LinkEnd
Linkable = NamedPlace | Hex | Map | Topic
_Names = dict[str, NamedPlace]


class LinkTarget(NamedTuple):
    """What a link leads to, and the map that it is on."""

    hex_map: Map
    thing: Linkable


class NoteLink(NamedTuple):
    """A link in a note: where it is in the text, and what it leads to."""

    start: int
    end: int
    name: str  # of its target
    text: str  # what the reader sees
    target: LinkTarget | None  # None if the link is broken


def find_links(text: str, campaign: Campaign, hex_map: Map) -> Iterator[NoteLink]:
    """The links of a note on this map. In the players' view, a link to what they do not know is broken."""
    for match in LINK.finditer(text):
        target = resolve_link(match[1], campaign, hex_map)
        yield NoteLink(*match.span(), match[1].strip(), link_words(match[1], match[2]), target)


def replace_links(text: str, campaign: Campaign, hex_map: Map, write: Callable[[NoteLink], str]) -> str:
    """The note with each link as `write` gives it."""
    for link in reversed(list(find_links(text, campaign, hex_map))):
        text = text[: link.start] + write(link) + text[link.end :]
    return text


def resolve_link(name: str, campaign: Campaign, hex_map: Map) -> LinkTarget | None:
    """A hex by its number; or by name a place on this map, a place on any, a map or a topic."""
    if target := resolve_hex(name, campaign, hex_map):
        return target
    folded = folded_name(name)
    for each in (hex_map, *campaign.maps):
        if place := _place_named(folded, campaign, each):
            return LinkTarget(each, place)
    if named_map := _maps_by_name(campaign.maps).get(folded):
        return LinkTarget(named_map, named_map)
    topic = topics_by_name(campaign).get(folded)
    return LinkTarget(map_of_topic(campaign, topic), topic) if topic else None


def resolve_hex(address: str, campaign: Campaign, hex_map: Map) -> LinkTarget | None:
    """The hex meant by "0304", which is on this map, or by a map's id or name and "/0304"."""
    map_name, number = split_hex_address(address) or ("", "")
    found: Map | None = hex_map
    if map_name and campaign.has_map(map_name):
        found = campaign.map_by_id(map_name)
    elif map_name:
        found = _maps_by_name(campaign.maps).get(fold_for_search(map_name))
    at = parse_hex_number(number)
    return LinkTarget(found, at) if found and at is not None and at in found.hex_rect else None


def named_places(campaign: Campaign, hex_map: Map) -> list[NamedPlace]:
    """The places on a map that links can name. Of those that share a name, only the first is listed."""
    places = _names_on(hex_map.id)(hex_map.sites, hex_map.regions)
    return [*places.values(), *(end for end in ends_on(campaign, hex_map) if end.link.name.strip())]


def name_of(thing: NamedPlace | Map) -> str:
    return thing.display_name if isinstance(thing, Map) else record_of(thing).name


def target_name(target: LinkTarget) -> str:
    """Its name, or a hex's number."""
    hex_map, thing = target
    if isinstance(thing, Hex):
        return hex_map.hex_number(thing)
    return thing.name if isinstance(thing, Topic) else name_of(thing)


def record_of(place: NamedPlace) -> Site | Region | Pin | MapLink:
    """The record that holds a place's name, visibility and notes."""
    if isinstance(place, SitePin):
        return place.pin
    return place.link if isinstance(place, LinkEnd) else place


def hex_of_target(thing: Linkable) -> Hex | None:
    """The hex to show for a link. None for a topic, a whole map, and a region that has no hexes yet."""
    if isinstance(thing, Map | Topic):
        return None
    if isinstance(thing, Region):
        return thing.hexes[len(thing.hexes) // 2] if thing.hexes else None
    if isinstance(thing, SitePin):
        return thing.site.at
    return thing if isinstance(thing, Hex) else thing.at


def map_of_notes(campaign: Campaign, subject: object, shown_on: Map) -> Map:
    """The map on which a note's links are looked for first. For a map link's, that is where it starts."""
    if isinstance(subject, JournalLine) and subject.place:
        return campaign.map_by_id(subject.place.map)
    if isinstance(subject, Topic):
        return map_of_topic(campaign, subject)
    link = subject.link if isinstance(subject, LinkEnd) else subject
    return campaign.map_by_id(link.start.map) if isinstance(link, MapLink) else shown_on


def _place_named(folded: str, campaign: Campaign, hex_map: Map) -> NamedPlace | None:
    if not folded:
        return None
    place = _names_on(hex_map.id)(hex_map.sites, hex_map.regions).get(folded)
    ends = (end for end in ends_on(campaign, hex_map) if folded_name(end.link.name) == folded)
    return place or next(ends, None)


@lru_cache(_CACHED_MAPS)
def _names_on(map_id: str) -> Callable[[tuple[Site, ...], tuple[Region, ...]], _Names]:
    """Each map has a cache of its own, so that editing one does not push out the names of the others."""
    return identity_cache(_CACHED_VERSIONS)(_by_folded_name)


def _by_folded_name(sites: tuple[Site, ...], regions: tuple[Region, ...]) -> _Names:
    pins = [SitePin(site, pin) for site in sites for pin in site.pins]
    named: list[Site | Region] = [*sites, *regions]
    names: _Names = {folded_name(each.pin.name): each for each in reversed(pins)}
    names.update((folded_name(each.name), each) for each in reversed(named))
    names.pop("", None)
    return names


@identity_cache(_CACHED_VERSIONS)
def _maps_by_name(maps: tuple[Map, ...]) -> dict[str, Map]:
    named = (each for each in reversed(maps) if each.name or each.look.title or each.id)
    return {folded_name(each.display_name): each for each in named}
