"""The dock of Play mode, and where the keyboard focus goes in it."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSpinBox,
    QApplication,
    QLineEdit,
    QPushButton,
    QToolButton,
    QWidget,
)

from hexdesk.errors import Refused
from hexdesk.grid import Hex
from hexdesk.interpreter_tuning import pausing_workers
from hexdesk.model.link_ends import ends_at
from hexdesk.model.party import Party
from hexdesk.play.round import Round
from hexdesk.ui.canvas.view import MapView
from hexdesk.ui.core.mode import TextField
from hexdesk.ui.features.campaign.party_bar import PartyBar
from hexdesk.ui.features.clocks.strip import ClockStrip
from hexdesk.ui.features.recap.session_button import SessionButton
from hexdesk.ui.features.upkeep.panel import UpkeepPanel
from hexdesk.ui.modes.play.action_buttons import ActionButtons
from hexdesk.ui.modes.play.back_to_party import BackToPartyRow
from hexdesk.ui.modes.play.controller import PlayController
from hexdesk.ui.modes.play.day_header import DayHeader
from hexdesk.ui.modes.play.encounter_card import EncounterCard
from hexdesk.ui.modes.play.key_and_journal import KeyAndJournal
from hexdesk.ui.modes.play.members_panel import MembersPanel
from hexdesk.ui.modes.play.move_card import MoveCard
from hexdesk.ui.modes.play.no_party_panel import NoPartyPanel
from hexdesk.ui.modes.play.prompts import start_resupplying
from hexdesk.ui.widgets import column, label, panel, row, single_shot_timer
from hexdesk.ui.widgets.fit_scroll_area import FitScrollArea

T = TypeVar("T")
_NOTICE_STYLE = (
    "QLabel { background: rgba(224, 160, 32, 46); border-left: 3px solid #d8961c; padding: 5px 4px }"
)
_LOST_TEXT = "The party is lost."
_TALL_LINES = 56  # a dock higher than this many lines shows the key and the journal together
_TALL_PIXELS = 780  # and than this, since buttons do not shrink with a small font
_MEMBER_LINES = 9  # the members' greatest height while a prompt or an encounter needs the room
_GAPS = 12  # pixels above and below the pages
_ENTER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class PlayDock(QWidget):
    """The side panel of Play mode.

    From the top: the party's state, the hex's key or the journal, and the card with the next move.
    """

    refreshed = Signal()

    def __init__(self, controller: PlayController, view: MapView) -> None:
        super().__init__()
        self._controller, self._session, self._view = controller, controller.session, view
        self._party_bar, self._no_party_panel = (
            PartyBar(self._session, compact=True),
            NoPartyPanel(self._session),
        )
        self.session_button = SessionButton(self._session, controller.game_sessions)
        self._back_to_party, self._clocks = BackToPartyRow(self._session), ClockStrip(self._session)
        self._day_header, self._members = DayHeader(controller), MembersPanel(controller)
        self._upkeep = UpkeepPanel(self._session, controller.make_slot(start_resupplying, controller))
        self.buttons, self.card = ActionButtons(controller), MoveCard(controller)
        self._notice, self.pages = label(wrap=True), KeyAndJournal(controller, view)
        self.encounters = EncounterCard(controller)
        self._members_area = FitScrollArea(self._members, min_lines=4)
        self._notice_area = FitScrollArea(panel(column(self._notice)), min_lines=3)
        self._refocus_pending = False  # whether the next refresh focuses the prompt or the map
        self._is_just_shown = False
        self._shown_place: tuple[str, Hex | None] | None = None
        self._lay_out()
        self._clocks.refresh()
        # A journey changes the campaign once for each hex; the dock need only show the last.
        self._refresh_timer = single_shot_timer(self, 0, self._refresh)
        controller.updated.connect(self._refresh_timer.start)
        controller.action_finished.connect(self._show_outcome)
        self.encounters.done.connect(self._focus_prompt_or_map)
        self.encounters.opened_or_closed.connect(self._refresh_timer.start)
        self.pages.journal.stray_note_entered.connect(self._focus_prompt_or_map)
        self.pages.layout_changed.connect(self._refresh_timer.start)
        self._session.key_requested.connect(partial(self._show_in_key, self.pages.key.look_up))
        self._session.topic_requested.connect(partial(self._show_in_key, self.pages.key.show_topic))

    def _lay_out(self) -> None:
        self.setMinimumWidth(360)  # or the dock would grow to whatever it holds for a moment, and stay so
        self._notice.setStyleSheet(_NOTICE_STYLE)
        # The buttons are above the members and the supplies, whose rows come and go.
        status = column(self._day_header, self._clocks, self.buttons, self._members_area, self._upkeep)
        foot = column(self._notice_area, self.encounters, self.card)
        head = column(row(self._party_bar, self.session_button), self._back_to_party)
        head.setContentsMargins(8, 6, 8, 0)
        status.setContentsMargins(8, 0, 8, 0)
        foot.setContentsMargins(8, 0, 8, 8)
        self._status, self._foot = panel(column(status)), panel(column(foot))
        body = column(self._status, self.pages, self._foot)
        self._play_panel = panel(body)
        body.setStretch(1, 1)
        layout = column(head, self._no_party_panel, self._play_panel)
        self.setLayout(layout)
        layout.setSpacing(2)
        layout.setStretch(1, 1)
        layout.setStretch(2, 1)

    def showEvent(self, event: QShowEvent) -> None:
        self._refocus_pending = self._is_just_shown = not event.spontaneous()
        self._refresh_timer.start()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._refresh_timer.start()

    def _show_in_key(self, show: Callable[[T], None], subject: T) -> None:
        if self.isVisible():
            self._play_panel.show()
            self.pages.select_tab(key=True)
            self.pages.refresh()
            show(subject)

    def review_encounters(self) -> None:
        if self._controller.party_is_placed:
            self._controller.activation_requested.emit()
            self._refresh()
            self.encounters.review()

    def open_route_list(self) -> None:
        self.pages.give_up_room()
        self.card.show()
        self.card.open_route_list()

    def confirm(self) -> None:
        """Handles Enter on the map: focuses the prompt, or else presses the card's main button."""
        self._catch_up()
        if self.card.prompt:
            self.card.prompt.take_focus()
        elif self.card.primary_button:
            self.card.primary_button.click()

    def number_field(self) -> TextField | None:
        """Returns a function that starts the answer to the card's prompt, or None if nothing is asked."""
        self._catch_up()
        return self._start_answer if self.card.prompt and self.card.isVisible() else None

    def _start_answer(self, text: str) -> None:
        self._focus_prompt_or_map()
        if isinstance(field := QApplication.focusWidget(), QLineEdit):
            field.setText(text)

    def _catch_up(self) -> None:
        if self._refresh_timer.isActive():
            self._refresh()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Makes Esc, Enter and the digits work as on the map, unless the focused control uses them."""
        control, enter = self.focusWidget(), event.key() in _ENTER_KEYS
        in_card = self.card.isAncestorOf(control)
        if event.key() == Qt.Key.Key_Escape:
            if in_card:
                self._controller.attempt(self._controller.cancel)
            self._view.setFocus()
        elif enter and in_card and not isinstance(control, QPushButton | QToolButton):
            if self.card.primary_button:
                self.card.primary_button.click()
        elif enter and isinstance(control, QAbstractSpinBox):
            self._focus_prompt_or_map()
        elif enter and isinstance(control, QAbstractButton):
            control.click()
        elif event.text().isdecimal() and isinstance(control, QAbstractButton):
            self._view.setFocus()
            self._view.key_pressed.emit(event)
        else:
            super().keyPressEvent(event)

    def _focus_prompt_or_map(self) -> None:
        if self.card.prompt:
            self.card.prompt.take_focus()
        else:
            self._view.setFocus()

    @pausing_workers()
    def _refresh(self) -> None:
        self._refresh_timer.stop()
        if not self.isVisible():
            return
        controller, party = self._controller, self._session.party
        if party and self._no_party_panel.isAncestorOf(self.window().focusWidget()):
            self._view.setFocus()  # the focused button is about to be hidden
        self._party_bar.refresh()
        self._party_bar.setVisible(party is not None)
        self.session_button.refresh()
        self.session_button.setVisible(controller.party_is_placed)
        self._back_to_party.refresh()
        self._no_party_panel.refresh()
        self._play_panel.setVisible(controller.party_is_placed or self.pages.key.is_away)
        for part in (self._status, self._foot):
            part.setVisible(controller.party_is_placed)
        if not controller.party_is_placed and self.pages.key.is_away:
            self._no_party_panel.hide()
            self.pages.refresh()
        if self._refocus_pending and not controller.party_is_placed:
            self._refocus_pending = False
            if party:
                self._view.setFocus()
            else:
                self._no_party_panel.make_party_button.setFocus()
        if party and controller.party_is_placed:
            self._refresh_placed_party(party)
        self.refreshed.emit()

    def _refresh_placed_party(self, party: Party) -> None:
        controller = self._controller
        focused, old_prompt = QApplication.focusWidget() or self, self.card.prompt
        was_visible = self.isAncestorOf(focused) and focused.isVisible()
        problem = self._show_party(party)
        has_new_prompt = self.card.prompt and self.card.prompt is not old_prompt
        if self._is_just_shown and was_visible and isinstance(focused, QLineEdit):
            self._refocus_pending = False  # a note's first letter was another mode's tool
        if self._refocus_pending or has_new_prompt or (was_visible and not focused.isVisible()):
            self._focus_prompt_or_map()
        self._refocus_pending = self._is_just_shown = False
        news = "" if controller.notice == _LOST_TEXT else controller.notice  # `_lost_text` says more
        notice = controller.refusal or problem or self.encounters.other_news(news) or self._lost_text(party)
        self._notice.setText(notice)
        self._notice_area.setVisible(bool(notice))
        self._share_height()

    def _share_height(self) -> None:
        """Short of room, the members scroll and then the pages shrink, so that nothing else is clipped."""
        is_asking = (self.card.prompt or self.encounters.is_open) and not self.pages.shows_both
        most = _MEMBER_LINES * self.fontMetrics().height() if is_asking else self.height()
        self._members_area.setMaximumHeight(most)
        status = max(self._status.heightForWidth(self.width()), self._status.minimumSizeHint().height())
        taken = self._play_panel.y() + status + self._foot.minimumSizeHint().height() + _GAPS
        self.pages.set_room(self.height() - taken)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest and self._controller.party_is_placed:
            self._share_height()
        return super().event(event)

    def _lost_text(self, party: Party) -> str:
        number = self._session.party_map.hex_number
        if party.lost and party.at and party.at != party.lost.believed:
            return (
                f"The party is lost in {number(party.at)}, and thinks it is in {number(party.lost.believed)}."
            )
        return _LOST_TEXT if party.lost else ""

    def _show_party(self, party: Party) -> str:
        """Updates each part of the dock. Returns why the party cannot travel, or an empty string."""
        self._day_header.show_party(party)
        for part in (self._members, self._upkeep, self.card):
            part.refresh()
        self.pages.journal.set_room_for_note(not self.card.prompt)
        self.pages.set_show_both(self.height() > max(_TALL_LINES * self.fontMetrics().height(), _TALL_PIXELS))
        place = party.map, party.at
        if place != self._shown_place:  # also when the GM has moved the party, or undone a move
            self.pages.key.forget()
            if party.at and self._has_key(party.at):
                self.pages.select_tab(key=True)
        self.encounters.refresh(has_room=not (self.card.prompt or self.pages.needs_room))
        needs_room = self.pages.needs_room or (self.encounters.is_open and not self.pages.shows_both)
        self.card.setVisible(not (needs_room and self.card.is_idle))
        self._shown_place = place
        self.pages.refresh()
        try:
            state = Round(self._session.campaign, party).state
        except Refused as error:
            return str(error)
        self._day_header.gauge.show_day(state, self.card.next_move.cost)
        self.buttons.show_actions(state.actions())
        return ""

    def _has_key(self, at: Hex) -> bool:
        """Whether this hex of the party's map has anything to read, or a link."""
        hex_map = self._session.party_map
        return hex_map.is_keyed(at) or bool(ends_at(self._session.campaign, hex_map, at))

    def _show_outcome(self, arrived: bool) -> None:
        """Shows the key on arrival at a keyed hex, and otherwise the journal with the rolls' results."""
        at = self._controller.party.at
        if arrived and at and self._session.party_here:
            self._view.follow(at)
        self.pages.journal.finish_editing()  # or the journal would stay scrolled to that line
        self.pages.select_tab(key=bool(arrived and at and self._has_key(at)))
        self._refocus_pending = True
