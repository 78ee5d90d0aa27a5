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
from hexdesk.ui.design.base import DesignTool, ctrl_held, hexes_counted, shift_held, until_dragged
from hexdesk.ui.design.editor import Editor
from hexdesk.ui.session import Session
from hexdesk.ui.tool import Drag, Pointer
from hexdesk.ui.tool_options import button
from hexdesk.ui.widgets import Choice


class AreaTool(DesignTool):
    name, icon, shortcut = "Select hexes", "selection-drag", "M"
    hint = "Drag to select: Shift adds, Ctrl takes away. Drag the selection to move it; Ctrl+C copies it."
    uses = "terrain"
    works_on = Region

    def __init__(self, editor: Editor) -> None:
        super().__init__(editor)
        self.area: Area | None = None
        self.clip: Clip | None = None
        self._pasting: Clip | None = None
        self._by = Choice(
            "By", {"Rectangle": "box", "Lasso": "lasso", "Patch": "patch", "Terrain": "terrain"}
        )
        self._by.setToolTip("Patch: connected hexes of one terrain. Terrain: all hexes of it.")
        self._buttons = [
            button(text, partial(editor.attempt, act))
            for text, act in (("Paint them", self._fill), ("Make region", self._make_region))
        ]
        self._buttons[0].setToolTip("With the terrain that is chosen in the palette.")
        self.choose(None)
        self.session.changed.connect(self._follow)
        self.session.opened.connect(self._forget)

    def choose(self, area: Area | None) -> None:
        self.area = area or None
        for control in self._buttons:
            control.setEnabled(self.area is not None)
        self.redraw.emit()

    def select_all(self) -> None:
        self.wanted.emit()
        self.choose(Area.whole(self.world.frame))

    def copy(self) -> None:
        if self.area:
            self.clip = Clip(self.world, self.area)
            self.session.say(f"Copied {hexes_counted(len(self.area))}.")

    def cut(self) -> None:
        if self.area:
            self.clip = Clip(self.world, self.area, is_cut=True)
            self.clear("Cut")

    def clear(self, name: str = "Clear hexes") -> None:
        if self.area:
            self.session.edit_map(name, cleared(self.world, self.area))
            self.choose(None)

    def delete(self) -> None:
        if self.area:
            self.clear()
        else:
            super().delete()

    def paste(self) -> None:
        self.wanted.emit()
        self._pasting = self.clip
        self.choose(None)
        self.session.say("Click where the copy is to go. Esc cancels.")

    def press(self, pointer: Pointer) -> Drag:
        if self._pasting:
            return self._drop(self._pasting, pointer)
        if self.area and pointer.hex in self.area and not (shift_held(pointer) or ctrl_held(pointer)):
            return self._move(Clip(self.world, self.area), pointer)
        return self._select(pointer)

    def _drop(self, clip: Clip, pointer: Pointer) -> Drag:
        while onward := (yield):
            pointer = onward
        shift = clip.shift_to(self.world.layout, pointer.hex)
        self._pasting, self.clip = None, Clip(clip.source, clip.area)
        self.session.edit_map("Paste", pasted(self.world, clip, shift))
        self.choose(landing := clip.landing(self.world.frame, shift))
        if left_out := len(clip.area) - len(landing):
            self.session.say(f"Left out: {hexes_counted(left_out)} beyond the map’s edge. Ctrl+Z undoes it.")

    def _move(self, clip: Clip, press: Pointer) -> Drag:
        if not (pointer := (yield from until_dragged(press))):
            self.choose(None)
            return
        layout, shift = self.world.layout, (0, 0)
        with self.showing(lambda painter, scale: self._float(painter, scale, clip, shift)):
            while pointer:
                (ax, ay), (bx, by) = layout.hex_node(press.hex), layout.hex_node(pointer.hex)
                shift = bx - ax, by - ay
                pointer = yield
        if clip.source is self.world:
            self.session.edit_map("Move hexes", moved(self.world, clip.area, shift))
            self.choose(clip.landing(self.world.frame, shift))

    def _select(self, press: Pointer) -> Drag:
        frame, by = self.world.frame, self._by.value
        track, last = [(press.x, press.y)], press

        def show(painter: QPainter, scale: float) -> None:
            if self.area and (shift_held(press) or ctrl_held(press)):
                area_marks.area(painter, scale, self.area)
            if by == "lasso":
                marks.outline(
                    painter, scale, marks.polyline([*track, track[0]]), fill=faded(marks.ACCENT, 0.15)
                )
            elif by == "box" and (box := between(frame, press.hex, last.hex)):
                area_marks.block(painter, scale, box)

        with self.showing(show):
            while pointer := (yield):
                track.append((pointer.x, pointer.y))
                last = pointer
        if frame != self.world.frame:
            return
        if by == "box":
            area = Area.rectangle(frame, press.hex, last.hex)
        elif by == "lasso" or press.hex not in frame:
            area = Area.lasso(frame, track)
        else:
            area = Area.alike(self.world, press.hex)
            area = area.connected(press.hex) if by == "patch" else area
        before = self.area or Area.of(frame)
        self.choose(before | area if shift_held(press) else before - area if ctrl_held(press) else area)
        if self.area:
            self.session.say(f"{hexes_counted(len(self.area))} selected.")

    def _fill(self) -> None:
        if self.area:
            self.require("terrain")
            self.session.edit_map("Fill", filled(self.world, self.area, self.editor.terrain.id))

    def _make_region(self) -> None:
        if self.area:
            self.require("regions")
            self.editor.apply("Make region", *added(self.world, new_region(self.world, self.area.hexes())))
            self.choose(None)
            self.editor.naming_wanted.emit()

    def _follow(self) -> None:
        if self.area and self.area.frame != self.world.frame:
            self.choose(None)

    def _forget(self) -> None:
        self.clip = None  # it may name terrains and images that this campaign lacks

    def put_down(self) -> None:
        super().put_down()
        self._let_go()

    def _let_go(self) -> None:
        self._pasting = None
        self.choose(None)

    def right_click(self, pointer: Pointer) -> None:
        self._let_go()

    def key(self, event: QKeyEvent) -> bool:
        if event.key() == Qt.Key.Key_Escape and (self.area or self._pasting):
            self._let_go()
            return True
        return super().key(event)

    def preview(self, painter: QPainter, scale: float) -> None:
        if self._pasting and self.pointer:
            self._float(
                painter, scale, self._pasting, self._pasting.shift_to(self.world.layout, self.pointer.hex)
            )
        elif self.area:
            area_marks.area(painter, scale, self.area)

    def _float(self, painter: QPainter, scale: float, clip: Clip, shift: Node) -> None:
        painter.save()
        painter.translate(*self.world.layout.position(shift))
        area_marks.floating(painter, scale, _sheet_of(self.session, clip), clip.area)
        painter.restore()

    def controls(self) -> list[QWidget]:
        return [self._by, *self._buttons]


@by_identity(1)
def _sheet_of(session: Session, clip: Clip) -> Sheet:
    return replace(session.sheet, world=clip.source)
