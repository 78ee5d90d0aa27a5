"""Labels and tooltips that show users' text literally, never as markup."""

import html

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget


def plain_tooltip(text: str) -> str:
    """Text escaped as HTML, since Qt's tooltips have no plain-text mode."""
    return f"<qt>{html.escape(text)}</qt>".replace("\n", "<br>") if text else ""


def escape_mnemonics(text: str) -> str:
    """Text escaped for a button or a menu, where "&" would mark a mnemonic."""
    return text.replace("&", "&&")


def qt_length(text: str) -> int:
    """The text's length in UTF-16 units, as Qt counts it: an emoji is two."""
    return len(text.encode("utf-16-le", "replace")) // 2


def label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    """A plain-text label. The roles are those of the style sheet: heading, title, quiet and so on."""
    widget = QLabel(text)
    widget.setTextFormat(Qt.TextFormat.PlainText)
    widget.setProperty("role", role)
    widget.setWordWrap(wrap)
    return widget


def set_text_or_hide(target: QLabel, text: str) -> None:
    """Sets a label's text, and hides the label if the text is empty."""
    target.setText(text)
    target.setVisible(bool(text))


def set_role(widget: QWidget, role: str) -> None:
    """Changes the role of a widget that is already shown, and applies the style sheet again."""
    if widget.property("role") != role:
        widget.setProperty("role", role)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


class ElidedLabel(QLabel):
    """A one-line label that is cut short with an ellipsis if need be. Its tooltip then has the full text."""

    def __init__(self, role: str = "", cut: Qt.TextElideMode = Qt.TextElideMode.ElideRight) -> None:
        super().__init__()
        self._cut = cut
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("role", role)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def paintEvent(self, event: QPaintEvent) -> None:
        rect = self.contentsRect()
        shown = self.fontMetrics().elidedText(self.text(), self._cut, rect.width())
        self.setToolTip("" if shown == self.text() else plain_tooltip(self.text()))
        with QPainter(self) as painter:
            painter.drawText(rect, self.alignment() | Qt.TextFlag.TextSingleLine, shown)
