"""The bar of a tool's options, above the map."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QPushButton, QWidget

from hexdesk.ui import widgets

DONE_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Escape)


def button(text: str, run: Callable[[], object]) -> QPushButton:
    """A button that leaves the focus with the map when it is clicked."""
    push_button = widgets.button(text, run)
    push_button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return push_button


class ToolOptionsBar(QWidget):
    """A row of controls, each labelled with its accessible name."""

    done = Signal()

    def __init__(self, controls: Iterable[QWidget]) -> None:
        super().__init__()
        row = widgets.row()
        self.setLayout(row)
        for control in controls:
            row.addSpacing(6)
            if name := control.accessibleName():
                title = widgets.label(name, "quiet")
                row.addWidget(title)
                title.setBuddy(control)
            row.addWidget(control)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in DONE_KEYS:
            self.done.emit()
        else:
            super().keyPressEvent(event)
