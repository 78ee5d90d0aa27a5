"""PySide makes each class and enum when it is first used, and crashes if two threads do so at once."""

from functools import cache

from PySide6 import QtCore, QtGui


@cache
def make_all_of_qt() -> None:
    """Before another thread uses Qt. It takes several frames' time, so not while starting up."""
    for holder in (QtCore, QtGui, QtCore.Qt):
        for name in dir(holder):
            getattr(holder, name)
