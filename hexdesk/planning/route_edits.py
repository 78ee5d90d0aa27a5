"""Edits to a route's waypoints, and to the campaign's list of routes."""

from collections.abc import Collection, Sequence
from typing import Any

from msgspec.structs import replace

from hexdesk.grid import Hex
from hexdesk.model.campaign import Campaign
from hexdesk.model.map import Map
from hexdesk.model.map_links import MapHex, Place
from hexdesk.model.record import with_item_replaced
from hexdesk.model.route import Route, Waypoint
from hexdesk.planning.journey import Journey

Sections = dict[str, Any]  # of a new waypoint: the rulebook's choices for its leg


def with_route(campaign: Campaign, old: Route | None, new: Route | None) -> Campaign:
    """Replaces `old` with `new`. It adds a route if `old` is None, and removes one if `new` is None."""
    if old is None:
        return replace(campaign, routes=(*campaign.routes, new) if new else campaign.routes)
    return replace(campaign, routes=with_item_replaced(campaign.routes, old, new))


def with_waypoint(route: Route, index: int, waypoint: Waypoint | None) -> Route:
    """Replaces the waypoint at `index`, or removes it if `waypoint` is None."""
    middle = (waypoint,) if waypoint else ()
    return replace(route, waypoints=(*route.waypoints[:index], *middle, *route.waypoints[index + 1 :]))


def emptied(route: Route) -> Route:
    """The route with only its options."""
    return replace(route, waypoints=(), avoid=(), avoid_elsewhere=())


def append_waypoint(route: Route, place: MapHex, using: str | None, sections: Sections) -> Route:
    """Adds a waypoint at the end, unless the route already ends there."""
    last = route.waypoints[-1] if route.waypoints else None
    if last and MapHex(route.map_of(last), last.at) == place:
        return route
    # An empty id means the route's map to a waypoint, so only the route itself can be on a map without one.
    if not (last and place.map):
        route = based_on(route, place.map)
    waypoint = Waypoint(at=place.at, map=_waypoint_map(route, place.map), using=using, extra=sections)
    return replace(route, waypoints=(*route.waypoints, waypoint))


def insert_waypoint(route: Route, leg: int, place: MapHex, sections: Sections) -> Route:
    """Splits a leg at a new waypoint. Both halves keep the leg's transport and whether it is direct."""
    if not place.map:
        route = based_on(route, "")
    end = route.waypoints[leg + 1]
    middle = Waypoint(
        at=place.at, map=_waypoint_map(route, place.map), using=end.using, direct=end.direct, extra=sections
    )
    return replace(route, waypoints=(*route.waypoints[: leg + 1], middle, *route.waypoints[leg + 1 :]))


def starting_at(route: Route, place: MapHex, journey: Journey) -> Route:
    """The rest of a route from a place on its journey; or else all of it, after a leg to its start."""
    route = route if place.map else based_on(route, "")
    start = Waypoint(at=place.at, map=_waypoint_map(route, place.map))
    for leg, stretches in enumerate(journey.leg_stretches):
        if any(each.map == place.map and place.at in each.hexes for each in stretches):
            has_ended = (stretches[-1].map, stretches[-1].hexes[-1]) == place
            return replace(route, waypoints=(start, *route.waypoints[leg + 1 + has_ended :]))
    first = replace(route.waypoints[0], using=route.waypoints[1].using)
    return replace(route, waypoints=(start, first, *route.waypoints[1:]))


def append_drawn_line(
    route: Route, hex_map: Map, hexes: Sequence[Hex], using: str | None, sections: Sections
) -> Route:
    """Extends the route through exactly these adjacent hexes, with a waypoint only where the line turns."""
    route, start = append_waypoint(route, MapHex(hex_map.id, hexes[0]), using, sections), 0
    ends = []
    for index in range(1, len(hexes)):
        if hex_map.hex_rect.line(hexes[start], hexes[index]) != list(hexes[start : index + 1]):
            start = index - 1
            ends.append(hexes[start])
    if len(hexes) > 1:
        ends.append(hexes[-1])
    map_id = _waypoint_map(route, hex_map.id)
    drawn = (Waypoint(at=at, map=map_id, using=using, direct=True, extra=sections) for at in ends)
    return replace(route, waypoints=(*route.waypoints, *drawn))


def with_avoided(campaign: Campaign, route: Route, map_id: str, hexes: Collection[Hex]) -> Route:
    """The route with these as all the hexes that it avoids on one map."""
    others = tuple(place for place in route.avoid_elsewhere if not campaign.same_map(place.map, map_id))
    if campaign.same_map(route.map, map_id):
        return replace(route, avoid=tuple(sorted(hexes)), avoid_elsewhere=others)
    return replace(route, avoid_elsewhere=(*others, *(Place(map=map_id, at=at) for at in sorted(hexes))))


def _waypoint_map(route: Route, map_id: str) -> str:
    return "" if map_id == route.map else map_id


def based_on(route: Route, map_id: str) -> Route:
    """The same route, with another map as its own."""
    if map_id == route.map:
        return route
    based = replace(route, map=map_id)
    return replace(
        based,
        waypoints=tuple(
            replace(each, map=_waypoint_map(based, route.map_of(each))) for each in route.waypoints
        ),
        avoid=(),
        avoid_elsewhere=(*route.avoid_elsewhere, *(Place(map=route.map, at=at) for at in route.avoid)),
    )
