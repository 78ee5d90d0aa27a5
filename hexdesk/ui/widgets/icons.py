"""Material Design icons, and a few of our own, in the theme's colours."""

from functools import cache

import qtawesome
from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QIcon, QIconEngine, QPainter, QPixmap

from hexdesk.bundled import RESOURCES
from hexdesk.ui.core.theme import DISABLED_ICON_COLOUR, ICON_COLOUR


@cache
def icon(name: str, checked_colour: str = "") -> QIcon:
    """A Material Design icon by name, or one of ours as "own.NAME".

    It has the text's colour, or the colour `checked_colour` on a checked button.
    """
    if name.startswith("own."):
        return QIcon(_ThemedEngine(QIcon(str(RESOURCES / "chrome" / f"{name.removeprefix('own.')}.svg"))))
    down = {"color_on": checked_colour, "color_on_active": checked_colour} if checked_colour else {}
    glyph = qtawesome.icon(f"mdi6.{name}", color=ICON_COLOUR, color_disabled=DISABLED_ICON_COLOUR, **down)
    return QIcon(_CachingEngine(glyph))


class _CachingEngine(QIconEngine):
    """An icon engine that caches its pixmaps.

    QtAwesome draws a glyph anew at each repaint, and a button over the map is repainted every frame.
    """

    def __init__(self, source: QIcon) -> None:
        super().__init__()
        self._source = source
        self._pixmaps: dict[tuple[object, ...], QPixmap] = {}

    def pixmap(self, size: QSize, mode: QIcon.Mode, state: QIcon.State) -> QPixmap:
        if size.isEmpty():  # a button can be painted once before its layout has given it room
            return QPixmap()
        key = size.width(), size.height(), mode, state, ICON_COLOUR.rgba()
        if key not in self._pixmaps:
            self._pixmaps[key] = self._draw(size, mode, state)
        return self._pixmaps[key]

    def _draw(self, size: QSize, mode: QIcon.Mode, state: QIcon.State) -> QPixmap:
        return self._source.pixmap(size, 1.0, mode, state)

    def paint(self, painter: QPainter, rect: QRect, mode: QIcon.Mode, state: QIcon.State) -> None:
        painter.drawPixmap(rect, self.pixmap(rect.size() * painter.device().devicePixelRatioF(), mode, state))

    def clone(self) -> QIconEngine:
        return type(self)(self._source)


class _ThemedEngine(_CachingEngine):
    """A caching icon engine that recolours an SVG icon in the theme's colour."""

    def _draw(self, size: QSize, mode: QIcon.Mode, state: QIcon.State) -> QPixmap:
        shape = self._source.pixmap(size, 1.0)
        with QPainter(shape) as painter:
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceIn)
            painter.fillRect(
                shape.rect(), DISABLED_ICON_COLOUR if mode == QIcon.Mode.Disabled else ICON_COLOUR
            )
        return shape
