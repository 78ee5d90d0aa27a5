"""Icons of terrains, sites and drawings, drawn with the map's own symbols."""

from functools import lru_cache
from pathlib import Path

from PySide6.QtGui import QColor, QIcon, QImage, QPainter, QPixmap

from hexdesk.grid import Hex, Layout
from hexdesk.model.cartography import StyleName
from hexdesk.model.drawings import LINE_COLOURS, FreeLine, LineKind, LinePoint
from hexdesk.model.line_courses import course_of
from hexdesk.model.terrain import Terrain
from hexdesk.render.core import symbols
from hexdesk.render.core.sprites import draw_to_image
from hexdesk.render.core.style import style_of
from hexdesk.render.drawings import stock_symbol
from hexdesk.render.labels.links import link_symbol
from hexdesk.render.lines.free_lines import draw_line

_PIXELS = 96  # the palette's size at 200%


def terrain_icon(terrain: Terrain, assets: Path, map_style: StyleName) -> QIcon:
    return _untinted(symbols.swatch(terrain, _PIXELS, assets, map_style))


@lru_cache(maxsize=64)
def site_icon(kind: str) -> QIcon:
    return _untinted(symbols.site_icon(kind, _PIXELS))


@lru_cache(maxsize=4)
def link_icon(kind: str) -> QIcon:
    return _untinted(QImage(link_symbol(kind, style_of("atlas")).image(_PIXELS)))


@lru_cache(maxsize=64)
def symbol_icon(kind: str) -> QIcon:
    return _untinted(QImage(stock_symbol(kind, style_of("atlas")).image(_PIXELS)))


def image_icon(name: str, assets: Path) -> QIcon:
    symbol = symbols.asset_symbol(assets, name)
    return _untinted(QImage(symbol.image(_PIXELS))) if symbol else site_icon("landmark")


def line_icon(kind: LineKind) -> QIcon:
    """A sample on paper, so that it shows in the dark theme."""
    layout, style, at = Layout.of("flat", "even"), style_of("atlas"), Hex(0, 0)
    points = tuple(LinePoint(at=at, offset=offset) for offset in ((-33, 22), (-4, -6), (33, -22)))
    line = FreeLine(kind=kind, colour=LINE_COLOURS[kind], width=110, smooth=True, points=points)

    def draw(painter: QPainter) -> None:
        painter.fillRect(0, 0, _PIXELS, _PIXELS, QColor(style.paper))
        x, y = layout.centre(at)
        painter.translate(_PIXELS / 2 - x, _PIXELS / 2 - y)
        draw_line(painter, line, course_of(line, layout), style, 1, (x - 50, y - 50, x + 50, y + 50))

    return _untinted(draw_to_image(_PIXELS, _PIXELS, draw))


def _untinted(image: QImage) -> QIcon:
    """An icon that keeps its colours when selected. Qt would otherwise tint it."""
    pixmap = QPixmap.fromImage(image)
    icon = QIcon(pixmap)
    icon.addPixmap(pixmap, QIcon.Mode.Selected)
    return icon
