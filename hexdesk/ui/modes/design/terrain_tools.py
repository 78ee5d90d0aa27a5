"""The tools that paint terrain."""

import random
from collections.abc import Callable
from typing import ClassVar

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QKeyEvent, QPainter
from PySide6.QtWidgets import QWidget

from hexdesk.editing.area import Area
from hexdesk.editing.brushes import fill_area, scatter_hexes, stroke_hexes
from hexdesk.editing.clipboard import clear_area
from hexdesk.editing.map_links import ends_in, remove_links
from hexdesk.grid import ACROSS, Hex
from hexdesk.model.campaign import Campaign
from hexdesk.model.map import Map
from hexdesk.model.terrain import BLANK
from hexdesk.render.core.shapes import square
from hexdesk.render.core.style import with_opacity
from hexdesk.ui.canvas import marks
from hexdesk.ui.core.tool import Drag, Pointer
from hexdesk.ui.modes.design.controller import DesignController
from hexdesk.ui.modes.design.design_tool import DesignTool, shift_held
from hexdesk.ui.widgets import SegmentedChoice, number_box
from hexdesk.ui.widgets.brush_size_box import BrushSizeBox

Stroke = Callable[[Map, set[Hex]], Map]


class BrushTool(DesignTool):
    """The base class of tools with a round tip, which [ and ] resize."""

    default_size: ClassVar[int] = 1

    def __init__(self, controller: DesignController) -> None:
        super().__init__(controller)
        self._size = BrushSizeBox(self.default_size)
        self._size.valueChanged.connect(lambda _: self.redraw.emit())

    def hexes_covered(self, start: Hex, end: Hex) -> set[Hex]:
        """The hexes that the tip passes over on its way from `start` to `end`."""
        return stroke_hexes(self.hex_map.layout, start, end, self._size.radius)

    def tint(self) -> QColor | None:
        """The colour that fills the tip's preview."""
        return None

    def key(self, event: QKeyEvent) -> bool:
        return self._size.take_key(event) or super().key(event)

    def preview(self, painter: QPainter, scale: float) -> None:
        if self.pointer:
            hex_rect = self.hex_map.hex_rect
            tip = [at for at in self.hexes_covered(self.pointer.hex, self.pointer.hex) if at in hex_rect]
            marks.draw_hexes(painter, scale, self.hex_map.layout, tip, self.tint())

    def controls(self) -> list[QWidget]:
        return [self._size]


class TerrainBrush(BrushTool):
    """The tool that paints the chosen terrain along a drag."""

    name, icon, shortcut = "Brush", "brush", "B"
    hint = "Drag to paint. Shift+click paints a line; right-click picks a terrain; [ and ] resize."
    uses = "terrain"
    starts_group = True
    undo_name: ClassVar[str] = "Paint"
    _last_painted: Hex | None = None

    def stroke(self) -> Stroke:
        """The function that this drag applies to the hexes under the tip."""
        self.check_layer("terrain")
        return lambda hex_map, hexes: hex_map.with_terrain(hexes, self.controller.terrain.id)

    def campaign_after(self, stroke: Stroke, hexes: set[Hex]) -> Campaign:
        return self.session.campaign.with_map(self.hex_map, stroke(self.hex_map, hexes))

    def press(self, pointer: Pointer) -> Drag:
        stroke = self.stroke()
        transaction = self.session.begin(self.undo_name)
        last = self._last_painted if self._last_painted is not None and shift_held(pointer) else pointer.hex
        while True:
            self._last_painted = pointer.hex
            transaction.update(self.campaign_after(stroke, self.hexes_covered(last, pointer.hex)))
            last = pointer.hex
            while pointer.hex == last:
                if not (moved := (yield)):
                    return
                pointer = moved

    def right_click(self, pointer: Pointer) -> None:
        self.controller.pick_terrain(pointer.hex)

    def painted_rect(self) -> QRectF | None:
        if not self.pointer or self.controller.selected is not None or self.controller.new_rect:
            return None
        return square(*self.hex_map.layout.centre(self.pointer.hex), 2 * self._size.value() * ACROSS)

    def tint(self) -> QColor | None:
        return with_opacity(self.controller.terrain.colour, 0.4)

    def controls(self) -> list[QWidget]:
        return [self.palette_drop_down(), self._size]


class ScatterBrush(TerrainBrush):
    """A brush that paints a random share of the hexes under its tip."""

    name, icon, shortcut = "Scatter", "spray", "A"
    hint = "Drag to sprinkle terrain, as for scattered woods or islands. Each stroke adds more."
    undo_name, default_size = "Scatter", 3
    starts_group = False

    def __init__(self, controller: DesignController) -> None:
        super().__init__(controller)
        self._density = number_box("Density", 1, 99, 25, " %", step=5)

    def stroke(self) -> Stroke:
        paint, seed = super().stroke(), random.getrandbits(48)
        return lambda hex_map, hexes: paint(hex_map, set(scatter_hexes(hexes, self._density.value(), seed)))

    def controls(self) -> list[QWidget]:
        return [*super().controls(), self._density]


class EraserTool(TerrainBrush):
    """A brush that removes terrain, the things on it, or both."""

    name, icon, shortcut = "Eraser", "eraser", "E"
    hint = "Drag to erase. Locked and hidden layers are spared."
    uses, starts_group = "", False
    undo_name = "Erase"

    def __init__(self, controller: DesignController) -> None:
        super().__init__(controller)
        self._erases = SegmentedChoice(
            "Erases", {"Terrain": "terrain", "What lies on it": "things", "Both": "both"}
        )

    def stroke(self) -> Stroke:
        if self._erases.value == "terrain":
            self.check_layer("terrain")
            return lambda hex_map, hexes: hex_map.with_terrain(hexes, BLANK)
        return lambda hex_map, hexes: clear_area(
            hex_map, Area.of(hex_map.hex_rect, hexes), self._erases.value == "both"
        )

    def campaign_after(self, stroke: Stroke, hexes: set[Hex]) -> Campaign:
        campaign = super().campaign_after(stroke, hexes)
        if self._erases.value == "terrain":
            return campaign
        return remove_links(campaign, ends_in(campaign, self.hex_map, hexes))

    def tint(self) -> QColor | None:
        return with_opacity("#ffffff", 0.45)

    def controls(self) -> list[QWidget]:
        return [self._size, self._erases]


class FillTool(DesignTool):
    """The tool that flood-fills a patch of one terrain, or replaces that terrain everywhere."""

    name, icon, shortcut = "Fill", "format-color-fill", "F"
    hint = "Click to fill the hexes of one terrain with another. Right-click picks a terrain."
    uses = "terrain"

    def __init__(self, controller: DesignController) -> None:
        super().__init__(controller)
        self._everywhere = SegmentedChoice(
            "Fills", {"Connected hexes": False, "That terrain everywhere": True}
        )

    def press(self, pointer: Pointer) -> None:
        if pointer.hex in self.hex_map.hex_rect:
            self.check_layer("terrain")
            area = Area.same_terrain(self.hex_map, pointer.hex)
            if self._everywhere.value:
                name = "Replace terrain"
            else:
                name, area = "Fill", area.connected_to(pointer.hex)
            self.session.edit_map(name, fill_area(self.hex_map, area, self.controller.terrain.id))

    def right_click(self, pointer: Pointer) -> None:
        self.controller.pick_terrain(pointer.hex)

    def preview(self, painter: QPainter, scale: float) -> None:
        if self.pointer and self.pointer.hex in self.hex_map.hex_rect:
            tint = with_opacity(self.controller.terrain.colour, 0.4)
            marks.draw_hexes(painter, scale, self.hex_map.layout, [self.pointer.hex], tint)

    def controls(self) -> list[QWidget]:
        return [self.palette_drop_down(), self._everywhere]


class EyedropperTool(DesignTool):
    """The tool that chooses the terrain of the clicked hex for painting."""

    name, icon, shortcut = "Eyedropper", "eyedropper-variant", "I"
    hint = "Click a hex to paint with its terrain."
    cursor = Qt.CursorShape.PointingHandCursor

    def press(self, pointer: Pointer) -> Drag:
        while (yield):
            pass
        self.controller.pick_terrain(pointer.hex)

    def preview(self, painter: QPainter, scale: float) -> None:
        if self.pointer and self.pointer.hex in self.hex_map.hex_rect:
            marks.draw_hexes(painter, scale, self.hex_map.layout, [self.pointer.hex])
