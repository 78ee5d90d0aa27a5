"""The test setup fails a test for each kind of noise."""

import re
import subprocess
import sys

NOISY = """
import logging, threading, warnings
import pytest
from PySide6.QtCore import QTimer, qWarning

def fail():
    raise ValueError

class Unraisable:
    def __del__(self):
        fail()

@pytest.fixture
def noisy_teardown():
    yield
    qWarning("late")

def test_quiet(qtbot): pass
def test_qt_warning(qtbot): qWarning("noise")
def test_teardown(noisy_teardown): pass
def test_log(): logging.getLogger("library").warning("noise")
def test_python_warning(): warnings.warn("noise", DeprecationWarning)
def test_finalizer(): Unraisable()

def test_slot(qtbot):
    QTimer.singleShot(0, fail)
    qtbot.wait(20)

def test_thread():
    thread = threading.Thread(target=fail)
    thread.start()
    thread.join()

def test_worker_with_a_qt_object(qapp):
    threading.Thread(target=id, args=[qapp]).start()
"""


def test_only_the_quiet_test_passes(tmp_path, pytestconfig):
    file = tmp_path / "test_noisy.py"
    file.write_text(NOISY)
    settings = ["-c", pytestconfig.inipath, "--rootdir", tmp_path, "-p", "no:cacheprovider"]
    run = subprocess.run([sys.executable, "-m", "pytest", *settings, file], capture_output=True, text=True)
    failed = set(re.findall(r"^(?:FAILED|ERROR) \S*::(\w+)", run.stdout, re.MULTILINE))
    assert set(re.findall(r"def (test_\w+)", NOISY)) - failed == {"test_quiet"}, run.stdout
