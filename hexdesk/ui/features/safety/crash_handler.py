"""The handling of uncaught exceptions."""

import platform
import sys
import threading
import time
import traceback
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QObject, Qt, Signal, qVersion
from PySide6.QtWidgets import QWidget

from hexdesk.errors import BadInput, HexdeskError
from hexdesk.files.storage.app_dirs import data_folder, make_private_folder
from hexdesk.ui.core.session import Session
from hexdesk.ui.features.safety.autosave import Autosave
from hexdesk.ui.shell.tool_host import ToolHost
from hexdesk.ui.widgets import message_box

_MAX_LOG_BYTES = 2**20
# A fault that repeats within this time is ignored, since one in painting would recur in every frame.
_REPEAT_SECONDS = 2


def log_file() -> Path:
    return data_folder() / "errors.log"


class CrashHandler(QObject):
    """The exception hook: it logs the error, rolls back the open edit, autosaves, and tells the GM."""

    # Queued, since the hook may run on any thread, or in the middle of painting.
    _caught = Signal(bool)
    _refused = Signal(str)

    def __init__(self, window: QWidget, session: Session, tool_host: ToolHost, autosave: Autosave) -> None:
        super().__init__(window)
        self._window = window
        self._session = session
        self._tool_host = tool_host
        self._autosave = autosave
        self._last_seen: dict[object, float] = {}
        self._message_open = False
        self._caught.connect(self._handle_fault, Qt.ConnectionType.QueuedConnection)
        self._refused.connect(self._handle_refusal, Qt.ConnectionType.QueuedConnection)

    def install(self) -> None:
        sys.excepthook = self._hook
        threading.excepthook = lambda args: self._hook(
            args.exc_type, args.exc_value or args.exc_type(), args.exc_traceback
        )

    def _hook(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        # The frames may hold a QPainter, and Qt crashes if that outlives its paint event.
        traceback.clear_frames(trace)
        stack = [(frame.f_code, line) for frame, line in traceback.walk_tb(trace)]
        innermost = stack[-1] if stack else None
        fault = (kind, innermost)
        now, last = time.monotonic(), self._last_seen.get(fault)
        self._last_seen[fault] = now
        if last is not None and now - last < _REPEAT_SECONDS:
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

    def _handle_refusal(self, reason: str) -> None:
        self._roll_back()
        self._session.show_message(reason)

    def _handle_fault(self, is_first: bool) -> None:
        session = self._session
        try:
            self._roll_back()
        finally:
            autosaved = self._autosave.flush()
            if not is_first:
                session.show_message("The same fault in Hexdesk happened again.")
            elif not self._message_open:
                self._show_message(autosaved)

    def _show_message(self, autosaved: bool) -> None:
        if not self._session.document.modified:
            state = "You have no unsaved work, and can carry on."
        elif autosaved:
            state = "Your unsaved work is still here, and has a recovery copy. You can carry on."
        else:
            state = "Your unsaved work is still here, but no recovery copy could be written. Save it now."

        def on_closed() -> None:
            self._message_open = False

        self._message_open = True
        message_box(
            self._window,
            "Something went wrong in Hexdesk, and what it was doing may not have finished.",
            f"{state}\n\nIf you report this, please send {log_file()}",
            {"OK": on_closed},
        )


def _log(error: BaseException) -> None:
    from importlib.metadata import version  # slow to import, so not at start-up

    log = log_file()
    with suppress(OSError, BadInput):
        make_private_folder(log.parent)
        if log.exists() and log.stat().st_size > _MAX_LOG_BYTES:
            log.replace(log.with_suffix(".old.log"))
        with log.open("a", encoding="utf-8", errors="backslashreplace") as stream:
            versions = f"Hexdesk {version('hexdesk')}, Qt {qVersion()}, Python {platform.python_version()}"
            print(f"\n{datetime.now():%Y-%m-%d %H:%M:%S}  {versions}, {platform.platform()}", file=stream)
            traceback.print_exception(error, file=stream)
