"""The mark on each hex that has a child map. It is on the GM's screen only."""

import math

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPolygonF

from hexdesk.grid import ACROSS, Hex, Layout, Point
from hexdesk.model.map import Map
from hexdesk.model.map_nesting import children_by_hex
from hexdesk.render.core.shapes import pen
from hexdesk.render.core.style import style_of
from hexdesk.ui.canvas.view import MapView
from hexdesk.ui.core.session import Session
from hexdesk.ui.core.tool import Pointer

_OFFSET = (-36, 8)  # from the hex's centre: clear of a site, its name and the marks for notes
_RADIUS, _LEAST_PIXELS = 12.0, 7.0
_SHOWN_FROM = 16.0  # pixels a hex


def show_child_marks(session: Session, view: MapView) -> None:
    """Adds the overlay that draws the marks."""

    def paint(painter: QPainter, exposed: QRectF, scale: float) -> None:
        hex_map, radius = session.hex_map, _radius(scale)
        near = exposed.adjusted(-2 * radius, -2 * radius, 2 * radius, 2 * radius)
        for at in children_by_hex(session.campaign, hex_map) if radius else ():
            if near.contains(*(point := _mark_point(hex_map.layout, at))):
                _draw_mark(painter, hex_map, point, radius)

    overlay = view.add_overlay(paint, z=70)
    shown: set[Hex] = set()

    def follow() -> None:
        nonlocal shown
        if (now := set(children_by_hex(session.campaign, session.hex_map))) != shown:
            shown = now
            overlay.update()

    session.changed.connect(follow)


def children_at(session: Session, at: Hex) -> list[Map]:
    """The maps that show this hex of the map in view."""
    return children_by_hex(session.campaign, session.hex_map).get(at, [])


def is_on_mark(session: Session, pointer: Pointer) -> bool:
    point = _mark_point(session.hex_map.layout, pointer.hex)
    near = math.dist(point, (pointer.x, pointer.y)) < _radius(pointer.scale)
    return near and bool(children_at(session, pointer.hex))


def _radius(scale: float) -> float:
    """In scene units; 0 when the map is too far out for marks."""
    return max(_RADIUS, _LEAST_PIXELS / scale) if scale * ACROSS >= _SHOWN_FROM else 0


def _mark_point(layout: Layout, at: Hex) -> Point:
    x, y = layout.centre(at)
    return x + _OFFSET[0], y + _OFFSET[1]


def _draw_mark(painter: QPainter, hex_map: Map, point: Point, radius: float) -> None:
    """A disc with three small hexes on it."""
    layout, style = hex_map.layout, style_of(hex_map.look.style)
    corner = layout.corner(Hex(0, 0), 0)
    painter.save()
    painter.translate(*point)
    painter.setPen(pen(style.ink, radius / 9))
    painter.setBrush(QColor(style.paper))
    painter.drawEllipse(QPointF(), radius, radius)
    painter.scale(radius / 135, radius / 135)
    painter.translate(-QPointF(*layout.position(corner)))
    painter.setPen(pen(style.paper, 20))
    painter.setBrush(QColor(style.ink))
    for at in layout.hexes_at(corner):
        painter.drawPolygon(QPolygonF([QPointF(*each) for each in layout.outline(at)]))
    painter.restore()
