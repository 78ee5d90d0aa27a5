"""All tuning of Python's garbage collector and of the GIL. The times given are for a 1000×1000 map."""

import atexit
import gc
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_SUBCOMMAND_THRESHOLD = 100_000  # new objects between automatic collections
_SWITCH_INTERVAL_SECONDS = 0.0001

_YOUNG_LIMIT_IDLE = 2000  # new objects
_YOUNG_LIMIT_BUSY = 20_000
_YOUNG_COLLECTIONS_PER_FULL = 10

_MAX_PAUSE_SECONDS = 0.05
_MIN_RUN_SECONDS = 0.003
_QUIET_SECONDS = 0.001  # a frame has several parts, such as an event and its picture, with short gaps between

_between_frames = threading.Event()
_between_frames.set()
_last_frame_end = 0.0


# The garbage collector


def tune_for_command_line() -> None:
    # Subcommands make many objects and little garbage. This takes a sixth off the time to read a campaign.
    gc.set_threshold(_SUBCOMMAND_THRESHOLD)
    # Otherwise Python searches every object for garbage as it exits, which takes up to 50 ms and can crash
    # PySide 6.8.
    atexit.register(gc.freeze)


def stop_automatic_collection() -> None:
    """Automatic collection runs on any thread, but Qt's objects may be destroyed only on the window's."""
    gc.disable()


def tune_for_window() -> None:
    """Call it once the window's modules are imported. From then on a `ManualCollector` must collect."""
    stop_automatic_collection()
    gc.freeze()  # leaves the modules out of full collections, which saves 50 ms each
    # Each call into Qt or NumPy releases the GIL, and a busy background job then keeps it for this long.
    sys.setswitchinterval(_SWITCH_INTERVAL_SECONDS)


class ManualCollector:
    """A replacement for automatic garbage collection, to be called regularly from the window's thread.

    A young collection takes up to 10 ms and a full one about 30 ms, so they wait for the window to be idle.
    Only a large number of new objects forces a young collection sooner, and not at the first check that
    sees them, which would delay the first frame of a map that has just been opened.
    """

    def __init__(self) -> None:
        # Counted here, since `gc.get_count()[2]` stays 0 on Python 3.14.
        self._young_collections = 0
        self._overdue = False

    def collect_if_due(self, idle: bool) -> None:
        new_objects = gc.get_count()[0]
        if idle and self._young_collections >= _YOUNG_COLLECTIONS_PER_FULL:
            gc.collect()
            self._young_collections = 0
        elif self._overdue or (idle and new_objects > _YOUNG_LIMIT_IDLE):
            gc.collect(0)
            self._young_collections += 1
        self._overdue = gc.get_count()[0] > _YOUNG_LIMIT_BUSY


# The GIL


@contextmanager
def pausing_workers() -> Iterator[None]:
    """Pauses background work while the window's thread draws, or each call into Qt would lose it the GIL."""
    global _last_frame_end
    outermost = _between_frames.is_set()
    _between_frames.clear()
    try:
        yield
    finally:
        if outermost:
            _last_frame_end = time.monotonic()
            _between_frames.set()


def _is_drawing() -> bool:
    return not _between_frames.is_set() or time.monotonic() < _last_frame_end + _QUIET_SECONDS


def make_pause_point() -> Callable[[], None]:
    """Returns a function for a background thread to call often. It waits during `pausing_workers`."""
    # So that a short job, such as a hovered route, never waits.
    may_run_until = time.monotonic() + _MIN_RUN_SECONDS

    def pause_if_asked() -> None:
        nonlocal may_run_until
        if not _is_drawing() or time.monotonic() < may_run_until:
            return
        deadline = time.monotonic() + _MAX_PAUSE_SECONDS
        while _is_drawing():
            if (left := deadline - time.monotonic()) <= 0:
                # So that the work still advances when frames follow each other with no gap.
                may_run_until = time.monotonic() + _MIN_RUN_SECONDS
                return
            _between_frames.wait(left)
            time.sleep(_QUIET_SECONDS)

    return pause_if_asked
