"""The map's widget. It zooms and pans by itself, and hands all other input on as signals."""

from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QCursor,
    QFocusEvent,
    QInputDevice,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QResizeEvent,
    QTransform,
    QWheelEvent,
)
from PySide6.QtWidgets import QFrame, QGraphicsScene, QGraphicsView

from hexdesk.grid import ACROSS, Hex
from hexdesk.render.picture import page_rect
from hexdesk.render.shapes import square
from hexdesk.render.sheet import Sheet
from hexdesk.ui.canvas.map_layer import MapLayer
from hexdesk.ui.canvas.overlay import Overlay, Paint

CLOSEST = 4.0
_CLOSEST_FIT = 1.2
_NOTCH = 1.2
_ARROW_PIXELS = 80
_ARROWS = {
    Qt.Key.Key_Left: QPoint(-1, 0),
    Qt.Key.Key_Right: QPoint(1, 0),
    Qt.Key.Key_Up: QPoint(0, -1),
    Qt.Key.Key_Down: QPoint(0, 1),
}


class MapView(QGraphicsView):
    view_changed = Signal()
    sheet_changed = Signal()
    pressed = Signal(QMouseEvent)
    double_clicked = Signal(QMouseEvent)
    moved = Signal(QMouseEvent)
    released = Signal(QMouseEvent)
    left = Signal()
    key_pressed = Signal(QKeyEvent)

    def __init__(self) -> None:
        super().__init__()
        self._page = QRectF(0, 0, ACROSS, ACROSS)
        self._fitted = False  # if so, the map stays fitted while the window settles on its size
        self._space_held = False
        self._grip: tuple[Qt.MouseButton, QPoint] | None = None
        self._tool_cursor: QCursor | None = None
        self._overlays: list[Overlay] = []
        self._layer = MapLayer(self)
        scene = QGraphicsScene(self)
        scene.setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self.setScene(scene)
        self.setAccessibleName("Map")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.FullViewportUpdate)
        self.setTransformationAnchor(QGraphicsView.ViewportAnchor.NoAnchor)
        self.setAcceptDrops(False)
        self.viewport().setMouseTracking(True)
        self.viewport().setAutoFillBackground(False)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.add_overlay(self._layer.paint, -1_000_000)

    @property
    def sheet(self) -> Sheet | None:
        return self._layer.sheet

    @property
    def scale_factor(self) -> float:
        """Logical pixels for each scene unit."""
        return self.transform().m11()

    @property
    def sharp(self) -> bool:
        """False for the moment after a zoom when scaled tiles stand in."""
        return self._layer.sharp

    def visible_rect(self) -> QRectF:
        return self.viewportTransform().inverted()[0].mapRect(QRectF(self.viewport().rect()))

    def show_sheet(self, sheet: Sheet) -> None:
        self._layer.show(sheet)
        if (page := page_rect(sheet)) != self._page:
            self._page = page
            self._make_room()
        self.sheet_changed.emit()

    def add_overlay(self, paint: Paint, z: int) -> Overlay:
        overlay = Overlay(paint, z)
        self._overlays.append(overlay)
        self.scene().addItem(overlay)
        return overlay

    # Moving about

    def fit(self) -> None:
        self._place(min(self._fitting_scale(), _CLOSEST_FIT), self._page.center(), self._middle())
        self._fitted = True

    def zoom_by(self, factor: float, about: QPointF | None = None) -> None:
        """Keeps what is under `about`, a point of the viewport, where it is; by default the middle."""
        about = self._middle() if about is None else about
        farthest = min(self._fitting_scale() / 2, 0.1, self.scale_factor)
        scale = min(max(self.scale_factor * factor, farthest), CLOSEST)
        self._place(scale, self.viewportTransform().inverted()[0].map(about), about)

    def look_at(self, point: QPointF) -> None:
        self._place(self.scale_factor, point, self._middle())

    def centre_on(self, at: Hex) -> None:
        if self.sheet:
            self.look_at(QPointF(*self.sheet.world.layout.centre(at)))

    def reveal(self, at: Hex) -> None:
        if self.sheet and not self.visible_rect().contains(
            square(*self.sheet.world.layout.centre(at), ACROSS)
        ):
            self.centre_on(at)

    def _middle(self) -> QPointF:
        return QRectF(self.viewport().rect()).center()

    def _fitting_scale(self) -> float:
        room = self.viewport().size()
        return 0.97 * min(
            max(room.width(), 50) / self._page.width(), max(room.height(), 50) / self._page.height()
        )

    def _place(self, scale: float, point: QPointF, under: QPointF) -> None:
        if scale != self.scale_factor:
            self.setTransform(QTransform.fromScale(scale, scale))
            self._make_room()
            self._layer.zoomed()
        self._scroll_to((point * scale - under).toPoint())

    def _pan(self, by: QPoint) -> None:
        self._scroll_to(QPoint(self.horizontalScrollBar().value(), self.verticalScrollBar().value()) + by)

    def _scroll_to(self, corner: QPoint) -> None:
        self._fitted = False
        self.horizontalScrollBar().setValue(corner.x())
        self.verticalScrollBar().setValue(corner.y())
        self.view_changed.emit()

    def _make_room(self) -> None:
        """The page can be pushed almost, but never quite, out of sight."""
        room = self.viewport().size().toSizeF() * (0.9 / self.scale_factor)
        self.setSceneRect(self._page.adjusted(-room.width(), -room.height(), room.width(), room.height()))

    # Events

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._make_room()
        super().resizeEvent(event)
        if self._fitted:
            self.fit()
            self._layer.start_afresh()
        self.view_changed.emit()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            self._layer.start_afresh()
        super().changeEvent(event)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QNativeGestureEvent):
            if event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
                self.zoom_by(1 + event.value(), event.position())
            return True
        if event.type() == QEvent.Type.Leave:
            self.left.emit()
        return super().viewportEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        fingers = (
            event.phase() != Qt.ScrollPhase.NoScrollPhase
            or event.deviceType() == QInputDevice.DeviceType.TouchPad
        )
        turned = event.angleDelta()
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
        self._fitted = False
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
