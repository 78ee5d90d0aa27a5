"""A table to type rows into. There is always an empty row at its end."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import (
    QHeaderView,
    QLayout,
    QLineEdit,
    QStyledItemDelegate,
    QTableWidget,
    QTableWidgetItem,
)

from hexdesk.errors import BadInput
from hexdesk.ui.widgets import STRETCH, button, column, label, row, tooltip

TICKED = "yes"  # the text of a ticked cell
_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class _CellDelegate(QStyledItemDelegate):
    """Leaves Enter and Esc to the table. Qt would commit twice on Enter, and drop the text on Esc."""

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.key() in (*_ENTER, Qt.Key.Key_Escape):
            return False
        return super().eventFilter(watched, event)


class Cells(QTableWidget):
    edited = Signal()

    def __init__(self, name: str, widths: dict[str, int], ticks: Sequence[str] = ()) -> None:
        """`widths` has each column's title, and its width in letters, or 0 to take what is left."""
        super().__init__(0, len(widths))
        self._ticks = [index for index, title in enumerate(widths) if title in ticks]
        self._versions: list[list[list[str]]] = []  # of the rows, for Ctrl+Z; the last is the present one
        self._undone: list[list[list[str]]] = []
        self.setItemDelegate(_CellDelegate(self))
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
        """Other rows, with no history to undo."""
        self._fill(rows)
        self.setCurrentCell(0, 0)
        self._versions, self._undone = [self.rows()], []

    def replace_rows(self, rows: Sequence[Sequence[str]]) -> None:
        """An edit that Ctrl+Z takes back."""
        self._fill(rows)
        self.setCurrentCell(0, 0)
        self._changed()

    def rows(self) -> list[list[str]]:
        """Those with anything in them, counting what is still being typed."""
        rows = [self._texts(index) for index in range(self.rowCount())]
        if editor := self._editor():
            rows[self.currentRow()][self.currentColumn()] = editor.text().strip()
        return [texts for texts in rows if any(texts)]

    def typed_lines(self) -> list[str]:
        return ["\t".join(texts) for texts in self.rows()]

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _ENTER:  # as in a spreadsheet; it must not close the dialog
            self._finish_cell()
            self.setCurrentCell(min(self.currentRow() + 1, self.rowCount() - 1), 0)
        elif event.key() == Qt.Key.Key_Escape and self._editor():
            self._finish_cell()
        elif event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            with QSignalBlocker(self):
                for item in self.selectedItems():
                    item.setText("")
                    item.setToolTip("")
            self._changed()
        elif event.matches(QKeySequence.StandardKey.Undo):
            if len(self._versions) > 1:
                self._undone.append(self._versions.pop())
                self._show_version()
        elif event.matches(QKeySequence.StandardKey.Redo):
            if self._undone:
                self._versions.append(self._undone.pop())
                self._show_version()
        else:
            super().keyPressEvent(event)

    def _editor(self) -> QLineEdit | None:
        editor = self.indexWidget(self.currentIndex())
        return editor if isinstance(editor, QLineEdit) else None

    def _finish_cell(self) -> None:
        if editor := self._editor():
            self.commitData(editor)
            self.closeEditor(editor, QStyledItemDelegate.EndEditHint.NoHint)

    def _show_version(self) -> None:
        index, place = self.currentRow(), self.currentColumn()
        self._fill(self._versions[-1])
        self.setCurrentCell(min(index, self.rowCount() - 1), place)
        self.edited.emit()

    def _fill(self, rows: Sequence[Sequence[str]]) -> None:
        self.setRowCount(0)
        for texts in (*rows, ()):
            self._add(self.rowCount(), texts)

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
        if (rows := self.rows()) != self._versions[-1]:
            self._versions.append(rows)
            self._undone.clear()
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
        self.setFocus()


def whole_number(text: str, low: int, high: int, what: str) -> int:
    if not (text.isdecimal() and len(text) < 9 and low <= int(text) <= high):
        raise BadInput(f"{what}: type a whole number from {low} to {high}.")
    return int(text)
