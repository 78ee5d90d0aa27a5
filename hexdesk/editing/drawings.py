"""Places, moves, finds and cuts free symbols and free lines."""

import math
from collections.abc import Callable, Iterable, Iterator

import numpy as np
from msgspec.structs import replace

from hexdesk.editing.line_tracing import nearest_hex
from hexdesk.grid import Hex, HexRect, Layout, Point
from hexdesk.identity_cache import identity_cache
from hexdesk.model.drawing_boxes import line_boxes, symbol_boxes, touching
from hexdesk.model.drawings import SYMBOL_SIZES, Drawing, FreeLine, FreeSymbol, LinePoint, point_of
from hexdesk.model.line_courses import corners_of, course_hexes, course_of, line_point, pieces_of
from hexdesk.model.map import Map

_SYMBOL_RADIUS = 0.38  # of its size: where a click hits it


def point_on_map(hex_rect: HexRect, point: Point) -> LinePoint:
    """A point of the scene, or as near as the map allows."""
    return line_point(hex_rect.layout, nearest_hex(hex_rect, hex_rect.layout.hex_at(*point)), point)


def symbol_at(hex_rect: HexRect, symbol: FreeSymbol, point: Point) -> FreeSymbol:
    place = point_on_map(hex_rect, point)
    return replace(symbol, at=place.at, offset=place.offset)


def line_through(hex_rect: HexRect, line: FreeLine, points: Iterable[Point]) -> FreeLine:
    return replace(line, points=tuple(point_on_map(hex_rect, point) for point in points))


def moved_by(hex_rect: HexRect, drawing: Drawing, dx: float, dy: float) -> Drawing:
    if isinstance(drawing, FreeSymbol):
        x, y = point_of(hex_rect.layout, drawing)
        return symbol_at(hex_rect, drawing, (x + dx, y + dy))
    return line_through(
        hex_rect, drawing, (corners_of(drawing, hex_rect.layout) + np.array((dx, dy))).tolist()
    )


def handle_of(layout: Layout, symbol: FreeSymbol) -> Point:
    """The point above a symbol by which it is sized and turned."""
    (x, y), angle = point_of(layout, symbol), math.radians(symbol.angle)
    return x + math.sin(angle) * symbol.size / 2, y - math.cos(angle) * symbol.size / 2


def with_handle_at(layout: Layout, symbol: FreeSymbol, point: Point, angle_step: int = 1) -> FreeSymbol:
    x, y = point_of(layout, symbol)
    size = min(max(round(2 * math.dist((x, y), point)), SYMBOL_SIZES[0]), SYMBOL_SIZES[1])
    angle = math.degrees(math.atan2(point[0] - x, y - point[1]))
    return replace(symbol, size=size, angle=round(angle / angle_step) * angle_step)


def drawings_at(hex_map: Map, point: Point, reach: float) -> list[Drawing]:
    """The drawings at a point of the scene: symbols, the nearest first, and then lines."""
    layout, (x, y) = hex_map.layout, point
    box = x - reach, y - reach, x + reach, y + reach

    def distance(symbol: FreeSymbol) -> float:
        return math.dist(point_of(layout, symbol), point)

    near = touching(hex_map.symbols, symbol_boxes(hex_map.symbols, layout), box)
    symbols = [
        each for each in reversed(near) if distance(each) <= max(reach / 2, _SYMBOL_RADIUS * each.size)
    ]
    lines = [
        line
        for line in reversed(touching(hex_map.lines, line_boxes(hex_map.lines, layout), box))
        if np.hypot(*(course_of(line, layout).points - point).T).min() <= reach
    ]
    return [*sorted(symbols, key=distance), *lines]


def lines_within(hex_map: Map, is_kept: Callable[[Hex], bool]) -> tuple[FreeLine, ...]:
    """The parts of a map's free lines in some of its hexes. A line that is kept whole is the same object."""
    return tuple(piece for line in hex_map.lines for piece in _pieces(hex_map.hex_rect, line, is_kept))


@identity_cache(4096)
def _hexes_on_map(line: FreeLine, hex_rect: HexRect) -> tuple[list[Hex], set[Hex]]:
    """The hexes of its course, and all that it needs. A curve off the map goes with the nearest hex."""
    hexes = [nearest_hex(hex_rect, at) for at in course_hexes(line, hex_rect.layout)]
    return hexes, {*hexes, *(point.at for point in line.points)}


def _pieces(hex_rect: HexRect, line: FreeLine, is_kept: Callable[[Hex], bool]) -> Iterator[FreeLine]:
    hexes, distinct = _hexes_on_map(line, hex_rect)
    if all(map(is_kept, distinct)):
        yield line
        return
    for piece in pieces_of(line, hex_rect.layout, list(map(is_kept, hexes))):
        if all(point.at in hex_rect and is_kept(point.at) for point in piece.points):
            yield piece
            continue
        layout = hex_rect.layout
        points = ((nearest_hex(hex_rect, each.at), point_of(layout, each)) for each in piece.points)
        kept = tuple(line_point(layout, at, point) for at, point in points if is_kept(at))
        if len(kept) > 1:
            yield replace(piece, points=kept)


def with_hexes_moved(line: FreeLine, target_of: Callable[[Hex], Hex]) -> FreeLine:
    return replace(line, points=tuple(replace(point, at=target_of(point.at)) for point in line.points))
