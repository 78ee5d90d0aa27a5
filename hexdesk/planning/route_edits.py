"""Edits to a route's waypoints, and to the campaign's list of routes."""

from collections.abc import Sequence

from msgspec.structs import replace

from hexdesk.grid import Hex, HexRect
from hexdesk.model.campaign import Campaign
from hexdesk.model.record import with_item_replaced
from hexdesk.model.route import Route, Waypoint


def with_route(campaign: Campaign, old: Route | None, new: Route | None) -> Campaign:
    """Replaces `old` with `new`. It adds a route if `old` is None, and removes one if `new` is None."""
    if old is None:
        return replace(campaign, routes=(*campaign.routes, new) if new else campaign.routes)
    return replace(campaign, routes=with_item_replaced(campaign.routes, old, new))


def with_waypoint(route: Route, index: int, waypoint: Waypoint | None) -> Route:
    """Replaces the waypoint at `index`, or removes it if `waypoint` is None."""
    middle = (waypoint,) if waypoint else ()
    return replace(route, waypoints=(*route.waypoints[:index], *middle, *route.waypoints[index + 1 :]))


def append_waypoint(route: Route, at: Hex, using: str | None) -> Route:
    """Adds a waypoint at the end, unless the route already ends there."""
    if route.waypoints and route.waypoints[-1].at == at:
        return route
    return replace(route, waypoints=(*route.waypoints, Waypoint(at=at, using=using)))


def insert_waypoint(route: Route, leg: int, at: Hex) -> Route:
    """Splits a leg at a new waypoint. Both halves keep the leg's transport and whether it is direct."""
    end = route.waypoints[leg + 1]
    middle = Waypoint(at=at, using=end.using, direct=end.direct)
    return replace(route, waypoints=(*route.waypoints[: leg + 1], middle, *route.waypoints[leg + 1 :]))


def append_drawn_line(route: Route, hex_rect: HexRect, hexes: Sequence[Hex], using: str | None) -> Route:
    """Extends the route through exactly these adjacent hexes, with a waypoint only where the line turns."""
    route, start = append_waypoint(route, hexes[0], using), 0
    ends = []
    for index in range(1, len(hexes)):
        if hex_rect.line(hexes[start], hexes[index]) != list(hexes[start : index + 1]):
            start = index - 1
            ends.append(hexes[start])
    if len(hexes) > 1:
        ends.append(hexes[-1])
    return replace(
        route, waypoints=(*route.waypoints, *(Waypoint(at=at, using=using, direct=True) for at in ends))
    )
