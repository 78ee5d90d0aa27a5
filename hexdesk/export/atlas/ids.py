"""The ids of the atlas's maps and pages. They last from one build to the next, and tell nothing."""

import hashlib
from collections import Counter
from collections.abc import Iterable

from hexdesk.grid import Hex
from hexdesk.model.campaign import Campaign
from hexdesk.model.cartography import Region
from hexdesk.model.features import Site
from hexdesk.model.map import Map
from hexdesk.model.note_targets import LinkTarget, SitePin, hex_of_target
from hexdesk.model.pins import Pin
from hexdesk.model.topics import Topic, kind_of, topics_of


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:10]


def map_key(map_id: str) -> str:
    """What the page calls a map, and the id of that map's page. The GM's own id may give a secret away."""
    return f"map-{_digest(map_id)}"


def hex_page_id(hex_map: Map, at: Hex) -> str:
    """The script makes a page for any hex that has none."""
    return f"{map_key(hex_map.id)}_{at.column}_{at.row}"


class PageIds:
    """The page that tells of each thing in a campaign, of whose maps the atlas shows `maps`."""

    def __init__(self, campaign: Campaign, maps: Iterable[Map]) -> None:
        self._uses: Counter[str] = Counter()
        self._by_identity: dict[tuple[int, int], str] = {}
        self._shown = {hex_map.id: hex_map for hex_map in maps}
        for topic in topics_of(campaign):
            self._add(kind_of(topic), None, topic)
        for hex_map in self._shown.values():
            for region in hex_map.regions:
                self._add("region", hex_map, region, hex_map.id)
            for site in hex_map.sites:
                if site.main_picture:
                    picture_id = self._add("picture", hex_map, site, hex_page_id(hex_map, site.at))
                    for pin in site.pins:
                        self._add("pin", site, pin, picture_id)

    def _add(self, kind: str, owner: object, thing: Topic | Region | Site | Pin, scope: str = "") -> str:
        """A copy of a map or a site holds the same records as the original, so ids go by owner too."""
        stem = f"{kind}-{_digest(f'{scope}/{thing.name}')}"
        self._uses[stem] += 1
        page_id = self._by_identity[id(owner), id(thing)] = f"{stem}-{self._uses[stem]}"
        return page_id

    def of_topic(self, topic: Topic) -> str:
        return self._by_identity.get((id(None), id(topic)), "")

    def of_picture(self, hex_map: Map, site: Site) -> str:
        return self._by_identity.get((id(hex_map), id(site)), "")

    def of_pin(self, site: Site, pin: Pin) -> str:
        return self._by_identity.get((id(site), id(pin)), "")

    def of(self, target: LinkTarget | None) -> str:
        """The empty string if the atlas has no page for it."""
        if target is None:
            return ""
        hex_map, thing = target
        if isinstance(thing, Topic):
            return self.of_topic(thing)
        if hex_map.id not in self._shown:
            return ""
        if isinstance(thing, Region):
            return self._by_identity.get((id(hex_map), id(thing)), "")
        if isinstance(thing, SitePin) and (pin_id := self.of_pin(*thing)):
            return pin_id
        at = hex_of_target(thing)
        return map_key(hex_map.id) if at is None else hex_page_id(hex_map, at)
