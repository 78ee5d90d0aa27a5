"""Warnings that stay for as long as their cause does. They go under the map, so that it does not shift."""

from collections.abc import Callable

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QFrame, QWidget

from hexdesk.ui.widgets import button, icon, label, row


class Notice(QFrame):
    """A warning bar, with a button that fixes the cause."""

    def __init__(
        self, name: str, button_text: str, run: Callable[[], object], icon_name: str = "alert-outline"
    ) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setProperty("role", "notice")
        self._icon = icon(icon_name)
        self._symbol, self._text = label(), label(wrap=True)
        self._draw_symbol()
        self.button = button(button_text, run)
        self._row = row(self._symbol, self._text, self.button)
        self.setLayout(self._row)
        self._row.setStretch(1, 1)
        self._row.setContentsMargins(10, 4, 6, 4)
        self.hide()

    def add_button(self, extra: QWidget) -> None:
        self._row.addWidget(extra)

    def warn(self, text: str) -> None:
        """Shows the text, or hides the bar if the text is empty."""
        self._text.setText(text)
        self.setVisible(bool(text))

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange:
            self._draw_symbol()

    def _draw_symbol(self) -> None:
        """In the theme's colour."""
        self._symbol.setPixmap(self._icon.pixmap(18))
