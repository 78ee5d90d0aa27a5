"""Hands the map's mouse and key events to the active tool, and makes sure that every drag ends."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from PySide6.QtCore import QEvent, QObject, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter

from hexdesk.errors import HexdeskError
from hexdesk.grid import Point
from hexdesk.ui.canvas.view import MapView
from hexdesk.ui.session import Session
from hexdesk.ui.tool import Drag, Pointer, Tool

MODIFIER_KEYS = (Qt.Key.Key_Shift, Qt.Key.Key_Control, Qt.Key.Key_Alt, Qt.Key.Key_Meta)


class ToolHost(QObject):
    pointed = Signal(object)  # a Pointer, or None when it leaves the map

    def __init__(self, session: Session, view: MapView) -> None:
        super().__init__(view)
        self.tool: Tool | None = None
        self._session = session
        self._view = view
        self._drag: Drag | None = None
        self._overlay = view.add_overlay(self._paint, z=100)
        view.pressed.connect(self._mouse_pressed)
        view.double_clicked.connect(self._mouse_pressed)
        view.moved.connect(self._mouse_moved)
        view.released.connect(self._release)
        view.left.connect(self.leave)
        view.key_pressed.connect(self._key)
        session.changed.connect(self._overlay.update)
        session.opened.connect(self._start_afresh)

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
            self.tool.put_down()
        self.tool, tool.pointer = tool, pointer
        tool.redraw.connect(self._redraw)
        self._view.viewport().setCursor(tool.cursor)
        tool.pick_up()
        self._overlay.update()

    def run(self, act: Callable[[], object]) -> None:
        """Runs a command. It first ends any drag, as a release would."""
        self.end_drag()
        with self._guard():
            act()

    def end_drag(self) -> None:
        if self._drag:
            self._send(None)

    @contextmanager
    def _guard(self) -> Iterator[None]:
        try:
            yield
        except HexdeskError as error:
            self._cancel()
            self._session.say(str(error))
        except Exception:
            self._cancel()
            raise
        finally:
            if not self._drag and self._session.transaction:
                self._session.transaction.commit()
            self._overlay.update()

    def _cancel(self) -> None:
        drag, self._drag = self._drag, None
        if self._session.transaction:
            self._session.transaction.cancel()
        if drag:
            drag.close()

    def _start_afresh(self) -> None:
        self._cancel()
        if self.tool:
            self.tool.put_down()
            self.tool.pick_up()

    def _send(self, pointer: Pointer | None, starting: bool = False) -> None:
        # Taken out while it runs, since it may itself ask for another tool.
        drag, self._drag = self._drag, None
        assert drag
        with self._guard():
            try:
                drag.send(pointer)
            except StopIteration:
                return
            if pointer or starting:
                self._drag = drag
            else:
                drag.close()

    def _in_scene(self, event: QMouseEvent) -> Point:
        at = self._view.viewportTransform().inverted()[0].map(event.position())
        return at.x(), at.y()

    def _mouse_pressed(self, event: QMouseEvent) -> None:
        double = event.type() == QEvent.Type.MouseButtonDblClick
        self.press(self._in_scene(event), event.modifiers(), event.button(), double)

    def _mouse_moved(self, event: QMouseEvent) -> None:
        self.move(self._in_scene(event), event.modifiers())

    def _point(self, at: Point, held: Qt.KeyboardModifier) -> Pointer:
        pointer = Pointer(*at, self._session.world.layout.hex_at(*at), held, self._view.scale_factor)
        if self.tool:
            self.tool.pointer = pointer
        self.pointed.emit(pointer)
        return pointer

    def press(
        self, at: Point, held: Qt.KeyboardModifier, button: Qt.MouseButton, double: bool = False
    ) -> None:
        self.end_drag()
        pointer, tool = self._point(at, held), self.tool
        if not tool:
            return
        with self._guard():
            if button == Qt.MouseButton.LeftButton:
                self._drag = tool.double_click(pointer) if double else tool.press(pointer)
            elif button == Qt.MouseButton.RightButton:
                tool.right_click(pointer)
        if self._drag:
            self._send(None, starting=True)

    def move(self, at: Point, held: Qt.KeyboardModifier) -> None:
        pointer = self._point(at, held)
        if self._drag:
            self._send(pointer)
        elif self.tool:
            with self._guard():
                self.tool.hover()

    def _release(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.end_drag()

    def leave(self) -> None:
        self.pointed.emit(None)
        if self.tool and not self._drag:
            self.tool.pointer = None
            with self._guard():
                self.tool.hover()

    def _key(self, event: QKeyEvent) -> None:
        if self._drag and event.key() == Qt.Key.Key_Escape:
            with self._guard():
                self._cancel()
        elif (tool := self.tool) and event.key() not in MODIFIER_KEYS:
            self.run(lambda: tool.key(event))

    def _redraw(self) -> None:
        self._overlay.update()

    def _paint(self, painter: QPainter, exposed: QRectF, scale: float) -> None:
        if self.tool:
            self.tool.paint(painter, scale)
