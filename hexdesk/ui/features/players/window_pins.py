"""Lets the players put pins on the map in their own window."""

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QMouseEvent

from hexdesk.play.players_feed import PlayersFeed
from hexdesk.ui.canvas.view import MapView
from hexdesk.ui.core.session import Session
from hexdesk.ui.features.players.pin_box import PinBox


class WindowPins(QObject):
    """A right-click on the players' map asks for a pin's words."""

    def __init__(self, session: Session, feed: PlayersFeed, view: MapView) -> None:
        super().__init__(view)
        self._session, self._feed, self._view = session, feed, view
        self._box = PinBox(session, view)
        view.pressed.connect(self._on_press)

    def _on_press(self, event: QMouseEvent) -> None:
        self._box.finish()
        party, shown, campaign = self._feed.party, self._feed.content.shown_map, self._session.campaign
        # A frozen screen would not show the pin.
        if event.button() != Qt.MouseButton.RightButton or self._feed.options.frozen or not (party and shown):
            return
        point = self._view.mapToScene(event.position().toPoint())
        at = shown.layout.hex_at(point.x(), point.y())
        if at in shown.hex_rect and any(each.key == party.key for each in campaign.parties):
            self._box.open(party.key, shown.id, at)
