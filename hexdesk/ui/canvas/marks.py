"""Draws previews, handles and selections over the map. Widths are in screen pixels at any zoom."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath

from hexdesk.editing.add_change_remove import Thing
from hexdesk.editing.crossings import slots_at
from hexdesk.editing.hit_testing import label_point, label_size, middle_of
from hexdesk.editing.line_draft import LineDraft
from hexdesk.editing.line_tracing import Run
from hexdesk.editing.lines import MapLine, filter_run, nodes_of, step_hexes
from hexdesk.grid import ACROSS, Hex, HexRect, Layout, Node, Point
from hexdesk.identity_cache import identity_cache
from hexdesk.model.cartography import Label, Region
from hexdesk.model.drawings import FreeLine, FreeSymbol
from hexdesk.model.features import Cliff, Crossing, Path, River, Site
from hexdesk.model.map import Map
from hexdesk.render.core.shapes import outline_path, pen, polygon, scene_rect_of, smooth_path, square
from hexdesk.render.core.style import with_opacity
from hexdesk.ui.canvas.drawing_marks import outline_of

ACCENT = "#1668dc"
WARNING = "#d0342c"
_LINE_OUTLINE_RADIUS = 0.22 * ACROSS
_LINE_COLOURS = {Path: "#8a5426", River: "#2f7fb5", Cliff: "#4d3626"}


def polyline(points: Sequence[Point]) -> QPainterPath:
    path = QPainterPath()
    path.addPolygon(polygon(points))
    return path


def draw_outline(
    painter: QPainter, scale: float, path: QPainterPath, colour: str = ACCENT, fill: QColor | None = None
) -> None:
    """Strokes a path over a wider white line, so that it shows on any terrain."""
    if fill is not None:
        painter.fillPath(path, fill)
    painter.strokePath(path, pen(with_opacity("#ffffff", 0.85), 4 / scale))
    painter.strokePath(path, pen(colour, 2 / scale))


def draw_hexes(
    painter: QPainter, scale: float, layout: Layout, covered: Iterable[Hex], fill: QColor | None = None
) -> None:
    if listed := list(covered):
        draw_outline(painter, scale, outline_path(layout, listed), fill=fill)


def draw_ring(painter: QPainter, scale: float, middle: Point, radius: float, colour: str = ACCENT) -> None:
    path = QPainterPath()
    path.addEllipse(QPointF(*middle), radius, radius)
    draw_outline(painter, scale, path, colour)


def draw_handle(painter: QPainter, scale: float, point: Point, end: bool = False) -> None:
    """Draws a square for an end, which lengthens a line, or a dot for a node that bends it."""
    painter.setPen(pen(ACCENT, 1.5 / scale))
    painter.setBrush(QColor("#ffffff"))
    if end:
        painter.drawRect(square(*point, 10 / scale))
    else:
        painter.drawEllipse(square(*point, 6 / scale))


def draw_handles(painter: QPainter, scale: float, layout: Layout, run: Sequence[Node]) -> None:
    if scale * ACROSS > 22:
        visible = visible_rect(painter)
        for point in map(layout.position, run[1:-1]):
            if visible.contains(*point):
                draw_handle(painter, scale, point)
    for node in (run[0], run[-1]):
        draw_handle(painter, scale, layout.position(node), end=True)


def _draw_line(painter: QPainter, scale: float, layout: Layout, style: MapLine, run: Sequence[Node]) -> None:
    """Draws a line's preview, with flow arrows on a river and ticks on a cliff's low side."""
    skip = max(1, int(8 / (scale * ACROSS)))  # zoomed out, the zigzag is too fine to see and slow to draw
    points = [layout.position(node) for node in (*run[:-1:skip], *run[-1:])]
    path = polyline(points) if isinstance(style, Cliff) else smooth_path(points)
    width = max(3 / scale, 7)
    line_pen = pen(_LINE_COLOURS[type(style)], width)
    if isinstance(style, Path) and style.kind == "trail":
        line_pen.setDashPattern([1.5, 2])
    painter.strokePath(path, pen(with_opacity("#ffffff", 0.85), width + 3 / scale))
    painter.strokePath(path, line_pen)
    painter.setPen(pen(_LINE_COLOURS[type(style)], width / 2))
    painter.drawLines(_ticks(style, points, width * 2.2))


def _ticks(style: MapLine, points: Sequence[Point], length: float) -> list[QLineF]:
    """A cliff's downhill ticks or a river's arrowheads. Points are complex, so multiplying rotates them."""
    ticks: list[tuple[complex, complex]] = []
    for index, (start, end) in enumerate(pairwise(complex(*point) for point in points)):
        ahead = (end - start) / (abs(end - start) or 1) * length
        if isinstance(style, Cliff):
            for fraction in (0.2, 0.5, 0.8):
                foot = start + (end - start) * fraction
                ticks.append((foot, foot + ahead * 1j))
        elif isinstance(style, River) and (len(points) - index) % 2 == 0:
            tip = (start + end + ahead) / 2
            ticks += [(tip, tip - ahead * barb) for barb in (0.8 + 0.7j, 0.8 - 0.7j)]
    return [QLineF(a.real, a.imag, b.real, b.imag) for a, b in ticks]


@lru_cache(maxsize=8)
def _line_outline(layout: Layout, run: Run) -> QPainterPath:
    """An outline around a line, wide enough to leave the line itself visible."""
    import shapely  # slow to import, so not at start-up

    points = np.array([layout.position(node) for node in run])
    if not layout.is_centre(run[0]):  # lines along sides are drawn without the hexes' zigzag
        points = np.array([points[0], *(points[:-1] + points[1:]) / 2, points[-1]])
    for _ in range(2):  # Chaikin's corner cutting; twice is smooth enough
        cut = np.stack([points[:-1] * 3 + points[1:], points[:-1] + points[1:] * 3], axis=1) / 4
        points = np.array([points[0], *cut.reshape(-1, 2), points[-1]])
    path = QPainterPath()
    for border in shapely.get_rings(shapely.LineString(points).buffer(_LINE_OUTLINE_RADIUS, quad_segs=4)):
        path.addPolygon(polygon(border.coords))
    return path


def highlight(painter: QPainter, scale: float, hex_map: Map, thing: Thing | Hex) -> None:
    """Draws the mark that shows a thing or a hex as selected."""
    layout = hex_map.layout
    match thing:
        case Hex():
            draw_hexes(painter, scale, layout, [thing])
        case Site():
            arc, bounds = QPainterPath(), square(*layout.centre(thing.at), max(16 / scale, 0.92 * ACROSS))
            arc.arcMoveTo(bounds, -30)
            arc.arcTo(bounds, -30, 240)  # open below, where its name is
            draw_outline(painter, scale, arc)
        case Crossing():
            draw_ring(painter, scale, middle_of(layout, thing), max(7 / scale, 0.26 * ACROSS))
        case Region():
            draw_outline(painter, scale, _region_path(layout, thing), fill=with_opacity(ACCENT, 0.1))
        case Label():
            width, height = label_size(thing)
            box = QPainterPath()
            box.addRoundedRect(QRectF(-width / 2, -height / 2, width, height), 4 / scale, 4 / scale)
            painter.save()
            painter.translate(*label_point(layout, thing))
            painter.rotate(thing.angle)
            draw_outline(painter, scale, box)
            painter.restore()
        case FreeSymbol() | FreeLine():
            draw_outline(painter, scale, outline_of(thing, layout))
        case _:
            painter.strokePath(_line_outline(layout, nodes_of(hex_map, thing)), pen(ACCENT, 1.5 / scale))


def draw_line_draft(painter: QPainter, scale: float, draft: LineDraft) -> None:
    """Draws the stretches that a line gains and loses, and where it will get a crossing."""
    hex_map, layout, run = draft.hex_map, draft.hex_map.layout, draft.nodes
    old = nodes_of(hex_map, draft.old) if draft.old else ()
    old_steps, new_steps = set(pairwise(old)), set(pairwise(run))
    for lost in filter_run(old, lambda a, b: (a, b) not in new_steps):
        painter.fillPath(_line_outline(layout, lost), with_opacity(WARNING, 0.45))
    for gained in filter_run(run, lambda a, b: (a, b) not in old_steps):
        _draw_line(painter, scale, layout, draft.template, gained)
        if not isinstance(draft.template, Path):
            continue
        for a, b in pairwise(gained):
            if slots_at(hex_map, *step_hexes(layout, a, b)):
                middle = (np.array(layout.position(a)) + layout.position(b)) / 2
                draw_ring(painter, scale, tuple(middle), max(5 / scale, 0.16 * ACROSS))
    if draft.has_joined:
        draw_ring(painter, scale, layout.position(draft.run[-1]), 10 / scale)
    draw_handle(painter, scale, layout.position(draft.run[-1]), end=True)


def draw_resize_preview(painter: QPainter, scale: float, old: HexRect, new: HexRect) -> None:
    """Draws the new edge of a map that is being resized, and what it would gain and lose."""
    before, after = QPainterPath(), QPainterPath()
    before.addRect(scene_rect_of(old))
    after.addRect(scene_rect_of(new))
    painter.fillPath(before.subtracted(after), with_opacity(WARNING, 0.4))
    painter.fillPath(after.subtracted(before), with_opacity(ACCENT, 0.2))
    draw_outline(painter, scale, after)


def visible_rect(painter: QPainter) -> QRectF:
    """The part of the scene that the painter's device shows."""
    return painter.worldTransform().inverted()[0].mapRect(QRectF(painter.window()))


@identity_cache(4)
def _region_path(layout: Layout, region: Region) -> QPainterPath:
    return outline_path(layout, region.hexes) if region.hexes else QPainterPath()
