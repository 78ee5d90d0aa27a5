"""The base class of Design's tools, and their helpers for pointer input."""

from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from types import UnionType
from typing import ClassVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QWidget

from hexdesk.editing.add_change_remove import check_editable
from hexdesk.model.cartography import LayerName
from hexdesk.model.link_ends import LinkEnd
from hexdesk.model.map import Map
from hexdesk.ui.canvas import marks
from hexdesk.ui.canvas.link_icons import highlight_end
from hexdesk.ui.core.system_keys import DELETE_KEYS
from hexdesk.ui.core.tool import Pointer, Tool
from hexdesk.ui.forms.choice_lists import choice_icons, choice_list
from hexdesk.ui.modes.design.controller import DesignController
from hexdesk.ui.widgets import DropDown
from hexdesk.ui.widgets.tool_options import ToolOptionsBar

PaintPreview = Callable[[QPainter, float], None]

_DRAG_THRESHOLD_PIXELS = 5


def shift_held(pointer: Pointer) -> bool:
    return bool(pointer.modifiers & Qt.KeyboardModifier.ShiftModifier)


def ctrl_held(pointer: Pointer) -> bool:
    return bool(pointer.modifiers & Qt.KeyboardModifier.ControlModifier)


def is_drag(press: Pointer, pointer: Pointer) -> bool:
    """Whether the pointer has moved far enough from the press to count as a drag."""
    return max(abs(pointer.x - press.x), abs(pointer.y - press.y)) * pointer.scale > _DRAG_THRESHOLD_PIXELS


def hit_radius(pointer: Pointer) -> float:
    """How near a click has to be to a thing to hit it, in scene units."""
    return max(25.0, min(7 / pointer.scale, 70.0))


def hex_count_text(count: int) -> str:
    return "1 hex" if count == 1 else f"{count:,} hexes"


def wait_for_drag(press: Pointer) -> Generator[None, Pointer | None, Pointer | None]:
    """Waits for the press to become a drag; returns None if it was a click."""
    while (pointer := (yield)) and not is_drag(press, pointer):
        pass
    return pointer


class DesignTool(Tool):
    """The base class of Design's tools. It draws the selection, and handles Delete and Esc."""

    uses: ClassVar[str] = ""  # which part of the palette: "terrain", "site" or "drawing"
    works_on: ClassVar[type | UnionType | tuple[()]] = ()  # typed text goes to a selection of this kind

    def __init__(self, controller: DesignController) -> None:
        super().__init__(controller.session)
        self.controller = controller
        self._paint_drag: PaintPreview | None = None
        self._bar: ToolOptionsBar | None = None
        controller.selection_changed.connect(self.redraw)

    @property
    def hex_map(self) -> Map:
        return self.session.hex_map

    @property
    def selected_link(self) -> LinkEnd | None:
        selected = self.controller.selected
        return selected if isinstance(selected, LinkEnd) else None

    def arrive_by_link(self, end: LinkEnd) -> None:
        if isinstance(end, self.works_on):
            self.controller.select(end)

    def check_layer(self, layer: LayerName) -> None:
        """Raises `Refused` if the layer is locked or hidden."""
        check_editable(self.hex_map, layer)

    def activate(self) -> None:
        self.controller.tool = self
        self.controller.tool_state_changed.emit()
        if self.uses:
            self.controller.select(None)
            self.controller.palette_requested.emit()

    def deactivate(self) -> None:
        self.controller.tool = None
        self.controller.tool_state_changed.emit()

    def controls(self) -> list[QWidget]:
        """The widgets for the options bar."""
        return []

    def palette_drop_down(self) -> QWidget:
        """A drop-down of terrains or site kinds, for use while the palette's tab is not in front."""
        controller = self.controller
        for_sites = self.uses == "site"
        if for_sites:
            name, source, choose = "Kind", "site kinds", controller.choose_site_kind
        else:
            name, source, choose = "With", "terrains", controller.choose_terrain
        box = DropDown(name, choose, choice_icons(source, self.session))
        box.setMinimumContentsLength(12)

        def refresh() -> None:
            if controller.tool is self:
                current = controller.site_kind if for_sites else controller.terrain.id
                box.set_choices(choice_list(source, self.session), current)

        controller.tool_state_changed.connect(refresh)
        self.session.changed.connect(refresh)
        refresh()
        return box

    def options(self) -> QWidget:
        self._bar = bar = ToolOptionsBar(self.controls())
        bar.done.connect(self.controller.view.setFocus)
        return bar

    @contextmanager
    def drag_preview(self, draw: PaintPreview) -> Iterator[None]:
        """Shows `draw` as the preview during a drag that changes the map only when it ends."""
        self.session.begin(self.name)
        self.session.history_changed.emit()  # so that Ctrl+Z reaches the drag, even with nothing else to undo
        self._paint_drag = draw
        try:
            yield
        finally:
            self._paint_drag = None

    def key(self, event: QKeyEvent) -> bool:
        if event.key() in DELETE_KEYS:
            self.delete()
        elif event.key() == Qt.Key.Key_Escape:
            self.controller.select(None)
        else:
            return False
        return True

    def delete(self) -> None:
        self.controller.delete()

    def hover(self) -> None:
        # Coming back from the options, the GM expects the tools' keys to work again.
        if self.pointer and self._bar and self._bar.isAncestorOf(self._bar.window().focusWidget()):
            self.controller.view.setFocus()

    def paint(self, painter: QPainter, scale: float) -> None:
        if isinstance(self.controller.selected, LinkEnd):
            highlight_end(painter, scale, self.session, self.controller.selected)
        elif self.controller.selected is not None:
            marks.highlight(painter, scale, self.hex_map, self.controller.selected)
        if self.controller.new_rect:
            marks.draw_resize_preview(painter, scale, self.hex_map.hex_rect, self.controller.new_rect)
        elif self._paint_drag:
            self._paint_drag(painter, scale)
        else:
            self.preview(painter, scale)

    def preview(self, painter: QPainter, scale: float) -> None:
        """Draws what a click would do."""
