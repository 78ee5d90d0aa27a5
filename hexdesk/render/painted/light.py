"""Lights the land from the north-west, and stands it up.

The projection is plan oblique: flat land is where the map has it, and higher land is drawn further north.
"""

from functools import cache

import numpy as np

from hexdesk.render.fields.clearings import FAR
from hexdesk.render.fields.country import Country
from hexdesk.render.fields.pixels import Pixels, enlarge_pixels, gradient, lay_over, levels, pack
from hexdesk.render.fields.samples import Field, blur, smoothstep
from hexdesk.render.painted.relief import Relief, lift_of

_SUN = 0.77, 0.12, 0.63  # towards it: west, north and up
_SHADOW_STEPS = (9.0, 2.5, 6.0), (21.0, 6.0, 15.0)  # what lies this far west and north, and higher, shades
_COVERS = 61  # levels from lava to snow

_GROUND = (
    (-1, "#33283e", 0.68), (-0.5, "#4a3640", 0.38), (0, "#4a4440", 0),
    (0.001, "#fff3cf", 0), (1, "#fff3cf", 0.7)
)  # fmt: skip
_ROCK = (
    (-1, "#454a5c", 0.86), (-0.45, "#6a6a74", 0.66), (0, "#ada394", 0.55),
    (0.5, "#e0d1b4", 0.76), (1, "#f8eed6", 0.92),
)  # fmt: skip
_SNOW = ((-1, "#8d9db6", 1.0), (-0.4, "#b9c5d5", 1.0), (0, "#e6ebee", 1.0), (0.4, "#fffdf4", 1.0))
_HAZE = ((-1, "#27322e", 0.36), (-0.001, "#27322e", 0), (0, "#ecebc8", 0), (1, "#ecebc8", 0.36))
_LAVA = ((-1, "#ffcf5e", 1.0), (-0.65, "#ee6f2a", 1.0), (-0.3, "#8f2f20", 0.8), (0, "#8f2f20", 0))


def paint_light(country: Country, relief: Relief, canvas: Pixels) -> None:
    pixels = country.pixels
    light = _grain(country)
    if not relief.is_flat:
        shading, cover = _shading(relief), relief.cover
        _stand_up(lift_of(relief.heights) * country.density, shading, cover)
        inner = relief.samples.slices(pixels)
        light += shading[inner]
        indexes = levels(light, -1, 1) + levels(cover[inner], -1, 2, _COVERS) * 256
        lay_over(canvas, _colours().take(indexes))
    elif country.is_close:
        lay_over(canvas, _colours()[_COVERS // 3].take(levels(light, -1, 1)))


def _grain(country: Country) -> Field:
    pixels = country.pixels
    if not country.is_close:
        return pixels.zeros()
    return pixels.noise(11, 17, 0.8) * pixels.enlarge(
        country.coarse, country.share(lambda p: p.grain * 0.034)
    )


def paint_haze(country: Country, canvas: Pixels) -> None:
    """Pales rough country behind dark names, and shades it behind pale ones, in place of a thick halo."""
    roughness = country.share(lambda paint: min(1, paint.tree_cover + bool(paint.landform) * 0.7))
    haze = smoothstep(np.minimum(country.to_titles, country.to_labels + 12), FAR, 0)
    haze = blur(haze - smoothstep(country.to_pale_names, FAR, 0)) * roughness
    if np.abs(haze).max() > 0.004:
        veil = pack(*gradient(_HAZE, haze))
        lay_over(canvas, enlarge_pixels(country.pixels, country.coarse, veil))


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
    light = np.maximum(light * 2.1, light * 0.85)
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
    moved |= skyline < np.arange(len(lifts), dtype=np.float32)[:, None]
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
