"""Paints the underlay: a scanned map that the GM traces."""

import math
from functools import lru_cache
from pathlib import Path

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter

from hexdesk.grid import Hex
from hexdesk.model.assets import asset_file
from hexdesk.render.core.snapshot import MapSnapshot
from hexdesk.render.core.symbols import read_image


@lru_cache(maxsize=1)
def _load_scan(file: Path) -> QImage:
    image, formats = read_image(file), QImage.Format
    image.convertTo(formats.Format_ARGB32_Premultiplied if image.hasAlphaChannel() else formats.Format_RGB32)
    return image


@lru_cache(maxsize=3)
def _halved(file: Path, times: int) -> QImage:
    """The scan with its size halved this many times, as a mipmap level."""
    image = _load_scan(file)
    width, height = max(1, image.width() >> times), max(1, image.height() >> times)
    return image.scaled(width, height, mode=Qt.TransformationMode.SmoothTransformation)


def forget_scans() -> None:
    _load_scan.cache_clear()
    _halved.cache_clear()


def paint_underlay(painter: QPainter, snapshot: MapSnapshot) -> None:
    underlay = snapshot.hex_map.underlay
    if not underlay or not snapshot.shows("underlay"):
        return
    file = asset_file(snapshot.assets, underlay.image)
    if not file or _load_scan(file).isNull():
        return
    reduction = -math.log2(underlay.scale) - math.log2(painter.transform().m11())
    x, y = snapshot.hex_map.layout.centre(Hex(0, 0))
    painter.save()
    painter.setOpacity(underlay.opacity / 100)
    painter.translate(x + underlay.x, y + underlay.y)
    painter.rotate(underlay.angle)
    painter.scale(underlay.scale, underlay.scale)
    painter.drawImage(QRectF(_load_scan(file).rect()), _halved(file, max(0, math.floor(reduction))))
    painter.restore()
