"""The desk that the page lies on."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QPalette

from hexdesk.render.style import faded, mix

_SHADOW_PIXELS = 7


def backdrop_colour(palette: QPalette) -> QColor:
    window = palette.color(QPalette.ColorRole.Window)
    return mix(window, "#000000", 0.3) if window.lightness() < 128 else mix(window, "#6b655a", 0.36)


def paint_backdrop(painter: QPainter, rect: QRectF, palette: QPalette, page: QRectF, scale: float) -> None:
    painter.fillRect(rect, backdrop_colour(palette))
    if page.isEmpty():
        return
    for pixels in range(1, _SHADOW_PIXELS + 1):
        reach = pixels / scale
        above = max(0, reach - 2 / scale)
        for edge in (
            QRectF(page.left() - reach, page.top() - above, reach, page.height() + above + reach),
            QRectF(page.right(), page.top() - above, reach, page.height() + above + reach),
            QRectF(page.left(), page.top() - above, page.width(), above),
            QRectF(page.left(), page.bottom(), page.width(), reach),
        ):
            painter.fillRect(edge & rect, faded("#000000", 0.04))
