"""The items of the key, on every map."""

from typing import NamedTuple

from hexdesk.editing.add_change_remove import hex_of
from hexdesk.grid import Hex
from hexdesk.identity_cache import identity_cache
from hexdesk.model.campaign import Campaign
from hexdesk.model.cartography import Label, Region
from hexdesk.model.entries import Entry
from hexdesk.model.features import Crossing, HexDetail, Path, River, Site
from hexdesk.model.link_ends import LinkEnd, ends_on
from hexdesk.model.map import Map
from hexdesk.model.map_links import MapLink
from hexdesk.model.map_tree import in_tree_order
from hexdesk.model.note_images import without_images
from hexdesk.model.note_links import fold_for_search
from hexdesk.model.note_targets import Linkable, NamedPlace, SitePin, hex_of_target, record_of
from hexdesk.model.topics import Topic, kind_of, map_of_topic, topics_of
from hexdesk.ui.core.link_text import far_end_text

NamedThing = Path | River | Crossing | Label
NO_MARKUP = str.maketrans("", "", "*#[]`")


class KeyItem(NamedTuple):
    """One row of the key or the search results: a place, a topic or another named thing."""

    map: str  # the id of its map; for a topic, of the map that its notes are read on
    thing: Linkable | NamedThing
    at: Hex | None
    name: str
    kind: str
    tags: tuple[str, ...]
    visibility: str  # empty for a hex
    notes: str
    gm_notes: str
    search_name: str  # its name, folded for searching
    search_text: str  # all its text, likewise

    @property
    def is_on_a_map(self) -> bool:
        return self.at is not None or not isinstance(self.thing, Topic)

    @property
    def secrecy(self) -> str:
        """Its visibility, or "" if that is the usual "obvious"."""
        return "" if self.visibility == "obvious" else self.visibility


class KeyIndex:
    """A cache of a campaign's key items, so that an edit rebuilds only those that it changed."""

    def __init__(self) -> None:
        self._maps: dict[str, _MapIndex] = {}
        self._topics: tuple[Topic, ...] = ()
        self._first_map_id = ""
        self._topic_items: list[KeyItem] = []
        self._parts: list[list[KeyItem]] = []
        self._joined: list[KeyItem] = []

    def items(self, campaign: Campaign, searchable: bool = False) -> list[KeyItem]:
        """The key's items: the topics, then map by map. It is the same list until one of them changes.

        `searchable` adds what has only a name: the maps themselves, and their lines and labels.
        """
        self._maps = {each.id: self._maps.get(each.id) or _MapIndex(each.id) for each in campaign.maps}
        parts = [self._items_of_topics(campaign)]
        for _, hex_map in in_tree_order(campaign):
            index = self._maps[hex_map.id]
            parts.append(index.places(hex_map.sites, hex_map.regions, hex_map.hexes))
            parts.append(index.links(campaign, hex_map))
            if searchable:
                parts.append(index.names(hex_map, len(campaign.maps) > 1))
        if list(map(id, parts)) != list(map(id, self._parts)):
            self._parts, self._joined = parts, [item for part in parts for item in part]
        return self._joined

    def _items_of_topics(self, campaign: Campaign) -> list[KeyItem]:
        topics, first_map_id = topics_of(campaign), campaign.maps[0].id
        if topics is not self._topics or first_map_id != self._first_map_id:
            kept = self._topic_items if first_map_id == self._first_map_id else []
            old = {id(item.thing): item for item in kept}
            self._topics, self._first_map_id = topics, first_map_id
            self._topic_items = [
                old.get(id(topic)) or _topic_item(map_of_topic(campaign, topic).id, topic) for topic in topics
            ]
        return self._topic_items


class _MapIndex:
    """A cache of one map's items, by record."""

    def __init__(self, map_id: str) -> None:
        self._map_id = map_id
        self._items: dict[tuple[int, Hex | None], tuple[object, list[KeyItem]]] = {}
        self._links: tuple[MapLink, ...] | None = None
        self._link_items: list[KeyItem] = []
        self.places = identity_cache(1)(self._place_items)
        self.names = identity_cache(1)(_named_items)

    def links(self, campaign: Campaign, hex_map: Map) -> list[KeyItem]:
        if campaign.links is not self._links:
            self._links = campaign.links
            self._link_items = [_place_item(self._map_id, end) for end in ends_on(campaign, hex_map)]
        return self._link_items

    def _place_items(
        self, sites: tuple[Site, ...], regions: tuple[Region, ...], hexes: dict[Hex, HexDetail]
    ) -> list[KeyItem]:
        """The items of sites, pins, regions and the hexes with notes, a feature or a vantage point."""
        old, self._items = self._items, {}
        places: list[Site | Region] = [*sites, *regions]
        for thing in places:
            key = id(thing), None
            self._items[key] = old.get(key) or (thing, self._with_pins(thing))
        for at, detail in hexes.items():
            if detail.notes or detail.gm_notes or detail.feature or detail.sight:
                cached = old.get((id(detail), at))
                self._items[id(detail), at] = cached or (detail, [_hex_item(self._map_id, at, detail)])
        return [item for _, items in self._items.values() for item in items]

    def _with_pins(self, thing: Site | Region) -> list[KeyItem]:
        pins = [SitePin(thing, pin) for pin in thing.pins] if isinstance(thing, Site) else []
        return [_place_item(self._map_id, thing), *(_place_item(self._map_id, pin) for pin in pins)]


def item_for(hex_map: Map, thing: object) -> KeyItem | None:
    """The item of a hex, site, region, pin, link's end or topic; None for anything else."""
    if isinstance(thing, Topic):
        return _topic_item(hex_map.id, thing)
    if isinstance(thing, Hex):
        return _hex_item(hex_map.id, thing, hex_map.hexes.get(thing, HexDetail()))
    return _place_item(hex_map.id, thing) if isinstance(thing, NamedPlace) else None


def relation_text(campaign: Campaign, item: KeyItem) -> str:
    """The site that a pin is in, where a link leads, or an entry's status; "" for anything else."""
    thing = item.thing
    if isinstance(thing, Entry):
        return thing.status
    if isinstance(thing, SitePin):
        return f"in {thing.site.name or 'an unnamed site'}"
    if not isinstance(thing, LinkEnd):
        return ""
    return f"{'from' if thing.is_exit_only else 'to'} {far_end_text(campaign, thing)}"


def _hex_item(map_id: str, at: Hex, detail: HexDetail) -> KeyItem:
    if detail.feature:
        kind = "feature"
    elif detail.sight:
        kind = "vantage point"
    else:
        kind = "hex"
    first_line = without_images(detail.notes or detail.gm_notes).strip()[:80].partition("\n")[0]
    name = (detail.feature and detail.feature.name) or first_line.translate(NO_MARKUP).strip()
    return _item(map_id, at, at, name, kind, (), "", detail.notes, detail.gm_notes)


def _topic_item(map_id: str, topic: Topic) -> KeyItem:
    at, visibility, more_text = None, str(topic.visibility), ""
    if isinstance(topic, Entry):
        at = topic.places[0].at if topic.places else None
        more_text = f"{topic.status}\n{topic.faction}"
        if topic.found_by and visibility != "obvious":
            visibility = "known"
    about = visibility, topic.notes, topic.gm_notes
    return _item(map_id, topic, at, topic.name, kind_of(topic), (), *about, more_text)


def _place_item(map_id: str, place: NamedPlace) -> KeyItem:
    tags: tuple[str, ...] = ()
    if isinstance(place, Site):
        kind, tags = place.kind, place.tags
    elif isinstance(place, LinkEnd):
        kind = "link"
    else:
        kind = "pin" if isinstance(place, SitePin) else "region"
    record = record_of(place)
    name = record.name or (place.link.kind.capitalize() if isinstance(place, LinkEnd) else "")
    about = record.visibility, record.notes, record.gm_notes
    return _item(map_id, place, hex_of_target(place), name, kind, tags, *about)


def _named_items(hex_map: Map, with_map: bool) -> list[KeyItem]:
    """The items of named paths, crossings and rivers, of free labels, and perhaps of the map itself."""
    ways: list[Path | Crossing] = [*hex_map.paths, *hex_map.crossings]
    named: list[tuple[NamedThing, str, str]] = [
        *((way, way.name, way.kind) for way in ways if way.name),
        *((river, river.name, river.size) for river in hex_map.rivers if river.name),
        *((label, label.text, "label") for label in hex_map.labels),
    ]
    items = [_item(hex_map.id, thing, hex_of(hex_map, thing), name, kind) for thing, name, kind in named]
    if with_map:
        items.append(_item(hex_map.id, hex_map, None, hex_map.display_name, "map"))
    return items


def _item(
    map_id: str,
    thing: Linkable | NamedThing,
    at: Hex | None,
    name: str,
    kind: str,
    tags: tuple[str, ...] = (),
    visibility: str = "",
    notes: str = "",
    gm_notes: str = "",
    more_text: str = "",
) -> KeyItem:
    search_text = fold_for_search("\n".join((name, kind, *tags, notes, gm_notes, more_text)))
    return KeyItem(
        map_id, thing, at, name, kind, tags, visibility, notes, gm_notes, fold_for_search(name), search_text
    )
