"""A stand-in for this computer's list of interfaces."""

import socket
from types import SimpleNamespace

import psutil


def set_interfaces(monkeypatch, down=(), **hosts):
    hosts = {"lo": "127.0.0.1"} | hosts
    addresses = {
        name: [
            SimpleNamespace(family=socket.AF_INET6, address="fe80::1"),
            SimpleNamespace(family=socket.AF_INET, address=host),
        ]
        for name, host in hosts.items()
    }
    statuses = {name: SimpleNamespace(isup=name not in down) for name in hosts}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: statuses)
