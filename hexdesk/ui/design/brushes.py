"""The tools that paint terrain."""

import random
from collections.abc import Callable
from typing import ClassVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QKeyEvent, QPainter
from PySide6.QtWidgets import QWidget

from hexdesk.editing.area import Area
from hexdesk.editing.clipboard import cleared
from hexdesk.editing.painting import filled, scattered, swept
from hexdesk.grid import Hex
from hexdesk.model.map import Map
from hexdesk.model.terrain import BLANK
from hexdesk.render.style import faded
from hexdesk.ui.design import marks
from hexdesk.ui.design.base import DesignTool, shift_held
from hexdesk.ui.design.editor import Editor
from hexdesk.ui.tool import Drag, Pointer
from hexdesk.ui.widgets import Choice, number_box

Stroke = Callable[[Map, set[Hex]], Map]


class RoundTool(DesignTool):
    """A tool with a round tip, which [ and ] resize."""

    first_size: ClassVar[int] = 1

    def __init__(self, editor: Editor) -> None:
        super().__init__(editor)
        self._size = number_box("Size", 1, 12, self.first_size)
        self._size.setToolTip("Hexes from the middle to the edge. [ and ] change it.")
        self._size.valueChanged.connect(lambda _: self.redraw.emit())

    def covered(self, start: Hex, end: Hex) -> set[Hex]:
        return swept(self.world.layout, start, end, self._size.value() - 1)

    def tint(self) -> QColor | None:
        return None

    def key(self, event: QKeyEvent) -> bool:
        if step := {"[": -1, "]": 1}.get(event.text()):
            self._size.setValue(self._size.value() + step)
        return bool(step) or super().key(event)

    def preview(self, painter: QPainter, scale: float) -> None:
        if self.pointer:
            tip = filter(self.world.frame.__contains__, self.covered(self.pointer.hex, self.pointer.hex))
            marks.hexes(painter, scale, self.world.layout, tip, self.tint())

    def controls(self) -> list[QWidget]:
        return [self._size]


class Brush(RoundTool):
    name, icon, shortcut = "Brush", "brush", "B"
    hint = "Drag to paint. Shift+click paints a line; right-click picks a terrain; [ and ] resize."
    uses = "terrain"
    starts_group = True
    step_name: ClassVar[str] = "Paint"
    _last: Hex | None = None

    def stroke(self) -> Stroke:
        self.require("terrain")
        return lambda world, hexes: world.painted(hexes, self.editor.terrain.id)

    def press(self, pointer: Pointer) -> Drag:
        stroke = self.stroke()
        transaction = self.session.begin(self.step_name)
        last = self._last if self._last is not None and shift_held(pointer) else pointer.hex
        while True:
            self._last = pointer.hex
            after = stroke(self.world, self.covered(last, pointer.hex))
            transaction.update(self.session.campaign.with_map(self.world, after))
            last = pointer.hex
            while pointer.hex == last:
                if not (moved := (yield)):
                    return
                pointer = moved

    def right_click(self, pointer: Pointer) -> None:
        self.editor.pick_terrain(pointer.hex)

    def tint(self) -> QColor | None:
        return faded(self.editor.terrain.colour, 0.4)

    def controls(self) -> list[QWidget]:
        return [self.palette_box(), self._size]


class Scatter(Brush):
    name, icon, shortcut = "Scatter", "spray", "A"
    hint = "Drag to sprinkle terrain, as for scattered woods or islands. Each stroke adds more."
    step_name, first_size = "Scatter", 3
    starts_group = False

    def __init__(self, editor: Editor) -> None:
        super().__init__(editor)
        self._density = number_box("Density", 1, 99, 25, " %", step=5)

    def stroke(self) -> Stroke:
        paint, seed = super().stroke(), random.getrandbits(48)
        return lambda world, hexes: paint(world, set(scattered(hexes, self._density.value(), seed)))

    def controls(self) -> list[QWidget]:
        return [*super().controls(), self._density]


class Eraser(Brush):
    name, icon, shortcut = "Eraser", "eraser", "E"
    hint = "Drag to erase. Locked and hidden layers are spared."
    uses, starts_group = "", False
    step_name = "Erase"

    def __init__(self, editor: Editor) -> None:
        super().__init__(editor)
        self._what = Choice("Erases", {"Terrain": "terrain", "What lies on it": "things", "Both": "both"})

    def stroke(self) -> Stroke:
        if self._what.value == "terrain":
            self.require("terrain")
            return lambda world, hexes: world.painted(hexes, BLANK)
        return lambda world, hexes: cleared(world, Area.of(world.frame, hexes), self._what.value == "both")

    def tint(self) -> QColor | None:
        return faded("#ffffff", 0.45)

    def controls(self) -> list[QWidget]:
        return [self._size, self._what]


class Fill(DesignTool):
    name, icon, shortcut = "Fill", "format-color-fill", "F"
    hint = "Click to fill the hexes of one terrain with another. Right-click picks a terrain."
    uses = "terrain"

    def __init__(self, editor: Editor) -> None:
        super().__init__(editor)
        self._everywhere = Choice("Fills", {"Connected hexes": False, "That terrain everywhere": True})

    def press(self, pointer: Pointer) -> None:
        if pointer.hex in self.world.frame:
            self.require("terrain")
            area = Area.alike(self.world, pointer.hex)
            area, name = (
                (area, "Replace terrain") if self._everywhere.value else (area.connected(pointer.hex), "Fill")
            )
            self.session.edit_map(name, filled(self.world, area, self.editor.terrain.id))

    def right_click(self, pointer: Pointer) -> None:
        self.editor.pick_terrain(pointer.hex)

    def preview(self, painter: QPainter, scale: float) -> None:
        if self.pointer and self.pointer.hex in self.world.frame:
            tint = faded(self.editor.terrain.colour, 0.4)
            marks.hexes(painter, scale, self.world.layout, [self.pointer.hex], tint)

    def controls(self) -> list[QWidget]:
        return [self.palette_box(), self._everywhere]


class Eyedropper(DesignTool):
    name, icon, shortcut = "Eyedropper", "eyedropper-variant", "I"
    hint = "Click a hex to paint with its terrain."
    cursor = Qt.CursorShape.PointingHandCursor

    def press(self, pointer: Pointer) -> Drag:
        while (yield):
            pass
        self.editor.pick_terrain(pointer.hex)

    def preview(self, painter: QPainter, scale: float) -> None:
        if self.pointer and self.pointer.hex in self.world.frame:
            marks.hexes(painter, scale, self.world.layout, [self.pointer.hex])
