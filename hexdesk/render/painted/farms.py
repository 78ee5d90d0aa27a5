"""Paints farmland as a patchwork of hedged fields."""

import numpy as np

from hexdesk.render.core.hex_arrays import Ints, jitter, noise, xy_pairs
from hexdesk.render.core.shapes import Floats, curve_pen, polylines
from hexdesk.render.core.spans import right_of, unit_vectors
from hexdesk.render.core.sprites import smooth_painter
from hexdesk.render.core.style import mix, with_opacity
from hexdesk.render.fields.pixels import Pixels, image_over
from hexdesk.render.painted.country import COAST_LEVEL, Country

_CROPS = "#e6cf7c", "#d9b96c", "#a3b86a", "#c2cb7e", "#c4a272", "#eadc9c", "#90ab62"
_HEDGE = "#5f7a45"
_SIDE = 25.0  # of a block, which is split into two or three fields
_AXES = np.array([[0.92, 0.39], [-0.39, 0.92]]) * _SIDE
_REACH = 60.0  # of a block's corners from its place on the lattice
_CORNERS = np.array([[0, 0], [1, 0], [1, 1], [0, 1]])
_FURROWS_FROM = 0.5  # device pixels for each scene unit


def paint_farms(country: Country, canvas: Pixels) -> None:
    if not country.has(lambda paint: paint.farms):
        return
    pixels, nodes = country.pixels, _blocks_near(country)
    corners = _corner_points(nodes[:, None] + _CORNERS)
    middles = corners.mean(1)
    cells, kinds = country.coarse.cells_at(middles), country.terrain.kinds_at(middles, noise(nodes, 60))
    x0, y0, x1, y1 = pixels.box(_SIDE * 1.5)
    kept = np.array([paint.farms for paint in country.paints]).take(kinds)
    kept &= ((middles > (x0, y0)) & (middles < (x1, y1))).all(1)
    kept &= (country.land.take(cells) > COAST_LEVEL + 0.14) & (country.to_labels.take(cells) > 3)
    fields, nodes, kinds = _split(corners[kept], nodes[kept], kinds[kept])
    crops = (noise(nodes, 63) * len(_CROPS)).astype(int)
    image = image_over(canvas)
    with smooth_painter(image) as painter:
        painter.translate(-pixels.left, -pixels.top)
        painter.scale(country.density, country.density)
        for kind, crop in sorted(set(zip(kinds.tolist(), crops.tolist(), strict=True))):
            colour = mix(_CROPS[crop], country.paints[kind].flat, 0.28)
            painter.fillPath(polylines(fields[(kinds == kind) & (crops == crop)]), colour)
        if country.density >= _FURROWS_FROM:
            ploughed, steps = fields[noise(nodes, 64) < 0.5], np.array([0.25, 0.5, 0.75])[:, None, None]
            furrows = ploughed[:, None, [0, 3]] * (1 - steps) + ploughed[:, None, [1, 2]] * steps
            painter.strokePath(polylines(furrows), curve_pen(with_opacity("#7a6230", 0.16), 0.8))
        hedges = _ribbons(fields[:, [[0, 1], [1, 2], [2, 3], [3, 0]]].reshape(-1, 2, 2), 0.42)
        painter.fillPath(polylines(hedges), with_opacity(_HEDGE, 0.5))


def _blocks_near(country: Country) -> Ints:
    x0, y0, x1, y1 = country.pixels.box(_REACH)
    places = np.array([[x0, y0], [x1, y0], [x0, y1], [x1, y1]]) @ np.linalg.inv(_AXES)
    first, last = np.floor(places.min(0)).astype(int), np.ceil(places.max(0)).astype(int)
    return np.asarray(xy_pairs(*np.meshgrid(*map(np.arange, first, last))).reshape(-1, 2))


def _corner_points(nodes: Ints) -> Floats:
    """The lattice is bent, so that the fields' angle drifts across the country."""
    places = nodes @ _AXES
    return np.asarray(places + np.sin(places[..., ::-1] / 47 + np.sin(places / 83)) * 11 + jitter(nodes, 3))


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


def _ribbons(lines: Floats, half_width: float) -> Floats:
    """Straight lines as thin rectangles. Qt would draw a pen under a pixel wide as a whole pixel."""
    aside = right_of(unit_vectors(lines[:, 1:] - lines[:, :1])) * half_width
    return np.concatenate([lines + aside, lines[:, ::-1] - aside], axis=1)
