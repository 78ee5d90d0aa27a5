"""Lets a list be searched by typing, though letters are the tools' shortcuts."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractItemView

from hexdesk.ui.widgets.choice_controls import is_letter


class TypeToSearch(QObject):
    """An event filter that keeps letters for a list while it has the focus."""

    def __init__(self, view: QAbstractItemView) -> None:
        super().__init__(view)
        view.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent) and is_letter(event):
            event.accept()
            return True
        return False
