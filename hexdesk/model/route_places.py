"""Where a route's waypoints and avoided hexes are, with each map called by its own id."""

from hexdesk.grid import Hex
from hexdesk.model.campaign import Campaign
from hexdesk.model.map_links import MapHex
from hexdesk.model.passages import map_hex
from hexdesk.model.route import Route


def waypoint_places(campaign: Campaign, route: Route) -> list[MapHex]:
    return [map_hex(campaign, route.map_of(waypoint), waypoint.at) for waypoint in route.waypoints]


def avoided_on(campaign: Campaign, route: Route, map_id: str) -> frozenset[Hex]:
    """The hexes of a map that the route must keep out of."""
    own = route.avoid if campaign.same_map(route.map, map_id) else ()
    others = (place.at for place in route.avoid_elsewhere if campaign.same_map(place.map, map_id))
    return frozenset((*own, *others))
