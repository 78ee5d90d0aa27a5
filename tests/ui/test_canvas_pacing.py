import gc
import sys
import weakref

import pytest
from PySide6.QtCore import QTimer

from hexdesk.ui.canvas import pacing


@pytest.fixture
def paced(gm):
    interval, timers = sys.getswitchinterval(), gm.view.findChildren(QTimer)
    pacing.keep_frames_short(gm.view)
    yield gm
    for timer in set(gm.view.findChildren(QTimer)) - set(timers):
        timer.stop()
    sys.setswitchinterval(interval)
    gc.unfreeze()


class Loop:
    def __init__(self):
        self.itself = self


def test_old_garbage_waits_for_a_pause_and_is_then_collected(paced, qtbot, monkeypatch):
    monkeypatch.setattr(pacing, "_STILL_SECONDS", 10)  # or the test's own waiting would count as work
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
