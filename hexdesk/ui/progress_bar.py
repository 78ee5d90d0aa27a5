"""The progress of a `Job`, and the way in which it hears that it is cancelled."""

from concurrent.futures import CancelledError

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar

from hexdesk.files.progress import Progress, unwatched
from hexdesk.ui.jobs import Wanted

_EVERY = 50  # milliseconds


def while_wanted(wanted: Wanted, report: Progress = unwatched) -> Progress:
    def progress(share: float) -> None:
        if not wanted():
            raise CancelledError
        report(share)

    return progress


class ProgressBar(QProgressBar):
    """It looks now and then, so the work may report from its own thread as often as it likes."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Progress")
        self._share = 0.0
        self._timer = QTimer(self)
        self._timer.timeout.connect(lambda: self.setValue(round(100 * self._share)))

    def report(self, share: float) -> None:
        self._share = share

    def set_running(self, running: bool) -> None:
        self.setVisible(running)
        if running:
            self._timer.start(_EVERY)
        else:
            self._timer.stop()
