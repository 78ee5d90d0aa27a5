"""Starts and stops the live view."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QSettings, QTimer, Signal
from PySide6.QtWidgets import QWidget

from hexdesk.ui.features.players.screen_controller import PlayerScreenController
from hexdesk.ui.widgets import message_box
from hexdesk.ui.widgets.close_listener import CloseListener

if TYPE_CHECKING:
    from hexdesk.live.server import LiveServer

_POLL_MS = 500


class ShareController(QObject):
    """Owns the live view's server, which exists only from Share until Stop or the window's closing."""

    changed = Signal()  # sharing started or stopped, or its address or the number of viewers changed

    def __init__(self, window: QWidget, screen: PlayerScreenController, settings: QSettings) -> None:
        super().__init__(window)
        self._window, self._screen, self._settings = window, screen, settings
        self.server: LiveServer | None = None
        self._viewer_count = 0
        self._poll_timer = QTimer(self)
        self._poll_timer.timeout.connect(self._poll)
        CloseListener(window).closed.connect(self.stop)

    @property
    def last_host(self) -> str:
        return str(self._settings.value("live/host", ""))

    @property
    def last_port(self) -> int | None:
        port = str(self._settings.value("live/port", ""))
        return int(port) if port.isdecimal() else None

    @property
    def viewers_text(self) -> str:
        return f"{self._viewer_count} watching"

    def remember(self, host: str, port: int) -> None:
        self._settings.setValue("live/host", host)
        self._settings.setValue("live/port", port)

    def start(self, host: str, port: int) -> None:
        """Raises a HexdeskError if it cannot listen there."""
        from hexdesk.live.access_token import current_token
        from hexdesk.live.server import LiveServer, listen

        token = current_token()
        self.server = LiveServer(self._screen.feed, listen(host, port), token)
        self._poll_timer.start(_POLL_MS)
        self._screen.set_shared(True)
        self.changed.emit()

    def stop(self) -> None:
        if self.server:
            self.server.stop()
            self.server, self._viewer_count = None, 0
            self._poll_timer.stop()
            self._screen.set_shared(False)
            self.changed.emit()

    def replace_address(self) -> None:
        from hexdesk.live.access_token import new_token

        if self.server:
            self.server.replace_token(new_token())
            self.changed.emit()

    def _poll(self) -> None:
        from hexdesk.live.server import STOPPED

        if self.server and not self.server.is_running:
            self.stop()
            message_box(self._window, STOPPED, "Share again, and the players’ pages will catch up.")
        elif self.server and self.server.viewer_count != self._viewer_count:
            self._viewer_count = self.server.viewer_count
            self.changed.emit()
