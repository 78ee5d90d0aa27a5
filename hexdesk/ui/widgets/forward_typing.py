"""Forwards text that was typed before its field had the keyboard focus."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication


def type_into_focus(text: str) -> None:
    """Sends the text as a key press to the widget that has the focus."""
    if field := QApplication.focusWidget():
        QApplication.sendEvent(
            field, QKeyEvent(QEvent.Type.KeyPress, 0, Qt.KeyboardModifier.NoModifier, text)
        )
