"""The tool that puts the players' own pins on the map."""

from msgspec.structs import replace
from PySide6.QtGui import QKeyEvent, QPainter

from hexdesk.errors import Refused
from hexdesk.grid import Hex
from hexdesk.model.party import Party, PlayerPin
from hexdesk.play.player_pins import pin_at, with_pin
from hexdesk.ui.canvas import marks
from hexdesk.ui.canvas.view import MapView
from hexdesk.ui.core.session import Session
from hexdesk.ui.core.system_keys import DELETE_KEYS
from hexdesk.ui.core.tool import Drag, Pointer, Tool
from hexdesk.ui.features.players.pin_box import PinBox


class PinTool(Tool):
    """Adds, rewords, moves and removes the pins of the party in play."""

    name, icon, shortcut = "Players’ pin", "pin-outline", "N"
    hint = "Click a hex and type the players’ words. Drag a pin to move it; right-click or Delete removes it."
    dropped_by_text = True

    def __init__(self, session: Session, view: MapView) -> None:
        super().__init__(session)
        self._view = view
        self._box: PinBox | None = None

    def press(self, pointer: Pointer) -> Drag:
        session, party, start = self.session, self._party(), pointer.hex
        if start not in session.hex_map.hex_rect:
            return
        pin, before, at = self._pin_at(start), session.campaign, start
        transaction = session.begin("Move pin")
        while moved := (yield):
            if pin and moved.hex != at and moved.hex in session.hex_map.hex_rect:
                at = moved.hex
                transaction.update(
                    before if at == start else with_pin(before, party, pin, replace(pin, at=at))
                )
        transaction.commit()
        if at == start:
            self._box = self._box or PinBox(session, self._view)
            self._box.open(party.key, session.hex_map.id, at)

    def right_click(self, pointer: Pointer) -> None:
        if pin := self._pin_at(pointer.hex):
            self.session.edit("Remove pin", with_pin(self.session.campaign, self._party(), pin, None))

    def key(self, event: QKeyEvent) -> bool:
        removes = event.key() in DELETE_KEYS
        if removes and self.pointer:
            self.right_click(self.pointer)
        return removes

    def deactivate(self) -> None:
        if self._box:
            self._box.finish()

    def paint(self, painter: QPainter, scale: float) -> None:
        if self.pointer and self.pointer.hex in self.session.hex_map.hex_rect:
            marks.draw_hexes(painter, scale, self.session.hex_map.layout, {self.pointer.hex})

    def _party(self) -> Party:
        if self.session.party is None:
            raise Refused("Pins belong to a party, and there is none yet.")
        return self.session.party

    def _pin_at(self, at: Hex) -> PlayerPin | None:
        return pin_at(self.session.campaign, self._party(), self.session.hex_map.id, at)
