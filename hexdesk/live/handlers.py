"""The three things that the server answers: the page, its pictures and its socket. None reads a file."""

import asyncio
import secrets
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from tornado.web import Application, HTTPError, RequestHandler
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from hexdesk.export.atlas.page import Page
from hexdesk.live.broadcast import Broadcast

_PING_SECONDS = 10  # a device that does not answer within as long again is dropped
_MAX_QUEUED = 4  # messages for one page
_NOT_FOUND = "There is nothing at this address. Ask your GM for the current one."


@dataclass
class Served:
    """What the handlers share."""

    token: str
    page: Page
    broadcast: Broadcast


def application(served: Served) -> Application:
    return Application(
        [
            (r"/\w+/?", _PageHandler, {"served": served}),
            (r"/\w+/pictures/([a-z0-9-]+\.webp)", _PictureHandler, {"served": served}),
            (r"/\w+/feed", _FeedHandler, {"served": served}),
        ],
        default_handler_class=_NothingHandler,
        default_handler_args={"served": served},
        log_function=lambda handler: None,  # a log of requests would hold the token
        websocket_ping_interval=_PING_SECONDS,
        websocket_max_message_size=125,  # the longest control frame
    )


class _GuardedHandler(RequestHandler):
    """Refuses a request unless it only reads, and its path starts with the token."""

    SUPPORTED_METHODS = ("GET", "HEAD")

    def initialize(self, served: Served) -> None:
        self.served = served

    def set_default_headers(self) -> None:
        self.clear_header("Server")
        self.set_header("Cache-Control", "no-store")
        self.set_header("Referrer-Policy", "no-referrer")
        self.set_header("X-Content-Type-Options", "nosniff")

    def prepare(self) -> None:
        given = self.request.path.removeprefix("/").partition("/")[0]
        if not secrets.compare_digest(given.encode(), self.served.token.encode()):
            raise HTTPError(404)

    def write_error(self, status_code: int, **kwargs: Any) -> None:
        self.set_header("Content-Type", "text/plain; charset=utf-8")
        self.finish(_NOT_FOUND if status_code == 404 else "The live view does not answer that.")


class _NothingHandler(_GuardedHandler):
    def prepare(self) -> None:
        raise HTTPError(404)


class _PageHandler(_GuardedHandler):
    def get(self) -> None:
        if not self.request.path.endswith("/"):  # the page's own addresses are relative
            self.redirect(f"/{self.served.token}/")
            return
        self.set_header("Content-Security-Policy", self.served.page.policy)
        self.write(self.served.page.html)

    head = get


class _PictureHandler(_GuardedHandler):
    async def get(self, name: str) -> None:
        picture = await self.served.broadcast.picture(name)
        self.prepare()  # the token may have been replaced meanwhile
        if picture is None:
            raise HTTPError(404)
        self.set_header("Content-Type", "image/webp")
        self.set_header("Cache-Control", "private, max-age=86400, immutable")
        self.write(picture)


class _FeedHandler(_GuardedHandler, WebSocketHandler):
    """A page's socket. One that falls behind is passed over, and gets the whole state later."""

    _queued = 0  # messages that the network has not taken yet
    _missed_change = False

    def open(self, *args: str, **kwargs: str) -> None:
        self.set_nodelay(True)
        self.served.broadcast.add_viewer(self)

    def on_message(self, message: str | bytes) -> None:
        self.disconnect()  # pages only listen

    def on_close(self) -> None:
        self.served.broadcast.remove_viewer(self)

    def disconnect(self) -> None:
        self.served.broadcast.remove_viewer(self)
        self.close()

    @property
    def _is_behind(self) -> bool:
        return self._missed_change or self._queued >= _MAX_QUEUED

    def send_change(self, message: bytes) -> None:
        if self._is_behind:
            self._missed_change = True
        else:
            self._send(message)

    def send_event(self, message: bytes) -> None:
        if not self._is_behind:
            self._send(message)

    def _send(self, message: bytes) -> None:
        with suppress(WebSocketClosedError):
            self.write_message(message).add_done_callback(self._on_sent)
            self._queued += 1

    def _on_sent(self, sent: asyncio.Future[None]) -> None:
        self._queued -= 1
        is_open = not sent.cancelled() and sent.exception() is None and self in self.served.broadcast.viewers
        if is_open and self._missed_change and not self._queued:
            self._missed_change = False
            self._send(self.served.broadcast.whole_state())
