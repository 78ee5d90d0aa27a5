"""Work for when the window is idle: garbage collection, what the start put off, and warming caches."""

import threading
from collections.abc import Callable, Iterable
from importlib import import_module

from PySide6.QtCore import QTimer

from hexdesk.editing.hit_testing import lines_near
from hexdesk.interpreter_tuning import ManualCollector
from hexdesk.model.map import Map
from hexdesk.model.record_index import path_sides
from hexdesk.model.river_sides import river_sides
from hexdesk.model.sides import map_sides
from hexdesk.ui.canvas.view import MapView
from hexdesk.ui.core.preload_qt import preload_qt
from hexdesk.ui.core.work_clock import seconds_worked

_INTERVAL_MS = 400
_IDLE_SECONDS = 0.01  # the most CPU time that an idle window's thread uses in one interval


def start_idle_work(view: MapView, put_off: Iterable[Callable[[], object]] = ()) -> QTimer:
    """Starts checking whether the window is idle, and returns the timer that does so.

    Each of `put_off` is called once, at an idle moment of its own.
    """
    remaining = iter(put_off)
    collector = ManualCollector()
    warmed_map: Map | None = None
    last_thread_time = 0.0

    def check() -> None:
        nonlocal warmed_map, last_thread_time
        thread_time = seconds_worked()
        idle = thread_time - last_thread_time <= _IDLE_SECONDS
        last_thread_time = thread_time
        collector.collect_if_due(idle)
        if idle and view.snapshot and view.snapshot.hex_map is not warmed_map:
            warmed_map = view.snapshot.hex_map
            preload_qt()
            threading.Thread(target=_warm_caches, args=[warmed_map]).start()
        elif idle and (work := next(remaining, None)):
            work()

    timer = QTimer(view)
    timer.timeout.connect(check)
    timer.start(_INTERVAL_MS)
    return timer


def _warm_caches(hex_map: Map) -> None:
    """Computes what the first route, fill or line would wait for. These imports would slow the start."""
    river_sides(hex_map)
    path_sides(hex_map.paths)
    map_sides(hex_map)
    lines_near(hex_map, ())
    import_module("shapely")
    import_module("scipy.ndimage")
