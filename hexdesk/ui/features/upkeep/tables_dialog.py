"""The Encounter tables dialog."""

from collections.abc import Sequence
from random import Random

from msgspec.structs import replace
from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QListWidget, QTabWidget, QWidget

from hexdesk.errors import BadInput
from hexdesk.files.bundled_tables import starter_tables
from hexdesk.model.campaign import Campaign
from hexdesk.model.encounters import RandomTable
from hexdesk.play.upkeep.new_tables import checks_after_adding
from hexdesk.rules.dice.random_tables import (
    check_names,
    check_tables,
    describe_mismatch,
    draw,
    fitting_dice,
    format_range,
    name_key,
    replace_calls,
    unused_name,
)
from hexdesk.ui.core.session import Session
from hexdesk.ui.features.upkeep.fields import text_box
from hexdesk.ui.features.upkeep.table_import_dialog import TableImportDialog
from hexdesk.ui.features.upkeep.table_page import TablePage
from hexdesk.ui.features.upkeep.validation import validated
from hexdesk.ui.forms import RecordForm
from hexdesk.ui.forms.campaign_editor import CampaignEditor
from hexdesk.ui.forms.typed_text import record_lines
from hexdesk.ui.widgets import (
    STRETCH,
    EmptyState,
    button,
    column,
    label,
    panel,
    row,
    set_text_or_hide,
    single_shot_timer,
)

_CHECKS_HINT = (
    "A check brings an encounter when it rolls its number or less; 0 makes no such check. The table is the "
    "one that fits most closely: by region, then terrain, then time. Camp is at night, and the rest by day. "
    "Nothing is checked in a settlement, or where no table applies."
)


class TablesDialog(CampaignEditor):
    """The dialog that edits the campaign's random tables and its encounter checks."""

    def __init__(self, parent: QWidget, session: Session) -> None:
        self._tables = list(session.campaign.tables)
        self._index = -1  # the table on the page, whose edits may not be in `_tables` yet
        self._list = QListWidget()
        self._list.setAccessibleName("Tables")
        self._list.setSpacing(1)
        self._list.setWordWrap(True)
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._page = TablePage(session)
        self._warning = label(role="warning", wrap=True)
        self._fit_button = button(
            "Fit the dice", lambda: self._page.set_dice(fitting_dice(self._page.table().rows))
        )
        self._result = text_box("Result", "A trial roll changes nothing in the campaign.", 3)
        self._remove_button = button("Remove", self._remove_table)
        self._checks = RecordForm(session.campaign.encounter_checks, session)
        self._checks.setMaximumWidth(340)
        buttons = (
            row(button("New", self._add_new_table), self._remove_button),
            button("Import or paste…", self._import_tables),
            button("Add the starter tables", lambda: self._add_tables(starter_tables(self._tables))),
        )
        problem = row(self._warning, self._fit_button)
        problem.setStretch(0, 1)
        self._editor = panel(
            column(
                self._page, problem, row(button("Try it", self._roll_trial, "dice-multiple"), self._result)
            )
        )
        self._empty_state = EmptyState(
            "dice-multiple-outline", "No tables yet", "Write one, import yours, or add the starter tables."
        )
        listing = panel(column(self._list, *buttons))
        listing.setFixedWidth(220)
        tabs = QTabWidget()
        tabs.addTab(panel(row(listing, self._editor, self._empty_state), 10), "Tables")
        tabs.addTab(panel(column(self._checks, label(_CHECKS_HINT, "quiet", True), STRETCH), 10), "Checks")
        super().__init__(parent, "Encounter tables", tabs, session)
        self.resize(920, 660)
        self._validate_timer = single_shot_timer(self, 0, self._validate)
        self._page.edited.connect(self._validate_timer.start)
        self._list.currentRowChanged.connect(self._select)
        self._fill_list(0)

    def _edited_tables(self) -> list[RandomTable]:
        """The tables with the page's edits. Calls to a renamed table follow it."""
        tables = list(self._tables)
        if self._index >= 0:
            old_name = tables[self._index].name
            tables[self._index] = self._page.table()
            new_name = tables[self._index].name
            if new_name != old_name:
                check_names(tables)
                tables = replace_calls(tables, {name_key(old_name): f"[[{new_name}]]"})
        return tables

    def _commit_page(self) -> bool:
        """Stores the page's edits. If they are invalid, it shows why, stays on the page and returns False."""
        try:
            self._tables = self._edited_tables()
        except BadInput as error:
            set_text_or_hide(self._warning, str(error))
            with QSignalBlocker(self._list):
                self._list.setCurrentRow(self._index)
            return False
        return True

    def _select(self, index: int) -> None:
        if self._commit_page():
            self._open_table(index)

    def _fill_list(self, index: int) -> None:
        with QSignalBlocker(self._list):
            self._list.clear()
            self._list.addItems([table.name for table in self._tables])
            self._list.setCurrentRow(min(index, len(self._tables) - 1))
        self._open_table(self._list.currentRow())

    def _open_table(self, index: int) -> None:
        self._index = index
        self._page.show_table(self._tables[index] if index >= 0 else RandomTable(name=""))
        self._result.clear()
        self._remove_button.setEnabled(index >= 0)
        self._editor.setVisible(index >= 0)
        self._empty_state.setVisible(index < 0)
        self._validate()

    def _validate(self) -> list[RandomTable] | None:
        """Updates the warning and the list. Returns the tables, or None if they cannot be rolled on."""
        self._fit_button.hide()
        try:
            tables = self._edited_tables()
            if item := self._list.item(self._index):
                item.setText(tables[self._index].name)
            check_tables(tables)
        except BadInput as error:
            set_text_or_hide(self._warning, str(error))
            return None
        table = tables[self._index] if tables else None
        mismatch = describe_mismatch(table) if table and table.rows else ""
        set_text_or_hide(self._warning, mismatch)
        if table and mismatch:
            self._fit_button.setVisible(fitting_dice(table.rows) != table.dice)
        return tables

    def _roll_trial(self) -> None:
        if tables := self._validate():
            text, rolls = draw(tables[self._index], tables, Random())
            self._result.setPlainText(f"{text}\n({rolls})")

    def _add_new_table(self) -> None:
        self._add_tables([RandomTable(name=unused_name("New table", [table.name for table in self._tables]))])
        self._page.form.focus("name")

    def _import_tables(self) -> None:
        if self._commit_page():
            TableImportDialog(self, self._session, self._edited_tables, self._add_tables).open()

    def _add_tables(self, tables: Sequence[RandomTable]) -> None:
        if not self._commit_page():
            return
        self._checks.show_record(checks_after_adding(self._checks.record, self._tables, tables))
        self._tables += tables
        self._fill_list(len(self._tables) - len(tables))

    def _remove_table(self) -> None:
        del self._tables[self._index]
        self._fill_list(self._index)

    def edited_campaign(self) -> Campaign:
        changes = {"tables": tuple(self._edited_tables()), "encounter_checks": self._checks.record}
        return validated(replace(self._session.campaign, **changes))

    def typed_text(self) -> str:
        """Also includes the changed tables that are not on the page."""
        parts = [super().typed_text()]
        for index, table in enumerate(self._tables):
            if index != self._index and table not in self._session.campaign.tables:
                rows = (f"{format_range(each)}\t{each.text}" for each in table.rows)
                parts.append("\n".join([*record_lines(table), *rows]))
        return "\n\n".join(parts)
