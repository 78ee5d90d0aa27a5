"""The progress of a `Job`, and the way in which it hears that it is cancelled."""

from concurrent.futures import CancelledError

from PySide6.QtCore import QTimer, Signal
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


class Headway:
    """How far the work has got. The work writes it from its own thread, as often as it likes."""

    def __init__(self) -> None:
        self.share = 0.0
        self.step = ""

    def report(self, share: float, step: str = "") -> None:
        self.share, self.step = share, step


class ProgressBar(QProgressBar):
    """Looks at a `Headway` now and then. Give the work `report`, which holds nothing of the widget."""

    step_changed = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Progress")
        self._headway = Headway()
        self._step = ""
        self.report = self._headway.report
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._look)

    def set_running(self, running: bool) -> None:
        self.setVisible(running)
        if running:
            self._timer.start(_EVERY)
        else:
            self._timer.stop()

    def _look(self) -> None:
        self.setValue(round(100 * self._headway.share))
        before, self._step = self._step, self._headway.step
        if self._step and self._step != before:
            self.step_changed.emit(self._step)
