"""The dialog that grows or crops the map."""

from PySide6.QtWidgets import QComboBox, QFormLayout

from hexdesk.editing.resizing import grown, losses, resized
from hexdesk.errors import Refused
from hexdesk.grid import Frame
from hexdesk.model.map import LONGEST_SIDE
from hexdesk.ui.design.editor import Editor
from hexdesk.ui.design.options import number_box
from hexdesk.ui.forms.dialog import Dialog
from hexdesk.ui.widgets import STRETCH, column, label, panel

_SIDES = {
    "left": "Columns on the left",
    "right": "Columns on the right",
    "top": "Rows on top",
    "bottom": "Rows below",
}


class ResizeDialog(Dialog):
    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        self._boxes = {
            side: number_box(title, -LONGEST_SIDE, LONGEST_SIDE, 0) for side, title in _SIDES.items()
        }
        self._terrain = QComboBox()
        self._terrain.setAccessibleName("New hexes are")
        for terrain in editor.session.campaign.terrain_table.values():
            self._terrain.addItem(terrain.name or terrain.id, terrain.id)
        self._outcome, self._losses = label(wrap=True), label(role="warning", wrap=True)
        form = QFormLayout()
        for control in (*self._boxes.values(), self._terrain):
            form.addRow(control.accessibleName(), control)
        note = label(
            "Add columns or rows, or take them away with a minus. No hex changes its number.", "quiet", True
        )
        body = panel(column(note, form, self._outcome, self._losses, STRETCH))
        super().__init__(editor.view.window(), "Grow or crop", body, self._resize, "Resize")
        for box in self._boxes.values():
            box.valueChanged.connect(self._foretell)
        self.finished.connect(lambda: self._show_on_map(None))
        self._foretell()
        self._boxes["left"].setFocus()
        self._boxes["left"].selectAll()

    def _frame(self) -> Frame:
        return grown(
            self._editor.session.world.frame, **{side: box.value() for side, box in self._boxes.items()}
        )

    def _foretell(self) -> None:
        session = self._editor.session
        try:
            frame = self._frame()
        except Refused as refusal:
            self._outcome.setText(str(refusal))
            self._losses.clear()
            self._show_on_map(None)
            return
        self._outcome.setText(f"The map will be {frame.columns} × {frame.rows} hexes, {frame.span}.")
        self._show_on_map(frame)
        lost = losses(session.campaign, session.world, frame)
        self._losses.setText("\n• ".join(["This takes away:", *lost]) if lost else "")
        self.resize(self.width(), max(self.height(), self.heightForWidth(self.width())))

    def _show_on_map(self, frame: Frame | None) -> None:
        self._editor.new_frame = frame
        self._editor.view.viewport().update()

    def _resize(self) -> None:
        session = self._editor.session
        session.edit(
            "Resize map", resized(session.campaign, session.world, self._frame(), self._terrain.currentData())
        )
        self._editor.view.fit()


def ask_for_size(editor: Editor) -> None:
    ResizeDialog(editor).open()
