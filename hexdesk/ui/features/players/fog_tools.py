"""Play mode's tools for the fog, and for pointing at a hex."""

from typing import ClassVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QWidget

from hexdesk.editing.brushes import stroke_hexes
from hexdesk.errors import Refused
from hexdesk.grid import Hex
from hexdesk.knowledge.fog_edits import set_fog
from hexdesk.model.campaign import Campaign
from hexdesk.model.party import FogState
from hexdesk.ui.canvas import marks
from hexdesk.ui.core.session import Session
from hexdesk.ui.core.tool import Drag, Pointer, Tool
from hexdesk.ui.features.players.screen_controller import PlayerScreenController
from hexdesk.ui.widgets import SegmentedChoice
from hexdesk.ui.widgets.brush_size_box import BrushSizeBox
from hexdesk.ui.widgets.tool_options import ToolOptionsBar, button


class FogBrush(Tool):
    """A brush that sets what the party knows of the hexes under it."""

    state: ClassVar[FogState]
    dropped_by_text = True

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._size = BrushSizeBox(1)
        self._size.valueChanged.connect(lambda _: self.redraw.emit())

    def chosen_state(self) -> FogState:
        return self.state

    def controls(self) -> list[QWidget]:
        return [self._size, button(f"{self.name} the whole map", self._mark_all)]

    def options(self) -> QWidget:
        return ToolOptionsBar(self.controls())

    def _campaign_with_fog(self, hexes: set[Hex] | None) -> Campaign:
        session = self.session
        if session.party is None:
            raise Refused("Fog belongs to a party, and there is none yet.")
        return set_fog(session.campaign, session.party, hexes, self.chosen_state(), session.hex_map.id)

    def _mark_all(self) -> None:
        try:
            self.session.edit(f"{self.name} the whole map", self._campaign_with_fog(None))
        except Refused as error:
            self.session.show_message(str(error))

    def _hexes_under_brush(self, start: Hex, end: Hex) -> set[Hex]:
        hex_map = self.session.hex_map
        return {
            at for at in stroke_hexes(hex_map.layout, start, end, self._size.radius) if at in hex_map.hex_rect
        }

    def press(self, pointer: Pointer) -> Drag:
        transaction, last = self.session.begin(self.name), pointer.hex
        transaction.update(self._campaign_with_fog(self._hexes_under_brush(last, last)))
        while moved := (yield):
            if moved.hex != last:
                transaction.update(self._campaign_with_fog(self._hexes_under_brush(last, moved.hex)))
                last = moved.hex

    def key(self, event: QKeyEvent) -> bool:
        return self._size.take_key(event)

    def paint(self, painter: QPainter, scale: float) -> None:
        if self.pointer:
            tip = self._hexes_under_brush(self.pointer.hex, self.pointer.hex)
            marks.draw_hexes(painter, scale, self.session.hex_map.layout, tip)


class RevealTool(FogBrush):
    """The brush that marks hexes as seen or explored."""

    name, icon, shortcut, state = "Reveal", "eye-outline", "R", FogState.SEEN
    hint = "Drag to show hexes to the players. Hidden and secret things stay hidden. [ and ] resize."

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._state_choice = SegmentedChoice("As", {"Seen": self.state, "Explored": FogState.EXPLORED})

    def chosen_state(self) -> FogState:
        return self._state_choice.value

    def controls(self) -> list[QWidget]:
        return [self._state_choice, *super().controls()]


class HideTool(FogBrush):
    """The brush that makes hexes unknown again."""

    name, icon, shortcut, state = "Hide", "weather-fog", "H", FogState.UNKNOWN
    hint = "Drag to cover hexes again. What the party can see from where it stands stays clear."


class RumourTool(FogBrush):
    """The brush that marks hexes as rumoured."""

    name, icon, shortcut, state = "Rumour", "chat-question-outline", "U", FogState.RUMOURED
    hint = "Drag over unknown hexes. The names of their obvious sites show through the players’ fog."


class PingTool(Tool):
    """The tool that points out a hex on the players' screen."""

    name, icon, shortcut = "Ping", "target", "I"
    hint = "Click a hex to point it out on the players’ screen."
    cursor = Qt.CursorShape.PointingHandCursor

    def __init__(self, session: Session, controller: PlayerScreenController) -> None:
        super().__init__(session)
        self._controller = controller

    def press(self, pointer: Pointer) -> None:
        if pointer.hex in self.session.hex_map.hex_rect:
            self._controller.ping(pointer.hex)


def fog_tools(session: Session, controller: PlayerScreenController) -> list[Tool]:
    return [RevealTool(session), HideTool(session), RumourTool(session), PingTool(session, controller)]
