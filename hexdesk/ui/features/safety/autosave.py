"""Writes unsaved work to a recovery folder, on a thread, a moment after each change."""

from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from threading import Event

from PySide6.QtCore import QObject, Signal

from hexdesk.errors import BadInput
from hexdesk.files.campaign.encode import dumps
from hexdesk.files.storage.app_dirs import data_folder
from hexdesk.files.storage.recovery import RecoveryFolder, UnsavedWork
from hexdesk.interpreter_tuning import make_pause_point
from hexdesk.model.campaign import Campaign
from hexdesk.ui.core.session import Session
from hexdesk.ui.features.safety.locks import Lock
from hexdesk.ui.widgets import single_shot_timer

# A crash may lose two seconds of work. Twice this delay, two writes and a dialog's draft interval
# must fit in that.
_DELAY_MS = 500
_RETRY_MS = 5000
_WARM_UP_DELAY_MS = 1200  # after a campaign is opened


class Autosave(QObject):
    """Keeps a recovery folder up to date with the session's unsaved work and any open dialog's draft."""

    problem_changed = Signal(str)  # why unsaved work is not being kept; empty once it is

    def __init__(self, parent: QObject, session: Session) -> None:
        super().__init__(parent)
        self._session = session
        self._worker = ThreadPoolExecutor(1, "autosave")
        self._timer = single_shot_timer(self, _DELAY_MS, self._on_timer)
        self._writing: Future[None] | None = None
        self._submitted: UnsavedWork | None = None
        self._given_up: Campaign | None = None
        self._drafts = session.drafts
        self.problem = ""
        # Set while the window's thread waits for a write: it draws no frames, so the worker need not yield.
        self._flushing = Event()
        self.recovery: RecoveryFolder | None = None
        self._lock: Lock | None = None
        self._drafts.changed.connect(self._on_changed)
        self._drafts.cancelled.connect(self._keep_cancelled)
        session.history_changed.connect(self._on_changed)
        self._warm_up_timer = single_shot_timer(self, _WARM_UP_DELAY_MS, self._warm_encoder_cache)
        session.opened.connect(self._warm_up_timer.start)
        session.about_to_close_campaign.connect(self.close_campaign)

    @property
    def _has_unsaved_work(self) -> bool:
        return self._session.document.modified or bool(self._drafts.campaign or self._drafts.text)

    def flush(self) -> bool:
        """Writes the present state and waits. False if unsaved work could not be kept."""
        if not self._has_unsaved_work:
            return True
        self._flushing.set()
        try:
            self._finish_write(self._submit_write())
        finally:
            self._flushing.clear()
        return not self.problem

    def give_up(self) -> None:
        """Notes that the GM chose not to save this version. It is kept for a while, but never offered."""
        self._given_up = self._session.campaign

    def close_campaign(self) -> None:
        """Finishes with the open campaign: writes any unsaved work, and releases the recovery folder."""
        if self._has_unsaved_work:
            self.flush()
        else:
            self._discard()
        if self.recovery and self._lock:
            if self._given_up is self._session.campaign:
                with suppress(BadInput):
                    self.recovery.mark("given up")
            self._lock.release()
        self._timer.stop()
        self.recovery = self._lock = self._submitted = self._given_up = None
        self._set_problem("")

    def _keep_cancelled(self) -> None:
        """Writes a cancelled dialog's draft to a folder of its own, in case Cancel was a mistake."""
        self._worker.submit(RecoveryFolder.new().write_cancelled, self._current_work())

    def _warm_encoder_cache(self) -> None:
        """Fills the encoder's cache between frames, so that a save has only the changes left to encode."""
        pause_if_asked, flushing = make_pause_point(), self._flushing

        def pause() -> None:
            if not flushing.is_set():
                pause_if_asked()

        self._worker.submit(dumps, self._session.campaign, pause)

    def _on_changed(self) -> None:
        if not self._has_unsaved_work:
            self._discard()
        elif not self._timer.isActive():
            self._timer.start(_DELAY_MS)

    def _on_timer(self) -> None:
        if self._writing and not self._writing.done():
            self._timer.start(_DELAY_MS // 6)
        elif self._writing:
            self._finish_write(self._writing)
        elif self._has_unsaved_work and not self._is_submitted():
            self._warm_encoder_cache()
            self._submit_write()
            self._timer.start(_DELAY_MS // 6)

    def _current_work(self) -> UnsavedWork:
        session, drafts = self._session, self._drafts
        campaign = drafts.campaign or session.campaign
        return UnsavedWork(campaign, session.file, session.file_fingerprint, session.assets, drafts.text)

    def _is_submitted(self) -> bool:
        work, submitted = self._current_work(), self._submitted
        return (
            submitted is not None
            and submitted.campaign is work.campaign
            and submitted.typed_text == work.typed_text
        )

    def _submit_write(self) -> Future[None]:
        if not self.recovery or not self._lock:
            self.recovery = RecoveryFolder.new()
            self._lock = Lock(self.recovery.folder)
        self._submitted = self._current_work()
        self._worker.submit(self._lock.take)
        self._writing = self._worker.submit(self.recovery.write, self._submitted)
        return self._writing

    def _discard(self) -> None:
        if self.recovery and self._lock:
            self._worker.submit(self.recovery.delete)
            self._worker.submit(self._lock.release)
        self.recovery = self._lock = self._submitted = self._writing = None
        self._set_problem("")

    def _finish_write(self, writing: Future[None]) -> None:
        """Waits for a write, and sets the timer for the next if one is needed."""
        error, self._writing = writing.exception(), None
        if error is None:
            self._set_problem("")
            if not self._is_submitted():
                self._timer.start(_DELAY_MS)
            return
        self._submitted = None
        self._timer.start(_RETRY_MS)
        cause = error.__cause__
        reason = cause.strerror if isinstance(cause, OSError) and cause.strerror else str(error)
        self._set_problem(f"{data_folder()} cannot be written to: {reason}.")
        if not isinstance(error, BadInput) and not self._flushing.is_set():
            raise error

    def _set_problem(self, problem: str) -> None:
        if problem != self.problem:
            self.problem = problem
            self.problem_changed.emit(problem)
