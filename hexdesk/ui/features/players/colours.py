"""The colours of the players' screen, which are the same in either theme."""

from PySide6.QtGui import QColor

LIGHT, DIM, GOLD = QColor("#f1ead8"), QColor("#39424e"), QColor("#d9b45b")
