"""This computer's addresses, read from its own list of interfaces. Nothing is sent to find them."""

import socket
from ipaddress import IPv4Address, IPv4Network
from typing import NamedTuple

import psutil

USUAL_PORT = 8437
THIS_COMPUTER = "127.0.0.1"
NO_NETWORK = "This computer is on no network. Join the players’ Wi-Fi, or start a hotspot."

# The ranges that routers hand out, the commonest at home first.
_LOCAL_RANGES = tuple(map(IPv4Network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))
# How the names of containers', virtual machines' and VPNs' interfaces begin. Phones seldom reach those.
_VIRTUAL_NAMES = (
    *("docker", "br-", "veth", "virbr", "lxc", "lxd", "podman"),
    *("vmnet", "vmware", "vbox", "virtualbox"),
    *("tun", "utun", "tap", "wg", "tailscale", "zt"),
)


class NetworkAddress(NamedTuple):
    """An address of this computer, and the name of the interface that has it."""

    host: str
    interface: str


def network_addresses() -> list[NetworkAddress]:
    """The IPv4 addresses that other devices may reach, the likeliest first."""
    working = {name for name, status in psutil.net_if_stats().items() if status.isup}
    found = (
        NetworkAddress(entry.address, name)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in working and entry.family == socket.AF_INET and _is_reachable(IPv4Address(entry.address))
    )
    return sorted(found, key=_rank)


def _is_reachable(address: IPv4Address) -> bool:
    """An interface gives itself a link-local address when no router has answered it."""
    return not (address.is_loopback or address.is_link_local)


def _rank(address: NetworkAddress) -> tuple[bool, int]:
    ranges = (index for index, each in enumerate(_LOCAL_RANGES) if IPv4Address(address.host) in each)
    return address.interface.lower().startswith(_VIRTUAL_NAMES), next(ranges, len(_LOCAL_RANGES))
