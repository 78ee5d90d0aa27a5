"""A field over the map, for text that is typed when nothing takes text."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QFrame, QLineEdit, QWidget

from hexdesk.ui.widgets import column, label
from hexdesk.ui.widgets.tool_options import DONE_KEYS

_HINT = "Nothing is selected that takes this text, so it will not be kept. Esc closes the box."
_FROM_BOTTOM = 24  # pixels; messages appear at the top


class StrayTextBox(QFrame):
    """A floating field that catches stray typing, so that it triggers no shortcuts. The text is dropped."""

    def __init__(self, view: QWidget) -> None:
        super().__init__(view)
        self._view = view
        self._text = QLineEdit()
        self._text.setAccessibleName("Stray text")
        self.setProperty("role", "floating")
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        layout = column(self._text, label(_HINT, "quiet"))
        self.setLayout(layout)
        layout.setContentsMargins(6, 6, 6, 4)
        layout.setSpacing(3)
        self.hide()
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._on_focus_changed)

    def open_with(self, text: str) -> None:
        self._text.setText(text)
        self.adjustSize()
        self.move(
            max(0, (self._view.width() - self.width()) // 2),
            self._view.height() - self.height() - _FROM_BOTTOM,
        )
        self.show()
        self.raise_()
        self._text.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Passes no key on to the map."""
        if event.key() in DONE_KEYS:
            self._view.setFocus()

    def _on_focus_changed(self, old: QWidget | None, new: QWidget | None) -> None:
        if new and new is not self._text and new.window() is self.window():
            self.hide()
