"""A layer of the scene that a function paints."""

from collections.abc import Callable

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QGraphicsItem, QStyleOptionGraphicsItem, QWidget

Paint = Callable[[QPainter, QRectF, float], None]

_EVERYWHERE = QRectF(-1e8, -1e8, 2e8, 2e8)


class Overlay(QGraphicsItem):
    """A graphics item that covers the whole scene and is painted by a callback.

    `paint` is given a painter in scene units, the exposed rectangle and the view's scale factor.
    """

    def __init__(self, paint: Paint, z: float) -> None:
        super().__init__()
        self._paint = paint
        self.setZValue(z)
        self.setFlag(QGraphicsItem.GraphicsItemFlag.ItemUsesExtendedStyleOption)

    def boundingRect(self) -> QRectF:
        return _EVERYWHERE

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        exposed: QRectF = option.exposedRect  # type: ignore[attr-defined]
        self._paint(painter, exposed, painter.worldTransform().m11())
