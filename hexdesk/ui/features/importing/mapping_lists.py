"""The import dialog's lists: what each terrain becomes, and what each of a key's columns holds."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QIcon, QImageReader, QPixmap
from PySide6.QtWidgets import QLabel

from hexdesk.files.importers.build_campaign import NEW_TERRAIN, TerrainMatch
from hexdesk.files.importers.common.map_draft import Role, Thumbnail
from hexdesk.files.importers.common.terrain_matching import custom_terrain
from hexdesk.model.terrain import Terrain
from hexdesk.render.core.symbols import swatch
from hexdesk.ui.widgets import DropDown, label
from hexdesk.ui.widgets.choice_list import ICON_SIZE, ChoiceList

KEY_ROLE_TITLES: dict[Role, str] = {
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
_MAX_ROWS = 300


class TerrainList(ChoiceList):
    """The list that maps each of the file's terrains to one of Hexdesk's."""

    def show_matches(
        self, matches: list[TerrainMatch], terrains: Mapping[str, Terrain], assets: Path
    ) -> None:
        shown = [(match.source, match.hexes) for match in matches], list(terrains)
        if shown == self._shown:
            return
        self._shown = shown

        def icon(terrain: Terrain) -> QIcon:
            return QIcon(QPixmap.fromImage(swatch(terrain, 2 * ICON_SIZE, assets)))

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


def chosen_lines(choice_list: ChoiceList) -> list[str]:
    """A line for each row that the GM has changed, such as "goo: Desert"."""
    drop_downs: Iterable[DropDown] = choice_list.findChildren(DropDown)
    texts = {each.accessibleName(): each.currentText() for each in drop_downs}
    return [f"{name}: {texts[name]}" for name in choice_list.choices if name in texts]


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
