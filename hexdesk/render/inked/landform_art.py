"""Peaks, hills, mesas and dunes in ink, lit from the west. `size` is half a figure's width."""

import numpy as np

from hexdesk.render.core.shapes import Floats
from hexdesk.render.inked.sketch import Sketch, arc


def _x_at(line: Floats, y: float) -> float:
    """Where a line that runs downwards is at a height."""
    return float(np.interp(y, np.maximum.accumulate(line[:, 1]), line[:, 0]))


def _flank(sketch: Sketch, top: tuple[float, float], foot: float) -> Floats:
    """A slope that is steepest at the top, with a shoulder."""
    height = -top[1]
    points = sketch.rough(top, (foot, 0), 8, height * 0.035)
    points[:, 1] += np.sin(np.linspace(0, np.pi, 8)) * height * 0.1
    points[int(sketch.between(3, 6)), 1] -= height * sketch.between(0.06, 0.17)
    return points


def _hatch(sketch: Sketch, ridge: Floats, flank: Floats, first: float) -> None:
    """Strokes down the shaded face, from the ridge towards the flank."""
    for y in np.arange(first, -3, 4.3).tolist():
        x = _x_at(ridge, y)
        length = min((_x_at(flank, y) - x + 3) * sketch.between(0.7, 1), -y * 1.1 + 2)
        sketch.stroke([(x, y), (x + length * 0.9, y + length * 0.8)], 1.6, 0.1)


def peak(sketch: Sketch, size: float, snowy: bool = False) -> None:
    height = size * sketch.between(1.1, 1.4)
    top = size * sketch.between(-0.16, 0.16), -height
    west, east = _flank(sketch, top, -size), _flank(sketch, top, size)
    ridge = sketch.rough(top, (size * sketch.between(-0.1, 0.25), 2), 7, height * 0.02)
    ridge[1:-1, 0] += np.array([-0.03, 0.07, -0.09, 0.06, -0.08]) * size
    sketch.wash([*west[::-1], *east, (0, 4)], sketch.inks.snow if snowy else "")
    sketch.shade([*east[:-1], (size * 0.5, -size * 0.1), *ridge[-2::-1]], 0.25 if snowy else 1)
    snowline = -height * 0.48
    if snowy:
        xs = np.linspace(_x_at(west, snowline) + 1, _x_at(east, snowline) - 1, 8)
        hem = np.column_stack([xs, snowline + np.arange(8) % 2 * height * 0.13])
        sketch.shade([*hem, *east[east[:, 1] > snowline], (0, 4), *west[west[:, 1] > snowline][::-1]], 0.4)
        sketch.line(hem, 1.2)
    _hatch(sketch, ridge, east, snowline + height * 0.13 if snowy else 5 - height)
    for x, y in west[3:6:2].tolist():
        sketch.stroke(sketch.rough((x + 2, y + 2), (x + size * 0.1, y * 0.4), 4, 1.2), 1.4, 0.1)
    sketch.stroke(ridge[:-1], 2.2, 0.2)
    sketch.stroke(west, 2.7, 0)
    sketch.stroke(east, 3.4, 0)


def snowy_peak(sketch: Sketch, size: float) -> None:
    peak(sketch, size, snowy=True)


def volcano(sketch: Sketch, size: float) -> None:
    height, rim = size * 0.9, size * 0.2
    west, east = _flank(sketch, (-rim, -height), -size), _flank(sketch, (rim, -height), size)
    ridge = sketch.rough((rim * 0.2, -height), (size * 0.2, 2), 6, 2)
    sketch.wash([*west[::-1], *east, (0, 4)])
    sketch.shade([*east, *ridge[::-1]])
    _hatch(sketch, ridge, east, 5 - height)
    for share in (-0.6, -0.1):
        sketch.stroke(sketch.rough((rim * share, -height), (size * share * 0.7, -height * 0.2), 6, 2), 2.6, 0)
    sketch.stroke(west, 3, 0)
    sketch.stroke(east, 3.4, 0)
    sketch.wash(arc(0, -height, rim + 1, rim * 0.36, 0, 360), sketch.inks.line)
    for x, y, radius in ((0.3, 1.42, 0.15), (0.13, 1.33, 0.12), (0.02, 1.19, 0.08)):
        puff = arc(x * size, -y * height, radius * size * 1.3, radius * size, -70, 250)
        sketch.wash(puff, sketch.inks.snow)
        sketch.stroke(puff, 1.9)


def hill(sketch: Sketch, size: float) -> None:
    shares = np.linspace(0, 1, 17)
    rise = np.sin(np.pi * shares ** sketch.between(0.8, 1.15)) ** 1.25 * size * sketch.between(0.5, 0.68)
    back = np.column_stack([(shares * 2 - 1) * size, -rise])
    sketch.wash([*back, (0, 3)])
    sketch.shade([*back[8:], (size * 0.15, 1), (size * 0.22, -size * 0.25)], 0.7)
    for x, y in back[9:15].tolist():
        sketch.stroke([(x, y + 1.5), (x + y * 0.25, y * 0.3 + 1)], 1.3, 0.1)
    sketch.stroke(back, 2.7, 0.55)


def mesa(sketch: Sketch, size: float) -> None:
    height, half = size * sketch.between(0.6, 0.95), size * sketch.between(0.3, 0.6)
    west, east = (
        np.array([(half, -height), (half + 2, -height * 0.45), (size * 0.82, -height * 0.16), (size, 0)])
        * (side, 1)
        for side in (-1, 1)
    )
    cap = sketch.rough(west[0].tolist(), east[0].tolist(), 5, 1.1)
    sketch.wash([*west[::-1], *cap, *east, (0, 3)])
    sketch.shade([*east, (size * 0.3, 1), (half * 0.2, -height * 0.45), (half * 0.2, -height)])
    for x in np.arange(half - 2, -half, -3.6).tolist():
        sketch.stroke([(x, -height), (x * 1.1, -height * sketch.between(0.2, 0.4) + min(x, 0) * 0.5)], 1.4, 0)
    sketch.line(cap, 2.1)
    sketch.stroke(west, 2.4, 0)
    sketch.stroke(east, 3, 0)


def dune(sketch: Sketch, size: float) -> None:
    height, crest = size * sketch.between(0.3, 0.42), size * sketch.between(0.05, 0.35)
    shares = np.linspace(0, 1, 9)
    windward = np.column_stack([-size + (size + crest) * shares, -height * np.sin(shares * np.pi / 2) ** 2])
    lee = np.column_stack([crest + (size - crest) * shares, -height * (1 - shares) ** 1.7])
    spine = np.column_stack([crest + np.sin(shares * 5) * size * 0.13, (height + 4) * shares - height])
    sketch.shade([*lee, *spine[::-1]], 0.6)
    sketch.stroke(windward, 1.9, 0.9)
    sketch.stroke(lee, 1.5, 0)
    sketch.stroke(spine, 1.5, 0)
    for _ in range(round(size / 3)):
        x, y = lee[int(sketch.between(1, 7))].tolist()
        sketch.dot(x + sketch.between(-2, 2), y + sketch.between(2.5, 5 - y), 0.65)


def drift(sketch: Sketch, size: float) -> None:
    sketch.stroke(arc(-size * 0.2, 2, size * 0.7, size * 0.2, 165, 30), 1.4)
    sketch.stroke(arc(size * 0.4, 7, size * 0.5, size * 0.14, 150, 20), 1.1)
    for angle in (0, 60, 120):
        sketch.line(arc(size * 0.3, -size * 0.5, 3.6, 3.6, angle, angle + 180)[::10], 0.9)
