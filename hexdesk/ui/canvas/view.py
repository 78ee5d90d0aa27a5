"""The GM's interactive map widget."""

import math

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

from hexdesk.interpreter_tuning import pausing_workers
from hexdesk.ui.canvas.viewport import MapViewport

_ZOOM_PER_NOTCH = 1.2
ARROW_PIXELS = 80
ARROWS = {
    Qt.Key.Key_Left: QPoint(-1, 0),
    Qt.Key.Key_Right: QPoint(1, 0),
    Qt.Key.Key_Up: QPoint(0, -1),
    Qt.Key.Key_Down: QPoint(0, 1),
}


def wheel_zoom(event: QWheelEvent) -> float | None:
    """The factor that a wheel event zooms by, or None if it pans."""
    angle = event.angleDelta()
    # Some systems call every mouse a touchpad, but only a wheel turns by whole notches.
    is_touchpad = event.phase() != Qt.ScrollPhase.NoScrollPhase or (
        event.deviceType() == QInputDevice.DeviceType.TouchPad and angle.y() % 120 != 0
    )
    # Windows reports a pinch as the wheel with Ctrl held.
    if event.modifiers() & Qt.KeyboardModifier.ControlModifier or not (is_touchpad or angle.x()):
        return math.pow(_ZOOM_PER_NOTCH, angle.y() / 120)
    return None


def wheel_pan(event: QWheelEvent) -> QPoint:
    """The pixels that a wheel event pans by, if it does not zoom."""
    return -(event.angleDelta() if event.pixelDelta().isNull() else event.pixelDelta())


class MapView(MapViewport):
    """A map viewport that zooms and pans on input, and emits all other input as signals for the tools."""

    pressed = Signal(QMouseEvent)
    double_clicked = Signal(QMouseEvent)
    moved = Signal(QMouseEvent)
    released = Signal(QMouseEvent)
    left = Signal()
    key_pressed = Signal(QKeyEvent)

    def __init__(self) -> None:
        super().__init__()
        self._space_held = False
        self._pan_drag: tuple[Qt.MouseButton, QPoint] | None = None  # the button, and its last position
        self._tool_cursor: QCursor | None = None
        self.viewport().setMouseTracking(True)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QNativeGestureEvent):
            if event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
                self.zoom_by(1 + event.value(), event.position())
            return True
        if event.type() == QEvent.Type.Leave:
            self.left.emit()
        with pausing_workers():
            return super().viewportEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if factor := wheel_zoom(event):
            self.zoom_by(factor, event.position())
        else:
            self._pan(wheel_pan(event))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if not self._start_pan_drag(event):
            self.pressed.emit(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if not self._start_pan_drag(event):
            self.double_clicked.emit(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pan_drag and event.buttons() & self._pan_drag[0]:
            button, last = self._pan_drag
            self._pan_drag = button, event.position().toPoint()
            self._pan(last - self._pan_drag[1])
            return
        if self._pan_drag:  # something else took the release
            self._pan_drag = None
            self._update_cursor()
        self.moved.emit(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._pan_drag and event.button() == self._pan_drag[0]:
            self._pan_drag = None
            self._update_cursor()
        else:
            self.released.emit(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if key == Qt.Key.Key_Space:
            self._space_held = True
            self._update_cursor()
        elif key in ARROWS and not event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier:
            self._pan(ARROWS[key] * ARROW_PIXELS)
        else:
            self.key_pressed.emit(event)

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and not event.isAutoRepeat():
            self._space_held = False
            self._update_cursor()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._space_held = False
        self._update_cursor()
        super().focusOutEvent(event)

    def _start_pan_drag(self, event: QMouseEvent) -> bool:
        """Starts a pan if the press is of the middle button, or of the left with Space held."""
        self._refit = None
        button = event.button()
        if button != Qt.MouseButton.MiddleButton and not (
            self._space_held and button == Qt.MouseButton.LeftButton
        ):
            return False
        self._pan_drag = button, event.position().toPoint()
        self._update_cursor()
        return True

    def _update_cursor(self) -> None:
        """Shows a hand for panning, and restores the tool's cursor afterwards."""
        viewport = self.viewport()
        if self._pan_drag or self._space_held:
            if self._tool_cursor is None:
                self._tool_cursor = viewport.cursor()
            viewport.setCursor(
                Qt.CursorShape.ClosedHandCursor if self._pan_drag else Qt.CursorShape.OpenHandCursor
            )
        elif self._tool_cursor is not None:
            viewport.setCursor(self._tool_cursor)
            self._tool_cursor = None
