"""The tool that places a scanned map to trace."""

from msgspec.structs import replace
from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QLineEdit, QSlider, QWidget

from hexdesk.editing.underlay import fit_underlay, move_underlay, pivot_underlay
from hexdesk.errors import Refused
from hexdesk.grid import Hex, Point
from hexdesk.grid.numbering import parse_hex_number
from hexdesk.model.cartography import Underlay
from hexdesk.render.core.symbols import read_image
from hexdesk.ui.canvas import marks
from hexdesk.ui.core.tool import Drag, Pointer
from hexdesk.ui.forms.image_input import choose_image
from hexdesk.ui.modes.design.controller import DesignController
from hexdesk.ui.modes.design.design_tool import DesignTool, wait_for_drag
from hexdesk.ui.widgets.tool_options import button


class UnderlayTool(DesignTool):
    """The tool that adds a scanned map under the grid, slides it, and aligns it on two hexes."""

    name, icon, shortcut = "Underlay", "image-outline", "U"
    starts_group = True
    hint = (
        "Choose a scan, then click where it shows the centres of the two hexes named above. Drag slides it."
    )

    def __init__(self, controller: DesignController) -> None:
        super().__init__(controller)
        self._first_click: Point | None = None
        self._choose = button(
            "Choose image…", lambda: choose_image(controller.view, self.session, self._add_image)
        )
        self._remove = button(
            "Remove", lambda: controller.attempt(lambda: self._set_underlay("Remove underlay", None))
        )
        self._hex_fields = [QLineEdit(), QLineEdit()]
        for field, name in zip(self._hex_fields, ("Align on hex", "and hex"), strict=True):
            field.setAccessibleName(name)
            field.setFixedWidth(field.fontMetrics().horizontalAdvance("000.0000"))
            field.textEdited.connect(lambda _: self.redraw.emit())
        self._opacity = QSlider(Qt.Orientation.Horizontal)
        self._opacity.setAccessibleName("Opacity")
        self._opacity.setRange(0, 100)
        self._opacity.setFixedWidth(80)
        self._opacity.valueChanged.connect(
            lambda percent: controller.attempt(lambda: self._set_opacity(percent))
        )
        self.session.changed.connect(self._refresh)
        self._refresh()

    def controls(self) -> list[QWidget]:
        return [self._choose, *self._hex_fields, self._opacity, self._remove]

    def press(self, pointer: Pointer) -> Drag:
        underlay, start = self.hex_map.underlay, (pointer.x, pointer.y)
        if not underlay:
            raise Refused("Choose an image first, with the button above the map.")
        self.check_layer("underlay")
        if moved := (yield from wait_for_drag(pointer)):
            self._first_click = None
            transaction = self.session.begin("Slide underlay")
            while moved:
                slid = replace(self.hex_map, underlay=move_underlay(underlay, start, (moved.x, moved.y)))
                transaction.update(self.session.campaign.with_map(self.hex_map, slid))
                moved = yield
            return
        # The first click is moved onto the first hex. The scan is then scaled and turned about that point.
        pivot, goal = (self.hex_map.layout.centre(self._required_hex(index)) for index in (0, 1))
        if (first := self._first_click) is None:
            self._first_click = start
            self.session.show_message(
                f"Now click the centre of hex {self.hex_map.hex_number(self._required_hex(1))} on the scan."
            )
            return
        self._first_click = None
        second = start[0] + pivot[0] - first[0], start[1] + pivot[1] - first[1]
        self._set_underlay(
            "Align underlay", pivot_underlay(move_underlay(underlay, first, pivot), pivot, second, goal)
        )

    def key(self, event: QKeyEvent) -> bool:
        if event.key() == Qt.Key.Key_Escape and self._first_click:
            self._first_click = None
            return True
        if event.text().isdecimal() and self.hex_map.underlay:  # the number of the hex to be clicked next
            field = self._hex_fields[self._next_index()]
            field.setFocus()
            field.setText(event.text())
            return True
        return super().key(event)

    def deactivate(self) -> None:
        super().deactivate()
        self._first_click = None

    def preview(self, painter: QPainter, scale: float) -> None:
        if self._first_click:
            marks.draw_ring(painter, scale, self._first_click, 5 / scale)
        if self.hex_map.underlay and (at := self._typed_hex(self._next_index())) is not None:
            marks.draw_hexes(painter, scale, self.hex_map.layout, [at])

    def _next_index(self) -> int:
        """Which of the two hexes the next click aligns."""
        return 0 if self._first_click is None else 1

    def _typed_hex(self, index: int) -> Hex | None:
        """The hex in the first or the second field, or None if its text is not a hex number."""
        return parse_hex_number(self._hex_fields[index].text() or self._hex_fields[index].placeholderText())

    def _required_hex(self, index: int) -> Hex:
        if (at := self._typed_hex(index)) is None:
            raise Refused(
                f"“{self._hex_fields[index].text()}” is not a hex number; write one like 0304 or 3,4."
            )
        return at

    def _add_image(self, image: str) -> None:
        def add() -> None:
            picture = read_image(self.session.assets / image)
            if picture.isNull():
                raise Refused(
                    "That image is damaged, or too large: it can have about 60 million pixels at most."
                )
            self._set_underlay(
                "Add underlay", fit_underlay(self.hex_map.hex_rect, image, picture.width(), picture.height())
            )
            first_hex = self.hex_map.hex_number(self._required_hex(0))
            self.session.show_message(f"To align it, click the centre of hex {first_hex} on the scan.")

        self.controller.attempt(add)

    def _set_opacity(self, percent: int) -> None:
        try:
            if underlay := self.hex_map.underlay:
                self._set_underlay(
                    "Change underlay’s opacity", replace(underlay, opacity=percent), merge=True
                )
        finally:
            self._refresh()

    def _set_underlay(self, name: str, underlay: Underlay | None, merge: bool = False) -> None:
        self.check_layer("underlay")
        self.session.edit_map(name, replace(self.hex_map, underlay=underlay), Underlay if merge else None)

    def _refresh(self) -> None:
        underlay, hex_rect = self.hex_map.underlay, self.hex_map.hex_rect
        for control in self.controls()[1:]:
            control.setEnabled(underlay is not None)
        corners = hex_rect.hex(0, 0), hex_rect.hex(hex_rect.rows - 1, hex_rect.columns - 1)
        for field, corner in zip(self._hex_fields, corners, strict=True):
            field.setPlaceholderText(self.hex_map.hex_number(corner))
        with QSignalBlocker(self._opacity):
            self._opacity.setValue(underlay.opacity if underlay else 0)
