"""Taking the view to a place without filling it with the empty desk round the page."""

from PySide6.QtCore import QPointF

from hexdesk.grid import ACROSS, Point
from hexdesk.render.picture import page_rect
from hexdesk.render.shapes import square
from hexdesk.ui.canvas.view import MapView

_LEGIBLE, _COMFORTABLE = 0.22, 0.4  # scales
_OFF_CENTRE = 0.27  # of the view at most, which keeps the place clear of the minimap


def show_readably(view: MapView, point: Point) -> None:
    """A place that can be read where it is leaves the view alone."""
    if view.scale_factor < _LEGIBLE:
        view.zoom_by(_COMFORTABLE / view.scale_factor)
    elif view.visible_rect().contains(square(*point, ACROSS)):
        return
    bring_into_view(view, point)


def bring_into_view(view: MapView, point: Point) -> None:
    """To the middle, or near the page's edge, towards that side."""
    assert view.sheet
    page, seen = page_rect(view.sheet), view.visible_rect()
    x = _middle(point[0], page.center().x(), page.width(), seen.width())
    y = _middle(point[1], page.center().y(), page.height(), seen.height())
    view.look_at(QPointF(x, y))


def _middle(place: float, page_middle: float, page: float, seen: float) -> float:
    on_the_page = _within(place, page_middle, max(page - seen, 0) / 2)
    return _within(on_the_page, place, _OFF_CENTRE * seen)


def _within(value: float, middle: float, reach: float) -> float:
    return min(max(value, middle - reach), middle + reach)
