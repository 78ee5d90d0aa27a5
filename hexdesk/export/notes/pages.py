"""Lists the notes of a folder: one for each map, keyed hex, site, pin, region, link, topic and session."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from typing import Any

from hexdesk.export.keyed_hexes import keyed_hexes
from hexdesk.export.notes.names import NoteNames
from hexdesk.grid import Hex
from hexdesk.model.campaign import Campaign
from hexdesk.model.cartography import Region
from hexdesk.model.features import HexDetail, Site
from hexdesk.model.game_sessions import GameSession
from hexdesk.model.link_ends import LinkEnd
from hexdesk.model.map import Map
from hexdesk.model.map_links import MapLink
from hexdesk.model.note_targets import LinkTarget, SitePin, map_of_notes
from hexdesk.model.pins import Pin
from hexdesk.model.topics import Topic, kind_of, topics_of

Subject = Map | HexDetail | Site | Pin | Region | MapLink | Topic | GameSession
FOLDERS = {
    "map": "Maps", "hex": "Hexes", "site": "Sites", "pin": "Pins", "region": "Regions", "link": "Passages",
    "person": "People", "faction": "Factions", "quest": "Quests", "rumour": "Rumours", "note": "Notes",
    "mover": "Movers", "clock": "Clocks", "session": "Sessions",
}  # fmt: skip


@dataclass(eq=False)
class Page:
    """One note of the folder."""

    kind: str
    name: str  # its file's, without the suffix
    subject: Subject
    hex_map: Map  # the one that a bare hex number in its notes is on
    number: int = 0  # its place in the campaign's list, from 1
    at: Hex | None = None
    site: "Page | None" = None  # of a pin

    @property
    def path(self) -> str:
        return f"{FOLDERS[self.kind]}/{self.name}.md"

    @property
    def link(self) -> str:
        return f"[[{self.name}]]"


class Pages:
    def __init__(self, campaign: Campaign) -> None:
        self._campaign, self._names = campaign, NoteNames()
        self.all: list[Page] = []
        self._by_subject: dict[int, Page] = {}
        self._by_pin: dict[tuple[int, int], Page] = {}
        self._by_hex: dict[tuple[int, Hex], Page] = {}
        # Links prefer a site to a topic of the same name, so the site gets the plain name here too.
        for hex_map in campaign.maps:
            self._add_key(hex_map)
        whole_links = count(1)  # one with an end that the players do not know is not among the maps
        for link in campaign.links:
            number = 0 if link.leads_nowhere else next(whole_links)
            self._add("link", link.name, link, campaign.map_by_id(link.start.map), number)
        for number, topic in enumerate(topics_of(campaign), 1):
            self._add(
                kind_of(topic), topic.name, topic, map_of_notes(campaign, topic, campaign.maps[0]), number
            )
        for session in campaign.sessions:
            self._add("session", session.name, session, campaign.maps[0])
        self.index_name = self._names.new("Contents", "")
        for hex_map in campaign.maps:
            self._add("map", hex_map.display_name, hex_map, hex_map)

    def of(self, subject: Any) -> Page:
        return self._by_subject[id(subject)]

    def of_pin(self, site: Site, pin: Pin) -> Page:
        """A pasted site holds the same pins as the original, so they go by their site too."""
        return self._by_pin[id(site), id(pin)]

    def of_hex(self, hex_map: Map, at: Hex) -> Page:
        """A hex gets a note as soon as something names it, so that no link dangles."""
        if (id(hex_map), at) not in self._by_hex:
            prefix = f"{hex_map.display_name[:30]} " if len(self._campaign.maps) > 1 else ""
            name = self._names.new(prefix + hex_map.hex_number(at), "Hex")
            self.all.append(Page("hex", name, hex_map.hexes.get(at, HexDetail()), hex_map, at=at))
            self._by_hex[id(hex_map), at] = self.all[-1]
        return self._by_hex[id(hex_map), at]

    def of_target(self, target: LinkTarget) -> Page:
        hex_map, thing = target
        if isinstance(thing, Hex):
            return self.of_hex(hex_map, thing)
        if isinstance(thing, SitePin):
            return self.of_pin(*thing)
        return self.of(thing.link if isinstance(thing, LinkEnd) else thing)

    def of_kind(self, kind: str) -> Iterator[Page]:
        return (page for page in self.all if page.kind == kind)

    def _add_key(self, hex_map: Map) -> None:
        for at in keyed_hexes(hex_map, hex_map.hex_rect):
            self.of_hex(hex_map, at)
        for number, site in enumerate(hex_map.sites, 1):
            name = site.name or f"{site.kind.capitalize()} at {hex_map.hex_number(site.at)}"
            page = self._add("site", name, site, hex_map, number)
            page.at = site.at
            for pin_number, pin in enumerate(site.pins, 1):
                pin_name = pin.name or f"{page.name} {pin_number}"
                pin_page = self._add("pin", pin_name, pin, hex_map, pin_number)
                pin_page.site = page
                self._by_pin[id(site), id(pin)] = pin_page
        for number, region in enumerate(hex_map.regions, 1):
            self._add("region", region.name, region, hex_map, number)

    def _add(self, kind: str, name: str, subject: Subject, hex_map: Map, number: int = 0) -> Page:
        page = Page(kind, self._names.new(name, kind.capitalize()), subject, hex_map, number)
        self.all.append(page)
        self._by_subject.setdefault(id(subject), page)
        return page
