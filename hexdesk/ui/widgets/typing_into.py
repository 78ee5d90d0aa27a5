"""Passing on keys that were pressed before their field had the keyboard."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication


def type_into_focus(text: str) -> None:
    """Types into the field that has just been given the keyboard."""
    if field := QApplication.focusWidget():
        QApplication.sendEvent(
            field, QKeyEvent(QEvent.Type.KeyPress, 0, Qt.KeyboardModifier.NoModifier, text)
        )
