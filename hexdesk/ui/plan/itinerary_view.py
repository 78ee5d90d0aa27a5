"""The route's steps, day by day."""

from collections.abc import Iterator
from itertools import islice

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QSize, Qt, Signal
from PySide6.QtWidgets import (
    QHeaderView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTreeWidget,
    QTreeWidgetItem,
)

from hexdesk.grid import Hex
from hexdesk.model.map import Map
from hexdesk.numbers import rounded
from hexdesk.travel import wording
from hexdesk.travel.itinerary import Itinerary
from hexdesk.ui.widgets import icon, tooltip

_NUMBER = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignTop
_PLACE = Qt.ItemDataRole.UserRole
_DAYS_AT_A_TIME = 30  # more are listed on scrolling to the end


class _Wrapped(QStyledItemDelegate):
    """A tree does not by itself make a row high enough for its wrapped text."""

    def __init__(self, tree: QTreeWidget) -> None:
        super().__init__(tree)
        self._tree = tree

    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> QSize:
        width = self._tree.columnWidth(0) - self._tree.indentation() - 8
        text = self._tree.fontMetrics().boundingRect(0, 0, width, 0, Qt.TextFlag.TextWordWrap, index.data())
        return QSize(width, text.height() + 4)


class ItineraryView(QTreeWidget):
    picked = Signal(object)  # a Hex, or None

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Itinerary")
        self.setRootIsDecorated(False)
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
            self.setColumnWidth(column, self.fontMetrics().horizontalAdvance("Hours") + 12)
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

    def show_steps(self, world: Map, steps: Itinerary | None) -> None:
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
        self._days = self._listing(world, steps)
        self._list_more()

    def _list_more(self) -> None:
        for head in list(islice(self._days, _DAYS_AT_A_TIME)):
            head.setExpanded(True)

    def _listing(self, world: Map, steps: Itinerary) -> Iterator[QTreeWidgetItem]:
        bold, tent = self.font(), icon("tent")
        bold.setBold(True)
        for day, lines, camp in steps.by_day():
            head = QTreeWidgetItem(self, [f"Day {day}", str(rounded(sum(line.cost for line in lines))), ""])
            for column in range(3):
                head.setFont(column, bold)
                head.setBackground(column, self.palette().alternateBase())
            head.setTextAlignment(1, _NUMBER)
            for line in lines:
                place, cost, left, why, checks = wording.cells(world, line)
                item = QTreeWidgetItem(
                    head, [f"{place} · {why}" + f"\n▸ {checks}" * bool(checks), cost, left]
                )
                item.setData(0, _PLACE, str(line.at))
                item.setToolTip(0, tooltip(item.text(0)))
                item.setTextAlignment(1, _NUMBER)
                item.setTextAlignment(2, _NUMBER)
            if camp:
                item = QTreeWidgetItem(head, [f"Camp at {wording.place_name(world, camp)}"])
                item.setIcon(0, tent)
                item.setData(0, _PLACE, str(camp))
            yield head
