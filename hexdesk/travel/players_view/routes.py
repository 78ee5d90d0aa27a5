"""What players may know of a route that the GM planned."""

from hexdesk.model.route import Route
from hexdesk.travel.players_view.keeping import only


def known_route(route: Route) -> Route:
    """Without the hexes that the GM avoids, since a bend round them would point at what is there."""
    return only(route, "name", "colour", "map", "by", "allow", "known_only", "waypoints")
