"""The process that serves the live view. It never has the GM's campaign, and ends with the GM's process."""

import pickle
import signal
import socket
from contextlib import suppress
from ctypes import c_int
from functools import partial
from multiprocessing.connection import Connection

from hexdesk.export.start_qt import start_qt
from hexdesk.live.record_patch import patched
from hexdesk.play.players_feed import ScreenContent


def serve(listener: socket.socket, token: str, messages: Connection, viewer_count: c_int) -> None:
    """Passes on what `LiveServer` sends. `viewer_count` is shared with that."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the GM's process to answer
    from hexdesk.live.web_server import WebServer  # which the GM's process has no need to load

    start_qt()
    server = WebServer(listener, token, partial(setattr, viewer_count, "value"))
    content = ScreenContent()
    try:
        with suppress(EOFError, OSError):
            while True:
                match pickle.loads(messages.recv_bytes()):
                    case "patch", patch:
                        content = patched(content, patch)
                        server.show(content)
                    case "blank", _:
                        server.show(ScreenContent())
                    case "cue", cue:
                        server.give_cue(cue)
                    case "token", token:
                        server.replace_token(token)
    finally:
        server.stop()
