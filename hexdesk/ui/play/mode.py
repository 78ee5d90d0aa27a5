"""Puts Play mode together, with the tool that moves the party."""

from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QKeyEvent, QPainter

from hexdesk.render.route import draw_line, draw_stops
from hexdesk.render.style import faded
from hexdesk.render.tokens import INK, draw_badge
from hexdesk.travel import course
from hexdesk.ui.campaign.tokens import PartyPlacer, place_party
from hexdesk.ui.canvas.view import MapView
from hexdesk.ui.design import marks
from hexdesk.ui.mode import Mode
from hexdesk.ui.play.conductor import Conductor
from hexdesk.ui.play.dock import PlayDock
from hexdesk.ui.players.tools import fog_tools
from hexdesk.ui.session import Session
from hexdesk.ui.tool import Pointer, Tool

_PLAN = "#c2372f"


class TravelTool(Tool):
    name = "Travel"
    icon = "walk"
    shortcut = "G"
    hint = (
        "Click a hex to see the move; click it again, or press Enter, to make it. Keys 1–6 pick a neighbour."
    )
    cursor = Qt.CursorShape.PointingHandCursor

    def __init__(self, conductor: Conductor) -> None:
        super().__init__(conductor.session)
        self._conductor = conductor

    def press(self, pointer: Pointer) -> None:
        if pointer.hex not in self.session.world.frame:
            return
        if self.session.party and self.session.party.at:
            self._conductor.attempt(partial(self._conductor.click, pointer.hex))
        else:
            place_party(self.session, pointer.hex)

    def key(self, event: QKeyEvent) -> bool:
        conductor = self._conductor
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            conductor.attempt(conductor.confirm)
        elif event.key() == Qt.Key.Key_Escape and conductor.proposal:
            conductor.attempt(conductor.drop)
        elif event.text() in tuple("123456"):
            conductor.attempt(partial(self._click_neighbour, int(event.text())))
        else:
            return False
        return True

    def _click_neighbour(self, number: int) -> None:
        """Clockwise from the top, or from the upper right where no neighbour is straight above."""
        world, at = self.session.world, course.bearing_from(self.session.campaign, self._conductor.party)
        if (target := world.layout.neighbour(at, number + (3 if world.layout.flat else -1))) in world.frame:
            self._conductor.click(target)

    def paint(self, painter: QPainter, scale: float) -> None:
        if self.pointer and self.pointer.hex in self.session.world.frame:
            marks.hexes(painter, scale, self.session.world.layout, [self.pointer.hex])


def play_mode(session: Session, view: MapView) -> Mode:
    conductor = Conductor(session)
    dock = PlayDock(conductor, view)

    def paint_plan(painter: QPainter, exposed: QRectF, scale: float) -> None:
        party, layout, moves, steps = session.party, session.world.layout, dock.card.moves, dock.card.steps
        if not (dock.isVisible() and party and party.at and moves):
            return
        hexes = [party.at, *(move.to for move in moves if move.do == "step" and move.to)]
        if moves[0].intended and party.lost:
            draw_line(
                painter,
                scale,
                exposed,
                layout,
                [party.lost.believed, moves[0].intended, *hexes[2:]],
                INK,
                2,
                True,
            )
            hexes = hexes[:2]
        draw_line(painter, scale, exposed, layout, hexes, _PLAN, dashed=bool(conductor.proposal))
        if steps:
            draw_stops(painter, scale, exposed, layout, steps, _PLAN, day=party.day)
            if conductor.proposal:
                marks.hexes(painter, scale, layout, hexes[-1:], faded(marks.ACCENT, 0.15))
                draw_badge(painter, scale, layout.centre(hexes[-1]), steps.totals_text(), INK, True, (0, 22))

    dock.refreshed.connect(view.add_overlay(paint_plan, z=72).update)
    tools = [TravelTool(conductor), PartyPlacer(session), *fog_tools(session, view)]
    return Mode("Play", "dice-d20", tools, dock, dock.buttons.commands)
