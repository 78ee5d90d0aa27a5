"""The map's own art, as icons."""

from functools import lru_cache
from pathlib import Path

from PySide6.QtGui import QIcon, QImage, QPixmap

from hexdesk.model.terrain import Terrain
from hexdesk.render import art

_PIXELS = 96  # the palette's size at 200%


def terrain_icon(terrain: Terrain, assets: Path) -> QIcon:
    return _untinted(art.swatch(terrain, _PIXELS, assets))


@lru_cache(maxsize=64)
def site_icon(kind: str) -> QIcon:
    return _untinted(art.site_icon(kind, _PIXELS))


def _untinted(image: QImage) -> QIcon:
    """Qt would tint a selected one, and so falsify its colours."""
    icon = QIcon(picture := QPixmap.fromImage(image))
    icon.addPixmap(picture, QIcon.Mode.Selected)
    return icon
