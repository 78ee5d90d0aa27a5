"""Rewrites the links in notes that name a hex by its number: `[[0304]]` or `[[vale/0304]]`."""

from collections.abc import Callable

from hexdesk.editing.all_notes import rewrite_campaign_notes, rewrite_map_notes
from hexdesk.grid import Hex
from hexdesk.grid.numbering import parse_hex_number
from hexdesk.model.campaign import Campaign
from hexdesk.model.map import Map
from hexdesk.model.note_targets import resolve_hex


def with_links_to_parent(child: Map, parent: Map) -> Map:
    """A child whose notes were copied from its parent, with their hex numbers still meaning the parent's."""

    def rewrite(_map: Map, _for_players: bool, target: str, shown: str) -> tuple[str, str]:
        at = parse_hex_number(target)
        if at is None or at not in parent.hex_rect:
            return target, shown
        return f"{parent.id}/{target.strip()}", shown or target.strip()

    return rewrite_map_notes(child, rewrite)


def with_links_renumbered(campaign: Campaign, hex_map: Map, move: Callable[[Hex], Hex]) -> Campaign:
    """The campaign with each link to a hex of this map changed to the hex's new number."""

    def rewrite(own_map: Map, _for_players: bool, target: str, shown: str) -> tuple[str, str]:
        found = resolve_hex(target, campaign, own_map)
        if not (found and found.hex_map is hex_map and isinstance(found.thing, Hex)):
            return target, shown
        map_name, slash, _ = target.strip().rpartition("/")
        new_number = hex_map.hex_number(move(found.thing))
        return map_name + slash + new_number, new_number if parse_hex_number(shown) == found.thing else shown

    return rewrite_campaign_notes(campaign, rewrite)
