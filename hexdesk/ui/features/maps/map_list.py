"""The tree of the campaign's maps."""

from typing import NamedTuple

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QIcon, QKeyEvent
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from hexdesk.identity_cache import identity_cache
from hexdesk.model.map import Map
from hexdesk.ui.core.session import Session
from hexdesk.ui.core.system_keys import DELETE_KEYS
from hexdesk.ui.widgets import icon, plain_tooltip
from hexdesk.ui.widgets.type_to_search import TypeToSearch

_NAME, _PARTY = 0, 1  # the columns
_ID_ROLE = Qt.ItemDataRole.UserRole


class _Row(NamedTuple):
    """All that the tree shows of a map."""

    id: str
    name: str
    parent: str | None


class MapList(QTreeWidget):
    """A tree of the maps by parent. The selected map is the one in view, and a flag marks the party's."""

    left = Signal()  # the GM pressed Enter or Esc, to work on the map
    removal_requested = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._rows: list[_Row] = []
        self._items: dict[str, QTreeWidgetItem] = {}
        self._flagged: tuple[str, str] | None = None  # the id of the party's map, and the party's name
        self.setAccessibleName("Maps")
        self.setProperty("role", "roomy")
        self.setFrameShape(QTreeWidget.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # after a click, keys still go to the map
        self.setColumnCount(2)
        self.setHeaderHidden(True)
        self.setUniformRowHeights(True)
        self.setIndentation(14)
        self.setExpandsOnDoubleClick(False)
        self.header().setStretchLastSection(False)
        self.header().setMinimumSectionSize(0)
        self.header().setSectionResizeMode(_NAME, QHeaderView.ResizeMode.Stretch)
        self.header().resizeSection(_PARTY, 26)
        TypeToSearch(self)
        self.currentItemChanged.connect(self._view_map)

    def refresh(self) -> None:
        rows = _rows_of(self._session.campaign.maps)
        with QSignalBlocker(self):
            if rows != self._rows:
                self._fill(rows)
            item = self._items[self._session.hex_map.id]
            if item is not self.currentItem():
                self.setCurrentItem(item)
                self.scrollToItem(item)  # which also unfolds its parents
        self._flag_party()

    def _fill(self, rows: list[_Row]) -> None:
        folded = {id for id, item in self._items.items() if item.childCount() and not item.isExpanded()}
        self._rows, self._items, self._flagged = rows, {}, None
        self.clear()
        for row in rows:
            item = self._items[row.id] = QTreeWidgetItem([row.name])
            item.setData(_NAME, _ID_ROLE, row.id)
            item.setToolTip(_NAME, plain_tooltip(row.name))
        for row in rows:
            parent = self.invisibleRootItem() if row.parent is None else self._items[row.parent]
            parent.addChild(self._items[row.id])
        for item in self._items.values():
            item.setFirstColumnSpanned(True)
        self.setRootIsDecorated(any(row.parent is not None for row in rows))
        self.expandAll()
        for id in folded & self._items.keys():
            self._items[id].setExpanded(False)

    def _flag_party(self) -> None:
        party, flagged = self._session.party, None
        if party and party.at is not None:
            flagged = self._session.campaign.map_by_id(party.map).id, party.name
        if flagged == self._flagged:
            return
        if self._flagged:
            _set_mark(self._items[self._flagged[0]], QIcon(), "")
        if flagged:
            _set_mark(self._items[flagged[0]], icon("flag-variant"), f"{flagged[1]} is here")
        self._flagged = flagged

    def _view_map(self, item: QTreeWidgetItem | None) -> None:
        if item:
            self._session.view_map(item.data(_NAME, _ID_ROLE))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Escape):
            self.left.emit()
        elif event.key() in DELETE_KEYS:
            self.removal_requested.emit()
        else:
            super().keyPressEvent(event)


def _set_mark(item: QTreeWidgetItem, symbol: QIcon, text: str) -> None:
    item.setFirstColumnSpanned(not text)
    item.setIcon(_PARTY, symbol)
    item.setToolTip(_PARTY, plain_tooltip(text))
    item.setData(_PARTY, Qt.ItemDataRole.AccessibleTextRole, text)


@identity_cache(1)
def _rows_of(maps: tuple[Map, ...]) -> list[_Row]:
    return [
        _Row(each.id, each.display_name, (each.parent.map or maps[0].id) if each.parent else None)
        for each in maps
    ]
