"""Work on a background thread. A campaign is immutable, so the thread can hold one without locks."""

import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from functools import cache, partial
from typing import Any

from PySide6.QtCore import QObject, Signal
from shiboken6 import isValid

from hexdesk.errors import HexdeskError
from hexdesk.travel.watch import Wanted as Wanted
from hexdesk.ui.whole_qt import make_all_of_qt

_LONGEST_WAIT, _LEAST_TURN = 0.05, 0.003  # seconds
_between_frames = threading.Event()
_between_frames.set()


@contextmanager
def right_of_way() -> Iterator[None]:
    """For the window's thread. Jobs pause at their next `wanted()`; else each Qt call loses the GIL."""
    outermost = _between_frames.is_set()
    _between_frames.clear()
    try:
        yield
    finally:
        if outermost:
            _between_frames.set()


def giving_way() -> Callable[[], None]:
    """For another thread to call often. It waits while a frame is being drawn."""
    turn_ends = 0.0

    def give_way() -> None:
        nonlocal turn_ends
        if not _between_frames.is_set() and time.monotonic() > turn_ends:
            _between_frames.wait(_LONGEST_WAIT)
            turn_ends = time.monotonic() + _LEAST_TURN  # so that frames with no gap cannot starve it

    return give_way


class _Courier(QObject):
    """Takes results to the window's thread. A job cannot: its dialog may be deleted even as it signals."""

    sent = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.sent.connect(self._run)

    def _run(self, deliver: Callable[[], None]) -> None:
        with right_of_way():
            deliver()


_courier = cache(_Courier)


class Job(QObject):
    """Only the latest request counts: an earlier one is dropped, and its `wanted()` turns false."""

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._latest: object = None
        self._next: tuple[Callable[[Wanted], Any], Callable[[Any], object]] | None = None
        self._turn = threading.Lock()
        self._courier = _courier()

    @property
    def busy(self) -> bool:
        return self._latest is not None

    def start(
        self, work: Callable[[Wanted], Any], done: Callable[[Any], object], refused: Callable[[Any], object]
    ) -> None:
        """`done` gets the result and `refused` a HexdeskError, both on the window's thread.

        `work` may raise CancelledError once it is no longer wanted.
        """
        make_all_of_qt()
        self._latest = ticket = object()

        give_way = giving_way()

        def current() -> bool:
            return self._latest is ticket and isValid(self)

        def wanted() -> bool:
            give_way()
            return current()

        def run() -> None:
            with self._turn, suppress(CancelledError):
                if not wanted():
                    return
                try:
                    outcome = done, work(wanted)
                except HexdeskError as error:
                    outcome = refused, error
                except CancelledError:
                    raise
                except Exception as error:
                    outcome = _raise, error
                with suppress(RuntimeError):  # the program is ending
                    self._courier.sent.emit(partial(self._deliver, current, *outcome))

        threading.Thread(target=run, daemon=True).start()

    def follow(self, work: Callable[[Wanted], Any], done: Callable[[Any], object]) -> None:
        """For requests that come faster than they can be met, as from a moving cursor.

        The one under way is let finish, so that there is always something fresh to show.
        """

        def finished(result: Any) -> None:
            following, self._next = self._next, None
            if following:
                self.follow(*following)
            done(result)

        if self.busy:
            self._next = work, done
        else:
            self.start(work, finished, _raise)

    def cancel(self) -> None:
        self._latest = self._next = None

    def _deliver(self, current: Wanted, receiver: Callable[[Any], object], value: Any) -> None:
        if current():
            self._latest = None
            receiver(value)


def _raise(error: Exception) -> None:
    raise error
