"""The button that starts and ends a game session, and the same as menu commands."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QToolButton, QWidget

from hexdesk.play.game_sessions import next_number
from hexdesk.ui.core.command import Command
from hexdesk.ui.core.session import Session
from hexdesk.ui.features.recap.game_sessions import GameSessionController

RECAP_GROUP = 22


def show_recap(parent: QWidget, session: Session, since: dict[str, int] | None = None) -> None:
    """Opens the recap afresh. `since` is each party's usual first day, for a campaign without sessions."""
    from hexdesk.ui.features.recap.dialog import RecapDialog

    for old in parent.window().findChildren(RecapDialog):
        old.close()
    RecapDialog(parent.window(), session, since or {}).show()


class SessionButton(QToolButton):
    """Starts a game session, or ends the one under way and opens its recap."""

    def __init__(self, session: Session, controller: GameSessionController) -> None:
        super().__init__()
        self._session, self._controller = session, controller
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.clicked.connect(self._start_or_end)
        self._menu = QMenu(self)
        self._menu.addAction("&Notes and recap…", lambda: show_recap(self, session))
        self._carry_on = self._menu.addAction("", controller.carry_on_previous)
        self.commands = [
            Command("Play", text, self._start_or_end, enabled=when, shown=when, group=RECAP_GROUP)
            for text, when in (
                ("Start a game session", lambda: bool(session.party and not controller.under_way)),
                ("End the game session", lambda: bool(controller.under_way)),
            )
        ]

    def refresh(self) -> None:
        campaign, under_way, previous = (
            self._session.campaign,
            self._controller.under_way,
            self._controller.previous,
        )
        self.setText(f"End session {under_way.number}" if under_way else "Start session")
        self.setToolTip(
            "End this game session, and read its recap"
            if under_way
            else f"Start game session {next_number(campaign)}. What you have already played tonight joins it"
        )
        self._carry_on.setVisible(previous is not None)
        self._carry_on.setText(f"This is &still session {previous.number}" if previous else "")
        mode = QToolButton.ToolButtonPopupMode
        self.setMenu(self._menu if campaign.sessions else None)  # type: ignore[arg-type]
        self.setPopupMode(mode.MenuButtonPopup if campaign.sessions else mode.DelayedPopup)

    def _start_or_end(self) -> None:
        if self._controller.under_way:
            self._controller.end()
            show_recap(self, self._session)
        else:
            self._controller.start()
