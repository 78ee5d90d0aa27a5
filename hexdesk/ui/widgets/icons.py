"""Material Design icons in the theme's colours."""

from functools import cache

import qtawesome
from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QIcon, QIconEngine, QPainter, QPixmap

from hexdesk.ui.theme import DISABLED_ICON_COLOUR, ICON_COLOUR


@cache
def icon(name: str, when_down: str = "") -> QIcon:
    """In the text's colour, or in `when_down` on a button that is down."""
    down = {"color_on": when_down, "color_on_active": when_down} if when_down else {}
    glyph = qtawesome.icon(f"mdi6.{name}", color=ICON_COLOUR, color_disabled=DISABLED_ICON_COLOUR, **down)
    return QIcon(_Remembering(glyph))


class _Remembering(QIconEngine):
    """QtAwesome draws a glyph anew at each repaint, and a button over the map is repainted every frame."""

    def __init__(self, glyph: QIcon) -> None:
        super().__init__()
        self._glyph = glyph
        self._drawn: dict[tuple[object, ...], QPixmap] = {}

    def pixmap(self, size: QSize, mode: QIcon.Mode, state: QIcon.State) -> QPixmap:
        key = size.width(), size.height(), mode, state, ICON_COLOUR.rgba()
        if key not in self._drawn:
            self._drawn[key] = self._glyph.pixmap(size, 1.0, mode, state)
        return self._drawn[key]

    def paint(self, painter: QPainter, rect: QRect, mode: QIcon.Mode, state: QIcon.State) -> None:
        painter.drawPixmap(rect, self.pixmap(rect.size() * painter.device().devicePixelRatioF(), mode, state))

    def clone(self) -> QIconEngine:
        return _Remembering(self._glyph)
