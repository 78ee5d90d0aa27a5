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
from hexdesk.ui.design.base import DesignTool, strayed, until_dragged
from hexdesk.ui.design.editor import Editor
from hexdesk.ui.tool import Drag, Pointer
from hexdesk.ui.tool_options import DONE_KEYS
from hexdesk.ui.widgets import Choice, number_box
from hexdesk.ui.widgets.typing_into import type_into_focus

_HOW = "Drag, or click point by point and press Enter."
_ANYWHERE = Hex(0, 0)


def _secrecy(line: Line | None) -> str:
    """The word for a line that the players do not see, and otherwise nothing."""
    if isinstance(line, Path) and line.visibility != "obvious":
        return line.visibility
    return "secret" if isinstance(line, River) and line.secret else ""


class Pen(DesignTool):
    def __init__(self, editor: Editor) -> None:
        super().__init__(editor)
        # Each click of the line in hand, with the map as it then was: so undo takes back one click.
        self._clicks: list[tuple[Map, Node]] = []

    @abstractmethod
    def style(self) -> Line:
        """A line as the options ask for it, wherever it may lie."""

    def backwards(self) -> bool:
        return False

    def _node(self, pointer: Pointer) -> Node:
        return snap(self.world.frame, pointer.x, pointer.y, through_centres(self.style()))

    def _begun(self, node: Node, in_hand: object = None) -> Sketch:
        return Sketch.begun(self.world, self.style(), node, self.backwards(), in_hand)

    def _in_hand(self) -> Sketch | None:
        node = next((node for world, node in reversed(self._clicks) if world is self.world), None)
        if node is None or self.world.layout.is_centre(node) != through_centres(self.style()):
            return None
        return self._begun(node, self.editor.selected if len(self._clicks) > 1 else None)

    def press(self, pointer: Pointer) -> Drag:
        return self._draw(pointer, pointer)

    def _draw(self, pointer: Pointer, moved: Pointer | None) -> Drag:
        self.require(layer_of(self.style()))
        in_hand, pressed, dragged = self._in_hand(), self._node(pointer), False
        sketch = in_hand.to(pressed) if in_hand else self._begun(pressed)
        with self.showing(lambda painter, scale: marks.drawing(painter, scale, sketch)):
            while moved:
                node = self._node(moved)
                dragged |= node != pressed and strayed(pointer, moved)
                sketch = sketch.to(node) if dragged else sketch
                moved = yield
        if sketch.world is self.world:
            self.editor.apply(f"{'Extend' if sketch.old else 'Draw'} {noun(sketch.style)}", *sketch.drawn())
            if (recast := sketch.recast) and sketch.world is not self.world:
                course = "through centres" if recast[0].through_centres else "along sides"
                self.session.say(f"It runs {course}, like the river that it joins.")
            elif secrecy := _secrecy(sketch.old):
                self.session.say(f"It is {secrecy}, like the {noun(sketch.style)} that it continues.")
        if dragged or (in_hand and (sketch.joined or in_hand.run[-1] == pressed)):
            self._finish()
        else:
            self._clicks.append((self.world, sketch.run[-1]))

    def _finish(self) -> None:
        self._clicks.clear()
        self.redraw.emit()

    def double_click(self, pointer: Pointer) -> Drag:
        if moved := (yield from until_dragged(pointer)):
            yield from self._draw(pointer, moved)
        self._finish()

    def right_click(self, pointer: Pointer) -> None:
        self._finish()

    def put_down(self) -> None:
        super().put_down()
        self._finish()

    def key(self, event: QKeyEvent) -> bool:
        if event.key() in DONE_KEYS and self._in_hand():
            self._finish()
            return True
        return super().key(event)

    def preview(self, painter: QPainter, scale: float) -> None:
        if not self.pointer:
            return
        node = self._node(self.pointer)
        if in_hand := self._in_hand():
            marks.drawing(painter, scale, in_hand.to(node))
        elif self.pointer.hex in self.world.frame:
            extends = self._begun(node).old is not None
            marks.handle(painter, scale, self.world.layout.position(node), end=extends)


class PathPen(Pen):
    name, icon, shortcut = "Path", "road-variant", "P"
    hint = f"A road or a trail. {_HOW} It gets a crossing at each river and cliff."
    works_on = Path

    def __init__(self, editor: Editor) -> None:
        super().__init__(editor)
        self._kind: Choice[Literal["road", "trail"]] = Choice("Kind", {"Road": "road", "Trail": "trail"})

    def style(self) -> Path:
        return Path(kind=self._kind.value, hexes=())

    def controls(self) -> list[QWidget]:
        return [self._kind]


class RiverPen(Pen):
    name, icon, shortcut = "River", "waves", "R"
    starts_group = True
    hint = f"From source to mouth. {_HOW} Draw along a river to change that stretch."
    works_on = River

    def __init__(self, editor: Editor) -> None:
        super().__init__(editor)
        self._size: Choice[Literal["river", "stream"]] = Choice(
            "Size", {"River": "river", "Stream": "stream"}
        )
        self._corner = Choice("Runs", {"Along sides": "ne", "Through centres": ""})
        self._rapid = QCheckBox("Rapids")
        self._rapid.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def style(self) -> River:
        source = Spot(_ANYWHERE, self._corner.value)
        return River(size=self._size.value, rapid=self._rapid.isChecked(), points=(source,))

    def controls(self) -> list[QWidget]:
        return [self._size, self._corner, self._rapid]


class CliffPen(Pen):
    name, icon, shortcut = "Cliff", "own.cliff", "C"
    hint = f"Along the sides of hexes. {_HOW} The ticks point downhill."

    def __init__(self, editor: Editor) -> None:
        super().__init__(editor)
        self._feet = number_box("Height", 0, 9999, 30, " ft", step=10)
        self._high_on_right = Choice("High side as you draw", {"Left": False, "Right": True})

    def style(self) -> Cliff:
        return Cliff(high=_ANYWHERE, low=_ANYWHERE, feet=self._feet.value())

    def backwards(self) -> bool:
        return self._high_on_right.value

    def key(self, event: QKeyEvent) -> bool:
        """A number that is typed after drawing a cliff is its height."""
        if event.text().isdecimal() and isinstance(self.editor.selected, Cliff):
            self.editor.form_wanted.emit("feet")
            type_into_focus(event.text())
            return True
        return super().key(event)

    def controls(self) -> list[QWidget]:
        return [self._feet, self._high_on_right]
