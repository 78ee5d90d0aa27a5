"""What all of Design's tools share."""

from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from typing import ClassVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QWidget

from hexdesk.editing.things import check_open
from hexdesk.model.cartography import LayerName
from hexdesk.model.map import Map
from hexdesk.ui.design import marks
from hexdesk.ui.design.editor import Editor
from hexdesk.ui.design.options import Bar
from hexdesk.ui.tool import Pointer, Tool

Paint = Callable[[QPainter, float], None]

_STEADY_PIXELS = 5


def shift_held(pointer: Pointer) -> bool:
    return bool(pointer.modifiers & Qt.KeyboardModifier.ShiftModifier)


def ctrl_held(pointer: Pointer) -> bool:
    return bool(pointer.modifiers & Qt.KeyboardModifier.ControlModifier)


def strayed(press: Pointer, pointer: Pointer) -> bool:
    """Whether this is a drag, and not just a click by an unsteady hand."""
    return max(abs(pointer.x - press.x), abs(pointer.y - press.y)) * pointer.scale > _STEADY_PIXELS


def reach(pointer: Pointer) -> float:
    """How near a click has to come to a thing, in scene units."""
    return max(25.0, min(7 / pointer.scale, 70.0))


def until_dragged(press: Pointer) -> Generator[None, Pointer | None, Pointer | None]:
    """Waits for the press to become a drag; returns None if it was a click."""
    while (pointer := (yield)) and not strayed(press, pointer):
        pass
    return pointer


class DesignTool(Tool):
    uses_terrain: ClassVar[bool] = False

    def __init__(self, editor: Editor) -> None:
        super().__init__(editor.session)
        self.editor = editor
        self._ghost: Paint | None = None
        self._bar: Bar | None = None
        editor.selection_changed.connect(self.redraw)

    @property
    def world(self) -> Map:
        return self.session.world

    def require(self, layer: LayerName) -> None:
        check_open(self.world, layer)

    def pick_up(self) -> None:
        """It became the active tool."""
        self.editor.tool = self
        if self.uses_terrain:
            self.editor.select(None)
            self.editor.palette_wanted.emit()

    def controls(self) -> list[QWidget]:
        return []

    def options(self) -> QWidget:
        self._bar = bar = Bar(self.controls())
        bar.shown.connect(self.pick_up)
        bar.hidden.connect(self._leave)
        bar.done.connect(self.editor.view.setFocus)
        return bar

    def _leave(self) -> None:
        if self.editor.tool is self:
            self.editor.tool = None

    @contextmanager
    def showing(self, ghost: Paint) -> Iterator[None]:
        """For a drag that changes the map only when it ends, and until then shows `ghost`."""
        self.session.begin(self.name)
        self.session.history_changed.emit()  # so that Ctrl+Z reaches the drag, even with nothing else to undo
        self._ghost = ghost
        try:
            yield
        finally:
            self._ghost = None

    def key(self, event: QKeyEvent) -> bool:
        if event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self.delete()
        elif event.key() == Qt.Key.Key_Escape:
            self.editor.select(None)
        else:
            return False
        return True

    def delete(self) -> None:
        self.editor.delete()

    def hover(self) -> None:
        # Coming back from the options, the GM expects the tools' keys to work again.
        if self.pointer and self._bar and self._bar.isAncestorOf(self._bar.window().focusWidget()):
            self.editor.view.setFocus()

    def paint(self, painter: QPainter, scale: float) -> None:
        if self.editor.selected is not None:
            marks.highlight(painter, scale, self.world, self.editor.selected)
        if self.editor.new_frame:
            marks.new_edge(painter, scale, self.world.frame, self.editor.new_frame)
        elif self._ghost:
            self._ghost(painter, scale)
        else:
            self.preview(painter, scale)

    def preview(self, painter: QPainter, scale: float) -> None:
        """Shows what a click would do."""
