"""Paints a whole map, layer by layer, for the screen and for every export."""

import math

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from hexdesk.grid import HexRect
from hexdesk.render.core.context import PaintContext
from hexdesk.render.core.shapes import pen, scene_rect_of
from hexdesk.render.core.snapshot import MapSnapshot
from hexdesk.render.core.sprites import smooth_painter
from hexdesk.render.core.style import style_of
from hexdesk.render.labels.paint import paint_labels
from hexdesk.render.layers import LAYERS, Job
from hexdesk.render.page.margin import margin_of
from hexdesk.render.page.paper_grain import paint_grain
from hexdesk.render.terrain.pieces import PieceSource


def page_rect(snapshot: MapSnapshot, part: HexRect | None = None) -> QRectF:
    """The map, or a part of it, with its margin, in scene units."""
    return QRectF(margin_of(snapshot, part).page)


def paint_page(
    painter: QPainter,
    snapshot: MapSnapshot,
    rect: QRectF,
    scale: float,
    part: HexRect | None = None,
    grain: bool = True,
    pieces: PieceSource | None = None,
) -> None:
    """Paint what lies in `rect`, and maybe a little more, on any device.

    The painter's transform takes scene units to the device, by a scale and a shift of whole pixels. `scale`
    is the logical pixels for each scene unit, which decides the detail and the smallest text. A view passes
    the `pieces` of terrain that it has ready; otherwise they are painted here.
    """
    margin = margin_of(snapshot, part)
    if not rect.intersects(margin.page):
        return
    context = PaintContext(painter, snapshot, rect & margin.page, scale, margin.hex_rect)
    with context.saved():
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        painter.setClipRect(margin.page, Qt.ClipOperation.IntersectClip)
        painter.fillRect(rect, QColor(context.style.paper))
        inner = scene_rect_of(margin.hex_rect).adjusted(-2, -2, 2, 2)
        if inner.intersects(context.rect):
            with context.saved():
                painter.setClipRect(inner, Qt.ClipOperation.IntersectClip)
                inside = PaintContext(painter, snapshot, context.rect & inner, scale, margin.hex_rect)
                _paint_layers(Job(inside, pieces))
            # Viewers antialias a clip's edge, which lets a fringe of terrain show. Cover it.
            if not context.raster:
                painter.setPen(pen(context.style.paper, 20))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawRect(inner.adjusted(-9, -9, 9, 9))
        if grain:
            paint_grain(context)
        margin.paint(context)
        paint_labels(context)


def _paint_layers(job: Job) -> None:
    snapshot = job.context.snapshot
    for layer in LAYERS[snapshot.hex_map.look.style]:
        if layer.name is None or snapshot.shows(layer.name):
            layer.paint(job)


def render_rect(snapshot: MapSnapshot, rect: QRectF, scale: float, part: HexRect | None = None) -> QImage:
    """A rectangle of the scene as an image."""
    width, height = (max(1, math.ceil(side * scale)) for side in (rect.width(), rect.height()))
    image = QImage(width, height, QImage.Format.Format_RGB32)
    image.fill(QColor(style_of(snapshot.hex_map.look.style).paper))
    with smooth_painter(image) as painter:
        painter.translate(-round(rect.left() * scale), -round(rect.top() * scale))
        painter.scale(scale, scale)
        paint_page(
            painter, snapshot, rect.adjusted(-2 / scale, -2 / scale, 2 / scale, 2 / scale), scale, part
        )
    return image
