"""Lays out and paints the page round the map: its border, title, legend, scale bar and compass."""

import math
from dataclasses import dataclass
from functools import cached_property

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QTransform

from hexdesk.grid import ACROSS, HexRect
from hexdesk.identity_cache import identity_cache
from hexdesk.numbers import count_text
from hexdesk.render.core.context import PaintContext
from hexdesk.render.core.shapes import pen, scene_rect_of, square
from hexdesk.render.core.snapshot import MapSnapshot
from hexdesk.render.core.symbols import mark_symbol
from hexdesk.render.core.text import FontFace, HaloText
from hexdesk.render.page.legend import LegendEntry, draw_sample, legend_entries

# Lengths here are in the margin's own unit, which grows with the map.
_PADDING = 62.0
_TITLE_HEIGHT = 150.0
_SCALE_BAR_WIDTH = 470.0
_COMPASS_SIZE = 200.0
_ENTRY_SIZE = (250.0, 58.0)


@dataclass(frozen=True)
class Margin:
    """The layout of the page round a map, or round a part of one."""

    hex_rect: HexRect
    title: str
    legend: tuple[LegendEntry, ...]
    hex_miles: float  # 0 for no scale bar
    compass: bool
    largest_unit: float = math.inf

    @cached_property
    def map_rect(self) -> QRectF:
        return scene_rect_of(self.hex_rect)

    @cached_property
    def unit(self) -> float:
        """Scene units for each unit of the margin."""
        size = max(self.map_rect.width(), 0.8 * self.map_rect.height())
        return min(self.largest_unit, max(size / 2400, min(0.6, size / 1500)))

    @cached_property
    def _width(self) -> float:
        decorated = self.title or self.legend or self.hex_miles or self.compass
        return max(self.map_rect.width() / self.unit, 1500 if decorated else 0)

    @cached_property
    def _legend_layout(self) -> tuple[float, float, int]:
        """The legend's left edge, the width of each column, and the number of rows."""
        left = 0.0
        if self.hex_miles:
            left = _SCALE_BAR_WIDTH + 70
        elif self.compass:
            left = _COMPASS_SIZE + 50
        columns = max(1, int((self._width - left) // _ENTRY_SIZE[0]))
        return left, (self._width - left) / columns, math.ceil(len(self.legend) / columns)

    @cached_property
    def _footer_height(self) -> float:
        bar = 110 if self.hex_miles else 0
        compass = _COMPASS_SIZE if self.compass else 0
        if not self.legend:
            return max(bar, compass)  # side by side
        return max(self._legend_layout[2] * _ENTRY_SIZE[1], bar + compass)

    @cached_property
    def page(self) -> QRectF:
        side = (self._width * self.unit - self.map_rect.width()) / 2 + _PADDING * self.unit
        title = _TITLE_HEIGHT if self.title else 0
        footer = self._footer_height + 30 if self._footer_height else 0
        return self.map_rect.adjusted(
            -side, -(_PADDING + title) * self.unit, side, (_PADDING + footer) * self.unit
        )

    def bands(self) -> list[QRectF]:
        """The strips of the page above the map and below it."""
        page, inner = self.page, self.map_rect
        return [
            page.adjusted(0, 0, 0, inner.top() - page.bottom()),
            page.adjusted(0, inner.bottom() - page.top(), 0, 0),
        ]

    def paint(self, context: PaintContext) -> None:
        if self.map_rect.contains(context.rect):
            return
        unit, ink = self.unit, QColor(context.style.ink)
        for inset, width in ((22, 4.5), (31, 1.5)):
            border = self.page.adjusted(inset * unit, inset * unit, -inset * unit, -inset * unit)
            thickness = context.width(width * unit, 0.6)
            for x, y, right, down in (
                (border.left(), border.top(), border.width(), 0),
                (border.left(), border.bottom(), border.width(), 0),
                (border.left(), border.top(), 0, border.height()),
                (border.right(), border.top(), 0, border.height()),
            ):
                context.painter.fillRect(
                    QRectF(x - thickness / 2, y - thickness / 2, right + thickness, down + thickness)
                    & context.rect,
                    ink,
                )
        with context.saved() as painter:
            to_footer = QTransform(
                unit, 0, 0, unit, self.page.left() + _PADDING * unit, self.map_rect.bottom() + 34 * unit
            )
            painter.setTransform(to_footer, combine=True)
            visible = to_footer.inverted()[0].mapRect(context.rect)
            self._paint_decorations(
                PaintContext(painter, context.snapshot, visible, context.scale * unit, context.hex_rect)
            )

    def _paint_decorations(self, context: PaintContext) -> None:
        """Paint the title, compass, scale bar and legend. The origin is the top left of the footer."""
        above = -self.map_rect.height() / self.unit - 34
        if self.title and context.rect.top() < above:
            face = FontFace(bold=True, capitals=True, spacing=0.14)
            em = min(88, self._width * 0.94 / max(1, HaloText(self.title, face, 1, "").width))
            _draw_text_at(
                context.painter,
                HaloText(self.title, face, em, context.style.ink),
                self._width / 2,
                above - 88,
            )
        if context.rect.bottom() < -10:
            return
        if self.compass:
            x = self._legend_layout[0] / 2 - 30 if self.legend else self._width - _COMPASS_SIZE / 2
            rose = square(x, _COMPASS_SIZE / 2, _COMPASS_SIZE)
            if rose.intersects(context.rect):
                mark_symbol("compass", context.style).draw(context.painter, rose)
        if self.hex_miles and context.rect.left() < _SCALE_BAR_WIDTH + 70:
            if not self.legend:
                bar_top = self._footer_height / 2 - 10
            elif self.compass:
                bar_top = 40 + _COMPASS_SIZE
            else:
                bar_top = 40
            self._paint_scale_bar(context, bar_top)
        left, column, rows = self._legend_layout
        for index, entry in enumerate(self.legend):
            x, y = left + index // rows * column, index % rows * _ENTRY_SIZE[1]
            if QRectF(x - 5, y - 5, column + 10, _ENTRY_SIZE[1] + 10).intersects(context.rect):
                _paint_entry(context, entry, x, y + _ENTRY_SIZE[1] / 2, column)

    def _paint_scale_bar(self, context: PaintContext, y: float) -> None:
        painter, style = context.painter, context.style
        hexes = (_SCALE_BAR_WIDTH - 30) * self.unit / ACROSS
        # The bar counts whole hexes where they are few, and round numbers of miles where they are many.
        is_round = self.hex_miles == round(self.hex_miles, 2)
        base_miles = self.hex_miles if 2 <= hexes < 12 and is_round else 1
        longest_step = hexes * self.hex_miles / base_miles / 2
        power = 10 ** math.floor(math.log10(longest_step))
        step = base_miles * max(n * power for n in (1, 2, 3, 4, 5) if n * power <= longest_step * 1.001)
        length = step / self.hex_miles * ACROSS / self.unit
        left = (_SCALE_BAR_WIDTH - 2 * length) / 2
        painter.setPen(pen(style.ink, 2, Qt.PenCapStyle.SquareCap))
        for part in range(4):
            painter.setBrush(QColor(style.paper if part % 2 else style.ink))
            painter.drawRect(QRectF(left + part * length / 2, y, length / 2, 11))
        for mark in range(3):
            _draw_text_at(
                painter,
                HaloText(f"{mark * step:,g}", FontFace(), 24, style.ink),
                left + mark * length,
                y - 20,
            )
        caption = f"One hex is {count_text(self.hex_miles, 'mile')}"
        _draw_text_at(
            painter, HaloText(caption, FontFace(italic=True), 24, style.ink), _SCALE_BAR_WIDTH / 2, y + 40
        )


def _draw_text_at(painter: QPainter, text: HaloText, x: float, y: float) -> None:
    painter.save()
    painter.translate(x, y)
    text.draw(painter)
    painter.restore()


def _paint_entry(context: PaintContext, entry: LegendEntry, x: float, y: float, width: float) -> None:
    name = " ".join(entry.name.split())
    em = min(25, (width - 82) / max(1, HaloText(name, FontFace(), 1, "").width))
    text = HaloText(name, FontFace(), em, context.style.ink)
    _draw_text_at(context.painter, text, x + 70 + text.width / 2, y)
    with context.saved() as painter:
        painter.translate(x + 29, y)
        painter.scale(0.56, 0.56)
        draw_sample(
            PaintContext(
                painter, context.snapshot, square(0, 0, 100), max(0.6, context.scale * 0.56), context.hex_rect
            ),
            entry,
        )


@identity_cache(4)
def margin_of(snapshot: MapSnapshot, part: HexRect | None) -> Margin:
    """The margin round `part`, or round the whole map if that is None."""
    look, hex_rect = snapshot.hex_map.look, part or snapshot.hex_map.hex_rect
    legend = legend_entries(snapshot, hex_rect) if look.legend else ()
    hex_miles = float(snapshot.hex_miles) if look.scale_bar else 0.0
    largest_unit = snapshot.print_look.largest_margin_unit
    return Margin(hex_rect, " ".join(look.title.split()), legend, hex_miles, look.compass, largest_unit)
