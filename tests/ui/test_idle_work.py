"""Garbage is collected by hand, and mostly while the window is idle."""

import gc
import weakref
from functools import partial

import pytest

from hexdesk.interpreter_tuning import ManualCollector
from hexdesk.ui.shell import idle_work


class Cycle:
    def __init__(self):
        self.itself = self


@pytest.fixture
def collector():
    gc.disable()
    yield ManualCollector()
    gc.enable()


def new_objects(count):
    return [Cycle() for _ in range(count)]


def test_a_busy_window_collects_only_when_there_are_many_new_objects(collector):
    gc.collect()
    garbage = weakref.ref(Cycle())
    new_objects(5000)
    collector.collect_if_due(idle=False)
    assert garbage() is not None
    new_objects(30_000)
    collector.collect_if_due(idle=False)
    assert garbage() is not None, "the first frame of a large map comes first"
    collector.collect_if_due(idle=False)
    assert garbage() is None


def test_old_garbage_waits_for_a_pause_and_is_then_collected(collector, monkeypatch):
    generations, collect = [], gc.collect
    cycle = Cycle()
    garbage = weakref.ref(cycle)
    gc.collect()
    del cycle

    def record_and_collect(generation=2):
        generations.append(generation)
        collect(generation)

    monkeypatch.setattr(gc, "collect", record_and_collect)
    for _ in range(12):
        new_objects(30_000)
        collector.collect_if_due(idle=False)
        collector.collect_if_due(idle=False)
    assert generations == [0] * 12
    collector.collect_if_due(idle=True)
    assert generations[-1] == 2 and garbage() is None


def test_an_idle_window_collects_its_garbage(gm, qtbot, monkeypatch):
    monkeypatch.setattr(idle_work, "_IDLE_SECONDS", 1000)  # or the test's own waiting would count as work
    timer = idle_work.start_idle_work(gm.view)
    garbage = weakref.ref(Cycle())
    new_objects(5000)
    qtbot.waitUntil(lambda: garbage() is None, timeout=10_000)
    timer.stop()


def test_an_idle_window_builds_the_other_docks_and_stays_in_its_mode(gm, qtbot, monkeypatch):
    monkeypatch.setattr(idle_work, "_IDLE_SECONDS", 1000)
    monkeypatch.setattr(idle_work, "_INTERVAL_MS", 1)
    modes = gm.window.modes
    assert modes.docks.count() == 1
    timer = idle_work.start_idle_work(gm.view, [partial(modes.add_dock, mode) for mode in modes.modes])
    qtbot.waitUntil(lambda: modes.docks.count() == 3, timeout=10_000)
    timer.stop()
    assert modes.designing and modes.mode.dock.isVisible()
