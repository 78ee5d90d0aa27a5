"""A pytest plugin: a test fails if it gives another thread anything that holds a QObject.

A thread that uses one while the window's thread deletes it crashes the process, but too seldom for a test to
rely on. So the work is looked through as it is handed over.
"""

import gc
import threading
from concurrent.futures import Future, ThreadPoolExecutor
from types import FunctionType, ModuleType

import pytest
from msgspec import Struct
from PySide6.QtCore import QObject, SignalInstance


def qt_objects_in(*roots):
    """Those that can be reached without going through a module or a class."""
    found, seen, waiting = [], set(), list(roots)
    while waiting:
        thing = waiting.pop()
        # Records hold plain values, and a future's callbacks are `when_done`'s.
        if id(thing) in seen or isinstance(thing, type | ModuleType | Struct | Future):
            continue
        seen.add(id(thing))
        if isinstance(thing, QObject | SignalInstance):
            found.append(thing)
        elif isinstance(thing, FunctionType):
            waiting += [*(thing.__closure__ or ()), *(thing.__defaults__ or ())]
        else:
            waiting += gc.get_referents(thing)
    return found


@pytest.fixture(autouse=True)
def objects_given_to_threads(monkeypatch):
    """The class names of the QObjects that threads were given."""
    names = []
    make_thread, submit = threading.Thread.__init__, ThreadPoolExecutor.submit

    def check(*work):
        names.extend(type(each).__name__ for each in qt_objects_in(work))

    def checked_thread(thread, *arguments, **options):
        check(arguments, options)
        make_thread(thread, *arguments, **options)

    def checked_submit(pool, *arguments, **options):
        check(arguments, options)
        return submit(pool, *arguments, **options)

    monkeypatch.setattr(threading.Thread, "__init__", checked_thread)
    monkeypatch.setattr(ThreadPoolExecutor, "submit", checked_submit)
    yield names
    assert not names, f"Work for another thread holds Qt objects: {sorted(set(names))}"
