"""The Key tab: a list to sort and filter, and the notes of whatever is selected."""

from collections.abc import Iterable, Sequence

from PySide6.QtCore import QModelIndex, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QComboBox, QHeaderView, QLineEdit, QSizePolicy, QSplitter, QTableView, QWidget

from hexdesk.grid import Hex
from hexdesk.grid.numbering import read_number
from hexdesk.ui.forms.choices import worded
from hexdesk.ui.key.entries import Entry, Index, entry_for, matching
from hexdesk.ui.key.notes_view import NotesView
from hexdesk.ui.key.table import NAME_COLUMN, ORDERS, KeyTable
from hexdesk.ui.session import Session
from hexdesk.ui.widgets import STRETCH, EmptyState, button, column, label, panel, row, scrolling

_UNKEYED = "Nothing is keyed yet", "Place a site with the Site tool (S), or select a hex and write its notes."
_UNCHOSEN = "No entry is chosen", "Click one in the list or on the map."
_UNMATCHED = "Nothing matches", "Try fewer words, or set the lists back to Any."
_COLUMN_SAMPLES = {0: "000.00", 2: "Lighthouse", 3: "Visibility"}


class KeyTab(QWidget):
    edit_wanted = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._index, self._model = session, Index(), KeyTable(session)
        self._keyed: list[Entry] | None = None
        self._sorted: list[Entry] = []
        self._selected: object = None
        self._text = QLineEdit()
        self._text.setAccessibleName("Filter the key")
        self._text.setPlaceholderText("Filter by name, note or hex")
        self._text.setClearButtonEnabled(True)
        self._text.textChanged.connect(self._filter)
        self._text.returnPressed.connect(self._take_first)
        self._kind, self._tag, self._visibility = map(self._choice, ("Kind", "Tag", "Visibility"))
        self._count = label(role="quiet")
        self._table = self._make_table()
        self._title, self._summary = label(role="title", wrap=True), label(role="quiet", wrap=True)
        self._edit = button("Edit", self.edit_wanted.emit, "pencil-outline")
        self._notes = NotesView(session)
        self._notes.followed_to.connect(session.inspect)
        self._unwritten = label("It has no notes yet.", "quiet")
        words = column(self._title, self._summary)
        words.setSpacing(0)
        head = row(words, self._edit)
        head.setStretch(0, 1)
        self._reading = panel(column(head, self._notes, self._unwritten))
        self._nothing = EmptyState("book-open-page-variant-outline", *_UNKEYED)
        halves = QSplitter(Qt.Orientation.Vertical)
        halves.setHandleWidth(10)
        halves.setChildrenCollapsible(False)
        halves.addWidget(self._table)
        halves.addWidget(scrolling(panel(column(self._reading, self._nothing, STRETCH))))
        halves.setSizes([1000, 1200])
        filters = row(self._text, self._count), row(self._kind, self._tag, self._visibility)
        self.setLayout(layout := column(*filters, halves))
        layout.setContentsMargins(10, 10, 10, 6)
        session.opened.connect(self._clear_filters)
        session.changed.connect(self._refresh)

    def select(self, thing: object) -> None:
        self._selected = thing
        self._refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _choice(self, name: str) -> QComboBox:
        box = QComboBox()
        box.setAccessibleName(f"Filter by {name.lower()}")
        box.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        box.addItem(f"Any {name.lower()}")
        box.currentIndexChanged.connect(self._filter)
        return box

    def _make_table(self) -> QTableView:
        table = QTableView()
        table.setAccessibleName("Key")
        table.setProperty("role", "rows")
        table.setModel(self._model)
        table.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        table.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        table.setTabKeyNavigation(False)
        table.setShowGrid(False)
        table.setWordWrap(False)
        table.setIconSize(QSize(20, 20))
        table.verticalHeader().hide()
        table.verticalHeader().setDefaultSectionSize(max(24, self.fontMetrics().height() + 6))
        header = table.horizontalHeader()
        header.setHighlightSections(False)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.setSectionResizeMode(NAME_COLUMN, QHeaderView.ResizeMode.Stretch)
        for section, sample in _COLUMN_SAMPLES.items():
            header.resizeSection(section, self.fontMetrics().horizontalAdvance(sample) + 12)
        header.setSortIndicatorShown(True)
        header.setSortIndicator(0, Qt.SortOrder.AscendingOrder)
        header.sortIndicatorChanged.connect(self._sort)
        table.selectionModel().currentRowChanged.connect(self._pick)
        table.doubleClicked.connect(self.edit_wanted)
        return table

    def _clear_filters(self) -> None:
        self._text.clear()
        for box in (self._kind, self._tag, self._visibility):
            box.setCurrentIndex(0)

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        if (keyed := self._index.keyed(self._session.world)) is not self._keyed:
            self._keyed = keyed
            _offer(self._kind, sorted({entry.kind for entry in keyed}))
            _offer(self._tag, sorted({tag for entry in keyed for tag in entry.tags}, key=str.casefold))
            _offer(self._visibility, ("obvious", "hidden", "secret"))
            self._sort()
        self._table.viewport().update()  # the numbering may have changed
        self._show_selected()

    def _sort(self) -> None:
        header = self._table.horizontalHeader()
        order = list(ORDERS.values())[header.sortIndicatorSection()]
        backwards = header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder
        self._sorted = sorted(self._keyed or (), key=order, reverse=backwards)
        self._filter()

    def _filter(self) -> None:
        shown: Sequence[Entry] = self._sorted
        if kind := self._kind.currentData():
            shown = [entry for entry in shown if entry.kind == kind]
        if tag := self._tag.currentData():
            shown = [entry for entry in shown if tag in entry.tags]
        if visibility := self._visibility.currentData():
            shown = [entry for entry in shown if entry.visibility == visibility]
        at = read_number(self._text.text())
        there = [entry for entry in shown if entry.at == at] if at is not None else []
        shown = there or matching(shown, self._text.text())
        self._model.show(shown)
        self._count.setText(f"{len(shown):,} of {len(self._sorted):,}")
        self._count.setVisible(len(shown) < len(self._sorted))
        self._show_selected()

    def _take_first(self) -> None:
        if self._model.entries:
            self._table.setFocus()
            self._table.setCurrentIndex(self._model.index(0, NAME_COLUMN))

    def _pick(self, index: QModelIndex) -> None:
        if index.isValid() and not _same(thing := self._model.entries[index.row()].thing, self._selected):
            self._session.inspect.emit(thing)

    def _mark_row(self) -> None:
        rows = (n for n, entry in enumerate(self._model.entries) if _same(entry.thing, self._selected))
        if self._selected is not None and (number := next(rows, None)) is not None:
            self._table.setCurrentIndex(self._model.index(number, NAME_COLUMN))
        else:
            self._table.selectionModel().clear()

    def _show_selected(self) -> None:
        self._mark_row()
        world = self._session.world
        entry = entry_for(world, self._selected)
        self._reading.setVisible(entry is not None)
        self._nothing.setVisible(entry is None)
        if entry is None:
            self._nothing.explain(
                *(_UNCHOSEN if self._model.entries else _UNMATCHED if self._keyed else _UNKEYED)
            )
            return
        facts = [worded(entry.kind), "" if entry.at is None else world.number(entry.at), entry.visibility]
        title = entry.name or "Unnamed"
        if isinstance(at := entry.thing, Hex):
            terrain = self._session.campaign.terrain_table[world.terrain_at(at)]
            title = f"Hex {world.number(at)}"
            facts = [terrain.name or terrain.id, *(site.name for site in world.sites_at(at))]
        self._title.setText(title)
        self._summary.setText(" · ".join(filter(None, (*facts, ", ".join(entry.tags)))))
        self._notes.show_notes(entry.notes, entry.gm_notes)
        self._unwritten.setVisible(not (entry.notes + entry.gm_notes).strip())


def _same(one: object, other: object) -> bool:
    return one is other or (type(one) is Hex and one == other)


def _offer(box: QComboBox, values: Iterable[str]) -> None:
    with QSignalBlocker(box):
        chosen = box.currentData()
        box.model().removeRows(1, box.count() - 1)
        for value in values:
            box.addItem(worded(value), value)
        box.setCurrentIndex(max(0, box.findData(chosen)))
