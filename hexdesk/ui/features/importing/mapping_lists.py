"""The import dialog's lists: what each terrain becomes, and what each of a key's columns holds."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QIcon, QImageReader, QPixmap
from PySide6.QtWidgets import (
    QGridLayout,
    QLabel,
    QScrollArea,
    QWidget,
)

from hexdesk.files.importers.build_campaign import NEW_TERRAIN, TerrainMatch
from hexdesk.files.importers.common.map_draft import Role, Thumbnail
from hexdesk.files.importers.common.terrain_matching import custom_terrain
from hexdesk.model.terrain import Terrain
from hexdesk.render.core.symbols import swatch
from hexdesk.ui.widgets import STRETCH, DropDown, column, label, panel, plain_tooltip

_ROLE_TITLES: dict[Role, str] = {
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
_ICON_SIZE = 20
_NAME_WIDTH_IN_LETTERS = 20
_MAX_ROWS = 300


class _ChoiceList(QScrollArea):
    """A scrolling list of names, each with a drop-down. `choices` holds those that the GM has changed.

    Its rows are rebuilt only when the names change, so that the focus stays where it is.
    """

    def __init__(self, on_change: Callable[[], object]) -> None:
        super().__init__()
        self.setWidgetResizable(True)
        self.setFrameShape(QScrollArea.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.choices: dict[str, Any] = {}
        self._on_change = on_change
        self._shown: object = None

    def _make_drop_down(
        self,
        name: str,
        options: Sequence[tuple[Any, str]],
        value: Any,
        icons: Mapping[str, QIcon] | None = None,
    ) -> DropDown:
        def on_pick(value: Any) -> None:
            self.choices[name] = value
            self._on_change()

        drop_down = DropDown(name, on_pick, icons.__getitem__ if icons else None)
        drop_down.setToolTip("")  # the name is the file's, and stands beside it
        drop_down.setIconSize(QSize(_ICON_SIZE, _ICON_SIZE))
        drop_down.set_choices(options, value)
        return drop_down

    def _set_rows(self, rows: Sequence[Sequence[QWidget]], note: str) -> None:
        grid = QGridLayout()
        grid.setVerticalSpacing(3)
        grid.setHorizontalSpacing(10)
        for y, widgets in enumerate(rows):
            grid.setColumnStretch(len(widgets) - 1, 1)
            for x, widget in enumerate(widgets):
                grid.addWidget(widget, y, x)
        self.setWidget(panel(column(grid, label(note, "quiet", wrap=True), STRETCH), 8))

    def _name_label(self, text: str) -> QLabel:
        """A label that wraps a long name, and elides a very long one."""
        metrics, width = self.fontMetrics(), self.fontMetrics().averageCharWidth() * _NAME_WIDTH_IN_LETTERS
        words = metrics.elidedText(text, Qt.TextElideMode.ElideMiddle, 2 * width).split()
        name_label = label(
            " ".join(metrics.elidedText(w, Qt.TextElideMode.ElideMiddle, width) for w in words), wrap=True
        )
        name_label.setMinimumWidth(min(width, metrics.horizontalAdvance(name_label.text()) + 4))
        name_label.setToolTip(plain_tooltip(text))
        return name_label


class TerrainList(_ChoiceList):
    """The list that maps each of the file's terrains to one of Hexdesk's."""

    def show_matches(
        self, matches: list[TerrainMatch], terrains: Mapping[str, Terrain], assets: Path
    ) -> None:
        shown = [(match.source, match.hexes) for match in matches], list(terrains)
        if shown == self._shown:
            return
        self._shown = shown

        def icon(terrain: Terrain) -> QIcon:
            return QIcon(QPixmap.fromImage(swatch(terrain, 2 * _ICON_SIZE, assets)))

        icons = {id: icon(terrain) for id, terrain in terrains.items()}
        known = [(id, terrain.name or id) for id, terrain in terrains.items()]
        rows = []
        for source, hexes, terrain, is_new in matches[:_MAX_ROWS]:
            custom = terrain if is_new else custom_terrain(source, terrains)
            custom_title = "A new terrain" if custom.name == source.name else f"New: {custom.name}"
            options = known if custom.id in terrains else [*known, (NEW_TERRAIN, custom_title)]
            drop_down = self._make_drop_down(
                source.name,
                options,
                NEW_TERRAIN if is_new else terrain.id,
                icons | {NEW_TERRAIN: icon(custom)},
            )
            count = label(f"{hexes:,}", "quiet")
            count.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            rows.append([_thumbnail_label(source.thumbnail), self._name_label(source.name), count, drop_down])
        if not rows:
            self._set_rows([], "The file names no terrain.")
            return
        headings = [label(text, "quiet") for text in ("", "In the file", "Hexes", "Becomes")]
        unlisted = len(matches) - len(rows)
        self._set_rows(
            [headings, *rows], f"{unlisted:,} rarer ones are matched by their names." if unlisted else ""
        )


class ColumnList(_ChoiceList):
    """The list that says what each column of a hex key holds."""

    def show_roles(self, roles: Mapping[str, Role]) -> None:
        if list(roles) != self._shown:
            self._shown, options = list(roles), list(_ROLE_TITLES.items())
            rows = [
                [self._name_label(name), self._make_drop_down(name, options, role)]
                for name, role in roles.items()
            ]
            self._set_rows(rows, "" if rows else "This key is prose, and has no columns.")


def _thumbnail_label(thumbnail: Thumbnail | None) -> QLabel:
    widget = QLabel()
    if thumbnail and thumbnail.file.is_file():
        reader = QImageReader(str(thumbnail.file))
        if thumbnail.box:
            reader.setClipRect(QRect(*thumbnail.box))
        # Raster formats only, since an SVG could link to other files.
        if reader.format().data() in (b"png", b"jpeg", b"gif", b"bmp"):
            image = reader.read()
            if not image.isNull():
                widget.setPixmap(QPixmap.fromImage(image.scaled(32, 32, Qt.AspectRatioMode.KeepAspectRatio)))
    return widget
