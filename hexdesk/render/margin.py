"""The page round the map: its rule, title, legend, scale bar and compass."""

import math
from dataclasses import dataclass
from functools import cached_property

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QTransform

from hexdesk.grid import ACROSS, Frame
from hexdesk.memo import by_identity
from hexdesk.render.art import mark_symbol
from hexdesk.render.legend import Entry, draw_sample, entries
from hexdesk.render.plate import Plate
from hexdesk.render.shapes import frame_rect, pen, square
from hexdesk.render.sheet import Sheet
from hexdesk.render.text import Face, Text

# Lengths here are in the margin's own unit, which grows with the map.
_EDGE = 62.0
_TITLE = 150.0
_SCALE_BAR = 470.0
_COMPASS = 200.0
_ENTRY = (250.0, 58.0)


@dataclass(frozen=True)
class Margin:
    frame: Frame
    title: str
    legend: tuple[Entry, ...]
    hex_miles: float  # 0 for no scale bar
    compass: bool

    @cached_property
    def map(self) -> QRectF:
        return frame_rect(self.frame)

    @cached_property
    def unit(self) -> float:
        size = max(self.map.width(), 0.8 * self.map.height())
        return max(size / 2400, min(0.6, size / 1500))

    @cached_property
    def _width(self) -> float:
        furnished = self.title or self.legend or self.hex_miles or self.compass
        return max(self.map.width() / self.unit, 1500 if furnished else 0)

    @cached_property
    def _legend_room(self) -> tuple[float, float, int]:
        """Its left edge, each column's width, and its rows."""
        left = _SCALE_BAR + 70 if self.hex_miles else _COMPASS + 50 if self.compass else 0
        columns = max(1, int((self._width - left) // _ENTRY[0]))
        return left, (self._width - left) / columns, math.ceil(len(self.legend) / columns)

    @cached_property
    def _foot(self) -> float:
        bar, compass = 110 * bool(self.hex_miles), _COMPASS * self.compass
        return max(self._legend_room[2] * _ENTRY[1], bar + compass if self.legend else max(bar, compass))

    @cached_property
    def page(self) -> QRectF:
        side = (self._width * self.unit - self.map.width()) / 2 + _EDGE * self.unit
        top = (_EDGE + _TITLE * bool(self.title)) * self.unit
        return self.map.adjusted(-side, -top, side, (_EDGE + (self._foot and self._foot + 30)) * self.unit)

    def bands(self) -> list[QRectF]:
        """The page above the map, and below it."""
        page, inner = self.page, self.map
        return [
            page.adjusted(0, 0, 0, inner.top() - page.bottom()),
            page.adjusted(0, inner.bottom() - page.top(), 0, 0),
        ]

    def paint(self, plate: Plate) -> None:
        if self.map.contains(plate.rect):
            return
        unit, ink = self.unit, QColor(plate.inks.ink)
        for inset, width in ((22, 4.5), (31, 1.5)):
            rule = self.page.adjusted(inset * unit, inset * unit, -inset * unit, -inset * unit)
            thick = plate.width(width * unit, 0.6)
            for x, y, right, down in (
                *((rule.left(), y, rule.width(), 0) for y in (rule.top(), rule.bottom())),
                *((x, rule.top(), 0, rule.height()) for x in (rule.left(), rule.right())),
            ):
                plate.painter.fillRect(
                    QRectF(x - thick / 2, y - thick / 2, right + thick, down + thick) & plate.rect, ink
                )
        with plate.saved() as painter:
            foot = QTransform(
                unit, 0, 0, unit, self.page.left() + _EDGE * unit, self.map.bottom() + 34 * unit
            )
            painter.setTransform(foot, combine=True)
            seen = foot.inverted()[0].mapRect(plate.rect)
            self._paint_furniture(Plate(painter, plate.sheet, seen, plate.scale * unit, plate.frame))

    def _paint_furniture(self, plate: Plate) -> None:
        """The origin is at the top left of the foot."""
        above = -self.map.height() / self.unit - 34
        if self.title and plate.rect.top() < above:
            face = Face(bold=True, capitals=True, spacing=0.14)
            em = min(88, self._width * 0.94 / max(1, Text(self.title, face, 1, "").width))
            _write(plate.painter, Text(self.title, face, em, plate.inks.ink), self._width / 2, above - 88)
        if plate.rect.bottom() < -10:
            return
        if self.compass:
            x = self._legend_room[0] / 2 - 30 if self.legend else self._width - _COMPASS / 2
            rose = square(x, _COMPASS / 2, _COMPASS)
            if rose.intersects(plate.rect):
                mark_symbol("compass", plate.inks).draw(plate.painter, rose)
        if self.hex_miles and plate.rect.left() < _SCALE_BAR + 70:
            self._paint_scale_bar(plate, 40 + _COMPASS * self.compass if self.legend else self._foot / 2 - 10)
        left, column, rows = self._legend_room
        for index, entry in enumerate(self.legend):
            x, y = left + index // rows * column, index % rows * _ENTRY[1]
            if QRectF(x - 5, y - 5, column + 10, _ENTRY[1] + 10).intersects(plate.rect):
                _paint_entry(plate, entry, x, y + _ENTRY[1] / 2, column)

    def _paint_scale_bar(self, plate: Plate, y: float) -> None:
        painter, inks = plate.painter, plate.inks
        hexes = (_SCALE_BAR - 30) * self.unit / ACROSS
        # Whole hexes where they are few, round miles where they are many.
        counted = self.hex_miles if 2 <= hexes < 12 else 1
        most = hexes * self.hex_miles / counted / 2
        power = 10 ** math.floor(math.log10(most))
        step = counted * max(n * power for n in (1, 2, 3, 4, 5) if n * power <= most * 1.001)
        length = step / self.hex_miles * ACROSS / self.unit
        left = (_SCALE_BAR - 2 * length) / 2
        painter.setPen(pen(inks.ink, 2, Qt.PenCapStyle.SquareCap))
        for part in range(4):
            painter.setBrush(QColor(inks.paper if part % 2 else inks.ink))
            painter.drawRect(QRectF(left + part * length / 2, y, length / 2, 11))
        for mark in range(3):
            _write(painter, Text(f"{mark * step:,g}", Face(), 24, inks.ink), left + mark * length, y - 20)
        caption = f"One hex is {self.hex_miles:,g} {'mile' if self.hex_miles == 1 else 'miles'}"
        _write(painter, Text(caption, Face(italic=True), 24, inks.ink), _SCALE_BAR / 2, y + 40)


def _write(painter: QPainter, text: Text, x: float, y: float) -> None:
    painter.save()
    painter.translate(x, y)
    text.draw(painter)
    painter.restore()


def _paint_entry(plate: Plate, entry: Entry, x: float, y: float, width: float) -> None:
    name = " ".join(entry.name.split())
    em = min(25, (width - 82) / max(1, Text(name, Face(), 1, "").width))
    text = Text(name, Face(), em, plate.inks.ink)
    _write(plate.painter, text, x + 70 + text.width / 2, y)
    with plate.saved() as painter:
        painter.translate(x + 29, y)
        painter.scale(0.56, 0.56)
        draw_sample(
            Plate(painter, plate.sheet, square(0, 0, 100), max(0.6, plate.scale * 0.56), plate.frame), entry
        )


@by_identity(4)
def margin_of(sheet: Sheet, part: Frame | None) -> Margin:
    look, frame = sheet.world.look, part or sheet.world.frame
    legend = entries(sheet, frame) if look.legend else ()
    return Margin(
        frame, " ".join(look.title.split()), legend, float(sheet.hex_miles) * look.scale_bar, look.compass
    )
