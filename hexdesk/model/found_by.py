"""Which parties have found things: asking it of one thing, and changing it throughout a campaign."""

from collections.abc import Callable
from typing import TypeVar

from msgspec.structs import replace

from hexdesk.model.campaign import Campaign
from hexdesk.model.features import Crossing, CustomFeature, Findable, HexDetail, Path, Site
from hexdesk.model.map import Map
from hexdesk.model.map_links import MapLink
from hexdesk.model.pins import Pin
from hexdesk.model.record import Record
from hexdesk.model.topics import TOPIC_FIELDS, Topic

_Findable = TypeVar("_Findable", bound=Site | Path | Crossing | CustomFeature | MapLink | Pin | Topic)
_R = TypeVar("_R", bound=Record)


def is_noticed(thing: Findable | MapLink, key: str) -> bool:
    """Whether the party with this key would notice it, given sight of its hex."""
    return thing.visibility == "obvious" or key in thing.found_by


def with_found_by_changed(
    campaign: Campaign, change: Callable[[tuple[str, ...]], tuple[str, ...]]
) -> Campaign:
    """Applies `change` to the `found_by` of everything that has been found, links and entries included."""

    def changed(thing: _Findable) -> _Findable:
        found_by = getattr(thing, "found_by", ())  # a clock has none
        return _with_changes(thing, found_by=change(found_by)) if found_by else thing

    def in_site(site: Site) -> Site:
        return _with_changes(changed(site), pins=tuple(map(changed, site.pins)))

    def in_hex(detail: HexDetail) -> HexDetail:
        return _with_changes(detail, feature=changed(detail.feature)) if detail.feature else detail

    def in_map(hex_map: Map) -> Map:
        return _with_changes(
            hex_map,
            sites=tuple(map(in_site, hex_map.sites)),
            paths=tuple(map(changed, hex_map.paths)),
            crossings=tuple(map(changed, hex_map.crossings)),
            hexes={at: in_hex(detail) for at, detail in hex_map.hexes.items()},
        )

    maps, links = tuple(map(in_map, campaign.maps)), tuple(map(changed, campaign.links))
    topics = {field: tuple(map(changed, getattr(campaign, field))) for field in TOPIC_FIELDS.values()}
    return _with_changes(campaign, maps=maps, links=links, **topics)


def _with_changes(record: _R, **fields: object) -> _R:
    """Replaces only the fields that differ, so that the rest stay the same objects."""
    changes = {name: value for name, value in fields.items() if value != getattr(record, name)}
    return replace(record, **changes) if changes else record
