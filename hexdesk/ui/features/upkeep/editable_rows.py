"""A table that the GM types rows of text into."""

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
from hexdesk.ui.core.system_keys import DELETE_KEYS
from hexdesk.ui.widgets import button, column, icon_button, label, plain_tooltip, row

TICKED = "yes"  # the text of a ticked cell
_ENTER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class _CellDelegate(QStyledItemDelegate):
    """Leaves Enter and Esc to the table. Qt would commit twice on Enter, and drop the text on Esc."""

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.key() in (*_ENTER_KEYS, Qt.Key.Key_Escape):
            return False
        return super().eventFilter(watched, event)


class EditableRows(QTableWidget):
    """An editable table of texts, with its own undo history. It always ends with an empty row."""

    edited = Signal()

    def __init__(self, name: str, widths: dict[str, int], check_columns: Sequence[str] = ()) -> None:
        """`widths` has each column's title, and its width in letters, or 0 to take what is left.

        The columns whose titles are in `check_columns` hold check boxes.
        """
        super().__init__(0, len(widths))
        self._check_columns = [index for index, title in enumerate(widths) if title in check_columns]
        self._history: list[list[list[str]]] = []  # for Ctrl+Z; the last is the current rows
        self._redo_stack: list[list[list[str]]] = []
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
        self.itemChanged.connect(self._on_changed)
        self.show_rows([])

    def with_buttons(self, hint: str, movable: bool = False) -> QLayout:
        """A layout of this table, its Insert and Remove buttons, and a hint."""
        buttons = row(
            button("Insert a row", self._insert_empty_row),
            button("Remove the row", self._remove_selected_rows),
        )
        if movable:
            buttons.addWidget(icon_button("Move the row up", lambda: self._move_row(-1), "arrow-up"))
            buttons.addWidget(icon_button("Move the row down", lambda: self._move_row(1), "arrow-down"))
        buttons.addStretch()
        return column(self, buttons, label(hint, "quiet", wrap=True))

    def show_rows(self, rows: Sequence[Sequence[str]]) -> None:
        """Shows other rows, and clears the undo history."""
        self._fill(rows)
        self.setCurrentCell(0, 0)
        self._history, self._redo_stack = [self.rows()], []

    def replace_rows(self, rows: Sequence[Sequence[str]]) -> None:
        """Replaces the rows, as an edit that Ctrl+Z undoes."""
        self._fill(rows)
        self.setCurrentCell(0, 0)
        self._on_changed()

    def rows(self) -> list[list[str]]:
        """The rows that are not empty, including the text of a cell that is still being edited."""
        rows = [self._row_texts(index) for index in range(self.rowCount())]
        if editor := self._open_editor():
            rows[self.currentRow()][self.currentColumn()] = editor.text().strip()
        return [texts for texts in rows if any(texts)]

    def typed_lines(self) -> list[str]:
        return ["\t".join(texts) for texts in self.rows()]

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _ENTER_KEYS:  # as in a spreadsheet; it must not close the dialog
            self._finish_cell()
            self.setCurrentCell(min(self.currentRow() + 1, self.rowCount() - 1), 0)
        elif event.key() == Qt.Key.Key_Escape and self._open_editor():
            self._finish_cell()
        elif event.key() in DELETE_KEYS:
            with QSignalBlocker(self):
                for item in self.selectedItems():
                    item.setText("")
                    item.setToolTip("")
                    if item.column() in self._check_columns:
                        item.setCheckState(Qt.CheckState.Unchecked)
            self._on_changed()
        elif event.matches(QKeySequence.StandardKey.Undo):
            if len(self._history) > 1:
                self._redo_stack.append(self._history.pop())
                self._show_latest_in_history()
        elif event.matches(QKeySequence.StandardKey.Redo):
            if self._redo_stack:
                self._history.append(self._redo_stack.pop())
                self._show_latest_in_history()
        else:
            super().keyPressEvent(event)

    def _open_editor(self) -> QLineEdit | None:
        editor = self.indexWidget(self.currentIndex())
        return editor if isinstance(editor, QLineEdit) else None

    def _finish_cell(self) -> None:
        if editor := self._open_editor():
            self.commitData(editor)
            self.closeEditor(editor, QStyledItemDelegate.EndEditHint.NoHint)

    def _show_latest_in_history(self) -> None:
        index, column_index = self.currentRow(), self.currentColumn()
        self._fill(self._history[-1])
        self.setCurrentCell(min(index, self.rowCount() - 1), column_index)
        self.edited.emit()

    def _fill(self, rows: Sequence[Sequence[str]]) -> None:
        self.setRowCount(0)
        for texts in (*rows, ()):
            self._add_row(self.rowCount(), texts)

    def _row_texts(self, index: int) -> list[str]:
        items = [
            item for column_index in range(self.columnCount()) if (item := self.item(index, column_index))
        ]
        return [
            TICKED if item.checkState() == Qt.CheckState.Checked else item.text().strip() for item in items
        ]

    def _add_row(self, index: int, texts: Sequence[str]) -> None:
        with QSignalBlocker(self):
            self.insertRow(index)
            for column_index in range(self.columnCount()):
                text = texts[column_index] if texts else ""
                item = QTableWidgetItem("" if column_index in self._check_columns else text)
                if column_index in self._check_columns:
                    item.setFlags(item.flags() & ~Qt.ItemFlag.ItemIsEditable)
                    item.setCheckState(Qt.CheckState.Checked if text else Qt.CheckState.Unchecked)
                item.setToolTip(plain_tooltip(item.text()))
                self.setItem(index, column_index, item)

    def _on_changed(self, item: QTableWidgetItem | None = None) -> None:
        if item:
            with QSignalBlocker(self):
                item.setToolTip(plain_tooltip(item.text()))
        if not self.rowCount() or any(self._row_texts(self.rowCount() - 1)):
            self._add_row(self.rowCount(), ())
        rows = self.rows()
        if rows != self._history[-1]:
            self._history.append(rows)
            self._redo_stack.clear()
        self.edited.emit()

    def _insert_empty_row(self) -> None:
        index = max(self.currentRow(), 0)
        self._add_row(index, ())
        self.setCurrentCell(index, 0)
        self.setFocus()

    def _move_row(self, by: int) -> None:
        self._finish_cell()
        index, last = self.currentRow(), self.rowCount() - 2
        if 0 <= index <= last and 0 <= index + by <= last:
            texts = self._row_texts(index)
            self.removeRow(index)
            self._add_row(index + by, texts)
            self.setCurrentCell(index + by, 0)
            self._on_changed()

    def _remove_selected_rows(self) -> None:
        selected = {item.row() for item in self.selectedItems()} | {self.currentRow()}
        for index in sorted(selected, reverse=True):
            self.removeRow(index)
        self._on_changed()
        self.setFocus()


def parse_whole_number(text: str, low: int, high: int, what: str) -> int:
    if not (text.removeprefix("-").isdecimal() and len(text) < 9 and low <= int(text) <= high):
        raise BadInput(f"{what}: type a whole number from {low} to {high}.")
    return int(text)
