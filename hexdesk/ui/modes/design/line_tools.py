"""The tools that draw paths, rivers and cliffs, by dragging or click by click."""

from abc import abstractmethod
from typing import Literal

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QCheckBox, QWidget

from hexdesk.editing.add_change_remove import layer_of, noun
from hexdesk.editing.line_draft import LineDraft
from hexdesk.editing.line_tracing import snap
from hexdesk.editing.lines import MapLine, through_centres
from hexdesk.grid import GridPoint, Hex, Node
from hexdesk.model.features import Cliff, Path, River
from hexdesk.model.map import Map
from hexdesk.ui.canvas import marks
from hexdesk.ui.core.tool import Drag, Pointer
from hexdesk.ui.modes.design.controller import DesignController
from hexdesk.ui.modes.design.design_tool import DesignTool, is_drag, wait_for_drag
from hexdesk.ui.widgets import SegmentedChoice, number_box
from hexdesk.ui.widgets.forward_typing import type_into_focus
from hexdesk.ui.widgets.tool_options import DONE_KEYS

_HOW_TO_DRAW = "Drag, or click point by point and press Enter."
_PLACEHOLDER_HEX = Hex(0, 0)


def _secrecy_word(line: MapLine | None) -> str:
    """The word for a line that is hidden from the players, or "" for any other."""
    if isinstance(line, Path) and line.visibility != "obvious":
        return line.visibility
    return "secret" if isinstance(line, River) and line.secret else ""


class LineTool(DesignTool):
    """The base class of tools that draw a line, by dragging or click by click."""

    def __init__(self, controller: DesignController) -> None:
        super().__init__(controller)
        # Each click of the unfinished line, with the map as it then was, so that undo takes back one click.
        self._clicks: list[tuple[Map, Node]] = []

    @abstractmethod
    def style(self) -> MapLine:
        """A line with the chosen options. Its position is a placeholder."""

    def backwards(self) -> bool:
        """Whether the line is stored in the opposite direction to the one it is drawn in."""
        return False

    def _snap(self, pointer: Pointer) -> Node:
        return snap(self.hex_map.hex_rect, pointer.x, pointer.y, through_centres(self.style()))

    def _begin_at(self, node: Node, continued: object = None) -> LineDraft:
        return LineDraft.begin(self.hex_map, self.style(), node, self.backwards(), continued)

    def _unfinished_line(self) -> LineDraft | None:
        """The line that earlier clicks began and the next one continues, if any."""
        node = next((node for hex_map, node in reversed(self._clicks) if hex_map is self.hex_map), None)
        if node is None or self.hex_map.layout.is_centre(node) != through_centres(self.style()):
            return None
        return self._begin_at(node, self.controller.selected if len(self._clicks) > 1 else None)

    def press(self, pointer: Pointer) -> Drag:
        return self._draw(pointer, pointer)

    def _draw(self, pointer: Pointer, moved: Pointer | None) -> Drag:
        self.check_layer(layer_of(self.style()))
        unfinished, pressed, dragged = self._unfinished_line(), self._snap(pointer), False
        draft = unfinished.extend_to(pressed) if unfinished else self._begin_at(pressed)
        with self.drag_preview(lambda painter, scale: marks.draw_line_draft(painter, scale, draft)):
            while moved:
                node = self._snap(moved)
                dragged |= node != pressed and is_drag(pointer, moved)
                if dragged:
                    draft = draft.extend_to(node)
                moved = yield
        if draft.hex_map is self.hex_map:
            self._commit(draft)
        if dragged or (unfinished and (draft.has_joined or unfinished.run[-1] == pressed)):
            self._finish()
        else:
            self._clicks.append((self.hex_map, draft.run[-1]))

    def _commit(self, draft: LineDraft) -> None:
        """Puts the line on the map, and says so if it took a setting from the line that it meets."""
        verb = "Extend" if draft.old else "Draw"
        self.controller.apply(f"{verb} {noun(draft.template)}", *draft.apply())
        if (recast := draft.converted) and draft.hex_map is not self.hex_map:
            placement = "through centres" if recast[0].through_centres else "along sides"
            self.session.show_message(f"It runs {placement}, like the river that it joins.")
        elif secrecy := _secrecy_word(draft.old):
            self.session.show_message(f"It is {secrecy}, like the {noun(draft.template)} that it continues.")

    def _finish(self) -> None:
        self._clicks.clear()
        self.redraw.emit()

    def double_click(self, pointer: Pointer) -> Drag:
        if moved := (yield from wait_for_drag(pointer)):
            yield from self._draw(pointer, moved)
        self._finish()

    def right_click(self, pointer: Pointer) -> None:
        self._finish()

    def deactivate(self) -> None:
        super().deactivate()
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
            marks.draw_line_draft(painter, scale, unfinished.extend_to(node))
        elif self.pointer.hex in self.hex_map.hex_rect:
            extends = self._begin_at(node).old is not None
            marks.draw_handle(painter, scale, self.hex_map.layout.position(node), end=extends)


class PathTool(LineTool):
    """The tool that draws roads and trails through the centres of hexes."""

    name, icon, shortcut = "Path", "road-variant", "P"
    hint = f"A road or a trail. {_HOW_TO_DRAW} It gets a crossing at each river and cliff."
    works_on = Path

    def __init__(self, controller: DesignController) -> None:
        super().__init__(controller)
        self._kind: SegmentedChoice[Literal["road", "trail"]] = SegmentedChoice(
            "Kind", {"Road": "road", "Trail": "trail"}
        )

    def style(self) -> Path:
        return Path(kind=self._kind.value, hexes=())

    def controls(self) -> list[QWidget]:
        return [self._kind]


class RiverTool(LineTool):
    """The tool that draws rivers and streams, along sides or through centres."""

    name, icon, shortcut = "River", "waves", "R"
    starts_group = True
    hint = f"From source to mouth. {_HOW_TO_DRAW} Draw along a river to change that stretch."
    works_on = River

    def __init__(self, controller: DesignController) -> None:
        super().__init__(controller)
        self._size: SegmentedChoice[Literal["river", "stream"]] = SegmentedChoice(
            "Size", {"River": "river", "Stream": "stream"}
        )
        self._corner = SegmentedChoice("Runs", {"Along sides": "ne", "Through centres": ""})
        self._rapid = QCheckBox("Rapids")
        self._rapid.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def style(self) -> River:
        source = GridPoint(_PLACEHOLDER_HEX, self._corner.value)
        return River(size=self._size.value, rapid=self._rapid.isChecked(), points=(source,))

    def controls(self) -> list[QWidget]:
        return [self._size, self._corner, self._rapid]


class CliffTool(LineTool):
    """The tool that draws cliffs along the sides of hexes."""

    name, icon, shortcut = "Cliff", "own.cliff", "C"
    hint = f"Along the sides of hexes. {_HOW_TO_DRAW} The ticks point downhill."

    def __init__(self, controller: DesignController) -> None:
        super().__init__(controller)
        self._feet = number_box("Height", 0, 9999, 30, " ft", step=10)
        self._high_on_right = SegmentedChoice("High side as you draw", {"Left": False, "Right": True})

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
