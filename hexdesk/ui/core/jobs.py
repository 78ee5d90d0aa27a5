"""Work on a background thread. A campaign is immutable, so the thread can hold one without locks.

Work holds no widget or other QObject, since the window's thread may delete one at any moment. It takes plain
values, and its result comes back through `when_done`. The tests check this of every thread that is started.
"""

import threading
from collections.abc import Callable
from concurrent.futures import CancelledError, Future
from functools import cache, partial
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal
from shiboken6 import isValid

from hexdesk.errors import HexdeskError
from hexdesk.interpreter_tuning import make_pause_point, pausing_workers
from hexdesk.routing.cancellation import StillNeeded
from hexdesk.ui.core.preload_qt import preload_qt

T = TypeVar("T")


class _Dispatcher(QObject):
    """The one Qt object that workers signal. It has no parent, so it outlives them all."""

    finished = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.pending: dict[Future[Any], tuple[QObject, Callable[[Any], object]]] = {}
        self.finished.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def _deliver(self, future: Future[Any]) -> None:
        owner, receiver = self.pending.pop(future)
        if isValid(owner):
            with pausing_workers():
                receiver(future)


_dispatcher = cache(_Dispatcher)


def when_done(future: Future[T], owner: QObject, receiver: Callable[[Future[T]], object]) -> None:
    """Gives the finished `future` to its one `receiver` on the window's thread, unless `owner` has gone."""
    dispatcher = _dispatcher()
    dispatcher.pending[future] = owner, receiver
    future.add_done_callback(dispatcher.finished.emit)


class _Worker:
    """The part of a job that its threads share with the window's. It holds no Qt object."""

    def __init__(self) -> None:
        self.latest: Future[Any] | None = None
        self._one_at_a_time = threading.Lock()

    def run(self, work: Callable[[StillNeeded], Any], future: Future[Any]) -> None:
        pause_if_asked = make_pause_point()

        def wanted() -> bool:
            pause_if_asked()
            return self.latest is future and threading.main_thread().is_alive()

        with self._one_at_a_time:
            try:
                if not wanted():
                    raise CancelledError
                future.set_result(work(wanted))
            except CancelledError:
                future.cancel()
            except Exception as error:
                future.set_exception(error)


class Job(QObject):
    """A slot for background work, in which only the latest request counts.

    An earlier request's result is dropped, and its `wanted()` turns false. That call also pauses the work
    while a frame is drawn.
    """

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._worker = worker = _Worker()
        self._queued: tuple[Callable[[StillNeeded], Any], Callable[[Any], object]] | None = None
        self.destroyed.connect(lambda: setattr(worker, "latest", None))

    @property
    def busy(self) -> bool:
        return self._worker.latest is not None

    def start(
        self,
        work: Callable[[StillNeeded], Any],
        done: Callable[[Any], object],
        refused: Callable[[Any], object],
    ) -> None:
        """Runs `work`. `done` gets the result and `refused` a HexdeskError, both on the window's thread.

        `work` may raise CancelledError once it is no longer wanted.
        """
        preload_qt()
        future: Future[Any] = Future()
        self._worker.latest = future
        when_done(future, self, partial(self._deliver, done, refused))
        # Not a daemon: on quitting, Python waits for it to stop before Qt is taken down.
        threading.Thread(target=self._worker.run, args=[work, future], name="job").start()

    def start_or_queue(self, work: Callable[[StillNeeded], Any], done: Callable[[Any], object]) -> None:
        """Like `start`, for requests that come faster than they can be met, as from a moving cursor.

        The running request may finish, so that there is always a recent result. Only the latest waits.
        """

        def finished(result: Any) -> None:
            queued, self._queued = self._queued, None
            if queued:
                self.start_or_queue(*queued)
            done(result)

        if self.busy:
            self._queued = work, done
        else:
            self.start(work, finished, _raise)

    def cancel(self) -> None:
        self._worker.latest = self._queued = None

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
