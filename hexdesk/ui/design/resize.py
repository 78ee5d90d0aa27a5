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

# Each side's field, and its cell round the diagram.
_SIDES = {
    "left": ("Columns on the left", 1, 0),
    "right": ("Columns on the right", 1, 2),
    "top": ("Rows on top", 0, 1),
    "bottom": ("Rows below", 2, 1),
}
_DIAGRAM = QSize(240, 170)
_HOW = "Add columns and rows, or crop with a minus. No hex changes its number."


class ResizeDialog(Dialog):
    def __init__(self, editor: Editor) -> None:
        self._editor, session = editor, editor.session
        self._diagram = _Diagram(session.sheet)
        self._boxes = {
            side: number_box(cell[0], -LONGEST_SIDE, LONGEST_SIDE, 0) for side, cell in _SIDES.items()
        }
        compass = QGridLayout()
        compass.setSpacing(8)
        compass.addWidget(self._diagram, 1, 1)
        for side, (title, line, place) in _SIDES.items():
            field = panel(column(label(title), self._boxes[side]))
            field.setMinimumWidth(self._boxes[side].fontMetrics().horizontalAdvance(_SIDES["right"][0]))
            compass.addWidget(field, line, place, Qt.AlignmentFlag.AlignCenter)
            self._boxes[side].valueChanged.connect(self._foretell)
        self._ground: str | None = None
        swatch = picture_of("terrains", session)
        terrain = Chooser(
            "New hexes are",
            self._choose_ground,
            lambda id: swatch(id) if id else icon("arrow-expand-horizontal"),
        )
        terrain.setSizeAdjustPolicy(Chooser.SizeAdjustPolicy.AdjustToContents)
        terrain.offer([(None, "Like the old edge"), *options("terrains", session)], self._ground)
        self._outcome, self._losses = label(role="strong", wrap=True), label(role="warning", wrap=True)
        ground = row(label(terrain.accessibleName()), terrain, STRETCH)
        body = column(label(_HOW, "quiet", wrap=True), compass, ground, self._outcome, self._losses, STRETCH)
        body.setSpacing(10)
        super().__init__(
            editor.view.window(), "Grow or crop", panel(body), self._resize, "Resize", editor.session.drafts
        )
        self._refit = later(self, 0, self._make_room)
        self.finished.connect(lambda: self._show(None))
        self._foretell()
        self._boxes["left"].setFocus()
        self._boxes["left"].selectAll()

    def _choose_ground(self, terrain: str | None) -> None:
        self._ground = terrain

    def _frame(self) -> Frame:
        return grown(
            self._editor.session.world.frame, **{side: box.value() for side, box in self._boxes.items()}
        )

    def _foretell(self) -> None:
        session, world = self._editor.session, self._editor.session.world
        try:
            frame = self._frame()
        except Refused as refusal:
            self._outcome.setText(str(refusal))
            say(self._losses, "")
            self._show(None)
            return
        last = frame.hex(frame.rows - 1, frame.columns - 1)
        span = f"columns {frame.left} to {last.column}, rows {frame.top} to {last.row}".replace("-", "−")
        self._outcome.setText(f"The map will be {frame.columns} × {frame.rows} hexes: {span}.")
        self._show(frame)
        lost = losses(session.campaign, world, frame)
        say(self._losses, "\n• ".join(["This takes away:", *lost]) if lost else "")
        self._refit.start()  # once the layout has heard of the new text

    def _make_room(self) -> None:
        self.resize(self.width(), max(self.height(), self.heightForWidth(self.width())))
        if (below := self.frameGeometry().bottom() - self.screen().availableGeometry().bottom()) > 0:
            self.move(self.x(), self.y() - below)

    def _show(self, frame: Frame | None) -> None:
        self._editor.new_frame = self._diagram.new_frame = frame
        self._editor.view.viewport().update()
        self._diagram.update()

    def _resize(self) -> None:
        session = self._editor.session
        session.edit("Resize map", resized(session.campaign, session.world, self._frame(), self._ground))
        self._editor.view.fit()
        self._editor.view.setFocus()  # or Space, meant to pan, would press the button that opened this


class _Diagram(QWidget):
    """The map with its new edge, which in the window may lie out of sight."""

    def __init__(self, sheet: Sheet) -> None:
        super().__init__()
        self.new_frame: Frame | None = None
        self._frame = sheet.world.frame
        self._picture = overview(sheet, _DIAGRAM * 2)
        self.setFixedSize(_DIAGRAM)

    def paintEvent(self, event: QPaintEvent) -> None:
        new = self.new_frame or self._frame
        both = frame_rect(self._frame).united(frame_rect(new))
        scale = min((self.width() - 6) / both.width(), (self.height() - 6) / both.height())
        with QPainter(self) as painter:
            painter.setRenderHints(
                QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
            )
            painter.translate(QRectF(self.rect()).center() - both.center() * scale)
            painter.scale(scale, scale)
            painter.drawImage(frame_rect(self._frame), self._picture)
            marks.new_edge(painter, scale, self._frame, new)


def ask_for_size(editor: Editor) -> None:
    ResizeDialog(editor).open()
