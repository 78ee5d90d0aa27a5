"""The party's own way: a route uses the hidden ways that it has found, and others only if the GM says so."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from hexdesk.knowledge import discoveries
from hexdesk.model.campaign import Campaign
from hexdesk.model.features import Crossing, Path
from hexdesk.model.map_links import MapHex, MapLink
from hexdesk.model.party import Move, Party
from hexdesk.model.route import Route
from hexdesk.planning.following import places_along
from hexdesk.routing.planner import KnowledgeLimit, Planner, planner_for
from hexdesk.rules.core.passage_task import passages_from
from hexdesk.wording import join_words, mid_sentence


class HiddenWay(NamedTuple):
    """A path, crossing or link that the party has not found."""

    thing: Path | Crossing | MapLink
    map: str  # the id of the map that it is on, or is entered from

    @property
    def title(self) -> str:
        return self.thing.name or f"a {self.thing.visibility} {self.thing.kind}"


def titles_text(ways: Sequence[HiddenWay]) -> str:
    return join_words([mid_sentence(way.title) for way in ways])


def route_planner(campaign: Campaign, party: Party | None, route: Route) -> Planner:
    """The planner that Plan, Play, the exports and the command line all use for a route."""
    limit: KnowledgeLimit = "hexes" if route.known_only else "secrets" if route.secrets else "ways"
    return planner_for(campaign, campaign.map_by_id(route.map), party, limit)


def has_hidden_ways(campaign: Campaign, party: Party | None) -> bool:
    """Whether any path, crossing or link is still to be found."""
    party = party or Party()
    return not all(discoveries.is_known(link, party) for link in campaign.links) or any(
        not discoveries.is_known(way, party)
        for hex_map in campaign.maps
        for way in discoveries.hidden_ways(hex_map.paths, hex_map.crossings)
    )


def hidden_ways_along(planner: Planner, start: MapHex, moves: Sequence[Move]) -> list[HiddenWay]:
    """What the party has to find before the moves go as this planner supposes, in the order of the way."""
    if planner.knowledge_limit != "secrets":
        return []
    own = planner.limited_to("ways")
    onward = (move for move in moves if move.do in ("step", "link"))
    ways: dict[int, HiddenWay] = {}
    for (here, there), move in zip(
        pairwise(places_along(planner.campaign, start, moves)), onward, strict=True
    ):
        if move.do == "link":
            things = _hidden_link(own, here, there, move.using)
        else:
            things = _hidden_on_side(planner.on_map(here.map), own.on_map(here.map), here, there)
        ways |= {id(thing): HiddenWay(thing, here.map) for thing in things}
    return list(ways.values())


def _hidden_link(
    own: Planner, here: MapHex, there: MapHex, using: str | None
) -> Sequence[Path | Crossing | MapLink]:
    transport = own.transport(using)
    best = min(
        (each for each in passages_from(own.campaign, here, transport) if each.end == there),
        key=lambda each: (
            bool(transport and not each.carries(transport.kind)),
            each.cost,
            not own.has_found(each),
        ),
        default=None,
    )
    return [best.link] if best and best.link and not own.has_found(best) else []


def _hidden_on_side(
    full: Planner, own: Planner, here: MapHex, there: MapHex
) -> Sequence[Path | Crossing | MapLink]:
    """A trail beside a known road adds nothing, and stays hidden."""
    if full.travel_map.side(here.at, there.at) == own.travel_map.side(here.at, there.at):
        return []
    return [
        way
        for way in discoveries.hidden_ways(full.hex_map.paths, full.hex_map.crossings)
        if not discoveries.is_known(way, own.party)
        and {here.at, there.at} in map(set, pairwise(discoveries.hexes_of(way)))
    ]


def with_ways_found(campaign: Campaign, party: Party, ways: Sequence[HiddenWay]) -> Campaign:
    links = [way.thing for way in ways if isinstance(way.thing, MapLink)]
    for map_id in {way.map for way in ways}:
        hex_map = campaign.map_by_id(map_id)
        things = [way.thing for way in ways if way.map == map_id and not isinstance(way.thing, MapLink)]
        if things:
            campaign = campaign.with_map(hex_map, discoveries.with_found(hex_map, party, things))
    return discoveries.with_links_found(campaign, party, links)


def planner_in_play(planner: Planner, start: MapHex, moves: Sequence[Move]) -> Planner:
    """The planner that Play has once the party sets out: it knows the ways of these moves, and no others."""
    ways = hidden_ways_along(planner, start, moves)
    if not ways:
        return planner.limited_to("ways")
    campaign = with_ways_found(planner.campaign, planner.whole_party, ways)
    return planner_for(campaign, campaign.map_by_id(start.map), planner.whole_party, "ways")
