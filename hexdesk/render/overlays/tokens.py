"""Draws the tokens of parties and transports, and the badges on routes. Each has a minimum size."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter

from hexdesk.grid import ACROSS, Hex, Layout, Point
from hexdesk.render.core.shapes import pen, square
from hexdesk.render.core.sprites import draw_fixed_size
from hexdesk.render.core.symbols import draw_mark

PAPER, INK = "#fffdf6", "#2a2722"


def token_point(
    layout: Layout, at: Hex, start: Hex | None = None, end: Hex | None = None, along: float = 0
) -> Point:
    """A point `along` (0 to 1) the way through a hex, from the side of `start` to that of `end`.

    None for either means the hex's centre.
    """
    middle = complex(*layout.centre(at))
    a, b = (
        middle + (complex(*layout.centre(side)) - middle) * 0.46 if side else middle for side in (start, end)
    )
    bend = middle if start and end and start != end else (a + b) / 2
    point = a * (1 - along) ** 2 + 2 * bend * along * (1 - along) + b * along**2
    return point.real, point.imag


def beside_site(scale: float, site: Point, point: Point, side: int = -1) -> Point:
    """`point`, moved out until a small token there leaves the site in sight.

    From the site itself it goes above, clear of the name, and to the left or for `side` 1 the right.
    """
    away = complex(*point) - complex(*site) or complex(0.8 * side, -0.6)
    clear = complex(*site) + away / abs(away) * max(abs(away), 0.54 * ACROSS, 24 / scale)
    return clear.real, clear.imag


def draw_party(
    painter: QPainter, scale: float, point: Point, ghost: bool = False, small: bool = False
) -> None:
    """Draw a party's token. A faint `ghost` marks where a lost party thinks it is, or a party not in play."""
    painter.save()
    painter.setOpacity(0.55 if ghost else 1)
    box = square(0, 0, max(round((0.48 if small else 0.62) * ACROSS * scale), 26))
    draw_fixed_size(painter, scale, point, "party", box, lambda canvas: draw_mark(canvas, "party", box))
    painter.restore()


def draw_transport(painter: QPainter, scale: float, point: Point, kind: str, aside: bool = True) -> None:
    """Draw a transport's token. `aside` moves it clear of a site or a party at the hex's centre."""
    size = max(0.4 * ACROSS, 18 / scale)
    x, y = point
    if aside:
        x, y = x + 0.85 * size, y - 0.4 * size
    painter.setPen(pen(INK, size / 26))
    painter.setBrush(QColor(PAPER))
    painter.drawEllipse(square(x, y, size))
    draw_mark(painter, kind, square(x, y, size * 0.8))


def draw_badge(
    painter: QPainter,
    scale: float,
    point: Point,
    text: str,
    colour: str = INK,
    solid: bool = False,
    shift: Point = (0, 0),
) -> None:
    """A short text on a pill, the same size at every zoom. `shift` is in pixels."""
    font, length = bold_text(painter.font(), 12, text)
    width = max(18.0, length + 10)
    pill = QRectF(-width / 2, -9, width, 18).translated(QPointF(*shift))

    def draw(canvas: QPainter) -> None:
        canvas.setPen(pen(PAPER if solid else colour, 1.5))
        canvas.setBrush(QColor(colour if solid else PAPER))
        canvas.drawRoundedRect(pill, 9, 9)
        canvas.setFont(font)
        canvas.setPen(QColor(PAPER if solid else INK))
        canvas.drawText(pill, Qt.AlignmentFlag.AlignCenter, text)

    draw_fixed_size(
        painter,
        scale,
        point,
        ("badge", font.key(), text, colour, solid, shift),
        pill.adjusted(-1, -1, 1, 1),
        draw,
    )


def bold_text(base: QFont, pixels: int, text: str) -> tuple[QFont, float]:
    """A bold font of this size, and the text's width in it."""
    font = QFont(base)
    font.setPixelSize(pixels)
    font.setBold(True)
    return font, QFontMetricsF(font).horizontalAdvance(text)
