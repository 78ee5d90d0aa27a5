"""Edits to a site's pictures and pins, and following a site from one version of a campaign to the next."""

from typing import NamedTuple

from msgspec.structs import replace

from hexdesk.editing.add_change_remove import track_thing
from hexdesk.model.campaign import Campaign
from hexdesk.model.features import SETTLEMENTS, Site
from hexdesk.model.map import Map
from hexdesk.model.pins import Pin
from hexdesk.model.record import with_item_replaced


class SiteOnMap(NamedTuple):
    """A site, with the version of the map that holds it."""

    hex_map: Map
    site: Site


def locate_site(campaign: Campaign, site: Site) -> SiteOnMap | None:
    """The map that holds this very record."""
    for hex_map in campaign.maps:
        if site.at in hex_map.hex_rect and any(other is site for other in hex_map.sites_at(site.at)):
            return SiteOnMap(hex_map, site)
    return None


def follow_site(campaign: Campaign, before: SiteOnMap) -> SiteOnMap | None:
    """What a site has become in a later version of the campaign; None if it is gone."""
    old_map, old = before
    # A campaign's only map may have no id until a second is added.
    hex_map = next((each for each in campaign.maps if old_map.id in ("", each.id)), None)
    site = track_thing(old_map, hex_map, old) if hex_map else None
    if not (hex_map and isinstance(site, Site)):
        return None
    # A reloaded file may have another site in the same position of its list.
    is_same = site.at == old.at or (site.name, site.picture) == (old.name, old.picture)
    return SiteOnMap(hex_map, site) if is_same else None


def with_site(campaign: Campaign, old: SiteOnMap, new: Site) -> Campaign:
    if new == old.site:
        return campaign
    sites = with_item_replaced(old.hex_map.sites, old.site, new)
    return campaign.with_map(old.hex_map, replace(old.hex_map, sites=sites))


def with_picture(site: Site, name: str) -> Site:
    """The site with another GM's picture, or none. Sharing the old picture does not share the new one."""
    if name == site.picture:
        return site
    was_shared = site.players_picture == site.picture
    return replace(site, picture=name, players_picture="" if was_shared else site.players_picture)


def with_picture_shared(site: Site) -> Site:
    """The site with a picture for the players: their own if it has one, and otherwise the GM's."""
    return site if site.players_picture else replace(site, players_picture=site.picture)


def new_pin(site: Site, x: float, y: float) -> Pin:
    """A pin for this site. Only a settlement's pins start obvious, so that a room's name spoils nothing."""
    return moved_pin(Pin(visibility="obvious" if site.kind in SETTLEMENTS else "hidden"), x, y)


def moved_pin(pin: Pin, x: float, y: float) -> Pin:
    """The pin at these shares of the picture, or at the nearest point of its edge."""
    x, y = (round(min(1.0, max(0.0, share)), 4) for share in (x, y))
    return replace(pin, x=x, y=y)


def with_pin(site: Site, index: int, pin: Pin | None) -> Site:
    """The site with the pin at `index` replaced, or removed if `pin` is None. One past the last adds it."""
    replacement = (pin,) if pin else ()
    return replace(site, pins=site.pins[:index] + replacement + site.pins[index + 1 :])
