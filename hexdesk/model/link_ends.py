"""The two ends of a link, and which ends lie on a map."""

from typing import NamedTuple

from hexdesk.grid import Hex
from hexdesk.identity_cache import identity_cache
from hexdesk.model.campaign import Campaign
from hexdesk.model.lettering import Lettering
from hexdesk.model.map import Map
from hexdesk.model.map_links import MapLink, Place


class LinkEnd(NamedTuple):
    """A link, as seen from one of its ends."""

    link: MapLink
    is_start: bool

    @property
    def place(self) -> Place:
        return self.link.start if self.is_start else self.link.end

    @property
    def at(self) -> Hex:
        return self.place.at

    @property
    def name(self) -> str:
        return self.link.name

    @property
    def lettering(self) -> Lettering | None:
        return self.link.start_lettering if self.is_start else self.link.end_lettering

    @property
    def far_end(self) -> "LinkEnd":
        return LinkEnd(self.link, not self.is_start)

    @property
    def is_exit_only(self) -> bool:
        return self.link.one_way and not self.is_start


def ends_on(campaign: Campaign, hex_map: Map) -> list[LinkEnd]:
    """The link ends on a map, in the order of the links."""
    return _ends_by_map(campaign.links, campaign.maps[0].id).get(hex_map.id, [])


def ends_at(campaign: Campaign, hex_map: Map, at: Hex) -> list[LinkEnd]:
    return [end for end in ends_on(campaign, hex_map) if end.at == at]


@identity_cache(4)
def _ends_by_map(links: tuple[MapLink, ...], first_map: str) -> dict[str, list[LinkEnd]]:
    ends: dict[str, list[LinkEnd]] = {}
    for link in links:
        for is_start in (True,) if link.leads_nowhere else (True, False):
            end = LinkEnd(link, is_start)
            ends.setdefault(end.place.map or first_map, []).append(end)
    return ends
