"""The campaign's name, its rulebook, every number of its rules, and its terrains."""

from msgspec.structs import replace
from PySide6.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem, QTabWidget, QWidget

from hexdesk.model.campaign import Rules
from hexdesk.model.fields import fields
from hexdesk.model.record import with_section
from hexdesk.model.terrain import BLANK, STOCK, Terrain
from hexdesk.rules.registry import RULEBOOKS
from hexdesk.rules.rulebook import Reference
from hexdesk.travel.house_rules import with_rules, with_terrains
from hexdesk.ui.forms import RecordForm
from hexdesk.ui.forms.dialog import Dialog
from hexdesk.ui.forms.list_editor import ListEditor
from hexdesk.ui.session import Session
from hexdesk.ui.widgets import STRETCH, button, clear, column, label, panel, row, scrolling

_SHARED = tuple(field.name for field in fields(Rules))


class HouseRules(Dialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        self._session = session
        self._rules = session.campaign.rules
        self._name = RecordForm(session.campaign, session, only=("name",))
        self._shared = RecordForm(self._rules, session, only=_SHARED)
        self._shared.edited.connect(self._edited)
        self._numbers = column()
        self._book_form: RecordForm | None = None
        self._show_book()
        tabs = QTabWidget()
        tabs.addTab(scrolling(panel(column(self._name, self._shared, STRETCH), margin=12)), "Campaign")
        tabs.addTab(scrolling(panel(self._numbers, margin=12)), "Rulebook’s numbers")
        super().__init__(parent, "House rules", tabs, self._save)
        self.resize(580, 620)

    def _show_book(self) -> None:
        clear(self._numbers)
        book = RULEBOOKS[self._rules.system]
        self._book_form = RecordForm(self._rules, self._session, without=_SHARED, book=book)
        self._book_form.edited.connect(self._edited)
        defaults = button(
            "Back to the defaults",
            lambda: self._edited(with_section(self._rules, book.id, book.sections[Rules]())),
        )
        self._numbers.addLayout(row(label(book.name, "heading"), STRETCH, defaults))
        self._numbers.addWidget(self._book_form)

    def _edited(self, rules: Rules) -> None:
        old, self._rules = self._rules, rules
        self._shared.show_record(rules)
        if rules.system != old.system:
            self._show_book()
        elif self._book_form:
            self._book_form.show_record(rules)

    def _save(self) -> None:
        campaign = replace(self._session.campaign, name=self._name.record.name)
        self._session.edit("House rules", with_rules(campaign, self._rules))


class Terrains(Dialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        self._session = session
        book = session.book
        # Stock terrains show the numbers in force. The GM's own leave blank what follows their base.
        shown = [
            with_section(terrain, book.id, book.terrain_numbers(terrain)) if terrain.id in STOCK else terrain
            for terrain in session.campaign.terrain_table.values()
            if terrain.id != BLANK
        ]
        self._list: ListEditor = ListEditor(
            "Terrains",
            shown,
            session,
            {
                "Add a terrain": lambda: Terrain(
                    id="", name=self._list.unused_name("New terrain"), like="grassland"
                )
            },
            without=lambda terrain: ("like",) if terrain.id in STOCK else (),
            removable=lambda terrain: terrain.id not in STOCK,
        )
        super().__init__(parent, "Terrains", self._list, self._save)
        self.resize(620, 520)

    def _save(self) -> None:
        campaign = self._session.campaign
        pairs = zip(self._list.originals, self._list.records, strict=True)
        terrains = [campaign.terrain_table[new.id] if new == old else new for old, new in pairs]
        self._session.edit("Terrains", with_terrains(campaign, terrains))


def table_widget(
    header: list[str], rows: list[list[str]], row_titles: list[str] | None = None
) -> QTableWidget:
    table = QTableWidget(len(rows), len(header))
    table.setHorizontalHeaderLabels(header)
    table.setVerticalHeaderLabels(row_titles or [])
    table.verticalHeader().setVisible(row_titles is not None)
    table.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
    table.setAlternatingRowColors(True)
    for y, cells in enumerate(rows):
        for x, cell in enumerate(cells):
            table.setItem(y, x, QTableWidgetItem(cell))
    table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
    return table


def show_reference(parent: QWidget, reference: Reference) -> None:
    table = table_widget(
        [title.replace(" in ", "\nin ").replace(" for ", "\nfor ") for title in reference.header],
        reference.rows,
    )
    table.setAccessibleName(reference.title)
    table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
    dialog = Dialog(parent, reference.title, table)
    dialog.resize(max(380, 76 * len(reference.header)), 560)
    dialog.show()
