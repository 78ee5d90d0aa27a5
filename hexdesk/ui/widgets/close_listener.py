"""A signal for a window's closing."""

from PySide6.QtCore import QEvent, QObject, Signal
from PySide6.QtWidgets import QWidget


class CloseListener(QObject):
    """An event filter that signals when a window has closed. A close event does not: it can be refused."""

    closed = Signal()

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Hide and not event.spontaneous():  # minimising is spontaneous
            self.closed.emit()
        return False
