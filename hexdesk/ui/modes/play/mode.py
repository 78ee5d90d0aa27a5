"""Assembles Play mode, and draws the party's upcoming moves on the map."""

from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from hexdesk.grid import ACROSS
from hexdesk.play import party_plan
from hexdesk.render.core.style import with_opacity
from hexdesk.render.overlays.route import draw_line, draw_stops
from hexdesk.render.overlays.tokens import INK, draw_badge
from hexdesk.ui.canvas import marks
from hexdesk.ui.canvas.view import MapView
from hexdesk.ui.core.command import Command
from hexdesk.ui.core.mode import Mode
from hexdesk.ui.features.campaign.party_tokens import PlacePartyTool, party_point
from hexdesk.ui.features.players.fog_tools import fog_tools
from hexdesk.ui.features.players.screen_controller import PlayerScreenController
from hexdesk.ui.modes.play.commands import PAGES_GROUP, TRAVEL_GROUP
from hexdesk.ui.modes.play.controller import PlayController
from hexdesk.ui.modes.play.dock import PlayDock
from hexdesk.ui.modes.play.text_field import note_field
from hexdesk.ui.modes.play.travel_tool import TravelTool

_PLAN_COLOUR = "#c2372f"


def play_mode(controller: PlayController, view: MapView, projector: PlayerScreenController) -> Mode:
    session = controller.session
    dock = PlayDock(controller, view)
    dock.refreshed.connect(view.add_overlay(partial(_paint_plan, controller, dock), z=72).update)
    tools = [TravelTool(controller, dock.confirm), PlacePartyTool(session), *fog_tools(session, projector)]
    command = partial(Command, "Play", enabled=lambda: controller.party_is_placed, group=TRAVEL_GROUP)
    commands = [
        command(
            "Travel a ro&ute…", controller.make_slot(dock.card.open_route_list), "Shift+F5", "map-marker-path"
        ),
        command("Cho&ices for this move", dock.card.open_options, "Alt+0", "tune-variant"),
        *dock.buttons.commands,
        command("S&how the party", session.show_party, "Alt+Home", "crosshairs-gps", group=PAGES_GROUP),
        command("The &key of this hex", dock.pages.focus_key, "Alt+K", group=PAGES_GROUP),
        command("Add a &journal note", dock.pages.focus_note, "Alt+J", group=PAGES_GROUP),
    ]
    return Mode("Play", "dice-d20", tools, dock, commands, partial(note_field, dock.pages))


def _paint_plan(
    controller: PlayController, dock: PlayDock, painter: QPainter, exposed: QRectF, scale: float
) -> None:
    party, layout, next_move = (
        controller.session.party_here,
        controller.session.hex_map.layout,
        dock.card.next_move,
    )
    if not (dock.isVisible() and party and party.at and next_move.moves):
        return
    campaign, steps = controller.session.campaign, [move for move in next_move.moves if move.do == "step"]
    hexes = [party.at, *(move.to for move in steps if move.to)]
    origin, strays = party_plan.planning_origin(campaign, party), bool(next_move.moves[0].intended)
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
        draw_stops(
            painter,
            scale,
            exposed,
            layout,
            next_move.itinerary,
            _PLAN_COLOUR,
            day=party.day,
            map_id=controller.session.hex_map.id,
        )
        if controller.proposal.moves:
            marks.draw_hexes(painter, scale, layout, hexes[-1:], with_opacity(marks.ACCENT, 0.15))
            x, y = layout.centre(hexes[-1])
            previous = hexes[-2] if len(hexes) > 1 else hexes[-1]
            away = 1 if y > layout.centre(previous)[1] else -1  # keeps the badge off the line
            draw_badge(
                painter, scale, (x, y + away * ACROSS / 2), next_move.totals, INK, True, (0, away * 15)
            )
