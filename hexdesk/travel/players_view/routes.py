"""What players may know of a route that the GM planned."""

from hexdesk.model.route import Route
from hexdesk.travel.players_view.keeping import only


def known_route(route: Route) -> Route:
    """The route without the hexes that the GM avoids, since a detour would show that something is there."""
    return only(route, "name", "colour", "map", "by", "allow", "known_only", "waypoints")
