"""The controls of the bar above the map."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QPushButton, QWidget

from hexdesk.ui import widgets

DONE_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Escape)


def button(text: str, run: Callable[[], object]) -> QPushButton:
    """One that leaves the keyboard with the map."""
    made = widgets.button(text, run)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return made


class Bar(QWidget):
    """Controls in a row, each labelled with its accessible name."""

    done = Signal()

    def __init__(self, controls: Iterable[QWidget]) -> None:
        super().__init__()
        self.setLayout(row := widgets.row())
        for control in controls:
            row.addSpacing(6)
            if name := control.accessibleName():
                row.addWidget(title := widgets.label(name, "quiet"))
                title.setBuddy(control)
            row.addWidget(control)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in DONE_KEYS:
            self.done.emit()
        else:
            super().keyPressEvent(event)
