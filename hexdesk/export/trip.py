"""Plans a route using only what the export's reader may see."""

from dataclasses import dataclass

from msgspec.structs import replace
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from hexdesk.errors import BadInput
from hexdesk.export.subject import Subject
from hexdesk.grid import Frame
from hexdesk.model.campaign import Campaign
from hexdesk.model.map import Map
from hexdesk.model.party import Party
from hexdesk.model.route import Route
from hexdesk.model.terrain import BLANK, STOCK
from hexdesk.render.route import draw_line, draw_stops
from hexdesk.travel.itinerary import Itinerary, itinerary
from hexdesk.travel.journey import Journey, plan
from hexdesk.travel.planner import NoRoute, Planner, planner

_MARGIN_COLUMNS, _MARGIN_ROWS = 4, 2  # beside a route, on its handout
_MIN_COLUMNS = 14
_UNSEEN = " unseen"  # an id that no terrain of the GM's has


@dataclass(frozen=True)
class Trip:
    """A route with its journey and itinerary, ready to be drawn or listed."""

    route: Route
    planner: Planner
    journey: Journey
    itinerary: Itinerary

    def surroundings(self, whole: Frame) -> Frame:
        """The part of the map that the route's handout shows."""
        columns, rows = zip(*((at.column, at.row) for at in self.journey.hexes), strict=True)
        margin = max(_MARGIN_COLUMNS, (_MIN_COLUMNS - max(columns) + min(columns)) // 2)
        return whole.clip(
            min(columns) - margin, min(rows) - _MARGIN_ROWS, max(columns) + margin, max(rows) + _MARGIN_ROWS
        )

    def paint(self, painter: QPainter, scale: float, rect: QRectF) -> None:
        layout = self.planner.world.layout
        draw_line(painter, scale, rect, layout, self.journey.hexes, self.route.colour)
        draw_stops(painter, scale, rect, layout, self.itinerary, self.route.colour)


def plan_route(source: Subject, route: Route) -> Trip:
    if len(route.waypoints) < 2:
        raise BadInput("A route needs two waypoints at least. Add them in Plan mode.")
    try:
        return _plan_through_fog(source, source.visible_route(route))
    except NoRoute as error:
        if source.has_secrets:
            raise
        raise NoRoute(f"The players know of no such way, though you may. {error}", error.obstacles) from None


def _plan_through_fog(source: Subject, route: Route) -> Trip:
    if not source.fog:
        return _plan_on_map(source.campaign, source.world, source.party, route)
    try:
        return _plan_on_map(*_with_unseen_terrain(source, "plains"), source.party, route)
    except NoRoute:
        if not any(waypoint.using for waypoint in route.waypoints):
            raise
        return _plan_on_map(*_with_unseen_terrain(source, "sea"), source.party, route)


def _with_unseen_terrain(source: Subject, like: str) -> tuple[Campaign, Map]:
    """The campaign and map with every blank hex like the stock terrain `like`.

    Blank hexes cannot be entered, so the players suppose what they have not seen to be easy going.
    """
    guess = replace(STOCK[like], id=_UNSEEN, name="Unseen", like=like)
    legend = {code: _UNSEEN if id == BLANK else id for code, id in source.world.legend.items()}
    world = replace(source.world, legend=legend)
    return replace(source.campaign, terrains=(*source.campaign.terrains, guess), maps=(world,)), world


def _plan_on_map(campaign: Campaign, world: Map, party: Party | None, route: Route) -> Trip:
    route_planner = planner(campaign, world, party, "hexes" if route.known_only else "all")
    journey = plan(route_planner, route)
    return Trip(route, route_planner, journey, itinerary(route_planner, journey.moves, route.waypoints[0].at))
