"""The import dialog's lists: terrains, a key's columns, and the report."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QIcon, QImageReader, QPixmap, QWheelEvent
from PySide6.QtWidgets import (
    QComboBox,
    QGridLayout,
    QLabel,
    QScrollArea,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from hexdesk.files.importers.assemble import OWN, Match
from hexdesk.files.importers.draft import Report, Role, Thumbnail
from hexdesk.files.importers.terrains import own
from hexdesk.model.terrain import Terrain
from hexdesk.render.art import swatch
from hexdesk.ui.widgets import STRETCH, column, label, panel, tooltip

_ROLES: dict[Role, str] = {
    "hex": "Hex number",
    "column": "Hex’s column",
    "row": "Hex’s row",
    "terrain": "Terrain",
    "name": "Site’s name",
    "kind": "Site’s kind",
    "visibility": "Visibility",
    "tags": "Tags",
    "notes": "Players’ notes",
    "gm-notes": "GM’s notes",
    "other": "GM’s notes, with its heading",
    "ignore": "Leave out",
}
_ICON = 24
_MOST_CASES = 1000


class Choice(QComboBox):
    def __init__(self, name: str, items: Iterable[tuple[Any, str]], chosen: Callable[[], object]) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(8)
        self.setMaxVisibleItems(20)
        for value, text in items:
            self.addItem(text, value)
        self.activated.connect(lambda: chosen())

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling the list must not change what passes under the pointer


class _ChoiceList(QScrollArea):
    """Names, each with a choice. Its rows are made again only when the names change, so focus stays put."""

    def __init__(self, changed: Callable[[], object]) -> None:
        super().__init__()
        self.setWidgetResizable(True)
        self.setFrameShape(QScrollArea.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.choices: dict[str, Any] = {}
        self._changed = changed
        self._shown: object = None

    def _choice(self, name: str, items: Iterable[tuple[Any, str]], current: object) -> Choice:
        def chosen() -> None:
            self.choices[name] = made.currentData()
            self._changed()

        made = Choice(name, items, chosen)
        made.setCurrentIndex(max(0, made.findData(current)))
        return made

    def _fill(self, rows: Sequence[Sequence[QWidget]], wide: int, empty: str) -> None:
        grid = QGridLayout()
        grid.setColumnStretch(wide, 1)
        grid.setVerticalSpacing(3)
        for y, widgets in enumerate(rows or [[label(empty, "quiet")]]):
            for x, widget in enumerate(widgets):
                grid.addWidget(widget, y, x)
        self.setWidget(panel(column(grid, STRETCH), 8))

    def _name(self, text: str) -> QLabel:
        made = label(self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideMiddle, 170))
        made.setToolTip(tooltip(text))
        return made


class TerrainList(_ChoiceList):
    def show_matches(self, matches: list[Match], table: Mapping[str, Terrain], assets: Path) -> None:
        shown = [(match.ground, match.hexes) for match in matches], list(table)
        if shown == self._shown:
            return
        self._shown = shown

        def icon(terrain: Terrain) -> QIcon:
            return QIcon(QPixmap.fromImage(swatch(terrain, 2 * _ICON, assets)))

        icons = [icon(terrain) for terrain in table.values()]
        items = [(id, terrain.name or id) for id, terrain in table.items()]
        rows = []
        for ground, hexes, terrain, new in matches[:300]:
            choice = self._choice(ground.name, items, terrain.id)
            choice.setIconSize(QSize(_ICON - 4, _ICON - 4))
            for index, each in enumerate(icons):
                choice.setItemIcon(index, each)
            made = terrain if new else own(ground, table)
            if made.id not in table:
                choice.addItem(icon(made), f"New: {made.name}", OWN)
            if new:
                choice.setCurrentIndex(choice.count() - 1)
            count = label(f"{hexes:,}", "quiet")
            count.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            rows.append([_picture(ground.thumbnail), self._name(ground.name), count, choice])
        headings = [label(text, "quiet") for text in ("", "In the file", "Hexes", "Becomes")]
        self._fill([headings, *rows] if rows else [], 3, "The file names no terrain.")


class ColumnList(_ChoiceList):
    def show_roles(self, roles: Mapping[str, Role]) -> None:
        if list(roles) != self._shown:
            self._shown = list(roles)
            rows = [
                [self._name(name), self._choice(name, _ROLES.items(), role)] for name, role in roles.items()
            ]
            self._fill(rows, 1, "This key is prose, and has no columns.")


class ReportBox(QTreeWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Not carried over")
        self.setHeaderHidden(True)
        self.setFixedHeight(self.fontMetrics().lineSpacing() * 7 + 12)

    def show_report(self, report: Report) -> None:
        """A cause opens to show its cases."""
        self.clear()
        for cause, cases in (report or {"Everything is carried over.": []}).items():
            title = f"{cause} ({len(cases):,})" if len(cases) > 1 else ": ".join([cause, *cases])
            item = QTreeWidgetItem(self, [title])
            item.setToolTip(0, tooltip(title))
            more = [f"and {len(cases) - _MOST_CASES:,} more"] if len(cases) > _MOST_CASES else []
            for case in cases[:_MOST_CASES] + more if len(cases) > 1 else ():
                QTreeWidgetItem(item, [case]).setToolTip(0, tooltip(case))


def _picture(thumbnail: Thumbnail | None) -> QLabel:
    made = QLabel()
    if thumbnail and thumbnail.file.is_file():
        reader = QImageReader(str(thumbnail.file))
        if thumbnail.box:
            reader.setClipRect(QRect(*thumbnail.box))
        # A drawing could link to other files.
        if (
            reader.format().data() in (b"png", b"jpeg", b"gif", b"bmp")
            and not (image := reader.read()).isNull()
        ):
            made.setPixmap(QPixmap.fromImage(image.scaled(32, 32, Qt.AspectRatioMode.KeepAspectRatio)))
    return made
