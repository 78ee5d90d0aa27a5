"""The route's steps, day by day."""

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
from hexdesk.numbers import rounded
from hexdesk.travel import wording
from hexdesk.travel.itinerary import Itinerary
from hexdesk.travel.upkeep import date_text
from hexdesk.ui.session import Session
from hexdesk.ui.widgets import icon

_NUMBER = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_PLACE = Qt.ItemDataRole.UserRole
_SHORT = 30  # letters; longer lists of rolls get a row for each
_DAYS_AT_A_TIME = 16  # more are listed on scrolling to the end


class _Wrapped(QStyledItemDelegate):
    """A tree does not by itself make a row high enough for its wrapped text."""

    def __init__(self, tree: QTreeWidget) -> None:
        super().__init__(tree)
        self._tree = tree

    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> QSize:
        marked = index.data(Qt.ItemDataRole.DecorationRole) is not None
        width = self._tree.columnWidth(0) - self._tree.indentation() - (36 if marked else 12)
        text = self._tree.fontMetrics().boundingRect(0, 0, width, 0, Qt.TextFlag.TextWordWrap, index.data())
        return QSize(width, text.height() + 5)


class ItineraryView(QTreeWidget):
    picked = Signal(object)  # a Hex, or None

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Itinerary")
        self.setRootIsDecorated(False)
        self.setItemsExpandable(False)
        self.setIndentation(8)
        self.setWordWrap(True)
        self.setColumnCount(3)
        self.setItemDelegateForColumn(0, _Wrapped(self))
        self.header().sectionResized.connect(self.scheduleDelayedItemsLayout)
        self.setFrameShape(QTreeWidget.Shape.NoFrame)
        self.setVerticalScrollMode(QTreeWidget.ScrollMode.ScrollPerPixel)
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        for column in (1, 2):
            self.setColumnWidth(column, self.fontMetrics().horizontalAdvance("Hours") + 16)
        self._shown: Itinerary | None = None
        self._days: Iterator[QTreeWidgetItem] = iter(())
        self.currentItemChanged.connect(self._report)
        self.verticalScrollBar().valueChanged.connect(self._scrolled)

    def _scrolled(self, value: int) -> None:
        bar = self.verticalScrollBar()
        if value > bar.maximum() - bar.pageStep():
            self._list_more()

    def _report(self, item: QTreeWidgetItem | None) -> None:
        place = item.data(0, _PLACE) if item else None
        self.picked.emit(Hex.parse(place) if place else None)

    def show_steps(self, session: Session, steps: Itinerary | None) -> None:
        self.setHeaderHidden(steps is None)
        if steps is self._shown:
            return
        self._shown, self._days = steps, iter(())
        self.clear()
        if steps is None:
            return
        self.setHeaderLabels(["Step", *wording.header(steps)[1:3]])
        for column in (1, 2):
            self.headerItem().setTextAlignment(column, _NUMBER)
        self._days = self._listing(session, steps)
        self._list_more()

    def _list_more(self) -> None:
        for head in list(islice(self._days, _DAYS_AT_A_TIME)):
            head.setExpanded(True)

    def _listing(self, session: Session, steps: Itinerary) -> Iterator[QTreeWidgetItem]:
        """The transport is named where it changes."""
        campaign, world, today = session.campaign, session.world, session.party.day if session.party else 1
        bold, tent, die, using = self.font(), icon("tent"), icon("dice-multiple-outline"), None
        bold.setBold(True)
        for day, lines, camp in steps.by_day():
            date = f" · {date_text(campaign, today + day - 1)}" if campaign.calendar else ""
            head = QTreeWidgetItem(self, [f"Day {day}{date}", str(rounded(sum(line.cost for line in lines)))])
            for column in range(3):
                head.setFont(column, bold)
            head.setTextAlignment(1, _NUMBER)
            for line in lines:
                place, cost, left, _, checks = wording.cells(world, line)
                change = f" ({line.using or 'on foot'})" * (line.using != using)
                using = line.using
                _add(head, line.at, f"{place} · {line.why}{change}", cost, left)
                for check in checks.split("; ") if len(checks) > _SHORT else filter(None, [checks]):
                    rolls = _add(head, line.at, check)
                    rolls.setIcon(0, die)
                    rolls.setForeground(0, self.palette().placeholderText())
            if camp:
                _add(head, camp, f"Camp at {wording.place_name(world, camp)}").setIcon(0, tent)
            yield head

    def drawRow(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        if not index.parent().isValid():
            painter.fillRect(option.rect, self.palette().alternateBase())  # type: ignore[attr-defined]
        super().drawRow(painter, option, index)


def _add(day: QTreeWidgetItem, at: Hex, *texts: str) -> QTreeWidgetItem:
    item = QTreeWidgetItem(day, list(texts))
    item.setData(0, _PLACE, str(at))
    for column in (1, 2):
        item.setTextAlignment(column, _NUMBER)
    return item
