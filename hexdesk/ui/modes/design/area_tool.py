"""The tool that selects hexes, and cuts, copies, pastes and moves them."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QWidget

from hexdesk.editing.add_change_remove import add_thing, new_region, noun
from hexdesk.editing.area import Area, rect_between
from hexdesk.editing.brushes import fill_area
from hexdesk.editing.clipboard import (
    ClipboardContents,
    clear_area,
    copy_of_drawing,
    move_area,
    paste_clipboard,
)
from hexdesk.editing.map_links import ends_in, move_links, paste_links, remove_links
from hexdesk.grid import Node
from hexdesk.identity_cache import identity_cache
from hexdesk.model.campaign import Campaign
from hexdesk.model.cartography import Region
from hexdesk.model.drawings import Drawing
from hexdesk.model.map import Map
from hexdesk.render.core.link_marks import link_mark
from hexdesk.render.core.snapshot import MapSnapshot
from hexdesk.render.core.style import with_opacity
from hexdesk.ui.canvas import marks
from hexdesk.ui.core.session import Session
from hexdesk.ui.core.system_keys import with_system_keys
from hexdesk.ui.core.tool import Drag, Pointer
from hexdesk.ui.modes.design import area_marks
from hexdesk.ui.modes.design.controller import DesignController
from hexdesk.ui.modes.design.design_tool import (
    DesignTool,
    ctrl_held,
    hex_count_text,
    shift_held,
    wait_for_drag,
)
from hexdesk.ui.modes.design.zoom_in import open_zoom_dialog
from hexdesk.ui.widgets import SegmentedChoice
from hexdesk.ui.widgets.tool_options import button


class AreaTool(DesignTool):
    """The tool that selects an area of hexes. It also holds the clipboard."""

    name, icon, shortcut = "Select hexes", "selection-drag", "M"
    hint = "Drag to select: Shift adds, Ctrl takes away. Drag the selection to move it; Ctrl+C copies it."
    uses = "terrain"
    works_on = Region
    uses_ctrl = True

    def __init__(self, controller: DesignController) -> None:
        super().__init__(controller)
        self.area: Area | None = None
        self.clip: ClipboardContents | None = None
        self._pasting: ClipboardContents | None = None
        self._method = SegmentedChoice(
            "By", {"Rectangle": "box", "Lasso": "lasso", "Patch": "patch", "Terrain": "terrain"}
        )
        self._method.setToolTip("Patch: connected hexes of one terrain. Terrain: all hexes of it.")
        self._buttons = [
            button(text, partial(controller.attempt, action))
            for text, action in (
                ("Paint them", self._fill),
                ("Make region", self._make_region),
                ("Zoom in…", self._zoom),
            )
        ]
        self._buttons[0].setToolTip("With the terrain that is chosen in the palette.")
        self._buttons[2].setToolTip("Make a map of these hexes at a finer scale.")
        self.set_area(None)
        self.session.changed.connect(self._drop_stale_area)
        self.session.opened.connect(self._clear_clipboard)

    def set_area(self, area: Area | None) -> None:
        self.area = area or None
        for control in self._buttons:
            control.setEnabled(self.area is not None)
        self.redraw.emit()

    def select_all(self) -> None:
        self.activation_requested.emit()
        self.set_area(Area.whole(self.hex_map.hex_rect))

    def _contents(self, area: Area) -> ClipboardContents:
        return ClipboardContents(
            self.hex_map, area, link_ends=ends_in(self.session.campaign, self.hex_map, area)
        )

    def _campaign_with(self, hex_map: Map) -> Campaign:
        return self.session.campaign.with_map(self.hex_map, hex_map)

    def copy(self) -> None:
        if self.area:
            self.clip = self._contents(self.area)
            self.session.show_message(f"Copied {hex_count_text(len(self.area))}.")
        elif isinstance(drawing := self.controller.selected, Drawing):
            self.check_layer("drawings")
            self.clip = copy_of_drawing(self.hex_map, drawing)
            self.session.show_message(f"Copied the {noun(drawing)}.")

    def cut(self) -> None:
        if self.area:
            self.clip = replace(self._contents(self.area), is_cut=True)
            self.clear("Cut")
        elif isinstance(self.controller.selected, Drawing):
            self.copy()
            self.controller.delete()

    def clear(self, name: str = "Clear hexes") -> None:
        if self.area:
            campaign = self._campaign_with(clear_area(self.hex_map, self.area))
            self.session.edit(name, remove_links(campaign, ends_in(campaign, self.hex_map, self.area)))
            self.set_area(None)

    def delete(self) -> None:
        if self.area:
            self.clear()
        else:
            super().delete()

    def paste(self) -> None:
        self.activation_requested.emit()
        self._pasting = self.clip
        self.set_area(None)
        self.session.show_message("Click where the copy is to go. Esc cancels.")

    def press(self, pointer: Pointer) -> Drag:
        if self._pasting:
            return self._place_pasted(self._pasting, pointer)
        if self.area and pointer.hex in self.area and not (shift_held(pointer) or ctrl_held(pointer)):
            return self._move(self._contents(self.area), pointer)
        return self._select(pointer)

    def _place_pasted(self, clip: ClipboardContents, pointer: Pointer) -> Drag:
        while latest := (yield):
            pointer = latest
        shift = clip.shift_to(self.hex_map.layout, pointer.hex)
        self._pasting, self.clip = None, replace(clip, is_cut=False)
        campaign = self._campaign_with(paste_clipboard(self.hex_map, clip, shift))
        self.session.edit("Paste", paste_links(campaign, self.hex_map, clip, shift))
        landing = clip.target_area(self.hex_map.hex_rect, shift)
        self.set_area(None if clip.is_one_drawing else landing)
        if left_out := len(clip.area) - len(landing):
            self.session.show_message(
                with_system_keys(
                    f"Left out: {hex_count_text(left_out)} beyond the map’s edge. Ctrl+Z undoes it."
                )
            )

    def _move(self, clip: ClipboardContents, press: Pointer) -> Drag:
        if not (pointer := (yield from wait_for_drag(press))):
            self.set_area(None)
            return
        layout, shift = self.hex_map.layout, (0, 0)
        with self.drag_preview(lambda painter, scale: self._draw_floating(painter, scale, clip, shift)):
            while pointer:
                (ax, ay), (bx, by) = layout.hex_node(press.hex), layout.hex_node(pointer.hex)
                shift = bx - ax, by - ay
                pointer = yield
        if clip.source is self.hex_map:
            campaign = self._campaign_with(move_area(self.hex_map, clip.area, shift))
            self.session.edit("Move hexes", move_links(campaign, clip, shift))
            self.set_area(clip.target_area(self.hex_map.hex_rect, shift))

    def _select(self, press: Pointer) -> Drag:
        hex_rect, method = self.hex_map.hex_rect, self._method.value
        track, last = [(press.x, press.y)], press

        def draw(painter: QPainter, scale: float) -> None:
            if self.area and (shift_held(press) or ctrl_held(press)):
                area_marks.draw_area(painter, scale, self.area)
            if method == "lasso":
                marks.draw_outline(
                    painter, scale, marks.polyline([*track, track[0]]), fill=with_opacity(marks.ACCENT, 0.15)
                )
            elif method == "box" and (box := rect_between(hex_rect, press.hex, last.hex)):
                area_marks.draw_hex_rect(painter, scale, box)

        with self.drag_preview(draw):
            while pointer := (yield):
                track.append((pointer.x, pointer.y))
                last = pointer
        if hex_rect != self.hex_map.hex_rect:
            return
        if method == "box":
            area = Area.rectangle(hex_rect, press.hex, last.hex)
        elif method == "lasso" or press.hex not in hex_rect:
            area = Area.lasso(hex_rect, track)
        else:
            area = Area.same_terrain(self.hex_map, press.hex)
            if method == "patch":
                area = area.connected_to(press.hex)
        before = self.area or Area.of(hex_rect)
        if shift_held(press):
            area = before | area
        elif ctrl_held(press):
            area = before - area
        self.set_area(area)
        if self.area:
            self.session.show_message(f"{hex_count_text(len(self.area))} selected.")

    def _fill(self) -> None:
        if self.area:
            self.check_layer("terrain")
            self.session.edit_map("Fill", fill_area(self.hex_map, self.area, self.controller.terrain.id))

    def _make_region(self) -> None:
        if self.area:
            self.check_layer("regions")
            self.controller.apply(
                "Make region", *add_thing(self.hex_map, new_region(self.hex_map, self.area.hexes()))
            )
            self.set_area(None)
            self.controller.naming_requested.emit()

    def _zoom(self) -> None:
        if self.area:
            open_zoom_dialog(self.controller, self.area.hexes())

    def _drop_stale_area(self) -> None:
        if self.area and self.area.hex_rect != self.hex_map.hex_rect:
            self.set_area(None)

    def _clear_clipboard(self) -> None:
        self.clip = None  # it may name terrains and images that this campaign lacks

    def deactivate(self) -> None:
        super().deactivate()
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
                painter, scale, self._pasting, self._pasting.shift_to(self.hex_map.layout, self.pointer.hex)
            )
        elif self.area:
            area_marks.draw_area(painter, scale, self.area)

    def _draw_floating(self, painter: QPainter, scale: float, clip: ClipboardContents, shift: Node) -> None:
        painter.save()
        painter.translate(*self.hex_map.layout.position(shift))
        area_marks.draw_floating(painter, scale, _source_snapshot(self.session, clip), clip.area)
        painter.restore()

    def controls(self) -> list[QWidget]:
        return [self._method, *self._buttons]


@identity_cache(1)
def _source_snapshot(session: Session, clip: ClipboardContents) -> MapSnapshot:
    return replace(session.snapshot, hex_map=clip.source, links=tuple(map(link_mark, clip.link_ends)))
