"""Lights the land from the north-west, and stands it up.

The projection is plan oblique: flat land is where the map has it, and higher land is drawn further north.
"""

from functools import cache

import numpy as np

from hexdesk.render.fields.pixels import Pixels, gradient, lay_over, levels, pack
from hexdesk.render.fields.samples import Field
from hexdesk.render.painted.country import Country
from hexdesk.render.painted.relief import LIFT, Relief

_SUN = 0.74, 0.2, 0.64  # towards it: west, north and up
_SHADOW_STEPS = (9.0, 2.5, 6.0), (21.0, 6.0, 15.0)  # what lies this far west and north, and higher, shades
_COVERS = 61  # levels from lava to snow

_GROUND = (
    (-1, "#2c2a48", 0.66), (-0.5, "#3c3650", 0.36), (0, "#4a4440", 0),
    (0.001, "#fff3cf", 0), (1, "#fff3cf", 0.7)
)  # fmt: skip
_ROCK = (
    (-1, "#3f4158", 0.86), (-0.45, "#5e5c6c", 0.66), (0, "#a0978c", 0.5),
    (0.6, "#e2d3b8", 0.72), (1, "#f6ead0", 0.9),
)  # fmt: skip
_SNOW = ((-1, "#8496b8", 1.0), (-0.4, "#b2c0d6", 1.0), (0, "#e6ebee", 1.0), (0.4, "#fffdf4", 1.0))
_LAVA = ((-1, "#ffcf5e", 1.0), (-0.65, "#ee6f2a", 1.0), (-0.3, "#8f2f20", 0.8), (0, "#8f2f20", 0))


def paint_light(country: Country, relief: Relief, canvas: Pixels) -> None:
    pixels = country.pixels
    light = pixels.noise(11, 17, 0.8) * pixels.enlarge(
        country.coarse, country.share(lambda paint: paint.grain * 0.03)
    )
    if relief.is_flat:
        lay_over(canvas, _colours()[_COVERS // 3].take(levels(light, -1, 1)))
        return
    shading, cover = _shading(relief), relief.cover.copy()
    _stand_up(relief.heights * (LIFT * country.density), shading, cover)
    inner = relief.samples.slices(pixels)
    light += shading[inner]
    lay_over(canvas, _colours().take(levels(cover[inner], -1, 2, _COVERS) * 256 + levels(light, -1, 1)))


def _shading(relief: Relief) -> Field:
    """From -1 in deep shade, through 0 on level ground, to 1 facing the sun."""
    heights, step = relief.heights, relief.samples.step
    east, south = np.zeros((2, *heights.shape), np.float32)
    np.subtract(heights[:, 2:], heights[:, :-2], out=east[:, 1:-1])
    np.subtract(heights[2:], heights[:-2], out=south[1:-1])
    west, north, up = _SUN
    run = 2 * step
    facing = (east * west + south * north + run * up) / np.sqrt(east * east + south * south + run * run)
    light = facing - up
    light *= np.where(light > 0, np.float32(2.1), np.float32(0.85))
    for dx, dy, rise in _SHADOW_STEPS:
        x, y = max(1, round(dx / step)), max(1, round(dy / step))
        light[y:, x:] -= (heights[:-y, :-x] - heights[y:, x:] - rise).clip(0, 6) * 0.022
    light += relief.tone
    return np.asarray(light)


def _stand_up(lifts: Field, *fields: Field) -> None:
    """Moves each value of the fields up by its lift in pixels, hiding what is behind it.

    The columns are taken end to end as one line, without the stretches where nothing moves. Each pixel gets
    the mean of what covers it, which smooths the skylines.
    """
    moved = lifts > 0.01
    skyline = np.minimum.accumulate((np.arange(len(lifts), dtype=np.float32)[:, None] - lifts)[::-1])[::-1]
    moved |= skyline < np.arange(len(lifts))[:, None]
    moved[:-1] |= moved[1:]
    moved[1:] |= moved[:-1]
    columns, rows = np.nonzero(moved.T)
    if not len(rows):
        return
    cells = rows * lifts.shape[1] + columns
    edges = np.arange(len(cells) + 1.0)
    drawn_at = edges.copy()
    drawn_at[:-1] += np.maximum(skyline.take(cells), 0) - rows
    widths = np.diff(drawn_at)
    for field in fields:
        totals = np.concatenate([[0], np.cumsum(field.take(cells) * widths)])
        field.put(cells, np.diff(np.interp(edges, drawn_at, totals)))


@cache
def _colours() -> Pixels:
    """What to lay over the ground, for each cover and each light."""
    light, cover = np.linspace(-1, 1, 256), np.linspace(-1, 2, _COVERS)[:, None]
    ground, rock, snow = (gradient(stops, light)[:, None] for stops in (_GROUND, _ROCK, _SNOW))
    colours = ground + (rock - ground) * cover.clip(0, 1) + (snow - rock) * (cover - 1).clip(0, 1)
    lava = gradient(_LAVA, cover)
    return pack(*(lava + colours * (1 - lava[3] / 255)))
