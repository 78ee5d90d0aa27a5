"""Paints farmland as a patchwork of hedged fields."""

import numpy as np
from PySide6.QtGui import QPen

from hexdesk.render.core.hex_arrays import Ints, jitter, noise, xy_pairs
from hexdesk.render.core.shapes import Floats, are_inside, curve_pen, polylines
from hexdesk.render.core.sprites import smooth_painter
from hexdesk.render.core.style import mix, with_opacity
from hexdesk.render.fields.country import COAST_LEVEL, Country
from hexdesk.render.fields.pixels import Pixels, image_over
from hexdesk.render.fields.samples import Samples

_CROPS = "#e6cf7c", "#d9b96c", "#a3b86a", "#c2cb7e", "#c4a272", "#eadc9c", "#90ab62"
_HEDGE, _FURROW = "#5f7a45", "#7a6230"
_SIDE = 28.0  # of a block, which is split into two or three fields
_AXES = np.array([[0.92, 0.39], [-0.39, 0.92]]) * _SIDE
_REACH = 60.0  # of a block's corners from its place on the lattice
_CORNERS = np.array([[0, 0], [1, 0], [1, 1], [0, 1]])
_FURROWS_FROM = 0.5  # device pixels for each scene unit


def paint_farms(country: Country, canvas: Pixels) -> None:
    if country.is_far or not country.has(lambda paint: paint.farms):
        return
    pixels = country.pixels
    part = country.part_where(country.share(lambda paint: paint.farms), pixels.grown(*[_SIDE] * 4))
    if not part:
        return
    nodes = _blocks_near(part)
    middles = _bent(nodes + 0.5)
    cells, kinds = country.coarse.cells_at(middles), country.terrain.kinds_at(middles, noise(nodes, 60))
    kept = np.array([paint.farms for paint in country.paints]).take(kinds)
    kept &= are_inside(middles, pixels.box(_SIDE * 1.5))
    kept &= (country.land.take(cells) > COAST_LEVEL + 0.14) & (country.to_labels.take(cells) > 3)
    corners = nodes[kept, None] + _CORNERS
    fields, nodes, kinds = _split(_bent(corners) + jitter(corners, 3), nodes[kept], kinds[kept])
    crops = (noise(nodes, 63) * len(_CROPS)).astype(int)
    image = image_over(canvas)
    with smooth_painter(image) as painter:
        painter.translate(-pixels.left, -pixels.top)
        painter.scale(country.density, country.density)
        painter.setRenderHint(painter.RenderHint.Antialiasing, country.is_close)
        for kind, crop in sorted(set(zip(kinds.tolist(), crops.tolist(), strict=True))):
            colour = mix(_CROPS[crop], country.paints[kind].flat, 0.4)
            painter.fillPath(polylines(fields[(kinds == kind) & (crops == crop)]), colour)
        if not country.is_close:
            return
        if country.density >= _FURROWS_FROM:
            ploughed, steps = fields[noise(nodes, 64) < 0.5], np.array([0.25, 0.5, 0.75])[:, None, None]
            furrows = ploughed[:, None, [0, 3]] * (1 - steps) + ploughed[:, None, [1, 2]] * steps
            painter.strokePath(polylines(furrows), _fine_pen(_FURROW, 0.15, country.density))
        painter.strokePath(polylines(fields[:, [0, 1, 2, 3, 0]]), _fine_pen(_HEDGE, 0.36, country.density))


def _fine_pen(colour: str, opacity: float, density: float) -> QPen:
    """A pen about a scene unit wide. Where that is under two pixels it is a hairline, which Qt draws fast."""
    if density > 1.6:
        return curve_pen(with_opacity(colour, opacity), 1)
    return curve_pen(with_opacity(colour, opacity * density), 0)


def _blocks_near(part: Samples) -> Ints:
    x0, y0, x1, y1 = part.box(_REACH)
    places = np.array([[x0, y0], [x1, y0], [x0, y1], [x1, y1]]) @ np.linalg.inv(_AXES)
    first, last = np.floor(places.min(0)).astype(int), np.ceil(places.max(0)).astype(int)
    return np.asarray(xy_pairs(*np.meshgrid(*map(np.arange, first, last))).reshape(-1, 2))


def _bent(nodes: Floats) -> Floats:
    """The lattice is bent, so that the fields' angle drifts across the country."""
    places = (nodes @ _AXES).astype(np.float32)
    return np.asarray(places + np.sin(places[..., ::-1] / 47 + np.sin(places / 83)) * 11)


def _split(corners: Floats, nodes: Ints, kinds: Ints) -> tuple[Floats, Ints, Ints]:
    """Cuts blocks into strips, one way or the other. Gives each one's corners, a node and its terrain."""
    corners = np.where((noise(nodes, 61) < 0.5)[:, None, None], corners, np.roll(corners, 1, axis=1))
    counts = 1 + (noise(nodes, 62) * 2.7).astype(int)
    blocks, strips = np.nonzero(np.arange(3) < counts[:, None])
    a, b, c, d = corners[blocks].swapaxes(0, 1)
    start, end = ((strips + shift)[:, None] / counts[blocks, None] for shift in (0, 1))
    fields = np.stack(
        [a + (b - a) * start, a + (b - a) * end, d + (c - d) * end, d + (c - d) * start], axis=1
    )
    return fields, nodes[blocks] * 3 + strips[:, None], kinds[blocks]
