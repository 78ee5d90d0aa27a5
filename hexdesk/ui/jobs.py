"""Work on a background thread. A campaign is immutable, so the thread can hold one without locks.

Work holds no widget or other QObject, since the window's thread may delete one at any moment. It takes plain
values, and its result comes back through `when_done`. The tests check this of every thread that is started.
"""

import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager
from functools import cache, partial
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal
from shiboken6 import isValid

from hexdesk.errors import HexdeskError
from hexdesk.travel.watch import Wanted as Wanted
from hexdesk.ui.whole_qt import make_all_of_qt

T = TypeVar("T")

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
    """The one Qt object that workers signal. It has no parent, so it outlives them all."""

    finished = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.awaited: dict[Future[Any], tuple[QObject, Callable[[Any], object]]] = {}
        self.finished.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def _deliver(self, future: Future[Any]) -> None:
        owner, receiver = self.awaited.pop(future)
        if isValid(owner):
            with right_of_way():
                receiver(future)


_courier = cache(_Courier)


def when_done(future: Future[T], owner: QObject, receiver: Callable[[Future[T]], object]) -> None:
    """Gives the finished `future` to its one `receiver` on the window's thread, unless `owner` has gone."""
    courier = _courier()
    courier.awaited[future] = owner, receiver
    future.add_done_callback(courier.finished.emit)


class _Worker:
    """The part of a job that its threads share with the window's. It holds no Qt object."""

    def __init__(self) -> None:
        self.latest: Future[Any] | None = None
        self._turn = threading.Lock()

    def run(self, work: Callable[[Wanted], Any], future: Future[Any]) -> None:
        give_way = giving_way()

        def wanted() -> bool:
            give_way()
            return self.latest is future and threading.main_thread().is_alive()

        with self._turn:
            try:
                if not wanted():
                    raise CancelledError
                future.set_result(work(wanted))
            except CancelledError:
                future.cancel()
            except Exception as error:
                future.set_exception(error)


class Job(QObject):
    """Only the latest request counts: an earlier one is dropped, and its `wanted()` turns false."""

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._worker = worker = _Worker()
        self._next: tuple[Callable[[Wanted], Any], Callable[[Any], object]] | None = None
        self.destroyed.connect(lambda: setattr(worker, "latest", None))

    @property
    def busy(self) -> bool:
        return self._worker.latest is not None

    def start(
        self, work: Callable[[Wanted], Any], done: Callable[[Any], object], refused: Callable[[Any], object]
    ) -> None:
        """`done` gets the result and `refused` a HexdeskError, both on the window's thread.

        `work` may raise CancelledError once it is no longer wanted.
        """
        make_all_of_qt()
        future: Future[Any] = Future()
        self._worker.latest = future
        when_done(future, self, partial(self._deliver, done, refused))
        # Not a daemon: on quitting, Python waits for it to stop before Qt is taken down.
        threading.Thread(target=self._worker.run, args=[work, future], name="job").start()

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
        self._worker.latest = self._next = None

    def _deliver(
        self, done: Callable[[Any], object], refused: Callable[[Any], object], future: Future[Any]
    ) -> None:
        if future is not self._worker.latest:
            return
        self._worker.latest = None
        if future.cancelled():
            return
        try:
            result = future.result()
        except HexdeskError as error:
            refused(error)
        else:
            done(result)


def _raise(error: Exception) -> None:
    raise error
