"""Dragging what lies on the map: the select tool, and the part of it that other tools share."""

import math
from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QMenu

from hexdesk.editing.crossings import gap_of
from hexdesk.editing.lines import Line, nodes_of, through_centres
from hexdesk.editing.picking import gap_near, label_point, things_at
from hexdesk.editing.sketch import Sketch
from hexdesk.editing.things import Thing, changed, label_at, layer_of, noun
from hexdesk.editing.tracing import nearest_hex, pulled, snap
from hexdesk.grid import Hex
from hexdesk.model.cartography import Label, Region
from hexdesk.model.features import Cliff, Crossing, Site
from hexdesk.model.map import Map
from hexdesk.ui.design import marks
from hexdesk.ui.design.base import DesignTool, reach, until_dragged
from hexdesk.ui.design.editor import reversal
from hexdesk.ui.design.name_box import Named
from hexdesk.ui.design.name_picking import named_at
from hexdesk.ui.tool import Drag, Pointer


class Grabber(DesignTool):
    def under(self, pointer: Pointer) -> list[Thing]:
        return things_at(self.world, (pointer.x, pointer.y), reach(pointer))

    def double_click(self, pointer: Pointer) -> Drag:
        if moved := (yield from until_dragged(pointer)):
            yield from self.grab(pointer, moved)
        elif self.editor.selected is not None:
            self.editor.naming_wanted.emit()

    def key(self, event: QKeyEvent) -> bool:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.editor.selected is not None:
            self.editor.naming_wanted.emit()
            return True
        return super().key(event)

    def grab(self, pointer: Pointer, moved: Pointer) -> Drag:
        """Drags the selection, which was pressed at `pointer`."""
        if isinstance(thing := self.editor.selected, Site | Label | Crossing):
            yield from self._carry(thing, pointer, moved)

    def _carry(self, thing: Site | Label | Crossing, press: Pointer, pointer: Pointer | None) -> Drag:
        self.require(layer_of(thing))
        start = self.world
        transaction = self.session.begin(f"Move {noun(thing)}")
        shown = thing
        while pointer:
            if (new := self._carried(start, thing, press, pointer) or shown) != shown:
                after, now = changed(start, thing, shown := new)
                transaction.update(transaction.start.with_map(start, after))
                self.editor.select(now)
            pointer = yield

    def _carried(
        self, world: Map, thing: Site | Label | Crossing, press: Pointer, to: Pointer
    ) -> Site | Label | Crossing | None:
        if isinstance(thing, Site):
            return replace(thing, at=nearest_hex(world.frame, to.hex))
        if isinstance(thing, Label):
            x, y = label_point(world.layout, thing)
            return label_at(world, thing, (x + to.x - press.x, y + to.y - press.y))
        gap = gap_near(world, (to.x, to.y), thing.kind == "stairs", thing)
        return gap and (thing if gap == gap_of(thing) else replace(thing, between=gap.side))


class Select(Grabber):
    name, icon, shortcut = "Select", "cursor-default-outline", "V"
    hint = "Click a thing or a hex to edit it, and again for what is beneath. Drag moves; Enter renames."
    cursor = Qt.CursorShape.ArrowCursor
    works_on = Thing | Hex

    def press(self, pointer: Pointer) -> Drag:
        before = self.editor.selected
        pile = self._pile(pointer)
        if isinstance(before, Cliff):  # any of its sides is the same cliff
            run = set(nodes_of(self.world, before))
            pile = [
                before if isinstance(t, Cliff) and set(nodes_of(self.world, t)) == run else t for t in pile
            ]
        pile = list({id(thing): thing for thing in pile}.values())
        held = next((i for i, thing in enumerate(pile[:-1]) if thing is before), None)
        on_handle = isinstance(before, Line) and self._nearest(before, pointer)[0] <= reach(pointer)
        if held is None and not on_handle:
            self.editor.select(pile[0] if pile else None)
        if moved := (yield from until_dragged(pointer)):
            if on_handle or self.under(pointer):  # a name is no handle
                yield from self.grab(pointer, moved)
        elif held is not None:
            self.editor.select(pile[held + 1])

    def grab(self, pointer: Pointer, moved: Pointer) -> Drag:
        if isinstance(thing := self.editor.selected, Line):
            yield from self._reshape(thing, self._nearest(thing, pointer)[1], moved)
        else:
            yield from super().grab(pointer, moved)

    def double_click(self, pointer: Pointer) -> Drag:
        if pile := self._pile(pointer):  # the first click may have gone on to what is beneath
            self.editor.select(pile[0])
        return super().double_click(pointer)

    def right_click(self, pointer: Pointer) -> None:
        if not (pile := self._pile(pointer)):
            return
        editor = self.editor
        editor.select(pile[0])
        menu = QMenu(editor.view)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for text, act in self._offers(pile[0], pointer):
            menu.addAction(text, partial(editor.attempt, act))
        menu.popup(editor.view.viewport().mapToGlobal(editor.view.mapFromScene(QPointF(*pointer[:2]))))

    def _offers(self, thing: Thing | Hex, pointer: Pointer) -> Iterator[tuple[str, Callable[[], object]]]:
        editor = self.editor
        if isinstance(thing, Named):
            yield "Rename", editor.naming_wanted.emit
        if isinstance(thing, Site | Region | Hex):
            yield "Write notes", partial(editor.form_wanted.emit, "notes")
        if isinstance(thing, Hex):
            yield "Paint with this terrain", partial(editor.pick_terrain, thing)
            return
        if isinstance(thing, Line):
            yield reversal(thing), editor.reverse
            index = self._nearest(thing, pointer)[1]
            if not isinstance(thing, Cliff) and 0 < index < len(nodes_of(self.world, thing)) - 1:
                yield "Split here", partial(editor.split, index)
        yield f"Delete {noun(thing)}", editor.delete

    def _pile(self, pointer: Pointer) -> list[Thing | Hex]:
        """What a click may mean, likeliest first."""
        things = self.under(pointer) or named_at(self.session.sheet, pointer)
        return [*things, *[pointer.hex] * (pointer.hex in self.world.frame)]

    def _nearest(self, line: Line, pointer: Pointer) -> tuple[float, int]:
        """How far away a line's nearest node is, and which it is."""
        points = map(self.world.layout.position, nodes_of(self.world, line))
        return min((math.dist(point, (pointer.x, pointer.y)), index) for index, point in enumerate(points))

    def _reshape(self, line: Line, index: int, pointer: Pointer | None) -> Drag:
        self.require(layer_of(line))
        world, run = self.world, nodes_of(self.world, line)
        is_end = index in (0, len(run) - 1)
        sketch = Sketch.at_end(world, line, first=index == 0)
        with self.showing(lambda painter, scale: marks.drawing(painter, scale, sketch)):
            while pointer:
                node = snap(world.frame, pointer.x, pointer.y, through_centres(line))
                sketch = (
                    sketch.to(node)
                    if is_end
                    else Sketch(world, line, pulled(world.frame, run, index, node), line)
                )
                pointer = yield
        if world is self.world:
            self.editor.apply(f"Reshape {noun(line)}", *sketch.drawn())

    def preview(self, painter: QPainter, scale: float) -> None:
        selected = self.editor.selected
        if self.pointer and (things := self.under(self.pointer)) and things[0] is not selected:
            painter.setOpacity(0.55)
            marks.highlight(painter, scale, self.world, things[0])
            painter.setOpacity(1)
        if isinstance(selected, Line):
            marks.handles(painter, scale, self.world.layout, nodes_of(self.world, selected))
