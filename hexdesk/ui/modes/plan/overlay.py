"""Paints the planned route, its preview, its reach and its alternatives over the map."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from hexdesk.grid import ACROSS
from hexdesk.numbers import count_text, percent_text
from hexdesk.planning.alternatives import ALTERNATIVE_LETTERS
from hexdesk.planning.odds import Odds, Risk
from hexdesk.render.core.shapes import curve_pen, outline_path
from hexdesk.render.core.style import with_opacity
from hexdesk.render.overlays.route import draw_line, draw_stops
from hexdesk.render.overlays.tokens import INK, PAPER, draw_badge
from hexdesk.ui.canvas import marks
from hexdesk.ui.modes.plan.controller import PlanController

ALTERNATIVE_COLOURS = ("#c2372f", "#1f5fbf", "#1d7a46", "#7a3fa8")
_REACH_COLOUR = "#1c4fa0"


def worst_risks(odds: Odds) -> list[Risk]:
    """The few steps that carry most of the risk."""
    total = odds.lost + odds.stopped
    return [risk for risk in odds.risks if risk.lost + risk.stopped >= total / 12 or risk.damage >= 1][:5]


def paint_plan(controller: PlanController, painter: QPainter, exposed: QRectF, scale: float) -> None:
    """In Design mode only the route's line shows, so that edits can be seen to move it."""
    layout, route = controller.session.hex_map.layout, controller.route
    if not controller.active:
        if controller.result.journey and controller.shows_line_when_inactive:
            draw_line(painter, scale, exposed, layout, controller.result.journey.hexes, route.colour, 2.5)
        return
    _paint_reach(controller, painter, scale)
    for other in controller.saved_results.values():
        if other.journey and other.route.name != route.name:
            draw_line(
                painter, scale, exposed, layout, other.journey.hexes, other.route.colour, 2, dashed=True
            )
    for band in controller.bands:
        draw_badge(painter, scale, layout.centre(band.label_at), count_text(band.days, "day"), _REACH_COLOUR)
    if route.avoid:
        _paint_avoided(controller, painter, exposed, scale)
    if controller.comparing and controller.alternatives:
        _paint_alternatives(controller, painter, exposed, scale)
    else:
        _paint_journey(controller, painter, exposed, scale)
    for at in (controller.preview or controller.result).obstacles:
        marks.draw_outline(
            painter, scale, outline_path(layout, [at]), marks.WARNING, with_opacity(marks.WARNING, 0.3)
        )
        draw_badge(
            painter, scale, layout.centre(at), "✕ In the way", marks.WARNING, solid=True, shift=(0, 19)
        )
    if controller.highlight:
        marks.draw_hexes(painter, scale, layout, [controller.highlight], with_opacity(marks.ACCENT, 0.2))
    for index, waypoint in enumerate(route.waypoints):
        colour = marks.ACCENT if index == controller.selected_waypoint else route.colour
        draw_badge(painter, scale, layout.centre(waypoint.at), str(index + 1), colour, solid=True)
    if preview := controller.preview:
        text = preview.itinerary.headline() if preview.itinerary else "No route"
        above = 0, -max(24, round(ACROSS * scale * 0.58) + 12)
        draw_badge(painter, scale, layout.centre(preview.route.waypoints[-1].at), text, INK, True, above)


def _paint_avoided(controller: PlanController, painter: QPainter, exposed: QRectF, scale: float) -> None:
    layout, route = controller.session.hex_map.layout, controller.route
    avoided = outline_path(layout, route.avoid)
    marks.draw_outline(painter, scale, avoided, marks.WARNING, with_opacity(marks.WARNING, 0.25))
    if scale * ACROSS > 24:
        for at in route.avoid:
            if exposed.contains(*layout.centre(at)):
                draw_badge(painter, scale, layout.centre(at), "✕", marks.WARNING)


def _paint_journey(controller: PlanController, painter: QPainter, exposed: QRectF, scale: float) -> None:
    """The journey with its camps and risks. The part that is only a preview is dashed."""
    layout, route = controller.session.hex_map.layout, controller.route
    result = controller.preview if controller.preview and controller.preview.journey else controller.result
    if not (result.journey and result.itinerary):
        return
    hexes = result.journey.hexes
    solid = len(controller.result.journey.hexes) if controller.result.journey else 1
    draw_line(painter, scale, exposed, layout, hexes[solid - 1 :], route.colour, 3.5, dashed=True)
    draw_line(painter, scale, exposed, layout, hexes[:solid], route.colour)
    risks = worst_risks(controller.odds) if controller.odds and result is controller.result else []
    stops = {waypoint.at for waypoint in route.waypoints}
    chances = {
        risk.at: percent_text(chance) for risk in risks if (chance := risk.lost + risk.stopped) >= 0.005
    }
    draw_stops(painter, scale, exposed, layout, result.itinerary, route.colour, chances, taken=stops)


def _paint_reach(controller: PlanController, painter: QPainter, scale: float) -> None:
    for band in controller.bands:
        painter.fillPath(band.outline, with_opacity(_REACH_COLOUR, 0.36 / len(controller.bands)))
    for band in controller.bands:
        painter.strokePath(band.outline, curve_pen(with_opacity(PAPER, 0.55), 3.5 / scale))
        painter.strokePath(band.outline, curve_pen(_REACH_COLOUR, 1.5 / scale))


def _paint_alternatives(controller: PlanController, painter: QPainter, exposed: QRectF, scale: float) -> None:
    layout, journeys = (
        controller.session.hex_map.layout,
        [each.journey.hexes for each in controller.alternatives],
    )
    for index, hexes in enumerate(journeys):
        # Each is narrower than the last, so that all show where they run together.
        width = 3 + 3 * (len(journeys) - 1 - index)
        draw_line(painter, scale, exposed, layout, hexes, ALTERNATIVE_COLOURS[index], width, cased=not index)
    for index, hexes in enumerate(journeys):
        shared = {at for other in journeys if other is not hexes for at in other}
        own = [at for at in hexes if at not in shared] or hexes
        draw_badge(
            painter,
            scale,
            layout.centre(own[len(own) // 2]),
            ALTERNATIVE_LETTERS[index],
            ALTERNATIVE_COLOURS[index],
            True,
        )
