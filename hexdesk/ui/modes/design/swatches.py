"""The grid of icons that the palettes are made of."""

import math
from collections.abc import Callable, Iterable

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtGui import QIcon, QKeyEvent, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from hexdesk.ui.widgets import plain_tooltip
from hexdesk.ui.widgets.type_to_search import TypeToSearch

_ID = Qt.ItemDataRole.UserRole
_CHOOSE_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space)


class Swatches(QListWidget):
    """A grid of icons with `lines` lines of text under each, tall enough not to scroll."""

    def __init__(
        self, name: str, side: int, lines: int, choose: Callable[[str], None], view: QWidget
    ) -> None:
        super().__init__()
        self._lines, self._choose, self._view = lines, choose, view
        self.setAccessibleName(name)
        self.setProperty("role", "swatches")
        self.setViewMode(QListWidget.ViewMode.IconMode)
        self.setMovement(QListWidget.Movement.Static)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setIconSize(QSize(side, side))
        self.setWordWrap(lines > 1)
        if lines == 1:  # the cells are sized to fit these names
            self.setTextElideMode(Qt.TextElideMode.ElideNone)
        font = self.font()
        font.setPointSizeF(font.pointSizeF() - 1)
        self.setFont(font)
        TypeToSearch(self)
        self.itemSelectionChanged.connect(self._choose_current)

    def set_items(self, swatches: Iterable[tuple[str, str, QIcon]]) -> None:
        with QSignalBlocker(self):
            self.clear()
        for id, name, picture in swatches:
            item = QListWidgetItem(picture, name, self)
            item.setData(_ID, id)
            item.setToolTip(plain_tooltip(name))
        self._lay_out_cells()

    def set_current(self, id: str, in_use: bool) -> None:
        for item in map(self.item, range(self.count())):
            if item.data(_ID) == id:
                with QSignalBlocker(self):
                    self.setCurrentItem(item)
                    item.setSelected(in_use)

    def clear_highlight(self) -> None:
        with QSignalBlocker(self):
            self.clearSelection()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._lay_out_cells()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if self.itemAt(event.position().toPoint()):
            self._choose_current()
        self._view.setFocus()  # so that the map's keys work at once

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _CHOOSE_KEYS:
            self._choose_current()
            self._view.setFocus()
        else:
            super().keyPressEvent(event)

    def _choose_current(self) -> None:
        if item := self.currentItem():
            self._choose(item.data(_ID))

    def _lay_out_cells(self) -> None:
        """Divides the width among as many columns as fit, and sets the height to match."""
        metrics, width = self.fontMetrics(), self.width() - 2
        columns = max(1, width // (metrics.horizontalAdvance("Lighthouse") + 6))
        cell = QSize(width // columns, self.iconSize().height() + self._lines * metrics.height() + 8)
        for index in range(self.count()):
            self.item(index).setSizeHint(cell)
        self.setGridSize(cell)
        self.setFixedHeight(math.ceil(self.count() / columns) * cell.height() + 2)
