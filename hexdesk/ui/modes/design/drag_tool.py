"""The base class of the tools that drag things about the map."""

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from hexdesk.editing.add_change_remove import Thing, change_thing, layer_of, move_label, noun
from hexdesk.editing.crossings import slot_of
from hexdesk.editing.hit_testing import label_point, slot_near, things_at
from hexdesk.editing.line_tracing import nearest_hex
from hexdesk.editing.map_links import change_link, move_end
from hexdesk.identity_cache import identity_cache
from hexdesk.model.cartography import Label
from hexdesk.model.drawings import Drawing
from hexdesk.model.features import Crossing, Site
from hexdesk.model.link_ends import LinkEnd
from hexdesk.model.map import Map
from hexdesk.ui.core.tool import Drag, Pointer
from hexdesk.ui.modes.design import drawing_handles
from hexdesk.ui.modes.design.design_tool import DesignTool, hit_radius, wait_for_drag


@identity_cache(1)  # every frame of a pan asks again
def _things_under(hex_map: Map, pointer: Pointer) -> list[Thing]:
    return things_at(hex_map, (pointer.x, pointer.y), hit_radius(pointer))


class DragTool(DesignTool):
    """The base class of tools that move a site, a label, a crossing or a link's end by dragging it."""

    def things_under(self, pointer: Pointer) -> list[Thing]:
        return _things_under(self.hex_map, pointer)

    def double_click(self, pointer: Pointer) -> Drag:
        if moved := (yield from wait_for_drag(pointer)):
            yield from self.drag_selection(pointer, moved)
        elif self.controller.selected is not None:
            self.controller.naming_requested.emit()

    def key(self, event: QKeyEvent) -> bool:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.controller.selected is not None:
            self.controller.naming_requested.emit()
            return True
        return super().key(event)

    def drag_selection(self, pointer: Pointer, moved: Pointer) -> Drag:
        """Drags the selection, which was pressed at `pointer`."""
        if isinstance(thing := self.controller.selected, Site | Label | Crossing):
            yield from self._move(thing, pointer, moved)
        elif isinstance(thing, LinkEnd):
            yield from self._move_link_end(thing, moved)
        elif isinstance(thing, Drawing):
            yield from drawing_handles.drag_drawing(self.controller, thing, pointer, moved)

    def _move_link_end(self, end: LinkEnd, pointer: Pointer | None) -> Drag:
        self.check_layer("sites")
        transaction, far = self.session.begin("Move link"), end.far_end.place
        while pointer:
            at = nearest_hex(self.hex_map.hex_rect, pointer.hex)
            if not (at == far.at and self.session.is_in_view(far.map)):
                moved = move_end(end, replace(end.place, at=at))
                transaction.update(change_link(transaction.start, end.link, moved))
            pointer = yield

    def _move(self, thing: Site | Label | Crossing, press: Pointer, pointer: Pointer | None) -> Drag:
        self.check_layer(layer_of(thing))
        start = self.hex_map
        transaction = self.session.begin(f"Move {noun(thing)}")
        shown = thing
        while pointer:
            new = self._moved_to(start, thing, press, pointer)
            if new and new != shown:
                shown = new
                after, moved_thing = change_thing(start, thing, new)
                transaction.update(transaction.start.with_map(start, after))
                self.controller.select(moved_thing)
            pointer = yield

    def _moved_to(
        self, hex_map: Map, thing: Site | Label | Crossing, press: Pointer, to: Pointer
    ) -> Site | Label | Crossing | None:
        """The thing as it would be if dropped at `to`, or None if it cannot go there."""
        if isinstance(thing, Site):
            return replace(thing, at=nearest_hex(hex_map.hex_rect, to.hex))
        if isinstance(thing, Label):
            x, y = label_point(hex_map.layout, thing)
            return move_label(hex_map, thing, (x + to.x - press.x, y + to.y - press.y))
        gap = slot_near(hex_map, (to.x, to.y), thing.kind == "stairs", thing)
        if not gap:
            return None
        return thing if gap == slot_of(thing) else replace(thing, between=gap.side)
