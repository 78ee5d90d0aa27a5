import subprocess
import sys
import threading
import time
import weakref
from functools import partial

from PySide6.QtCore import QObject
from shiboken6 import delete

from hexdesk.interpreter_tuning import pausing_workers
from hexdesk.ui.core.jobs import Job
from hexdesk.ui.widgets.progress_bar import ProgressBar
from tests.workers import qt_objects_in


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
        time.sleep(0.01)  # a job that has only just started does not pause
        start = time.monotonic()
        assert wanted()
        waits.append(time.monotonic() - start)

    job = Job(owner)
    job.start(work, lambda _: None, waits.append)
    with pausing_workers():
        with pausing_workers():
            pass
        in_frame.set()
        qtbot.waitUntil(lambda: not job.busy)
    assert waits[0] > 0.01


def test_the_owner_of_a_job_is_not_freed_on_its_thread(qtbot):
    class Owner(QObject):
        def take(self, result):
            raise AssertionError("The job was cancelled.")

    owner, go, freed_on = Owner(), threading.Event(), []
    weakref.finalize(owner, lambda: freed_on.append(threading.current_thread()))
    Job(owner).start(lambda _: go.wait(), owner.take, owner.take)
    delete(owner)
    del owner
    go.set()
    qtbot.waitUntil(lambda: bool(freed_on))
    assert freed_on == [threading.main_thread()]


def test_work_that_holds_a_widget_is_noticed(qtbot, objects_given_to_threads):
    bar = ProgressBar()
    qtbot.addWidget(bar)
    assert not qt_objects_in(bar.report)
    assert qt_objects_in(partial(print, {"set": bar.set_running})) == [bar]
    assert qt_objects_in(bar.step_changed.emit)
    job = Job(bar)
    job.start(lambda _: bool(bar), lambda _: None, print)
    qtbot.waitUntil(lambda: not job.busy)
    assert objects_given_to_threads.pop() == "ProgressBar"


QUITTING = """
import threading
from PySide6.QtCore import QCoreApplication
from hexdesk.ui.core.jobs import Job

def work(wanted):
    begun.set()
    while wanted():
        pass
    print("stopped")

app, begun = QCoreApplication(), threading.Event()
Job(app).start(work, print, print)
begun.wait()
"""


def test_quitting_stops_a_job_and_waits_for_it():
    run = subprocess.run([sys.executable, "-c", QUITTING], capture_output=True, text=True)
    assert (run.returncode, run.stdout, run.stderr) == (0, "stopped\n", "")
