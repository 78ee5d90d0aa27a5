"""A pointer that is moved and clicked by keyboard, so that every tool works without a mouse."""

from PySide6.QtCore import QEvent, QObject, QRectF, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QPainter

from hexdesk.editing.line_tracing import nearest_hex
from hexdesk.grid import ACROSS, Hex, Point
from hexdesk.render.core.shapes import square
from hexdesk.ui.canvas import marks
from hexdesk.ui.canvas.bring_into_view import bring_into_view
from hexdesk.ui.canvas.view import MapView
from hexdesk.ui.core.session import Session
from hexdesk.ui.shell.tool_host import ToolHost
from hexdesk.ui.widgets.tab_order import TAB_FOCUS_REASONS

_HINT = "Arrows move a hex, or a little with Alt. Space clicks; hold it, or press the full stop, to drag."
_Key, _Modifier = Qt.Key, Qt.KeyboardModifier
_ARROWS = {_Key.Key_Left: (-1, 0), _Key.Key_Right: (1, 0), _Key.Key_Up: (0, -1), _Key.Key_Down: (0, 1)}
_BUTTONS = {
    _Key.Key_Space: Qt.MouseButton.LeftButton,
    _Key.Key_Period: Qt.MouseButton.LeftButton,  # held until it is pressed again
    _Key.Key_Menu: Qt.MouseButton.RightButton,
}
_FINE_STEP = ACROSS / 6
_COLOUR = "#14110d"


class KeyboardCursor(QObject):
    """A cursor on the map that turns arrow keys and Space into the tools' mouse input.

    It appears on command or when Tab reaches the map, and is hidden when the mouse is used there.
    """

    # Tools run in slots, since an exception that passes through an event filter can crash PySide.
    _key_received = Signal(object)
    _focus_changed = Signal(object)

    def __init__(self, session: Session, view: MapView, host: ToolHost) -> None:
        super().__init__(view)
        self.is_on, self.shows_on_tab = False, True
        self._session, self._view, self._host = session, view, host
        self._at: Point | None = None
        self._overlay = view.add_overlay(self._paint, z=110)
        self._key_received.connect(self._on_key)
        self._focus_changed.connect(self._on_focus)
        view.installEventFilter(self)
        for mouse_signal in (view.moved, view.pressed):
            mouse_signal.connect(self._hide)
        session.map_changed.connect(self._forget_position)

    def toggle(self) -> None:
        """Shows or hides the cursor. If the focus is in a dock, it moves the focus back to the map."""
        if self.is_on and self._view.hasFocus():
            self._hide()
            self._host.leave()
        else:
            self._view.setFocus()
            self._show()

    def clicks_with(self, event: QKeyEvent) -> bool:
        """Whether this key acts as a mouse button."""
        return self.is_on and event.key() in _BUTTONS

    def jump_to(self, at: Hex) -> None:
        if self.is_on:
            self._move_to(self._session.hex_map.layout.centre(at), _Modifier.NoModifier)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFocusEvent):
            self._focus_changed.emit(event)
        elif self.is_on and isinstance(event, QKeyEvent) and event.key() in (*_ARROWS, *_BUTTONS):
            if event.type() == QEvent.Type.ShortcutOverride:
                event.setAccepted(event.key() in _ARROWS)  # Alt+Left is also the shortcut for Back
            else:
                self._key_received.emit(event)
            return True
        return False

    def _on_focus(self, event: QFocusEvent) -> None:
        self._overlay.update()
        if event.gotFocus() and event.reason() in TAB_FOCUS_REASONS and self.shows_on_tab:
            self._show()
        elif event.lostFocus() and self.is_on:
            self._host.end_drag()  # the release of Space will go elsewhere

    def _on_key(self, event: QKeyEvent) -> None:
        key, host, down = _Key(event.key()), self._host, event.type() == QEvent.Type.KeyPress
        modifiers = event.modifiers() & (_Modifier.ShiftModifier | _Modifier.ControlModifier)
        if key in _ARROWS:
            if down:
                self._move_to(
                    self._next_position(*_ARROWS[key], _Modifier.AltModifier in event.modifiers()), modifiers
                )
        elif event.isAutoRepeat():
            return
        elif host.dragging and (down or key == _Key.Key_Space):
            host.end_drag()
        elif down:
            # Some keyboards need Shift for a full stop.
            if key == _Key.Key_Period:
                modifiers = _Modifier.NoModifier
            point = self._position()
            self._move_to(point, modifiers)
            host.press(point, modifiers, _BUTTONS[key])

    def _show(self) -> None:
        if not self.is_on:
            self._session.show_message(_HINT)
        self.is_on = True
        self._move_to(self._position(), _Modifier.NoModifier)

    def _hide(self) -> None:
        if self.is_on:
            self.is_on = False
            self._overlay.update()

    def _forget_position(self) -> None:
        self._at = None

    def _position(self) -> Point:
        """Where the cursor was left, if that is in view; or else the party, or the middle of the view."""
        hex_map, party, visible = self._session.hex_map, self._session.party_here, self._view.visible_rect()
        party_point = hex_map.layout.centre(party.at) if party and party.at else None
        for point in (self._at, party_point):
            if point and visible.contains(*point) and hex_map.layout.hex_at(*point) in hex_map.hex_rect:
                return point
        middle = hex_map.layout.hex_at(visible.center().x(), visible.center().y())
        return hex_map.layout.centre(nearest_hex(hex_map.hex_rect, middle))

    def _next_position(self, across: int, down: int, fine: bool) -> Point:
        """The point one hex, or one fine step, away. It does not leave the map."""
        hex_map, (x, y) = self._session.hex_map, self._position()
        at = hex_map.layout.hex_at(x, y)
        next_hex = hex_map.layout.centre(Hex(at.column + across, at.row + down))
        point = (x + across * _FINE_STEP, y + down * _FINE_STEP) if fine else next_hex
        return point if hex_map.layout.hex_at(*point) in hex_map.hex_rect else (x, y)

    def _move_to(self, point: Point, modifiers: Qt.KeyboardModifier) -> None:
        self._at = point
        if not self._view.visible_rect().contains(square(*point, ACROSS / 2)):
            bring_into_view(self._view, point)
        self._host.move(point, modifiers)

    def _paint(self, painter: QPainter, exposed: QRectF, scale: float) -> None:
        if self.is_on and self._at:
            layout = self._session.hex_map.layout
            painter.setOpacity(1 if self._view.hasFocus() else 0.4)
            at = layout.hex_at(*self._at)
            outline = marks.polyline(layout.outline(at))
            outline.closeSubpath()
            painter.save()
            if self._session.hex_map.sites_at(at):  # open below, where its name is
                painter.setClipRect(square(*layout.centre(at), 2 * ACROSS).translated(0, -0.75 * ACROSS))
            marks.draw_outline(painter, scale / 1.5, outline, _COLOUR)
            painter.restore()
            marks.draw_ring(painter, scale, self._at, (5 if self._host.dragging else 2) / scale, _COLOUR)
