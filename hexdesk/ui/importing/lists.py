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

from hexdesk.files.importers.assemble import OWN, Match
from hexdesk.files.importers.draft import Role, Thumbnail
from hexdesk.files.importers.terrains import own
from hexdesk.model.terrain import Terrain
from hexdesk.render.art import swatch
from hexdesk.ui.widgets import STRETCH, Chooser, column, label, panel, tooltip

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
_ICON = 20
_NAME_LETTERS = 20
_MOST_ROWS = 300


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

    def _chooser(
        self,
        name: str,
        options: Sequence[tuple[Any, str]],
        value: Any,
        icons: Mapping[str, QIcon] | None = None,
    ) -> Chooser:
        def picked(value: Any) -> None:
            self.choices[name] = value
            self._changed()

        made = Chooser(name, picked, icons.__getitem__ if icons else None)
        made.setToolTip("")  # the name is the file's, and stands beside it
        made.setIconSize(QSize(_ICON, _ICON))
        made.offer(options, value)
        return made

    def _fill(self, rows: Sequence[Sequence[QWidget]], note: str) -> None:
        grid = QGridLayout()
        grid.setVerticalSpacing(3)
        grid.setHorizontalSpacing(10)
        for y, widgets in enumerate(rows):
            grid.setColumnStretch(len(widgets) - 1, 1)
            for x, widget in enumerate(widgets):
                grid.addWidget(widget, y, x)
        self.setWidget(panel(column(grid, label(note, "quiet", wrap=True), STRETCH), 8))

    def _name(self, text: str) -> QLabel:
        """A long one wraps."""
        metrics, width = self.fontMetrics(), self.fontMetrics().averageCharWidth() * _NAME_LETTERS
        words = metrics.elidedText(text, Qt.TextElideMode.ElideMiddle, 2 * width).split()
        made = label(
            " ".join(metrics.elidedText(w, Qt.TextElideMode.ElideMiddle, width) for w in words), wrap=True
        )
        made.setMinimumWidth(min(width, metrics.horizontalAdvance(made.text()) + 4))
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

        icons = {id: icon(terrain) for id, terrain in table.items()}
        known = [(id, terrain.name or id) for id, terrain in table.items()]
        rows = []
        for ground, hexes, terrain, new in matches[:_MOST_ROWS]:
            made = terrain if new else own(ground, table)
            called = "A new terrain" if made.name == ground.name else f"New: {made.name}"
            options = known if made.id in table else [*known, (OWN, called)]
            chooser = self._chooser(
                ground.name, options, OWN if new else terrain.id, icons | {OWN: icon(made)}
            )
            count = label(f"{hexes:,}", "quiet")
            count.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            rows.append([_picture(ground.thumbnail), self._name(ground.name), count, chooser])
        if not rows:
            self._fill([], "The file names no terrain.")
            return
        headings = [label(text, "quiet") for text in ("", "In the file", "Hexes", "Becomes")]
        rest = len(matches) - len(rows)
        self._fill([headings, *rows], f"{rest:,} rarer ones are matched by their names." if rest else "")


class ColumnList(_ChoiceList):
    def show_roles(self, roles: Mapping[str, Role]) -> None:
        if list(roles) != self._shown:
            self._shown, options = list(roles), list(_ROLES.items())
            rows = [[self._name(name), self._chooser(name, options, role)] for name, role in roles.items()]
            self._fill(rows, "" if rows else "This key is prose, and has no columns.")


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
