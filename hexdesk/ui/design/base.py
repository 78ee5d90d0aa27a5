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
    return max(22.0, min(7 / pointer.scale, 70.0))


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
        bar = Bar(self.controls())
        bar.shown.connect(self.pick_up)
        bar.hidden.connect(self._leave)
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
        if event.key() != Qt.Key.Key_Escape or self.editor.selected is None:
            return False
        self.editor.select(None)
        return True

    def paint(self, painter: QPainter, scale: float) -> None:
        if self.editor.selected is not None:
            marks.highlight(painter, scale, self.world, self.editor.selected)
        if self._ghost:
            self._ghost(painter, scale)
        else:
            self.preview(painter, scale)

    def preview(self, painter: QPainter, scale: float) -> None:
        """Shows what a click would do."""
