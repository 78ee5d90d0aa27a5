"""A site's picture and pins as players may know them, and the slides that the GM shows them."""

from typing import NamedTuple

from hexdesk.knowledge.discoveries import DiscoveryFilter
from hexdesk.knowledge.players_view.copying import copy_fields
from hexdesk.model.features import Site
from hexdesk.model.map import Map
from hexdesk.model.note_links import without_links
from hexdesk.model.party import Party
from hexdesk.model.pins import Pin

_NOTHING_FOUND = DiscoveryFilter("", only=frozenset())


class Slide(NamedTuple):
    """What the players' screen shows in place of the map: a picture with pins, or a note."""

    title: str = ""
    picture: str = ""  # an asset's name
    pins: tuple[Pin, ...] = ()
    note: str = ""  # in Markdown


def known_pins(site: Site, discoveries: DiscoveryFilter) -> tuple[Pin, ...]:
    return tuple(
        copy_fields(pin, "name", "x", "y", "notes") for pin in site.pins if discoveries.notices_pin(pin, site)
    )


def picture_slide(site: Site, party: Party | None, known_map: Map | None) -> Slide:
    """The players' picture of a site. It has the site's name only if `known_map`, their own, has that."""
    is_named = known_map and any(known.name == site.name for known in known_map.sites_at(site.at))
    # The picture already tells a lost party where it is, so no pin is held back.
    discoveries = DiscoveryFilter(party.key, None) if party else _NOTHING_FOUND
    pins = known_pins(site, discoveries)
    return Slide(site.name if is_named else "", site.players_picture, pins)


def note_slide(players_note: str) -> Slide:
    """A players' note, with each link as its words alone."""
    return Slide(note=without_links(players_note))
