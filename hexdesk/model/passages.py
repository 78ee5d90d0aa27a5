"""Passages: the ways from one place to another that are not steps. Links, and into and out of child maps."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import NamedTuple

from hexdesk.grid import Hex
from hexdesk.identity_cache import identity_cache
from hexdesk.model.campaign import Campaign
from hexdesk.model.map import Map
from hexdesk.model.map_links import MapHex, MapLink
from hexdesk.model.map_nesting import children_by_hex, nesting_of

CanStand = Callable[[Map, Hex], bool]  # whether the party, travelling as it is, can be in this hex

# The kinds of transport that each kind of link lets through.
_CARRIES = {
    "cave": ("mount",),
    "stair": (),
    "ferry": ("mount", "vehicle"),
    "portal": ("mount", "vehicle", "ship"),
}


class Passage(NamedTuple):
    """One direction of a link; or, with no link, stepping into or out of a child map."""

    start: MapHex
    end: MapHex
    link: MapLink | None = None

    @property
    def cost(self) -> Fraction:
        return self.link.cost if self.link else Fraction(0)

    @property
    def title(self) -> str:
        """What a sentence calls it."""
        if self.link is None:
            return "a change of map"
        return self.link.name or f"a {self.link.kind}"

    def carries(self, transport_kind: str) -> bool:
        return self.link is None or transport_kind in _CARRIES[self.link.kind]


def map_hex(campaign: Campaign, map_id: str, at: Hex) -> MapHex:
    """The hex with its map's own id, even if `map_id` is empty."""
    return MapHex(campaign.map_by_id(map_id).id, at)


def link_passages(campaign: Campaign) -> list[Passage]:
    """Each direction in which a link can be passed, whether or not anybody has found it."""
    return _link_passages(campaign.links, campaign.maps[0].id)


@identity_cache(4)
def _link_passages(links: tuple[MapLink, ...], first_map: str) -> list[Passage]:
    passages = []
    for link in links:
        start, end = (MapHex(place.map or first_map, place.at) for place in (link.start, link.end))
        passages.append(Passage(start, end, link))
        if not link.one_way:
            passages.append(Passage(end, start, link))
    return passages


def links_at(campaign: Campaign, place: MapHex) -> list[Passage]:
    """The links that can be entered in this hex."""
    return [passage for passage in link_passages(campaign) if passage.start == place]


def steps_out(campaign: Campaign, passage: Passage) -> bool:
    """Whether the passage is the step out of a child map to its parent."""
    parent = campaign.map_by_id(passage.start.map).parent
    return passage.link is None and parent is not None and campaign.same_map(parent.map, passage.end.map)


def starts_at_centre(campaign: Campaign, passage: Passage) -> bool:
    """Whether the party has to be at the centre of its hex. It can step out from anywhere."""
    return not steps_out(campaign, passage)


def passage_label(campaign: Campaign, passage: Passage) -> str:
    """The passage as an action, for the GM: "Through The cave to The Underroad"."""
    far_map = campaign.map_by_id(passage.end.map)
    if passage.link is None:
        return f"{'Out to' if steps_out(campaign, passage) else 'Into'} {far_map.display_name}"
    if passage.start.map == passage.end.map:
        return f"Through {passage.title} to {far_map.hex_number(passage.end.at)}"
    return f"Through {passage.title} to {far_map.display_name}"


def children_at(campaign: Campaign, place: MapHex) -> list[Map]:
    """The child maps that show this hex."""
    return children_by_hex(campaign, campaign.map_by_id(place.map)).get(place.at, [])


def way_in(campaign: Campaign, place: MapHex, child: Map, can_stand: CanStand) -> Passage | None:
    """From a hex that a child map shows, to its centre there or the nearest hex that the party can be in."""
    nesting = nesting_of(campaign, child)
    if nesting is None or place.at not in nesting.hexes:
        return None
    return _to_first(place, child, nesting.child_hexes(place.at), can_stand)


def way_out(campaign: Campaign, place: MapHex, can_stand: CanStand) -> Passage | None:
    """From a hex of a child map to the parent's hex that holds it.

    From the child's margin it leads to the nearest hex that the child shows, or else a few small steps would
    stand in for a whole one on the parent. If the party cannot be in that hex, as on a beach of a sea hex,
    it leads to the nearest neighbour.
    """
    child = campaign.map_by_id(place.map)
    nesting = nesting_of(campaign, child)
    if nesting is None or child.parent is None:
        return None
    parent, under = campaign.map_by_id(child.parent.map), nesting.parent_hex(place.at)

    def nearness(at: Hex) -> tuple[int, Hex]:
        return child.layout.distance(place.at, nesting.centre_of(at)), at

    if under is None or under not in nesting.hexes:
        under = min(nesting.hexes, key=nearness)
    around = sorted((at for at in parent.layout.neighbours(under) if at in parent.hex_rect), key=nearness)
    return _to_first(place, parent, [under, *around], can_stand)


def _to_first(start: MapHex, hex_map: Map, hexes: Iterable[Hex], can_stand: CanStand) -> Passage | None:
    return next((Passage(start, MapHex(hex_map.id, at)) for at in hexes if can_stand(hex_map, at)), None)
