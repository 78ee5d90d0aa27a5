"""Material Design icons, and a few of our own, in the theme's colours."""

import json
from abc import abstractmethod
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QIcon, QIconEngine, QPainter, QPixmap

from hexdesk.bundled import RESOURCES
from hexdesk.ui.core.theme import DISABLED_ICON_COLOUR, ICON_COLOUR

_GLYPH_SHARE = 0.875  # of an icon's height


@cache
def icon(name: str, checked_colour: str = "") -> QIcon:
    """A Material Design icon by name, or one of ours as "own.NAME".

    It has the text's colour, or the colour `checked_colour` on a checked button.
    """
    engine_type = _SvgEngine if name.startswith("own.") else _GlyphEngine
    return QIcon(engine_type(name.removeprefix("own."), checked_colour))


@cache
def _icon_font() -> tuple[str, dict[str, str]]:
    """The family of the Material Design font, and the hexadecimal code of each icon by name.

    They come from QtAwesome's files. Importing it would load twelve fonts, and add 0.1 s to the launch.
    """
    package = find_spec("qtawesome")
    assert package and package.submodule_search_locations
    folder = Path(next(iter(package.submodule_search_locations)), "fonts")
    (font_file,) = folder.glob("materialdesignicons6-*.ttf")
    (codes_file,) = folder.glob("materialdesignicons6-*.json")
    font_id = QFontDatabase.addApplicationFont(str(font_file))
    return QFontDatabase.applicationFontFamilies(font_id)[0], json.loads(codes_file.read_bytes())


class _IconEngine(QIconEngine):
    """An icon engine that caches its pixmaps, since a button over the map is repainted every frame."""

    def __init__(self, name: str, checked_colour: str) -> None:
        super().__init__()
        self._name, self._checked_colour = name, checked_colour
        self._pixmaps: dict[tuple[int, int, int], QPixmap] = {}

    @abstractmethod
    def _draw(self, size: QSize, colour: QColor) -> QPixmap: ...

    def pixmap(self, size: QSize, mode: QIcon.Mode, state: QIcon.State) -> QPixmap:
        if size.isEmpty():  # a button can be painted once before its layout has given it room
            return QPixmap()
        colour = self._colour(mode, state)
        key = size.width(), size.height(), colour.rgba()
        if key not in self._pixmaps:
            self._pixmaps[key] = self._draw(size, colour)
        return self._pixmaps[key]

    def paint(self, painter: QPainter, rect: QRect, mode: QIcon.Mode, state: QIcon.State) -> None:
        painter.drawPixmap(rect, self.pixmap(rect.size() * painter.device().devicePixelRatioF(), mode, state))

    def clone(self) -> QIconEngine:
        return type(self)(self._name, self._checked_colour)

    def _colour(self, mode: QIcon.Mode, state: QIcon.State) -> QColor:
        if mode == QIcon.Mode.Disabled:
            return DISABLED_ICON_COLOUR
        if state == QIcon.State.On and self._checked_colour:
            return QColor(self._checked_colour)
        return ICON_COLOUR


class _GlyphEngine(_IconEngine):
    """An icon engine that draws a glyph of the icon font."""

    def __init__(self, name: str, checked_colour: str) -> None:
        super().__init__(name, checked_colour)
        self._family, codes = _icon_font()
        self._glyph = chr(int(codes[name], 16))

    def _draw(self, size: QSize, colour: QColor) -> QPixmap:
        pixmap = QPixmap(size)
        pixmap.fill(Qt.GlobalColor.transparent)
        font = QFont(self._family)
        font.setPixelSize(round(_GLYPH_SHARE * size.height()))
        with QPainter(pixmap) as painter:
            painter.setFont(font)
            painter.setPen(colour)
            painter.drawText(pixmap.rect(), Qt.AlignmentFlag.AlignCenter, self._glyph)
        return pixmap


class _SvgEngine(_IconEngine):
    """An icon engine that recolours one of our own SVG icons."""

    def _draw(self, size: QSize, colour: QColor) -> QPixmap:
        shape = QIcon(str(RESOURCES / "chrome" / f"{self._name}.svg")).pixmap(size, 1.0)
        with QPainter(shape) as painter:
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceIn)
            painter.fillRect(shape.rect(), colour)
        return shape
