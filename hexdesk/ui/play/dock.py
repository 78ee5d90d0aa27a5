"""The Play dock."""

from functools import partial
from typing import get_args

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QProgressBar, QSizePolicy, QTabWidget, QWidget

from hexdesk.errors import Refused
from hexdesk.model.campaign import Weather
from hexdesk.model.party import Party
from hexdesk.numbers import rounded
from hexdesk.travel import decrees
from hexdesk.travel.round import Round
from hexdesk.ui.campaign.party_bar import PartyBar
from hexdesk.ui.canvas.view import MapView
from hexdesk.ui.forms.choices import worded
from hexdesk.ui.play.actions import ActionButtons
from hexdesk.ui.play.conductor import Conductor
from hexdesk.ui.play.here import Here
from hexdesk.ui.play.journal import Journal
from hexdesk.ui.play.members import Members
from hexdesk.ui.play.move_card import MoveCard
from hexdesk.ui.upkeep.panel import UpkeepPanel
from hexdesk.ui.widgets import STRETCH, Chooser, Snug, column, label, later, panel, row, say, scrolling

_WEATHERS = [(weather, worded(weather)) for weather in get_args(Weather)]
_WELCOME = "Click the hex where the party starts. Its sheet holds the members, their skills and transports."


class PlayDock(QWidget):
    refreshed = Signal()

    def __init__(self, conductor: Conductor, view: MapView) -> None:
        super().__init__()
        self._conductor, self._session, self._view = conductor, conductor.session, view
        self._party = PartyBar(self._session)
        self._day = label(role="headline")
        self._weather = Chooser("Weather", self._set_weather)
        self._using = Chooser("Transport", self._ride)
        self._gauge = QProgressBar()
        self._gauge.setAccessibleName("Left today")
        self._upkeep = UpkeepPanel(self._session)
        self._notice = label(role="warning", wrap=True)
        self.card, self.buttons = MoveCard(conductor), ActionButtons(conductor)
        self._members, self._here, self._journal = (
            Members(conductor),
            Here(conductor, view),
            Journal(conductor),
        )
        today = row(self._day, STRETCH, self._weather, self._using)
        self._state = panel(column(today, self._gauge, Snug(self._members, least=10), self.buttons))
        self._doing = Snug(panel(column(self.card, self._upkeep)), least=3)
        self._welcome = label(_WELCOME, "quiet", wrap=True)
        self._tabs = QTabWidget()
        self._tabs.setDocumentMode(True)
        self._tabs.addTab(scrolling(self._here), "This hex")
        self._tabs.addTab(self._journal, "Journal")
        # The key and the journal have whatever height the move leaves.
        self._tabs.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
        self._tabs.setMinimumHeight(7 * self.fontMetrics().height())
        notice = Snug(panel(column(self._notice)), least=3)
        upper = column(self._party, self._welcome, self._state, notice, self._doing)
        upper.setContentsMargins(8, 8, 8, 0)
        self.setLayout(layout := column(upper, self._tabs, STRETCH))
        layout.setStretch(1, 1)
        # A journey changes the campaign once for each hex; the dock need only show the last.
        self._soon = later(self, 0, self._refresh)
        self._scroll_to_rolls = later(self, 0, self._show_rolls)
        conductor.updated.connect(self._soon.start)
        conductor.acted.connect(self._show_outcome)
        self._tabs.currentChanged.connect(self._refresh_tab)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """The keys that pick a neighbour still work after a click on Camp."""
        if event.text().isdecimal() and isinstance(self.focusWidget(), QAbstractButton):
            self._view.setFocus()
            self._view.key_pressed.emit(event)
        else:
            super().keyPressEvent(event)

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        party, notice = self._session.party, self._conductor.notice
        self._party.refresh()
        for part in (self._state, self._doing, self._tabs):
            part.setVisible(bool(party and party.at))
        self._welcome.setVisible(not (party and party.at))
        if party and party.at:
            had_focus = self.card.isAncestorOf(QApplication.focusWidget() or self)
            grid = self.card.grid
            notice = self._show_party(party) or notice
            if self.card.grid and self.card.grid is not grid:
                self.card.grid.show()
                self.card.grid.take_focus()
                self._scroll_to_rolls.start()
            elif had_focus and not self.card.isAncestorOf(QApplication.focusWidget() or self):
                self._view.setFocus()
        say(self._notice, notice or ("The party is lost." if party and party.lost else ""))
        self.refreshed.emit()

    def _show_party(self, party: Party) -> str:
        """Returns what keeps it from travelling, if anything does."""
        campaign, number = self._session.campaign, self._session.world.number
        self._day.setText(f"Day {party.day}")
        self._weather.offer(_WEATHERS, campaign.weather_on(party.day))
        transports = [(t.name, f"{t.name} (at {number(t.at)})" if t.at else t.name) for t in party.transports]
        self._using.offer([(None, "On foot"), *transports], party.using)
        self._using.setVisible(bool(transports))
        self._members.refresh()
        self._upkeep.refresh()
        self.card.refresh()
        self._refresh_tab()
        try:
            march = Round(campaign, party).march
        except Refused as error:
            return str(error)
        left, full = march.gauge()
        self._gauge.setValue(round(100 * left / full))
        self._gauge.setFormat(f"{rounded(left)} of {march.amount(full)} left")
        self.buttons.show_actions(march.actions())
        return ""

    def _refresh_tab(self) -> None:
        (self._journal if self._tabs.currentWidget() is self._journal else self._here).refresh()

    def _show_rolls(self) -> None:
        if self.card.grid:
            self._doing.ensureWidgetVisible(self.card.grid, 0, 8)

    def _show_outcome(self, arrived: bool) -> None:
        """The key of a hex that has one, and otherwise the journal, where the rolls' results are."""
        at = self._conductor.party.at
        if arrived and at:
            self._view.reveal(at)
        self._tabs.setCurrentIndex(0 if arrived and at and self._session.world.is_keyed(at) else 1)

    def _set_weather(self, weather: Weather) -> None:
        self._conductor.decree("Weather", partial(decrees.set_weather, weather=weather))

    def _ride(self, name: str | None) -> None:
        self._conductor.attempt(partial(self._conductor.ride, self._conductor.party.transport(name)))
