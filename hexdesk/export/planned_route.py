"""Plans a route using only what the export's reader may see."""

from dataclasses import dataclass

from msgspec.structs import replace
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from hexdesk.errors import BadInput
from hexdesk.export.source import ExportSource
from hexdesk.grid import Hex, HexRect
from hexdesk.knowledge.other_maps import party_as_on_map
from hexdesk.model.campaign import Campaign
from hexdesk.model.map import Map
from hexdesk.model.party import FogState, Party
from hexdesk.model.route import Route
from hexdesk.model.terrain import BLANK, STOCK_TERRAINS
from hexdesk.planning.alternatives import journey_for_goal
from hexdesk.planning.itinerary import Itinerary, build_itinerary
from hexdesk.planning.journey import Journey
from hexdesk.planning.own_way import route_planner
from hexdesk.render.overlays.journey import draw_passages
from hexdesk.render.overlays.route import draw_line, draw_stops
from hexdesk.routing.planner import NoRoute, Planner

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

    def on_map(self, hex_map: Map) -> "PlannedRoute":
        """The same journey, to be drawn on another map."""
        return PlannedRoute(self.route, self.planner.on_map(hex_map.id), self.journey, self.itinerary)

    def surroundings(self, whole: HexRect) -> HexRect:
        """The part of the map that the route's handout shows."""
        hexes = [at for run in self._runs_on_map() for at in run]
        if not hexes:
            return whole
        columns, rows = zip(*((at.column, at.row) for at in hexes), strict=True)
        margin = max(_MARGIN_COLUMNS, (_MIN_COLUMNS - max(columns) + min(columns)) // 2)
        return whole.clip(
            min(columns) - margin, min(rows) - _MARGIN_ROWS, max(columns) + margin, max(rows) + _MARGIN_ROWS
        )

    def _runs_on_map(self) -> list[list[Hex]]:
        """The journey's stretches on the map that is exported."""
        return [each.hexes for each in self.journey.stretches if each.map == self.planner.hex_map.id]

    def unseen_count(self, party: Party) -> int:
        """How many of the journey's hexes the party has not seen, on all maps."""
        campaign, unseen = self.planner.campaign, set()
        for map_id, hexes, _ in self.journey.stretches:
            fog, hex_rect = party_as_on_map(campaign, party, map_id).fog, campaign.map_by_id(map_id).hex_rect
            unseen |= {(map_id, at) for at in hexes if not fog or fog[hex_rect.cell(at)] < FogState.SEEN}
        return len(unseen)

    def paint(self, painter: QPainter, scale: float, rect: QRectF) -> None:
        layout = self.planner.hex_map.layout
        for hexes in self._runs_on_map():
            draw_line(painter, scale, rect, layout, hexes, self.route.colour)
        draw_stops(
            painter, scale, rect, layout, self.itinerary, self.route.colour, map_id=self.planner.hex_map.id
        )
        passages = [stretch.passage for stretch in self.journey.stretches]
        draw_passages(
            painter, scale, self.planner.campaign, self.planner.hex_map.id, passages, self.route.colour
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
    map_ids = {"", *(hex_map.id for hex_map in source.campaign.maps)}
    if not {route.map, *(waypoint.map for waypoint in route.waypoints)} <= map_ids:
        raise NoRoute("It leads over a map that they do not know.")
    if not source.fogs:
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
    maps = tuple(
        replace(each, legend={code: _UNSEEN if id == BLANK else id for code, id in each.legend.items()})
        for each in source.campaign.maps
    )
    campaign = replace(source.campaign, terrains=(*source.campaign.terrains, guess), maps=maps)
    return campaign, campaign.map_by_id(source.hex_map.id)


def _plan_on_map(campaign: Campaign, hex_map: Map, party: Party | None, route: Route) -> PlannedRoute:
    planner = route_planner(campaign, party, route).on_map(hex_map.id)
    journey = journey_for_goal(planner, route)
    return PlannedRoute(route, planner, journey, build_itinerary(planner, journey.moves, journey.start))
