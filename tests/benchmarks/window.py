"""The real window, and the gestures that are timed in it.

A frame is one event and all that follows from it, up to the complete picture. Frames come back to back,
which leaves next to no idle time for getting tiles ready.
"""

import math
import threading
import time
from contextlib import contextmanager

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QMouseEvent, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from hexdesk.grid import ACROSS
from hexdesk.interpreter_tuning import tune_for_window
from hexdesk.ui.shell.idle_work import start_idle_work
from tests.benchmarks.timing import timed
from tests.ui.driver import NO_BUTTON, NO_KEYS, Driver

VIEW = (1920, 1080)
FRAMES = 60


@contextmanager
def window(folder):
    """With a view of the map that is 1920×1080, and as it is a few seconds after starting."""
    tune_for_window()
    _app = QApplication.instance() or QApplication([])
    gm = Driver(folder, VIEW)
    gm.window.resize(gm.window.size() * 2 - gm.view.viewport().size())
    gm.settle()
    start_idle_work(gm.view)
    rest(gm)
    yield gm
    gm.finish()


def rest(gm):
    """The pause in which a GM takes in a map that has just opened."""
    before = set(threading.enumerate())
    QTest.qWait(1300)
    for thread in set(threading.enumerate()) - before:
        thread.join(10)


def frame(act=lambda: None, *arguments):
    return timed(lambda: (act(*arguments), QApplication.processEvents()))


def until(condition):
    """Every turn of the event loop until then, and the time that they took in all."""
    frames = []

    def wait():
        while not condition():
            frames.append(frame())
            time.sleep(0.001)  # unlike qSleep, and like the real event loop, this lets other threads run

    return frames, timed(wait)


def look(gm, pixels, at):
    """Goes to a hex, at this many pixels a hex, and rests there."""
    gm.view.zoom_by(pixels / ACROSS / gm.view.scale_factor)
    gm.view.centre_on(at)
    gm.wait_for(lambda: gm.view.sharp)
    QTest.qWait(150)


def mouse(view, kind, point, changed=NO_BUTTON, held=NO_BUTTON):
    at, port = QPointF(*point), view.viewport()
    QApplication.sendEvent(port, QMouseEvent(kind, at, port.mapToGlobal(at), changed, held, NO_KEYS))


def drag(view, button, points):
    mouse(view, QEvent.Type.MouseMove, points[0])
    frames = [frame(mouse, view, QEvent.Type.MouseButtonPress, points[0], button, button)]
    frames += [frame(mouse, view, QEvent.Type.MouseMove, at, NO_BUTTON, button) for at in points[1:]]
    return [*frames, frame(mouse, view, QEvent.Type.MouseButtonRelease, points[-1], button)]


def sweep(speed, left=700):
    """A wavy line across the view, at about this many pixels a frame."""
    return [(left + n * speed * 0.8, 540 + speed * 14 * math.sin(n / 16)) for n in range(FRAMES + 1)]


def pan(view):
    return drag(view, Qt.MouseButton.MiddleButton, sweep(30, 200))


def zoom(view):
    """Six notches of the wheel, ending where it began."""
    at, phase = QPointF(VIEW[0] / 2, VIEW[1] / 2), Qt.ScrollPhase.NoScrollPhase
    wheels = (
        QWheelEvent(at, at, QPoint(), QPoint(0, notch), NO_BUTTON, NO_KEYS, phase, False)
        for notch in (120, 120, 120, -120, -120, -120)
    )
    return [frame(QApplication.sendEvent, view.viewport(), wheel) for wheel in wheels]
