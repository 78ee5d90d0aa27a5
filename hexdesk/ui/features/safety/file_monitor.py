"""Locking the open file, and noticing when another program changes it."""

from pathlib import Path

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QApplication

from hexdesk.errors import BadInput
from hexdesk.files.campaign.load import load
from hexdesk.files.size_limits import read_limited
from hexdesk.files.storage.atomic import real_path
from hexdesk.files.storage.save import FileSignature, back_up, digest, file_signature
from hexdesk.ui.core.session import Session
from hexdesk.ui.features.safety.locks import Lock, in_use

# Polled, since change notices fail on network drives and lose track of a file that is replaced.
_POLL_MS = 400


class FileMonitor(QObject):
    """Holds the open file's lock, and polls the file to reload it or warn when it changes on disk."""

    def __init__(self, parent: QObject, session: Session) -> None:
        super().__init__(parent)
        self._session = session
        self._lock: Lock | None = None
        self._watched: tuple[Path | None, str] = (None, "")
        self._last_signature: FileSignature | None = None  # at the last poll
        self._handled_signature: FileSignature | None = None
        self._reload_postponed = False  # because there is unsaved work
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._poll)
        session.history_changed.connect(self._follow_session)

    def is_open_elsewhere(self, file: Path) -> bool:
        if self._lock and self._lock.subject == real_path(file):
            return not self._lock.take()
        return in_use(file)

    def stop(self) -> None:
        self._timer.stop()
        if self._lock:
            self._lock.release()
        self._lock, self._watched = None, (None, "")

    def _follow_session(self) -> None:
        """Switches to the session's file, after an open or a save."""
        file, fingerprint = self._session.file, self._session.file_fingerprint
        if (file, fingerprint) == self._watched:
            return
        if file != self._watched[0]:
            self.stop()
            if file:
                self._lock = Lock(real_path(file))
                self._lock.take()
                self._timer.start(_POLL_MS)
        self._watched, self._handled_signature, self._reload_postponed = (file, fingerprint), None, False

    def _poll(self) -> None:
        session, file = self._session, self._session.file
        if not file or not self._lock:
            return
        self._lock.take()  # the window that had it may have closed
        signature, previous = file_signature(file), self._last_signature
        self._last_signature = signature
        # A file that is still changing is half written; a dialog or a drag is work under way.
        busy = QApplication.activeModalWidget() or (session.transaction and session.transaction.is_open)
        if signature != previous or busy:
            return
        if signature != self._handled_signature or (self._reload_postponed and not session.document.modified):
            self._handled_signature, self._reload_postponed = signature, False
            if signature:
                self._reload_if_changed(file)
            elif session.file_fingerprint:
                session.show_message(f"{file.name} is no longer on disk. Save to write it again.")

    def _reload_if_changed(self, file: Path) -> None:
        session = self._session
        try:
            data = read_limited(file)
            if digest(data) == session.file_fingerprint:
                return
            session.drafts.finish()
            if session.document.modified:
                self._reload_postponed = True
                session.show_message(
                    f"Something else has changed {file.name}. When you save, you choose what to keep."
                )
                return
            campaign, warnings = load(file, data)
        except BadInput as error:
            session.show_message(f"The file has changed on disk, but could not be reloaded. {error}")
            return
        back_up(file, data)
        session.reload(campaign, digest(data))
        session.show_message(" ".join([f"Reloaded {file.name}, which had changed on disk.", *warnings[:1]]))
