"""Single-shot timers."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer


def single_shot_timer(owner: QObject, milliseconds: int, run: Callable[[], object]) -> QTimer:
    """A stopped timer that calls `run` once, `milliseconds` after it was last started."""
    timer = QTimer(owner)
    timer.setSingleShot(True)
    timer.setInterval(milliseconds)
    timer.timeout.connect(run)
    return timer
