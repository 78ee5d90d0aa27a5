"""The Select tool."""

import math
from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QMenu

from hexdesk.editing.add_change_remove import layer_of, noun
from hexdesk.editing.lettering import Lettered
from hexdesk.editing.line_draft import LineDraft
from hexdesk.editing.line_tracing import drag_node, snap
from hexdesk.editing.lines import MapLine, nodes_of, through_centres
from hexdesk.grid import Hex
from hexdesk.model.cartography import Label, Region
from hexdesk.model.drawings import FreeLine, FreeSymbol
from hexdesk.model.features import Cliff, Crossing, Site
from hexdesk.model.link_ends import LinkEnd
from hexdesk.ui.canvas import marks
from hexdesk.ui.canvas.link_icons import end_under, highlight_end
from hexdesk.ui.core.tool import Drag, Pointer
from hexdesk.ui.modes.design import drawing_handles
from hexdesk.ui.modes.design.child_marks import children_at, is_on_mark
from hexdesk.ui.modes.design.controller import DesignController, Selection, reverse_text
from hexdesk.ui.modes.design.design_tool import hit_radius, wait_for_drag
from hexdesk.ui.modes.design.drag_tool import DragTool
from hexdesk.ui.modes.design.name_box import Named
from hexdesk.ui.modes.design.name_edits import name_menu_entries
from hexdesk.ui.modes.design.name_handles import NameHandles
from hexdesk.ui.modes.design.name_hit_testing import thing_named_at
from hexdesk.ui.modes.design.zoom_in import open_zoom_dialog
from hexdesk.ui.widgets import escape_mnemonics


class SelectTool(DragTool):
    """The tool that selects a thing or a hex, moves things and their names, and reshapes lines."""

    name, icon, shortcut = "Select", "cursor-default-outline", "V"
    hint = "Click to edit, and again for what is beneath. Drag moves a thing or its name; Enter renames."
    cursor = Qt.CursorShape.ArrowCursor
    works_on = Selection
    double_click_follows_links = True
    _last_click: tuple[int, Hex] | None = None  # the serial of the selection that it made, and its hex

    def __init__(self, controller: DesignController) -> None:
        super().__init__(controller)
        self._names = NameHandles(controller)

    def selected_hex(self) -> Hex | None:
        """The hex of the selection. For a road or the like, that is the hex where it was clicked."""
        selected = self.controller.selected
        if isinstance(selected, Site | LinkEnd):
            return selected.at
        if selected is None or isinstance(selected, Hex):
            return selected
        if self._last_click is None:
            return None
        serial, at = self._last_click
        return at if serial == self.controller.selection_serial and at in self.hex_map.hex_rect else None

    def press(self, pointer: Pointer) -> Drag:
        if is_on_mark(self.session, pointer):
            return self._open_child(pointer)
        return self._names.press_handle(pointer) or self._select_or_drag(pointer)

    def _open_child(self, pointer: Pointer) -> Drag:
        if (yield from wait_for_drag(pointer)):
            return
        child, *others = children_at(self.session, pointer.hex)
        if others:
            self.controller.select(pointer.hex)  # its details list them all
        else:
            self.session.view_map(child.id)

    def _select_or_drag(self, pointer: Pointer) -> Drag:
        before = self.controller.selected
        candidates = self._distinct_candidates(pointer)
        # A click on what is already selected goes on to the candidate beneath it.
        selected_index = next((i for i, thing in enumerate(candidates[:-1]) if thing is before), None)
        on_handle = self._is_on_handle(before, pointer)
        named = self._name_under(pointer)
        if named is not None and named is before:  # the first click on its name takes hold of that
            on_handle, selected_index = False, selected_index if self._names.held() else None
        if selected_index is None and not on_handle:
            self.controller.select(candidates[0] if candidates else None)
        self._hold_name(named, pointer)
        if moved := (yield from wait_for_drag(pointer)):
            yield from self.drag_selection(pointer, moved)
        elif selected_index is not None:
            self.controller.select(candidates[selected_index + 1])
        self._last_click = self.controller.selection_serial, pointer.hex

    def _is_on_handle(self, selected: Selection | None, pointer: Pointer) -> bool:
        if isinstance(selected, MapLine):
            return self._nearest_node(selected, pointer)[0] <= hit_radius(pointer)
        return drawing_handles.handle_under(self.hex_map, selected, pointer) is not None

    def drag_selection(self, pointer: Pointer, moved: Pointer) -> Drag:
        if self._names.held():
            yield from self._names.move(pointer, moved)
        elif isinstance(thing := self.controller.selected, MapLine):
            yield from self._reshape(thing, self._nearest_node(thing, pointer)[1], moved)
        else:
            yield from super().drag_selection(pointer, moved)

    def double_click(self, pointer: Pointer) -> Drag:
        if drag := self._names.press_handle(pointer):
            return drag
        if candidates := self._candidates(pointer):  # the first click may have gone on to what is beneath
            self.controller.select(candidates[0])
            self._hold_name(self._name_under(pointer), pointer)
        return super().double_click(pointer)

    def delete(self) -> None:
        if self._names.held():
            self._names.hide()
        else:
            super().delete()

    def right_click(self, pointer: Pointer) -> None:
        if not (candidates := self._candidates(pointer)):
            return
        controller = self.controller
        controller.select(candidates[0])
        self._hold_name(self._name_under(pointer), pointer)
        menu = QMenu(controller.view)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for text, action in self._menu_entries(candidates[0], pointer):
            menu.addAction(text, partial(controller.attempt, action))
        menu.popup(
            controller.view.viewport().mapToGlobal(controller.view.mapFromScene(QPointF(*pointer[:2])))
        )

    def _menu_entries(self, thing: Selection, pointer: Pointer) -> Iterator[tuple[str, Callable[[], object]]]:
        """The context menu's entries, as (text, action)."""
        controller = self.controller
        if isinstance(thing, Named):
            yield "Rename", controller.naming_requested.emit
        yield from name_menu_entries(controller)
        if isinstance(thing, Site | Region | Hex | LinkEnd):
            yield "Write notes", partial(controller.form_requested.emit, "notes")
        if pointer.hex in self.hex_map.hex_rect:
            for child in children_at(self.session, pointer.hex):
                yield f"Open {escape_mnemonics(child.display_name)}", partial(self.session.view_map, child.id)
            yield "Zoom into this hex…", partial(open_zoom_dialog, controller, [pointer.hex])
        if isinstance(thing, Hex):
            yield "Paint with this terrain", partial(controller.pick_terrain, thing)
            return
        if isinstance(thing, LinkEnd):
            yield "Follow link", partial(controller.follow_link, thing)
            yield "Reverse", controller.reverse
            yield "Delete link", controller.delete
            return
        if isinstance(thing, MapLine):
            yield reverse_text(thing), controller.reverse
            index = self._nearest_node(thing, pointer)[1]
            if not isinstance(thing, Cliff) and 0 < index < len(nodes_of(self.hex_map, thing)) - 1:
                yield "Split here", partial(controller.split, index)
        if isinstance(thing, FreeSymbol):
            yield (
                "Flip",
                partial(controller.edit_selection, replace(thing, flipped=not thing.flipped), "flipped"),
            )
        if isinstance(thing, FreeLine) and (
            line := drawing_handles.without_point_under(self.hex_map, thing, pointer)
        ):
            yield "Remove this point", partial(controller.edit_selection, line, "points")
        yield f"Delete {noun(thing)}", controller.delete

    def _candidates(self, pointer: Pointer) -> list[Selection]:
        """The things and the hex that a click may mean, likeliest first."""
        things: list[Selection] = list(self.things_under(pointer))
        if end := end_under(self.session, pointer):
            things.insert(0, end)
        if (named := self._name_under(pointer)) is not None:
            things.insert(0, named)
        if pointer.hex in self.hex_map.hex_rect:
            return [*things, pointer.hex]
        return things

    def _name_under(self, pointer: Pointer) -> Lettered | None:
        """The thing whose name is under the pointer, unless another's icon or a label is there too."""
        if (named := thing_named_at(self.session, pointer)) is None:
            return None
        others = (*self.things_under(pointer), end_under(self.session, pointer))
        icons = [each for each in others if isinstance(each, Site | Label | Crossing | LinkEnd)]
        return named if not icons or any(each is named for each in icons) else None

    def _hold_name(self, named: Lettered | None, pointer: Pointer) -> None:
        self._names.hold(pointer if named is not None and named is self.controller.selected else None)

    def _distinct_candidates(self, pointer: Pointer) -> list[Selection]:
        """The candidates without repeats, counting every side of the selected cliff as that cliff."""
        selected, candidates = self.controller.selected, self._candidates(pointer)
        if isinstance(selected, Cliff):
            nodes = set(nodes_of(self.hex_map, selected))
            for index, thing in enumerate(candidates):
                if isinstance(thing, Cliff) and set(nodes_of(self.hex_map, thing)) == nodes:
                    candidates[index] = selected
        return list({id(thing): thing for thing in candidates}.values())

    def _nearest_node(self, line: MapLine, pointer: Pointer) -> tuple[float, int]:
        """The distance to a line's nearest node, and that node's index."""
        points = map(self.hex_map.layout.position, nodes_of(self.hex_map, line))
        return min((math.dist(point, (pointer.x, pointer.y)), index) for index, point in enumerate(points))

    def _reshape(self, line: MapLine, index: int, pointer: Pointer | None) -> Drag:
        self.check_layer(layer_of(line))
        hex_map, nodes = self.hex_map, nodes_of(self.hex_map, line)
        is_end = index in (0, len(nodes) - 1)
        draft = LineDraft.at_end(hex_map, line, first=index == 0)
        with self.drag_preview(lambda painter, scale: marks.draw_line_draft(painter, scale, draft)):
            while pointer:
                node = snap(hex_map.hex_rect, pointer.x, pointer.y, through_centres(line))
                if is_end:
                    draft = draft.extend_to(node)
                else:
                    draft = LineDraft(hex_map, line, drag_node(hex_map.hex_rect, nodes, index, node), line)
                pointer = yield
        if hex_map is self.hex_map:
            self.controller.apply(f"Reshape {noun(line)}", *draft.apply())

    def preview(self, painter: QPainter, scale: float) -> None:
        selected = self.controller.selected
        if self.pointer and (end := end_under(self.session, self.pointer)):
            painter.setOpacity(0.55)
            highlight_end(painter, scale, self.session, end)
            painter.setOpacity(1)
        elif self.pointer and (named := self._name_under(self.pointer)) is not None:
            self._names.paint_hover(painter, named, self.pointer)
        elif self.pointer and (things := self.things_under(self.pointer)) and things[0] is not selected:
            painter.setOpacity(0.55)
            marks.highlight(painter, scale, self.hex_map, things[0])
            painter.setOpacity(1)
        if isinstance(selected, MapLine):
            marks.draw_handles(painter, scale, self.hex_map.layout, nodes_of(self.hex_map, selected))
        drawing_handles.draw_handles(painter, scale, self.hex_map, selected)
        self._names.paint(painter, scale)
