"""Preloads Qt. PySide makes each class and enum on first use, and crashes if two threads do so at once."""

from functools import cache

from PySide6 import QtCore, QtGui


@cache
def preload_qt() -> None:
    """Call it before another thread uses Qt. It takes several frames, so not while starting up."""
    for namespace in (QtCore, QtGui, QtCore.Qt):
        for name in dir(namespace):
            getattr(namespace, name)
