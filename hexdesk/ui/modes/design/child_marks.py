"""The mark on a hex that has a child map, and the border round several. They are on the GM's screen only."""

import math

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPolygonF

from hexdesk.grid import ACROSS, Hex, Layout, Point
from hexdesk.identity_cache import identity_cache
from hexdesk.model.map import Map
from hexdesk.model.map_nesting import children_by_hex
from hexdesk.model.map_tree import children
from hexdesk.render.core.shapes import pen, polylines
from hexdesk.render.core.style import style_of
from hexdesk.ui.canvas.view import MapView
from hexdesk.ui.core.session import Session
from hexdesk.ui.core.tool import Pointer

_OFFSET = (-39, 6)  # from the hex's centre: clear of a site, its name and the marks for notes
_RADIUS, _MIN_PIXELS = 11.0, 6.0
_SHOWN_FROM = 16.0  # pixels a hex


def show_child_marks(session: Session, view: MapView) -> None:
    """Adds the overlay that draws the marks."""
    shown: set[tuple[Hex, ...]] = set()

    def paint(painter: QPainter, exposed: QRectF, scale: float) -> None:
        hex_map, radius = session.hex_map, _radius(scale)
        near = exposed.adjusted(-2 * radius, -2 * radius, 2 * radius, 2 * radius)
        for hexes in shown:
            if len(hexes) > 1:
                border = pen(style_of(hex_map.look.style).ink, 1.5 / scale)
                border.setStyle(Qt.PenStyle.DotLine)
                painter.strokePath(_border(hexes, hex_map.layout), border)
            if radius and near.contains(*(point := _mark_point(hex_map.layout, _marked_hex(hexes)))):
                _draw_mark(painter, hex_map, point, radius)

    overlay = view.add_overlay(paint, z=70)

    def follow() -> None:
        nonlocal shown
        parents = (child.parent for child in children(session.campaign, session.hex_map))
        if (now := {parent.hexes for parent in parents if parent and parent.hexes}) != shown:
            shown = now
            overlay.update()

    session.changed.connect(follow)


def children_at(session: Session, at: Hex) -> list[Map]:
    """The maps that show this hex of the map in view."""
    return children_by_hex(session.campaign, session.hex_map).get(at, [])


def is_on_mark(session: Session, pointer: Pointer) -> bool:
    point = _mark_point(session.hex_map.layout, pointer.hex)
    near = math.dist(point, (pointer.x, pointer.y)) < _radius(pointer.scale)
    shown = (child.parent.hexes for child in children_at(session, pointer.hex) if child.parent)
    return near and pointer.hex in map(_marked_hex, shown)


def _marked_hex(hexes: tuple[Hex, ...]) -> Hex:
    """One mark stands for all the hexes of a child, or a large one would bury the map in marks."""
    return hexes[len(hexes) // 2]


@identity_cache(256)
def _border(hexes: tuple[Hex, ...], layout: Layout) -> QPainterPath:
    inside = set(hexes)
    sides = [layout.side(other, at) for at in hexes for other in layout.neighbours(at) if other not in inside]
    return polylines(np.multiply(sides, layout.unit))


def _radius(scale: float) -> float:
    """In scene units; 0 when the map is too far out for marks."""
    return max(_RADIUS, _MIN_PIXELS / scale) if scale * ACROSS >= _SHOWN_FROM else 0


def _mark_point(layout: Layout, at: Hex) -> Point:
    x, y = layout.centre(at)
    return x + _OFFSET[0], y + _OFFSET[1]


def _draw_mark(painter: QPainter, hex_map: Map, point: Point, radius: float) -> None:
    """Three small hexes that meet at `point`, with a halo."""
    layout, style = hex_map.layout, style_of(hex_map.look.style)
    corner = layout.corner(Hex(0, 0), 0)
    painter.save()
    painter.translate(*point)
    painter.scale(radius / ACROSS, radius / ACROSS)
    painter.translate(-QPointF(*layout.position(corner)))
    painter.setBrush(QColor(style.paper))
    for outline in (pen(style.paper, 44), pen(style.ink, 15)):
        painter.setPen(outline)
        for at in layout.hexes_at(corner):
            painter.drawPolygon(QPolygonF([QPointF(*each) for each in layout.outline(at)]))
    painter.restore()
