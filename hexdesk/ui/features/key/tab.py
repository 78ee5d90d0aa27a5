"""The Key tab of Design mode's dock."""

from PySide6.QtCore import QModelIndex, QSize, Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QHeaderView, QSplitter, QTableView, QWidget

from hexdesk.grid import Hex
from hexdesk.model.link_ends import LinkEnd
from hexdesk.model.map import Map
from hexdesk.model.note_targets import Linkable, LinkTarget, SitePin
from hexdesk.model.topics import Topic
from hexdesk.ui.core.session import Session
from hexdesk.ui.features.key.filters import KeyFilters
from hexdesk.ui.features.key.items import KeyIndex, KeyItem, item_for, relation_text
from hexdesk.ui.features.key.notes_view import NotesView
from hexdesk.ui.features.key.table_model import (
    KIND_COLUMN,
    MAP_COLUMN,
    NAME_COLUMN,
    KeyTableModel,
    sorted_items,
)
from hexdesk.ui.features.key.topic_page import TopicPage
from hexdesk.ui.forms.choice_lists import display_name
from hexdesk.ui.forms.show_buttons import PictureButtons
from hexdesk.ui.widgets import STRETCH, EmptyState, button, column, label, panel, row, scroll_area
from hexdesk.wording import join_facts

_NO_ENTRIES = (
    "Nothing is keyed yet",
    "Place a site with the Site tool (S), or select a hex and write its notes. Add makes people and quests.",
)
_NO_SELECTION = "No entry is chosen", "Click one in the list or on the map."
_NO_MATCHES = "Nothing matches", "Try fewer words, or set the lists back to Any."
_COLUMN_SAMPLES = {0: "000.00", 2: "Lighthouse", 3: "Visibility", 4: "The Underroad"}


class KeyTab(QWidget):
    """A sortable, filterable table of every map's key, above the notes of whatever is selected."""

    edit_requested = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._index, self._model = session, KeyIndex(), KeyTableModel(session)
        self._items: list[KeyItem] | None = None
        self._sorted: list[KeyItem] = []
        self._selected: object = None
        self._filtered_map: str | None = None  # the id of the map that the list keeps to
        self._is_inspecting = False
        self._selection_serial = 0
        self._filters = KeyFilters(session)
        self._filters.changed.connect(self._filter)
        self._filters.entered.connect(self._select_first)
        self._table = self._make_table()
        self._title, self._summary = label(role="title", wrap=True), label(role="quiet", wrap=True)
        self._edit = button("Edit", self._edit_selected, "pencil-outline")
        self._notes = NotesView(session)
        self._notes.link_clicked.connect(self._inspect)
        self._no_notes = label("It has no notes yet.", "quiet")
        titles = column(self._title, self._summary)
        titles.setSpacing(0)
        head = row(titles, self._edit)
        head.setStretch(0, 1)
        self._picture_buttons = PictureButtons(session)
        self._details = panel(column(head, self._picture_buttons, self._notes, self._no_notes))
        self._page = TopicPage(session)
        self._page.target_clicked.connect(lambda target: self._inspect(target.thing))
        self._page.editing_changed.connect(self._make_room_for_form)
        self._page.closed.connect(self._on_page_closed)
        self._empty_state = EmptyState("book-open-page-variant-outline", *_NO_ENTRIES)
        splitter = QSplitter(Qt.Orientation.Vertical)
        splitter.setHandleWidth(10)
        splitter.setChildrenCollapsible(False)
        splitter.addWidget(self._table)
        splitter.addWidget(scroll_area(panel(column(self._details, self._page, self._empty_state, STRETCH))))
        splitter.setSizes([1000, 1200])
        layout = column(self._filters, splitter)
        self.setLayout(layout)
        layout.setContentsMargins(10, 10, 10, 6)
        session.opened.connect(self._clear_filters)
        session.changed.connect(self._refresh)

    def select(self, thing: object) -> None:
        self._selected = thing
        self._page.show_topic(thing if isinstance(thing, Topic) else None)
        self._refresh()

    def follow_selection(self, thing: object, serial: int) -> None:
        """Shows what is selected on the map. A topic's page stays until something is newly selected."""
        is_new, self._selection_serial = serial != self._selection_serial, serial
        if not isinstance(self._selected, Topic) or (is_new and thing is not None):
            self.select(thing)

    def open_form(self) -> TopicPage | None:
        """The page, while a topic is being edited on it."""
        return self._page if self._page.is_editing else None

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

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
        table.selectionModel().currentRowChanged.connect(self._inspect_row)
        table.doubleClicked.connect(self._edit_selected)
        return table

    def _clear_filters(self) -> None:
        self._items, self._sorted = None, []
        self._filters.clear()

    def _make_room_for_form(self) -> None:
        """A topic's form takes the whole tab. The list is then not kept up to date, so typing stays quick."""
        for widget in (self._filters, self._table):
            widget.setVisible(not self._page.is_editing)
        self._refresh()

    def _on_page_closed(self) -> None:
        if isinstance(self._selected, Topic):
            self.select(None)

    def _refresh(self) -> None:
        if not self.isVisible() or self._is_inspecting:
            return
        if isinstance(self._selected, Topic):
            self._selected = self._page.topic
        if self._page.is_editing and self._selected:
            return
        items = self._index.items(self._session.campaign)
        if items is not self._items:
            self._items = items
            self._filters.offer_values_of(items)
            self._sort()
        elif self._filtered_map != self._filters.only_map:
            self._filter()
        self._table.viewport().update()  # the numbering may have changed
        self._show_selected()

    def _sort(self) -> None:
        header = self._table.horizontalHeader()
        descending = header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder
        self._sorted = sorted_items(
            self._session.campaign, self._items or (), header.sortIndicatorSection(), descending
        )
        self._filter()

    def _filter(self) -> None:
        self._filtered_map = map_id = self._filters.only_map
        # The dock has no room for both columns.
        self._table.setColumnHidden(MAP_COLUMN, map_id is not None)
        self._table.setColumnHidden(KIND_COLUMN, map_id is None)
        self._model.set_items(self._filters.apply(self._sorted))
        self._show_selected()

    def _select_first(self) -> None:
        if self._model.items:
            self._table.setFocus()
            self._table.setCurrentIndex(self._model.index(0, NAME_COLUMN))

    def _inspect_row(self, index: QModelIndex) -> None:
        if not index.isValid():
            return
        item = self._model.items[index.row()]
        if not self._is_selected(item):
            self._inspect(item.thing, item.map)

    def _inspect(self, thing: object, map_id: str | None = None) -> None:
        """Selects a thing of this map, or of the one in view. On the map, a pin's site is selected."""
        if isinstance(thing, Map):
            return
        if isinstance(thing, Topic):
            self.select(thing)
            return
        self._is_inspecting = True  # the list must not jump to what is selected on the way
        try:
            if map_id is not None:
                self._session.view_map(map_id)
            self._session.inspect_requested.emit(thing.site if isinstance(thing, SitePin) else thing)
        finally:
            self._is_inspecting = False
        self.select(thing)

    def _edit_selected(self) -> None:
        if isinstance(self._selected, Topic):
            self._page.set_editing(True)
        elif isinstance(self._selected, SitePin):
            self._session.picture_requested.emit(*self._selected)
        else:
            self.edit_requested.emit()

    def _is_selected(self, item: KeyItem) -> bool:
        if not _is_same_thing(item.thing, self._selected):
            return False
        return isinstance(item.thing, Topic) or item.map == self._session.hex_map.id

    def _highlight_selected_row(self) -> None:
        if self._selected is not None:
            for number, item in enumerate(self._model.items):
                if self._is_selected(item):
                    self._table.setCurrentIndex(self._model.index(number, NAME_COLUMN))
                    return
        self._table.selectionModel().clear()

    def _empty_state_text(self) -> tuple[str, str]:
        if self._model.items:
            return _NO_SELECTION
        return _NO_MATCHES if self._items else _NO_ENTRIES

    def _show_selected(self) -> None:
        self._highlight_selected_row()
        hex_map = self._session.hex_map
        item = item_for(hex_map, self._selected)
        is_topic = isinstance(self._selected, Topic)
        self._page.setVisible(is_topic)
        self._details.setVisible(item is not None and not is_topic)
        self._empty_state.setVisible(item is None)
        if is_topic:
            return
        if item is None:
            self._empty_state.set_text(*self._empty_state_text())
            return
        facts = [
            display_name(item.kind),
            "" if item.at is None else hex_map.hex_number(item.at),
            relation_text(self._session.campaign, item),
            item.visibility,
        ]
        title = item.name or "Unnamed"
        if isinstance(item.thing, Hex):
            at = item.thing
            terrain = self._session.campaign.terrain_table[hex_map.terrain_at(at)]
            title = f"Hex {hex_map.hex_number(at)}"
            facts = [terrain.name or terrain.id, *(site.name for site in hex_map.sites_at(at))]
        self._title.setText(title)
        self._summary.setText(join_facts(*facts, ", ".join(item.tags)))
        self._picture_buttons.set_subject(item.thing.site if isinstance(item.thing, SitePin) else item.thing)
        assert isinstance(item.thing, Linkable)
        self._notes.show_subject(LinkTarget(hex_map, item.thing))
        self._no_notes.setVisible(not (item.notes + item.gm_notes).strip())


def _is_same_thing(one: object, other: object) -> bool:
    if type(one) is not type(other):
        return False
    return one is other or (isinstance(one, Hex | LinkEnd | SitePin) and one == other)
