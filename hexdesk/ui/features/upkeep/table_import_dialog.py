"""The Import tables dialog."""

from collections.abc import Callable, Sequence
from io import BytesIO
from pathlib import Path
from zipfile import is_zipfile

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from hexdesk.errors import BadInput
from hexdesk.files.importers.common.limits import read_file
from hexdesk.files.importers.common.text_decoding import code_page_choices, detect_encoding, is_unicode
from hexdesk.files.importers.tables import SUFFIXES, ImportedTables, read_pasted, read_tables
from hexdesk.model.encounters import RandomTable
from hexdesk.rules.dice.random_tables import format_range, name_key, replace_calls
from hexdesk.ui.core.drafts import Drafts
from hexdesk.ui.features.upkeep.fields import text_box
from hexdesk.ui.forms.dialog import Dialog
from hexdesk.ui.widgets import STRETCH, DropDown, button, column, label, panel, row, single_shot_timer
from hexdesk.ui.widgets.file_dialogs import ask_for_file


class TableImportDialog(Dialog):
    """The dialog that reads random tables from a file or pasted text, and previews them before adding."""

    def __init__(
        self,
        parent: QWidget,
        drafts: Drafts,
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
        self._list.currentRowChanged.connect(self._show_preview)
        self._preview_box = text_box("Preview", "The rows of the table that is selected")
        self._warnings = text_box("Warnings", "Nothing to look out for", 4)
        self._code_page_chooser = DropDown("Accents", self._read_file)
        self._code_page_chooser.setToolTip("How the file’s accented letters are to be read.")
        self._code_page_chooser.setSizeAdjustPolicy(DropDown.SizeAdjustPolicy.AdjustToContents)
        self._file = Path()
        file_filter = f"Tables ({' '.join('*' + suffix for suffix in SUFFIXES)})"
        choose = button(
            "Choose a file…", lambda: ask_for_file(self, "Import tables", file_filter, self.show_file)
        )
        formats = label("CSV, XLSX, Markdown, plain text, or a roll table from Foundry VTT", "quiet")
        body = column(
            row(choose, formats, STRETCH, self._code_page_chooser),
            self._pasted,
            label("Tick the tables to add", "heading"),
            row(self._list, self._preview_box),
            label("Warnings", "heading"),
            self._warnings,
        )
        super().__init__(parent, "Import tables", panel(body), self._add_ticked, "Add", drafts)
        self.resize(820, 620)
        self._paste_timer = single_shot_timer(self, 200, self._read_pasted)
        self._pasted.textChanged.connect(self._paste_timer.start)
        self._pasted.setFocus()
        self._code_page_chooser.hide()

    def show_file(self, file: Path) -> None:
        self._pasted.clear()
        self._paste_timer.stop()
        self._file = file
        self._read_file("")

    def _read_file(self, code_page: str) -> None:
        def read() -> ImportedTables:
            data = read_file(self._file)
            tables = read_tables(data, self._file.name, self._existing(), code_page)
            if is_zipfile(BytesIO(data)):
                return tables
            encoding = code_page or detect_encoding(data)
            if not is_unicode(encoding):
                self._code_page_chooser.set_choices(list(code_page_choices(encoding).items()), encoding)
                self._code_page_chooser.show()
            return tables

        self._code_page_chooser.setVisible(bool(code_page))
        self._show_tables(self._file.name, read)

    def _read_pasted(self) -> None:
        self._paste_timer.stop()
        self._code_page_chooser.hide()
        text = self._pasted.toPlainText()
        self._show_tables(
            "The text",
            lambda: read_pasted(text, self._existing()) if text.strip() else ImportedTables([], []),
        )

    def _show_tables(self, source: str, read: Callable[[], ImportedTables]) -> None:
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

    def _show_preview(self, index: int) -> None:
        self._preview_box.clear()
        if index >= 0:
            table = self._tables[index]
            where = ", ".join(table.terrains).replace("-", " ") or "any terrain"
            use = f"for encounters in {where}" if table.wandering else "not used for encounters"
            rows = (f"{format_range(each)}:  {each.text}" for each in table.rows)
            self._preview_box.setPlainText("\n".join([f"{table.dice}, {use}", "", *rows]))

    def _add_ticked(self) -> None:
        if self._paste_timer.isActive():
            self._read_pasted()
        left_out = {
            name_key(table.name): table.name
            for index, table in enumerate(self._tables)
            if self._list.item(index).checkState() != Qt.CheckState.Checked
        }
        wanted = [table for table in self._tables if name_key(table.name) not in left_out]
        if not wanted:
            raise BadInput("There is no table to add. Choose a file or paste one, and tick it.")
        self._add(replace_calls(wanted, left_out))
