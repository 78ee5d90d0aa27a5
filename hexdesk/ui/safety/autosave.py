"""Writes unsaved work to a recovery folder, on a thread, a moment after each change."""

from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from threading import Event

from PySide6.QtCore import QObject, Signal

from hexdesk.errors import BadInput
from hexdesk.files.home import data_folder
from hexdesk.files.recovery import Recovery, Work
from hexdesk.files.text import dumps
from hexdesk.model.campaign import Campaign
from hexdesk.ui.jobs import giving_way
from hexdesk.ui.safety.locks import Lock
from hexdesk.ui.session import Session
from hexdesk.ui.widgets import later

# Twice this, two writes and an editor's delay must fit in the two seconds that a crash may cost.
_DELAY = 500
_RETRY = 5000
_IDLE = 1200


class Autosave(QObject):
    problem_changed = Signal(str)  # why unsaved work is not being kept; empty once it is

    def __init__(self, parent: QObject, session: Session) -> None:
        super().__init__(parent)
        self._session = session
        self._worker = ThreadPoolExecutor(1, "autosave")
        self._timer = later(self, _DELAY, self._tick)
        self._writing: Future[None] | None = None
        self._sent: Work | None = None
        self._given_up: Campaign | None = None
        self._drafts = session.drafts
        self.problem = ""
        self._awaited = Event()  # by the window's thread, so there is no frame to give way to
        self.recovery: Recovery | None = None
        self._lock: Lock | None = None
        self._drafts.changed.connect(self._notice)
        self._drafts.cancelled.connect(self._keep_cancelled)
        session.history_changed.connect(self._notice)
        self._rehearsal = later(self, _IDLE, self._rehearse)
        session.opened.connect(self._rehearsal.start)
        session.leaving.connect(self.leave)

    @property
    def _unsaved(self) -> bool:
        return self._session.document.modified or bool(self._drafts.campaign or self._drafts.text)

    def flush(self) -> bool:
        """Writes the present state and waits. False if unsaved work could not be kept."""
        if not self._unsaved:
            return True
        self._awaited.set()
        try:
            self._take_outcome(self._send())
        finally:
            self._awaited.clear()
        return not self.problem

    def give_up(self) -> None:
        """The GM chose not to save this version. It is still kept for a while, but never offered."""
        self._given_up = self._session.campaign

    def leave(self) -> None:
        if self._unsaved:
            self.flush()
        else:
            self._discard()
        if self.recovery and self._lock:
            if self._given_up is self._session.campaign:
                with suppress(BadInput):
                    self.recovery.mark("given up")
            self._lock.release()
        self._timer.stop()
        self.recovery = self._lock = self._sent = self._given_up = None
        self._set_problem("")

    def _keep_cancelled(self) -> None:
        """In case Cancel was pressed by mistake."""
        self._worker.submit(Recovery.new().write_cancelled, self._work())

    def _rehearse(self) -> None:
        """Encodes the campaign between frames, so that a save has only the changes left to do."""
        give_way, awaited = giving_way(), self._awaited
        self._worker.submit(dumps, self._session.campaign, lambda: awaited.is_set() or give_way())

    def _notice(self) -> None:
        if not self._unsaved:
            self._discard()
        elif not self._timer.isActive():
            self._timer.start(_DELAY)

    def _tick(self) -> None:
        if self._writing and not self._writing.done():
            self._timer.start(_DELAY // 6)
        elif self._writing:
            self._take_outcome(self._writing)
        elif self._unsaved and not self._is_sent():
            self._rehearse()
            self._send()
            self._timer.start(_DELAY // 6)

    def _work(self) -> Work:
        session, drafts = self._session, self._drafts
        campaign = drafts.campaign or session.campaign
        return Work(campaign, session.file, session.seen, session.assets, drafts.text)

    def _is_sent(self) -> bool:
        work, sent = self._work(), self._sent
        return sent is not None and sent.campaign is work.campaign and sent.typed == work.typed

    def _send(self) -> Future[None]:
        if not self.recovery or not self._lock:
            self.recovery = Recovery.new()
            self._lock = Lock(self.recovery.folder)
        self._sent = self._work()
        self._worker.submit(self._lock.take)
        self._writing = self._worker.submit(self.recovery.write, self._sent)
        return self._writing

    def _discard(self) -> None:
        if self.recovery and self._lock:
            self._worker.submit(self.recovery.delete)
            self._worker.submit(self._lock.release)
        self.recovery = self._lock = self._sent = self._writing = None
        self._set_problem("")

    def _take_outcome(self, writing: Future[None]) -> None:
        """Waits for a write, and sets the timer for the next if one is needed."""
        error, self._writing = writing.exception(), None
        if error is None:
            self._set_problem("")
            if not self._is_sent():
                self._timer.start(_DELAY)
            return
        self._sent = None
        self._timer.start(_RETRY)
        cause = error.__cause__
        reason = cause.strerror if isinstance(cause, OSError) and cause.strerror else str(error)
        self._set_problem(f"{data_folder()} cannot be written to: {reason}.")
        if not isinstance(error, BadInput) and not self._awaited.is_set():
            raise error

    def _set_problem(self, problem: str) -> None:
        if problem != self.problem:
            self.problem = problem
            self.problem_changed.emit(problem)
