"""A brief message over the map."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtWidgets import QLabel, QWidget

from hexdesk.ui.widgets import single_shot_timer

_FROM_TOP = 54  # clear of the controls for the players’ screen


class Toast(QLabel):
    """A label at the top of the map that shows a message for a few seconds, and takes no input."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._parent = parent
        self.setProperty("role", "toast")
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setWordWrap(True)
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._timer = single_shot_timer(self, 0, self.hide)
        self.hide()
        parent.installEventFilter(self)

    def show_message(self, text: str) -> None:
        self.setText(text)
        self.ensurePolished()
        self._reposition()
        self.show()
        self.raise_()
        self._timer.start(2500 + 45 * len(text))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._reposition()
        return False

    def _reposition(self) -> None:
        width = min(self.fontMetrics().horizontalAdvance(self.text()) + 48, self._parent.width() - 40, 620)
        self.resize(width, self.heightForWidth(width))
        self.move((self._parent.width() - width) // 2, _FROM_TOP)
