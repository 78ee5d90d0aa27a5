"""The tool that puts the players' own pins on the map."""

from msgspec.structs import replace
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QPainter
from PySide6.QtWidgets import QLineEdit

from hexdesk.errors import Refused
from hexdesk.grid import ACROSS, Hex
from hexdesk.model.campaign import Campaign
from hexdesk.model.party import Party, PlayerPin
from hexdesk.model.record import with_item_replaced
from hexdesk.ui.canvas import marks
from hexdesk.ui.canvas.view import MapView
from hexdesk.ui.core.session import Session
from hexdesk.ui.core.tool import Drag, Pointer, Tool
from hexdesk.ui.widgets.tool_options import DONE_KEYS

_MAX_LETTERS = 80
_MARGIN = 6  # pixels


class PinTool(Tool):
    """Adds, rewords, moves and removes the pins of the party in play."""

    name, icon, shortcut = "Players’ pin", "pin-outline", "N"
    hint = "Click a hex and type the players’ words. Drag a pin to move it; right-click or Delete removes it."
    dropped_by_text = True

    def __init__(self, session: Session, view: MapView) -> None:
        super().__init__(session)
        self._view = view
        self._box: _PinBox | None = None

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
                    before if at == start else _with_pin(before, party, pin, replace(pin, at=at))
                )
        transaction.commit()
        if at == start:
            self._box = self._box or _PinBox(session, self._view)
            self._box.open(pin or PlayerPin(map=session.hex_map.id, at=at))

    def right_click(self, pointer: Pointer) -> None:
        if pin := self._pin_at(pointer.hex):
            self.session.edit("Remove pin", _with_pin(self.session.campaign, self._party(), pin, None))

    def key(self, event: QKeyEvent) -> bool:
        removes = event.key() == Qt.Key.Key_Delete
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
        pins = reversed(self._party().pins)
        return next((pin for pin in pins if pin.at == at and self.session.is_in_view(pin.map)), None)


class _PinBox(QLineEdit):
    """The field over the map for a pin's words. Leaving it in any way keeps them; with none, the pin goes."""

    def __init__(self, session: Session, view: MapView) -> None:
        super().__init__(view)
        self._session, self._view = session, view
        self._pin: PlayerPin | None = None
        self.setAccessibleName("The pin’s words")
        self.setPlaceholderText("The players’ words, then Enter")
        self.setMaxLength(_MAX_LETTERS)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.resize(self.fontMetrics().averageCharWidth() * 34, self.sizeHint().height())
        session.drafts.finish_wanted.connect(self.finish)

    def open(self, pin: PlayerPin) -> None:
        self._pin, view = pin, self._view
        x, y = self._session.hex_map.layout.centre(pin.at)
        below = view.mapFromScene(QPointF(x, y + 0.5 * ACROSS)) - QPoint(self.width() // 2, 0)
        self.move(
            max(_MARGIN, min(below.x(), view.width() - self.width() - _MARGIN)),
            max(_MARGIN, min(below.y(), view.height() - self.height() - _MARGIN)),
        )
        self.setText(pin.text)
        self.selectAll()
        self.show()
        self.raise_()
        self.setFocus()

    def finish(self) -> None:
        pin, self._pin = self._pin, None
        if pin is None:
            return
        if self.hasFocus():
            self._view.setFocus()
        self.hide()
        campaign, party, text = self._session.campaign, self._session.party, " ".join(self.text().split())
        if party is None or not campaign.has_map(pin.map):  # after an undo
            return
        old = next((each for each in party.pins if each == pin), None)
        if text and text != pin.text:
            self._session.edit("Players’ pin", _with_pin(campaign, party, old, replace(pin, text=text)))
        elif old and not text:
            self._session.edit("Remove pin", _with_pin(campaign, party, old, None))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Passes no key on to the map."""
        if event.key() in DONE_KEYS:
            self.finish()
        else:
            super().keyPressEvent(event)
        event.accept()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() not in (Qt.FocusReason.PopupFocusReason, Qt.FocusReason.ActiveWindowFocusReason):
            self.finish()


def _with_pin(campaign: Campaign, party: Party, old: PlayerPin | None, new: PlayerPin | None) -> Campaign:
    pins = with_item_replaced(party.pins, old, new) if old else (*party.pins, *filter(None, [new]))
    return campaign.with_party(replace(party, pins=pins))
