"""The viewer's picture, which zooms and pans, and on which pins are placed and dragged."""

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import (
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QPainter,
    QPaintEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QWidget

from hexdesk.model.pins import Pin
from hexdesk.render.pictures import centred_fit, paint_pin, picture_image, pin_head, pin_name_rect, pin_point
from hexdesk.ui.canvas.view import ARROW_PIXELS, ARROWS, wheel_pan, wheel_zoom
from hexdesk.ui.features.pictures.controller import PictureController

ZOOM_STEP = 1.25
_MAX_ZOOM = 16.0  # times the size at which the whole picture fits
_MARGIN = 12
_NUDGE_PIXELS = 6
_BLANK_SHAPE = QSize(4, 3)
_Key, _Cursor = Qt.Key, Qt.CursorShape
_ZOOM_KEYS = {_Key.Key_Plus: ZOOM_STEP, _Key.Key_Equal: ZOOM_STEP, _Key.Key_Minus: 1 / ZOOM_STEP}


class PictureCanvas(QWidget):
    """A picture with its pins. Dragging a pin moves it, and dragging anywhere else pans."""

    def __init__(self, controller: PictureController) -> None:
        super().__init__()
        self._controller = controller
        self._zoom = 1.0
        self._middle = QPointF(0.5, 0.5)  # the point in the middle of the canvas, in shares of the picture
        self._pressed_at: QPointF | None = None  # until the pointer has moved far enough for a drag
        self._last_point: QPointF | None = None  # while a button is held
        self._grip: QPointF | None = None  # from the pointer to the tip of the pin that was pressed
        self.setAccessibleName("Picture")
        self.setStatusTip("Click a pin to read it, or drag it. Double-click adds one. The wheel zooms.")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)

    @property
    def picture_rect(self) -> QRectF:
        """Where the whole picture lies, in the canvas's pixels."""
        image = picture_image(self._controller.session.assets, self._controller.picture, 0)
        room = QRectF(self.rect()).adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN)
        size = centred_fit(image.size() if image else _BLANK_SHAPE, room).size() * self._zoom
        corner = room.center() - QPointF(self._middle.x() * size.width(), self._middle.y() * size.height())
        return QRectF(corner, size)

    def fit(self) -> None:
        self._zoom, self._middle = 1.0, QPointF(0.5, 0.5)
        self.update()

    def zoom_by(self, factor: float, about: QPointF | None = None) -> None:
        """Keeps what is under `about` where it is; by default the middle."""
        about = QRectF(self.rect()).center() if about is None else about
        self._middle = self._shares_at(about)
        self._zoom = min(max(self._zoom * factor, 0.5), _MAX_ZOOM)
        self._pan(QRectF(self.rect()).center() - about)

    def scroll_to_selected_pin(self) -> None:
        pin = self._controller.pin
        if pin and not QRectF(self.rect()).contains(pin_point(pin, self.picture_rect)):
            self._middle = QPointF(pin.x, pin.y)
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        controller = self._controller
        if not controller.is_open:
            return
        rect = self.picture_rect
        pixels = max(rect.width(), rect.height()) * self.devicePixelRatioF()
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), self.palette().alternateBase())
            if image := picture_image(controller.session.assets, controller.picture, pixels):
                painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
                painter.drawImage(rect, image)
            else:
                self._paint_blank_sheet(painter, rect)
            for index, pin in self._pins_bottom_first():
                is_selected = index == controller.selected
                paint_pin(painter, pin, rect, self._pin_size, controller.is_known(pin), is_selected)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QNativeGestureEvent):
            if event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
                self.zoom_by(1 + event.value(), event.position())
            return True
        return super().event(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if factor := wheel_zoom(event):
            self.zoom_by(factor, event.position())
        else:
            self._pan(QPointF(wheel_pan(event)))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = self._pressed_at = self._last_point = event.position()
        index = self._pin_at(point) if event.button() == Qt.MouseButton.LeftButton else None
        self._grip = None
        if index is not None:
            self._controller.select(index)
            self._grip = pin_point(self._controller.site.pins[index], self.picture_rect) - point

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position()
        if self._last_point is None or not event.buttons():
            self._show_cursor(point)
            return
        if self._pressed_at is not None:
            if (point - self._pressed_at).manhattanLength() < QApplication.startDragDistance() / 2:
                return
            self._pressed_at = None
            if self._grip is not None:
                self._controller.begin_drag()
        if self._grip is None:
            self._pan(self._last_point - point)
        else:
            shares = self._shares_at(point + self._grip)
            self._controller.drag_pin_to(shares.x(), shares.y())
        self._last_point = point

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        clicked_ground = self._pressed_at is not None and self._grip is None
        self._pressed_at = self._last_point = self._grip = None
        self._controller.end_drag()
        if clicked_ground and event.button() == Qt.MouseButton.LeftButton:
            if self._controller.is_placing:
                self._add_pin(event.position())
            else:
                self._controller.select(None)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self._pin_at(event.position()) is None:
            self._add_pin(event.position())
        else:
            self.mousePressEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = _Key(event.key())
        if key in ARROWS and event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            step, rect = ARROWS[key] * _NUDGE_PIXELS, self.picture_rect
            self._controller.nudge_pin(step.x() / rect.width(), step.y() / rect.height())
        elif key in ARROWS:
            self._pan(QPointF(ARROWS[key] * ARROW_PIXELS))
        elif key in _ZOOM_KEYS:
            self.zoom_by(_ZOOM_KEYS[key])
        elif key == _Key.Key_0:
            self.fit()
        elif key in (_Key.Key_Return, _Key.Key_Enter) and self._controller.is_placing:
            self._add_pin(QRectF(self.rect()).center())
        else:
            event.ignore()

    @property
    def _pin_size(self) -> float:
        return 0.8 * self.fontMetrics().height()

    def _pins_bottom_first(self) -> list[tuple[int, Pin]]:
        selected = self._controller.selected
        return sorted(enumerate(self._controller.site.pins), key=lambda pair: pair[0] == selected)

    def _pin_at(self, point: QPointF) -> int | None:
        rect, size = self.picture_rect, self._pin_size
        for index, pin in reversed(self._pins_bottom_first()):
            body = pin_head(pin, rect, size).adjusted(-3, -3, 3, size)
            if body.contains(point) or pin_name_rect(pin, rect, size).contains(point):
                return index
        return None

    def _shares_at(self, point: QPointF) -> QPointF:
        rect = self.picture_rect
        return QPointF((point.x() - rect.left()) / rect.width(), (point.y() - rect.top()) / rect.height())

    def _pan(self, by: QPointF) -> None:
        """Scrolls, but no further than leaves some of the picture in the middle."""
        middle = self._shares_at(QRectF(self.rect()).center() + by)
        self._middle = QPointF(min(max(middle.x(), 0), 1), min(max(middle.y(), 0), 1))
        self.update()

    def _add_pin(self, point: QPointF) -> None:
        if self.picture_rect.contains(point):
            shares = self._shares_at(point)
            self._controller.add_pin(shares.x(), shares.y())

    def _show_cursor(self, point: QPointF) -> None:
        if self._pin_at(point) is not None:
            self.setCursor(_Cursor.PointingHandCursor)
        else:
            self.setCursor(_Cursor.CrossCursor if self._controller.is_placing else _Cursor.OpenHandCursor)

    def _paint_blank_sheet(self, painter: QPainter, rect: QRectF) -> None:
        if self._controller.picture:
            text = "The picture is missing or unusable. Drop another here."
        elif self._controller.shows_players_picture:
            text = "The players have no picture of this site. Drop one here."
        else:
            text = "This site has no picture. Drop one here."
        painter.fillRect(rect, self.palette().base())
        painter.setPen(self.palette().placeholderText().color())
        flags = Qt.AlignmentFlag.AlignHCenter | Qt.TextFlag.TextWordWrap
        painter.drawText(rect.adjusted(_MARGIN, _MARGIN, -_MARGIN, 0), flags, text)
