"""The name that the Select tool holds: its frame, and the drags that move, resize and turn it."""

import cmath
import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np
from PySide6.QtGui import QPainter, QPainterPath

from hexdesk.editing.lettering import Lettered, with_lettering
from hexdesk.grid import Point
from hexdesk.render.core.shapes import box_of, polygon
from hexdesk.render.core.text import HaloText
from hexdesk.render.labels.paint import label_zoom
from hexdesk.render.labels.pinned import lettering_for
from hexdesk.render.labels.placed_label import PlacedLabel
from hexdesk.ui.canvas import marks
from hexdesk.ui.core.tool import Drag, Pointer
from hexdesk.ui.modes.design.controller import DesignController
from hexdesk.ui.modes.design.design_tool import shift_held, wait_for_drag
from hexdesk.ui.modes.design.name_edits import selected_with_name, set_state
from hexdesk.ui.modes.design.name_hit_testing import placed_name

# In pixels.
_PADDING, _STALK, _HANDLE_REACH, _SMALLEST_EM = 3, 18, 8, 7
_LEVEL_WITHIN, _SHIFT_STEP = 3, 15  # degrees

# The label as a drag from one point to another leaves it.
_Change = Callable[[PlacedLabel, Pointer, Pointer], PlacedLabel]


class NameHandles:
    """A name is held from a click on it until something else is selected."""

    def __init__(self, controller: DesignController) -> None:
        self._controller = controller
        self._serial = -1  # of the selection whose name is held
        self._near: Point = (0, 0)

    def hold(self, pointer: Pointer | None) -> None:
        """Holds the name of the selection, which is under the pointer; or for None, lets go."""
        self._serial = self._controller.selection_serial if pointer else -1
        if pointer:
            self._near = pointer.x, pointer.y

    def held(self) -> PlacedLabel | None:
        controller, view = self._controller, self._controller.view
        if self._serial != controller.selection_serial or not (thing := selected_with_name(controller)):
            return None
        return placed_name(
            controller.session, thing, view.scale_factor, box_of(view.visible_rect()), self._near
        )

    def hide(self) -> None:
        set_state(self._controller, "hidden")
        self._controller.select(None)
        self._controller.session.show_message("The name is hidden. Details lists the hidden names.")

    def press_handle(self, press: Pointer) -> Drag | None:
        """The drag of the handle under the pointer, if there is one."""
        if label := self.held():
            _, corner, _, knob = _frame(label, press.scale)
            for handle, name, change in ((corner, "Resize name", _resized), (knob, "Turn name", _turned)):
                if math.dist(handle, (press.x, press.y)) * press.scale <= _HANDLE_REACH:
                    return self._drag_handle(name, change, press)
        return None

    def _drag_handle(self, name: str, change: _Change, press: Pointer) -> Drag:
        if moved := (yield from wait_for_drag(press)):
            yield from self._drag(name, change, press, moved)

    def move(self, press: Pointer, moved: Pointer) -> Drag:
        return self._drag("Move name", _moved, press, moved)

    def _drag(self, name: str, change: _Change, press: Pointer, pointer: Pointer | None) -> Drag:
        session, label, thing = self._controller.session, self.held(), selected_with_name(self._controller)
        if label is None or thing is None:
            return
        hex_map, zoom = session.hex_map, label_zoom(session.snapshot, press.scale)
        transaction = session.begin(name)
        while pointer:
            changed = change(label, press, pointer).moved_inside(zoom.area(hex_map.hex_rect))
            lettering = lettering_for(changed, hex_map.layout, zoom)
            transaction.update(with_lettering(transaction.start, hex_map, thing, lettering))
            pointer = yield

    def paint_hover(self, painter: QPainter, thing: Lettered, pointer: Pointer) -> None:
        x, y = pointer.x, pointer.y
        if label := placed_name(
            self._controller.session, thing, pointer.scale, (x - 1, y - 1, x + 1, y + 1), (x, y)
        ):
            painter.setOpacity(0.55)
            marks.draw_outline(painter, pointer.scale, _frame(label, pointer.scale)[0])
            painter.setOpacity(1)

    def paint(self, painter: QPainter, scale: float) -> None:
        if label := self.held():
            outline, corner, top, knob = _frame(label, scale)
            outline.moveTo(*top)
            outline.lineTo(*knob)
            marks.draw_outline(painter, scale, outline)
            marks.draw_handle(painter, scale, corner, end=True)
            marks.draw_handle(painter, scale, knob)


def _text_of(label: PlacedLabel) -> HaloText:
    assert isinstance(label.content, HaloText)
    return label.content


def _frame(label: PlacedLabel, scale: float) -> tuple[QPainterPath, Point, Point, Point]:
    """The outline of a name; its bottom right corner; the middle of its top; and the knob above that."""
    edges = _text_of(label).edges(12, _PADDING / scale) + np.array([label.x, label.y])
    tops, bottoms = edges[:, 0].tolist(), edges[:, 1].tolist()
    outline = QPainterPath()
    outline.addPolygon(polygon([*tops, *reversed(bottoms), tops[0]]))
    top = complex(*tops[len(tops) // 2])
    knob = top + cmath.rect(_STALK / scale, math.radians(_text_of(label).angle - 90))
    return outline, tuple(bottoms[-1]), (top.real, top.imag), (knob.real, knob.imag)


def _moved(label: PlacedLabel, press: Pointer, to: Pointer) -> PlacedLabel:
    return replace(label, x=label.x + to.x - press.x, y=label.y + to.y - press.y)


def _swing(label: PlacedLabel, press: Pointer, to: Pointer) -> complex:
    """How a drag stretches and turns the line from the label's middle to the pointer."""
    return complex(to.x - label.x, to.y - label.y) / complex(press.x - label.x, press.y - label.y)


def _resized(label: PlacedLabel, press: Pointer, to: Pointer) -> PlacedLabel:
    text = _text_of(label)
    size = max(text.size * abs(_swing(label, press, to)), _SMALLEST_EM / to.scale)
    return replace(label, content=replace(text, size=size, bend=text.bend * text.size / size))


def _turned(label: PlacedLabel, press: Pointer, to: Pointer) -> PlacedLabel:
    text = _text_of(label)
    angle = text.angle + math.degrees(cmath.phase(_swing(label, press, to)))
    if shift_held(to) or abs(math.remainder(angle, 90)) < _LEVEL_WITHIN:
        angle -= math.remainder(angle, _SHIFT_STEP)
    return replace(label, content=replace(text, angle=angle))
