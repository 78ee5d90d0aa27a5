"""Paints cliffs in the painted style: a wall of lit and shaded rock, which falls to the low side."""

import numpy as np

from hexdesk.render.core.context import PaintContext
from hexdesk.render.core.hex_arrays import node_keys, noise
from hexdesk.render.core.shapes import curve_pen, polylines
from hexdesk.render.core.spans import Spans, join_spans, right_of
from hexdesk.render.core.style import with_opacity

_ROCK = "#675d5b", "#7b6f65", "#928370", "#aa997e", "#c2b190", "#dac9a4"  # from shade to sunlight
_SHADOW, _BRINK = "#2c2a3c", "#54463a"
_SUNWARD = -0.85, -0.53
_CUTS = np.array([0, 0.2, 0.52, 0.7, 1])  # where a span's buttresses meet


def draw_rock_faces(context: PaintContext, spans: Spans) -> None:
    """The wall tapers where no span adjoins, so pass the neighbours of those that show, too."""
    painter = context.painter
    cuts, downhill = spans.points(_CUTS), right_of(spans.directions(_CUTS))
    nodes = np.rint(cuts).astype(np.int64)  # two spans share a node, and so meet
    starts, ends = node_keys(nodes[:, 0]), node_keys(nodes[:, -1])
    rising = np.where(np.isin(starts, ends)[:, None], 1, 0.25 + _CUTS * 1.2).clip(max=1)
    falling = np.where(np.isin(ends, starts)[:, None], 1, 1.45 - _CUTS * 1.2).clip(max=1)
    drops = (spans["drop"][:, None] * rising * falling)[..., None] * downhill
    brinks = cuts + downhill * (noise(nodes, 1)[..., None] * 8 - 7)
    feet = cuts + drops * (0.55 + 0.25 * noise(nodes, 2)[..., None])

    # Each buttress is two facets, which meet at a ridge from its top to its toe.
    shares = 0.15 + 0.7 * noise(nodes[:, 1:], 3)[..., None]
    tops = brinks[:, :-1] + np.diff(brinks, axis=1) * shares + downhill[:, 1:] * 2.5
    toes = feet[:, :-1] + np.diff(feet, axis=1) * shares
    toes += drops[:, 1:] * (0.1 + 0.35 * noise(nodes[:, 1:], 4)[..., None])
    before = np.stack([brinks[:, :-1], tops, toes, feet[:, :-1]], axis=2)
    after = np.stack([tops, brinks[:, 1:], feet[:, 1:], toes], axis=2)
    onward = spans.directions(_CUTS[1:])
    facing = np.stack([downhill[:, 1:] * 0.3 + onward * side for side in (-0.3, 0.3)]) @ _SUNWARD
    light = 0.2 + facing * 0.55 + np.stack([noise(nodes[:, 1:], salt) for salt in (5, 6)]) * 0.55
    tones, facets = (light * len(_ROCK)).astype(int).clip(0, len(_ROCK) - 1), np.stack([before, after])

    for reach in (1.3, 1.05):
        shadow = np.concatenate([cuts, (cuts + drops * reach)[:, ::-1]], axis=1)
        painter.fillPath(polylines(shadow), with_opacity(_SHADOW, 0.1))
    for tone in sorted(set(tones.ravel().tolist())):
        painter.fillPath(polylines(facets[tones == tone]), with_opacity(_ROCK[tone], 1))
    edge = np.concatenate([before[:, :, :2].reshape(len(spans), -1, 2), brinks[:, -1:]], axis=1)
    painter.strokePath(join_spans(edge), curve_pen(_BRINK, context.width(1.8, 1.05)))
