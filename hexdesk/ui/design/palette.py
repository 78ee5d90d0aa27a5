"""The terrains to paint with."""

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtGui import QIcon, QMouseEvent, QPixmap, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QFrame, QListWidget, QListWidgetItem

from hexdesk.model.terrain import BLANK, Terrain
from hexdesk.render.art import swatch
from hexdesk.ui.design.editor import Editor
from hexdesk.ui.widgets import tooltip

_SWATCH = 58
_NARROWEST = 80
_ID = Qt.ItemDataRole.UserRole


class Palette(QListWidget):
    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self._editor = editor
        self._table: dict[str, Terrain] | None = None
        self.setAccessibleName("Terrain")
        self.setViewMode(QListWidget.ViewMode.IconMode)
        self.setMovement(QListWidget.Movement.Static)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setIconSize(QSize(_SWATCH, _SWATCH))
        self.setWordWrap(True)
        self.setStyleSheet(
            "QListWidget { background: transparent; outline: none }"
            "QListWidget::item { border: 2px solid transparent; border-radius: 6px; color: palette(text) }"
            "QListWidget::item:hover { border-color: palette(mid) }"
            "QListWidget::item:selected { border-color: palette(highlight); background: palette(base) }"
        )
        self.itemSelectionChanged.connect(self._choose)
        editor.terrain_changed.connect(self._show_terrain)
        editor.session.changed.connect(self._fill)

    def showEvent(self, event: QShowEvent) -> None:
        self._fill()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._share_width()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        self._choose()
        self._editor.view.setFocus()  # so that the map's keys work at once

    def _choose(self) -> None:
        if chosen := self.selectedItems():
            self._editor.choose_terrain(chosen[0].data(_ID))
        else:
            self._show_terrain()

    def _fill(self) -> None:
        session = self._editor.session
        if session.campaign.terrain_table is self._table or not self.isVisible():
            return
        self._table = session.campaign.terrain_table
        with QSignalBlocker(self):
            self.clear()
        for terrain in sorted(self._table.values(), key=lambda terrain: terrain.id == BLANK):
            picture = QPixmap.fromImage(
                swatch(terrain, round(_SWATCH * self.devicePixelRatioF()), session.assets)
            )
            picture.setDevicePixelRatio(self.devicePixelRatioF())
            icon = QIcon(picture)
            icon.addPixmap(picture, QIcon.Mode.Selected)  # a tint would falsify its colour
            item = QListWidgetItem(icon, terrain.name or terrain.id, self)
            item.setData(_ID, terrain.id)
            item.setToolTip(tooltip(item.text()))
        self._share_width()
        self._show_terrain()

    def _share_width(self) -> None:
        room = self.width() - self.verticalScrollBar().sizeHint().width() - 2
        cell = QSize(room // max(1, room // _NARROWEST), _SWATCH + 2 * self.fontMetrics().height() + 10)
        for row in range(self.count()):
            self.item(row).setSizeHint(cell)
        self.setGridSize(cell)

    def _show_terrain(self) -> None:
        for row in range(self.count()):
            if self.item(row).data(_ID) == self._editor.terrain.id:
                with QSignalBlocker(self):
                    self.setCurrentRow(row)
