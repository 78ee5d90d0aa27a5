"""The key's rows."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QIcon

from hexdesk.grid import Hex
from hexdesk.model.cartography import Label, Region
from hexdesk.model.features import Crossing, Path, River, Site
from hexdesk.ui.forms.choices import worded
from hexdesk.ui.key.entries import Entry
from hexdesk.ui.session import Session
from hexdesk.ui.symbols import site_icon
from hexdesk.ui.widgets import icon, tooltip

Place = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole
_ROOT = QModelIndex()
_SECRECY = {"": 0, "obvious": 1, "hidden": 2, "secret": 3}
# Hex numbers give the column first, unlike the order of hexes themselves.
ORDERS: dict[str, Callable[[Entry], Any]] = {
    "Hex": lambda entry: () if entry.at is None else (entry.at.column, entry.at.row),
    "Name": lambda entry: entry.title.removeprefix("the "),
    "Kind": lambda entry: entry.kind,
    "Visibility": lambda entry: _SECRECY[entry.visibility],
}
NAME_COLUMN = 1
_SYMBOLS = {
    Hex: "hexagon-outline",
    Region: "flag-variant-outline",
    Path: "road-variant",
    River: "waves",
    Crossing: "bridge",
    Label: "format-text",
}


class KeyTable(QAbstractTableModel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self.entries: Sequence[Entry] = ()

    def show(self, entries: Sequence[Entry]) -> None:
        self.beginResetModel()
        self.entries = entries
        self.endResetModel()

    def rowCount(self, parent: Place = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.entries)

    def columnCount(self, parent: Place = _ROOT) -> int:
        return len(ORDERS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        titled = role == _Role.DisplayRole and orientation == Qt.Orientation.Horizontal
        return list(ORDERS)[section] if titled else None

    def data(self, index: Place, role: int = _Role.DisplayRole) -> Any:
        entry = self.entries[index.row()]
        if role == _Role.DisplayRole:
            number = "" if entry.at is None else self._session.world.number(entry.at)
            return (number, entry.name, worded(entry.kind), worded(entry.secrecy))[index.column()]
        if index.column() != NAME_COLUMN:
            return None
        if role == _Role.DecorationRole:
            return icon_of(entry)
        return tooltip(entry.name) if role == _Role.ToolTipRole else None


def icon_of(entry: Entry) -> QIcon:
    if isinstance(entry.thing, Site):
        return site_icon(entry.kind)
    return icon(_SYMBOLS[type(entry.thing)])
