import os

from hexdesk.files.storage.app_dirs import data_folder
from hexdesk.live.access_token import current_token, new_token
from hexdesk.live.addresses import network_addresses
from tests.live.networks import set_interfaces


def test_the_home_network_comes_before_containers_vpns_and_public_addresses(monkeypatch):
    set_interfaces(
        monkeypatch,
        docker0="172.17.0.1",
        vboxnet0="192.168.56.1",
        modem="203.0.113.9",
        eth0="10.0.0.7",
        wlan0="192.168.1.20",
    )
    names = [each.interface for each in network_addresses()]
    assert names == ["wlan0", "eth0", "modem", "vboxnet0", "docker0"]


def test_an_interface_that_is_down_or_has_found_no_router_is_no_network(monkeypatch):
    set_interfaces(monkeypatch, down=["eth0"], eth0="192.168.1.20", wlan0="169.254.3.4")
    assert network_addresses() == []


def test_the_token_is_kept_in_private_until_it_is_replaced():
    first = current_token()
    assert len(first) == 26 and current_token() == first
    assert first != new_token() == current_token()
    assert os.name != "posix" or not (data_folder() / "live-view").stat().st_mode & 0o077


def test_a_damaged_token_is_not_used():
    current_token()
    (data_folder() / "live-view" / "token").write_bytes(b"abc\xff")
    assert len(current_token()) == 26
