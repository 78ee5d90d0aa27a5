"""What all of Design's tools share."""

from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from types import UnionType
from typing import ClassVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QWidget

from hexdesk.editing.things import check_open
from hexdesk.model.cartography import LayerName
from hexdesk.model.map import Map
from hexdesk.ui.design import marks
from hexdesk.ui.design.editor import Editor
from hexdesk.ui.forms.choices import options, picture_of
from hexdesk.ui.tool import Pointer, Tool
from hexdesk.ui.tool_options import Bar
from hexdesk.ui.widgets import Chooser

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


def hexes_counted(count: int) -> str:
    return "1 hex" if count == 1 else f"{count:,} hexes"


def until_dragged(press: Pointer) -> Generator[None, Pointer | None, Pointer | None]:
    """Waits for the press to become a drag; returns None if it was a click."""
    while (pointer := (yield)) and not strayed(press, pointer):
        pass
    return pointer


class DesignTool(Tool):
    uses: ClassVar[str] = ""  # which part of the palette: "terrain" or "site"
    works_on: ClassVar[type | UnionType | tuple[()]] = ()  # typed text goes to a selection of this kind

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
        self.editor.tool = self
        self.editor.in_hand_changed.emit()
        if self.uses:
            self.editor.select(None)
            self.editor.palette_wanted.emit()

    def put_down(self) -> None:
        self.editor.tool = None
        self.editor.in_hand_changed.emit()

    def controls(self) -> list[QWidget]:
        return []

    def palette_box(self) -> QWidget:
        """What the palette has in hand, for when another tab is in front."""
        editor, sites = self.editor, self.uses == "site"
        name, source = ("Kind", "site kinds") if sites else ("With", "terrains")
        choose = editor.choose_site_kind if sites else editor.choose_terrain
        box = Chooser(name, choose, picture_of(source, self.session))
        box.setMinimumContentsLength(12)

        def show() -> None:
            if editor.tool is self:
                box.offer(options(source, self.session), editor.site_kind if sites else editor.terrain.id)

        editor.in_hand_changed.connect(show)
        self.session.changed.connect(show)
        show()
        return box

    def options(self) -> QWidget:
        self._bar = bar = Bar(self.controls())
        bar.done.connect(self.editor.view.setFocus)
        return bar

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
