"""Paints the planned route, its preview, its reach and its alternatives over the map."""

from itertools import count

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from hexdesk.grid import ACROSS
from hexdesk.model.route_places import avoided_on
from hexdesk.numbers import count_text, percent_text
from hexdesk.planning.alternatives import ALTERNATIVE_LETTERS
from hexdesk.planning.itinerary_text import on_paper_text
from hexdesk.planning.odds import Odds, Risk
from hexdesk.planning.odds_text import risk_text
from hexdesk.render.core.shapes import curve_pen, outline_path
from hexdesk.render.core.style import with_opacity
from hexdesk.render.overlays.journey import draw_journey, draw_passages
from hexdesk.render.overlays.route import draw_line, draw_stops
from hexdesk.render.overlays.tokens import INK, PAPER, bold_text, draw_badge
from hexdesk.ui.canvas import marks
from hexdesk.ui.modes.plan.controller import PlanController

ALTERNATIVE_COLOURS = ("#c2372f", "#1f5fbf", "#1d7a46", "#7a3fa8", "#b4530a", "#12737c", "#a3236e", "#55606b")
_REACH_COLOUR = "#1c4fa0"
_CATCH_COLOUR = "#6d1f7a"
_CATCH_RISE, _BADGE_HEIGHT = 32, 20  # pixels


def worst_risks(odds: Odds) -> list[Risk]:
    """The few steps that carry most of the risk."""
    worst = max((risk.trouble for risk in odds.risks), default=0)
    return [risk for risk in odds.risks if risk.trouble >= worst / 4 or risk.damage >= 1][:5]


def paint_plan(controller: PlanController, painter: QPainter, exposed: QRectF, scale: float) -> None:
    """In Design mode only the route's line shows, so that edits can be seen to move it."""
    hex_map, route = controller.session.hex_map, controller.route
    layout = hex_map.layout
    if not controller.active:
        if controller.result.journey and controller.shows_line_when_inactive:
            draw_journey(painter, scale, exposed, hex_map, controller.result.journey, route.colour, 2.5)
        return
    _paint_reach(controller, painter, scale)
    for other in controller.saved.results.values():
        if other.journey and other.route.name != route.name:
            draw_journey(painter, scale, exposed, hex_map, other.journey, other.route.colour, 2, dashed=True)
    for band in controller.reach.bands:
        draw_badge(
            painter,
            scale,
            layout.centre(band.label_at),
            f"{count_text(band.days, 'day')} on paper",
            _REACH_COLOUR,
        )
    _paint_avoided(controller, painter, exposed, scale)
    if controller.comparing and controller.forecast.alternatives:
        _paint_alternatives(controller, painter, exposed, scale)
    else:
        _paint_journey(controller, painter, exposed, scale)
    obstacles = (controller.preview or controller.result).obstacles
    for at in (place.at for place in obstacles if place.map == hex_map.id):
        marks.draw_outline(
            painter, scale, outline_path(layout, [at]), marks.WARNING, with_opacity(marks.WARNING, 0.3)
        )
        draw_badge(
            painter, scale, layout.centre(at), "✕ In the way", marks.WARNING, solid=True, shift=(0, 19)
        )
    if controller.highlight and controller.highlight.map == hex_map.id:
        marks.draw_hexes(painter, scale, layout, [controller.highlight.at], with_opacity(marks.ACCENT, 0.2))
    for index, at in controller.waypoints_in_view.items():
        colour = marks.ACCENT if index == controller.selected_waypoint else route.colour
        draw_badge(painter, scale, layout.centre(at), str(index + 1), colour, solid=True)
    if preview := controller.preview:
        text = on_paper_text(preview.itinerary) if preview.itinerary else "No route"
        if _starts_anew(controller):
            text = f"From {hex_map.hex_number(preview.route.waypoints[0].at)}: {text}"
        above = 0, -max(24, round(ACROSS * scale * 0.58) + 12)
        draw_badge(painter, scale, layout.centre(preview.route.waypoints[-1].at), text, INK, True, above)


def _starts_anew(controller: PlanController) -> bool:
    """Whether the preview is of a route that would take the present one's place."""
    preview = controller.preview
    return preview is not None and controller.may_start_elsewhere and len(preview.route.waypoints) == 2


def _paint_catches(controller: PlanController, painter: QPainter, scale: float) -> None:
    """Rings the hexes where a pursuer is likeliest to catch the party."""
    hex_map = controller.session.hex_map
    catches = [
        (chance, place.at, f" by {race.name}" if place == race.caught_at[0][0] else "")
        for race in controller.forecast.races
        for place, chance in race.likely_catches
        if place.map == hex_map.id
    ]
    for _, at, _ in catches:
        outline = outline_path(hex_map.layout, [at])
        marks.draw_outline(painter, scale, outline, _CATCH_COLOUR, with_opacity(_CATCH_COLOUR, 0.2))
    taken: list[QRectF] = []
    for chance, at, by_whom in sorted(catches, reverse=True):
        x, y = centre = hex_map.layout.centre(at)
        # The likeliest is nearest to its hex. A badge that has to go higher names its hex.
        for rise in count(_CATCH_RISE, _BADGE_HEIGHT):
            where = "here" if rise == _CATCH_RISE else f"at {hex_map.hex_number(at)}"
            text = f"{percent_text(chance)} caught {where}{by_whom}"
            width = bold_text(painter.font(), 12, text)[1] + 12
            box = QRectF(x * scale - width / 2, y * scale - rise, width, _BADGE_HEIGHT - 1)
            if not any(box.intersects(other) for other in taken):
                break
        taken.append(box)
        draw_badge(painter, scale, centre, text, _CATCH_COLOUR, True, (0, -rise))


def _paint_avoided(controller: PlanController, painter: QPainter, exposed: QRectF, scale: float) -> None:
    session = controller.session
    layout, hexes = session.hex_map.layout, avoided_on(session.campaign, controller.route, session.hex_map.id)
    if not hexes:
        return
    avoided = outline_path(layout, hexes)
    marks.draw_outline(painter, scale, avoided, marks.WARNING, with_opacity(marks.WARNING, 0.25))
    if scale * ACROSS > 24:
        for at in hexes:
            if exposed.contains(*layout.centre(at)):
                draw_badge(painter, scale, layout.centre(at), "✕", marks.WARNING)


def _paint_journey(controller: PlanController, painter: QPainter, exposed: QRectF, scale: float) -> None:
    """The journey with its camps and risks. The part that is only a preview is dashed."""
    hex_map, colour = controller.session.hex_map, controller.route.colour
    layout = hex_map.layout
    preview = controller.preview
    if preview and preview.journey and _starts_anew(controller):
        draw_journey(painter, scale, exposed, hex_map, preview.journey, INK, 2, dashed=True)
        preview = None
    result = preview if preview and preview.journey else controller.result
    if not (result.journey and result.itinerary and result.campaign):
        return
    solid = len(controller.result.journey.hexes) if controller.result.journey else 1
    for stretch in result.journey.stretches:
        if stretch.map == hex_map.id:
            draw_line(painter, scale, exposed, layout, stretch.hexes[max(solid - 1, 0) :], colour, 3.5, True)
            draw_line(painter, scale, exposed, layout, stretch.hexes[:solid], colour)
        solid = max(solid - len(stretch.hexes), 0)
    odds = controller.forecast.settled_odds if result is controller.result else None
    risks = worst_risks(odds) if odds else []
    chances = {risk.at: text for risk in risks if risk.map == hex_map.id and (text := risk_text(risk))}
    if odds:
        _paint_catches(controller, painter, scale)
    stops = set(controller.waypoints_in_view.values())
    draw_stops(
        painter, scale, exposed, layout, result.itinerary, colour, chances, taken=stops, map_id=hex_map.id
    )
    passages = (stretch.passage for stretch in result.journey.stretches)
    draw_passages(painter, scale, result.campaign, hex_map.id, passages, colour)


def _paint_reach(controller: PlanController, painter: QPainter, scale: float) -> None:
    for band in controller.reach.bands:
        painter.fillPath(band.outline, with_opacity(_REACH_COLOUR, 0.36 / len(controller.reach.bands)))
    for band in controller.reach.bands:
        painter.strokePath(band.outline, curve_pen(with_opacity(PAPER, 0.55), 3.5 / scale))
        painter.strokePath(band.outline, curve_pen(_REACH_COLOUR, 1.5 / scale))


def _paint_alternatives(controller: PlanController, painter: QPainter, exposed: QRectF, scale: float) -> None:
    hex_map, journeys = (
        controller.session.hex_map,
        [each.journey for each in controller.forecast.alternatives],
    )
    for index, journey in enumerate(journeys):
        # Each is narrower than the last, so that all show where they run together.
        width = 3 + 3 * (len(journeys) - 1 - index)
        draw_journey(
            painter, scale, exposed, hex_map, journey, ALTERNATIVE_COLOURS[index], width, cased=not index
        )
    in_view = [
        [at for stretch in journey.stretches if stretch.map == hex_map.id for at in stretch.hexes]
        for journey in journeys
    ]
    for index, hexes in enumerate(in_view):
        colour = ALTERNATIVE_COLOURS[index]
        passages = (stretch.passage for stretch in journeys[index].stretches)
        draw_passages(painter, scale, controller.session.campaign, hex_map.id, passages, colour)
        shared = {at for other in in_view if other is not hexes for at in other}
        if own := [at for at in hexes if at not in shared] or hexes:
            centre = hex_map.layout.centre(own[len(own) // 2])
            draw_badge(painter, scale, centre, ALTERNATIVE_LETTERS[index], colour, True)
