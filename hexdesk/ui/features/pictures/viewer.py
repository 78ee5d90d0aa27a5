"""The picture viewer, which lies over the map while a site's picture is open."""

from PySide6.QtCore import QEvent, QMimeData, QObject, Qt
from PySide6.QtGui import (
    QDragEnterEvent,
    QDragMoveEvent,
    QDropEvent,
    QKeyEvent,
    QKeySequence,
    QPalette,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QWidget

from hexdesk.model.features import Site
from hexdesk.model.pins import Pin
from hexdesk.ui.canvas.minimap import Minimap
from hexdesk.ui.canvas.view import MapView
from hexdesk.ui.core.session import Session
from hexdesk.ui.core.system_keys import DELETE_KEYS
from hexdesk.ui.features.pictures.canvas import PictureCanvas
from hexdesk.ui.features.pictures.controller import PictureController
from hexdesk.ui.features.pictures.header import ViewerHeader
from hexdesk.ui.features.pictures.pins_panel import PinsPanel
from hexdesk.ui.forms.image_input import accept_as_copy, add_one_image, has_images
from hexdesk.ui.widgets import row

_Key, _Modifier = Qt.Key, Qt.KeyboardModifier
_PANEL_WIDTH = 19  # in lines of text
_ZOOM_KEYS = (_Key.Key_Plus, _Key.Key_Equal, _Key.Key_Minus, _Key.Key_0)
_CLIPBOARD_KEYS = QKeySequence.StandardKey.Cut, QKeySequence.StandardKey.Paste


class PictureViewer(QWidget):
    """A site's picture and its pins, in the map's place. The dock beside it stays in use."""

    def __init__(self, session: Session, view: MapView, minimap: Minimap) -> None:
        super().__init__(view)
        self._session, self._view = session, view
        self.controller = PictureController(session, self)
        self.canvas = PictureCanvas(self.controller)
        self._panel = PinsPanel(self.controller)
        self._panel.setFixedWidth(_PANEL_WIDTH * self.fontMetrics().height())
        self._header = ViewerHeader(self.controller, self.canvas, view.parentWidget())
        self._selected: int | None = None
        self.setAccessibleName("Picture viewer")
        self.setBackgroundRole(QPalette.ColorRole.Window)
        self.setAutoFillBackground(True)
        self.setAcceptDrops(True)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.setCursor(Qt.CursorShape.ArrowCursor)
        layout = row(self.canvas, self._panel)
        layout.setSpacing(0)
        self.setLayout(layout)
        # Over the map, but under messages and the controls for the players' screen.
        for widget in (self, minimap, view.viewport()):
            widget.lower()
        view.installEventFilter(self)
        self.controller.changed.connect(self._refresh)

    def open(self, site: Site, pin: Pin | None) -> None:
        if not (self.controller.is_open and self.controller.site is site):
            self.canvas.fit()
        self.controller.open(site, pin)
        self.canvas.setFocus()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.Move):
            self._cover_map()
        return False

    def event(self, event: QEvent) -> bool:
        """Keeps from the window the keys that would edit the map underneath."""
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            event.setAccepted(_is_for_viewer(event))
            return event.isAccepted()
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Takes every key, so that none reaches the map."""
        key, controller = event.key(), self.controller
        if self._panel.has_focus_in_form():
            if key in (_Key.Key_Escape, _Key.Key_Return, _Key.Key_Enter):
                self.canvas.setFocus()
        elif key == _Key.Key_Escape:
            self._step_back()
        elif controller.is_dragging:
            controller.end_drag()
        elif key in DELETE_KEYS:
            controller.delete_pin()
        elif key in (_Key.Key_Return, _Key.Key_Enter):
            self._panel.edit_name()
        elif key == _Key.Key_Insert:
            controller.set_placing(not controller.is_placing)
        elif event.matches(QKeySequence.StandardKey.Paste):
            self._take_picture(QApplication.clipboard().mimeData())

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        event.accept()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.accept()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if has_images(event.mimeData()):
            accept_as_copy(event)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        accept_as_copy(event)

    def dropEvent(self, event: QDropEvent) -> None:
        accept_as_copy(event)
        self._take_picture(event.mimeData())

    def _take_picture(self, data: QMimeData) -> None:
        if has_images(data) and (name := add_one_image(self._session, data)):
            self.controller.replace_picture(name)

    def _step_back(self) -> None:
        controller = self.controller
        if controller.is_dragging:
            controller.end_drag(cancel=True)
        elif controller.is_placing:
            controller.set_placing(False)
        else:
            controller.close()

    def _cover_map(self) -> None:
        """Covers the map, and with the header also the whole of the bars above it."""
        self.setGeometry(self._view.rect())
        self._header.setGeometry(0, 0, self._view.x() + self._view.width(), self._view.y())

    def _refresh(self) -> None:
        is_open, focused = self.controller.is_open, self.window().focusWidget()
        had_focus = self.isAncestorOf(focused) or self._header.isAncestorOf(focused)
        self._view.setFocusProxy(self.canvas if is_open else None)  # type: ignore[arg-type]
        if is_open:
            self._cover_map()
            self._header.refresh()
            self._panel.refresh()
            self.canvas.update()
        self.setVisible(is_open)
        self._header.setVisible(is_open)
        if had_focus and not focused.isVisible():
            self._view.setFocus()
        if is_open and self.controller.selected != self._selected:
            self.canvas.scroll_to_selected_pin()
        self._selected = self.controller.selected


def _is_for_viewer(event: QKeyEvent) -> bool:
    """Whether a key is kept from the window's shortcuts. Function keys and most combinations are not."""
    if _Key.Key_F1 <= event.key() <= _Key.Key_F35:
        return False
    if event.modifiers() & (_Modifier.ControlModifier | _Modifier.AltModifier | _Modifier.MetaModifier):
        return event.key() in _ZOOM_KEYS or any(map(event.matches, _CLIPBOARD_KEYS))
    return True
