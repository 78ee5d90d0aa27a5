"""Edits to a route's waypoints, and to the campaign's list of routes."""

from collections.abc import Sequence

from msgspec.structs import replace

from hexdesk.grid import Frame, Hex
from hexdesk.model.campaign import Campaign
from hexdesk.model.record import swapped
from hexdesk.model.route import Route, Waypoint


def with_route(campaign: Campaign, old: Route | None, new: Route | None) -> Campaign:
    """Adds, replaces or removes one."""
    if old is None:
        return replace(campaign, routes=(*campaign.routes, new) if new else campaign.routes)
    return replace(campaign, routes=swapped(campaign.routes, old, new))


def with_waypoint(route: Route, index: int, waypoint: Waypoint | None) -> Route:
    """Replaces or removes one."""
    middle = (waypoint,) if waypoint else ()
    return replace(route, waypoints=(*route.waypoints[:index], *middle, *route.waypoints[index + 1 :]))


def extended(route: Route, at: Hex, using: str | None) -> Route:
    if route.waypoints and route.waypoints[-1].at == at:
        return route
    return replace(route, waypoints=(*route.waypoints, Waypoint(at=at, using=using)))


def bent(route: Route, leg: int, at: Hex) -> Route:
    """With a new waypoint in the middle of a leg, whose halves both go as it did."""
    end = route.waypoints[leg + 1]
    middle = Waypoint(at=at, using=end.using, direct=end.direct)
    return replace(route, waypoints=(*route.waypoints[: leg + 1], middle, *route.waypoints[leg + 1 :]))


def drawn(route: Route, frame: Frame, hexes: Sequence[Hex], using: str | None) -> Route:
    """Goes on through exactly these neighbours, with a waypoint only where the line turns."""
    route, start = extended(route, hexes[0], using), 0
    turns = []
    for index in range(1, len(hexes)):
        if frame.line(hexes[start], hexes[index]) != list(hexes[start : index + 1]):
            start = index - 1
            turns.append(hexes[start])
    ends = [*turns, *hexes[1:][-1:]]
    return replace(
        route, waypoints=(*route.waypoints, *(Waypoint(at=at, using=using, direct=True) for at in ends))
    )
