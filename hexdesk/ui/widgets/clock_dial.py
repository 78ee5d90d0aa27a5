"""A clock's segmented dial."""

from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QKeyEvent,
    QPainter,
    QPainterPath,
    QPaintEvent,
    QPen,
    QTransform,
)
from PySide6.QtWidgets import QAbstractButton, QApplication

_MAX_SPOKES = 24  # more would run together


class DialColours(NamedTuple):
    """The colours of a dial."""

    filled: QColor
    empty: QColor
    line: QColor


def paint_dial(painter: QPainter, disc: QRectF, filled: int, steps: int, colours: DialColours) -> None:
    """Fills clockwise from the top."""
    weight = max(1.2, disc.width() / 28)
    disc = disc.adjusted(weight / 2, weight / 2, -weight / 2, -weight / 2)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colours.empty)
    painter.drawEllipse(disc)
    wedge = QPainterPath(disc.center())
    wedge.arcTo(disc, 90, -360 * filled / steps)
    painter.fillPath(wedge, colours.filled)
    for step in range(steps if 1 < steps <= _MAX_SPOKES else 0):
        is_within_filled = 0 < step < filled or filled >= steps
        painter.setPen(QPen(colours.empty if is_within_filled else colours.line, weight * 0.75))
        spoke = QTransform().rotate(360 * step / steps).map(QPointF(0, -disc.height() / 2))
        painter.drawLine(disc.center(), disc.center() + spoke)
    painter.setPen(QPen(colours.line, weight))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawEllipse(disc)
    painter.restore()


class ClockDial(QAbstractButton):
    """A click, Space or + asks for one step more; a right-click, Shift+click or − for one less."""

    ticked = Signal(int)

    def __init__(self, lines: float = 1.6) -> None:
        """It is as high as this many lines of text."""
        super().__init__()
        self._filled, self._steps = 0, 1
        side = round(lines * self.fontMetrics().height())
        self.setFixedSize(side, side)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setToolTip("Click to fill a step. Right-click to take one back.")
        self.clicked.connect(self._on_clicked)

    def show_steps(self, filled: int, steps: int) -> None:
        if (filled, steps) != (self._filled, self._steps):
            self._filled, self._steps = filled, steps
            self.setAccessibleDescription(f"{filled} of {steps}")
            self.update()

    def _on_clicked(self) -> None:
        self.ticked.emit(-1 if Qt.KeyboardModifier.ShiftModifier in QApplication.keyboardModifiers() else 1)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.ticked.emit(-1)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text() in ("+", "-"):
            self.ticked.emit(1 if event.text() == "+" else -1)
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        palette, is_full = self.palette(), self._filled >= self._steps
        ink = (palette.brightText() if is_full else palette.link()).color()
        disc = QRectF(self.rect()).adjusted(2, 2, -2, -2)
        with QPainter(self) as painter:
            paint_dial(
                painter, disc, self._filled, self._steps, DialColours(ink, palette.base().color(), ink)
            )
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self.underMouse() and self.isEnabled():
                painter.setPen(QPen(ink, 2.5))
                painter.drawEllipse(disc)
            if self.hasFocus():
                painter.setPen(QPen(palette.text(), 1, Qt.PenStyle.DotLine))
                painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 4, 4)
