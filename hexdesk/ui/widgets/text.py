"""Labels and tooltips, in which users' text stays text."""

import html

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget


def tooltip(text: str) -> str:
    """Tooltips cannot be told to take plain text."""
    return f"<qt>{html.escape(text)}</qt>".replace("\n", "<br>") if text else ""


def caption(text: str) -> str:
    """Users' text for a button or a menu, where "&" would mark a shortcut."""
    return text.replace("&", "&&")


def qt_length(text: str) -> int:
    """Qt counts in UTF-16 units, so an emoji is two."""
    return len(text.encode("utf-16-le", "replace")) // 2


def label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    """Plain text. The roles are those of the style sheet: heading, title, headline, quiet and so on."""
    made = QLabel(text)
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setProperty("role", role)
    made.setWordWrap(wrap)
    return made


def say(target: QLabel, text: str) -> None:
    """For a label that takes no room while it has nothing to say."""
    target.setText(text)
    target.setVisible(bool(text))


def set_role(widget: QWidget, role: str) -> None:
    """For a widget that is already in sight, whose look the style sheet has settled."""
    if widget.property("role") != role:
        widget.setProperty("role", role)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


class Elided(QLabel):
    """One line, which ends in an ellipsis sooner than ask for more room. Its tooltip then has all of it."""

    def __init__(self, role: str = "") -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("role", role)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def paintEvent(self, event: QPaintEvent) -> None:
        room = self.contentsRect()
        shown = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, room.width())
        self.setToolTip("" if shown == self.text() else tooltip(self.text()))
        with QPainter(self) as painter:
            painter.drawText(room, self.alignment() | Qt.TextFlag.TextSingleLine, shown)
