"""The tool that places free symbols and draws free lines."""

import math

import numpy as np
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QCheckBox, QWidget

from hexdesk.editing.add_change_remove import add_thing, noun
from hexdesk.editing.drawings import drawings_at, line_through, symbol_at
from hexdesk.errors import Refused
from hexdesk.grid import Point
from hexdesk.model.drawings import SYMBOL_SIZES, Drawing, FreeLine, FreeSymbol
from hexdesk.model.line_courses import course_of, simplified
from hexdesk.render.core.shapes import box_of
from hexdesk.render.core.style import style_of
from hexdesk.render.drawings import draw_symbol, symbol_of
from hexdesk.render.lines.free_lines import draw_line
from hexdesk.ui.canvas import marks
from hexdesk.ui.core.system_keys import DELETE_KEYS
from hexdesk.ui.core.tool import Drag, Pointer
from hexdesk.ui.modes.design.controller import NO_EFFECT_ON_TRAVEL, DesignController
from hexdesk.ui.modes.design.design_tool import DesignTool, shift_held, wait_for_drag
from hexdesk.ui.modes.design.drawing_handles import (
    HANDLE_PIXELS,
    drag_drawing,
    draw_handles,
    handle_under,
    pointed_at,
)
from hexdesk.ui.widgets import label, panel, row
from hexdesk.ui.widgets.choice_controls import number_box

_FREEHAND_PIXELS = 3  # how far a dragged line may stray from the pointer's track


class DrawTool(DesignTool):
    """The tool that places the symbol, or draws the line, that is chosen in the palette."""

    name, icon, shortcut = "Draw", "draw", "D"
    hint = "Click to place a symbol. For a line, drag, or click its points and press Enter; Shift snaps them."
    uses, works_on = "drawing", Drawing

    def __init__(self, controller: DesignController) -> None:
        super().__init__(controller)
        self._points: list[Point] = []  # of the line being drawn
        self._size = number_box("Size", *SYMBOL_SIZES, 100, "% of a hex", 10)
        self._angle = number_box("Angle", -180, 180, 0, "°", 15)
        self._width = number_box("Width", 25, 800, 100, "%", 25)
        self._flipped, self._smooth = QCheckBox("Flipped"), QCheckBox("Smooth")
        self._smooth.setChecked(True)
        for box in (self._flipped, self._smooth):
            box.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._for_symbols = panel(
            row(label("Size", "quiet"), self._size, label("Angle", "quiet"), self._angle, self._flipped)
        )
        self._for_lines = panel(
            row(label("Width", "quiet"), self._width, self._smooth, label("Does not affect travel", "quiet"))
        )
        self._chosen: Drawing | None = None
        controller.tool_state_changed.connect(self._follow_palette)

    def controls(self) -> list[QWidget]:
        return [self._for_symbols, self._for_lines]

    def options(self) -> QWidget:
        bar = super().options()
        self._chosen = None
        self._follow_palette()
        return bar

    def _follow_palette(self) -> None:
        chosen = self.controller.drawing
        if chosen is self._chosen or not self._bar:
            return
        self._chosen = chosen
        self._for_lines.setVisible(isinstance(chosen, FreeLine))
        self._for_symbols.setVisible(isinstance(chosen, FreeSymbol))
        if isinstance(chosen, FreeSymbol):
            self._points = []
            self._size.setValue(chosen.size)

    def deactivate(self) -> None:
        self._points = []
        super().deactivate()

    def press(self, pointer: Pointer) -> Drag:
        selected, chosen = self.controller.selected, self.controller.drawing
        if isinstance(selected, Drawing) and handle_under(self.hex_map, selected, pointer) is not None:
            if moved := (yield from wait_for_drag(pointer)):
                yield from drag_drawing(self.controller, selected, pointer, moved)
                return
        elif moved := (yield from wait_for_drag(pointer)):
            yield from self._drag(pointer, moved)
            return
        self._check_place(pointer)
        if isinstance(chosen, FreeSymbol):
            self._add(self._new_symbol(chosen, pointer))
        else:
            self._add_point(pointer)

    def _drag(self, press: Pointer, moved: Pointer) -> Drag:
        """Draws a line by hand; or moves the symbol that was pressed, or else a new one."""
        chosen = self.controller.drawing
        if isinstance(chosen, FreeLine):
            yield from self._draw_by_hand(press, moved)
        elif under := drawings_at(self.hex_map, (press.x, press.y), HANDLE_PIXELS / press.scale):
            self.controller.select(under[0])
            yield from drag_drawing(self.controller, under[0], press, moved)
        else:
            while latest := (yield):
                moved = latest
            self._check_place(moved)
            self._add(self._new_symbol(chosen, moved))

    def _check_place(self, pointer: Pointer) -> None:
        self.check_layer("drawings")
        if pointer.hex not in self.hex_map.hex_rect and not self._points:
            raise Refused("That is off the map.")

    def _add(self, drawing: Drawing) -> None:
        verb = "Draw" if isinstance(drawing, FreeLine) else "Place"
        self.controller.apply(f"{verb} {noun(drawing)}", *add_thing(self.hex_map, drawing))
        if isinstance(drawing, FreeLine) and drawing.kind in ("wall", "sea-lane"):
            self.session.show_message(NO_EFFECT_ON_TRAVEL[type(drawing)])

    def _new_symbol(self, chosen: FreeSymbol, pointer: Pointer) -> FreeSymbol:
        size, angle, flipped = self._size.value(), self._angle.value(), self._flipped.isChecked()
        symbol = replace(chosen, size=size, angle=angle, flipped=flipped)
        return symbol_at(self.hex_map.hex_rect, symbol, pointed_at(self.hex_map, pointer))

    def _new_line(self, points: list[Point]) -> FreeLine:
        chosen = self.controller.drawing
        assert isinstance(chosen, FreeLine)
        line = replace(chosen, width=self._width.value(), smooth=self._smooth.isChecked())
        return line_through(self.hex_map.hex_rect, line, points)

    def _add_point(self, pointer: Pointer) -> None:
        """A click on the last point ends the line, and one on the first closes it."""
        point, points = pointed_at(self.hex_map, pointer), self._points
        self.controller.select(None)

        def is_on(other: Point) -> bool:
            return math.dist(point, other) * pointer.scale <= HANDLE_PIXELS

        if points and is_on(points[-1]):
            self._finish()
        elif len(points) > 2 and is_on(points[0]):
            points.append(points[0])
            self._finish()
        else:
            points.append(point)

    def _draw_by_hand(self, press: Pointer, moved: Pointer) -> Drag:
        self._check_place(press)
        self.controller.select(None)
        track = [pointed_at(self.hex_map, press), pointed_at(self.hex_map, moved)]

        def points() -> list[Point]:
            few = simplified(np.array(track), _FREEHAND_PIXELS / press.scale)
            return [*self._points, *((x, y) for x, y in few.tolist())]

        with self.drag_preview(lambda painter, scale: self._draw_draft(painter, scale, points())):
            while pointer := (yield):
                # With Shift, it is one straight stretch.
                track[1 if shift_held(pointer) else len(track) :] = [pointed_at(self.hex_map, pointer)]
        self._points = points()
        self._finish()

    def _finish(self) -> None:
        points, self._points = self._points, []
        if len(set(points)) > 1:
            self.check_layer("drawings")
            self._add(self._new_line(points))

    def double_click(self, pointer: Pointer) -> Drag | None:
        self._finish()
        return None

    def right_click(self, pointer: Pointer) -> None:
        self._finish()

    def key(self, event: QKeyEvent) -> bool:
        if not self._points:
            return super().key(event)
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._finish()
        elif event.key() in DELETE_KEYS:
            self._points.pop()
        elif event.key() == Qt.Key.Key_Escape:
            self._points = []
        else:
            return False
        return True

    def preview(self, painter: QPainter, scale: float) -> None:
        hex_map, pointer, chosen = self.hex_map, self.pointer, self.controller.drawing
        draw_handles(painter, scale, hex_map, self.controller.selected)
        if self._points:
            ahead = [pointed_at(hex_map, pointer)] if pointer else []
            self._draw_draft(painter, scale, self._points + ahead)
            for point in self._points:
                marks.draw_handle(painter, scale, point, end=True)
        elif pointer and isinstance(chosen, FreeSymbol) and pointer.hex in hex_map.hex_rect:
            if handle_under(hex_map, self.controller.selected, pointer) is not None:
                return
            art = symbol_of(chosen, self.session.assets, style_of(hex_map.look.style))
            painter.setOpacity(0.6)
            draw_symbol(painter, hex_map.layout, self._new_symbol(chosen, pointer), art)
            painter.setOpacity(1)

    def _draw_draft(self, painter: QPainter, scale: float, points: list[Point]) -> None:
        line, style = self._new_line(points), style_of(self.hex_map.look.style)
        box = box_of(marks.visible_rect(painter), 100)
        draw_line(painter, line, course_of(line, self.hex_map.layout), style, scale, box)
