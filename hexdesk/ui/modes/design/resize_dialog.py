"""The dialog that grows or crops the map."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from hexdesk.editing.renumbering import FIRST_HEX
from hexdesk.editing.resizing import describe_losses, grow_rect, resize_map
from hexdesk.errors import Refused
from hexdesk.grid import HexRect
from hexdesk.model.map import MAX_MAP_SIDE
from hexdesk.render.core.shapes import scene_rect_of
from hexdesk.render.core.snapshot import MapSnapshot
from hexdesk.render.thumbnail import render_thumbnail
from hexdesk.ui.canvas import marks
from hexdesk.ui.forms.choice_lists import choice_icons, choice_list
from hexdesk.ui.forms.dialog import Dialog
from hexdesk.ui.modes.design.controller import DesignController
from hexdesk.ui.modes.design.renumber import renumber
from hexdesk.ui.widgets import (
    STRETCH,
    DropDown,
    column,
    icon,
    label,
    number_box,
    panel,
    row,
    set_text_or_hide,
    single_shot_timer,
)

# For each side: its field's label, and its row and column in the grid around the diagram.
_SIDES = {
    "left": ("Columns on the left", 1, 0),
    "right": ("Columns on the right", 1, 2),
    "top": ("Rows on top", 0, 1),
    "bottom": ("Rows below", 2, 1),
}
_DIAGRAM_SIZE = QSize(240, 170)
_INSTRUCTIONS = "Add columns and rows, or crop with a minus. Hexes keep their numbers."


class ResizeDialog(Dialog):
    """The dialog that adds or crops columns and rows, with a preview of what would be lost."""

    def __init__(self, controller: DesignController) -> None:
        self._controller, session = controller, controller.session
        self._diagram = _Diagram(session.snapshot)
        self._boxes = {
            side: number_box(cell[0], -MAX_MAP_SIDE, MAX_MAP_SIDE, 0) for side, cell in _SIDES.items()
        }
        grid = QGridLayout()
        grid.setSpacing(8)
        grid.addWidget(self._diagram, 1, 1)
        for side, (title, grid_row, grid_column) in _SIDES.items():
            field = panel(column(label(title), self._boxes[side]))
            field.setMinimumWidth(self._boxes[side].fontMetrics().horizontalAdvance(_SIDES["right"][0]))
            grid.addWidget(field, grid_row, grid_column, Qt.AlignmentFlag.AlignCenter)
            self._boxes[side].valueChanged.connect(self._update_preview)
        self._new_terrain: str | None = None
        swatch = choice_icons("terrains", session)
        terrain = DropDown(
            "New hexes are",
            self._choose_terrain,
            lambda id: swatch(id) if id else icon("arrow-expand-horizontal"),
        )
        terrain.setSizeAdjustPolicy(DropDown.SizeAdjustPolicy.AdjustToContents)
        terrain.set_choices(
            [(None, "Like the old edge"), *choice_list("terrains", session)], self._new_terrain
        )
        self._outcome, self._losses = label(role="strong", wrap=True), label(role="warning", wrap=True)
        terrain_row = row(label(terrain.accessibleName()), terrain, STRETCH)
        self._renumber = QCheckBox("Renumber the hexes from 0101")
        self._renumber.setToolTip("Whatever refers to a hex follows, except plain text and journals.")
        self._renumber.toggled.connect(self._update_preview)
        instructions = label(_INSTRUCTIONS, "quiet", wrap=True)
        body = column(instructions, grid, terrain_row, self._outcome, self._renumber, self._losses, STRETCH)
        body.setSpacing(10)
        super().__init__(
            controller.view.window(),
            "Grow or crop",
            panel(body),
            self._resize,
            "Resize",
            controller.session.drafts,
        )
        self._fit_timer = single_shot_timer(self, 0, self._fit_height)
        self.finished.connect(lambda: self._show_new_edge(None))
        self._update_preview()
        self._boxes["left"].setFocus()
        self._boxes["left"].selectAll()

    def _choose_terrain(self, terrain: str | None) -> None:
        self._new_terrain = terrain

    def _new_rect(self) -> HexRect:
        return grow_rect(
            self._controller.session.hex_map.hex_rect,
            **{side: box.value() for side, box in self._boxes.items()},
        )

    def _update_preview(self) -> None:
        session, hex_map = self._controller.session, self._controller.session.hex_map
        try:
            hex_rect = self._new_rect()
        except Refused as refusal:
            self._outcome.setText(str(refusal))
            set_text_or_hide(self._losses, "")
            self._show_new_edge(None)
            return
        first = hex_rect.hex(0, 0)
        self._renumber.setVisible(first != FIRST_HEX)
        if self._renumber.isChecked():
            first = FIRST_HEX
        columns = f"columns {first.column} to {first.column + hex_rect.columns - 1}"
        span = f"{columns}, rows {first.row} to {first.row + hex_rect.rows - 1}".replace("-", "−")
        self._outcome.setText(f"The map will be {hex_rect.columns} × {hex_rect.rows} hexes: {span}.")
        self._show_new_edge(hex_rect)
        lost = describe_losses(session.campaign, hex_map, hex_rect)
        set_text_or_hide(self._losses, "\n• ".join(["This takes away:", *lost]) if lost else "")
        self._fit_timer.start()  # after the layout has been updated for the new text

    def _fit_height(self) -> None:
        """Makes the dialog tall enough for its text, and keeps it on the screen."""
        self.resize(self.width(), max(self.height(), self.heightForWidth(self.width())))
        if (below := self.frameGeometry().bottom() - self.screen().availableGeometry().bottom()) > 0:
            self.move(self.x(), self.y() - below)

    def _show_new_edge(self, hex_rect: HexRect | None) -> None:
        self._controller.new_rect = self._diagram.new_rect = hex_rect
        self._controller.view.viewport().update()
        self._diagram.update()

    def _resize(self) -> None:
        session = self._controller.session
        hex_rect = self._new_rect()
        campaign = resize_map(session.campaign, session.hex_map, hex_rect, self._new_terrain)
        if self._renumber.isChecked() and hex_rect.hex(0, 0) != FIRST_HEX:
            renumber(self._controller, "Resize map", campaign)
        else:
            session.edit("Resize map", campaign)
        self._controller.view.fit()
        self._controller.view.setFocus()  # or Space, meant to pan, would press the button that opened this


class _Diagram(QWidget):
    """A thumbnail of the map with its new edge, which may be out of sight in the main view."""

    def __init__(self, snapshot: MapSnapshot) -> None:
        super().__init__()
        self.new_rect: HexRect | None = None
        self._hex_rect = snapshot.hex_map.hex_rect
        self._picture = render_thumbnail(snapshot, _DIAGRAM_SIZE * 2)
        self.setFixedSize(_DIAGRAM_SIZE)

    def paintEvent(self, event: QPaintEvent) -> None:
        new = self.new_rect or self._hex_rect
        both = scene_rect_of(self._hex_rect).united(scene_rect_of(new))
        scale = min((self.width() - 6) / both.width(), (self.height() - 6) / both.height())
        with QPainter(self) as painter:
            painter.setRenderHints(
                QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
            )
            painter.translate(QRectF(self.rect()).center() - both.center() * scale)
            painter.scale(scale, scale)
            painter.drawImage(scene_rect_of(self._hex_rect), self._picture)
            marks.draw_resize_preview(painter, scale, self._hex_rect, new)


def open_resize_dialog(controller: DesignController) -> None:
    ResizeDialog(controller).open()
