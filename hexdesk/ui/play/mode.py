"""Puts Play mode together."""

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
from hexdesk.ui.play.commands import PAGES, TRAVEL
from hexdesk.ui.play.conductor import Conductor
from hexdesk.ui.play.dock import PlayDock
from hexdesk.ui.play.text_field import note_field
from hexdesk.ui.play.travel_tool import TravelTool
from hexdesk.ui.players.projector import Projector
from hexdesk.ui.players.tools import fog_tools

_PLAN = "#c2372f"


def play_mode(conductor: Conductor, view: MapView, projector: Projector) -> Mode:
    session = conductor.session
    dock = PlayDock(conductor, view)
    dock.refreshed.connect(view.add_overlay(partial(_paint_plan, conductor, dock), z=72).update)
    tools = [TravelTool(conductor, dock.confirm), PartyPlacer(session), *fog_tools(session, projector)]
    command = partial(Command, "Play", enabled=lambda: conductor.placed, group=TRAVEL)
    commands = [
        command(
            "Travel a ro&ute…", conductor.attempting(dock.card.offer_routes), "Shift+F5", "map-marker-path"
        ),
        command("Cho&ices for this move", dock.card.offer_choices, "Alt+0", "tune-variant"),
        *dock.buttons.commands,
        command("The &key of this hex", dock.pages.go_to_key, "Alt+K", group=PAGES),
        command("Add a &journal note", dock.pages.go_to_note, "Alt+J", group=PAGES),
    ]
    return Mode("Play", "dice-d20", tools, dock, commands, partial(note_field, dock.pages))


def _paint_plan(
    conductor: Conductor, dock: PlayDock, painter: QPainter, exposed: QRectF, scale: float
) -> None:
    party, layout, ahead = conductor.session.party, conductor.session.world.layout, dock.card.prospect
    if not (dock.isVisible() and party and party.at and ahead.moves):
        return
    campaign, steps = conductor.session.campaign, [move for move in ahead.moves if move.do == "step"]
    hexes = [party.at, *(move.to for move in steps if move.to)]
    bearing, strays = course.bearing_from(campaign, party), bool(ahead.moves[0].intended)
    if strays or bearing != party.at:
        meant = [bearing, *(at for move in steps if (at := move.intended or move.to))]
        draw_line(painter, scale, exposed, layout, meant, INK, 2, dashed=True)
        hexes = hexes[: 1 + strays]
    token = party_point(campaign, party)
    draw_line(painter, scale, exposed, layout, hexes, _PLAN, dashed=bool(conductor.proposal), start=token)
    if ahead.steps:
        draw_stops(painter, scale, exposed, layout, ahead.steps, _PLAN, day=party.day)
        if conductor.proposal:
            marks.hexes(painter, scale, layout, hexes[-1:], faded(marks.ACCENT, 0.15))
            x, y = layout.centre(hexes[-1])
            away = 1 if y > layout.centre(hexes[-2:][0])[1] else -1  # from where the party comes
            draw_badge(painter, scale, (x, y + away * ACROSS / 2), ahead.totals, INK, True, (0, away * 15))
