"""The tools that draw paths, rivers and cliffs, by dragging or click by click."""

from abc import abstractmethod
from typing import Literal

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QCheckBox, QWidget

from hexdesk.editing.lines import Line, through_centres
from hexdesk.editing.sketch import Sketch
from hexdesk.editing.things import layer_of, noun
from hexdesk.editing.tracing import snap
from hexdesk.grid import Hex, Node, Spot
from hexdesk.model.features import Cliff, Path, River
from hexdesk.model.map import Map
from hexdesk.ui.design import marks
from hexdesk.ui.design.base import DesignTool, is_drag, wait_for_drag
from hexdesk.ui.design.editor import Editor
from hexdesk.ui.tool import Drag, Pointer
from hexdesk.ui.tool_options import DONE_KEYS
from hexdesk.ui.widgets import Choice, number_box
from hexdesk.ui.widgets.typing_into import type_into_focus

_HOW_TO_DRAW = "Drag, or click point by point and press Enter."
_PLACEHOLDER_HEX = Hex(0, 0)


def _secrecy_word(line: Line | None) -> str:
    """The word for a line that is hidden from the players, or "" for any other."""
    if isinstance(line, Path) and line.visibility != "obvious":
        return line.visibility
    return "secret" if isinstance(line, River) and line.secret else ""


class Pen(DesignTool):
    """The base class of tools that draw a line, by dragging or click by click."""

    def __init__(self, controller: Editor) -> None:
        super().__init__(controller)
        # Each click of the unfinished line, with the map as it then was, so that undo takes back one click.
        self._clicks: list[tuple[Map, Node]] = []

    @abstractmethod
    def style(self) -> Line:
        """A line with the chosen options. Its position is a placeholder."""

    def backwards(self) -> bool:
        """Whether the line is stored in the opposite direction to the one it is drawn in."""
        return False

    def _snap(self, pointer: Pointer) -> Node:
        return snap(self.world.frame, pointer.x, pointer.y, through_centres(self.style()))

    def _begin_at(self, node: Node, continued: object = None) -> Sketch:
        return Sketch.begun(self.world, self.style(), node, self.backwards(), continued)

    def _unfinished_line(self) -> Sketch | None:
        """The line that earlier clicks began and the next one continues, if any."""
        node = next((node for world, node in reversed(self._clicks) if world is self.world), None)
        if node is None or self.world.layout.is_centre(node) != through_centres(self.style()):
            return None
        return self._begin_at(node, self.controller.selected if len(self._clicks) > 1 else None)

    def press(self, pointer: Pointer) -> Drag:
        return self._draw(pointer, pointer)

    def _draw(self, pointer: Pointer, moved: Pointer | None) -> Drag:
        self.check_layer(layer_of(self.style()))
        unfinished, pressed, dragged = self._unfinished_line(), self._snap(pointer), False
        draft = unfinished.to(pressed) if unfinished else self._begin_at(pressed)
        with self.drag_preview(lambda painter, scale: marks.draw_line_draft(painter, scale, draft)):
            while moved:
                node = self._snap(moved)
                dragged |= node != pressed and is_drag(pointer, moved)
                if dragged:
                    draft = draft.to(node)
                moved = yield
        if draft.world is self.world:
            self._commit(draft)
        if dragged or (unfinished and (draft.joined or unfinished.run[-1] == pressed)):
            self._finish()
        else:
            self._clicks.append((self.world, draft.run[-1]))

    def _commit(self, draft: Sketch) -> None:
        """Puts the line on the map, and says so if it took a setting from the line that it meets."""
        verb = "Extend" if draft.old else "Draw"
        self.controller.apply(f"{verb} {noun(draft.style)}", *draft.drawn())
        if (recast := draft.recast) and draft.world is not self.world:
            placement = "through centres" if recast[0].through_centres else "along sides"
            self.session.say(f"It runs {placement}, like the river that it joins.")
        elif secrecy := _secrecy_word(draft.old):
            self.session.say(f"It is {secrecy}, like the {noun(draft.style)} that it continues.")

    def _finish(self) -> None:
        self._clicks.clear()
        self.redraw.emit()

    def double_click(self, pointer: Pointer) -> Drag:
        if moved := (yield from wait_for_drag(pointer)):
            yield from self._draw(pointer, moved)
        self._finish()

    def right_click(self, pointer: Pointer) -> None:
        self._finish()

    def put_down(self) -> None:
        super().put_down()
        self._finish()

    def key(self, event: QKeyEvent) -> bool:
        if event.key() in DONE_KEYS and self._unfinished_line():
            self._finish()
            return True
        return super().key(event)

    def preview(self, painter: QPainter, scale: float) -> None:
        if not self.pointer:
            return
        node = self._snap(self.pointer)
        if unfinished := self._unfinished_line():
            marks.draw_line_draft(painter, scale, unfinished.to(node))
        elif self.pointer.hex in self.world.frame:
            extends = self._begin_at(node).old is not None
            marks.draw_handle(painter, scale, self.world.layout.position(node), end=extends)


class PathPen(Pen):
    """The tool that draws roads and trails through the centres of hexes."""

    name, icon, shortcut = "Path", "road-variant", "P"
    hint = f"A road or a trail. {_HOW_TO_DRAW} It gets a crossing at each river and cliff."
    works_on = Path

    def __init__(self, controller: Editor) -> None:
        super().__init__(controller)
        self._kind: Choice[Literal["road", "trail"]] = Choice("Kind", {"Road": "road", "Trail": "trail"})

    def style(self) -> Path:
        return Path(kind=self._kind.value, hexes=())

    def controls(self) -> list[QWidget]:
        return [self._kind]


class RiverPen(Pen):
    """The tool that draws rivers and streams, along sides or through centres."""

    name, icon, shortcut = "River", "waves", "R"
    starts_group = True
    hint = f"From source to mouth. {_HOW_TO_DRAW} Draw along a river to change that stretch."
    works_on = River

    def __init__(self, controller: Editor) -> None:
        super().__init__(controller)
        self._size: Choice[Literal["river", "stream"]] = Choice(
            "Size", {"River": "river", "Stream": "stream"}
        )
        self._corner = Choice("Runs", {"Along sides": "ne", "Through centres": ""})
        self._rapid = QCheckBox("Rapids")
        self._rapid.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def style(self) -> River:
        source = Spot(_PLACEHOLDER_HEX, self._corner.value)
        return River(size=self._size.value, rapid=self._rapid.isChecked(), points=(source,))

    def controls(self) -> list[QWidget]:
        return [self._size, self._corner, self._rapid]


class CliffPen(Pen):
    """The tool that draws cliffs along the sides of hexes."""

    name, icon, shortcut = "Cliff", "own.cliff", "C"
    hint = f"Along the sides of hexes. {_HOW_TO_DRAW} The ticks point downhill."

    def __init__(self, controller: Editor) -> None:
        super().__init__(controller)
        self._feet = number_box("Height", 0, 9999, 30, " ft", step=10)
        self._high_on_right = Choice("High side as you draw", {"Left": False, "Right": True})

    def style(self) -> Cliff:
        return Cliff(high=_PLACEHOLDER_HEX, low=_PLACEHOLDER_HEX, feet=self._feet.value())

    def backwards(self) -> bool:
        return self._high_on_right.value

    def key(self, event: QKeyEvent) -> bool:
        """A number that is typed after drawing a cliff is its height."""
        if event.text().isdecimal() and isinstance(self.controller.selected, Cliff):
            self.controller.form_requested.emit("feet")
            type_into_focus(event.text())
            return True
        return super().key(event)

    def controls(self) -> list[QWidget]:
        return [self._feet, self._high_on_right]
