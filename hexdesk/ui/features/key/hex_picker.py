"""Lends the next click on the map to a field that wants a hex, whichever tool is active."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QKeyEvent

from hexdesk.model.map_links import Place
from hexdesk.ui.core.tool import Pointer
from hexdesk.ui.shell.window_context import WindowContext

OnPicked = Callable[[Place | None], None]  # given None if the GM picks nothing


class HexPicker(QObject):
    """The handler of `Session.hex_wanted`."""

    def __init__(self, context: WindowContext) -> None:
        super().__init__(context.view)
        self._session, self._view, self._host = context.session, context.view, context.tool_host
        self._waiting: OnPicked | None = None
        self._took_last_press = False
        self._next_handler, self._host.intercept_press = self._host.intercept_press, self._on_press
        self._session.hex_wanted.connect(self._wait)
        self._view.key_pressed.connect(self._on_key)

    def _wait(self, on_picked: OnPicked | None) -> None:
        self._finish(None)
        if on_picked:
            self._waiting = on_picked
            self._view.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
            self._view.setFocus()
            self._session.show_message("Click a hex, on any map. Esc picks none.")

    def _finish(self, place: Place | None) -> None:
        on_picked, self._waiting = self._waiting, None
        if on_picked:
            if self._host.tool:
                self._view.viewport().setCursor(self._host.tool.cursor)
            on_picked(place)

    def _on_press(self, pointer: Pointer, double: bool) -> bool:
        if double and self._took_last_press:  # the tool must not get half of a double-click
            return True
        self._took_last_press = self._waiting is not None
        if not self._waiting:
            return self._next_handler(pointer, double)
        hex_map = self._session.hex_map
        if pointer.hex in hex_map.hex_rect:
            self._finish(Place(map=hex_map.id, at=pointer.hex))
        return True

    def _on_key(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._finish(None)
