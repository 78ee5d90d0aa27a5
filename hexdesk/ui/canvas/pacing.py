"""Keeps the interpreter's pauses, and work that can be done ahead, out of frames."""

import gc
import sys
import threading
import time
from importlib import import_module

from PySide6.QtCore import QTimer

from hexdesk.editing.picking import lines_near
from hexdesk.model.index import path_sides
from hexdesk.model.map import Map
from hexdesk.model.rivers import river_sides
from hexdesk.model.sides import sides
from hexdesk.ui.canvas.view import MapView
from hexdesk.ui.whole_qt import make_all_of_qt

_STILL_MS = 400
_STILL_SECONDS = 0.01  # the most work that the window's thread does in that time, if it is at rest
_YOUNG_COLLECTION_DUE = 2000  # objects
_YOUNG_COLLECTION_FORCED = 20_000
_OPENED = 100_000  # new objects: more than anything but reading a large map makes
_FULL_COLLECTION_DUE = 10  # middle collections; Python's own threshold
_FULL_COLLECTION_FORCED = 300
_SLOW_COLLECTION = 0.03  # seconds


def keep_frames_short(view: MapView) -> None:
    """For the whole process, once starting up is over."""
    # Each call into Qt or NumPy gives up the GIL, and a busy background job keeps it for this long.
    sys.setswitchinterval(0.0001)
    # Left to itself the collector runs on any thread, and Qt's objects may be destroyed only on this one.
    gc.disable()
    gc.freeze()
    view.sheet_changed.connect(_spare_a_large_map)
    prepared: Map | None = None
    worked = 0.0

    def rest() -> None:
        nonlocal prepared, worked
        # A collection can take a frame or more, so it waits until the GM's hand is still.
        earlier, worked = worked, time.thread_time()
        still = worked - earlier <= _STILL_SECONDS
        if gc.get_count()[0] > (_YOUNG_COLLECTION_DUE if still else _YOUNG_COLLECTION_FORCED):
            gc.collect(2 if gc.get_count()[2] >= _FULL_COLLECTION_FORCED else 1)
        if not (view.sheet and still):
            return
        make_all_of_qt()
        world = view.sheet.world
        if another := prepared and prepared.frame != world.frame:
            gc.unfreeze()  # the last map's things are garbage now
        if another or gc.get_count()[2] >= _FULL_COLLECTION_DUE:
            _collect()
        if world is not prepared:
            prepared = world
            threading.Thread(target=_prepare, args=[world]).start()

    timer = QTimer(view)
    timer.timeout.connect(rest)
    timer.start(_STILL_MS)


def _spare_a_large_map() -> None:
    """Its records hold no cycles, and collecting among them would take several frames."""
    if gc.get_count()[0] > _OPENED:
        gc.freeze()


def _collect() -> None:
    """What made a collection slow is left out of the next ones. It is still freed once unused."""
    start = time.thread_time()
    gc.collect()
    if time.thread_time() - start > _SLOW_COLLECTION:
        gc.freeze()


def _prepare(world: Map) -> None:
    """What the first route, fill or line would wait for. SciPy is too slow to import at the start."""
    river_sides(world)
    path_sides(world.paths)
    sides(world)
    lines_near(world, ())
    import_module("scipy.ndimage")
