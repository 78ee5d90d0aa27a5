"""The editor of random tables and encounter checks."""

from collections.abc import Sequence
from random import Random

from msgspec.structs import replace
from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QListWidget, QTabWidget, QWidget

from hexdesk.errors import BadInput
from hexdesk.files.starters import starter_tables
from hexdesk.model.campaign import Campaign
from hexdesk.model.encounters import RandomTable
from hexdesk.rules.random_tables import (
    check_names,
    check_tables,
    draw,
    fitting_dice,
    key,
    misfit,
    span,
    unused_name,
    with_calls,
)
from hexdesk.ui.forms import RecordForm
from hexdesk.ui.forms.campaign_editor import CampaignEditor
from hexdesk.ui.forms.typed_text import record_lines
from hexdesk.ui.session import Session
from hexdesk.ui.upkeep.fields import checked, text_box
from hexdesk.ui.upkeep.stock import first_checks
from hexdesk.ui.upkeep.table_import import TableImport
from hexdesk.ui.upkeep.table_page import TablePage
from hexdesk.ui.widgets import STRETCH, EmptyState, button, column, label, later, panel, row, say

_HOW_CHECKS_GO = (
    "A check brings an encounter when it rolls its number or less; 0 makes no such check. The table is the "
    "one that fits most closely: by region, then terrain, then time. Camp is at night, and the rest by day. "
    "Nothing is checked in a settlement, or where no table applies."
)


class TablesDialog(CampaignEditor):
    def __init__(self, parent: QWidget, session: Session) -> None:
        self._tables = list(session.campaign.tables)
        self._shown = -1  # the table on the page, whose edits may not be in `_tables` yet
        self._list = QListWidget()
        self._list.setAccessibleName("Tables")
        self._list.setSpacing(1)
        self._list.setWordWrap(True)
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._page = TablePage(session)
        self._warning = label(role="warning", wrap=True)
        self._fit = button("Fit the dice", lambda: self._page.set_dice(fitting_dice(self._page.table().rows)))
        self._result = text_box("Result", "A trial roll changes nothing in the campaign.", 3)
        self._remove = button("Remove", self._remove_table)
        self._checks = RecordForm(session.campaign.encounter_checks, session)
        self._checks.setMaximumWidth(340)
        buttons = (
            row(button("New", self._new), self._remove),
            button(
                "Import or paste…", lambda: TableImport(self, session.drafts, self._kept, self._add).open()
            ),
            button("Add the starter tables", lambda: self._add(starter_tables(self._tables))),
        )
        problem = row(self._warning, self._fit)
        problem.setStretch(0, 1)
        self._editor = panel(
            column(self._page, problem, row(button("Try it", self._try, "dice-multiple"), self._result))
        )
        self._none = EmptyState(
            "dice-multiple-outline", "No tables yet", "Write one, import yours, or add the starter tables."
        )
        listing = panel(column(self._list, *buttons))
        listing.setFixedWidth(220)
        tabs = QTabWidget()
        tabs.addTab(panel(row(listing, self._editor, self._none), 10), "Tables")
        tabs.addTab(panel(column(self._checks, label(_HOW_CHECKS_GO, "quiet", True), STRETCH), 10), "Checks")
        super().__init__(parent, "Encounter tables", tabs, session)
        self.resize(920, 660)
        self._soon = later(self, 0, self._review)
        self._page.edited.connect(self._soon.start)
        self._list.currentRowChanged.connect(self._select)
        self._show(0)

    def _kept(self) -> list[RandomTable]:
        """The tables with the page's edits. Calls to a renamed table follow it."""
        tables = list(self._tables)
        if self._shown >= 0:
            old, tables[self._shown] = tables[self._shown].name, self._page.table()
            if (new := tables[self._shown].name) != old:
                check_names(tables)
                tables = with_calls(tables, {key(old): f"[[{new}]]"})
        return tables

    def _leave_page(self) -> bool:
        try:
            self._tables = self._kept()
        except BadInput as error:
            say(self._warning, str(error))
            with QSignalBlocker(self._list):
                self._list.setCurrentRow(self._shown)
            return False
        return True

    def _select(self, index: int) -> None:
        if self._leave_page():
            self._open(index)

    def _show(self, index: int) -> None:
        with QSignalBlocker(self._list):
            self._list.clear()
            self._list.addItems([table.name for table in self._tables])
            self._list.setCurrentRow(min(index, len(self._tables) - 1))
        self._open(self._list.currentRow())

    def _open(self, index: int) -> None:
        self._shown = index
        self._page.show_table(self._tables[index] if index >= 0 else RandomTable(name=""))
        self._result.clear()
        self._remove.setEnabled(index >= 0)
        self._editor.setVisible(index >= 0)
        self._none.setVisible(index < 0)
        self._review()

    def _review(self) -> list[RandomTable] | None:
        """The tables, if they can be rolled on."""
        self._fit.hide()
        try:
            tables = self._kept()
            if item := self._list.item(self._shown):
                item.setText(tables[self._shown].name)
            check_tables(tables)
        except BadInput as error:
            say(self._warning, str(error))
            return None
        table = tables[self._shown] if tables and tables[self._shown].rows else None
        say(self._warning, misfit(table) if table else "")
        self._fit.setVisible(bool(table and misfit(table) and fitting_dice(table.rows) != table.dice))
        return tables

    def _try(self) -> None:
        if tables := self._review():
            self._result.setPlainText("{}\n({})".format(*draw(tables[self._shown], tables, Random())))

    def _new(self) -> None:
        self._add([RandomTable(name=unused_name("New table", [table.name for table in self._tables]))])
        self._page.form.focus("name")

    def _add(self, tables: Sequence[RandomTable]) -> None:
        if not self._leave_page():
            return
        if not self._tables:
            self._checks.show_record(first_checks(self._checks.record))
        self._tables += tables
        self._show(len(self._tables) - len(tables))

    def _remove_table(self) -> None:
        del self._tables[self._shown]
        self._show(self._shown)

    def edited(self) -> Campaign:
        changes = {"tables": tuple(self._kept()), "encounter_checks": self._checks.record}
        return checked(replace(self._session.campaign, **changes))

    def typed_text(self) -> str:
        """With the changed tables that are not on the page."""
        parts = [super().typed_text()]
        for index, table in enumerate(self._tables):
            if index != self._shown and table not in self._session.campaign.tables:
                rows = (f"{span(each)}\t{each.text}" for each in table.rows)
                parts.append("\n".join([*record_lines(table), *rows]))
        return "\n\n".join(parts)
