"""A passing message over the map, which interrupts nothing."""

from PySide6.QtCore import QEvent, QObject, Qt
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
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._timer = later(self, 0, self.hide)
        self.hide()
        over.installEventFilter(self)

    def say(self, text: str) -> None:
        self.setText(text)
        self.ensurePolished()
        self._place()
        self.show()
        self.raise_()
        self._timer.start(2500 + 45 * len(text))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place()
        return False

    def _place(self) -> None:
        width = min(self.fontMetrics().horizontalAdvance(self.text()) + 48, self._over.width() - 40, 620)
        self.resize(width, self.heightForWidth(width))
        self.move((self._over.width() - width) // 2, _FROM_TOP)
