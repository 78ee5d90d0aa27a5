"""The tool that makes movers and draws their ways."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from hexdesk.editing import movers as mover_edits
from hexdesk.grid import Hex
from hexdesk.model.movers import Mover, Orders
from hexdesk.planning.movers.whereabouts import timetable_of
from hexdesk.ui.core.tool import Drag, Pointer, Tool
from hexdesk.ui.features.movers.controller import MoverController
from hexdesk.ui.features.movers.overlay import MoverOverlay, open_waypoints
from hexdesk.ui.widgets.tool_options import DONE_KEYS


class MoverTool(Tool):
    """Design and Play each have one. While it is active, the dock shows the movers' panel."""

    name = "Movers"
    icon = "map-marker-distance"
    shortcut = "O"
    hint = "Click a hex for a new mover, then its waypoints. Drag either; right-click removes a waypoint."
    starts_group = True

    finished = Signal()  # the GM wants the mode's usual tool back

    def __init__(
        self, controller: MoverController, overlay: MoverOverlay, panel: Callable[[], QWidget]
    ) -> None:
        super().__init__(controller.session)
        self._controller, self._overlay, self._panel = controller, overlay, panel

    def dock(self) -> QWidget:
        return self._panel()

    def press(self, pointer: Pointer) -> Drag | None:
        controller, at = self._controller, pointer.hex
        if at not in self.session.hex_map.hex_rect:
            return None
        selected, index = controller.mover, self._waypoint_at(at)
        under = self._overlay.mover_under(
            pointer, anywhere_in_hex=selected is None and self._is_centred(pointer)
        )
        if selected and index is not None and under in (None, selected):
            return self._drag(selected, "Move a waypoint", partial(_moved, index))
        if under:
            controller.select(under)
            move = partial(_moved, 0) if self._is_at_first_waypoint(under) else _put
            return self._drag(under, f"Move {under.name}", move)
        if selected is None:
            controller.add(at)
        elif self._orders_of(selected).by == "hand":
            controller.change_orders(f"Move {selected.name}", partial(_moved, 0, at))
        else:
            controller.change_orders(
                "Add a waypoint", lambda orders, here: mover_edits.with_waypoint_added(orders, at)
            )
        return None

    def double_click(self, pointer: Pointer) -> Drag | None:
        return None

    def right_click(self, pointer: Pointer) -> None:
        if (index := self._waypoint_at(pointer.hex)) is not None:
            self._controller.remove_waypoint(index)

    def key(self, event: QKeyEvent) -> bool:
        controller = self._controller
        if event.key() in DONE_KEYS and controller.mover:
            controller.select(None)
        elif event.key() == Qt.Key.Key_Escape:
            self.finished.emit()
        elif event.key() == Qt.Key.Key_Delete:
            controller.editor.delete()
        elif event.key() == Qt.Key.Key_Backspace and (waypoints := self._open_waypoints()):
            controller.remove_waypoint(waypoints[-1][0])
        else:
            return False
        return True

    def _drag(self, mover: Mover, name: str, move: Callable[[Hex, Orders, Hex], Orders]) -> Drag:
        """Drags a waypoint or a token. `move` is given the hex under the pointer first."""
        assert self.pointer
        transaction, first = self.session.begin(name), self.pointer.hex
        last = first
        while pointer := (yield):
            if pointer.hex != last and pointer.hex in self.session.hex_map.hex_rect:
                last, campaign = pointer.hex, transaction.start
                if last != first:
                    campaign = self._controller.with_orders_changed(campaign, mover, partial(move, last))
                transaction.update(campaign)

    def _orders_of(self, mover: Mover) -> Orders:
        return timetable_of(self.session.campaign, mover).orders_from(self._controller.moment)

    def _is_at_first_waypoint(self, mover: Mover) -> bool:
        """That is where it is put by hand, and where it starts."""
        return self._orders_of(mover).by == "hand" or self._controller.moment <= mover.start

    def _open_waypoints(self) -> list[tuple[int, Hex]]:
        mover = self._controller.mover
        return open_waypoints(self._orders_of(mover), self._controller.moment) if mover else []

    def _waypoint_at(self, at: Hex) -> int | None:
        return next((index for index, each in reversed(self._open_waypoints()) if each == at), None)

    def _is_centred(self, pointer: Pointer) -> bool:
        """As the keyboard's cursor is, which cannot point at a token beside a site."""
        return (pointer.x, pointer.y) == self.session.hex_map.layout.centre(pointer.hex)


def _moved(index: int, to: Hex, orders: Orders, here: Hex) -> Orders:
    return mover_edits.with_waypoint_moved(orders, index, to)


def _put(at: Hex, orders: Orders, here: Hex) -> Orders:
    return orders._replace(put_at=at)
