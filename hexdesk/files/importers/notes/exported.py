"""Reads the notes that Hexdesk exported, which say exactly what they are."""

import math
from collections.abc import Iterator
from typing import TypeVar, get_args

from msgspec.structs import replace

from hexdesk.errors import BadInput
from hexdesk.files.campaign.decode import normalise_name
from hexdesk.files.campaign.load import loads
from hexdesk.files.importers.notes.draft import Item, KeyRecord, whole_number
from hexdesk.files.importers.notes.note import Note, paragraphs
from hexdesk.files.importers.notes.syntax import WIKI_LINK, link_targets, name_in
from hexdesk.files.importers.notes.vault import Vault
from hexdesk.files.notes_folder import (
    GM_NOTES,
    MAPS_FILE,
    OVERVIEW,
    PICTURES,
    PLAYERS_NOTES,
    RECORD,
    from_section,
)
from hexdesk.files.size_limits import read_bytes
from hexdesk.grid.numbering import parse_hex_number
from hexdesk.model.campaign import Campaign
from hexdesk.model.cartography import Region
from hexdesk.model.entries import ENTRY_KINDS, Entry
from hexdesk.model.features import HexDetail, Site
from hexdesk.model.images import image_uses, with_image_replaced
from hexdesk.model.map_links import MapLink, Place
from hexdesk.model.note_links import split_hex_address
from hexdesk.model.pins import Pin
from hexdesk.model.record import Visibility

T = TypeVar("T", bound=str)
_VISIBILITIES: tuple[Visibility, ...] = get_args(get_args(Visibility)[0])
_TRUTHS = get_args(Entry.__annotations__["truth"])
_LISTS = ("campaign", "map")  # notes that hold only links to the others
_PROPERTIES = {
    RECORD, "name", "number", "aliases", "map", "hex", "terrain", "kind", "tags", "visibility", "symbol",
    "site", "picture", "players-picture", "x", "y", "status", "faction", "places", "deadline", "truth",
    "true-place",
}  # fmt: skip


def read_maps(vault: Vault) -> Campaign | None:
    """The exported maps, without their key."""
    if not (file := vault.file(MAPS_FILE)) or not any(
        RECORD in note.properties for note in vault.notes.values()
    ):
        return None
    try:
        campaign, _ = loads(read_bytes(file))
    except BadInput as error:
        raise BadInput(f"{MAPS_FILE}: {error}") from None
    for name in image_uses(campaign):
        if (asset := vault.asset(f"/{PICTURES}/{name}", next(iter(vault.notes)))) != name:
            campaign = with_image_replaced(campaign, name, asset)
    return campaign


class ExportedReader:
    def __init__(self, vault: Vault, maps: Campaign | None) -> None:
        self._vault, self._report, self.maps = vault, vault.report, maps
        self._items: dict[Note, Item] = {}

    def read(self, notes: list[Note]) -> list[Item]:
        """Regions and links move from `self.maps` to the result."""
        if notes and not self.maps:
            self._report.add(f"{MAPS_FILE} is missing, so the notes’ hexes are all on one new map")
        # A pin names a site, and an entry names hexes.
        for note in sorted(notes, key=lambda note: note.value(RECORD) not in ("hex", "site")):
            if item := self._item(note):
                self._items[note] = item
        items = [*self._items.values(), *self._without_notes(notes)]
        return sorted(items, key=lambda item: math.inf if item.number is None else item.number)

    def _item(self, note: Note) -> Item | None:
        kind, number = note.value(RECORD), whole_number(note.value("number"))
        notes, gm_notes = _texts(note)
        if kind in _LISTS and not gm_notes:
            return None
        name = note.value("name") if "name" in note.properties else note.name
        visibility = self._one_of(note, "visibility", _VISIBILITIES, "secret")
        place = self._place(f"{note.value('map')}/{note.value('hex')}")
        at = place.at if place else None
        item = Item(note, HexDetail(), at, self._map_id(note.value("map")), number, is_exported=True)
        record: KeyRecord
        if kind == "hex" and place:
            record = HexDetail()
            self._repaint(note, place)
        elif kind == "site" and place:
            record = self._site(note, place, name, visibility)
        elif (
            kind == "pin"
            and (site := self._linked(note.value("site"), note))
            and isinstance(site.record, Site)
        ):
            item.site, item.map = site, site.map
            record = Pin(
                name=name, x=_share(note.value("x")), y=_share(note.value("y")), visibility=visibility
            )
        elif shape := self._shape(kind, item.map, number):
            record = replace(shape, name=name, visibility=visibility)
        else:
            if kind not in ENTRY_KINDS:
                self._report.add("Notes that come back as plain, secret notes", f"{note.path} ({kind})")
                visibility = "secret"  # an obvious mover is known only once it is met
            record = self._entry(note, f"About {name}" if kind in _LISTS else name, visibility)
        item.record = replace(record, notes=notes, gm_notes=gm_notes)
        return item

    def _site(self, note: Note, place: Place, name: str, visibility: Visibility) -> Site:
        def asset(key: str) -> str:
            value = note.value(key)
            link = WIKI_LINK.fullmatch(value)
            return self._vault.asset(link["target"] if link else value, note.path) if value else ""

        return Site(
            at=place.at,
            name=name,
            kind=normalise_name(note.value("kind")) or "landmark",
            tags=tuple(note.values("tags")),
            visibility=visibility,
            image=asset("symbol"),
            picture=asset("picture"),
            players_picture=asset("players-picture"),
        )

    def _entry(self, note: Note, name: str, visibility: Visibility) -> Entry:
        def places(key: str) -> Iterator[Place]:
            for value in note.values(key):
                item = self._linked(value, note)
                if item and item.at is not None:
                    yield Place(map=item.map, at=item.at)
                elif place := self._place(value):
                    yield place
                else:
                    self._report.add("Hex numbers that could not be read", f"{value}, in {note.path}")

        faction = (
            self._vault.note_at(name_in(note.value("faction")), note.path)
            if link_targets(note.value("faction"))
            else None
        )
        return Entry(
            name=name,
            kind=next((kind for kind in ENTRY_KINDS if kind == note.value(RECORD)), "note"),
            status=note.value("status"),
            visibility=visibility,
            places=tuple(places("places")),
            faction=(faction.value("name") or faction.name) if faction else name_in(note.value("faction")),
            deadline=whole_number(note.value("deadline")),
            truth=self._one_of(note, "truth", _TRUTHS, "true"),
            true_place=next(places("true-place"), None),
        )

    def _shape(self, kind: str, map_id: str, number: int | None) -> Region | MapLink | None:
        """The region or the link that a note is about."""
        if not self.maps or number is None or kind not in ("region", "link"):
            return None
        shapes = self.maps.links if kind == "link" else self.maps.map_by_id(map_id).regions
        return shapes[number - 1] if 0 < number <= len(shapes) else None

    def _without_notes(self, notes: list[Note]) -> Iterator[Item]:
        """The regions and links whose notes were deleted. Takes them all out of `self.maps`."""
        if not (campaign := self.maps):
            return
        noted = {(type(item.record), item.map, item.number) for item in self._items.values()}
        shapes: list[tuple[str, tuple[Region, ...] | tuple[MapLink, ...]]]
        shapes = [(campaign.maps[0].id, campaign.links), *((each.id, each.regions) for each in campaign.maps)]
        for map_id, records in shapes:
            for index in range(len(records)):
                if (type(records[index]), map_id, index + 1) not in noted:
                    yield Item(
                        Note(notes[0].path, ""), records[index], None, map_id, index + 1, is_exported=True
                    )
        self.maps = replace(
            campaign, links=(), maps=tuple(replace(each, regions=()) for each in campaign.maps)
        )

    def _repaint(self, note: Note, place: Place) -> None:
        """The GM may have changed a hex's terrain in its note."""
        if not self.maps or not (name := note.value("terrain").strip().casefold()):
            return
        hex_map, table = self.maps.map_by_id(place.map), self.maps.terrain_table
        named = [id for id, terrain in table.items() if name in (id, terrain.name.strip().casefold())]
        if not named:
            self._report.add("Terrains that the campaign does not have", f"{name}, in {note.path}")
        elif place.at in hex_map.hex_rect and hex_map.terrain_at(place.at) not in named:
            self.maps = self.maps.with_map(hex_map, hex_map.with_terrain([place.at], named[0]))

    def _linked(self, value: str, note: Note) -> Item | None:
        linked = next((self._vault.note_at(target, note.path) for target in link_targets(value)), None)
        return self._items.get(linked) if linked else None

    def _place(self, address: str) -> Place | None:
        map_id, number = split_hex_address(address) or ("", "")
        if (at := parse_hex_number(number)) is None or (self.maps and not self.maps.has_map(map_id)):
            return None
        return Place(map=self._map_id(map_id), at=at)

    def _map_id(self, id: str) -> str:
        return self.maps.map_by_id(id if self.maps.has_map(id) else "").id if self.maps else ""

    def _one_of(self, note: Note, key: str, allowed: tuple[T, ...], default: T) -> T:
        value = note.value(key).strip().casefold()
        if value and value not in allowed:
            self._report.add(f"Unknown values of {key}, taken as {default}", f"{value}, in {note.path}")
        return next((each for each in allowed if each == value), default)


def _texts(note: Note) -> tuple[str, str]:
    """The players' text and the GM's. All that was added elsewhere in the note is the GM's."""
    players, gm = [], []
    for section in note.sections(deepest=2):
        if section.title == PLAYERS_NOTES and section.level == 2:
            players.append(from_section(section.text))
        elif section.title == GM_NOTES:
            gm.append(from_section(section.text))
        elif section.title == OVERVIEW:
            lines = section.text.split("\n")
            gm.append("\n".join(line for line in lines if not line.startswith(("- ", "![", "### "))).strip())
        else:
            gm.append(section.whole)
    added = (
        f"{key}: {note.value(key)}" for key in note.properties if key not in _PROPERTIES and key.isprintable()
    )
    return paragraphs(*players), paragraphs(*gm, *added, *note.comments)


def _share(text: str) -> float:
    try:
        return min(1.0, max(0.0, float(text)))
    except ValueError:
        return 0.5
