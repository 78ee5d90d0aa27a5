"""Clients of a live view that the test has started on the loopback address."""

import asyncio
import http.client
import json
import re
import socket
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

import websocket

from hexdesk.live.server import listen
from hexdesk.live.web_server import WebServer
from hexdesk.play.players_feed import PlayersFeed
from hexdesk.ui.core.preload_qt import preload_qt

LOOPBACK = "127.0.0.1"
TOKEN = "a2" * 13
MARK = b'{"mark":1}'


class Reply(NamedTuple):
    status: int
    headers: dict[str, str]  # without the date
    body: bytes


def connect(url, receive_buffer=None):
    address = urlsplit(url)
    assert address.hostname == LOOPBACK
    connection = socket.socket()
    if receive_buffer:
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, receive_buffer)
    connection.settimeout(30)
    try:
        connection.connect((LOOPBACK, address.port))
    except OSError:
        connection.close()
        raise
    return connection


def fetch(url, path="", method="GET"):
    """`path` is sent just as it is, after the URL's own unless it starts with a slash."""
    with closing(http.client.HTTPConnection(LOOPBACK)) as client:
        client.sock = connect(url)
        client.request(method, path if path.startswith("/") else urlsplit(url).path + path)
        reply = client.getresponse()
        headers = {name: value for name, value in reply.getheaders() if name != "Date"}
        return Reply(reply.status, headers, reply.read())


def patched(target, patch):
    if not isinstance(patch, dict):
        return patch
    result = dict(target) if isinstance(target, dict) else {}
    for key, value in patch.items():
        if value is None:
            del result[key]
        else:
            result[key] = patched(result.get(key), value)
    return result


class Viewer:
    """A page's socket, with the state that its messages add up to."""

    def __init__(self, url, receive_buffer=None, **options):
        self.state = None
        connection = connect(url, receive_buffer)
        try:
            feed_url = url.replace("http", "ws", 1) + "feed"
            self.socket = websocket.create_connection(
                feed_url, socket=connection, skip_utf8_validation=True, **options
            )
        except Exception:
            connection.close()
            raise

    def receive(self):
        """The next message that is not a heartbeat, or b"" once the server has closed the socket."""
        while True:
            kind, data = self.socket.recv_data()
            if kind == websocket.ABNF.OPCODE_CLOSE:
                return b""
            message = json.loads(data)
            self.state = patched(message.get("state", self.state), message.get("patch", {}))
            if message:
                return data

    def wait_for(self, text):
        while text not in self.text:
            assert self.receive()

    @property
    def text(self):
        return json.dumps(self.state, ensure_ascii=False)

    @property
    def picture_names(self):
        return sorted(set(re.findall(r"[a-z0-9-]+\.webp", self.text)))

    def close(self):
        self.socket.shutdown()


class Table:
    """A feed, joined straight to a web server in the test's own process."""

    def __init__(self):
        preload_qt()
        listener = listen(LOOPBACK, 0)
        self.port = listener.getsockname()[1]
        self.url = f"http://{LOOPBACK}:{self.port}/{TOKEN}/"
        self.viewers, self.viewer_counts = [], []
        self.server = WebServer(listener, TOKEN, self.viewer_counts.append)
        self.feed = PlayersFeed()
        self.feed.content_readers.append(self.server.show)
        self.feed.cue_readers.append(self.server.give_cue)

    def show(self, campaign, assets=Path(), **options):
        self.feed.options = self.feed.options._replace(**options)
        self.feed.set_campaign(campaign, assets)
        self.feed.publish()
        wait_until_sent(self.server)

    def join(self, **options):
        """A viewer that has had its first message."""
        viewer = Viewer(self.url, **options)
        self.viewers.append(viewer)
        viewer.receive()
        return viewer

    def news_for(self, viewer):
        """Every message that has been sent to the viewer since it last read."""
        wait_until_sent(self.server, MARK)
        return list(iter(viewer.receive, MARK))


def wait_until_sent(server, then_send=None):
    async def wait():
        if building := server._broadcast._building:
            await building
        await asyncio.sleep(0.01)
        if then_send:
            server._broadcast.send_event(then_send)

    asyncio.run_coroutine_threadsafe(wait(), server._loop).result(60)


@contextmanager
def serving():
    table = Table()
    try:
        yield table
    finally:
        for viewer in table.viewers:
            viewer.close()
        table.server.stop()
