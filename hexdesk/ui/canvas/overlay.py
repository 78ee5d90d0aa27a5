"""A layer of the scene that a function paints."""

from collections.abc import Callable

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QGraphicsItem, QStyleOptionGraphicsItem, QWidget

Paint = Callable[[QPainter, QRectF, float], None]

_EVERYWHERE = QRectF(-1e8, -1e8, 2e8, 2e8)


class Overlay(QGraphicsItem):
    """A graphics item that covers the whole scene and is painted by a callback.

    `paint` is given a painter in scene units, the rectangle in view and the view's scale factor.
    """

    def __init__(self, paint: Paint, z: float) -> None:
        super().__init__()
        self._paint = paint
        self.setZValue(z)

    def boundingRect(self) -> QRectF:
        return _EVERYWHERE

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        assert widget
        # The whole view, even when a part is repainted, since marks are spaced out over what is given.
        transform = painter.worldTransform()
        self._paint(painter, transform.inverted()[0].mapRect(QRectF(widget.rect())), transform.m11())
