"""Paints the regions that are shown as a tint."""

from collections.abc import Iterator

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QPainterPath

from hexdesk.grid import ACROSS, Layout
from hexdesk.identity_cache import identity_cache, not_in_both
from hexdesk.model.cartography import Region
from hexdesk.model.drawing_boxes import Boxes, touching
from hexdesk.model.map import Map
from hexdesk.render.core.context import PaintContext
from hexdesk.render.core.shapes import Floats, path_of
from hexdesk.render.core.spans import Spans, ring_curves
from hexdesk.render.core.style import with_opacity
from hexdesk.render.lines.region_borders import region_rings

_OPACITY, _OPACITY_IN_INK = 0.22, 0.055  # in ink, paler than water
_STEPS = np.linspace(0, 0.75, 4)


@identity_cache(4)
def _tinted(regions: tuple[Region, ...], layout: Layout) -> tuple[tuple[Region, ...], Boxes]:
    """The tinted regions, the largest first, and a box round each."""
    tinted = [region for region in regions if region.shown_as == "tint" and region.hexes]
    tinted.sort(key=lambda region: -len(region.hexes))
    rings = [_rings(region, layout)[0] for region in tinted]
    return tuple(tinted), np.array([(*each.min(0), *each.max(0)) for each in rings]).reshape(-1, 4)


@identity_cache(2048)
def _rings(region: Region, layout: Layout) -> tuple[Floats, np.ndarray]:
    """Points round a region, and where each ring starts."""
    corners, sizes = region_rings(region, layout)
    points = Spans(ring_curves(corners, sizes, layout.unit, 0)).points(_STEPS).reshape(-1, 2)
    return points, (np.cumsum(sizes) - sizes) * len(_STEPS)


def _path_within(region: Region, context: PaintContext) -> QPainterPath:
    """Its outline, pressed into a box round the rectangle, so that a vast region costs a tile little."""
    points, starts = _rings(region, context.layout)
    box = context.box(ACROSS)
    points = points.clip(box[:2], box[2:])
    is_start = np.zeros(len(points), bool)
    is_start[starts] = True
    # A point on the box's edge is needless between two others on that edge.
    same = points[1:] == points[:-1]
    needed = np.ones(len(points), bool)
    needed[1:-1] = ~(same[1:] & same[:-1]).any(1) | is_start[1:-1] | is_start[2:]
    path = path_of(points[needed], is_start[needed])
    path.setFillRule(Qt.FillRule.OddEvenFill)
    return path


def paint_tints(context: PaintContext) -> None:
    tinted, boxes = _tinted(context.hex_map.regions, context.layout)
    opacity = _OPACITY if context.style.saturation else _OPACITY_IN_INK
    for region in touching(tinted, boxes, context.box(context.pixel)) if tinted else ():
        colour = with_opacity(context.style.accent(region.colour), opacity)
        context.painter.fillPath(_path_within(region, context), colour)


def changed_tint_boxes(old: Map, new: Map) -> Iterator[Floats]:
    if old.regions is not new.regions:
        yield _tinted(not_in_both(old.regions, new.regions), new.layout)[1] + (-2, -2, 2, 2)
