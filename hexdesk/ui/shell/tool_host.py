"""Passes the map's mouse and key events to the active tool, and makes sure that every drag ends."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from PySide6.QtCore import QEvent, QObject, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter

from hexdesk.errors import HexdeskError
from hexdesk.grid import Point
from hexdesk.ui.canvas.overlay import update_around
from hexdesk.ui.canvas.view import MapView
from hexdesk.ui.core.session import Session
from hexdesk.ui.core.tool import Drag, Pointer, Tool

MODIFIER_KEYS = (Qt.Key.Key_Shift, Qt.Key.Key_Control, Qt.Key.Key_Alt, Qt.Key.Key_Meta)


class ToolHost(QObject):
    """The holder of the active tool and of the drag in progress."""

    pointed = Signal(object)  # a Pointer, or None when it leaves the map

    def __init__(self, session: Session, view: MapView) -> None:
        super().__init__(view)
        self.tool: Tool | None = None
        # Gets each left press first, and whether it is a double-click. It returns whether it took the press.
        self.intercept_press: Callable[[Pointer, bool], bool] = lambda pointer, double: False
        self._session = session
        self._view = view
        self._drag: Drag | None = None
        self._overlay = view.add_overlay(self._paint, z=100)
        self._painted_rect: QRectF | None = None  # the tool's, when it was last painted
        view.pressed.connect(self._mouse_pressed)
        view.double_clicked.connect(self._mouse_pressed)
        view.moved.connect(self._mouse_moved)
        view.released.connect(self._mouse_released)
        view.left.connect(self.leave)
        view.key_pressed.connect(self._key_pressed)
        session.changed.connect(self._redraw)
        session.about_to_change_map.connect(self.end_drag)
        session.map_changed.connect(self._restart_tool)

    @property
    def dragging(self) -> bool:
        return self._drag is not None

    def use(self, tool: Tool) -> None:
        self.end_drag()
        if tool is self.tool:
            return
        pointer = None
        if self.tool:
            pointer, self.tool.pointer = self.tool.pointer, None
            self.tool.redraw.disconnect(self._redraw)
            self.tool.deactivate()
        self.tool, tool.pointer = tool, pointer
        tool.redraw.connect(self._redraw)
        self._view.viewport().setCursor(tool.cursor)
        tool.activate()
        self._overlay.update()

    def run(self, act: Callable[[], object]) -> None:
        """Runs a command. It first ends any drag, as a release would."""
        self.end_drag()
        with self._handling_errors():
            act()

    def end_drag(self) -> None:
        if self._drag:
            self._advance_drag(None)

    @contextmanager
    def _handling_errors(self) -> Iterator[None]:
        """Cancels the drag on an error, and shows a refusal. With no drag left, commits the transaction."""
        try:
            yield
        except HexdeskError as error:
            self._cancel()
            self._session.show_message(str(error))
        except Exception:
            self._cancel()
            raise
        finally:
            if not self._drag and self._session.transaction:
                self._session.transaction.commit()
            self._redraw()

    def _cancel(self) -> None:
        drag, self._drag = self._drag, None
        if self._session.transaction:
            self._session.transaction.cancel()
        if drag:
            drag.close()

    def _restart_tool(self) -> None:
        if self._drag:
            self._cancel()
        if self.tool:
            self.tool.change_map()

    def _advance_drag(self, pointer: Pointer | None, starting: bool = False) -> None:
        """Sends the drag a move, or None for the release. None also starts it, if `starting`."""
        # Taken out while it runs, since it may itself ask for another tool.
        drag, self._drag = self._drag, None
        assert drag
        with self._handling_errors():
            try:
                drag.send(pointer)
            except StopIteration:
                return
            if pointer or starting:
                self._drag = drag
            else:
                drag.close()

    def _scene_point(self, event: QMouseEvent) -> Point:
        at = self._view.viewportTransform().inverted()[0].map(event.position())
        return at.x(), at.y()

    def _mouse_pressed(self, event: QMouseEvent) -> None:
        double = event.type() == QEvent.Type.MouseButtonDblClick
        self.press(self._scene_point(event), event.modifiers(), event.button(), double)

    def _mouse_moved(self, event: QMouseEvent) -> None:
        self.move(self._scene_point(event), event.modifiers())

    def _update_pointer(self, at: Point, modifiers: Qt.KeyboardModifier) -> Pointer:
        pointer = Pointer(*at, self._session.hex_map.layout.hex_at(*at), modifiers, self._view.scale_factor)
        if self.tool:
            self.tool.pointer = pointer
        self.pointed.emit(pointer)
        return pointer

    def press(
        self, at: Point, modifiers: Qt.KeyboardModifier, button: Qt.MouseButton, double: bool = False
    ) -> None:
        self.end_drag()
        pointer, tool = self._update_pointer(at, modifiers), self.tool
        if not tool or (button == Qt.MouseButton.LeftButton and self.intercept_press(pointer, double)):
            return
        with self._handling_errors():
            if button == Qt.MouseButton.LeftButton:
                self._drag = tool.double_click(pointer) if double else tool.press(pointer)
            elif button == Qt.MouseButton.RightButton:
                tool.right_click(pointer)
        if self._drag:
            self._advance_drag(None, starting=True)

    def move(self, at: Point, modifiers: Qt.KeyboardModifier) -> None:
        pointer = self._update_pointer(at, modifiers)
        if self._drag:
            self._advance_drag(pointer)
        elif self.tool:
            with self._handling_errors():
                self.tool.hover()

    def _mouse_released(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.end_drag()

    def leave(self) -> None:
        """Tells the tool that the pointer has left the map."""
        self.pointed.emit(None)
        if self.tool and not self._drag:
            self.tool.pointer = None
            with self._handling_errors():
                self.tool.hover()

    def _key_pressed(self, event: QKeyEvent) -> None:
        tool = self.tool
        if self._drag and event.key() == Qt.Key.Key_Escape:
            with self._handling_errors():
                self._cancel()
        elif tool and event.key() not in MODIFIER_KEYS:
            self.run(lambda: tool.key(event))

    def _redraw(self) -> None:
        rect = self.tool.painted_rect() if self.tool else None
        if rect is None or self._painted_rect is None:
            self._overlay.update()
        else:
            update_around(self._view, rect | self._painted_rect)

    def _paint(self, painter: QPainter, exposed: QRectF, scale: float) -> None:
        if self.tool:
            self._painted_rect = self.tool.painted_rect()
            self.tool.paint(painter, scale)
