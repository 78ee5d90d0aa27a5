"""A progress bar for a `Job`, and a progress callback that stops cancelled work."""

from concurrent.futures import CancelledError

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QProgressBar

from hexdesk.files.progress import Progress, ignore_progress
from hexdesk.routing.cancellation import StillNeeded

_POLL_MS = 50


def while_wanted(wanted: StillNeeded, report: Progress = ignore_progress) -> Progress:
    """Wraps `report` so that it raises CancelledError once the work is no longer wanted."""

    def progress(share: float) -> None:
        if not wanted():
            raise CancelledError
        report(share)

    return progress


class SharedProgress:
    """How far the work has got. The work writes it from its own thread, as often as it likes."""

    def __init__(self) -> None:
        self.share = 0.0
        self.step = ""

    def report(self, share: float, step: str = "") -> None:
        self.share, self.step = share, step


class ProgressBar(QProgressBar):
    """A bar that polls a `SharedProgress`. Give the work `report`, which holds nothing of the widget."""

    step_changed = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Progress")
        self._progress = SharedProgress()
        self._step = ""
        self.report = self._progress.report
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._poll)

    def set_running(self, running: bool) -> None:
        self.setVisible(running)
        if running:
            self._timer.start(_POLL_MS)
        else:
            self._timer.stop()

    def _poll(self) -> None:
        self.setValue(round(100 * self._progress.share))
        before, self._step = self._step, self._progress.step
        if self._step and self._step != before:
            self.step_changed.emit(self._step)
