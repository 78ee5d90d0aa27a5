"""A button that looks like a link."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy

from hexdesk.ui.widgets.text import escape_mnemonics


class LinkButton(QAbstractButton):
    """One line of plain text in the links' colour, cut short with an ellipsis if need be."""

    def __init__(self, text: str = "") -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        self.show_text(text)

    def show_text(self, text: str) -> None:
        self.setText(escape_mnemonics(text))
        self.setAccessibleName(text)

    def sizeHint(self) -> QSize:
        metrics = self.fontMetrics()
        return QSize(metrics.horizontalAdvance(self.accessibleName()) + 3, metrics.height() + 2)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint().boundedTo(QSize(2 * self.fontMetrics().height(), self.sizeHint().height()))

    def paintEvent(self, event: QPaintEvent) -> None:
        font = self.font()
        font.setUnderline(self.underMouse() or self.hasFocus())
        shown = self.fontMetrics().elidedText(
            self.accessibleName(), Qt.TextElideMode.ElideRight, self.width()
        )
        with QPainter(self) as painter:
            painter.setFont(font)
            painter.setPen(self.palette().link().color())
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine, shown)
