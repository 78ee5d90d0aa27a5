"""Draws a moon in its phase, the same way in both themes and on the players' screen."""

from collections.abc import Sequence
from math import cos, tau

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

_LIT, _DARK, _RIM = "#f6e7ae", "#39424e", "#857d68"


def paint_moon(painter: QPainter, disc: QRectF, age: float) -> None:
    """`age` is the share of its cycle: 0 is new, and 0.5 full. It waxes from the right."""
    limb_sweep = -180 if age <= 0.5 else 180
    bulge = cos(age * tau)  # above 0 for a crescent
    if age not in (0, 0.5):  # a small glyph must not look new or full a day early
        bulge *= 0.65
    inset = disc.width() * (1 - abs(bulge)) / 2
    lit = QPainterPath()
    lit.arcMoveTo(disc, 90)
    lit.arcTo(disc, 90, limb_sweep)
    lit.arcTo(disc.adjusted(inset, 0, -inset, 0), 270, -limb_sweep if bulge > 0 else limb_sweep)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(_DARK))
    painter.drawEllipse(disc)
    painter.fillPath(lit, QColor(_LIT))
    painter.setPen(QPen(QColor(_RIM), 1))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawEllipse(disc)
    painter.restore()


class MoonGlyphs(QWidget):
    """A row of moons, as high as a line of text. It is hidden while there are none."""

    def __init__(self) -> None:
        super().__init__()
        self._ages: list[float] = []
        self.hide()

    def show_ages(self, ages: Sequence[float]) -> None:
        if list(ages) != self._ages:
            self._ages = list(ages)
            side = self.fontMetrics().height()
            self.setFixedSize(side * len(ages), side)
            self.setVisible(bool(ages))
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        side = self.height()
        with QPainter(self) as painter:
            for index, age in enumerate(self._ages):
                paint_moon(painter, QRectF(index * side + 1.5, 1.5, side - 3, side - 3), age)
