"""Map symbols: the stock SVG drawings, recoloured for each style, and the GM's own images."""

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
from hexdesk.model.assets import MAX_IMAGE_PIXELS, asset_file
from hexdesk.model.cartography import NEW_MAP_STYLE, StyleName
from hexdesk.model.terrain import Terrain
from hexdesk.render.core.painted_swatches import SWATCH_SIDE, painted_swatch
from hexdesk.render.core.shapes import hex_polygon, pen, square
from hexdesk.render.core.sprites import draw_to_image, sprite
from hexdesk.render.core.style import MapStyle, style_of, with_opacity
from hexdesk.render.core.tile_cutting import TILE_SIDE, cut_tile

_LARGEST_SYMBOL = 1024


@dataclass(frozen=True, eq=False)
class Symbol:
    """A drawing for a terrain, a site or a mark: a stock SVG, or one of the GM's assets."""

    source: str | QImage  # an SVG's text

    @property
    def terrain_size(self) -> float:
        """Its side as a terrain symbol. Stock drawings fit in a hex, but an asset may fill its corners."""
        return ACROSS * (0.76 if isinstance(self.source, QImage) else 1)

    def draw(self, painter: QPainter, rect: QRectF) -> None:
        if isinstance(self.source, str):
            # The newest Qt would turn a drawing into pixels to fade it, even in a PDF.
            opacity = painter.opacity()
            painter.setOpacity(1)
            _faded_renderer(self.source, opacity).render(painter, rect)
            painter.setOpacity(opacity)
            return
        fitted = QRectF(
            QPointF(), self.source.size().toSizeF().scaled(rect.size(), Qt.AspectRatioMode.KeepAspectRatio)
        )
        fitted.moveCenter(rect.center())
        # QPainter's bilinear filter aliases when it shrinks an image a lot, so shrink it first.
        width = 2 * painter.deviceTransform().mapRect(fitted).width()
        smaller = self.source.scaledToWidth(
            max(1, min(round(width), self.source.width())), Qt.TransformationMode.SmoothTransformation
        )
        painter.drawImage(fitted, smaller)

    def image(self, pixels: int) -> QImage:
        """The symbol as a cached square sprite."""
        return sprite(self, pixels, pixels, lambda painter: self.draw(painter, QRectF(0, 0, pixels, pixels)))


@lru_cache(maxsize=512)
def _faded_renderer(svg: str, opacity: float) -> QSvgRenderer:
    svg = svg.replace("<svg ", '<svg fill-opacity="1" stroke-opacity="1" ', 1)
    faded = re.sub(r'(?<=-opacity=")[\d.]+', lambda match: str(float(match[0]) * opacity), svg)
    return QSvgRenderer(faded.encode())


@cache
def _stock_files(folder: str) -> dict[str, Path]:
    """The SVG files in a folder of the resources, by name."""
    return {file.stem: file for file in sorted((RESOURCES / folder).glob("*.svg"))}


@cache
def _stock_symbol(file: Path, style: MapStyle) -> Symbol:
    recoloured = re.sub(
        r"#[0-9a-f]{6}", lambda match: style.recolour(match[0]).name(), file.read_text("utf-8")
    )
    return Symbol(recoloured)


def read_image(file: Path) -> QImage:
    """Load an image file. The result is a null image if the file cannot be read as one."""
    QImageReader.setAllocationLimit(math.ceil(MAX_IMAGE_PIXELS * 4 / 2**20))
    reader = QImageReader(str(file))
    reader.setAutoTransform(True)
    return reader.read()


@lru_cache(maxsize=512)
def _load_asset_symbol(file: Path) -> Symbol | None:
    image = read_image(file)
    if image.isNull():
        return None
    if max(image.width(), image.height()) > _LARGEST_SYMBOL:
        fit, smooth = Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
        image = image.scaled(_LARGEST_SYMBOL, _LARGEST_SYMBOL, fit, smooth)
    return Symbol(image)


@lru_cache(maxsize=1024)
def _load_tile(assets: Path, name: str, flat: bool) -> Symbol | None:
    file = asset_file(assets, name)
    image = read_image(file) if file else QImage()
    return None if image.isNull() else Symbol(cut_tile(image, flat))


def tile_symbols(terrain: Terrain, assets: Path, layout: Layout) -> list[Symbol]:
    """Those of a terrain's tiles that can be read, each to be drawn in a square of `TILE_SIDE`."""
    return [tile for name in terrain.tiles if (tile := _load_tile(assets, name, layout.flat))]


def forget_asset_symbols() -> None:
    _load_tile.cache_clear()
    _load_asset_symbol.cache_clear()


def asset_symbol(assets: Path, name: str) -> Symbol | None:
    """The symbol for one of the GM's assets, or None if it is missing or unreadable."""
    file = asset_file(assets, name) if name else None
    return _load_asset_symbol(file) if file else None


@lru_cache(maxsize=256)
def _variants(base: str, style: MapStyle) -> tuple[Symbol, ...]:
    files = (file for name, file in _stock_files("terrain").items() if name.rpartition("-")[0] == base)
    return tuple(_stock_symbol(file, style) for file in files)


def terrain_symbols(terrain: Terrain, assets: Path, style: MapStyle) -> tuple[Symbol, ...]:
    """The variants of a terrain's symbol. Blank terrain has none, nor has one with tiles."""
    if terrain.tiles:
        return ()
    custom = asset_symbol(assets, terrain.image)
    return (custom,) if custom else _variants(terrain.drawn_as, style) or _variants(terrain.base, style)


def site_symbol(kind: str, style: MapStyle) -> Symbol:
    drawings = _stock_files("sites")
    return _stock_symbol(drawings.get(kind.lower(), drawings["landmark"]), style)


def ornament_symbol(name: str, style: MapStyle) -> Symbol:
    return _stock_symbol(_stock_files("ornaments")[name], style)


def mark_symbol(name: str, style: MapStyle) -> Symbol:
    return _stock_symbol(_stock_files("marks")[name], style)


def draw_swatch(
    painter: QPainter, rect: QRectF, terrain: Terrain, assets: Path, style: MapStyle, layout: Layout
) -> None:
    """Draw one hex, with a terrain's fill and symbol, in `rect`."""
    at = Hex(0, 0)
    x, y = layout.centre(at)
    zoom = rect.width() / (2 * RADIUS + 4)
    painter.save()
    painter.translate(rect.center())
    painter.scale(zoom, zoom)
    painter.translate(-x, -y)
    painter.setBrush(style.terrain_fill(terrain))
    painter.setPen(pen(with_opacity(style.ink, 0.55), 2.5))
    is_painted = style.painted and not terrain.has_own_art
    if is_painted:
        Symbol(painted_swatch(terrain, layout)).draw(painter, square(x, y, SWATCH_SIDE))
        painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawPolygon(hex_polygon(layout, at))
    if not is_painted and (symbols := terrain_symbols(terrain, assets, style)):
        symbols[0].draw(painter, square(x, y, symbols[0].terrain_size))
    if tiles := tile_symbols(terrain, assets, layout):
        tiles[0].draw(painter, square(x, y, TILE_SIDE))
    painter.restore()


def swatch(terrain: Terrain, pixels: int, assets: Path, map_style: StyleName = NEW_MAP_STYLE) -> QImage:
    """A hex of a terrain, for a map in this style. It is in colour even if the map is in ink."""
    style = style_of("painted" if map_style == "painted" else "atlas")
    rect, layout = QRectF(0, 0, pixels, pixels), Layout.of("flat", "even")
    return draw_to_image(
        pixels, pixels, lambda painter: draw_swatch(painter, rect, terrain, assets, style, layout)
    )


def site_icon(kind: str, pixels: int) -> QImage:
    return QImage(site_symbol(kind, style_of("atlas")).image(pixels))


def draw_mark(painter: QPainter, name: str, rect: QRectF) -> None:
    """Draws one of resources/marks: party, mount, vehicle, ship or compass."""
    mark_symbol(name, style_of("atlas")).draw(painter, rect)
