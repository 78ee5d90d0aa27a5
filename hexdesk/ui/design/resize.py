"""The dialog that grows or crops the map."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from hexdesk.editing.resizing import grown, losses, resized
from hexdesk.errors import Refused
from hexdesk.grid import Frame
from hexdesk.model.map import LONGEST_SIDE
from hexdesk.render.overview import overview
from hexdesk.render.shapes import frame_rect
from hexdesk.render.sheet import Sheet
from hexdesk.ui.design import marks
from hexdesk.ui.design.editor import Editor
from hexdesk.ui.forms.choices import options, picture_of
from hexdesk.ui.forms.dialog import Dialog
from hexdesk.ui.widgets import STRETCH, Chooser, column, icon, label, later, number_box, panel, row, say

# For each side: its field's label, and its row and column in the grid around the diagram.
_SIDES = {
    "left": ("Columns on the left", 1, 0),
    "right": ("Columns on the right", 1, 2),
    "top": ("Rows on top", 0, 1),
    "bottom": ("Rows below", 2, 1),
}
_DIAGRAM_SIZE = QSize(240, 170)
_INSTRUCTIONS = "Add columns and rows, or crop with a minus. No hex changes its number."


class ResizeDialog(Dialog):
    """The dialog that adds or crops columns and rows, with a preview of what would be lost."""

    def __init__(self, controller: Editor) -> None:
        self._controller, session = controller, controller.session
        self._diagram = _Diagram(session.sheet)
        self._boxes = {
            side: number_box(cell[0], -LONGEST_SIDE, LONGEST_SIDE, 0) for side, cell in _SIDES.items()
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
        swatch = picture_of("terrains", session)
        terrain = Chooser(
            "New hexes are",
            self._choose_terrain,
            lambda id: swatch(id) if id else icon("arrow-expand-horizontal"),
        )
        terrain.setSizeAdjustPolicy(Chooser.SizeAdjustPolicy.AdjustToContents)
        terrain.offer([(None, "Like the old edge"), *options("terrains", session)], self._new_terrain)
        self._outcome, self._losses = label(role="strong", wrap=True), label(role="warning", wrap=True)
        terrain_row = row(label(terrain.accessibleName()), terrain, STRETCH)
        body = column(
            label(_INSTRUCTIONS, "quiet", wrap=True), grid, terrain_row, self._outcome, self._losses, STRETCH
        )
        body.setSpacing(10)
        super().__init__(
            controller.view.window(),
            "Grow or crop",
            panel(body),
            self._resize,
            "Resize",
            controller.session.drafts,
        )
        self._fit_timer = later(self, 0, self._fit_height)
        self.finished.connect(lambda: self._show_new_edge(None))
        self._update_preview()
        self._boxes["left"].setFocus()
        self._boxes["left"].selectAll()

    def _choose_terrain(self, terrain: str | None) -> None:
        self._new_terrain = terrain

    def _new_rect(self) -> Frame:
        return grown(
            self._controller.session.world.frame, **{side: box.value() for side, box in self._boxes.items()}
        )

    def _update_preview(self) -> None:
        session, world = self._controller.session, self._controller.session.world
        try:
            frame = self._new_rect()
        except Refused as refusal:
            self._outcome.setText(str(refusal))
            say(self._losses, "")
            self._show_new_edge(None)
            return
        last = frame.hex(frame.rows - 1, frame.columns - 1)
        span = f"columns {frame.left} to {last.column}, rows {frame.top} to {last.row}".replace("-", "−")
        self._outcome.setText(f"The map will be {frame.columns} × {frame.rows} hexes: {span}.")
        self._show_new_edge(frame)
        lost = losses(session.campaign, world, frame)
        say(self._losses, "\n• ".join(["This takes away:", *lost]) if lost else "")
        self._fit_timer.start()  # after the layout has been updated for the new text

    def _fit_height(self) -> None:
        """Makes the dialog tall enough for its text, and keeps it on the screen."""
        self.resize(self.width(), max(self.height(), self.heightForWidth(self.width())))
        if (below := self.frameGeometry().bottom() - self.screen().availableGeometry().bottom()) > 0:
            self.move(self.x(), self.y() - below)

    def _show_new_edge(self, frame: Frame | None) -> None:
        self._controller.new_rect = self._diagram.new_rect = frame
        self._controller.view.viewport().update()
        self._diagram.update()

    def _resize(self) -> None:
        session = self._controller.session
        session.edit(
            "Resize map", resized(session.campaign, session.world, self._new_rect(), self._new_terrain)
        )
        self._controller.view.fit()
        self._controller.view.setFocus()  # or Space, meant to pan, would press the button that opened this


class _Diagram(QWidget):
    """A thumbnail of the map with its new edge, which may be out of sight in the main view."""

    def __init__(self, sheet: Sheet) -> None:
        super().__init__()
        self.new_rect: Frame | None = None
        self._frame = sheet.world.frame
        self._picture = overview(sheet, _DIAGRAM_SIZE * 2)
        self.setFixedSize(_DIAGRAM_SIZE)

    def paintEvent(self, event: QPaintEvent) -> None:
        new = self.new_rect or self._frame
        both = frame_rect(self._frame).united(frame_rect(new))
        scale = min((self.width() - 6) / both.width(), (self.height() - 6) / both.height())
        with QPainter(self) as painter:
            painter.setRenderHints(
                QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
            )
            painter.translate(QRectF(self.rect()).center() - both.center() * scale)
            painter.scale(scale, scale)
            painter.drawImage(frame_rect(self._frame), self._picture)
            marks.draw_resize_preview(painter, scale, self._frame, new)


def open_resize_dialog(controller: Editor) -> None:
    ResizeDialog(controller).open()
