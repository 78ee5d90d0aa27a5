"""What the server refuses."""

import errno
import socket
from contextlib import ExitStack, suppress

import pytest
import websocket

from hexdesk.errors import BadInput, Refused
from hexdesk.live import web_server
from hexdesk.live.server import listen
from tests.live.viewers import LOOPBACK, TOKEN, Viewer, connect, fetch, serving
from tests.players.campaigns import grassland_campaign


def raw_reply(url, request):
    """b"" if the server hangs up."""
    with connect(url) as connection, suppress(ConnectionError):
        connection.sendall(request)
        return connection.recv(4096)
    return b""


def test_every_request_needs_the_token_and_all_refusals_look_alike(table):
    table.show(grassland_campaign())
    picture = f"pictures/{table.join().picture_names[0]}"
    assert fetch(table.url).status == fetch(table.url, picture).status == 200
    refusal = fetch(table.url, "/")
    assert refusal.status == 404 and b"Ask your GM" in refusal.body
    for wrong in ("", "x", TOKEN[:-1], TOKEN + "a", TOKEN.upper(), "%ff"):
        for path in ("", "feed", picture):
            assert fetch(table.url, f"/{wrong}/{path}?{TOKEN}") == refusal
    with pytest.raises(websocket.WebSocketBadStatusException, match="404"):
        Viewer(table.url.replace(TOKEN, "b3" * 13))


def test_no_path_reaches_a_file_or_a_folder(table, tmp_path):
    (tmp_path / "scan.webp").write_text("The GM's own.")
    table.show(grassland_campaign(), tmp_path)
    for path in (
        "..",
        "../",
        f"../{TOKEN}/",
        "pictures/",
        "pictures/scan.webp",
        "pictures/../scan.webp",
        "pictures/%2e%2e/scan.webp",
        "pictures/..%2fscan.webp",
        "pictures/..\\scan.webp",
        f"pictures/{tmp_path}/scan.webp",
        "live.js",
    ):
        assert fetch(table.url, path).status == 404, path


def test_the_address_works_without_its_last_slash(table):
    assert fetch(table.url, f"/{TOKEN}").headers["Location"] == f"/{TOKEN}/"


def test_it_only_reads(table):
    table.show(grassland_campaign())
    assert {fetch(table.url, method=each).status for each in ("POST", "PUT", "DELETE", "PATCH")} == {405}
    for message in ('{"state":{}}', "x" * 1000):
        viewer = table.join()
        viewer.socket.send(message)
        assert viewer.receive() == b""
    assert table.join().state["atlas"]


@pytest.mark.parametrize(
    "rest",
    [
        b"?" + b"x" * 100_000 + b" HTTP/1.1\r\nHost: x\r\n\r\n",
        b" HTTP/1.1\r\nHost: x\r\nCookie: " + b"x" * 100_000 + b"\r\n\r\n",
        b" HTTP/1.1\r\nHost: x\r\nContent-Length: 1000000000\r\n\r\n",
        b" HTTP/1.1\r\nHost: x\r\nTransfer-Encoding: chunked\r\n\r\nffffff\r\n",
        b"\xff\x00 nonsense\r\n\r\n",
    ],
    ids=["long address", "long header", "long body", "long chunk", "malformed"],
)
def test_an_oversized_or_malformed_request_is_refused(table, rest):
    assert raw_reply(table.url, f"GET /{TOKEN}/".encode() + rest)[:12] in (b"", b"HTTP/1.1 400")
    assert fetch(table.url).status == 200


def test_another_sites_page_cannot_open_the_socket(table):
    with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
        Viewer(table.url, origin="http://elsewhere.invalid")


def test_connections_past_the_limit_are_closed_and_viewers_keep_theirs(table, monkeypatch):
    monkeypatch.setattr(web_server, "MAX_CONNECTIONS", 3)
    viewer = table.join()
    with ExitStack() as stack:
        *_, last = (stack.enter_context(connect(table.url)) for _ in range(3))
        assert last.recv(1) == b""
        table.show(grassland_campaign())
        assert table.news_for(viewer)


def test_a_new_token_shuts_out_the_old_one_and_its_viewers(table):
    viewer = table.join()
    table.server.replace_token("b3" * 13)
    table.show(grassland_campaign())
    assert viewer.receive() == b"" and viewer.state == {}
    assert (fetch(table.url).status, fetch(table.url.replace(TOKEN, "b3" * 13)).status) == (404, 200)


def test_nothing_listens_after_stopping_and_the_port_can_be_used_again(qapp):
    with serving() as table:
        table.join()
    with pytest.raises(ConnectionRefusedError):
        connect(table.url)
    listen(LOOPBACK, table.port).close()


def test_a_port_in_use_is_named(table):
    with pytest.raises(Refused, match=f"Port {table.port} is in use"):
        listen(LOOPBACK, table.port)


def test_an_address_that_is_not_this_computers_is_named(monkeypatch):
    def refuse(address):
        raise OSError(errno.EADDRNOTAVAIL, "")

    monkeypatch.setattr(socket, "create_server", refuse)
    with pytest.raises(Refused, match=r"does not have the address 192\.168\.1\.20"):
        listen("192.168.1.20", 0)
    with pytest.raises(BadInput, match="“my-laptop” is not an address"):
        listen("my-laptop", 0)
