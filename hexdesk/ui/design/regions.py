"""The tool that paints named regions."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QWidget

from hexdesk.editing.picking import regions_at
from hexdesk.editing.things import added, changed, new_region, region_with, removed
from hexdesk.model.cartography import Region
from hexdesk.render.style import faded
from hexdesk.ui.design import marks
from hexdesk.ui.design.base import ctrl_held, shift_held
from hexdesk.ui.design.brushes import RoundTool
from hexdesk.ui.design.editor import Editor
from hexdesk.ui.tool import Drag, Pointer
from hexdesk.ui.tool_options import button


class RegionBrush(RoundTool):
    """A brush that makes a region, or adds hexes to the selected one or takes them out."""

    name, icon, shortcut = "Region", "flag-variant-outline", "N"
    hint = "Drag to add hexes to the selected region, or Ctrl+drag to take them out. Esc starts a new one."
    default_size = 2
    works_on = Region

    def __init__(self, controller: Editor) -> None:
        super().__init__(controller)
        self._starting_new = False  # the next drag makes a region, even where it begins inside another

    def press(self, pointer: Pointer) -> Drag:
        self.check_layer("regions")
        world, selected, adding = self.world, self.controller.selected, not ctrl_held(pointer)
        if not isinstance(selected, Region):
            here = [] if shift_held(pointer) or self._starting_new else regions_at(world, pointer.hex)
            selected = here[0] if here else None
            self.controller.select(selected)
        brushed, last = self.hexes_covered(pointer.hex, pointer.hex), pointer.hex
        frame = world.frame
        tint = faded(marks.ACCENT if adding else marks.WARNING, 0.2)

        def draw(painter: QPainter, scale: float) -> None:
            marks.hexes(painter, scale, world.layout, (at for at in brushed if at in frame), tint)

        with self.drag_preview(draw):
            while moved := (yield):
                brushed |= self.hexes_covered(last, moved.hex)
                last = moved.hex
        if world is not self.world:
            return
        if selected:
            region = region_with(world, selected, brushed, adding)
            after = changed(world, selected, region) if region.hexes else (removed(world, selected), None)
            self.controller.apply("Reshape region", *after)
        elif adding and (region := new_region(world, brushed)).hexes:
            self._starting_new = False
            self.controller.apply("Make region", *added(world, region))
            self.controller.naming_requested.emit()

    def right_click(self, pointer: Pointer) -> None:
        self.controller.select(next(iter(regions_at(self.world, pointer.hex)), None))

    def key(self, event: QKeyEvent) -> bool:
        if event.key() == Qt.Key.Key_Escape:
            self._starting_new = True
        return super().key(event)

    def put_down(self) -> None:
        super().put_down()
        self._starting_new = False

    def _start_new(self) -> None:
        self.controller.select(None)
        self.check_layer("regions")
        self._starting_new = True
        self.session.say("Drag over the hexes of the new region, then type its name.")

    def controls(self) -> list[QWidget]:
        return [self._size, button("New region", lambda: self.controller.attempt(self._start_new))]
