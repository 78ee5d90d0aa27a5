"""What happens on an exception that nothing expected."""

import platform
import sys
import threading
import time
import traceback
from contextlib import suppress
from datetime import datetime
from importlib.metadata import version
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QObject, Qt, Signal, qVersion
from PySide6.QtWidgets import QWidget

from hexdesk.errors import BadInput, HexdeskError
from hexdesk.files.home import data_folder, make_private
from hexdesk.ui.safety.autosave import Autosave
from hexdesk.ui.session import Session
from hexdesk.ui.tool_host import ToolHost
from hexdesk.ui.widgets import message

_LONGEST_LOG = 2**20
_QUIET = 2  # seconds in which the same fault again is taken for an echo, as one in every frame would be


def log_file() -> Path:
    return data_folder() / "errors.log"


class Mishaps(QObject):
    # Queued, since the hook may run on any thread, or in the middle of painting.
    _caught = Signal(bool)
    _refused = Signal(str)

    def __init__(self, window: QWidget, session: Session, tool_host: ToolHost, autosave: Autosave) -> None:
        super().__init__(window)
        self._window = window
        self._session = session
        self._tool_host = tool_host
        self._autosave = autosave
        self._last_met: dict[object, float] = {}
        self._telling = False
        self._caught.connect(self._recover, Qt.ConnectionType.QueuedConnection)
        self._refused.connect(self._refuse, Qt.ConnectionType.QueuedConnection)

    def install(self) -> None:
        sys.excepthook = self._hook
        threading.excepthook = lambda args: self._hook(
            args.exc_type, args.exc_value or args.exc_type(), args.exc_traceback
        )

    def _hook(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        # The frames may hold a QPainter, and Qt crashes if that outlives its paint event.
        traceback.clear_frames(trace)
        place = (kind, *[(frame.f_code, line) for frame, line in traceback.walk_tb(trace)][-1:])
        now, last = time.monotonic(), self._last_met.get(place)
        self._last_met[place] = now
        if last is not None and now - last < _QUIET:
            return
        if last is None and not isinstance(error, HexdeskError):
            sys.__excepthook__(kind, error, trace)
            _log(error)
        with suppress(RuntimeError):  # the window has closed
            if isinstance(error, HexdeskError):
                self._refused.emit(str(error))
            else:
                self._caught.emit(last is None)

    def _roll_back(self) -> None:
        transaction = self._session.transaction
        if transaction and transaction.is_open:
            transaction.cancel()
            self._tool_host.end_drag()

    def _refuse(self, reason: str) -> None:
        self._roll_back()
        self._session.say(reason)

    def _recover(self, new: bool) -> None:
        session = self._session
        try:
            self._roll_back()
        finally:
            kept = self._autosave.flush()
            if not new:
                session.say("The same fault in Hexdesk happened again.")
            elif not self._telling:
                self._tell(kept)

    def _tell(self, kept: bool) -> None:
        if not self._session.document.modified:
            state = "You have no unsaved work, and can carry on."
        elif kept:
            state = "Your unsaved work is still here, and has a recovery copy. You can carry on."
        else:
            state = "Your unsaved work is still here, but no recovery copy could be written. Save it now."
        self._telling = True
        message(
            self._window,
            "Something went wrong in Hexdesk, and what it was doing may not have finished.",
            f"{state}\n\nIf you report this, please send {log_file()}",
            {"OK": lambda: setattr(self, "_telling", False)},
        )


def _log(error: BaseException) -> None:
    log = log_file()
    with suppress(OSError, BadInput):
        make_private(log.parent)
        if log.exists() and log.stat().st_size > _LONGEST_LOG:
            log.replace(log.with_suffix(".old.log"))
        with log.open("a", encoding="utf-8", errors="backslashreplace") as stream:
            setting = f"Hexdesk {version('hexdesk')}, Qt {qVersion()}, Python {platform.python_version()}"
            print(f"\n{datetime.now():%Y-%m-%d %H:%M:%S}  {setting}, {platform.platform()}", file=stream)
            traceback.print_exception(error, file=stream)
