"""The minimap."""

from PySide6.QtCore import QEvent, QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QImage, QMouseEvent, QPainter, QPaintEvent, QPalette, QShowEvent, QTransform
from PySide6.QtWidgets import QWidget

from hexdesk.render.core.shapes import pen, scene_rect_of
from hexdesk.render.core.snapshot import MapSnapshot
from hexdesk.render.core.sprites import draw_to_image
from hexdesk.render.core.style import with_opacity
from hexdesk.render.thumbnail import render_thumbnail
from hexdesk.ui.canvas.view import MapView

_MAX_SIZE = QSize(180, 140)
_MIN_SIZE = QSize(24, 24)
_INSET = 12
_BORDER = 3
_REFRESH_MS = 200


def _same_thumbnail(a: MapSnapshot, b: MapSnapshot | None) -> bool:
    """Whether two snapshots share everything that the thumbnail shows."""
    fields = ("terrain", "hex_rect", "rivers", "paths")
    return bool(
        b and a.terrains is b.terrains and all(getattr(a.hex_map, f) is getattr(b.hex_map, f) for f in fields)
    )


class Minimap(QWidget):
    """A thumbnail of the whole map in a corner of the view. It outlines what is in view, and a click pans."""

    def __init__(self, view: MapView) -> None:
        super().__init__(view)
        self._view = view
        self._bounds = QRectF(0, 0, 1, 1)
        self._image = QImage()
        self._shown: MapSnapshot | None = None
        self._needed = False
        self._refresh_timer = QTimer(self)
        self._refresh_timer.setSingleShot(True)
        self._refresh_timer.timeout.connect(self._redraw)
        self.setAccessibleName("Minimap")
        self.setToolTip("Click or drag to go there")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        view.snapshot_changed.connect(self._on_snapshot_changed)
        view.view_changed.connect(self._on_view_changed)

    def _on_snapshot_changed(self) -> None:
        snapshot = self._view.snapshot
        if not snapshot or not self.isVisible() or _same_thumbnail(snapshot, self._shown):
            return
        if scene_rect_of(snapshot.hex_map.hex_rect) != self._bounds:
            self._redraw()
        elif not self._refresh_timer.isActive():
            self._refresh_timer.start(_REFRESH_MS)

    def _on_view_changed(self) -> None:
        self.move(self._view.width() - self.width() - _INSET, self._view.height() - self.height() - _INSET)
        seen = self._view.visible_rect() & self._bounds
        self._set_needed(2 * seen.width() * seen.height() < self._bounds.width() * self._bounds.height())

    def _set_needed(self, needed: bool) -> None:
        """It is invisible while most of the map is in view, since it would only cover part of it."""
        self._needed = needed
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents, not needed)
        self.update()

    def setVisible(self, visible: bool) -> None:
        asked_for = visible and self.isHidden() and self._view.isVisible()
        super().setVisible(visible)
        if asked_for:
            self._set_needed(True)

    def _redraw(self) -> None:
        if snapshot := self._view.snapshot:
            self._shown, self._bounds = snapshot, scene_rect_of(snapshot.hex_map.hex_rect)
            size = self._bounds.size().scaled(_MAX_SIZE, Qt.AspectRatioMode.KeepAspectRatio).toSize()
            size = size.expandedTo(_MIN_SIZE)
            self.setFixedSize(size + QSize(2 * _BORDER, 2 * _BORDER))
            self._image = QImage()  # drawn when it is next painted, which most maps never need
            self._on_view_changed()

    def _cache_with_border(self, snapshot: MapSnapshot) -> None:
        """Draws the border once, since the minimap is painted again with every frame of the view."""
        ratio = self.devicePixelRatioF()
        picture = render_thumbnail(snapshot, self._inner().size().toSize() * ratio)

        def draw(painter: QPainter) -> None:
            painter.scale(ratio, ratio)
            painter.setBrush(self.palette().color(QPalette.ColorRole.Window))
            painter.setPen(pen(with_opacity("#000000", 0.45), 1))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), _BORDER, _BORDER)
            painter.drawImage(self._inner(), picture)

        size = self.size() * ratio
        self._image = draw_to_image(size.width(), size.height(), draw)
        self._image.setDevicePixelRatio(ratio)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange and self.isVisible():
            self._redraw()

    def _inner(self) -> QRectF:
        return QRectF(self.rect()).adjusted(_BORDER, _BORDER, -_BORDER, -_BORDER)

    def _from_scene(self) -> QTransform:
        inner, bounds = self._inner(), self._bounds
        transform = QTransform.fromTranslate(_BORDER, _BORDER)
        transform.scale(inner.width() / bounds.width(), inner.height() / bounds.height())
        return transform.translate(-bounds.left(), -bounds.top())

    def showEvent(self, event: QShowEvent) -> None:
        self._redraw()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not (self._shown and self._needed):
            return
        if self._image.isNull():
            self._cache_with_border(self._shown)
        with QPainter(self) as painter:
            painter.drawImage(0, 0, self._image)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            seen = (
                self._from_scene().mapRect(self._view.visible_rect()).adjusted(-1, -1, 1, 1) & self._inner()
            )
            painter.setBrush(Qt.BrushStyle.NoBrush)
            for colour, width in (("#ffffff", 3.0), ("#b8232f", 1.5)):
                painter.setPen(pen(colour, width))
                painter.drawRect(seen)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton:
            self._view.look_at(self._from_scene().inverted()[0].map(event.position()))
