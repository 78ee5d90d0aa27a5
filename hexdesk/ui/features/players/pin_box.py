"""The field for the words of a players' pin, over the GM's map or the players'."""

from msgspec.structs import replace
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QLineEdit

from hexdesk.grid import ACROSS, Hex
from hexdesk.model.party import PlayerPin
from hexdesk.play.player_pins import pin_at, with_pin
from hexdesk.ui.canvas.view import MapView
from hexdesk.ui.core.drafts import Draft
from hexdesk.ui.core.session import Session
from hexdesk.ui.widgets.tool_options import DONE_KEYS

_MAX_LETTERS = 80
_MARGIN = 6  # pixels


class PinBox(QLineEdit):
    """The field over the map for a pin's words. Leaving it in any way keeps them; with none, the pin goes."""

    def __init__(self, session: Session, view: MapView) -> None:
        super().__init__(view)
        self._session, self._view = session, view
        self._pin: PlayerPin | None = None
        self._party_key = ""
        self.hide()
        self.setAccessibleName("The pin’s words")
        self.setPlaceholderText("The players’ words, then Enter")
        self.setMaxLength(_MAX_LETTERS)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.resize(self.fontMetrics().averageCharWidth() * 34, self.sizeHint().height())
        self.textEdited.connect(lambda text: session.drafts.keep(self, Draft(text=text.strip())))
        session.drafts.finish_wanted.connect(self.finish)

    def open(self, party_key: str, map_id: str, at: Hex) -> None:
        """For the party's pin on that hex, or else for a new one."""
        self.finish()
        campaign, view = self._session.campaign, self._view
        pin = pin_at(campaign, campaign.party_by_key(party_key), map_id, at) or PlayerPin(map=map_id, at=at)
        self._pin, self._party_key = pin, party_key
        x, y = campaign.map_by_id(map_id).layout.centre(at)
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
        self._apply_text(pin)
        self._session.drafts.keep(self, Draft())

    def _apply_text(self, pin: PlayerPin) -> None:
        campaign, text = self._session.campaign, " ".join(self.text().split())
        party = next((each for each in campaign.parties if each.key == self._party_key), None)
        if party is None or not campaign.has_map(pin.map):  # after an undo
            return
        old = next((each for each in party.pins if each == pin), None)
        if text and text != pin.text:
            self._session.edit("Players’ pin", with_pin(campaign, party, old, replace(pin, text=text)))
        elif old and not text:
            self._session.edit("Remove pin", with_pin(campaign, party, old, None))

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
