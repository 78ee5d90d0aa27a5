"""Adds, changes and removes links, and keeps them in step with hexes that are cleared, moved or pasted."""

from collections.abc import Collection
from itertools import groupby

from msgspec.structs import replace

from hexdesk.editing.add_change_remove import is_editable
from hexdesk.editing.area import Area
from hexdesk.editing.clipboard import ClipboardContents
from hexdesk.errors import Refused
from hexdesk.grid import Hex, Node
from hexdesk.model.campaign import Campaign
from hexdesk.model.link_ends import LinkEnd, ends_on
from hexdesk.model.map import Map
from hexdesk.model.map_links import MapLink, Place
from hexdesk.model.party import Party
from hexdesk.model.record import with_item_replaced


def add_link(campaign: Campaign, link: MapLink) -> Campaign:
    _check_ends_differ(campaign, link)
    return replace(campaign, links=(*campaign.links, link))


def change_link(campaign: Campaign, old: MapLink, new: MapLink | None) -> Campaign:
    """Replaces a link, or removes it if `new` is None."""
    if new == old:
        return campaign
    if new:
        _check_ends_differ(campaign, new)
    for party in campaign.parties:
        if (
            (progress := party.link_progress)
            and progress.cost == old.cost
            and _is_at_end(campaign, party, old)
        ):
            kept = new and replace(progress, cost=new.cost)
            if kept != progress:  # a party that is on its way through keeps what it has paid
                campaign = campaign.with_party(replace(party, link_progress=kept))
    return replace(campaign, links=with_item_replaced(campaign.links, old, new))


def reverse_link(link: MapLink) -> MapLink:
    return replace(
        link,
        start=link.end,
        end=link.start,
        start_lettering=link.end_lettering,
        end_lettering=link.start_lettering,
    )


def move_end(end: LinkEnd, place: Place) -> MapLink:
    """The link with this end at another place."""
    return replace(end.link, start=place) if end.is_start else replace(end.link, end=place)


def track_end(before: tuple[MapLink, ...], after: Campaign, hex_map: Map, end: LinkEnd) -> LinkEnd | None:
    """The end on `hex_map` that an end became through an edit, an undo or a redo, if any."""
    link = next((link for link in after.links if link is end.link), None)
    if link is None and len(before) == len(after.links):
        link = next((new for old, new in zip(before, after.links, strict=True) if old is end.link), None)
    ends = [each for each in ends_on(after, hex_map) if each.link is link]
    # Reversing a link swaps its ends, so the hex counts for more than which end it was.
    return max(ends, key=lambda each: (each.at == end.at, each.is_start == end.is_start), default=None)


def ends_in(campaign: Campaign, hex_map: Map, hexes: Area | set[Hex]) -> tuple[LinkEnd, ...]:
    """The link ends in these hexes. None while the sites' layer, which they are on, is locked or hidden."""
    ends = ends_on(campaign, hex_map) if is_editable(hex_map, "sites") else []
    return tuple(end for end in ends if end.at in hexes)


def remove_links(campaign: Campaign, ends: Collection[LinkEnd]) -> Campaign:
    """Removes the whole link of each of these ends."""
    gone = {id(end.link) for end in ends}
    kept = tuple(link for link in campaign.links if id(link) not in gone)
    return replace(campaign, links=kept) if ends else campaign


def move_links(campaign: Campaign, clip: ClipboardContents, shift: Node) -> Campaign:
    """Shifts the link ends that lie in the hexes being moved."""
    for ends in _by_link(clip.link_ends):
        campaign = change_link(campaign, ends[0].link, _shifted(ends, clip, clip.source, shift))
    return campaign


def paste_links(campaign: Campaign, hex_map: Map, clip: ClipboardContents, shift: Node) -> Campaign:
    """Adds the clipboard's links, except those that would lead off a map or nowhere.

    A cut brings back every link that it removed. A copy takes only those with both ends in its hexes.
    """
    if not is_editable(hex_map, "sites"):
        return campaign
    for ends in _by_link(clip.link_ends):
        link = _shifted(ends, clip, hex_map, shift)
        if not clip.is_cut:
            link = replace(link, found_by=())
        fits = has_place(campaign, link.start) and has_place(campaign, link.end)
        is_taken = clip.is_cut or len(ends) == 2
        if is_taken and fits and not _ends_coincide(campaign, link) and link not in campaign.links:
            campaign = add_link(campaign, link)
    return campaign


def has_place(campaign: Campaign, place: Place) -> bool:
    """Whether the campaign has that map, and the map that hex."""
    return campaign.has_map(place.map) and place.at in campaign.map_by_id(place.map).hex_rect


def _by_link(ends: tuple[LinkEnd, ...]) -> list[list[LinkEnd]]:
    return [list(group) for _, group in groupby(ends, lambda end: id(end.link))]


def _shifted(ends: list[LinkEnd], clip: ClipboardContents, target: Map, shift: Node) -> MapLink:
    """The link of these ends, with them shifted onto `target`."""
    link = ends[0].link
    for end in ends:
        place = replace(end.place, map=target.id, at=clip.target_of(end.at, target.layout, shift))
        link = move_end(LinkEnd(link, end.is_start), place)
    return link


def _is_at_end(campaign: Campaign, party: Party, link: MapLink) -> bool:
    return any(end.at == party.at and campaign.same_map(end.map, party.map) for end in (link.start, link.end))


def _ends_coincide(campaign: Campaign, link: MapLink) -> bool:
    return link.start.at == link.end.at and campaign.same_map(link.start.map, link.end.map)


def _check_ends_differ(campaign: Campaign, link: MapLink) -> None:
    if _ends_coincide(campaign, link):
        raise Refused("A link’s two ends cannot be in the same hex.")
