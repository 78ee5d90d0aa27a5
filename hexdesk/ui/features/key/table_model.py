"""The Qt model behind the Key tab's table."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QIcon

from hexdesk.grid import Hex
from hexdesk.model.campaign import Campaign
from hexdesk.model.cartography import Label, Region
from hexdesk.model.features import Crossing, Path, River, Site
from hexdesk.model.link_ends import LinkEnd
from hexdesk.model.map import Map
from hexdesk.model.map_tree import in_tree_order
from hexdesk.model.note_targets import SitePin
from hexdesk.model.topics import Topic
from hexdesk.ui.core.session import Session
from hexdesk.ui.features.key.entries import KeyEntry
from hexdesk.ui.features.key.new_entry import TOPIC_ICONS
from hexdesk.ui.forms.choice_lists import display_name
from hexdesk.ui.widgets import icon, plain_tooltip
from hexdesk.ui.widgets.map_icons import link_icon, site_icon

_AnyIndex = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole
_ROOT = QModelIndex()
_VISIBILITY_ORDER = {"": 0, "obvious": 1, "known": 2, "named": 3, "hidden": 4, "secret": 5}
# Hex numbers give the column first, unlike the order of hexes themselves.
_SORT_KEYS: dict[str, Callable[[KeyEntry], Any]] = {
    "Hex": lambda entry: () if entry.at is None else (entry.at.column, entry.at.row),
    "Name": lambda entry: entry.search_name.removeprefix("the "),
    "Kind": lambda entry: entry.kind,
    "Visibility": lambda entry: _VISIBILITY_ORDER[entry.visibility],
}
HEX_COLUMN, NAME_COLUMN, KIND_COLUMN, MAP_COLUMN = 0, 1, 2, 4
_HEADINGS = (*_SORT_KEYS, "Map")
_ICON_NAMES = {
    Hex: "hexagon-outline",
    Region: "flag-variant-outline",
    Path: "road-variant",
    River: "waves",
    Crossing: "bridge",
    Label: "format-text",
    Map: "map-outline",
    SitePin: "map-marker-outline",
}


class KeyTableModel(QAbstractTableModel):
    """A table model with a row for each key entry."""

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
        return len(_HEADINGS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        is_heading = role == _Role.DisplayRole and orientation == Qt.Orientation.Horizontal
        return _HEADINGS[section] if is_heading else None

    def data(self, index: _AnyIndex, role: int = _Role.DisplayRole) -> Any:
        entry = self.entries[index.row()]
        campaign = self._session.campaign
        if not campaign.has_map(entry.map):  # a hidden tab is refreshed only when it is shown again
            return None
        hex_map = campaign.map_by_id(entry.map)
        if role == _Role.DisplayRole:
            number = "" if entry.at is None else hex_map.hex_number(entry.at)
            map_name = hex_map.display_name if entry.is_on_a_map else ""
            cells = number, entry.name, display_name(entry.kind), display_name(entry.secrecy), map_name
            return cells[index.column()]
        if role == _Role.ToolTipRole and index.column() == MAP_COLUMN and entry.is_on_a_map:
            return plain_tooltip(hex_map.display_name)
        if index.column() != NAME_COLUMN:
            return None
        if role == _Role.DecorationRole:
            return icon_of(entry)
        return plain_tooltip(entry.name) if role == _Role.ToolTipRole else None


def sorted_entries(
    campaign: Campaign, entries: Sequence[KeyEntry], column: int, reverse: bool
) -> list[KeyEntry]:
    """The entries in the order of a column. By hex, what is on no map comes first, then each map in turn."""
    if column not in (HEX_COLUMN, MAP_COLUMN):
        return sorted(entries, key=_SORT_KEYS[_HEADINGS[column]], reverse=reverse)
    positions = {hex_map.id: position for position, (_, hex_map) in enumerate(in_tree_order(campaign))}
    by_hex = sorted((each for each in entries if each.is_on_a_map), key=_SORT_KEYS["Hex"], reverse=reverse)
    by_hex.sort(key=lambda entry: positions[entry.map], reverse=reverse)
    return sorted((each for each in entries if not each.is_on_a_map), key=_SORT_KEYS["Name"]) + by_hex


def icon_of(entry: KeyEntry) -> QIcon:
    if isinstance(entry.thing, Topic):
        return icon(TOPIC_ICONS[entry.kind])
    if isinstance(entry.thing, LinkEnd):
        return link_icon(entry.thing.link.kind)
    if isinstance(entry.thing, Site):
        return site_icon(entry.kind)
    return icon(_ICON_NAMES[type(entry.thing)])
