"""Work on a background thread. A campaign is immutable, so the thread can hold one without locks."""

import threading
from collections.abc import Callable
from concurrent.futures import CancelledError
from contextlib import suppress
from typing import Any

from PySide6.QtCore import QObject, Signal

from hexdesk.errors import HexdeskError

Wanted = Callable[[], bool]


class Job(QObject):
    """Only the latest request counts: an earlier one is dropped, and its `wanted()` turns false."""

    _finished = Signal(object)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._latest: object = None
        self._next: tuple[Callable[[], Any], Callable[[Any], object]] | None = None
        self._turn = threading.Lock()
        self._finished.connect(self._deliver)

    @property
    def busy(self) -> bool:
        return self._latest is not None

    def start(
        self, work: Callable[[Wanted], Any], done: Callable[[Any], object], refused: Callable[[Any], object]
    ) -> None:
        """`done` gets the result and `refused` a HexdeskError, both on the window's thread.

        `work` may raise CancelledError once it is no longer wanted.
        """
        self._latest = ticket = object()

        def wanted() -> bool:
            return self._latest is ticket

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
                with suppress(RuntimeError):  # the window has closed meanwhile
                    self._finished.emit((ticket, *outcome))

        threading.Thread(target=run, daemon=True).start()

    def follow(self, work: Callable[[], Any], done: Callable[[Any], object]) -> None:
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
            self.start(lambda _: work(), finished, _raise)

    def cancel(self) -> None:
        self._latest = self._next = None

    def _deliver(self, outcome: tuple[object, Callable[[Any], object], Any]) -> None:
        ticket, receiver, value = outcome
        if ticket is self._latest:
            self._latest = None
            receiver(value)


def _raise(error: Exception) -> None:
    raise error
