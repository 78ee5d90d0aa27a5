"""Warnings that stay for as long as their cause does. They go under the map, so that it does not shift."""

from collections.abc import Callable

from PySide6.QtWidgets import QFrame

from hexdesk.ui.widgets import button, icon, label, row


class Notice(QFrame):
    """One warning, with the button that puts it right."""

    def __init__(self, name: str, remedy: str, run: Callable[[], object]) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setProperty("role", "notice")
        symbol, self._text = label(), label(wrap=True)
        symbol.setPixmap(icon("alert-outline").pixmap(18))
        self.setLayout(layout := row(symbol, self._text, button(remedy, run)))
        layout.setStretch(1, 1)
        layout.setContentsMargins(10, 4, 6, 4)
        self.hide()

    def warn(self, text: str) -> None:
        """With no text, it goes away."""
        self._text.setText(text)
        self.setVisible(bool(text))
