"""The tool that paints named regions."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QWidget

from hexdesk.editing.add_change_remove import add_thing, change_thing, new_region, paint_region, remove_thing
from hexdesk.editing.hit_testing import regions_at
from hexdesk.model.cartography import Region
from hexdesk.render.core.style import with_opacity
from hexdesk.ui.canvas import marks
from hexdesk.ui.core.tool import Drag, Pointer
from hexdesk.ui.modes.design.controller import DesignController
from hexdesk.ui.modes.design.design_tool import ctrl_held, shift_held, wait_for_drag
from hexdesk.ui.modes.design.terrain_tools import BrushTool
from hexdesk.ui.widgets.tool_options import button


class RegionBrush(BrushTool):
    """A brush that makes a region, or adds hexes to the selected one or takes them out."""

    name, icon, shortcut = "Region", "flag-variant-outline", "N"
    hint = "Drag to make a region, or add to the selected one; Ctrl+drag takes away. A click selects one."
    default_size = 2
    uses_ctrl = True
    works_on = Region

    def __init__(self, controller: DesignController) -> None:
        super().__init__(controller)
        self._starting_new = False  # even a click inside a region makes another

    def press(self, pointer: Pointer) -> Drag:
        self.check_layer("regions")
        hex_map, selected, adding = self.hex_map, self.controller.selected, not ctrl_held(pointer)
        brushed, last = self.hexes_covered(pointer.hex, pointer.hex), pointer.hex
        if not isinstance(selected, Region):
            here = [] if shift_held(pointer) or self._starting_new else regions_at(hex_map, pointer.hex)
            if here and adding:  # a click selects it, and a drag makes another inside it
                if not (moved := (yield from wait_for_drag(pointer))):
                    self.controller.select(here[0])
                    return
                brushed, last = self.hexes_covered(last, moved.hex), moved.hex
            selected = here[0] if here and not adding else None
            self.controller.select(selected)
        hex_rect = hex_map.hex_rect
        tint = with_opacity(marks.ACCENT if adding else marks.WARNING, 0.2)

        def draw(painter: QPainter, scale: float) -> None:
            marks.draw_hexes(painter, scale, hex_map.layout, (at for at in brushed if at in hex_rect), tint)

        with self.drag_preview(draw):
            while moved := (yield):
                brushed |= self.hexes_covered(last, moved.hex)
                last = moved.hex
        if hex_map is not self.hex_map:
            return
        if selected:
            region = paint_region(hex_map, selected, brushed, adding)
            after = (
                change_thing(hex_map, selected, region)
                if region.hexes
                else (remove_thing(hex_map, selected), None)
            )
            self.controller.apply("Reshape region", *after)
        elif adding and (region := new_region(hex_map, brushed)).hexes:
            self._starting_new = False
            self.controller.apply("Make region", *add_thing(hex_map, region))
            self.controller.naming_requested.emit()

    def preview(self, painter: QPainter, scale: float) -> None:
        """Outlines the region that a click would select, which may have no border."""
        super().preview(painter, scale)
        if self.pointer and not (self._starting_new or isinstance(self.controller.selected, Region)):
            for region in regions_at(self.hex_map, self.pointer.hex)[:1]:
                painter.setOpacity(0.45)
                marks.highlight(painter, scale, self.hex_map, region)
                painter.setOpacity(1)

    def right_click(self, pointer: Pointer) -> None:
        """Selects the innermost region here, and at each further click the next one out."""
        here = regions_at(self.hex_map, pointer.hex)
        after = next((index + 1 for index, each in enumerate(here) if each is self.controller.selected), 0)
        self.controller.select(here[after % len(here)] if here else None)

    def key(self, event: QKeyEvent) -> bool:
        if event.key() == Qt.Key.Key_Escape:
            self._starting_new = True
        return super().key(event)

    def deactivate(self) -> None:
        super().deactivate()
        self._starting_new = False

    def _start_new(self) -> None:
        self.controller.select(None)
        self.check_layer("regions")
        self._starting_new = True
        self.session.show_message("Drag over the hexes of the new region, then type its name.")

    def controls(self) -> list[QWidget]:
        return [self._size, button("New region", lambda: self.controller.attempt(self._start_new))]
