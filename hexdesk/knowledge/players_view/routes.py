"""What players may know of a route that the GM planned."""

from hexdesk.knowledge.players_view.copying import copy_fields
from hexdesk.model.route import Route


def known_route(route: Route) -> Route:
    """The route without the hexes that the GM avoids, since a detour would show that something is there."""
    return copy_fields(route, "name", "colour", "map", "by", "allow", "known_only", "waypoints")
