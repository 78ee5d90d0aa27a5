"""A route, worked out from what the export may see."""

from dataclasses import dataclass

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from hexdesk.errors import BadInput
from hexdesk.export.subject import Subject
from hexdesk.grid import Frame
from hexdesk.model.route import Route
from hexdesk.render.route import draw_line, draw_stops
from hexdesk.travel.itinerary import Itinerary, itinerary
from hexdesk.travel.journey import Journey, plan
from hexdesk.travel.planner import Planner, planner

_AROUND = (4, 2)  # columns and rows beside a route, on its handout
_LEAST_COLUMNS = 14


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
    finder = planner(subject.campaign, subject.world, subject.party, "hexes" if route.known_only else "all")
    journey = plan(finder, route)
    return Trip(route, finder, journey, itinerary(finder, journey.moves, route.waypoints[0].at))
