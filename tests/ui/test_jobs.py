import threading
import time

from PySide6.QtCore import QObject
from shiboken6 import delete

from hexdesk.ui.jobs import Job, right_of_way


def test_a_result_comes_on_the_windows_thread_unless_its_owner_has_gone(qtbot):
    gone, kept, go, told, results = QObject(), QObject(), threading.Event(), [], []

    def outlive(wanted):
        go.wait()
        told.append(wanted())

    Job(gone).start(outlive, results.append, results.append)
    delete(gone)
    go.set()
    qtbot.waitUntil(lambda: told == [False])
    Job(kept).start(lambda _: 7, lambda n: results.append((n, threading.current_thread())), results.append)
    qtbot.waitUntil(lambda: bool(results))
    assert results == [(7, threading.main_thread())]


def test_a_job_pauses_for_a_frame_but_not_for_ever(qtbot):
    owner, in_frame, waits = QObject(), threading.Event(), []

    def work(wanted):
        in_frame.wait()
        start = time.monotonic()
        assert wanted()
        waits.append(time.monotonic() - start)

    job = Job(owner)
    job.start(work, lambda _: None, waits.append)
    with right_of_way():
        with right_of_way():
            pass
        in_frame.set()
        qtbot.waitUntil(lambda: not job.busy)
    assert waits[0] > 0.01
