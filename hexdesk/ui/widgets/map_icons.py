"""Icons of terrains and sites, drawn with the map's own symbols."""

from functools import lru_cache
from pathlib import Path

from PySide6.QtGui import QIcon, QImage, QPixmap

from hexdesk.model.terrain import Terrain
from hexdesk.render.core import symbols
from hexdesk.render.core.style import style_of
from hexdesk.render.labels.links import link_symbol

_PIXELS = 96  # the palette's size at 200%


def terrain_icon(terrain: Terrain, assets: Path) -> QIcon:
    return _untinted(symbols.swatch(terrain, _PIXELS, assets))


@lru_cache(maxsize=64)
def site_icon(kind: str) -> QIcon:
    return _untinted(symbols.site_icon(kind, _PIXELS))


@lru_cache(maxsize=4)
def link_icon(kind: str) -> QIcon:
    return _untinted(QImage(link_symbol(kind, style_of("atlas")).image(_PIXELS)))


def _untinted(image: QImage) -> QIcon:
    """An icon that keeps its colours when selected. Qt would otherwise tint it."""
    pixmap = QPixmap.fromImage(image)
    icon = QIcon(pixmap)
    icon.addPixmap(pixmap, QIcon.Mode.Selected)
    return icon
