"""A passing message over the map, which interrupts nothing."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QWidget

from hexdesk.ui.widgets import later

_FROM_TOP = 54  # clear of the controls for the players’ screen


class Toast(QLabel):
    def __init__(self, over: QWidget) -> None:
        super().__init__(over)
        self._over = over
        self.setProperty("role", "toast")
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setWordWrap(True)
        self._timer = later(self, 0, self.hide)
        self.hide()

    def say(self, text: str) -> None:
        self.setText(text)
        self.ensurePolished()
        width = min(self.fontMetrics().horizontalAdvance(text) + 48, self._over.width() - 40, 620)
        self.resize(width, self.heightForWidth(width))
        self.move((self._over.width() - width) // 2, _FROM_TOP)
        self.show()
        self.raise_()
        self._timer.start(2500 + 45 * len(text))
