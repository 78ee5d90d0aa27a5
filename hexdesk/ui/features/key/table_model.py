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
from hexdesk.ui.features.key.items import KeyItem
from hexdesk.ui.features.key.new_entry import TOPIC_ICONS
from hexdesk.ui.forms.choice_lists import display_name
from hexdesk.ui.widgets import icon, plain_tooltip
from hexdesk.ui.widgets.map_icons import link_icon, site_icon

_AnyIndex = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole
_ROOT = QModelIndex()
_VISIBILITY_ORDER = {"": 0, "obvious": 1, "known": 2, "named": 3, "hidden": 4, "secret": 5}
# Hex numbers give the column first, unlike the order of hexes themselves.
_SORT_KEYS: dict[str, Callable[[KeyItem], Any]] = {
    "Hex": lambda item: () if item.at is None else (item.at.column, item.at.row),
    "Name": lambda item: item.search_name.removeprefix("the "),
    "Kind": lambda item: item.kind,
    "Visibility": lambda item: _VISIBILITY_ORDER[item.visibility],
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
    """A table model with a row for each key item."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self.items: Sequence[KeyItem] = ()

    def set_items(self, items: Sequence[KeyItem]) -> None:
        self.beginResetModel()
        self.items = items
        self.endResetModel()

    def rowCount(self, parent: _AnyIndex = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.items)

    def columnCount(self, parent: _AnyIndex = _ROOT) -> int:
        return len(_HEADINGS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        is_heading = role == _Role.DisplayRole and orientation == Qt.Orientation.Horizontal
        return _HEADINGS[section] if is_heading else None

    def data(self, index: _AnyIndex, role: int = _Role.DisplayRole) -> Any:
        item = self.items[index.row()]
        campaign = self._session.campaign
        if not campaign.has_map(item.map):  # a hidden tab is refreshed only when it is shown again
            return None
        hex_map = campaign.map_by_id(item.map)
        if role == _Role.DisplayRole:
            number = "" if item.at is None else hex_map.hex_number(item.at)
            map_name = hex_map.display_name if item.is_on_a_map else ""
            cells = number, item.name, display_name(item.kind), display_name(item.secrecy), map_name
            return cells[index.column()]
        if role == _Role.ToolTipRole and index.column() == MAP_COLUMN and item.is_on_a_map:
            return plain_tooltip(hex_map.display_name)
        if index.column() != NAME_COLUMN:
            return None
        if role == _Role.DecorationRole:
            return icon_of(item)
        return plain_tooltip(item.name) if role == _Role.ToolTipRole else None


def sorted_items(campaign: Campaign, items: Sequence[KeyItem], column: int, reverse: bool) -> list[KeyItem]:
    """The items in the order of a column. By hex, what is on no map comes first, then each map in turn."""
    if column not in (HEX_COLUMN, MAP_COLUMN):
        return sorted(items, key=_SORT_KEYS[_HEADINGS[column]], reverse=reverse)
    positions = {hex_map.id: position for position, (_, hex_map) in enumerate(in_tree_order(campaign))}
    by_hex = sorted((each for each in items if each.is_on_a_map), key=_SORT_KEYS["Hex"], reverse=reverse)
    by_hex.sort(key=lambda item: positions[item.map], reverse=reverse)
    return sorted((each for each in items if not each.is_on_a_map), key=_SORT_KEYS["Name"]) + by_hex


def icon_of(item: KeyItem) -> QIcon:
    if isinstance(item.thing, Topic):
        return icon(TOPIC_ICONS[item.kind])
    if isinstance(item.thing, LinkEnd):
        return link_icon(item.thing.link.kind)
    if isinstance(item.thing, Site):
        return site_icon(item.kind)
    return icon(_ICON_NAMES[type(item.thing)])
