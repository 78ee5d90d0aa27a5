"""Tables from a file or from pasted text, shown before they are added."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from hexdesk.errors import BadInput
from hexdesk.files.importers.limits import read_file
from hexdesk.files.tables import SUFFIXES, Tables, read_pasted, read_tables
from hexdesk.model.encounters import RandomTable
from hexdesk.rules.random_tables import key, span, with_calls
from hexdesk.ui.file_dialogs import ask_for_file
from hexdesk.ui.forms.dialog import Dialog
from hexdesk.ui.upkeep.fields import text_box
from hexdesk.ui.widgets import button, column, label, later, panel, row


class TableImport(Dialog):
    def __init__(
        self,
        parent: QWidget,
        existing: Callable[[], Sequence[RandomTable]],
        add: Callable[[list[RandomTable]], None],
    ) -> None:
        self._existing, self._add = existing, add
        self._tables: list[RandomTable] = []
        self._pasted = text_box("Pasted text", "Or paste a table here:\n1-3 2d4 wolves\n4-6 A pedlar", 5)
        self._pasted.setReadOnly(False)
        self._list = QListWidget()
        self._list.setAccessibleName("Tables found")
        self._list.setFixedWidth(250)
        self._list.currentRowChanged.connect(self._preview)
        self._rows = text_box("Preview", "The rows of the table that is selected")
        self._warnings = text_box("Warnings", "Nothing to look out for", 4)
        kinds = f"Tables ({' '.join('*' + suffix for suffix in SUFFIXES)})"
        choose = button("Choose a file…", lambda: ask_for_file(self, "Import tables", kinds, self.show_file))
        formats = label("CSV, XLSX, Markdown, plain text, or a roll table from Foundry VTT", "quiet")
        body = column(
            row(choose, formats, None),
            self._pasted,
            label("Tick the tables to add", "heading"),
            row(self._list, self._rows),
            label("Warnings", "heading"),
            self._warnings,
        )
        super().__init__(parent, "Import tables", panel(body), self._save, "Add")
        self.resize(820, 620)
        self._soon = later(self, 200, self._read_pasted)
        self._pasted.textChanged.connect(self._soon.start)
        self._pasted.setFocus()

    def show_file(self, file: Path) -> None:
        self._pasted.clear()
        self._soon.stop()
        self._show(file.name, lambda: read_tables(read_file(file), file.name, self._existing()))

    def _read_pasted(self) -> None:
        self._soon.stop()
        text = self._pasted.toPlainText()
        self._show(
            "The text", lambda: read_pasted(text, self._existing()) if text.strip() else Tables([], [])
        )

    def _show(self, source: str, read: Callable[[], Tables]) -> None:
        self._list.clear()
        try:
            self._tables, warnings = read()
        except BadInput as error:
            self._tables, warnings = [], [f"{source} could not be read: {error}"]
        for table in self._tables:
            item = QListWidgetItem(table.name, self._list)
            item.setCheckState(Qt.CheckState.Checked)
        self._list.setCurrentRow(0)
        self._warnings.setPlainText("\n".join(warnings))

    def _preview(self, index: int) -> None:
        self._rows.clear()
        if index >= 0:
            table = self._tables[index]
            where = ", ".join(table.terrains).replace("-", " ") or "any terrain"
            use = f"for encounters in {where}" if table.wandering else "not used for encounters"
            rows = (f"{span(each)}:  {each.text}" for each in table.rows)
            self._rows.setPlainText("\n".join([f"{table.dice}, {use}", "", *rows]))

    def _save(self) -> None:
        if self._soon.isActive():
            self._read_pasted()
        left_out = {
            key(table.name): table.name
            for index, table in enumerate(self._tables)
            if self._list.item(index).checkState() != Qt.CheckState.Checked
        }
        if not (wanted := [table for table in self._tables if key(table.name) not in left_out]):
            raise BadInput("There is no table to add. Choose a file or paste one, and tick it.")
        self._add(with_calls(wanted, left_out))
