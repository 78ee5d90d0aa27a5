"""A one-line field that can say what is wrong with its text."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QToolTip

from hexdesk.ui.widgets import plain_tooltip, set_role


class CheckedLineEdit(QLineEdit):
    """While the text is wrong, Enter says why, and does not go on to submit the last good value."""

    @property
    def has_problem(self) -> bool:
        return bool(self.property("role") == "wrong")

    def show_problem(self, problem: str) -> None:
        set_role(self, "wrong" if problem else "")
        self.setToolTip(plain_tooltip(problem))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.has_problem:
            self.selectAll()
            QToolTip.showText(self.mapToGlobal(self.rect().center()), self.toolTip(), self)
        else:
            super().keyPressEvent(event)
