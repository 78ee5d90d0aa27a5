"""Looks after the open file: holds its lock, and notices when something else changes it."""

from pathlib import Path

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QApplication

from hexdesk.errors import BadInput
from hexdesk.files.atomic import real
from hexdesk.files.bounded import read_limited
from hexdesk.files.reader import load
from hexdesk.files.writer import back_up, digest
from hexdesk.ui.safety.locks import Lock, in_use
from hexdesk.ui.session import Session

# Polled, since change notices fail on network drives and lose track of a file that is replaced.
_EVERY = 400
Stamp = tuple[int, ...]


class Watch(QObject):
    def __init__(self, parent: QObject, session: Session) -> None:
        super().__init__(parent)
        self._session = session
        self._lock: Lock | None = None
        self._following: tuple[Path | None, str] = (None, "")
        self._glimpsed: Stamp | None = None
        self._handled: Stamp | None = None
        self._put_off = False
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._look)
        session.history_changed.connect(self._follow)

    def open_elsewhere(self, file: Path) -> bool:
        if self._lock and self._lock.subject == real(file):
            return not self._lock.take()
        return in_use(file)

    def stop(self) -> None:
        self._timer.stop()
        if self._lock:
            self._lock.release()
        self._lock, self._following = None, (None, "")

    def _follow(self) -> None:
        file, seen = self._session.file, self._session.seen
        if (file, seen) == self._following:
            return
        if file != self._following[0]:
            self.stop()
            if file:
                self._lock = Lock(real(file))
                self._lock.take()
                self._timer.start(_EVERY)
        self._following, self._handled, self._put_off = (file, seen), None, False

    def _look(self) -> None:
        session, file = self._session, self._session.file
        if not file or not self._lock:
            return
        self._lock.take()  # the window that had it may have closed
        stamp, before = _stamp(file), self._glimpsed
        self._glimpsed = stamp
        # A file that is still changing is half written; a dialog or a drag is work under way.
        busy = QApplication.activeModalWidget() or (session.transaction and session.transaction.is_open)
        if stamp != before or busy:
            return
        if stamp != self._handled or (self._put_off and not session.document.modified):
            self._handled, self._put_off = stamp, False
            if stamp:
                self._compare(file)
            elif session.seen:
                session.say(f"{file.name} is no longer on disk. Save to write it again.")

    def _compare(self, file: Path) -> None:
        session = self._session
        try:
            data = read_limited(file)
            if digest(data) == session.seen:
                return
            if session.document.modified:
                self._put_off = True
                session.say(
                    f"Something else has changed {file.name}. When you save, you choose what to keep."
                )
                return
            campaign, warnings = load(file, data)
        except BadInput as error:
            session.say(f"The file has changed on disk, but could not be reloaded. {error}")
            return
        back_up(file, data)
        session.reload(campaign, digest(data))
        session.say(" ".join([f"Reloaded {file.name}, which had changed on disk.", *warnings[:1]]))


def _stamp(file: Path) -> Stamp:
    try:
        status = file.stat()
    except OSError:
        return ()
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino
