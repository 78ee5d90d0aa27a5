"""The Itinerary tab of Plan mode's dock."""

from collections.abc import Iterator
from itertools import islice

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QSize, Qt, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import (
    QHeaderView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTreeWidget,
    QTreeWidgetItem,
)

from hexdesk.grid import Hex
from hexdesk.model.campaign import Campaign
from hexdesk.model.map_links import MapHex
from hexdesk.numbers import rounded
from hexdesk.planning import itinerary_text
from hexdesk.planning.itinerary import Itinerary
from hexdesk.play.upkeep import date_text
from hexdesk.ui.core.session import Session
from hexdesk.ui.modes.plan.route_result import RouteResult
from hexdesk.ui.widgets import STRETCH, column, icon, label
from hexdesk.ui.widgets.map_icons import link_icon

_NUMBER_ALIGNMENT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_HEX_ROLE = Qt.ItemDataRole.UserRole
_MAP_ROLE = Qt.ItemDataRole.UserRole + 1
_MAX_CHECKS_LENGTH = 30  # letters; longer lists of rolls get a row for each
_LONGEST_UNIT = 12  # letters that its column makes room for
_PURPOSE = "Once there is a route, this lists it day by day: each step’s cost, the rolls due and the camps."
_DAYS_AT_A_TIME = 16  # more are listed on scrolling to the end


def _day_title(campaign: Campaign, today: int, trip_day: int) -> str:
    """A trip's days count from 1, as on the map's tents, which is the party's own count only on its day 1."""
    date = date_text(campaign, today + trip_day - 1)
    if today > 1:
        return f"Trip day {trip_day} · {date}"
    return f"Day {trip_day} · {date}" if campaign.calendar else date


class _WrappingDelegate(QStyledItemDelegate):
    """Makes a row high enough for its wrapped text, which a tree does not do by itself."""

    def __init__(self, tree: QTreeWidget) -> None:
        super().__init__(tree)
        self._tree = tree

    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> QSize:
        has_icon = index.data(Qt.ItemDataRole.DecorationRole) is not None
        width = self._tree.columnWidth(0) - self._tree.indentation() - (36 if has_icon else 12)
        text = self._tree.fontMetrics().boundingRect(0, 0, width, 0, Qt.TextFlag.TextWordWrap, index.data())
        return QSize(width, text.height() + 5)


class ItineraryView(QTreeWidget):
    """A tree of the itinerary's lines, grouped by day."""

    picked = Signal(object)  # a MapHex, or None

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Itinerary")
        self.setRootIsDecorated(False)
        self.setItemsExpandable(False)
        self.setIndentation(8)
        self.setWordWrap(True)
        self.setColumnCount(3)
        self.setItemDelegateForColumn(0, _WrappingDelegate(self))
        self.header().sectionResized.connect(self.scheduleDelayedItemsLayout)
        self.setFrameShape(QTreeWidget.Shape.NoFrame)
        self.setVerticalScrollMode(QTreeWidget.ScrollMode.ScrollPerPixel)
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self._purpose = label(_PURPOSE, "quiet", wrap=True)
        self.viewport().setLayout(layout := column(self._purpose, STRETCH))
        layout.setContentsMargins(8, 8, 8, 8)
        self._shown: Itinerary | None = None
        self._days: Iterator[QTreeWidgetItem] = iter(())
        self.currentItemChanged.connect(self._emit_picked)
        self.itemClicked.connect(self._emit_picked)  # the current line's map may no longer be in view
        self.verticalScrollBar().valueChanged.connect(self._on_scroll)

    def _on_scroll(self, value: int) -> None:
        bar = self.verticalScrollBar()
        if value > bar.maximum() - bar.pageStep():
            self._list_more()

    def _emit_picked(self, item: QTreeWidgetItem | None) -> None:
        at = item.data(0, _HEX_ROLE) if item else None
        self.picked.emit(MapHex(item.data(0, _MAP_ROLE), Hex.parse(at)) if item and at else None)

    def show_itinerary(self, session: Session, result: RouteResult) -> None:
        itinerary, campaign = result.itinerary, result.campaign
        self.setHeaderHidden(itinerary is None)
        self._purpose.setVisible(itinerary is None)
        if itinerary is self._shown:
            return
        self._shown, self._days = itinerary, iter(())
        self.clear()
        if itinerary is None or campaign is None:
            return
        self.setHeaderLabels(["Step", *itinerary_text.itinerary_header(itinerary)[1:3]])
        for index in (1, 2):
            self.headerItem().setTextAlignment(index, _NUMBER_ALIGNMENT)
            texts = "Hours", self.headerItem().text(index)[:_LONGEST_UNIT]
            self.setColumnWidth(index, max(map(self.fontMetrics().horizontalAdvance, texts)) + 16)
        self._days = self._day_items(campaign, session.party.day if session.party else 1, itinerary)
        self._list_more()

    def _list_more(self) -> None:
        for day_item in list(islice(self._days, _DAYS_AT_A_TIME)):
            day_item.setExpanded(True)

    def _day_items(self, campaign: Campaign, today: int, itinerary: Itinerary) -> Iterator[QTreeWidgetItem]:
        """Adds one day to the tree each time that it is advanced. The transport is named where it changes."""
        shown_map = None if itinerary.spans_maps or not itinerary.lines else itinerary.lines[0].map
        bold, tent, die, using = self.font(), icon("tent"), icon("dice-multiple-outline"), None
        bold.setBold(True)
        for day, lines, camp in itinerary.by_day():
            day_item = QTreeWidgetItem(
                self, [_day_title(campaign, today, day), str(rounded(sum(line.cost for line in lines)))]
            )
            for index in range(3):
                day_item.setFont(index, bold)
            day_item.setTextAlignment(1, _NUMBER_ALIGNMENT)
            for line in lines:
                where = MapHex(line.map, line.at)
                if line.map != shown_map:
                    shown_map = line.map
                    _add_map_row(day_item, campaign, where)
                place, cost, left, _, checks = itinerary_text.itinerary_cells(campaign, line)
                change = f" ({line.using or 'on foot'})" if line.using != using else ""
                using = line.using
                step = _add_row(day_item, where, f"{place} · {line.why}{change}", cost, left)
                if line.passage and line.passage.link:
                    step.setIcon(0, link_icon(line.passage.link.kind))
                for check in filter(None, [*_check_rows(checks), itinerary_text.success_text(line)]):
                    rolls = _add_row(day_item, where, check)
                    rolls.setIcon(0, die)
                    rolls.setForeground(0, self.palette().placeholderText())
            if camp:
                where = MapHex(itinerary.camp_maps[day - 1], camp)
                if itinerary.spans_maps and where.map != shown_map:
                    shown_map = where.map
                    _add_map_row(day_item, campaign, where)
                name = itinerary_text.camp_name(campaign, itinerary, day)
                _add_row(day_item, where, f"Camp at {name}").setIcon(0, tent)
            yield day_item

    def drawRow(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        if not index.parent().isValid():
            painter.fillRect(option.rect, self.palette().alternateBase())  # type: ignore[attr-defined]
        super().drawRow(painter, option, index)


def _check_rows(checks: str) -> list[str]:
    return checks.split("; ") if len(checks) > _MAX_CHECKS_LENGTH else [checks]


def _add_map_row(day: QTreeWidgetItem, campaign: Campaign, first: MapHex) -> None:
    """Adds the name of the map that the next rows are on."""
    item = _add_row(day, first, campaign.map_by_id(first.map).display_name)
    font = item.font(0)
    font.setItalic(True)
    item.setFont(0, font)
    item.setIcon(0, icon("map-outline"))


def _add_row(day: QTreeWidgetItem, place: MapHex, *texts: str) -> QTreeWidgetItem:
    item = QTreeWidgetItem(day, list(texts))
    item.setData(0, _HEX_ROLE, str(place.at))
    item.setData(0, _MAP_ROLE, place.map)
    for index in (1, 2):
        item.setTextAlignment(index, _NUMBER_ALIGNMENT)
    return item
