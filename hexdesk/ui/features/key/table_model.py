"""The Qt model behind the Key tab's table."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QIcon

from hexdesk.grid import Hex
from hexdesk.model.cartography import Label, Region
from hexdesk.model.features import Crossing, Path, River, Site
from hexdesk.ui.core.session import Session
from hexdesk.ui.features.key.entries import KeyEntry
from hexdesk.ui.forms.choice_lists import display_name
from hexdesk.ui.widgets import icon, plain_tooltip
from hexdesk.ui.widgets.map_icons import site_icon

_AnyIndex = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole
_ROOT = QModelIndex()
_VISIBILITY_ORDER = {"": 0, "obvious": 1, "hidden": 2, "secret": 3}
# Hex numbers give the column first, unlike the order of hexes themselves.
SORT_KEYS: dict[str, Callable[[KeyEntry], Any]] = {
    "Hex": lambda entry: () if entry.at is None else (entry.at.column, entry.at.row),
    "Name": lambda entry: entry.search_name.removeprefix("the "),
    "Kind": lambda entry: entry.kind,
    "Visibility": lambda entry: _VISIBILITY_ORDER[entry.visibility],
}
NAME_COLUMN = 1
_ICON_NAMES = {
    Hex: "hexagon-outline",
    Region: "flag-variant-outline",
    Path: "road-variant",
    River: "waves",
    Crossing: "bridge",
    Label: "format-text",
}


class KeyTableModel(QAbstractTableModel):
    """A table model with a row for each key entry and a column for each of `SORT_KEYS`."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self.entries: Sequence[KeyEntry] = ()

    def set_entries(self, entries: Sequence[KeyEntry]) -> None:
        self.beginResetModel()
        self.entries = entries
        self.endResetModel()

    def rowCount(self, parent: _AnyIndex = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.entries)

    def columnCount(self, parent: _AnyIndex = _ROOT) -> int:
        return len(SORT_KEYS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        is_heading = role == _Role.DisplayRole and orientation == Qt.Orientation.Horizontal
        return list(SORT_KEYS)[section] if is_heading else None

    def data(self, index: _AnyIndex, role: int = _Role.DisplayRole) -> Any:
        entry = self.entries[index.row()]
        if role == _Role.DisplayRole:
            number = "" if entry.at is None else self._session.hex_map.hex_number(entry.at)
            cells = number, entry.name, display_name(entry.kind), display_name(entry.secrecy)
            return cells[index.column()]
        if index.column() != NAME_COLUMN:
            return None
        if role == _Role.DecorationRole:
            return icon_of(entry)
        return plain_tooltip(entry.name) if role == _Role.ToolTipRole else None


def icon_of(entry: KeyEntry) -> QIcon:
    if isinstance(entry.thing, Site):
        return site_icon(entry.kind)
    return icon(_ICON_NAMES[type(entry.thing)])
