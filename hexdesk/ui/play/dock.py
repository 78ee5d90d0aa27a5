"""The Play dock. From the top: how things stand, the key or the journal, and what happens next."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSpinBox,
    QApplication,
    QPushButton,
    QToolButton,
    QWidget,
)

from hexdesk.errors import Refused
from hexdesk.grid import Hex
from hexdesk.model.party import Party
from hexdesk.travel.round import Round
from hexdesk.ui.campaign.party_bar import PartyBar
from hexdesk.ui.canvas.view import MapView
from hexdesk.ui.jobs import right_of_way
from hexdesk.ui.play.actions import ActionButtons
from hexdesk.ui.play.asides import start_resupplying
from hexdesk.ui.play.conductor import Conductor
from hexdesk.ui.play.members import Members
from hexdesk.ui.play.move_card import MoveCard
from hexdesk.ui.play.pages import Pages
from hexdesk.ui.play.snug import Snug
from hexdesk.ui.play.today import Today
from hexdesk.ui.play.welcome import Welcome
from hexdesk.ui.upkeep.panel import UpkeepPanel
from hexdesk.ui.widgets import column, label, later, panel

_NOTICE = "QLabel { background: rgba(224, 160, 32, 46); border-left: 3px solid #d8961c; padding: 5px 4px }"
_LOST = "The party is lost."
_TALL = 56  # lines of text, for the dock to show the key and the journal together
_ROSTER = 9  # lines that the members keep while rolls need the room
_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class PlayDock(QWidget):
    refreshed = Signal()

    def __init__(self, conductor: Conductor, view: MapView) -> None:
        super().__init__()
        self._conductor, self._session, self._view = conductor, conductor.session, view
        self._party, self._welcome = PartyBar(self._session), Welcome(self._session)
        self._today, self._members = Today(conductor), Members(conductor)
        self._upkeep = UpkeepPanel(self._session, conductor.attempting(start_resupplying, conductor))
        self.buttons, self.card = ActionButtons(conductor), MoveCard(conductor)
        self._notice, self.pages = label(wrap=True), Pages(conductor, view)
        self._roster = Snug(self._members, least=4)
        self._banner = Snug(panel(column(self._notice)), least=3)
        self._refocus = False  # the keyboard is to go back to the game at the next refresh
        self._at: Hex | None = None
        self._lay_out()
        # A journey changes the campaign once for each hex; the dock need only show the last.
        self._soon = later(self, 0, self._refresh)
        conductor.updated.connect(self._soon.start)
        conductor.acted.connect(self._show_outcome)

    def _lay_out(self) -> None:
        self.setMinimumWidth(360)  # or the dock would grow to whatever it holds for a moment, and stay so
        self._notice.setStyleSheet(_NOTICE)
        state = column(self._today, self._roster, self._upkeep, self.buttons)
        doing, party = column(self._banner, self.card), column(self._party)
        party.setContentsMargins(8, 6, 8, 0)
        state.setContentsMargins(8, 0, 8, 0)
        doing.setContentsMargins(8, 0, 8, 8)
        self._game = panel(game := column(state, self.pages, doing))
        game.setStretch(1, 1)
        self.setLayout(layout := column(party, self._welcome, self._game))
        layout.setSpacing(2)
        layout.setStretch(1, 1)
        layout.setStretch(2, 1)

    def showEvent(self, event: QShowEvent) -> None:
        self._refocus = not event.spontaneous()
        self._soon.start()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._soon.start()

    def confirm(self) -> None:
        """What Enter does on the map: goes to the awaited rolls, or presses the card's main button."""
        if self._soon.isActive():
            self._refresh()
        if self.card.prompt:
            self.card.prompt.take_focus()
        elif self.card.primary:
            self.card.primary.click()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """The keys of travel work from the dock too, unless the control in hand has a use for them."""
        control, enter = self.focusWidget(), event.key() in _ENTER
        in_card = self.card.isAncestorOf(control)
        if event.key() == Qt.Key.Key_Escape:
            if in_card:
                self._conductor.attempt(self._conductor.step_back)
            self._view.setFocus()
        elif enter and in_card and not isinstance(control, QPushButton | QToolButton):
            if self.card.primary:
                self.card.primary.click()
        elif enter and isinstance(control, QAbstractSpinBox):
            self._hand_back()
        elif enter and isinstance(control, QAbstractButton):
            control.click()
        elif event.text().isdecimal() and isinstance(control, QAbstractButton):
            self._view.setFocus()
            self._view.key_pressed.emit(event)
        else:
            super().keyPressEvent(event)

    def _hand_back(self) -> None:
        if self.card.prompt:
            self.card.prompt.take_focus()
        else:
            self._view.setFocus()

    @right_of_way()
    def _refresh(self) -> None:
        self._soon.stop()
        if not self.isVisible():
            return
        conductor, party = self._conductor, self._session.party
        if party and self._welcome.isAncestorOf(self.window().focusWidget()):
            self._view.setFocus()  # its buttons are about to go
        self._party.refresh()
        self._party.setVisible(party is not None)
        self._welcome.refresh()
        self._game.setVisible(conductor.placed)
        if self._refocus and not conductor.placed:
            self._refocus = False
            (self._view if party else self._welcome.make).setFocus()
        if party and conductor.placed:
            control, prompt = QApplication.focusWidget() or self, self.card.prompt
            was_shown = self.isAncestorOf(control) and control.isVisible()
            hindrance = self._show_party(party)
            asked = self.card.prompt and self.card.prompt is not prompt
            if self._refocus or asked or (was_shown and not control.isVisible()):
                self._hand_back()
            self._refocus = False
            lost = self._how_lost(party)
            news = "" if conductor.notice == _LOST else conductor.notice
            self._notice.setText(notice := conductor.refusal or hindrance or news or lost)
            self._banner.setVisible(bool(notice))
        self.refreshed.emit()

    def _how_lost(self, party: Party) -> str:
        number = self._session.world.number
        if party.lost and party.at and party.at != party.lost.believed:
            return (
                f"The party is lost in {number(party.at)}, and thinks it is in {number(party.lost.believed)}."
            )
        return _LOST if party.lost else ""

    def _show_party(self, party: Party) -> str:
        """Returns what keeps it from travelling, if anything does."""
        self._today.show_party(party)
        for part in (self._members, self._upkeep, self.card):
            part.refresh()
        self.pages.journal.note_line.setVisible(not self.card.prompt)
        line = self.fontMetrics().height()
        self.pages.show_both(tall := self.height() > _TALL * line)
        self._roster.setMaximumHeight(_ROSTER * line if self.card.prompt and not tall else self.height())
        if party.at != self._at and party.at and self._session.world.is_keyed(party.at):
            self.pages.turn_to(key=True)  # however it came there
        self._at = party.at
        self.pages.refresh()
        try:
            march = Round(self._session.campaign, party).march
        except Refused as error:
            return str(error)
        self._today.gauge.show_day(march, self.card.prospect.cost)
        self.buttons.show_actions(march.actions())
        return ""

    def _show_outcome(self, arrived: bool) -> None:
        """The key of a hex that has one, and otherwise the journal, where the rolls' results are."""
        at = self._conductor.party.at
        if arrived and at:
            self._view.reveal(at)
        self.pages.turn_to(key=bool(arrived and at and self._session.world.is_keyed(at)))
        self._refocus = True
