"""A pointer that keys move and click, so that every tool works without a mouse."""

from PySide6.QtCore import QEvent, QObject, QRectF, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QPainter

from hexdesk.editing.tracing import nearest_hex
from hexdesk.grid import ACROSS, Hex, Point
from hexdesk.render.shapes import square
from hexdesk.ui.canvas.view import MapView
from hexdesk.ui.design import marks
from hexdesk.ui.framing import bring_into_view
from hexdesk.ui.session import Session
from hexdesk.ui.tab_order import TABBED
from hexdesk.ui.tool_host import ToolHost

_HINT = "Arrows move a hex, or a little with Alt. Space clicks; hold it, or press the full stop, to drag."
_Key, _Held = Qt.Key, Qt.KeyboardModifier
_ARROWS = {_Key.Key_Left: (-1, 0), _Key.Key_Right: (1, 0), _Key.Key_Up: (0, -1), _Key.Key_Down: (0, 1)}
_BUTTONS = {
    _Key.Key_Space: Qt.MouseButton.LeftButton,
    _Key.Key_Period: Qt.MouseButton.LeftButton,  # held until it is pressed again
    _Key.Key_Menu: Qt.MouseButton.RightButton,
}
_NUDGE = ACROSS / 6
_INK = "#14110d"


class KeyCursor(QObject):
    """It comes when asked for or when Tab reaches the map, and goes when the mouse is used there."""

    # Tools run in slots, since an exception that passes through an event filter can crash PySide.
    _keyed = Signal(object)
    _focused = Signal(object)

    def __init__(self, session: Session, view: MapView, host: ToolHost) -> None:
        super().__init__(view)
        self.is_on = False
        self._session, self._view, self._host = session, view, host
        self._at: Point | None = None
        self._overlay = view.add_overlay(self._paint, z=110)
        self._keyed.connect(self._key)
        self._focused.connect(self._focus)
        view.installEventFilter(self)
        for used in (view.moved, view.pressed):
            used.connect(self._put_away)
        session.opened.connect(self._forget)

    def toggle(self) -> None:
        """From a dock, it only brings the keyboard back to the map."""
        if self.is_on and self._view.hasFocus():
            self._put_away()
            self._host.leave()
        else:
            self._view.setFocus()
            self._bring()

    def clicks_with(self, event: QKeyEvent) -> bool:
        return self.is_on and event.key() in _BUTTONS

    def jump_to(self, at: Hex) -> None:
        if self.is_on:
            self._move_to(self._session.world.layout.centre(at), _Held.NoModifier)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFocusEvent):
            self._focused.emit(event)
        elif self.is_on and isinstance(event, QKeyEvent) and event.key() in (*_ARROWS, *_BUTTONS):
            if event.type() != QEvent.Type.ShortcutOverride:
                self._keyed.emit(event)
            return True
        return False

    def _focus(self, event: QFocusEvent) -> None:
        self._overlay.update()
        if event.gotFocus() and event.reason() in TABBED:
            self._bring()
        elif event.lostFocus() and self.is_on:
            self._host.end_drag()  # the release of Space will go elsewhere

    def _key(self, event: QKeyEvent) -> None:
        key, host, down = _Key(event.key()), self._host, event.type() == QEvent.Type.KeyPress
        held = event.modifiers() & (_Held.ShiftModifier | _Held.ControlModifier)
        if key in _ARROWS:
            if down:
                self._move_to(self._beside(*_ARROWS[key], _Held.AltModifier in event.modifiers()), held)
        elif event.isAutoRepeat():
            return
        elif host.dragging and (down or key == _Key.Key_Space):
            host.end_drag()
        elif down:
            # Some keyboards need Shift for a full stop.
            held = _Held.NoModifier if key == _Key.Key_Period else held
            self._move_to(point := self._place(), held)
            host.press(point, held, _BUTTONS[key])

    def _bring(self) -> None:
        if not self.is_on:
            self._session.say(_HINT)
        self.is_on = True
        self._move_to(self._place(), _Held.NoModifier)

    def _put_away(self) -> None:
        if self.is_on:
            self.is_on = False
            self._overlay.update()

    def _forget(self) -> None:
        self._at = None

    def _place(self) -> Point:
        """Where it was left, if that is in sight; or else on the party, or in the middle of the view."""
        world, party, seen = self._session.world, self._session.party, self._view.visible_rect()
        for point in (self._at, party and party.at and world.layout.centre(party.at)):
            if point and seen.contains(*point) and world.layout.hex_at(*point) in world.frame:
                return point
        middle = world.layout.hex_at(seen.center().x(), seen.center().y())
        return world.layout.centre(nearest_hex(world.frame, middle))

    def _beside(self, across: int, down: int, finely: bool) -> Point:
        world, (x, y) = self._session.world, self._place()
        at = world.layout.hex_at(x, y)
        far = world.layout.centre(Hex(at.column + across, at.row + down))
        point = (x + across * _NUDGE, y + down * _NUDGE) if finely else far
        return point if world.layout.hex_at(*point) in world.frame else (x, y)

    def _move_to(self, point: Point, held: Qt.KeyboardModifier) -> None:
        self._at = point
        if not self._view.visible_rect().contains(square(*point, ACROSS / 2)):
            bring_into_view(self._view, point)
        self._host.move(point, held)

    def _paint(self, painter: QPainter, exposed: QRectF, scale: float) -> None:
        if self.is_on and self._at:
            layout = self._session.world.layout
            painter.setOpacity(1 if self._view.hasFocus() else 0.4)
            at = layout.hex_at(*self._at)
            outline = marks.polyline(layout.outline(at))
            outline.closeSubpath()
            painter.save()
            if self._session.world.sites_at(at):  # open below, where its name is
                painter.setClipRect(square(*layout.centre(at), 2 * ACROSS).translated(0, -0.75 * ACROSS))
            marks.outline(painter, scale / 1.5, outline, _INK)
            painter.restore()
            marks.ring(painter, scale, self._at, (5 if self._host.dragging else 2) / scale, _INK)
