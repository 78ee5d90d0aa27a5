"""Runs the live view in a process of its own, which is sent only what comes out of the players' feed.

So viewers do not slow the GM's window, and a fault in the server does not take the window with it.
"""

import errno
import io
import logging
import multiprocessing
import os
import pickle
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from ctypes import c_int
from ipaddress import IPv4Address
from multiprocessing.connection import Connection
from typing import Any

from hexdesk.errors import BadInput, Refused
from hexdesk.interpreter_tuning import make_pause_point
from hexdesk.live.addresses import THIS_COMPUTER, network_addresses
from hexdesk.live.record_patch import record_patch
from hexdesk.live.server_process import serve
from hexdesk.play.players_feed import Cue, PlayersFeed, ScreenContent

STOPPED = "The live view has stopped unexpectedly."

_log = logging.getLogger(__name__)


class LiveServer:
    """Serves from when it is made until `stop`."""

    def __init__(self, feed: PlayersFeed, listener: socket.socket, token: str) -> None:
        """It takes over `listener`, which comes from `listen`."""
        self.host: str = listener.getsockname()[0]
        self.port: int = listener.getsockname()[1]
        self._feed, self._token = feed, token
        context = multiprocessing.get_context("spawn")  # a fork would copy the GM's campaign
        self._viewer_count = context.RawValue(c_int)
        receiving, sending = context.Pipe(duplex=False)
        arguments = listener, token, receiving, self._viewer_count
        self._process = context.Process(target=serve, args=arguments, daemon=True)
        with listener, receiving:
            self._process.start()
        self._sender, self._thread = _Sender(sending), ThreadPoolExecutor(1, "live view")
        feed.content_readers.append(self._show)
        feed.cue_readers.append(self._give_cue)

    @property
    def url(self) -> str:
        """The address for players to open."""
        host = self.host
        if IPv4Address(host).is_unspecified:
            host = next((each.host for each in network_addresses()), THIS_COMPUTER)
        return f"http://{host}:{self.port}/{self._token}/"

    @property
    def viewer_count(self) -> int:
        return self._viewer_count.value

    @property
    def is_running(self) -> bool:
        return self._process.is_alive()

    def replace_token(self, token: str) -> None:
        """Shuts out whoever has only the old one, including those who are watching."""
        self._token = token
        self._thread.submit(self._sender.send, "token", token)

    def stop(self) -> None:
        """Returns once the port and every connection are closed."""
        self._feed.content_readers.remove(self._show)
        self._feed.cue_readers.remove(self._give_cue)
        self._process.kill()  # it has nothing to save
        self._process.join()
        self._thread.shutdown(cancel_futures=True)
        self._sender.connection.close()

    def _show(self, content: ScreenContent) -> None:
        self._thread.submit(self._sender.send_content, content)

    def _give_cue(self, cue: Cue) -> None:
        self._thread.submit(self._sender.send, "cue", cue)


class _Sender:
    """Writes to the server's process. It is used on a thread, since that process may be slow to read."""

    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self._last = ScreenContent()  # kept through a blank screen, as the other process keeps it

    def send_content(self, content: ScreenContent) -> None:
        if content.view is None:
            self.send("blank")
            return
        try:
            self.send("patch", record_patch(self._last, content))
            self._last = content
        except Exception:
            _log.exception("The live view could not be brought up to date.")
            self.send("blank")  # the last content may show what the GM has just hidden

    def send(self, kind: str, value: object = None) -> None:
        stream = io.BytesIO()
        _PausingPickler(stream).dump((kind, value))
        with suppress(OSError):  # the process has ended, which `is_running` tells
            self.connection.send_bytes(stream.getvalue())


class _PausingPickler(pickle.Pickler):
    """Gives way to the window's frames. The plain one would hold the GIL for a whole campaign."""

    def __init__(self, stream: io.BytesIO) -> None:
        super().__init__(stream)
        self._pause_for_frames = make_pause_point()

    def reducer_override(self, value: object) -> Any:
        self._pause_for_frames()
        return NotImplemented


def listen(host: str, port: int) -> socket.socket:
    """Opens a port, or says plainly why not. `host` is an IPv4 address of this computer; port 0 is any."""
    try:
        IPv4Address(host)  # a name would have to be looked up on the network
    except ValueError:
        raise BadInput(f"“{host}” is not an address such as 192.168.1.20.") from None
    try:
        return socket.create_server((host, port))
    except OSError as error:
        reasons: dict[int | None, str] = {
            errno.EADDRINUSE: f"Port {port} is in use, perhaps by another Hexdesk. Choose another port.",
            errno.EADDRNOTAVAIL: f"This computer does not have the address {host}. Is it on that network?",
            errno.EACCES: f"The system does not let Hexdesk use port {port}. Choose another, above 1023.",
        }
        other = f"Hexdesk could not listen on {host}, port {port}: {os.strerror(error.errno or 0)}."
        raise Refused(reasons.get(error.errno, other)) from error
