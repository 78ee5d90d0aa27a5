"""Sharing from the real window, on the loopback address."""

import socket

from tests.live.viewers import LOOPBACK


def free_port():
    with socket.create_server((LOOPBACK, 0)) as probe:
        return probe.getsockname()[1]


def share(gm):
    """Presses Share, closes the dialog and returns the address. The interfaces must be stand-ins."""
    gm.menu("Players", "Share")
    assert gm.find("Network").currentText() == "This computer only"
    gm.fill("Port", free_port())
    gm.button("Share")
    url = gm.find("Address").text()
    gm.button("Close")
    return url
