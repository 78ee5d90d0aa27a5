"""Says where a link leads."""

from hexdesk.model.campaign import Campaign
from hexdesk.model.link_ends import LinkEnd


def far_end_text(campaign: Campaign, end: LinkEnd) -> str:
    """The other end's hex, after its map's name if that is another map: "The Underroad 0101"."""
    far = end.far_end.place
    hex_map = campaign.map_by_id(far.map)
    number = hex_map.hex_number(far.at)
    return number if campaign.same_map(far.map, end.place.map) else f"{hex_map.display_name} {number}"


def leads_text(campaign: Campaign, end: LinkEnd) -> str:
    """Such as "Cave to The Underroad 0101", or "One-way stair from 0304"."""
    kind = f"one-way {end.link.kind}" if end.link.one_way else end.link.kind
    return f"{kind.capitalize()} {'from' if end.is_exit_only else 'to'} {far_end_text(campaign, end)}"
