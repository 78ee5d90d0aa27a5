"""The live view's web server, on a thread of its own. It reads only the players' feed."""

import asyncio
import errno
import logging
import os
import socket
import threading
from contextlib import suppress
from ipaddress import IPv4Address
from typing import Any

from tornado.httpserver import HTTPServer
from tornado.iostream import IOStream

from hexdesk.bundled import RESOURCES
from hexdesk.errors import BadInput, Refused
from hexdesk.export.atlas.page import live_page
from hexdesk.live.addresses import THIS_COMPUTER, network_addresses
from hexdesk.live.broadcast import Broadcast
from hexdesk.live.handlers import Site, application
from hexdesk.play.players_feed import Cue, PlayersFeed, ScreenContent

MAX_CONNECTIONS = 200  # leaves the process enough files to save with, where the limit is 256
_MAX_HEADER_BYTES = 16 * 1024
_IDLE_SECONDS = 5
_HEARTBEAT_SECONDS = 10  # a page that hears nothing for longer connects again

# Tornado warns of each malformed request, which the GM can do nothing about.
logging.getLogger("tornado.general").setLevel(logging.ERROR)


class LiveServer:
    """Listens from when it is made until `stop`. Its methods are for the thread that made it."""

    def __init__(self, feed: PlayersFeed, host: str, port: int, token: str) -> None:
        """`host` is an IPv4 address of this computer. Port 0 is any free one."""
        page = live_page((RESOURCES / "live" / "live.js").read_text("utf-8"))
        listener = _listen(host, port)
        self.host: str = host
        self.port: int = listener.getsockname()[1]
        self._broadcast = Broadcast()
        self._site = Site(token, page, self._broadcast)
        self._stopping = asyncio.Event()
        self._loop = asyncio.SelectorEventLoop()
        # A daemon, so that a process which ends without `stop` does not go on listening.
        arguments = self._loop, self._site, listener, self._stopping
        self._thread = threading.Thread(target=_run, args=arguments, name="live view", daemon=True)
        self._thread.start()
        self._feed = feed
        feed.content_readers.append(self._show)
        feed.cue_readers.append(self._give_cue)

    @property
    def url(self) -> str:
        """The address for players to open."""
        host = self.host
        if IPv4Address(host).is_unspecified:
            host = next((each.host for each in network_addresses()), THIS_COMPUTER)
        return f"http://{host}:{self.port}/{self._site.token}/"

    @property
    def viewer_count(self) -> int:
        return len(self._broadcast.viewers)

    def replace_token(self, token: str) -> None:
        """Shuts out whoever has only the old one, including those who are watching."""
        self._site.token = token
        self._loop.call_soon_threadsafe(self._broadcast.disconnect_all)

    def stop(self) -> None:
        """Returns once the port and every connection are closed."""
        self._feed.content_readers.remove(self._show)
        self._feed.cue_readers.remove(self._give_cue)
        self._loop.call_soon_threadsafe(self._stopping.set)
        self._thread.join()

    def _show(self, content: ScreenContent) -> None:
        self._loop.call_soon_threadsafe(self._broadcast.show, content)

    def _give_cue(self, cue: Cue) -> None:
        self._loop.call_soon_threadsafe(self._broadcast.give_cue, cue)


def _run(
    loop: asyncio.AbstractEventLoop, site: Site, listener: socket.socket, stopping: asyncio.Event
) -> None:
    with asyncio.Runner(loop_factory=lambda: loop) as runner:
        runner.run(_serve(site, listener, stopping))


async def _serve(site: Site, listener: socket.socket, stopping: asyncio.Event) -> None:
    server = _LimitedServer(
        application(site),
        max_header_size=_MAX_HEADER_BYTES,
        max_body_size=0,
        max_buffer_size=4 * _MAX_HEADER_BYTES,
        idle_connection_timeout=_IDLE_SECONDS,
        body_timeout=_IDLE_SECONDS,
    )
    server.add_socket(listener)
    while not stopping.is_set():
        site.broadcast.send_event(b"{}")
        with suppress(TimeoutError):
            await asyncio.wait_for(stopping.wait(), _HEARTBEAT_SECONDS)
    server.stop()
    site.broadcast.close()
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


def _listen(host: str, port: int) -> socket.socket:
    try:
        IPv4Address(host)  # a name would have to be looked up on the network
    except ValueError:
        raise BadInput(f"“{host}” is not an address such as 192.168.1.20.") from None
    try:
        listener = socket.create_server((host, port))
    except OSError as error:
        reasons: dict[int | None, str] = {
            errno.EADDRINUSE: f"Port {port} is in use, perhaps by another Hexdesk. Choose another port.",
            errno.EADDRNOTAVAIL: f"This computer does not have the address {host}. Is it on that network?",
            errno.EACCES: f"The system does not let Hexdesk use port {port}. Choose another, above 1023.",
        }
        other = f"Hexdesk could not listen on {host}, port {port}: {os.strerror(error.errno or 0)}."
        raise Refused(reasons.get(error.errno, other)) from error
    listener.setblocking(False)
    return listener
