import gc
import sys
import weakref

import pytest
from PySide6.QtCore import QTimer

from hexdesk.ui.canvas.pacing import keep_frames_short


@pytest.fixture
def paced(gm):
    interval, thresholds, timers = sys.getswitchinterval(), gc.get_threshold(), gm.view.findChildren(QTimer)
    keep_frames_short(gm.view)
    yield gm
    for timer in set(gm.view.findChildren(QTimer)) - set(timers):
        timer.stop()
    sys.setswitchinterval(interval)
    gc.set_threshold(*thresholds)
    gc.unfreeze()


class Loop:
    def __init__(self):
        self.itself = self


def test_old_garbage_waits_for_a_pause_and_is_then_collected(paced, qtbot):
    loop = Loop()
    gone = weakref.ref(loop)
    gc.collect(1)
    del loop
    for _ in range(20):
        gc.collect(1)
    ballast = [[] for _ in range(20_000)]
    assert ballast
    assert gone() is not None
    qtbot.waitUntil(lambda: gone() is None, timeout=10_000)
