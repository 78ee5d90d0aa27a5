"""Trees and smaller marks in ink. `size` is about half a figure's width."""

import numpy as np

from hexdesk.render.core.shapes import Floats
from hexdesk.render.inked.sketch import Sketch, arc


def _lobes(sketch: Sketch, size: float) -> list[Floats]:
    """The scallops round a crown, anticlockwise from the east."""
    radius, turn = size * sketch.between(0.56, 0.7), sketch.between(-20, 20)
    angles = np.arange(6) * 60 + turn
    centres = arc(0, -size * 1.15, radius, radius * 0.8, turn, turn + 600)[:6].tolist()
    lobe = size * 0.45
    return [arc(x, y, lobe, lobe, at - 72, at + 72) for (x, y), at in zip(centres, angles, strict=True)]


def crown_edge(sketch: Sketch, size: float) -> None:
    """A broadleaf's trunk and outline. Its neighbours' crowns cover them, except at the forest's edge."""
    outline = np.vstack(_lobes(sketch, size))
    sketch.line([(0, -size), (0, 3)], 2.4)
    sketch.line([(0, 3), (size * 0.5, 3)], 1.1)
    sketch.wash(outline + np.array([1.4, 1.9]), sketch.inks.line)
    sketch.line(outline, 3)


def crown(sketch: Sketch, size: float) -> None:
    lobes = _lobes(sketch, size)
    sketch.shade(np.vstack(lobes), sketch.between(0, 0.3))
    first = int(sketch.between(0, 2))
    for lobe in lobes[first : first + int(sketch.between(2, 4))]:
        sketch.stroke(lobe, 1.5)
    if sketch.between(0, 1) < 0.4:
        sketch.stroke(arc(size * 0.1, -size * 1.2, 3, 2.4, 200, 350), 1.2)


def conifer(sketch: Sketch, size: float, snowy: bool = False) -> None:
    height = size * sketch.between(2.1, 2.6)
    tiers = [(0, 1), (0.36, 0.66), (0.2, 0.67), (0.58, 0.36), (0.36, 0.38), (0.76, 0.08), (0, 0.12)]
    east = np.array(tiers) * (size, -height)
    outline = np.vstack([east, east[::-1] * (-1, 1)])
    sketch.line([(0, -4), (0, 2)], 1.9)
    sketch.wash(outline, sketch.inks.snow if snowy else "")
    if not snowy:
        sketch.wash([*east, *(east[-2:0:-1] * (0.3, 1))], sketch.inks.line)
    sketch.line(outline, 1.25)


def snowy_conifer(sketch: Sketch, size: float) -> None:
    conifer(sketch, size, snowy=True)


def palm(sketch: Sketch, size: float) -> None:
    x, y = sketch.between(-3, 3), -size * 1.9
    sketch.wash(arc(x, y, size * 0.9, size * 0.6, 0, 360))
    sketch.stroke([(0, 0), (x * 0.2, y / 2), (x, y)], 2.4, 0)
    shares = np.linspace(0, 1, 7)
    for across, rise in ((1, 0.1), (0.95, 0.65), (0.45, 1.1)):
        for side in (-1, 1):
            frond = np.column_stack([shares * across * side, shares**2 * 0.9 - shares * (rise + 0.45)])
            sketch.stroke(frond * size + (x, y), 2.8)


def dead_tree(sketch: Sketch, size: float) -> None:
    trunk = sketch.rough((0, 0), (sketch.between(-3, 3), -size * 2), 6, 1.1)
    sketch.stroke(trunk, 3, 0)
    for index, (x, y) in enumerate(trunk[2:5].tolist()):
        reach = (-1) ** index * size * sketch.between(0.45, 0.75)
        sketch.stroke([(x, y), (x + reach * 0.75, y - 3), (x + reach, y - size * 0.7)], 1.9, 0)
    sketch.stroke([(-5, 0.5), (6, 0.5)], 1.2)


def bush(sketch: Sketch, size: float) -> None:
    for x, y in ((0, -3), (-3.4, -0.5), (3.4, -0.5)):
        lobe = arc(x, y, size * 0.36, size * sketch.between(0.3, 0.45), -10, 190)
        sketch.shade(lobe, 0.5)
        sketch.stroke(lobe, 1.5)
    sketch.stroke([(-7, 0.6), (9, 0.6)], 1.3)


def grass(sketch: Sketch, size: float) -> None:
    for lean in (-1, 0, 1):
        height = size * sketch.between(0.5, 0.8) - abs(lean) * 1.5
        sketch.stroke([(lean * 1.8, 0), (lean * 4.2, -height)], 1.3, 0)


def reeds(sketch: Sketch, size: float) -> None:
    for lean in range(-2, 3):
        height = size * sketch.between(0.85, 1.1) - abs(lean) * 2.4
        sketch.stroke([(lean * 1.9, 0), (lean * 3.6, -height)], 1.5, 0)
    sketch.stroke([(-size, 1), (size, 1)], 1.5)
    sketch.stroke([(-size * sketch.between(0.1, 0.7), 4.6), (size * sketch.between(0.2, 0.8), 4.6)], 1.2)


def heath(sketch: Sketch, size: float) -> None:
    sketch.stroke([(-size * 0.5, 0), (size * sketch.between(0.2, 0.6), 0)], 1.2)
    for x in (-3, 0, 3):
        sketch.dot(x, sketch.between(-4, -2), 0.75)


def stones(sketch: Sketch, size: float) -> None:
    outline = np.array([(-4, 0), (-3, -3), (sketch.between(-1, 2), -4.5), (4, -2), (4.5, 0)]) * size / 10
    sketch.shade(outline, 0.5)
    sketch.line(outline, 1.2)
    sketch.dot(7, 0, 0.9)


def wave(sketch: Sketch, size: float) -> None:
    for x in (-0.5, 0.5):
        sketch.stroke(arc(x * size, -2, size / 2, 2.8, 185, 355), 1.3)


def swell(sketch: Sketch, size: float) -> None:
    for drop in (0, 5):
        xs = np.linspace(-size, size, 15)
        sketch.stroke(np.column_stack([xs, np.sin(xs / 2.2) * 1.4 - drop]), 1.5)


def rock(sketch: Sketch, size: float) -> None:
    """The chart-maker's cross, for a rock just under the water."""
    arm = size * sketch.between(0.25, 0.38)
    sketch.line([(-arm, -arm), (arm, -arm)], 1.1)
    sketch.line([(0, -2 * arm), (0, 0)], 1.1)
    for _ in range(4):
        sketch.dot(sketch.between(-size, size), sketch.between(-size, 4), 0.65)


def field(sketch: Sketch, size: float) -> None:
    """A patch of furrows."""
    sketch.painter.translate(0, -size * 0.5)
    sketch.painter.scale(1, 0.72)
    sketch.painter.rotate(sketch.between(15, 30) + 90 * int(sketch.between(0, 2)))
    half = size * 0.74
    sketch.shade(np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * half, sketch.between(0.05, 0.4))
    for y in np.linspace(-half, half, 5).tolist():
        sketch.stroke(sketch.rough((-half, y), (half, y), 5, 0.3), 1.25)
