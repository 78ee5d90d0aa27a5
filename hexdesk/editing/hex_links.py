"""Rewrites the links in notes that name a hex by its number: `[[0304]]` or `[[vale/0304]]`."""

from collections.abc import Callable
from operator import is_
from typing import TypeVar, cast

from msgspec.structs import asdict, replace

from hexdesk.grid import Hex
from hexdesk.grid.numbering import parse_hex_number
from hexdesk.model.campaign import Campaign
from hexdesk.model.map import Map
from hexdesk.model.note_links import rewrite_links
from hexdesk.model.record import Record

T = TypeVar("T")
Rewrite = Callable[[str, str], tuple[str, str]]  # a link's target and the words shown for it, if any


def with_links_to_parent(child: Map, parent: Map) -> Map:
    """A child whose notes were copied from its parent, with their hex numbers still meaning the parent's."""

    def rewrite(target: str, shown: str) -> tuple[str, str]:
        if _hex_on(parent, target) is None:
            return target, shown
        return f"{parent.id}/{target.strip()}", shown or target.strip()

    return _in_all_notes(child, rewrite)


def with_links_renumbered(campaign: Campaign, hex_map: Map, move: Callable[[Hex], Hex]) -> Campaign:
    """The campaign with each link to a hex of this map changed to the hex's new number."""

    def rewrite_for_notes_on(own_map: Map) -> Rewrite:
        def rewrite(target: str, shown: str) -> tuple[str, str]:
            map_id, slash, number = target.strip().rpartition("/")
            is_this_map = map_id.strip() == hex_map.id if slash else own_map is hex_map
            at = _hex_on(hex_map, number)
            if at is None or not is_this_map:
                return target, shown
            new_number = hex_map.hex_number(move(at))
            return map_id + slash + new_number, new_number if _hex_on(hex_map, shown) == at else shown

        return rewrite

    return replace(
        campaign,
        maps=tuple(_in_all_notes(each, rewrite_for_notes_on(each)) for each in campaign.maps),
        links=tuple(
            _in_all_notes(link, rewrite_for_notes_on(campaign.map_by_id(link.start.map)))
            for link in campaign.links
        ),
        events=_in_all_notes(campaign.events, rewrite_for_notes_on(campaign.maps[0])),
    )


def _hex_on(hex_map: Map, number: str) -> Hex | None:
    at = parse_hex_number(number)
    return at if at is not None and at in hex_map.hex_rect else None


def _in_all_notes(value: T, rewrite: Rewrite) -> T:
    """A value with the links rewritten in the notes of each record in it. What is unchanged is not copied."""
    if isinstance(value, Record):
        fields = asdict(value)
        after = _in_all_notes(fields, rewrite)
        for name in fields.keys() & {"notes", "gm_notes"}:
            if (text := rewrite_links(fields[name], rewrite)) != fields[name]:
                after = {**after, name: text}
        return value if after is fields else replace(value, **after)
    if isinstance(value, dict):
        items = [_in_all_notes(item, rewrite) for item in value.values()]
        return (
            value if all(map(is_, items, value.values())) else cast(T, dict(zip(value, items, strict=True)))
        )
    if isinstance(value, tuple) and value and isinstance(value[0], Record):
        items = [_in_all_notes(item, rewrite) for item in value]
        return value if all(map(is_, items, value)) else cast(T, tuple(items))
    return value
