"""Draws the trail of hexes that a party has come through."""

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from hexdesk.grid import ACROSS, Hex, Layout
from hexdesk.identity_cache import identity_cache
from hexdesk.render.core.hex_arrays import centres_of
from hexdesk.render.core.shapes import Floats, box_of, pen, polylines
from hexdesk.render.core.sprites import sprite
from hexdesk.render.overlays.tokens import PAPER

_RED = "#a8341f"
_DOTS_FROM = 22.0  # pixels a hex


@identity_cache(4)
def _steps(trail: tuple[Hex, ...], layout: Layout) -> Floats:
    """The line between each pair of neighbouring hexes, once. Where the trail jumps, it has a gap."""
    points = centres_of(layout, trail)
    steps = np.stack([points[:-1], points[1:]], axis=1)
    steps = steps[np.isclose(np.hypot(*(steps[:, 1] - steps[:, 0]).T), ACROSS)]
    return steps[np.unique(steps.sum(1).round() @ (1, 1j), return_index=True)[1]]


def draw_trail(
    painter: QPainter, exposed: QRectF, scale: float, layout: Layout, trail: tuple[Hex, ...]
) -> None:
    steps, box = _steps(trail, layout), box_of(exposed, ACROSS)
    steps = steps[((steps[:, 0] >= box[:2]) & (steps[:, 0] <= box[2:])).all(1)]
    if scale * ACROSS < _DOTS_FROM:
        painter.strokePath(polylines(steps), pen(_RED, 0.999 / painter.deviceTransform().m11()))
        return
    size = max(9.0, min(6 / scale, 20))
    pixels = round(size * painter.deviceTransform().m11())

    def dot(canvas: QPainter) -> None:
        canvas.setPen(pen(PAPER, pixels / 7))
        canvas.setBrush(pen(_RED, 1).color())
        canvas.drawEllipse(QRectF(pixels / 12, pixels / 12, pixels * 5 / 6, pixels * 5 / 6))

    image = sprite("trail", pixels, pixels, dot)
    shares = np.array([0.125, 0.375, 0.625, 0.875])[:, None, None]
    for x, y in (steps[:, 0] * (1 - shares) + steps[:, 1] * shares - size / 2).reshape(-1, 2).tolist():
        painter.drawImage(QRectF(x, y, size, size), image)
