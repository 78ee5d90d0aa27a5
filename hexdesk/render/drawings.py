"""Paints the drawings layer: free lines, and free symbols over them."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from PySide6.QtGui import QPainter

from hexdesk.grid import ACROSS, Layout, Point
from hexdesk.identity_cache import not_in_both
from hexdesk.model.drawing_boxes import BADGE_SIZE, line_boxes, line_reach, symbol_boxes, touching
from hexdesk.model.drawings import ORNAMENTS, FreeSymbol, point_of
from hexdesk.model.line_courses import course_of
from hexdesk.model.map import Map
from hexdesk.render.core.context import PaintContext, SymbolPainter
from hexdesk.render.core.shapes import Floats, boxes_around, square
from hexdesk.render.core.style import MapStyle
from hexdesk.render.core.symbols import Symbol, asset_symbol, mark_symbol, ornament_symbol, site_symbol
from hexdesk.render.lines.free_lines import draw_line

_SMALLEST_SYMBOL = 3  # pixels
_LARGEST_SPRITE = 512  # device pixels; a larger symbol is drawn afresh
_BADGES_FROM = 20  # pixels a hex
_DASH_REACH = 4  # times a line's reach: a dash that starts so far outside a tile may end in it
_POINTS_PER_BOX = 8


def symbol_of(symbol: FreeSymbol, assets: Path, style: MapStyle) -> Symbol:
    """Its image, or its stock drawing if it has none or that is missing."""
    return asset_symbol(assets, symbol.image) or stock_symbol(symbol.kind, style)


def stock_symbol(kind: str, style: MapStyle) -> Symbol:
    if kind == "compass":
        return mark_symbol(kind, style)
    return ornament_symbol(kind, style) if kind in ORNAMENTS else site_symbol(kind, style)


def draw_symbol(
    painter: QPainter, layout: Layout, symbol: FreeSymbol, art: Symbol, density: float = 0
) -> None:
    """Given the device's pixels for each scene unit, a small symbol is copied from a sprite."""
    painter.save()
    painter.translate(*point_of(layout, symbol))
    painter.rotate(symbol.angle)
    painter.scale(-1 if symbol.flipped else 1, 1)
    pixels = symbol.size * density
    if 0 < pixels <= _LARGEST_SPRITE:
        # Sizes go by half octaves, so that symbols of many sizes share their sprites.
        side = round(2 ** (np.ceil(2 * np.log2(pixels) + 0.5) / 2))
        painter.drawImage(square(0, 0, symbol.size), art.image(side))
    elif isinstance(painter, SymbolPainter):
        painter.place(art, square(0, 0, symbol.size))
    else:
        art.draw(painter, square(0, 0, symbol.size))
    painter.restore()


def paint_drawings(context: PaintContext) -> None:
    hex_map, layout, painter, style = context.hex_map, context.layout, context.painter, context.style
    if not (hex_map.lines or hex_map.symbols):
        return
    box = context.box(2 * context.pixel)
    secrets: list[Point] = []
    for line in touching(hex_map.lines, line_boxes(hex_map.lines, layout), box):
        course, reach = course_of(line, layout), _DASH_REACH * line_reach(line) + 2 * context.pixel
        draw_line(painter, line, course, style, context.scale, context.box(reach))
        if line.secret:
            secrets.append(tuple(course.points[len(course.points) // 2]))
    near = touching(hex_map.symbols, symbol_boxes(hex_map.symbols, layout), box)
    shown = [symbol for symbol in near if symbol.size * context.scale >= _SMALLEST_SYMBOL]
    for symbol in sorted(shown, key=lambda each: point_of(layout, each)[1] + each.size / 2):  # back to front
        art = symbol_of(symbol, context.snapshot.assets, style)
        draw_symbol(painter, layout, symbol, art, context.density if context.raster else 0)
        if symbol.secret:
            x, y = point_of(layout, symbol)
            secrets.append((x + 0.3 * symbol.size, y - 0.3 * symbol.size))
    if context.scale * ACROSS >= _BADGES_FROM:
        for x, y in secrets:
            mark_symbol("secret", style).draw(painter, square(x, y, BADGE_SIZE))


def changed_drawing_boxes(old: Map, new: Map) -> Iterator[Floats]:
    """Boxes round the drawings that only one of two versions of a map has."""
    layout = new.layout
    if old.symbols is not new.symbols:
        yield symbol_boxes(not_in_both(old.symbols, new.symbols), layout)
    if old.lines is not new.lines:
        for line in not_in_both(old.lines, new.lines):
            points = course_of(line, layout).points
            yield boxes_around(points[::_POINTS_PER_BOX], line_reach(line) + ACROSS * 1.2)
