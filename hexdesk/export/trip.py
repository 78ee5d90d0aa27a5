"""A route, worked out from what the export may see."""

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

_AROUND = (4, 2)  # columns and rows beside a route, on its handout
_LEAST_COLUMNS = 14
_UNSEEN = " unseen"  # an id that no terrain of the GM's has


@dataclass(frozen=True)
class Trip:
    route: Route
    planner: Planner
    journey: Journey
    steps: Itinerary

    def surroundings(self, whole: Frame) -> Frame:
        columns, rows = zip(*((at.column, at.row) for at in self.journey.hexes), strict=True)
        wide = max(_AROUND[0], (_LEAST_COLUMNS - max(columns) + min(columns)) // 2)
        high = _AROUND[1]
        return whole.clip(min(columns) - wide, min(rows) - high, max(columns) + wide, max(rows) + high)

    def paint(self, painter: QPainter, scale: float, rect: QRectF) -> None:
        layout = self.planner.world.layout
        draw_line(painter, scale, rect, layout, self.journey.hexes, self.route.colour)
        draw_stops(painter, scale, rect, layout, self.steps, self.route.colour)


def trip_along(subject: Subject, route: Route) -> Trip:
    if len(route.waypoints) < 2:
        raise BadInput("A route needs two waypoints at least. Add them in Plan mode.")
    try:
        return _best_trip(subject, subject.route(route))
    except NoRoute as error:
        if subject.has_secrets:
            raise
        raise NoRoute(f"The players know of no such way, though you may. {error}", error.obstacles) from None


def _best_trip(subject: Subject, route: Route) -> Trip:
    if not subject.fog:
        return _trip(subject.campaign, subject.world, subject.party, route)
    try:
        return _trip(*_guessed(subject, "plains"), subject.party, route)
    except NoRoute:
        if not any(waypoint.using for waypoint in route.waypoints):
            raise
        return _trip(*_guessed(subject, "sea"), subject.party, route)


def _guessed(subject: Subject, like: str) -> tuple[Campaign, Map]:
    """Blank ground cannot be entered, so the players suppose what they have not seen to be easy going."""
    guess = replace(STOCK[like], id=_UNSEEN, name="Unseen", like=like)
    legend = {code: _UNSEEN if id == BLANK else id for code, id in subject.world.legend.items()}
    world = replace(subject.world, legend=legend)
    return replace(subject.campaign, terrains=(*subject.campaign.terrains, guess), maps=(world,)), world


def _trip(campaign: Campaign, world: Map, party: Party | None, route: Route) -> Trip:
    finder = planner(campaign, world, party, "hexes" if route.known_only else "all")
    journey = plan(finder, route)
    return Trip(route, finder, journey, itinerary(finder, journey.moves, route.waypoints[0].at))
