"""The Palette tab: the terrains to paint with, and the kinds of site to place."""

import math
from collections.abc import Callable, Iterable

from PySide6.QtCore import QEvent, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QIcon, QKeyEvent, QMouseEvent, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from hexdesk.model.features import SITE_KINDS
from hexdesk.model.terrain import Terrain
from hexdesk.ui.features.campaign.terrains_dialog import TerrainsDialog
from hexdesk.ui.forms.choice_lists import choice_icons, choice_list, display_name
from hexdesk.ui.modes.design.controller import DesignController
from hexdesk.ui.widgets import STRETCH, button, column, label, plain_tooltip, row, single_shot_timer
from hexdesk.ui.widgets.choice_controls import is_letter
from hexdesk.ui.widgets.map_icons import site_icon

_ID = Qt.ItemDataRole.UserRole
_CHOOSE_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space)


class Palette(QWidget):
    """The Palette tab: a grid of terrains and a grid of site kinds."""

    def __init__(self, controller: DesignController) -> None:
        super().__init__()
        self._controller = controller
        self._table: dict[str, Terrain] | None = None
        self._style = ""
        self.terrains = Swatches("Terrain", 46, 2, controller.choose_terrain, controller.view)
        self.sites = Swatches("Sites", 34, 1, controller.choose_site_kind, controller.view)
        edit = button("Edit terrains…", lambda: TerrainsDialog(self.window(), controller.session).open())
        edit.setFlat(True)
        edit.setProperty("role", "link")
        headings = row(label("Terrain", "strong"), STRETCH, edit), row(label("Sites", "strong"))
        for heading in headings:
            heading.setContentsMargins(6, 0, 0, 0)
        self.setLayout(layout := column(headings[0], self.terrains, headings[1], self.sites, STRETCH))
        layout.setContentsMargins(6, 4, 6, 4)
        layout.setSpacing(3)
        self._fill_timer = single_shot_timer(self, 0, self._fill)
        controller.tool_state_changed.connect(self._show_current)
        controller.session.changed.connect(self._on_campaign_changed)

    def paintEvent(self, event: QPaintEvent) -> None:
        """The swatches are drawn after the window's frame, so that the map need not wait for them."""
        if not self._is_current():
            self._fill_timer.start()

    def _on_campaign_changed(self) -> None:
        if not self._is_current():
            self.update()

    def _is_current(self) -> bool:
        session = self._controller.session
        return session.campaign.terrain_table is self._table and session.hex_map.look.style == self._style

    def _fill(self) -> None:
        session = self._controller.session
        self._table, self._style = session.campaign.terrain_table, session.hex_map.look.style
        picture = choice_icons("terrains", session)
        self.terrains.set_items((id, name, picture(id)) for id, name in choice_list("terrains", session))
        if not self.sites.count():
            self.sites.set_items((kind, display_name(kind), site_icon(kind)) for kind in SITE_KINDS)
        self._show_current()

    def _show_current(self) -> None:
        """Highlights the chosen terrain or site kind, if the active tool uses it."""
        controller, tool = self._controller, self._controller.tool
        self.terrains.set_current(controller.terrain.id, bool(tool and tool.uses == "terrain"))
        self.sites.set_current(controller.site_kind, bool(tool and tool.uses == "site"))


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

    def event(self, event: QEvent) -> bool:
        """Letters search by name instead of choosing tools. The focus stays here only if tabbed to."""
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent) and is_letter(event):
            event.accept()
            return True
        return super().event(event)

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
