"""Makes the links in notes follow a place or a map that is renamed."""

from collections.abc import Hashable

from hexdesk.editing.all_notes import rewrite_campaign_notes
from hexdesk.grid import Hex
from hexdesk.knowledge.secret_maps import open_map_ids, visited_map_ids
from hexdesk.model.campaign import Campaign
from hexdesk.model.cartography import Region
from hexdesk.model.map import Map
from hexdesk.model.note_links import can_be_linked, fold_for_search, folded_name, split_hex_address
from hexdesk.model.note_targets import (
    LinkTarget,
    NamedPlace,
    SitePin,
    hex_of_target,
    name_of,
    record_of,
    resolve_link,
)
from hexdesk.model.topics import Topic


def update_links(
    before: Campaign, after: Campaign, map_id: str, old: NamedPlace | Map, new: NamedPlace | Map
) -> Campaign:
    """`after`, with the links on every map that led to `old` in `before` changed to `new`.

    `map_id` is that of the renamed map, or of the map that the place is on. The players' notes never get the
    new name of something that may be a secret.
    """
    name, old_name = name_of(new).strip(), folded_name(name_of(old))
    if not old_name or name_of(new) == name_of(old) or not can_be_linked(name):
        return after
    home = after.map_by_id(map_id)
    is_public_map = _is_public(after, home)

    def to_place(own_map: Map, for_players: bool, target: str, shown: str) -> tuple[str, str]:
        if for_players and not _is_obvious(new):
            return target, shown
        if for_players and own_map is not home and not is_public_map:
            shown = shown or target.strip()
        if _leads_to(resolve_link(name, after, own_map), new):
            return name, shown
        if isinstance(new, Region):  # no one hex stands for it
            return target, shown
        number = home.hex_number(hex_of_target(new) or home.origin)
        return number if own_map is home else f"{home.id}/{number}", shown or name

    def rewrite(own_map: Map, for_players: bool, target: str, shown: str) -> tuple[str, str]:
        if old_name not in fold_for_search(target):
            return target, shown
        found = resolve_link(target, before, before.map_by_id(own_map.id))
        if _leads_to(found, old):
            return to_place(own_map, for_players, target, shown)
        map_name, number = split_hex_address(target) or ("", "")
        is_hex_of_it = found and found.hex_map is old and isinstance(found.thing, Hex)
        if is_hex_of_it and map_name and map_name != home.id:
            is_clear = _leads_to_map(resolve_link(f"{name}/{number}", after, own_map), home)
            return f"{name if is_clear else home.id}/{number}", shown
        return target, shown

    return rewrite_campaign_notes(after, rewrite)


class TypedName:
    """Remembers the campaign as it was before a name's first keystroke, for `update_links`.

    Otherwise links would be lost while the half-typed name is empty, or is that of another place.
    """

    def __init__(self) -> None:
        self._start: tuple[Campaign, NamedPlace] | None = None
        self._last: tuple[Hashable, Campaign] | None = None

    def start(self, campaign: Campaign, place: NamedPlace, merge: Hashable) -> tuple[Campaign, NamedPlace]:
        """The campaign and the place to apply this keystroke to."""
        if not (self._start and self._last and self._last[0] == merge and self._last[1] is campaign):
            self._start = campaign, place
        return self._start

    def finish(self, campaign: Campaign, merge: Hashable) -> None:
        self._last = merge, campaign


def _leads_to(found: LinkTarget | None, thing: NamedPlace | Map) -> bool:
    if found is None or isinstance(found.thing, Hex | Topic):
        return False
    if isinstance(found.thing, Map) or isinstance(thing, Map):
        return found.thing is thing
    return record_of(found.thing) is record_of(thing)


def _leads_to_map(found: LinkTarget | None, hex_map: Map) -> bool:
    return found is not None and found.hex_map is hex_map


def _is_obvious(thing: NamedPlace | Map) -> bool:
    if isinstance(thing, SitePin) and thing.site.visibility != "obvious":
        return False
    return isinstance(thing, Map) or record_of(thing).visibility == "obvious"


def _is_public(campaign: Campaign, hex_map: Map) -> bool:
    """Whether no secret link hides the map, and every party knows of it."""
    known_to_all = all(hex_map.id in visited_map_ids(campaign, party) for party in campaign.parties)
    return known_to_all and hex_map.id in open_map_ids(campaign)
