"""The button that starts and ends a game session, and the same as menu commands."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QToolButton, QWidget

from hexdesk.play.game_sessions import next_number
from hexdesk.ui.core.command import Command
from hexdesk.ui.core.session import Session
from hexdesk.ui.features.recap.game_sessions import GameSessionController

RECAP_GROUP = 22


def show_recap(parent: QWidget, session: Session, since: Mapping[str, int] = {}) -> None:
    """Opens the recap afresh. `since` is each party's usual first day, for a campaign without sessions."""
    from hexdesk.ui.features.recap.dialog import RecapDialog

    old: RecapDialog
    for old in parent.window().findChildren(RecapDialog):
        old.close()
    RecapDialog(parent.window(), session, since).show()


class SessionButton(QToolButton):
    """Starts a game session, or ends the one under way and opens its recap."""

    def __init__(self, session: Session, controller: GameSessionController) -> None:
        super().__init__()
        self._session, self._controller = session, controller
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.clicked.connect(self._on_clicked)

    def refresh(self) -> None:
        if under_way := self._controller.under_way:
            self.setText(f"End session {under_way.number}")
            self.setToolTip("End this game session, and read its recap")
        else:
            self.setText("Start session")
            number = next_number(self._session.campaign)
            self.setToolTip(f"Start game session {number}. What you have already played tonight joins it")

    def _on_clicked(self) -> None:
        if self._controller.under_way:
            _end_session(self, self._session, self._controller)
        else:
            self._controller.start()


def session_commands(parent: QWidget, session: Session, controller: GameSessionController) -> list[Command]:
    end = partial(_end_session, parent, session, controller)

    def command(text: str, run: Callable[[], object], when: Callable[[], object]) -> Command:
        def fits() -> bool:
            return bool(when())

        return Command("Play", text, run, enabled=fits, shown=fits, group=RECAP_GROUP)

    return [
        command("Start a game session", controller.start, lambda: session.party and not controller.under_way),
        command("End the game session", end, lambda: controller.under_way),
        command("This is still the last session", controller.carry_on_previous, lambda: controller.previous),
    ]


def _end_session(parent: QWidget, session: Session, controller: GameSessionController) -> None:
    controller.end()
    show_recap(parent, session)
