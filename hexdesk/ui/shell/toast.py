"""A brief message over the map."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtWidgets import QLabel, QWidget

from hexdesk.ui.widgets import single_shot_timer

_FROM_TOP = 54  # clear of the controls for the players’ screen
_MIN_ROOM = 240  # pixels of width


def _is_in_the_way(card: QWidget) -> bool:
    return card.isVisible() and card.y() < 2 * _FROM_TOP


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
        self.reposition()
        self.show()
        self.raise_()
        self._timer.start(2500 + 45 * len(text))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self.reposition()
        return False

    def reposition(self) -> None:
        """Keeps to the left of a card that floats over the map, or with no room there, to the map's foot."""
        cards = (each for each in self._parent.children() if each.property("role") == "floating")
        edges = [card.x() for card in cards if isinstance(card, QWidget) and _is_in_the_way(card)]
        beside = min(edges, default=self._parent.width())
        is_at_foot = bool(edges) and beside < _MIN_ROOM
        room = self._parent.width() if is_at_foot else beside
        width = min(self.fontMetrics().horizontalAdvance(self.text()) + 48, room - 40, 620)
        self.resize(width, self.heightForWidth(width))
        self.move((room - width) // 2, self._parent.height() - self.height() - 8 if is_at_foot else _FROM_TOP)
