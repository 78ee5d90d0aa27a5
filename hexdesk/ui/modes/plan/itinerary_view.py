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
from hexdesk.numbers import rounded
from hexdesk.planning import itinerary_text
from hexdesk.planning.itinerary import Itinerary
from hexdesk.play.upkeep import date_text
from hexdesk.ui.core.session import Session
from hexdesk.ui.widgets import icon

_NUMBER_ALIGNMENT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_HEX_ROLE = Qt.ItemDataRole.UserRole
_MAX_CHECKS_LENGTH = 30  # letters; longer lists of rolls get a row for each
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

    picked = Signal(object)  # a Hex, or None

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
        for column in (1, 2):
            self.setColumnWidth(column, self.fontMetrics().horizontalAdvance("Hours") + 16)
        self._shown: Itinerary | None = None
        self._days: Iterator[QTreeWidgetItem] = iter(())
        self.currentItemChanged.connect(self._emit_picked)
        self.verticalScrollBar().valueChanged.connect(self._on_scroll)

    def _on_scroll(self, value: int) -> None:
        bar = self.verticalScrollBar()
        if value > bar.maximum() - bar.pageStep():
            self._list_more()

    def _emit_picked(self, item: QTreeWidgetItem | None) -> None:
        place = item.data(0, _HEX_ROLE) if item else None
        self.picked.emit(Hex.parse(place) if place else None)

    def show_itinerary(self, session: Session, itinerary: Itinerary | None) -> None:
        self.setHeaderHidden(itinerary is None)
        if itinerary is self._shown:
            return
        self._shown, self._days = itinerary, iter(())
        self.clear()
        if itinerary is None:
            return
        self.setHeaderLabels(["Step", *itinerary_text.itinerary_header(itinerary)[1:3]])
        for column in (1, 2):
            self.headerItem().setTextAlignment(column, _NUMBER_ALIGNMENT)
        self._days = self._day_items(session, itinerary)
        self._list_more()

    def _list_more(self) -> None:
        for day_item in list(islice(self._days, _DAYS_AT_A_TIME)):
            day_item.setExpanded(True)

    def _day_items(self, session: Session, itinerary: Itinerary) -> Iterator[QTreeWidgetItem]:
        """Adds one day to the tree each time that it is advanced. The transport is named where it changes."""
        campaign, hex_map, today = (
            session.campaign,
            session.hex_map,
            session.party.day if session.party else 1,
        )
        bold, tent, die, using = self.font(), icon("tent"), icon("dice-multiple-outline"), None
        bold.setBold(True)
        for day, lines, camp in itinerary.by_day():
            day_item = QTreeWidgetItem(
                self, [_day_title(campaign, today, day), str(rounded(sum(line.cost for line in lines)))]
            )
            for column in range(3):
                day_item.setFont(column, bold)
            day_item.setTextAlignment(1, _NUMBER_ALIGNMENT)
            for line in lines:
                place, cost, left, _, checks = itinerary_text.itinerary_cells(hex_map, line)
                change = f" ({line.using or 'on foot'})" if line.using != using else ""
                using = line.using
                _add_row(day_item, line.at, f"{place} · {line.why}{change}", cost, left)
                for check in _check_rows(checks):
                    rolls = _add_row(day_item, line.at, check)
                    rolls.setIcon(0, die)
                    rolls.setForeground(0, self.palette().placeholderText())
            if camp:
                _add_row(day_item, camp, f"Camp at {itinerary_text.place_name(hex_map, camp)}").setIcon(
                    0, tent
                )
            yield day_item

    def drawRow(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        if not index.parent().isValid():
            painter.fillRect(option.rect, self.palette().alternateBase())  # type: ignore[attr-defined]
        super().drawRow(painter, option, index)


def _check_rows(checks: str) -> list[str]:
    if len(checks) > _MAX_CHECKS_LENGTH:
        return checks.split("; ")
    return [checks] if checks else []


def _add_row(day: QTreeWidgetItem, at: Hex, *texts: str) -> QTreeWidgetItem:
    item = QTreeWidgetItem(day, list(texts))
    item.setData(0, _HEX_ROLE, str(at))
    for column in (1, 2):
        item.setTextAlignment(column, _NUMBER_ALIGNMENT)
    return item
