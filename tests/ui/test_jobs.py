import threading

from PySide6.QtCore import QObject
from shiboken6 import delete

from hexdesk.ui.jobs import Job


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
