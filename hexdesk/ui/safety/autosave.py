"""Writes unsaved work to a recovery folder, on a thread, a moment after each change."""

from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress

from PySide6.QtCore import QObject, Signal

from hexdesk.errors import BadInput
from hexdesk.files.recovery import Recovery, Work
from hexdesk.files.text import dumps
from hexdesk.model.campaign import Campaign
from hexdesk.ui.jobs import giving_way
from hexdesk.ui.safety.locks import Lock
from hexdesk.ui.session import Session
from hexdesk.ui.widgets import later

# Twice this and two writes must fit in the two seconds that a crash may cost.
_DELAY = 600
_RETRY = 5000
_IDLE = 1200


class Autosave(QObject):
    _finished = Signal(object)

    def __init__(self, parent: QObject, session: Session) -> None:
        super().__init__(parent)
        self._session = session
        self._worker = ThreadPoolExecutor(1, "autosave")
        self._timer = later(self, _DELAY, self._tick)
        self._writing: Future[None] | None = None
        self._sent: Work | None = None
        self._given_up: Campaign | None = None
        self._failing = False
        self._awaited = False  # by the window's thread, so there is no frame to give way to
        self.recovery: Recovery | None = None
        self._lock: Lock | None = None
        self._finished.connect(self._report)
        session.history_changed.connect(self._notice)
        self._rehearsal = later(self, _IDLE, self._rehearse)
        session.opened.connect(self._rehearsal.start)
        session.leaving.connect(self.leave)

    def flush(self) -> bool:
        """Writes the present state and waits. False if unsaved work could not be kept."""
        if not self._session.document.modified:
            return True
        self._awaited = True
        try:
            return self._send().exception() is None
        finally:
            self._awaited = False

    def give_up(self) -> None:
        """The GM chose not to save this version. It is still kept for a while, but never offered."""
        self._given_up = self._session.campaign

    def leave(self) -> None:
        self._timer.stop()
        if self._session.document.modified:
            self.flush()
        else:
            self._discard()
        if self.recovery and self._lock:
            if self._given_up is self._session.campaign:
                with suppress(BadInput):
                    self.recovery.mark("given up")
            self._lock.release()
        self.recovery = self._lock = self._sent = self._given_up = None

    def _rehearse(self) -> None:
        """Encodes the campaign between frames, so that a save has only the changes left to do."""
        give_way = giving_way()
        self._worker.submit(dumps, self._session.campaign, lambda: self._awaited or give_way())

    def _notice(self) -> None:
        if not self._session.document.modified:
            self._discard()
        elif not self._timer.isActive():
            self._timer.start(_DELAY)

    def _tick(self) -> None:
        if self._writing and not self._writing.done():
            self._timer.start(_DELAY // 6)
        elif self._session.document.modified and not self._is_sent():
            self._rehearse()
            self._send().add_done_callback(self._hand_over)

    def _is_sent(self) -> bool:
        return self._sent is not None and self._sent.campaign is self._session.campaign

    def _send(self) -> Future[None]:
        session = self._session
        if not self.recovery or not self._lock:
            self.recovery = Recovery.new()
            self._lock = Lock(self.recovery.folder)
        self._sent = Work(session.campaign, session.file, session.seen, session.assets)
        self._worker.submit(self._lock.take)
        self._writing = self._worker.submit(self.recovery.write, self._sent)
        return self._writing

    def _discard(self) -> None:
        if self.recovery and self._lock:
            self._worker.submit(self.recovery.delete)
            self._worker.submit(self._lock.release)
        self.recovery = self._lock = self._sent = None

    def _hand_over(self, writing: Future[None]) -> None:
        with suppress(RuntimeError):  # the window has closed meanwhile
            self._finished.emit(writing.exception())

    def _report(self, error: BaseException | None) -> None:
        was_failing, self._failing = self._failing, error is not None
        if error is None:
            return
        self._sent = None
        if self.recovery:
            self._timer.start(_RETRY)
        if not isinstance(error, BadInput):
            raise error
        if not was_failing:
            self._session.say(f"Unsaved work would not survive a crash, so save often. {error}")
