"""Shows and hides the page, and follows its links. The page is imported when it is first needed."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QKeyEvent

from hexdesk.model.campaign import Campaign
from hexdesk.model.game_sessions import GameSession
from hexdesk.model.note_targets import LinkTarget
from hexdesk.model.party import JournalLine, Party
from hexdesk.ui.core.command import Command
from hexdesk.ui.features.movers.tracker import MoverTracker
from hexdesk.ui.features.recap.session_button import show_recap
from hexdesk.ui.shell.toast import Toast
from hexdesk.ui.shell.window_context import WindowContext
from hexdesk.ui.widgets import single_shot_timer

if TYPE_CHECKING:
    from hexdesk.ui.features.standing.page import StandingPage


class StandingController(QObject):
    """The command “Where things stand”, and the page's appearing when a campaign in play is opened."""

    def __init__(self, context: WindowContext, tracker: MoverTracker) -> None:
        super().__init__(context.window)
        self._context, self._session, self._tracker = context, context.session, tracker
        self._page: StandingPage | None = None
        self._greeted: Campaign | None = None  # the campaign for which the page came unasked
        self._greeting_timer = single_shot_timer(self, 0, self._greet)
        self._session.opened.connect(self._greeting_timer.start)
        self._session.standing_requested.connect(self._show)
        self._session.changed.connect(self._close_once_under_way)
        context.view.key_pressed.connect(self._on_map_key)

    def command(self) -> Command:
        return Command(
            "Campaign", "Where things stand", self._toggle, "F12", "clipboard-text-clock-outline", group=-4
        )

    def skip_greeting(self) -> None:
        """Keeps the page from coming unasked for the campaign that has just been opened."""
        self._greeting_timer.stop()

    def _toggle(self) -> None:
        self._greeted = None
        if self._page and self._page.isVisible():
            self._page.hide()
        else:
            self._show()

    def _show(self, take_focus: bool = True) -> None:
        from hexdesk.ui.features.standing.page import StandingPage

        if not self._page:
            self._page = StandingPage(self._session, self._context.view, self._tracker)
            self._page.followed.connect(self._follow)
        self._page.show()
        self._page.raise_()
        toasts: Iterable[Toast] = self._context.view.findChildren(Toast)
        for toast in toasts:
            toast.reposition()
            toast.raise_()
        if take_focus:
            self._page.setFocus()

    def _greet(self) -> None:
        campaign, self._greeted = self._session.campaign, None
        if campaign.movers or campaign.clocks or campaign.entries or campaign.sessions:
            from hexdesk.play.standing.summary import is_worth_showing_unasked

            if is_worth_showing_unasked(campaign, self._session.party):
                self._greeted = campaign
                self._show(take_focus=False)
                return
        if self._page:
            self._page.hide()

    def _close_once_under_way(self) -> None:
        """A page that came unasked gives the map back when a party moves or camps."""
        if (
            self._page
            and self._greeted
            and _whereabouts(self._greeted) != _whereabouts(self._session.campaign)
        ):
            self._greeted = None
            self._page.hide()

    def _on_map_key(self, event: QKeyEvent) -> None:
        """Esc closes a page that came unasked, until the game has begun and Esc has other work."""
        if event.key() == Qt.Key.Key_Escape and self._page and self._greeted is self._session.campaign:
            self._greeted = None
            self._page.hide()

    def _follow(self, subject: object) -> None:
        session = self._session
        match subject:
            case GameSession():
                show_recap(self._context.window, session)
            case JournalLine():
                session.open_encounters_requested.emit()
            case Party() as party:
                self._context.modes.enter(self._context.modes.modes[-1])
                session.show_party()
                if party.at:
                    session.key_requested.emit(LinkTarget(session.party_map, party.at))
            case _:
                session.topic_requested.emit(subject)


def _whereabouts(campaign: Campaign) -> list[object]:
    return [(party.at, party.day) for party in campaign.parties]
