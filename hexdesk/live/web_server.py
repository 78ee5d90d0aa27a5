"""The web server, on a thread of its own in the live view's process."""

import asyncio
import logging
import socket
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from tornado.httpserver import HTTPServer
from tornado.iostream import IOStream

from hexdesk.bundled import RESOURCES
from hexdesk.export.atlas.page import live_page
from hexdesk.live.broadcast import Broadcast
from hexdesk.live.handlers import Served, application
from hexdesk.play.players_feed import Cue, ScreenContent

MAX_CONNECTIONS = 200  # some systems let a process open only 256 files
_MAX_HEADER_BYTES = 16 * 1024
_IDLE_SECONDS = 5
_HEARTBEAT_SECONDS = 10  # a page that hears nothing for much longer connects again

# Tornado warns of each malformed request, which the GM can do nothing about.
logging.getLogger("tornado.general").setLevel(logging.ERROR)


class WebServer:
    """Answers on a listening socket from when it is made until `stop`."""

    def __init__(self, listener: socket.socket, token: str, report_viewers: Callable[[int], object]) -> None:
        listener.setblocking(False)
        self._broadcast = Broadcast(report_viewers)
        page = live_page((RESOURCES / "live" / "live.js").read_text("utf-8"))
        self._served = Served(token, page, self._broadcast)
        self._stopping = asyncio.Event()
        self._loop = asyncio.SelectorEventLoop()
        self._thread = threading.Thread(target=self._run, args=[listener], name="web server")
        self._thread.start()

    def show(self, content: ScreenContent) -> None:
        self._loop.call_soon_threadsafe(self._broadcast.show, content)

    def give_cue(self, cue: Cue) -> None:
        self._loop.call_soon_threadsafe(self._broadcast.give_cue, cue)

    def replace_token(self, token: str) -> None:
        self._served.token = token
        self._loop.call_soon_threadsafe(self._broadcast.disconnect_all)

    def stop(self) -> None:
        self._loop.call_soon_threadsafe(self._stopping.set)
        self._thread.join()

    def _run(self, listener: socket.socket) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve(listener))

    async def _serve(self, listener: socket.socket) -> None:
        server = _LimitedServer(
            application(self._served),
            max_header_size=_MAX_HEADER_BYTES,
            max_body_size=0,
            max_buffer_size=4 * _MAX_HEADER_BYTES,
            idle_connection_timeout=_IDLE_SECONDS,
            body_timeout=_IDLE_SECONDS,
        )
        server.add_socket(listener)
        while not self._stopping.is_set():
            self._broadcast.send_event(b"{}")
            with suppress(TimeoutError):
                await asyncio.wait_for(self._stopping.wait(), _HEARTBEAT_SECONDS)
        server.stop()
        self._broadcast.close()
        server.close_streams()
        # With their connections gone, the handlers end by themselves.
        if handlers := asyncio.all_tasks() - {asyncio.current_task()}:
            await asyncio.wait(handlers, timeout=1)


class _LimitedServer(HTTPServer):
    """Holds no more than `MAX_CONNECTIONS`, sockets included."""

    _streams: tuple[IOStream, ...] = ()

    def handle_stream(self, stream: IOStream, address: tuple[Any, ...]) -> None:
        self._streams = tuple(each for each in self._streams if not each.closed())
        if len(self._streams) >= MAX_CONNECTIONS:
            stream.close()
        else:
            self._streams += (stream,)
            super().handle_stream(stream, address)

    def close_streams(self) -> None:
        for stream in self._streams:
            stream.close()
