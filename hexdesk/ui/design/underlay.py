"""The tool that places a scanned map to trace."""

from msgspec.structs import replace
from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QLineEdit, QSlider, QWidget

from hexdesk.editing.underlay import fitted, pivoted, shifted
from hexdesk.errors import Refused
from hexdesk.grid import Hex, Point
from hexdesk.grid.numbering import read_number
from hexdesk.model.cartography import Underlay
from hexdesk.render.art import read_image
from hexdesk.ui.design import marks
from hexdesk.ui.design.base import DesignTool, until_dragged
from hexdesk.ui.design.editor import Editor
from hexdesk.ui.forms.controls import choose_image
from hexdesk.ui.tool import Drag, Pointer
from hexdesk.ui.tool_options import button


class UnderlayTool(DesignTool):
    name, icon, shortcut = "Underlay", "image-outline", "U"
    starts_group = True
    hint = (
        "Choose a scan, then click where it shows the centres of the two hexes named above. Drag slides it."
    )

    def __init__(self, editor: Editor) -> None:
        super().__init__(editor)
        self._first_click: Point | None = None
        self._choose = button("Choose image…", lambda: choose_image(editor.view, self.session, self._take))
        self._remove = button("Remove", lambda: editor.attempt(lambda: self._set("Remove underlay", None)))
        self._targets = [QLineEdit(), QLineEdit()]
        for field, name in zip(self._targets, ("Align on hex", "and hex"), strict=True):
            field.setAccessibleName(name)
            field.setFixedWidth(field.fontMetrics().horizontalAdvance("000.0000"))
            field.textEdited.connect(lambda _: self.redraw.emit())
        self._opacity = QSlider(Qt.Orientation.Horizontal)
        self._opacity.setAccessibleName("Opacity")
        self._opacity.setRange(0, 100)
        self._opacity.setFixedWidth(80)
        self._opacity.valueChanged.connect(lambda percent: editor.attempt(lambda: self._fade(percent)))
        self.session.changed.connect(self._show)
        self._show()

    def controls(self) -> list[QWidget]:
        return [self._choose, *self._targets, self._opacity, self._remove]

    def press(self, pointer: Pointer) -> Drag:
        underlay, start = self.world.underlay, (pointer.x, pointer.y)
        if not underlay:
            raise Refused("Choose an image first, with the button above the map.")
        self.require("underlay")
        if moved := (yield from until_dragged(pointer)):
            self._first_click = None
            transaction = self.session.begin("Slide underlay")
            while moved:
                slid = replace(self.world, underlay=shifted(underlay, start, (moved.x, moved.y)))
                transaction.update(self.session.campaign.with_map(self.world, slid))
                moved = yield
            return
        pin, goal = (self.world.layout.centre(self._target(index)) for index in (0, 1))
        if (first := self._first_click) is None:
            self._first_click = start
            self.session.say(f"Now click the centre of hex {self.world.number(self._target(1))} on the scan.")
            return
        self._first_click = None
        second = start[0] + pin[0] - first[0], start[1] + pin[1] - first[1]
        self._set("Align underlay", pivoted(shifted(underlay, first, pin), pin, second, goal))

    def key(self, event: QKeyEvent) -> bool:
        if event.key() == Qt.Key.Key_Escape and self._first_click:
            self._first_click = None
            return True
        if event.text().isdecimal() and self.world.underlay:  # the number of the hex to be clicked next
            field = self._targets[0 if self._first_click is None else 1]
            field.setFocus()
            field.setText(event.text())
            return True
        return super().key(event)

    def put_down(self) -> None:
        super().put_down()
        self._first_click = None

    def preview(self, painter: QPainter, scale: float) -> None:
        if self._first_click:
            marks.ring(painter, scale, self._first_click, 5 / scale)
        if self.world.underlay and (at := self._typed(self._first_click is not None)) is not None:
            marks.hexes(painter, scale, self.world.layout, [at])

    def _typed(self, index: int) -> Hex | None:
        return read_number(self._targets[index].text() or self._targets[index].placeholderText())

    def _target(self, index: int) -> Hex:
        if (at := self._typed(index)) is None:
            raise Refused(f"“{self._targets[index].text()}” is not a hex number; write one like 0304 or 3,4.")
        return at

    def _take(self, image: str) -> None:
        def lay() -> None:
            picture = read_image(self.session.assets / image)
            if picture.isNull():
                raise Refused(
                    "That image is damaged, or too large: it can have about 60 million pixels at most."
                )
            self._set("Add underlay", fitted(self.world.frame, image, picture.width(), picture.height()))
            self.session.say(
                f"To align it, click the centre of hex {self.world.number(self._target(0))} on the scan."
            )

        self.editor.attempt(lay)

    def _fade(self, percent: int) -> None:
        try:
            if underlay := self.world.underlay:
                self._set("Change underlay’s opacity", replace(underlay, opacity=percent), merge=True)
        finally:
            self._show()

    def _set(self, name: str, underlay: Underlay | None, merge: bool = False) -> None:
        self.require("underlay")
        self.session.edit_map(name, replace(self.world, underlay=underlay), Underlay if merge else None)

    def _show(self) -> None:
        underlay, frame = self.world.underlay, self.world.frame
        for control in self.controls()[1:]:
            control.setEnabled(underlay is not None)
        corners = frame.hex(0, 0), frame.hex(frame.rows - 1, frame.columns - 1)
        for field, corner in zip(self._targets, corners, strict=True):
            field.setPlaceholderText(self.world.number(corner))
        with QSignalBlocker(self._opacity):
            self._opacity.setValue(underlay.opacity if underlay else 0)
