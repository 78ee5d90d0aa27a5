"""Waits until the window is idle."""

import threading

from PySide6.QtCore import QAbstractAnimation, QEvent, QEventLoop, QObject, QTimer
from PySide6.QtWidgets import QApplication

from hexdesk.ui.features.safety.file_monitor import FileMonitor
from hexdesk.ui.shell.toast import Toast

_QUIET_ROUNDS = 3


class _PaintRecorder(QObject):
    def __init__(self):
        super().__init__()
        self.names = set()

    def eventFilter(self, watched, event):
        if event.type() in (QEvent.Type.Paint, QEvent.Type.LayoutRequest):
            self.names.add(f"the drawing of {type(watched).__name__}")
        return False


def work_in_progress():
    """Describes the active timers, animations and jobs, except a toast's and the file monitor's."""
    work = set()
    for window in QApplication.topLevelWidgets():
        timers = [timer for timer in window.findChildren(QTimer) if timer.isActive()]
        # An open dialog polls for its draft by design.
        timers = [timer for timer in timers if timer is not getattr(timer.parent(), "_draft_timer", None)]
        owners = [timer.parent() for timer in timers if not isinstance(timer.parent(), Toast | FileMonitor)]
        work |= {f"a timer of {type(owner).__name__}" for owner in owners}
        running = QAbstractAnimation.State.Running
        work |= {type(a).__name__ for a in window.findChildren(QAbstractAnimation) if a.state() == running}
    threads = [thread for thread in threading.enumerate() if thread.name.startswith("job")]
    return work | {f"the thread {thread.name}" for thread in threads}


def wait_until_idle(gm):
    """Waits until timers, animations, jobs and repaints have all ended, and fails if they do not."""
    painted, rounds = _PaintRecorder(), []

    def is_idle():
        loop = QEventLoop()  # a real pause, in which tiles are got ready
        QTimer.singleShot(20, loop.quit)
        loop.exec()
        rounds.append(work_in_progress() | painted.names)
        painted.names.clear()
        return len(rounds) > _QUIET_ROUNDS and not any(rounds[-_QUIET_ROUNDS:])

    QApplication.instance().installEventFilter(painted)
    try:
        gm.wait_for(is_idle)
    except AssertionError:
        raise AssertionError(f"Still at work: {sorted(set().union(*rounds[-20:]))}") from None
    finally:
        QApplication.instance().removeEventFilter(painted)
