"""Paints the numbers of the columns and rows in the margin, for finding a hex by its number."""

from collections.abc import Iterator

from PySide6.QtCore import QRectF

from hexdesk.grid import ACROSS, Hex, Point
from hexdesk.grid.numbering import Numbering, format_hex_number
from hexdesk.render.core.context import PaintContext
from hexdesk.render.core.text import FontFace, HaloText
from hexdesk.render.page.margin import Margin

# In the margin's unit. The border is 31 from the map.
_SIZE, _GAP, _WIDEST = 23.0, 16.0, 26.0
_STEPS = (1, 2, 5, 10, 20, 50, 100, 200, 500)


def _column_text(column: int, numbering: Numbering) -> str:
    if numbering == "C4" and column > 0:
        return format_hex_number(Hex(column, 1), numbering).removesuffix("1")
    return _row_text(column, numbering)


def _row_text(row: int, numbering: Numbering) -> str:
    return f"{row:02}" if numbering.startswith("0") else str(row)


def _marks(margin: Margin, numbering: Numbering) -> Iterator[tuple[str, Point, bool]]:
    """Each number, its place, and whether it is a row's. Only every few are given where all would touch."""
    hex_rect, inner, gap = margin.hex_rect, margin.map_rect, _GAP * margin.unit
    centre, last = hex_rect.layout.centre, hex_rect.hex(hex_rect.rows - 1, hex_rect.columns - 1)
    digits = max(2, len(str(max(last.column, last.row))))
    room = _SIZE * margin.unit * (0.55 * digits + 0.3)
    step = next((each for each in _STEPS if each * 0.86 * ACROSS >= room), _STEPS[-1])
    # Each is level with the hex beside it, which may be a shifted one.
    for column in range(hex_rect.left, last.column + 1):
        if column % step == 0:
            for row, y in ((hex_rect.top, inner.top() - gap), (last.row, inner.bottom() + gap)):
                yield _column_text(column, numbering), (centre(Hex(column, row))[0], y), False
    for row in range(hex_rect.top, last.row + 1):
        if row % step == 0:
            for column, x in ((hex_rect.left, inner.left() - gap), (last.column, inner.right() + gap)):
                yield _row_text(row, numbering), (x, centre(Hex(column, row))[1]), True


def paint_coordinates(context: PaintContext, margin: Margin) -> None:
    if margin.map_rect.contains(context.rect):
        return
    size, reach = _SIZE * margin.unit, 2 * _SIZE * margin.unit
    near: QRectF = context.rect.adjusted(-reach, -reach, reach, reach)
    for number, (x, y), is_row in _marks(margin, context.hex_map.look.numbering):
        if near.contains(x, y):
            text = HaloText(number, FontFace(), size, context.style.ink)
            with context.saved() as painter:
                painter.translate(x, y)
                if is_row and text.width > _WIDEST * margin.unit:
                    painter.rotate(-90)
                text.draw(painter)
