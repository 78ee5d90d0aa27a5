"""The map's widget. It zooms and pans by itself, and hands all other input on as signals."""

from PySide6.QtCore import QEvent, QPoint, Qt, Signal
from PySide6.QtGui import (
    QCursor,
    QFocusEvent,
    QInputDevice,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QWheelEvent,
)

from hexdesk.ui.canvas.stage import Stage
from hexdesk.ui.jobs import right_of_way

_NOTCH = 1.2
_ARROW_PIXELS = 80
_ARROWS = {
    Qt.Key.Key_Left: QPoint(-1, 0),
    Qt.Key.Key_Right: QPoint(1, 0),
    Qt.Key.Key_Up: QPoint(0, -1),
    Qt.Key.Key_Down: QPoint(0, 1),
}


class MapView(Stage):
    pressed = Signal(QMouseEvent)
    double_clicked = Signal(QMouseEvent)
    moved = Signal(QMouseEvent)
    released = Signal(QMouseEvent)
    left = Signal()
    key_pressed = Signal(QKeyEvent)

    def __init__(self) -> None:
        super().__init__()
        self._space_held = False
        self._grip: tuple[Qt.MouseButton, QPoint] | None = None
        self._tool_cursor: QCursor | None = None
        self.viewport().setMouseTracking(True)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QNativeGestureEvent):
            if event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
                self.zoom_by(1 + event.value(), event.position())
            return True
        if event.type() == QEvent.Type.Leave:
            self.left.emit()
        with right_of_way():
            return super().viewportEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        turned = event.angleDelta()
        # Some systems call every mouse a touchpad, but only a wheel turns by whole notches.
        fingers = event.phase() != Qt.ScrollPhase.NoScrollPhase or (
            event.deviceType() == QInputDevice.DeviceType.TouchPad and turned.y() % 120 != 0
        )
        # Windows reports a pinch as the wheel with Ctrl held.
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier or not (fingers or turned.x()):
            self.zoom_by(_NOTCH ** (turned.y() / 120), event.position())
        else:
            self._pan(-(turned if event.pixelDelta().isNull() else event.pixelDelta()))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if not self._takes_grip(event):
            self.pressed.emit(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if not self._takes_grip(event):
            self.double_clicked.emit(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._grip and event.buttons() & self._grip[0]:
            button, last = self._grip
            self._grip = button, event.position().toPoint()
            self._pan(last - self._grip[1])
            return
        if self._grip:  # something else took the release
            self._grip = None
            self._show_hand()
        self.moved.emit(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._grip and event.button() == self._grip[0]:
            self._grip = None
            self._show_hand()
        else:
            self.released.emit(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if key == Qt.Key.Key_Space:
            self._space_held = True
            self._show_hand()
        elif key in _ARROWS and not event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier:
            self._pan(_ARROWS[key] * _ARROW_PIXELS)
        else:
            self.key_pressed.emit(event)

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and not event.isAutoRepeat():
            self._space_held = False
            self._show_hand()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._space_held = False
        self._show_hand()
        super().focusOutEvent(event)

    def _takes_grip(self, event: QMouseEvent) -> bool:
        self._refit = None
        button = event.button()
        if button != Qt.MouseButton.MiddleButton and not (
            self._space_held and button == Qt.MouseButton.LeftButton
        ):
            return False
        self._grip = button, event.position().toPoint()
        self._show_hand()
        return True

    def _show_hand(self) -> None:
        viewport = self.viewport()
        if self._grip or self._space_held:
            if self._tool_cursor is None:
                self._tool_cursor = viewport.cursor()
            viewport.setCursor(
                Qt.CursorShape.ClosedHandCursor if self._grip else Qt.CursorShape.OpenHandCursor
            )
        elif self._tool_cursor is not None:
            viewport.setCursor(self._tool_cursor)
            self._tool_cursor = None
