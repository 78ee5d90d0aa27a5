"""A layer of the scene that a function paints."""

from collections.abc import Callable

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QGraphicsItem, QGraphicsView, QStyleOptionGraphicsItem, QWidget

Paint = Callable[[QPainter, QRectF, float], None]

_EVERYWHERE = QRectF(-1e8, -1e8, 2e8, 2e8)


def update_around(view: QGraphicsView, rect: QRectF) -> None:
    """Paints a rectangle of the scene again, and as far round it as an outline reaches."""
    on_screen = view.viewportTransform().mapRect(rect).adjusted(-4, -4, 4, 4)
    view.viewport().update((on_screen & QRectF(view.viewport().rect())).toAlignedRect())


class Overlay(QGraphicsItem):
    """A graphics item that covers the whole scene and is painted by a callback.

    `paint` is given a painter in scene units, the rectangle in view and the view's scale factor.
    `has_content` says whether it would draw anything.
    """

    def __init__(self, paint: Paint, z: float, has_content: Callable[[], object]) -> None:
        super().__init__()
        self._paint, self._has_content = paint, has_content
        self._had_content = False  # when it was last painted
        self.setZValue(z)

    def refresh(self) -> None:
        """An update paints the whole view again, so it is left out while there is nothing to show."""
        if self._had_content or self._has_content():
            self.update()

    def boundingRect(self) -> QRectF:
        return _EVERYWHERE

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        self._had_content = bool(self._has_content())
        if not self._had_content:
            return
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        assert widget
        # The whole view, even when a part is repainted, since marks are spaced out over what is given.
        transform = painter.worldTransform()
        self._paint(painter, transform.inverted()[0].mapRect(QRectF(widget.rect())), transform.m11())
