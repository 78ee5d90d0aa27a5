"""Paints the background around the map's page, and the page's shadow."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPalette

from hexdesk.render.core.style import mix, with_opacity

_SHADOW_PIXELS = 7


def backdrop_colour(palette: QPalette) -> QColor:
    window = palette.color(QPalette.ColorRole.Window)
    return mix(window, "#000000", 0.3) if window.lightness() < 128 else mix(window, "#6b655a", 0.36)


def paint_backdrop(painter: QPainter, rect: QRectF, palette: QPalette, page: QRectF, scale: float) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)  # so that the bands meet
    covered = (page & rect).adjusted(2 / scale, 2 / scale, -2 / scale, -2 / scale)
    uncovered = _bands_between(covered, rect) if covered.isValid() else (rect,)
    for part in uncovered:
        painter.fillRect(part, backdrop_colour(palette))
    if page.isEmpty():
        return
    for pixels in range(1, _SHADOW_PIXELS + 1):
        reach = pixels / scale
        above = max(0, reach - 2 / scale)
        for edge in _bands_between(page, page.adjusted(-reach, -above, reach, reach)):
            painter.fillRect(edge & rect, with_opacity("#000000", 0.04))


def _bands_between(inner: QRectF, outer: QRectF) -> tuple[QRectF, ...]:
    """The four rectangles that cover the part of `outer` that is outside `inner`."""
    return (
        QRectF(outer.topLeft(), QPointF(inner.left(), outer.bottom())),
        QRectF(QPointF(inner.right(), outer.top()), outer.bottomRight()),
        QRectF(QPointF(inner.left(), outer.top()), inner.topRight()),
        QRectF(inner.bottomLeft(), QPointF(inner.right(), outer.bottom())),
    )
