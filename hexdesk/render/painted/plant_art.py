"""The drawings of trees and other small things, as sprites. Each stands on its origin, in scene units."""

import math
import random
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath

from hexdesk.render.core.paints import Shape
from hexdesk.render.core.shapes import pen, polygon
from hexdesk.render.core.sprites import draw_to_image
from hexdesk.render.core.style import mix, with_opacity

HALF_WIDTH, ABOVE, BELOW = 24.0, 31.0, 15.0  # the room that a drawing has round its origin
_SUNLIGHT, _SHADE = "#eef0a0", "#1b3038"
_CLUMP = (0.5, -5.5), (-7.5, 2.0), (7.5, 4.0)  # from back to front


class Plant(NamedTuple):
    """All that decides a sprite's look."""

    shape: Shape
    colour: str
    variant: int
    clump: bool  # three in place of one


@lru_cache(maxsize=600)
def plant_sprite(plant: Plant, density: float) -> QImage:
    """The origin is at `sprite_origin(density)`."""
    left, top = sprite_origin(density)

    def draw(painter: QPainter) -> None:
        dice = random.Random(plant.variant)
        painter.translate(left, top)
        painter.scale(density, density)
        for x, y in _CLUMP if plant.clump else ((0, 0),):
            painter.save()
            painter.translate(x + dice.uniform(-1.5, 1.5), y + dice.uniform(-1.5, 1.5))
            size = dice.uniform(0.9, 1.3)
            painter.scale(size, size)
            painter.setPen(Qt.PenStyle.NoPen)
            colour = mix(plant.colour, dice.choice((_SUNLIGHT, _SHADE, "#b0a040")), dice.uniform(0, 0.13))
            _DRAWINGS[plant.shape](painter, dice, colour)
            painter.restore()

    return draw_to_image(2 * left, top + math.ceil(BELOW * density), draw)


def sprite_origin(density: float) -> tuple[int, int]:
    return math.ceil(HALF_WIDTH * density), math.ceil(ABOVE * density)


def _blob(painter: QPainter, colour: QColor, x: float, y: float, width: float, height: float = 0) -> None:
    painter.setBrush(colour)
    painter.drawEllipse(QPointF(x, y), width, height or width)


def _fill(painter: QPainter, colour: QColor, points: list[tuple[float, float]]) -> None:
    painter.setBrush(colour)
    painter.drawPolygon(polygon(points))


def _curve(painter: QPainter, colour: QColor, width: float, *points: tuple[float, float]) -> None:
    """A quadratic curve: its start, its control point and its end."""
    path = QPainterPath(QPointF(*points[0]))
    path.quadTo(*points[1], *points[2])
    painter.strokePath(path, pen(colour, width))


def _broadleaf(painter: QPainter, dice: random.Random, colour: QColor) -> None:
    _blob(painter, with_opacity(_SHADE, 0.24), 2.6, 1.8, 7.4, 4.2)
    _fill(painter, QColor("#54432f"), [(-0.9, 2.6), (-0.6, -2), (0.6, -2), (0.9, 2.6)])
    turn = dice.uniform(0, math.tau)
    angles = (turn + index * math.tau / 7 for index in range(7))
    lobes = [(4.3 * math.cos(a), 3.5 * math.sin(a) - 5.4, dice.uniform(2.6, 3.5)) for a in angles]
    lobes.append((0, -5.4, 4))
    for x, y, radius in lobes:
        _blob(painter, mix(colour, _SHADE, 0.46), x, y, radius)
    for x, y, radius in lobes:
        _blob(painter, colour, x * 0.86 - 0.6, (y + 5.4) * 0.8 - 6.3, radius * 0.84)
    for x, y, radius in lobes:
        if x + y < -4.6:
            _blob(painter, mix(colour, _SUNLIGHT, 0.26), x * 0.7 - 1.1, (y + 5.4) * 0.65 - 6.9, radius * 0.58)


def _bush(painter: QPainter, dice: random.Random, colour: QColor) -> None:
    painter.scale(0.52, 0.42)
    for _ in range(dice.choice((1, 2, 3))):
        _broadleaf(painter, dice, colour)
        painter.translate(dice.choice((-1, 1)) * dice.uniform(8, 13), dice.uniform(4, 9))


def _conifer(painter: QPainter, dice: random.Random, colour: QColor, snow: bool = False) -> None:
    _blob(painter, with_opacity(_SHADE, 0.2), 3, 2, 6.4, 3)
    painter.scale(1.22, 1.05)
    lit = mix(colour, "#ffffff", 0.78) if snow else mix(colour, _SUNLIGHT, 0.2)
    dark = colour if snow else mix(colour, _SHADE, 0.52)
    for base, half, tip in ((2.4, 5.6, -8.0), (-2.4, 4.4, -12.0), (-7.0, 3.1, -16.0 + dice.uniform(-1, 1))):
        _fill(
            painter,
            dark,
            [(0, tip), (half, base - 1), (0.5, base + 0.7), (-half, base - 1)],
        )
        hem = base - (2.2 if snow else 1.2)
        _fill(painter, lit, [(0, tip), (0.7, hem + 0.6), (-half * 0.4, hem + 0.2), (-half * 0.92, hem - 0.2)])


def _snowy_conifer(painter: QPainter, dice: random.Random, colour: QColor) -> None:
    _conifer(painter, dice, colour, snow=True)


def _palm(painter: QPainter, dice: random.Random, colour: QColor) -> None:
    _curve(painter, QColor("#6b5638"), 1.2, (0, 2), (1.5, -3), (0, -9))
    for tone, width, drop in ((mix(colour, _SHADE, 0.55), 2.5, 0.6), (colour, 1.5, 0)):
        for index in range(7):
            x, y = math.cos(index * 0.9 + 0.4), math.sin(index * 0.9 + 0.4)
            _curve(
                painter,
                tone,
                width,
                (0, drop - 9),
                (x * 4.5, y * 3 - 12 + drop),
                (x * 7.5, y * 4.5 - 8 + drop),
            )


def _dead_tree(painter: QPainter, dice: random.Random, colour: QColor) -> None:
    _blob(painter, with_opacity(_SHADE, 0.14), 2.5, 2, 4.6, 1.5)
    lean = dice.uniform(-2, 2)
    _curve(painter, colour, 1.5, (0, 2), (-lean / 2, -3), (lean / 2, -7))
    _curve(painter, colour, 0.8, (lean / 2, -7), (lean, -10), (lean, -13))
    for side, y in ((-1, -2.5), (1, -4.5), (-1, -7), (1, -8)):
        reach = side * dice.uniform(3, 5.5) * (1 + y / 25)
        _curve(painter, colour, 0.75, (lean * -y / 16, y), (reach, y - 1), (reach * 1.1, y - 4.5))


def _grass(painter: QPainter, dice: random.Random, colour: QColor) -> None:
    for lean in (-1.7, -0.5, 0.6, 1.8):
        height = dice.uniform(3, 5) - abs(lean) * 0.6
        _curve(
            painter,
            with_opacity(colour, 0.62),
            0.7,
            (lean, 0),
            (lean * 1.1, -height / 2),
            (lean * 1.9, -height),
        )


def _reeds(painter: QPainter, dice: random.Random, colour: QColor) -> None:
    _curve(painter, with_opacity(colour, 0.6), 0.7, (-5, 0.6), (0, 0.9), (5, 0.6))
    for lean in (-2.4, -1.2, 0, 1.2, 2.4):
        height = dice.uniform(5.5, 8) - abs(lean) * 1.2
        _curve(painter, with_opacity(colour, 0.9), 0.7, (lean, 0), (lean, -height / 2), (lean * 1.6, -height))


def _heath(painter: QPainter, dice: random.Random, colour: QColor) -> None:
    for _ in range(5):
        x, y, radius = dice.uniform(-8, 8), dice.uniform(-5, 4), dice.uniform(1.2, 2.4)
        _blob(painter, with_opacity(colour, 0.85), x, y, radius * 1.35, radius * 0.8)
        _blob(painter, with_opacity(colour.lighter(135), 0.7), x - 0.5, y - 0.6, radius * 0.8, radius * 0.45)


def _stones(painter: QPainter, dice: random.Random, colour: QColor) -> None:
    for x, y, size in ((0, 0, 1.0), (dice.choice((-5, 5)), dice.uniform(1, 3), 0.55)):
        outline = [(-3, 0.6), (-2, -2.2), (0.4, -3), (2.6, -1.6), (3.4, 0.8), (0.4, 1.4)]
        _fill(painter, mix(colour, _SHADE, 0.36), [(x + dx * size, y + dy * size) for dx, dy in outline])
        _fill(
            painter,
            colour.lighter(122),
            [(x + dx * size, y + dy * size) for dx, dy in (*outline[:3], (0.6, 0))],
        )


def _wave(painter: QPainter, dice: random.Random, colour: QColor) -> None:
    foam = with_opacity(colour, dice.uniform(0.25, 0.42))
    _curve(painter, foam, 0.9, (-9, 0), (-4, 0.6), (-1, -2.4))
    _curve(painter, foam, 0.9, (-1, -2.4), (2, 0.8), (8, 0))
    _curve(painter, foam, 0.7, (1, 3.6), (6, 4.4), (11, 3.2))


_DRAWINGS: dict[Shape, Callable[[QPainter, random.Random, QColor], None]] = {
    "broadleaf": _broadleaf,
    "conifer": _conifer,
    "snowy conifer": _snowy_conifer,
    "palm": _palm,
    "dead tree": _dead_tree,
    "bush": _bush,
    "grass": _grass,
    "reeds": _reeds,
    "heath": _heath,
    "stones": _stones,
    "wave": _wave,
}
