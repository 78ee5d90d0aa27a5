"""The players' screen as a window of its own."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QGuiApplication, QHideEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from hexdesk.ui.core.system_keys import key_sequences
from hexdesk.ui.features.players.screen import PlayerScreen


class PlayerWindow(PlayerScreen):
    """A top-level window that holds the players' screen, for a second monitor or a projector."""

    closed = Signal()

    def __init__(self) -> None:
        # With a parent it would lie over the GM's window, and be minimised with it.
        super().__init__()
        self.setWindowTitle("Players – Hexdesk")
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setMinimumSize(320, 200)
        self._placed = False
        QShortcut(key_sequences("F11")[0], self).activated.connect(self.toggle_full_screen)
        QShortcut(QKeySequence("Esc"), self).activated.connect(self.showNormal)
        self.map_view.double_clicked.connect(self.toggle_full_screen)

    def open_beside(self, main: QWidget) -> None:
        """Shows the window. The first time, it goes on another screen than the GM's, if there is one."""
        if not self._placed:
            self._placed = True
            screen = next((s for s in QGuiApplication.screens() if s is not main.screen()), main.screen())
            room = screen.availableGeometry()
            self.setScreen(screen)
            self.resize(room.size() * (0.6 if screen is main.screen() else 0.9))
            self.move(room.center() - self.rect().center())
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
        self.show()
        self.raise_()

    def toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self.closed.emit()
