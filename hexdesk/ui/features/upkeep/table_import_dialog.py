"""The Import tables dialog."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from hexdesk.errors import BadInput
from hexdesk.files.importers.common.source_file import SourceFile
from hexdesk.files.importers.common.text_decoding import code_page_choices
from hexdesk.files.importers.tables import pasted, read_tables
from hexdesk.files.importers.tables.table_draft import TableRole
from hexdesk.files.importers.tables.usage import Setting, usage_text
from hexdesk.model.encounters import RandomTable
from hexdesk.play.upkeep.new_tables import checks_notice
from hexdesk.rules.dice.random_tables import format_range, name_key, replace_calls
from hexdesk.ui.core.session import Session
from hexdesk.ui.features.upkeep.fields import text_box
from hexdesk.ui.forms.dialog import Dialog
from hexdesk.ui.widgets import STRETCH, DropDown, button, column, label, panel, row, single_shot_timer
from hexdesk.ui.widgets.choice_list import ColumnList
from hexdesk.ui.widgets.file_dialogs import ask_for_file

_ROLE_TITLES: dict[TableRole, str] = {
    "roll": "Roll",
    "weight": "Weight",
    "result": "Result",
    "detail": "Detail of the result",
    "terrain": "Terrain",
    "region": "Region",
    "time": "Day or night",
    "table": "Table’s name",
    "ignore": "Leave out",
}


class TableImportDialog(Dialog):
    """The dialog that reads random tables from a file or pasted text, and previews them before adding."""

    def __init__(
        self,
        parent: QWidget,
        session: Session,
        existing: Callable[[], Sequence[RandomTable]],
        add: Callable[[list[RandomTable]], None],
    ) -> None:
        self._session, self._existing, self._add = session, existing, add
        self._tables: list[RandomTable] = []
        self._source: SourceFile | None = None
        self._file: Path | None = None  # None for pasted text
        self._pasted = text_box("Pasted text", "Or paste a table here:\n1-3 2d4 wolves\n4-6 A pedlar", 4)
        self._pasted.setReadOnly(False)
        self._list = QListWidget()
        self._list.setAccessibleName("Tables found")
        self._list.setWordWrap(True)
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._list.currentRowChanged.connect(self._show_preview)
        self._preview_box = text_box("Preview", "The rows of the table that is selected")
        self._columns = ColumnList(_ROLE_TITLES, "", self._show_tables)
        self._columns_panel = panel(column(label("Columns", "heading"), self._columns))
        self._warnings = text_box("Warnings", "Nothing is left out or guessed", 4)
        self._code_page_chooser = DropDown("Accents", self._read_file)
        self._code_page_chooser.setToolTip("How the file’s accented letters are to be read.")
        self._code_page_chooser.setSizeAdjustPolicy(DropDown.SizeAdjustPolicy.AdjustToContents)
        super().__init__(parent, "Import tables", self._lay_out(), self._add_ticked, "Add", session.drafts)
        self.resize(980, 620)
        self._paste_timer = single_shot_timer(self, 200, self._read_pasted)
        self._pasted.textChanged.connect(self._paste_timer.start)
        self._pasted.setFocus()
        self._code_page_chooser.hide()
        self._columns_panel.hide()

    def _lay_out(self) -> QWidget:
        formats = label("CSV, XLSX, Markdown, plain text, or a roll table from Foundry VTT", "quiet")
        listing = panel(column(label("Tick the tables to add", "heading"), self._list))
        listing.setFixedWidth(240)
        self._columns_panel.setFixedWidth(listing.fontMetrics().averageCharWidth() * 20 + 170)
        preview = panel(column(label("Rows", "heading"), self._preview_box))
        return panel(
            column(
                row(button("Choose a file…", self._ask_for_file), formats, STRETCH, self._code_page_chooser),
                self._pasted,
                row(listing, preview, self._columns_panel),
                label("Left out, or guessed", "heading"),
                self._warnings,
            )
        )

    def _ask_for_file(self) -> None:
        from hexdesk.files.importers.formats import FORMATS

        patterns = " ".join(format.patterns for format in FORMATS if format.kind == "tables")
        ask_for_file(self, "Import tables", f"Tables ({patterns});;All files (*)", self.show_file)

    def show_file(self, file: Path) -> None:
        self._pasted.clear()
        self._paste_timer.stop()
        self._file = file
        self._read_file("")

    def _read_file(self, code_page: str) -> None:
        if self._file:
            self._code_page_chooser.setVisible(bool(code_page))
            self._show_source(SourceFile(self._file, code_page))

    def _read_pasted(self) -> None:
        self._paste_timer.stop()
        self._code_page_chooser.hide()
        self._file, text = None, self._pasted.toPlainText()
        self._show_source(pasted(text) if text.strip() else None)

    def _show_source(self, source: SourceFile | None) -> None:
        self._source = source
        self._columns.reset()
        self._columns_panel.hide()
        self._show_tables()

    def _show_tables(self) -> None:
        self._list.clear()
        try:
            self._tables, warnings = self._read(self._source) if self._source else ([], [])
        except BadInput as error:
            name = self._file.name if self._file else "The text"
            self._tables, warnings = [], [f"{name} could not be read: {error}"]
        for table in self._tables:
            item = QListWidgetItem(table.name, self._list)
            item.setCheckState(Qt.CheckState.Checked)
        self._list.setCurrentRow(0)
        self._warnings.setPlainText("\n".join(warnings))

    def _read(self, source: SourceFile) -> tuple[list[RandomTable], list[str]]:
        """The tables and the warnings. It also shows how the columns and the accents were read."""
        from hexdesk.files.importers.detect_format import check_holds_tables

        if self._file:
            check_holds_tables(source)
        if source.code_page:
            self._code_page_chooser.set_choices(
                list(code_page_choices(source.code_page).items()), source.code_page
            )
            self._code_page_chooser.show()
        campaign, existing = self._session.campaign, self._existing()
        found = read_tables(source, Setting.of(campaign)._replace(tables=existing), self._columns.choices)
        self._columns.show_roles(found.roles)
        self._columns_panel.setVisible(bool(found.roles))
        notice = checks_notice(campaign.encounter_checks, existing, found.tables)
        return found.tables, [*found.warnings, *filter(None, [notice])]

    def _show_preview(self, index: int) -> None:
        self._preview_box.clear()
        if index >= 0:
            table = self._tables[index]
            rows = (f"{format_range(each)}:  {each.text}" for each in table.rows)
            self._preview_box.setPlainText("\n".join([f"{table.dice}, {usage_text(table)}", "", *rows]))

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
