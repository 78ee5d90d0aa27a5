"""The tool that links two places, and the prompt for its second end."""

from collections.abc import Callable
from typing import Literal

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QFrame, QWidget

from hexdesk.editing.map_links import add_link, has_place
from hexdesk.errors import Refused
from hexdesk.grid import Hex
from hexdesk.model.link_ends import LinkEnd, ends_at
from hexdesk.model.map_links import MapLink, Place
from hexdesk.render.core.shapes import square
from hexdesk.render.core.style import style_of
from hexdesk.render.labels.links import icon_size, link_symbol
from hexdesk.ui.canvas import marks
from hexdesk.ui.canvas.link_icons import draw_join, end_under, highlight_end
from hexdesk.ui.canvas.view import MapView
from hexdesk.ui.core.session import Session
from hexdesk.ui.core.tool import Drag, Pointer
from hexdesk.ui.modes.design.controller import DesignController
from hexdesk.ui.modes.design.design_tool import shift_held, wait_for_drag
from hexdesk.ui.modes.design.drag_tool import DragTool
from hexdesk.ui.widgets import DropDown, SegmentedChoice, label, row
from hexdesk.ui.widgets.tool_options import button

_FROM_TOP = 8  # pixels


class _OtherEndPrompt(QFrame):
    """A strip over the map that asks for a link's other end, and offers the maps."""

    def __init__(self, session: Session, view: MapView, cancel: Callable[[], None]) -> None:
        super().__init__(view)
        self._session, self._view = session, view
        self._text = label()
        self._maps = DropDown("Map of the other end", self._show_map)
        self._maps.setMinimumContentsLength(18)
        self.setProperty("role", "floating")
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.setLayout(layout := row(self._text, self._maps, button("Cancel", cancel)))
        layout.setContentsMargins(10, 5, 6, 5)
        self.hide()
        view.installEventFilter(self)

    def open(self) -> None:
        maps = self._session.campaign.maps
        several = len(maps) > 1
        self._text.setText("Now click the other end, on any map:" if several else "Now click the other end.")
        self._maps.set_choices([(each.id, each.display_name) for each in maps], self._session.hex_map.id)
        self._maps.setVisible(several)
        self.show()
        self._place()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place()
        return False

    def _show_map(self, map_id: str) -> None:
        self._session.view_map(map_id)
        self._view.setFocus()

    def _place(self) -> None:
        self.adjustSize()
        self.move((self._view.width() - self.width()) // 2, _FROM_TOP)


class LinkTool(DragTool):
    """The tool that links two hexes, on one map or on two. It also selects links and moves their ends."""

    name, icon, shortcut = "Link", "link-variant", "L"
    hint = "Click one end, then the other, on any map. Drag an end to move it; Shift+click adds a second."
    works_on = LinkEnd
    double_click_follows_links = True

    def __init__(self, controller: DesignController) -> None:
        super().__init__(controller)
        self._start: Place | None = None  # the first end of the link being made
        self._kind: SegmentedChoice[Literal["cave", "stair", "portal", "ferry"]] = SegmentedChoice(
            "Kind", {"Cave": "cave", "Stair": "stair", "Portal": "portal", "Ferry": "ferry"}
        )
        self._prompt: _OtherEndPrompt | None = None
        self.session.opened.connect(self._cancel)
        self.session.changed.connect(self._check_start)

    def controls(self) -> list[QWidget]:
        return [self._kind]

    def press(self, pointer: Pointer) -> Drag:
        if end := self._existing_end(pointer):
            self.controller.select(end)
            if moved := (yield from wait_for_drag(pointer)):
                yield from self.drag_selection(pointer, moved)
            return
        self.check_layer("sites")
        if self._start is None:
            self._start = self._place_at(pointer)
            self.controller.select(None)
            self._show_prompt()
            if not (moved := (yield from wait_for_drag(pointer))):
                return
            pointer = moved
        while moved := (yield):
            pointer = moved
        if self._start and self._start != self._place_at(pointer):
            self._finish(self._start, self._place_at(pointer))

    def double_click(self, pointer: Pointer) -> Drag:
        return self.press(pointer)

    def right_click(self, pointer: Pointer) -> None:
        self._cancel()

    def key(self, event: QKeyEvent) -> bool:
        if event.key() == Qt.Key.Key_Escape and self._start:
            self._cancel()
            return True
        return super().key(event)

    def change_map(self) -> None:
        """Keeps the first end, since the other may be on this map."""

    def deactivate(self) -> None:
        super().deactivate()
        self._cancel()

    def preview(self, painter: QPainter, scale: float) -> None:
        pointer, layout = self.pointer, self.hex_map.layout
        start = self._start.at if self._start and self.session.is_in_view(self._start.map) else None
        if pointer and (end := self._existing_end(pointer)):
            painter.setOpacity(0.55)
            highlight_end(painter, scale, self.session, end)
        elif pointer and pointer.hex in self.hex_map.hex_rect:
            if start is not None:
                draw_join(painter, scale, layout.centre(start), layout.centre(pointer.hex))
            painter.setOpacity(0.6)
            self._draw_symbol(painter, scale, pointer.hex)
        painter.setOpacity(1)
        if start is not None:
            marks.draw_hexes(painter, scale, layout, [start])
            self._draw_symbol(painter, scale, start)

    def _draw_symbol(self, painter: QPainter, scale: float, at: Hex) -> None:
        symbol = link_symbol(self._kind.value, style_of(self.hex_map.look.style))
        symbol.draw(painter, square(*self.hex_map.layout.centre(at), icon_size(scale)))

    def _existing_end(self, pointer: Pointer) -> LinkEnd | None:
        """The end that a click here would select instead of placing one."""
        if self._start or shift_held(pointer):
            return None
        in_hex = ends_at(self.session.campaign, self.hex_map, pointer.hex)
        return end_under(self.session, pointer) or next(iter(in_hex), None)

    def _place_at(self, pointer: Pointer) -> Place:
        if pointer.hex not in self.hex_map.hex_rect:
            raise Refused("That is off the map.")
        return Place(map=self.hex_map.id, at=pointer.hex)

    def _finish(self, start: Place, end: Place) -> None:
        link = MapLink(kind=self._kind.value, start=start, end=end)
        self.session.edit("Add link", add_link(self.session.campaign, link))
        self._cancel()
        self.controller.select(LinkEnd(link, is_start=False))
        self.controller.naming_requested.emit()

    def _show_prompt(self) -> None:
        self._prompt = self._prompt or _OtherEndPrompt(self.session, self.controller.view, self._cancel)
        self._prompt.open()

    def _cancel(self) -> None:
        self._start = None
        if self._prompt:
            self._prompt.hide()
        self.redraw.emit()

    def _check_start(self) -> None:
        """Gives up if the first end's hex is gone, through an undo or a crop."""
        if self._start is None:
            return
        if has_place(self.session.campaign, self._start):
            map_id = self.session.campaign.map_by_id(self._start.map).id  # the first may have gained its id
            self._start = Place(map=map_id, at=self._start.at)
            self._show_prompt()
        else:
            self._cancel()
