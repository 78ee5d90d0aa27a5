"""The Key tab of Design mode's dock."""

from collections.abc import Iterable, Sequence

from PySide6.QtCore import QModelIndex, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QComboBox, QHeaderView, QLineEdit, QSizePolicy, QSplitter, QTableView, QWidget

from hexdesk.grid import Hex
from hexdesk.grid.numbering import parse_hex_number
from hexdesk.model.link_ends import LinkEnd
from hexdesk.model.map import Map
from hexdesk.model.note_targets import Linkable, LinkTarget, SitePin
from hexdesk.model.topics import Topic
from hexdesk.ui.core.session import Session
from hexdesk.ui.features.key.entries import KeyEntry, KeyIndex, entry_for, matching_entries, relation_text
from hexdesk.ui.features.key.new_entry import new_entry_menu
from hexdesk.ui.features.key.notes_view import NotesView
from hexdesk.ui.features.key.table_model import (
    KIND_COLUMN,
    MAP_COLUMN,
    NAME_COLUMN,
    KeyTableModel,
    sorted_entries,
)
from hexdesk.ui.features.key.topic_page import TopicPage
from hexdesk.ui.forms.choice_lists import display_name
from hexdesk.ui.forms.show_buttons import PictureButtons
from hexdesk.ui.widgets import (
    STRETCH,
    EmptyState,
    button,
    column,
    label,
    menu_button,
    panel,
    row,
    scroll_area,
)

_NO_ENTRIES = (
    "Nothing is keyed yet",
    "Place a site with the Site tool (S), or select a hex and write its notes. Add makes people and quests.",
)
_NO_SELECTION = "No entry is chosen", "Click one in the list or on the map."
_NO_MATCHES = "Nothing matches", "Try fewer words, or set the lists back to Any."
_VISIBILITIES = ("obvious", "hidden", "secret")
_COLUMN_SAMPLES = {0: "000.00", 2: "Lighthouse", 3: "Visibility", 4: "The Underroad"}


class KeyTab(QWidget):
    """A sortable, filterable table of every map's key, above the notes of whatever is selected."""

    edit_requested = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._index, self._model = session, KeyIndex(), KeyTableModel(session)
        self._entries: list[KeyEntry] | None = None
        self._sorted: list[KeyEntry] = []
        self._selected: object = None
        self._filtered_map: str | None = None  # the id of the map that the list keeps to
        self._is_inspecting = False
        self._selection_serial = 0
        self._text = QLineEdit()
        self._text.setAccessibleName("Filter the key")
        self._text.setPlaceholderText("Filter by name, note or hex")
        self._text.setClearButtonEnabled(True)
        self._text.textChanged.connect(self._filter)
        self._text.returnPressed.connect(self._select_first)
        self._kind, self._tag, self._visibility = map(self._make_filter_box, ("Kind", "Tag", "Visibility"))
        self._maps = self._make_filter_box("Map")
        self._maps.addItem("This map", True)
        self._maps.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self._count = label(role="quiet")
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
        new = menu_button("Add", new_entry_menu(self, session), "plus")
        new.setToolTip("Add a person, a faction, a quest, a rumour or a note")
        boxes = row(self._kind, self._tag, self._visibility)
        self._filters = panel(column(row(self._text, self._count, self._maps, new), boxes))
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

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _make_filter_box(self, name: str) -> QComboBox:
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
        table.selectionModel().currentRowChanged.connect(self._inspect_row)
        table.doubleClicked.connect(self._edit_selected)
        return table

    def _clear_filters(self) -> None:
        self._entries, self._sorted = None, []
        self._text.clear()
        for box in (self._maps, self._kind, self._tag, self._visibility):
            box.setCurrentIndex(0)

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
        entries = self._index.entries(self._session.campaign)
        self._maps.setVisible(len(self._session.campaign.maps) > 1)
        if entries is not self._entries:
            self._entries = entries
            _set_filter_values(self._kind, sorted({entry.kind for entry in entries}))
            _set_filter_values(
                self._tag, sorted({tag for entry in entries for tag in entry.tags}, key=str.casefold)
            )
            others = sorted({entry.visibility for entry in entries} - {"", *_VISIBILITIES})
            _set_filter_values(self._visibility, (*_VISIBILITIES, *others))
            self._sort()
        elif self._filtered_map != self._map_to_keep_to():
            self._filter()
        self._table.viewport().update()  # the numbering may have changed
        self._show_selected()

    def _sort(self) -> None:
        header = self._table.horizontalHeader()
        descending = header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder
        self._sorted = sorted_entries(
            self._session.campaign, self._entries or (), header.sortIndicatorSection(), descending
        )
        self._filter()

    def _map_to_keep_to(self) -> str | None:
        """The id of the only map whose entries are listed, or None if there are several."""
        is_one = self._maps.currentData() or len(self._session.campaign.maps) == 1
        return self._session.hex_map.id if is_one else None

    def _filter(self) -> None:
        shown: Sequence[KeyEntry] = self._sorted
        self._filtered_map = map_id = self._map_to_keep_to()
        # The dock has no room for both columns.
        self._table.setColumnHidden(MAP_COLUMN, map_id is not None)
        self._table.setColumnHidden(KIND_COLUMN, map_id is None)
        if self._maps.currentData():
            shown = [entry for entry in shown if entry.map == map_id or not entry.is_on_a_map]
        if kind := self._kind.currentData():
            shown = [entry for entry in shown if entry.kind == kind]
        if tag := self._tag.currentData():
            shown = [entry for entry in shown if tag in entry.tags]
        if visibility := self._visibility.currentData():
            shown = [entry for entry in shown if entry.visibility == visibility]
        at = parse_hex_number(self._text.text())
        in_hex = [entry for entry in shown if entry.at == at] if at is not None else []
        shown = in_hex or matching_entries(shown, self._text.text())
        self._model.set_entries(shown)
        self._count.setText(f"{len(shown):,} of {len(self._sorted):,}")
        self._count.setVisible(len(shown) < len(self._sorted))
        self._show_selected()

    def _select_first(self) -> None:
        if self._model.entries:
            self._table.setFocus()
            self._table.setCurrentIndex(self._model.index(0, NAME_COLUMN))

    def _inspect_row(self, index: QModelIndex) -> None:
        if not index.isValid():
            return
        entry = self._model.entries[index.row()]
        if not self._is_selected(entry):
            self._inspect(entry.thing, entry.map)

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

    def _is_selected(self, entry: KeyEntry) -> bool:
        if not _is_same_thing(entry.thing, self._selected):
            return False
        return isinstance(entry.thing, Topic) or entry.map == self._session.hex_map.id

    def _highlight_selected_row(self) -> None:
        if self._selected is not None:
            for number, entry in enumerate(self._model.entries):
                if self._is_selected(entry):
                    self._table.setCurrentIndex(self._model.index(number, NAME_COLUMN))
                    return
        self._table.selectionModel().clear()

    def _empty_state_text(self) -> tuple[str, str]:
        if self._model.entries:
            return _NO_SELECTION
        return _NO_MATCHES if self._entries else _NO_ENTRIES

    def _show_selected(self) -> None:
        self._highlight_selected_row()
        hex_map = self._session.hex_map
        entry = entry_for(hex_map, self._selected)
        is_topic = isinstance(self._selected, Topic)
        self._page.setVisible(is_topic)
        self._details.setVisible(entry is not None and not is_topic)
        self._empty_state.setVisible(entry is None)
        if is_topic:
            return
        if entry is None:
            self._empty_state.set_text(*self._empty_state_text())
            return
        facts = [
            display_name(entry.kind),
            "" if entry.at is None else hex_map.hex_number(entry.at),
            relation_text(self._session.campaign, entry),
            entry.visibility,
        ]
        title = entry.name or "Unnamed"
        if isinstance(entry.thing, Hex):
            at = entry.thing
            terrain = self._session.campaign.terrain_table[hex_map.terrain_at(at)]
            title = f"Hex {hex_map.hex_number(at)}"
            facts = [terrain.name or terrain.id, *(site.name for site in hex_map.sites_at(at))]
        self._title.setText(title)
        self._summary.setText(" · ".join(filter(None, (*facts, ", ".join(entry.tags)))))
        self._picture_buttons.set_subject(
            entry.thing.site if isinstance(entry.thing, SitePin) else entry.thing
        )
        assert isinstance(entry.thing, Linkable)
        self._notes.show_subject(LinkTarget(hex_map, entry.thing))
        self._no_notes.setVisible(not (entry.notes + entry.gm_notes).strip())


def _is_same_thing(one: object, other: object) -> bool:
    if type(one) is not type(other):
        return False
    return one is other or (isinstance(one, Hex | LinkEnd | SitePin) and one == other)


def _set_filter_values(box: QComboBox, values: Iterable[str]) -> None:
    """Replaces the entries after "Any …", keeping the current choice if it is still there."""
    with QSignalBlocker(box):
        chosen = box.currentData()
        box.model().removeRows(1, box.count() - 1)
        for value in values:
            box.addItem(display_name(value), value)
        box.setCurrentIndex(max(0, box.findData(chosen)))
