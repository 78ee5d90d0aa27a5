"""A table to type rows into. There is always an empty row at its end."""

from collections.abc import Sequence

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHeaderView, QLayout, QTableWidget, QTableWidgetItem

from hexdesk.errors import BadInput
from hexdesk.ui.widgets import STRETCH, button, column, label, row, tooltip

TICKED = "yes"  # the text of a ticked cell


class Cells(QTableWidget):
    edited = Signal()

    def __init__(self, name: str, widths: dict[str, int], ticks: Sequence[str] = ()) -> None:
        """`widths` has each column's title, and its width in letters, or 0 to take what is left."""
        super().__init__(0, len(widths))
        self._ticks = [index for index, title in enumerate(widths) if title in ticks]
        self.setAccessibleName(name)
        self.setHorizontalHeaderLabels(list(widths))
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 8)
        self.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self.horizontalHeader().setHighlightSections(False)
        for index, letters in enumerate(widths.values()):
            if letters:
                self.setColumnWidth(index, self.fontMetrics().averageCharWidth() * letters + 16)
            else:
                self.horizontalHeader().setSectionResizeMode(index, QHeaderView.ResizeMode.Stretch)
        self.itemChanged.connect(self._changed)
        self.show_rows([])

    def with_buttons(self, hint: str) -> QLayout:
        buttons = row(button("Insert a row", self._insert), button("Remove the row", self._remove), STRETCH)
        return column(self, buttons, label(hint, "quiet", wrap=True))

    def show_rows(self, rows: Sequence[Sequence[str]]) -> None:
        self.setRowCount(0)
        for texts in (*rows, ()):
            self._add(self.rowCount(), texts)
        self.setCurrentCell(0, 0)

    def rows(self) -> list[list[str]]:
        """Those with anything in them, counting what is still being typed."""
        if editor := self.indexWidget(self.currentIndex()):
            self.commitData(editor)
        return [texts for index in range(self.rowCount()) if any(texts := self._texts(index))]

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            # As in a spreadsheet; it must not close the dialog.
            if editor := self.indexWidget(self.currentIndex()):
                self.commitData(editor)
            self.setCurrentCell(min(self.currentRow() + 1, self.rowCount() - 1), 0)
        elif event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            for item in self.selectedItems():
                item.setText("")
        else:
            super().keyPressEvent(event)

    def _texts(self, index: int) -> list[str]:
        items = [item for n in range(self.columnCount()) if (item := self.item(index, n))]
        return [
            TICKED if item.checkState() == Qt.CheckState.Checked else item.text().strip() for item in items
        ]

    def _add(self, index: int, texts: Sequence[str]) -> None:
        with QSignalBlocker(self):
            self.insertRow(index)
            for n in range(self.columnCount()):
                text = texts[n] if texts else ""
                item = QTableWidgetItem("" if n in self._ticks else text)
                if n in self._ticks:
                    item.setFlags(item.flags() & ~Qt.ItemFlag.ItemIsEditable)
                    item.setCheckState(Qt.CheckState.Checked if text else Qt.CheckState.Unchecked)
                item.setToolTip(tooltip(item.text()))
                self.setItem(index, n, item)

    def _changed(self, item: QTableWidgetItem | None = None) -> None:
        if item:
            with QSignalBlocker(self):
                item.setToolTip(tooltip(item.text()))
        if not self.rowCount() or any(self._texts(self.rowCount() - 1)):
            self._add(self.rowCount(), ())
        self.edited.emit()

    def _insert(self) -> None:
        index = max(self.currentRow(), 0)
        self._add(index, ())
        self.setCurrentCell(index, 0)
        self.setFocus()

    def _remove(self) -> None:
        for index in sorted(
            {item.row() for item in self.selectedItems()} | {self.currentRow()}, reverse=True
        ):
            self.removeRow(index)
        self._changed()


def whole_number(text: str, low: int, high: int, what: str) -> int:
    if not (text.isdecimal() and len(text) < 9 and low <= int(text) <= high):
        raise BadInput(f"{what}: type a whole number from {low} to {high}.")
    return int(text)
