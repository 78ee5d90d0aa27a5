"""Plans a route using only what the export's reader may see."""

from dataclasses import dataclass

from msgspec.structs import replace
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from hexdesk.errors import BadInput
from hexdesk.export.source import ExportSource
from hexdesk.grid import HexRect
from hexdesk.model.campaign import Campaign
from hexdesk.model.map import Map
from hexdesk.model.party import Party
from hexdesk.model.route import Route
from hexdesk.model.terrain import BLANK, STOCK_TERRAINS
from hexdesk.planning.itinerary import Itinerary, build_itinerary
from hexdesk.planning.journey import Journey, plan_journey
from hexdesk.render.overlays.route import draw_line, draw_stops
from hexdesk.routing.planner import NoRoute, Planner, planner_for

_MARGIN_COLUMNS, _MARGIN_ROWS = 4, 2  # beside a route, on its handout
_MIN_COLUMNS = 14
_UNSEEN = " unseen"  # an id that no terrain of the GM's has


@dataclass(frozen=True)
class PlannedRoute:
    """A route with its journey and itinerary, ready to be drawn or listed."""

    route: Route
    planner: Planner
    journey: Journey
    itinerary: Itinerary

    def surroundings(self, whole: HexRect) -> HexRect:
        """The part of the map that the route's handout shows."""
        columns, rows = zip(*((at.column, at.row) for at in self.journey.hexes), strict=True)
        margin = max(_MARGIN_COLUMNS, (_MIN_COLUMNS - max(columns) + min(columns)) // 2)
        return whole.clip(
            min(columns) - margin, min(rows) - _MARGIN_ROWS, max(columns) + margin, max(rows) + _MARGIN_ROWS
        )

    def paint(self, painter: QPainter, scale: float, rect: QRectF) -> None:
        layout = self.planner.hex_map.layout
        draw_line(painter, scale, rect, layout, self.journey.hexes, self.route.colour)
        draw_stops(
            painter, scale, rect, layout, self.itinerary, self.route.colour, map_id=self.planner.hex_map.id
        )


def plan_route(source: ExportSource, route: Route) -> PlannedRoute:
    if len(route.waypoints) < 2:
        raise BadInput("A route needs two waypoints at least. Add them in Plan mode.")
    try:
        return _plan_through_fog(source, source.visible_route(route))
    except NoRoute as error:
        if source.has_secrets:
            raise
        raise NoRoute(f"The players know of no such way, though you may. {error}", error.obstacles) from None


def _plan_through_fog(source: ExportSource, route: Route) -> PlannedRoute:
    if not source.fog:
        return _plan_on_map(source.campaign, source.hex_map, source.party, route)
    try:
        return _plan_on_map(*_with_unseen_terrain(source, "plains"), source.party, route)
    except NoRoute:
        if not any(waypoint.using for waypoint in route.waypoints):
            raise
        return _plan_on_map(*_with_unseen_terrain(source, "sea"), source.party, route)


def _with_unseen_terrain(source: ExportSource, like: str) -> tuple[Campaign, Map]:
    """The campaign and map with every blank hex like the stock terrain `like`.

    Blank hexes cannot be entered, so the players suppose what they have not seen to be easy going.
    """
    guess = replace(STOCK_TERRAINS[like], id=_UNSEEN, name="Unseen", like=like)
    legend = {code: _UNSEEN if id == BLANK else id for code, id in source.hex_map.legend.items()}
    hex_map = replace(source.hex_map, legend=legend)
    return replace(source.campaign, terrains=(*source.campaign.terrains, guess), maps=(hex_map,)), hex_map


def _plan_on_map(campaign: Campaign, hex_map: Map, party: Party | None, route: Route) -> PlannedRoute:
    route_planner = planner_for(campaign, hex_map, party, "hexes" if route.known_only else "all")
    journey = plan_journey(route_planner, route)
    return PlannedRoute(
        route, route_planner, journey, build_itinerary(route_planner, journey.moves, route.waypoints[0].at)
    )
