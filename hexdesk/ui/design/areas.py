"""The tool that selects hexes, and cuts, copies, pastes and moves them."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QWidget

from hexdesk.editing.area import Area, between
from hexdesk.editing.clipboard import Clip, cleared, moved, pasted
from hexdesk.editing.painting import filled
from hexdesk.editing.things import added, new_region
from hexdesk.grid import Node
from hexdesk.memo import by_identity
from hexdesk.model.cartography import Region
from hexdesk.render.sheet import Sheet
from hexdesk.render.style import faded
from hexdesk.ui.design import area_marks, marks
from hexdesk.ui.design.base import DesignTool, ctrl_held, hex_count_text, shift_held, wait_for_drag
from hexdesk.ui.design.editor import Editor
from hexdesk.ui.session import Session
from hexdesk.ui.tool import Drag, Pointer
from hexdesk.ui.tool_options import button
from hexdesk.ui.widgets import Choice


class AreaTool(DesignTool):
    """The tool that selects an area of hexes. It also holds the clipboard."""

    name, icon, shortcut = "Select hexes", "selection-drag", "M"
    hint = "Drag to select: Shift adds, Ctrl takes away. Drag the selection to move it; Ctrl+C copies it."
    uses = "terrain"
    works_on = Region

    def __init__(self, controller: Editor) -> None:
        super().__init__(controller)
        self.area: Area | None = None
        self.clip: Clip | None = None
        self._pasting: Clip | None = None
        self._method = Choice(
            "By", {"Rectangle": "box", "Lasso": "lasso", "Patch": "patch", "Terrain": "terrain"}
        )
        self._method.setToolTip("Patch: connected hexes of one terrain. Terrain: all hexes of it.")
        self._buttons = [
            button(text, partial(controller.attempt, action))
            for text, action in (("Paint them", self._fill), ("Make region", self._make_region))
        ]
        self._buttons[0].setToolTip("With the terrain that is chosen in the palette.")
        self.set_area(None)
        self.session.changed.connect(self._drop_stale_area)
        self.session.opened.connect(self._clear_clipboard)

    def set_area(self, area: Area | None) -> None:
        self.area = area or None
        for control in self._buttons:
            control.setEnabled(self.area is not None)
        self.redraw.emit()

    def select_all(self) -> None:
        self.wanted.emit()
        self.set_area(Area.whole(self.world.frame))

    def copy(self) -> None:
        if self.area:
            self.clip = Clip(self.world, self.area)
            self.session.say(f"Copied {hex_count_text(len(self.area))}.")

    def cut(self) -> None:
        if self.area:
            self.clip = Clip(self.world, self.area, is_cut=True)
            self.clear("Cut")

    def clear(self, name: str = "Clear hexes") -> None:
        if self.area:
            self.session.edit_map(name, cleared(self.world, self.area))
            self.set_area(None)

    def delete(self) -> None:
        if self.area:
            self.clear()
        else:
            super().delete()

    def paste(self) -> None:
        self.wanted.emit()
        self._pasting = self.clip
        self.set_area(None)
        self.session.say("Click where the copy is to go. Esc cancels.")

    def press(self, pointer: Pointer) -> Drag:
        if self._pasting:
            return self._place_pasted(self._pasting, pointer)
        if self.area and pointer.hex in self.area and not (shift_held(pointer) or ctrl_held(pointer)):
            return self._move(Clip(self.world, self.area), pointer)
        return self._select(pointer)

    def _place_pasted(self, clip: Clip, pointer: Pointer) -> Drag:
        while latest := (yield):
            pointer = latest
        shift = clip.shift_to(self.world.layout, pointer.hex)
        self._pasting, self.clip = None, Clip(clip.source, clip.area)
        self.session.edit_map("Paste", pasted(self.world, clip, shift))
        landing = clip.landing(self.world.frame, shift)
        self.set_area(landing)
        if left_out := len(clip.area) - len(landing):
            self.session.say(f"Left out: {hex_count_text(left_out)} beyond the map’s edge. Ctrl+Z undoes it.")

    def _move(self, clip: Clip, press: Pointer) -> Drag:
        if not (pointer := (yield from wait_for_drag(press))):
            self.set_area(None)
            return
        layout, shift = self.world.layout, (0, 0)
        with self.drag_preview(lambda painter, scale: self._draw_floating(painter, scale, clip, shift)):
            while pointer:
                (ax, ay), (bx, by) = layout.hex_node(press.hex), layout.hex_node(pointer.hex)
                shift = bx - ax, by - ay
                pointer = yield
        if clip.source is self.world:
            self.session.edit_map("Move hexes", moved(self.world, clip.area, shift))
            self.set_area(clip.landing(self.world.frame, shift))

    def _select(self, press: Pointer) -> Drag:
        frame, method = self.world.frame, self._method.value
        track, last = [(press.x, press.y)], press

        def draw(painter: QPainter, scale: float) -> None:
            if self.area and (shift_held(press) or ctrl_held(press)):
                area_marks.draw_area(painter, scale, self.area)
            if method == "lasso":
                marks.outline(
                    painter, scale, marks.polyline([*track, track[0]]), fill=faded(marks.ACCENT, 0.15)
                )
            elif method == "box" and (box := between(frame, press.hex, last.hex)):
                area_marks.draw_hex_rect(painter, scale, box)

        with self.drag_preview(draw):
            while pointer := (yield):
                track.append((pointer.x, pointer.y))
                last = pointer
        if frame != self.world.frame:
            return
        if method == "box":
            area = Area.rectangle(frame, press.hex, last.hex)
        elif method == "lasso" or press.hex not in frame:
            area = Area.lasso(frame, track)
        else:
            area = Area.alike(self.world, press.hex)
            if method == "patch":
                area = area.connected(press.hex)
        before = self.area or Area.of(frame)
        if shift_held(press):
            area = before | area
        elif ctrl_held(press):
            area = before - area
        self.set_area(area)
        if self.area:
            self.session.say(f"{hex_count_text(len(self.area))} selected.")

    def _fill(self) -> None:
        if self.area:
            self.check_layer("terrain")
            self.session.edit_map("Fill", filled(self.world, self.area, self.controller.terrain.id))

    def _make_region(self) -> None:
        if self.area:
            self.check_layer("regions")
            self.controller.apply(
                "Make region", *added(self.world, new_region(self.world, self.area.hexes()))
            )
            self.set_area(None)
            self.controller.naming_requested.emit()

    def _drop_stale_area(self) -> None:
        if self.area and self.area.frame != self.world.frame:
            self.set_area(None)

    def _clear_clipboard(self) -> None:
        self.clip = None  # it may name terrains and images that this campaign lacks

    def put_down(self) -> None:
        super().put_down()
        self._cancel()

    def _cancel(self) -> None:
        self._pasting = None
        self.set_area(None)

    def right_click(self, pointer: Pointer) -> None:
        self._cancel()

    def key(self, event: QKeyEvent) -> bool:
        if event.key() == Qt.Key.Key_Escape and (self.area or self._pasting):
            self._cancel()
            return True
        return super().key(event)

    def preview(self, painter: QPainter, scale: float) -> None:
        if self._pasting and self.pointer:
            self._draw_floating(
                painter, scale, self._pasting, self._pasting.shift_to(self.world.layout, self.pointer.hex)
            )
        elif self.area:
            area_marks.draw_area(painter, scale, self.area)

    def _draw_floating(self, painter: QPainter, scale: float, clip: Clip, shift: Node) -> None:
        painter.save()
        painter.translate(*self.world.layout.position(shift))
        area_marks.draw_floating(painter, scale, _source_snapshot(self.session, clip), clip.area)
        painter.restore()

    def controls(self) -> list[QWidget]:
        return [self._method, *self._buttons]


@by_identity(1)
def _source_snapshot(session: Session, clip: Clip) -> Sheet:
    return replace(session.sheet, world=clip.source)
