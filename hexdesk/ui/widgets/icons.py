"""Material Design icons, and a few of our own, in the theme's colours."""

from functools import cache

import qtawesome
from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QIcon, QIconEngine, QPainter, QPixmap

from hexdesk.bundled import RESOURCES
from hexdesk.ui.theme import DISABLED_ICON_COLOUR, ICON_COLOUR


@cache
def icon(name: str, when_down: str = "") -> QIcon:
    """In the text's colour, or in `when_down` on a button that is down. "own.NAME" is one of ours."""
    if name.startswith("own."):
        return QIcon(_Inked(QIcon(str(RESOURCES / "chrome" / f"{name.removeprefix('own.')}.svg"))))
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
            self._drawn[key] = self._draw(size, mode, state)
        return self._drawn[key]

    def _draw(self, size: QSize, mode: QIcon.Mode, state: QIcon.State) -> QPixmap:
        return self._glyph.pixmap(size, 1.0, mode, state)

    def paint(self, painter: QPainter, rect: QRect, mode: QIcon.Mode, state: QIcon.State) -> None:
        painter.drawPixmap(rect, self.pixmap(rect.size() * painter.device().devicePixelRatioF(), mode, state))

    def clone(self) -> QIconEngine:
        return type(self)(self._glyph)


class _Inked(_Remembering):
    def _draw(self, size: QSize, mode: QIcon.Mode, state: QIcon.State) -> QPixmap:
        shape = self._glyph.pixmap(size, 1.0)
        with QPainter(shape) as painter:
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceIn)
            painter.fillRect(
                shape.rect(), DISABLED_ICON_COLOUR if mode == QIcon.Mode.Disabled else ICON_COLOUR
            )
        return shape
