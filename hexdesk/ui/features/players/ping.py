"""The animation that points out a hex."""

from PySide6.QtCore import QPointF, QRectF, Qt, QVariantAnimation
from PySide6.QtGui import QPainter

from hexdesk.grid import ACROSS, Point
from hexdesk.render.core.shapes import pen
from hexdesk.render.core.style import with_opacity
from hexdesk.ui.canvas.viewport import MapViewport

_PULSES = 3
_PULSE_MS = 800


class Ping(QVariantAnimation):
    """Pulsing rings round a point on a map view."""

    def __init__(self, viewport: MapViewport) -> None:
        super().__init__(viewport)
        self._point = QPointF()
        self.setStartValue(0.0)
        self.setEndValue(float(_PULSES))
        self.setDuration(_PULSES * _PULSE_MS)
        overlay = viewport.add_overlay(self._paint, z=95)
        self.valueChanged.connect(lambda: overlay.update())

    def start_at(self, point: Point) -> None:
        self._point = QPointF(*point)
        self.stop()
        self.start()

    def _paint(self, painter: QPainter, exposed: QRectF, scale: float) -> None:
        if self.state() != QVariantAnimation.State.Running:
            return
        size, phase = max(ACROSS / 2, 18 / scale), self.currentValue() % 1
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for radius, opacity in ((size, 1), (size * (1 + 1.4 * phase), 1 - phase)):
            for colour, width in (("#2a2722", 8), ("#ffc933", 4)):
                painter.setPen(pen(with_opacity(colour, opacity), width / scale))
                painter.drawEllipse(self._point, radius, radius)
