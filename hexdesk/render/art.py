"""Symbols: the stock drawings in each style's inks, and the GM's own images."""

import math
import re
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QImage, QImageReader, QPainter
from PySide6.QtSvg import QSvgRenderer

from hexdesk.bundled import RESOURCES
from hexdesk.grid import ACROSS, RADIUS, Hex, Layout
from hexdesk.model.assets import LARGEST_IMAGE, asset_file
from hexdesk.model.terrain import Terrain
from hexdesk.render.shapes import hex_polygon, pen, square
from hexdesk.render.sprites import drawn, sprite
from hexdesk.render.style import Inks, faded, inks_of

_LARGEST_SYMBOL = 1024


@dataclass(frozen=True, eq=False)
class Symbol:
    source: QSvgRenderer | QImage

    @property
    def terrain_size(self) -> float:
        """Stock drawings keep within a hex; the GM's own may fill their corners."""
        return ACROSS * (0.76 if isinstance(self.source, QImage) else 1)

    def draw(self, painter: QPainter, rect: QRectF) -> None:
        if isinstance(self.source, QSvgRenderer):
            self.source.render(painter, rect)
            return
        fitted = QRectF(
            QPointF(), self.source.size().toSizeF().scaled(rect.size(), Qt.AspectRatioMode.KeepAspectRatio)
        )
        fitted.moveCenter(rect.center())
        # Painters sample only four pixels, which makes a much reduced image sparkle.
        width = 2 * painter.deviceTransform().mapRect(fitted).width()
        smaller = self.source.scaledToWidth(
            max(1, min(round(width), self.source.width())), Qt.TransformationMode.SmoothTransformation
        )
        painter.drawImage(fitted, smaller)

    def image(self, pixels: int) -> QImage:
        return sprite(self, pixels, pixels, lambda painter: self.draw(painter, QRectF(0, 0, pixels, pixels)))


@cache
def _drawings(folder: str) -> dict[str, Path]:
    return {file.stem: file for file in sorted((RESOURCES / folder).glob("*.svg"))}


@cache
def _stock(file: Path, inks: Inks) -> Symbol:
    inked = re.sub(r"#[0-9a-f]{6}", lambda match: inks.tone(match[0]).name(), file.read_text("utf-8"))
    return Symbol(QSvgRenderer(inked.encode()))


def read_image(file: Path) -> QImage:
    """A null image if the file is not one."""
    QImageReader.setAllocationLimit(math.ceil(LARGEST_IMAGE * 4 / 2**20))
    reader = QImageReader(str(file))
    reader.setAutoTransform(True)
    return reader.read()


@lru_cache(maxsize=512)
def _own(file: Path) -> Symbol | None:
    image = read_image(file)
    if image.isNull():
        return None
    if max(image.width(), image.height()) > _LARGEST_SYMBOL:
        fit, smooth = Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
        image = image.scaled(_LARGEST_SYMBOL, _LARGEST_SYMBOL, fit, smooth)
    return Symbol(image)


def forget_own_symbols() -> None:
    _own.cache_clear()


def own_symbol(assets: Path, name: str) -> Symbol | None:
    file = asset_file(assets, name) if name else None
    return _own(file) if file else None


@lru_cache(maxsize=256)
def _variants(base: str, inks: Inks) -> tuple[Symbol, ...]:
    files = (file for name, file in _drawings("terrain").items() if name.rpartition("-")[0] == base)
    return tuple(_stock(file, inks) for file in files)


def terrain_symbols(terrain: Terrain, assets: Path, inks: Inks) -> tuple[Symbol, ...]:
    """A terrain's variants; none for blank ground."""
    own = own_symbol(assets, terrain.image)
    return (own,) if own else _variants(terrain.base, inks)


def site_symbol(kind: str, inks: Inks) -> Symbol:
    drawings = _drawings("sites")
    return _stock(drawings.get(kind.lower(), drawings["landmark"]), inks)


def mark_symbol(name: str, inks: Inks) -> Symbol:
    return _stock(_drawings("marks")[name], inks)


def draw_swatch(
    painter: QPainter, rect: QRectF, terrain: Terrain, assets: Path, inks: Inks, layout: Layout
) -> None:
    at = Hex(0, 0)
    x, y = layout.centre(at)
    zoom = rect.width() / (2 * RADIUS + 4)
    painter.save()
    painter.translate(rect.center())
    painter.scale(zoom, zoom)
    painter.translate(-x, -y)
    painter.setBrush((inks.water if terrain.water else inks.ground)(terrain.colour))
    painter.setPen(pen(faded(inks.ink, 0.55), 2.5))
    painter.drawPolygon(hex_polygon(layout, at))
    for symbol in terrain_symbols(terrain, assets, inks)[:1]:
        symbol.draw(painter, square(x, y, symbol.terrain_size))
    painter.restore()


def swatch(terrain: Terrain, pixels: int, assets: Path) -> QImage:
    """A hex with a terrain's fill and symbol."""
    rect, inks, layout = QRectF(0, 0, pixels, pixels), inks_of("atlas"), Layout.of("flat", "even")
    return drawn(pixels, pixels, lambda painter: draw_swatch(painter, rect, terrain, assets, inks, layout))


def site_icon(kind: str, pixels: int) -> QImage:
    return QImage(site_symbol(kind, inks_of("atlas")).image(pixels))


def draw_mark(painter: QPainter, name: str, rect: QRectF) -> None:
    """Draws one of resources/marks: party, mount, vehicle, ship or compass."""
    mark_symbol(name, inks_of("atlas")).draw(painter, rect)
