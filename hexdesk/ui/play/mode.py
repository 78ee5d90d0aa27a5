"""Assembles Play mode, and draws the party's upcoming moves on the map."""

from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from hexdesk.grid import ACROSS
from hexdesk.render.route import draw_line, draw_stops
from hexdesk.render.style import faded
from hexdesk.render.tokens import INK, draw_badge
from hexdesk.travel import course
from hexdesk.ui.campaign.tokens import PartyPlacer, party_point
from hexdesk.ui.canvas.view import MapView
from hexdesk.ui.design import marks
from hexdesk.ui.mode import Command, Mode
from hexdesk.ui.play.commands import PAGES_GROUP, TRAVEL_GROUP
from hexdesk.ui.play.conductor import Conductor
from hexdesk.ui.play.dock import PlayDock
from hexdesk.ui.play.text_field import note_field
from hexdesk.ui.play.travel_tool import TravelTool
from hexdesk.ui.players.projector import Projector
from hexdesk.ui.players.tools import fog_tools

_PLAN_COLOUR = "#c2372f"


def play_mode(controller: Conductor, view: MapView, projector: Projector) -> Mode:
    session = controller.session
    dock = PlayDock(controller, view)
    dock.refreshed.connect(view.add_overlay(partial(_paint_plan, controller, dock), z=72).update)
    tools = [TravelTool(controller, dock.confirm), PartyPlacer(session), *fog_tools(session, projector)]
    command = partial(Command, "Play", enabled=lambda: controller.party_is_placed, group=TRAVEL_GROUP)
    commands = [
        command(
            "Travel a ro&ute…", controller.make_slot(dock.card.open_route_list), "Shift+F5", "map-marker-path"
        ),
        command("Cho&ices for this move", dock.card.open_options, "Alt+0", "tune-variant"),
        *dock.buttons.commands,
        command("The &key of this hex", dock.pages.focus_key, "Alt+K", group=PAGES_GROUP),
        command("Add a &journal note", dock.pages.focus_note, "Alt+J", group=PAGES_GROUP),
    ]
    return Mode("Play", "dice-d20", tools, dock, commands, partial(note_field, dock.pages))


def _paint_plan(
    controller: Conductor, dock: PlayDock, painter: QPainter, exposed: QRectF, scale: float
) -> None:
    party, layout, next_move = controller.session.party, controller.session.world.layout, dock.card.next_move
    if not (dock.isVisible() and party and party.at and next_move.moves):
        return
    campaign, steps = controller.session.campaign, [move for move in next_move.moves if move.do == "step"]
    hexes = [party.at, *(move.to for move in steps if move.to)]
    origin, strays = course.bearing_from(campaign, party), bool(next_move.moves[0].intended)
    # The way that a lost party means to go is dashed. Only its first real step is known.
    if strays or origin != party.at:
        intended = [origin, *(at for move in steps if (at := move.intended or move.to))]
        draw_line(painter, scale, exposed, layout, intended, INK, 2, dashed=True)
        hexes = hexes[:2] if strays else hexes[:1]
    token = party_point(campaign, party)
    draw_line(
        painter,
        scale,
        exposed,
        layout,
        hexes,
        _PLAN_COLOUR,
        dashed=bool(controller.proposal.moves),
        start=token,
    )
    if next_move.itinerary:
        draw_stops(painter, scale, exposed, layout, next_move.itinerary, _PLAN_COLOUR, day=party.day)
        if controller.proposal.moves:
            marks.hexes(painter, scale, layout, hexes[-1:], faded(marks.ACCENT, 0.15))
            x, y = layout.centre(hexes[-1])
            previous = hexes[-2] if len(hexes) > 1 else hexes[-1]
            away = 1 if y > layout.centre(previous)[1] else -1  # keeps the badge off the line
            draw_badge(
                painter, scale, (x, y + away * ACROSS / 2), next_move.totals, INK, True, (0, away * 15)
            )
