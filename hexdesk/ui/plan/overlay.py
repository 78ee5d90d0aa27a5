"""Draws what the planning desk holds over the map."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from hexdesk.grid import ACROSS
from hexdesk.numbers import counted, percent
from hexdesk.render.route import draw_line, draw_stops
from hexdesk.render.shapes import curve_pen, outline_path
from hexdesk.render.style import faded
from hexdesk.render.tokens import INK, PAPER, draw_badge
from hexdesk.travel.alternatives import LETTERS
from hexdesk.travel.odds import Odds, Risk
from hexdesk.ui.design import marks
from hexdesk.ui.plan.desk import Desk

ALTERNATIVE_COLOURS = ("#c2372f", "#1f5fbf", "#1d7a46", "#7a3fa8")
_REACH = "#1c4fa0"


def worst_risks(odds: Odds) -> list[Risk]:
    """The few steps that carry most of the risk."""
    total = odds.lost + odds.stopped
    return [risk for risk in odds.risks if risk.lost + risk.stopped >= total / 12 or risk.damage >= 1][:5]


def paint_desk(desk: Desk, painter: QPainter, exposed: QRectF, scale: float) -> None:
    """In Design mode only the route's line shows, so that edits can be seen to move it."""
    layout, route = desk.session.world.layout, desk.route
    found = desk.preview if desk.preview and desk.preview.journey else desk.found
    if not desk.in_use:
        if desk.found.journey and desk.traced:
            draw_line(painter, scale, exposed, layout, desk.found.journey.hexes, route.colour, 2.5)
        return
    _paint_reach(desk, painter, scale)
    for other in desk.saved.values():
        if other.journey and other.route.name != route.name:
            draw_line(
                painter, scale, exposed, layout, other.journey.hexes, other.route.colour, 2, dashed=True
            )
    for band in desk.bands:
        draw_badge(painter, scale, layout.centre(band.label_at), counted(band.days, "day"), _REACH)
    if route.avoid:
        avoided = outline_path(layout, route.avoid)
        marks.outline(painter, scale, avoided, marks.WARNING, faded(marks.WARNING, 0.25))
        for at in route.avoid if scale * ACROSS > 24 else ():
            if exposed.contains(*layout.centre(at)):
                draw_badge(painter, scale, layout.centre(at), "✕", marks.WARNING)
    if desk.comparing and desk.alternatives:
        _paint_alternatives(desk, painter, exposed, scale)
    elif found.journey and found.steps:
        hexes, fixed = found.journey.hexes, len(desk.found.journey.hexes) if desk.found.journey else 1
        fixed = len(hexes) if found is desk.found else fixed
        draw_line(painter, scale, exposed, layout, hexes[fixed - 1 :], route.colour, 3.5, dashed=True)
        draw_line(painter, scale, exposed, layout, hexes[:fixed], route.colour)
        risks = worst_risks(desk.odds) if desk.odds and found is desk.found else []
        stops = {waypoint.at for waypoint in route.waypoints}
        chances = {
            risk.at: percent(chance) for risk in risks if (chance := risk.lost + risk.stopped) >= 0.005
        }
        draw_stops(painter, scale, exposed, layout, found.steps, route.colour, chances, taken=stops)
    for at in (desk.preview or desk.found).obstacles:
        marks.outline(painter, scale, outline_path(layout, [at]), marks.WARNING, faded(marks.WARNING, 0.3))
        draw_badge(
            painter, scale, layout.centre(at), "✕ In the way", marks.WARNING, solid=True, shift=(0, 19)
        )
    if desk.highlight:
        marks.hexes(painter, scale, layout, [desk.highlight], faded(marks.ACCENT, 0.2))
    for index, waypoint in enumerate(route.waypoints):
        colour = marks.ACCENT if index == desk.picked else route.colour
        draw_badge(painter, scale, layout.centre(waypoint.at), str(index + 1), colour, solid=True)
    if preview := desk.preview:
        text = preview.steps.headline() if preview.steps else "No route"
        above = 0, -max(24, round(ACROSS * scale * 0.58) + 12)
        draw_badge(painter, scale, layout.centre(preview.route.waypoints[-1].at), text, INK, True, above)


def _paint_reach(desk: Desk, painter: QPainter, scale: float) -> None:
    for band in desk.bands:
        painter.fillPath(band.outline, faded(_REACH, 0.36 / len(desk.bands)))
    for band in desk.bands:
        painter.strokePath(band.outline, curve_pen(faded(PAPER, 0.55), 3.5 / scale))
        painter.strokePath(band.outline, curve_pen(_REACH, 1.5 / scale))


def _paint_alternatives(desk: Desk, painter: QPainter, exposed: QRectF, scale: float) -> None:
    layout, ways = desk.session.world.layout, [each.journey.hexes for each in desk.alternatives]
    for index, hexes in enumerate(ways):
        # Each is narrower than the last, so that all show where they run together.
        width = 3 + 3 * (len(ways) - 1 - index)
        draw_line(painter, scale, exposed, layout, hexes, ALTERNATIVE_COLOURS[index], width, cased=not index)
    for index, hexes in enumerate(ways):
        shared = {at for other in ways if other is not hexes for at in other}
        own = [at for at in hexes if at not in shared] or hexes
        draw_badge(
            painter,
            scale,
            layout.centre(own[len(own) // 2]),
            LETTERS[index],
            ALTERNATIVE_COLOURS[index],
            True,
        )
