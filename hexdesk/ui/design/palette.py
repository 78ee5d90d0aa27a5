"""The terrains to paint with, and the sites to place."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QEvent, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QIcon, QKeyEvent, QMouseEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from hexdesk.model.features import SITE_KINDS
from hexdesk.model.terrain import Terrain
from hexdesk.ui.campaign.terrains import Terrains
from hexdesk.ui.design.editor import Editor
from hexdesk.ui.forms.choices import options, picture_of, worded
from hexdesk.ui.symbols import site_icon
from hexdesk.ui.widgets import STRETCH, button, column, label, later, row, tooltip
from hexdesk.ui.widgets.choosing import is_letter

_ID = Qt.ItemDataRole.UserRole
_TAKING = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space)


class Palette(QWidget):
    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self._editor = editor
        self._table: dict[str, Terrain] | None = None
        self.terrains = Swatches("Terrain", 46, 2, editor.choose_terrain, editor.view)
        self.sites = Swatches("Sites", 34, 1, editor.choose_site_kind, editor.view)
        edit = button("Edit terrains…", lambda: Terrains(self.window(), editor.session).open())
        edit.setFlat(True)
        edit.setProperty("role", "link")
        headings = row(label("Terrain", "strong"), STRETCH, edit), row(label("Sites", "strong"))
        for heading in headings:
            heading.setContentsMargins(6, 0, 0, 0)
        self.setLayout(layout := column(headings[0], self.terrains, headings[1], self.sites, STRETCH))
        layout.setContentsMargins(6, 4, 6, 4)
        layout.setSpacing(3)
        self._soon = later(self, 0, self._fill)  # the map is drawn first
        editor.in_hand_changed.connect(self._mark)
        editor.session.changed.connect(self._fill_soon)

    def showEvent(self, event: QShowEvent) -> None:
        self._fill_soon()

    def _fill_soon(self) -> None:
        if self._editor.session.campaign.terrain_table is not self._table and self.isVisible():
            self._soon.start()

    def _fill(self) -> None:
        session = self._editor.session
        self._table = session.campaign.terrain_table
        picture = picture_of("terrains", session)
        self.terrains.offer((id, name, picture(id)) for id, name in options("terrains", session))
        if not self.sites.count():
            self.sites.offer((kind, worded(kind), site_icon(kind)) for kind in SITE_KINDS)
        self._mark()

    def _mark(self) -> None:
        """Only what a click on the map would put there is marked."""
        editor, tool = self._editor, self._editor.tool
        self.terrains.mark(editor.terrain.id, bool(tool and tool.uses == "terrain"))
        self.sites.mark(editor.site_kind, bool(tool and tool.uses == "site"))


class Swatches(QListWidget):
    """A grid of pictures, as high as it needs, with `lines` of text under each."""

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
        if lines == 1:  # the cells are cut to these names
            self.setTextElideMode(Qt.TextElideMode.ElideNone)
        font = self.font()
        font.setPointSizeF(font.pointSizeF() - 1)
        self.setFont(font)
        self.itemSelectionChanged.connect(self._take)

    def offer(self, swatches: Iterable[tuple[str, str, QIcon]]) -> None:
        with QSignalBlocker(self):
            self.clear()
        for id, name, picture in swatches:
            item = QListWidgetItem(picture, name, self)
            item.setData(_ID, id)
            item.setToolTip(tooltip(name))
        self._share_width()

    def mark(self, id: str, in_use: bool) -> None:
        for item in map(self.item, range(self.count())):
            if item.data(_ID) == id:
                with QSignalBlocker(self):
                    self.setCurrentItem(item)
                    item.setSelected(in_use)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._share_width()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if self.itemAt(event.position().toPoint()):
            self._take()
        self._view.setFocus()  # so that the map's keys work at once

    def event(self, event: QEvent) -> bool:
        """Only the keyboard leaves the focus here, and then letters spell a name."""
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent) and is_letter(event):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _TAKING:
            self._take()
            self._view.setFocus()
        else:
            super().keyPressEvent(event)

    def _take(self) -> None:
        if item := self.currentItem():
            self._choose(item.data(_ID))

    def _share_width(self) -> None:
        metrics, room = self.fontMetrics(), self.width() - 2
        across = max(1, room // (metrics.horizontalAdvance("Lighthouse") + 6))
        cell = QSize(room // across, self.iconSize().height() + self._lines * metrics.height() + 8)
        for index in range(self.count()):
            self.item(index).setSizeHint(cell)
        self.setGridSize(cell)
        self.setFixedHeight(-(-self.count() // across) * cell.height() + 2)
