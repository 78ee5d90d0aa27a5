"""The tool that shows any hex's key, and never moves the party."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter

from hexdesk.model.note_targets import LinkTarget
from hexdesk.ui.canvas import marks
from hexdesk.ui.core.session import Session
from hexdesk.ui.core.tool import Pointer, Tool


def show_key_at(session: Session, pointer: Pointer) -> None:
    if pointer.hex in session.hex_map.hex_rect:
        session.key_requested.emit(LinkTarget(session.hex_map, pointer.hex))


class LookUpTool(Tool):
    """The map tool that shows a clicked hex's key in the dock."""

    name, icon, shortcut = "Look up", "book-open-variant", "L"
    hint = "Click a hex to read or edit its key. With the Travel tool, a right-click does the same."
    cursor = Qt.CursorShape.WhatsThisCursor

    def press(self, pointer: Pointer) -> None:
        show_key_at(self.session, pointer)

    def right_click(self, pointer: Pointer) -> None:
        show_key_at(self.session, pointer)

    def paint(self, painter: QPainter, scale: float) -> None:
        hex_map = self.session.hex_map
        if self.pointer and self.pointer.hex in hex_map.hex_rect:
            marks.draw_hexes(painter, scale, hex_map.layout, [self.pointer.hex])
