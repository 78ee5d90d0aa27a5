"""Scrolls the view to a point, showing as little as it can of the backdrop round the page."""

from PySide6.QtCore import QPointF

from hexdesk.grid import ACROSS, Point
from hexdesk.render.core.shapes import square
from hexdesk.render.paint_map import page_rect
from hexdesk.ui.canvas.view import MapView

_MIN_READABLE_SCALE, _READABLE_SCALE = 0.22, 0.4
_MAX_OFFSET = 0.27  # from the centre, as a share of the view; this keeps the point clear of the minimap


def show_readably(view: MapView, point: Point) -> None:
    """Zooms in and scrolls to the point, unless it is already in view at a readable scale."""
    if view.scale_factor < _MIN_READABLE_SCALE:
        view.zoom_by(_READABLE_SCALE / view.scale_factor)
    elif view.visible_rect().contains(square(*point, ACROSS)):
        return
    bring_into_view(view, point)


def bring_into_view(view: MapView, point: Point) -> None:
    """Centres the view on the point or, near an edge of the page, leaves the point towards that side."""
    assert view.snapshot
    page, visible = page_rect(view.snapshot), view.visible_rect()
    x = _view_centre(point[0], page.center().x(), page.width(), visible.width())
    y = _view_centre(point[1], page.center().y(), page.height(), visible.height())
    view.look_at(QPointF(x, y))


def _view_centre(target: float, page_centre: float, page_length: float, view_length: float) -> float:
    """Where to centre the view along one axis."""
    within_page = _clamp(target, page_centre, max(page_length - view_length, 0) / 2)
    return _clamp(within_page, target, _MAX_OFFSET * view_length)


def _clamp(value: float, centre: float, radius: float) -> float:
    return min(max(value, centre - radius), centre + radius)
