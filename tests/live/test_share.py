"""The Share control, in the real window."""

import json
import socket
import subprocess
import sys
from contextlib import closing

import pytest
import segno
from msgspec.structs import replace
from PySide6.QtWidgets import QAbstractButton, QApplication

from hexdesk.model.party import PlayerPin
from hexdesk.ui.features.players.share_controller import ShareController
from tests.live.networks import set_interfaces
from tests.live.sharing import share
from tests.live.viewers import LOOPBACK, Viewer, connect, fetch
from tests.players.campaigns import grassland_campaign, half_explored, with_other_secrets


@pytest.fixture(autouse=True)
def no_network(monkeypatch):
    set_interfaces(monkeypatch)


def test_the_window_loads_no_server_until_it_shares():
    code = "import sys, hexdesk.ui.app; print(*{'tornado', 'segno', 'psutil'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout.strip() == b""


def test_it_is_off_until_share_is_pressed_and_ends_with_stop(gm):
    gm.open(grassland_campaign())
    gm.menu("Players", "Share")
    assert gm.window.findChild(ShareController).server is None
    assert "This computer is on no network" in gm.text()
    gm.button("Close")
    url = share(gm)
    assert fetch(url).status == 200
    viewer = Viewer(url)
    gm.wait_for(lambda: any(button.text() == "1 watching" for button in gm.visible(QAbstractButton)))
    gm.button("1 watching")
    assert "1 watching" in gm.text()
    gm.button("Copy the address")
    assert QApplication.clipboard().text() == url
    gm.button("Stop sharing")
    gm.button("Close")
    viewer.close()
    with pytest.raises(ConnectionRefusedError):
        connect(url)
    assert not any(button.text() == "Blank" for button in gm.visible(QAbstractButton))


def test_the_gms_secret_edits_send_nothing_and_a_new_mark_is_pointed_out(gm):
    gm.open(half_explored(1))
    screen, at = gm.window.player_screen, gm.session.party.at
    with closing(Viewer(share(gm))) as viewer:
        viewer.wait_for("Ana")
        gm.session.edit("Secrets", with_other_secrets(gm.campaign, 1))
        gm.wait_for(lambda: screen.is_up_to_date)
        screen.ping(at)  # which follows any change that is on its way
        ping = viewer.receive()
        assert list(json.loads(ping)) == ["ping"]
        pinned = replace(gm.campaign.parties[0], pins=(PlayerPin(at=at, text="Trolls"),))
        gm.session.edit("Pin", gm.campaign.with_party(pinned))
        gm.wait_for(lambda: screen.is_up_to_date)
        viewer.wait_for("Trolls")
        assert viewer.receive() == ping


def test_it_stops_with_the_window(gm):
    url = share(gm)
    gm.window.close()
    with pytest.raises(ConnectionRefusedError):
        connect(url)


def test_the_gm_is_told_if_the_servers_process_dies(gm):
    share(gm)
    controller = gm.window.findChild(ShareController)
    controller.server._process.kill()
    gm.wait_for(lambda: gm.dialog)
    assert "stopped unexpectedly" in gm.text() and controller.server is None
    gm.button("OK")


def test_the_address_is_kept_until_it_is_replaced_and_the_code_shows_it(gm):
    old = share(gm)
    gm.button("0 watching")
    gm.button("Stop sharing")
    gm.button("Share")
    assert gm.find("Address").text() == old
    gm.button("New address")
    gm.button("Replace")
    new, picture = gm.find("Address").text(), gm.find("QR code of the address").grab().toImage()
    gm.button("Close")
    gm.wait_for(lambda: (fetch(old).status, fetch(new).status) == (404, 200))
    modules = [[bool(each) for each in row] for row in segno.make_qr(new, error="m").matrix_iter()]
    size = picture.width() // len(modules)
    middles = range(picture.width() % len(modules) // 2 + size // 2, picture.width(), size)[: len(modules)]
    assert [[picture.pixelColor(x, y).black() == 255 for x in middles] for y in middles] == modules


def test_a_port_in_use_is_named_and_another_can_be_chosen(gm):
    gm.menu("Players", "Share")
    with socket.create_server((LOOPBACK, 0)) as taken:
        port = taken.getsockname()[1]
        gm.fill("Port", port)
        gm.button("Share")
        assert f"Port {port} is in use" in gm.text()
    gm.button("Share")
    assert f":{port}/" in gm.find("Address").text() and "in use" not in gm.text()
    gm.button("Close")


def test_the_home_network_is_offered_first_even_after_an_evening_without_one(gm, monkeypatch):
    share(gm)
    gm.button("0 watching")
    set_interfaces(monkeypatch, docker0="172.17.0.1", wlan0="192.168.1.20")
    gm.button("Stop sharing")
    assert gm.find("Network").currentText() == "wlan0 (192.168.1.20)" and "no network" not in gm.text()
    gm.button("Close")
