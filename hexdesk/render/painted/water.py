"""Paints the coast, its beaches, and the water, which deepens away from it."""

from functools import lru_cache

import numpy as np

from hexdesk.model.terrain import BLANK
from hexdesk.render.core.hex_arrays import Mask, neighbour_values
from hexdesk.render.core.style import style_of
from hexdesk.render.fields.country import COAST_LEVEL, Country
from hexdesk.render.fields.pixels import (
    Pixels,
    colour_by,
    enlarge_pixels,
    gradient,
    lay_over,
    levels,
    pack,
    rgb_of,
)
from hexdesk.render.fields.samples import Field, blur, smoothstep
from hexdesk.render.painted.ground import blend_colours, colours_by_hex, one_side

_SHELF = "#8bb8b8"
_SAND, _SHORE, _FOAM = "#e9dcae", "#4b5a50", "#eaf4ec"
_SWELL = (-3, "#1f4468", 0.08), (0, "#1f4468", 0), (0.01, _FOAM, 0), (3, _FOAM, 0.08)
_REEF = (
    (-0.7, "#b5dcc8", 0), (0.0, "#b5dcc8", 0.45), (0.12, _FOAM, 0.45),
    (0.24, "#6fb0a8", 0.6), (0.6, "#a9cbae", 0.75), (0.95, "#dcd8b4", 0.8),
)  # fmt: skip
_REACH = 40.0  # of the coast's bands, in scene units
_LEVELS = 1024
_SLOPES = 1 / 260, 1 / 80  # the least and the greatest, in `Country.land` for each scene unit


def paint_water(country: Country, canvas: Pixels) -> Mask | None:
    """Paints any water, and gives the pixels that it covers wholly."""
    pixels, coarse = country.pixels, country.coarse
    if country.land[coarse.slices(coarse & coarse.covering(pixels.box(30), coarse.step))].min() > 0.999:
        return None
    water = enlarge_pixels(pixels, coarse, _open_water(country))
    if country.is_close:
        lay_over(water, colour_by(_SWELL, pixels.noise(34, 8, 0.7, 2.6), -3, 3))
    _paint_reefs(country, water)
    inland = pixels.enlarge(coarse, _distance_inland(country), cubic=True)
    if inland.max() < -_REACH - 4:
        canvas[:] = water
        return np.ones(pixels.shape, bool)
    inland += (pixels.noise(48, 7, 0.5) * 2.0).clip(-4, 4)
    wet = inland < -0.2 * pixels.step
    np.copyto(canvas, water, where=inland < 0)
    lay_over(canvas, _coast_colours(pixels.step).take(levels(inland, -_REACH, _REACH, _LEVELS)))
    return np.asarray(wet)


def _distance_inland(country: Country) -> Field:
    """The level is divided by its slope. Otherwise the coast's line would swell where the level is flat."""
    slope = blur(np.hypot(*np.gradient(country.land, country.coarse.step)))
    return np.asarray(((country.land - COAST_LEVEL) / slope.clip(*_SLOPES)).clip(-60, 60))


def _paint_reefs(country: Country, water: Pixels) -> None:
    if not country.has(lambda paint: paint.reefs):
        return
    share = country.share(lambda paint: paint.reefs)
    if part := country.part_where(share > 0.05, country.pixels):
        banks = 0.9 - np.abs(part.noise(115, 24, 0.4)) + part.noise(14, 25, 0.5) * 0.09
        height = banks + part.enlarge(country.coarse, share) * 2.6 - 2.6
        rows, columns = country.pixels.slices(part)
        lay_over(water, colour_by(_REEF, height), columns.start, rows.start)


def _open_water(country: Country) -> Pixels:
    terrain, coarse = country.terrain, country.coarse
    # Blank hexes make no shallows: on the players' map they are the unknown.
    is_blank = np.array([each.id == BLANK for each in terrain.palette.terrains])
    ashore = ~terrain.wet & ~is_blank.take(terrain.cells)
    beside = neighbour_values(terrain.hex_rect, ashore, False).sum(0)
    shelf = np.where(ashore, 1, np.minimum(beside, 3) * 0.1 + (beside > 0) * 0.26).astype(np.float32)
    shelf = np.maximum(shelf, neighbour_values(terrain.hex_rect, shelf, 0).mean(0) * 0.8)
    shallow = terrain.blend(shelf)
    shallow = (shallow * (1 + coarse.noise(170, 9) * 0.13)).clip(0, 1)
    tone = 1 + coarse.noise(600, 10, 0.55) * 0.016
    colours = colours_by_hex(country, [paint.ground for paint in country.paints])
    deep = blend_colours(country, colours, one_side(country, terrain.weights, wet=True))
    shallow = smoothstep(shallow, -0.15, 0.8)
    return pack(
        *(own * tone + (edge - own) * shallow for own, edge in zip(deep, rgb_of(_SHELF), strict=True))
    )


@lru_cache(maxsize=8)
def _coast_colours(pixel: float) -> Pixels:
    """What lies over the land and the water, by the distance inland, averaged over a pixel's width."""
    shallows = style_of("painted").shallows
    stops = (
        (-28, _FOAM, 0), (-26.8, _FOAM, 0.26), (-25.4, shallows, 0.1),
        (-15.4, shallows, 0.2), (-14.2, _FOAM, 0.55), (-12.8, shallows, 0.42),
        (-6, shallows, 0.75), (-4.8, _FOAM, 0.8), (-3.2, shallows, 1), (-0.6, shallows, 1),
        (-0.3, _SHORE, 1), (1.4, _SHORE, 1),
        (1.8, _SAND, 0.95), (5, _SAND, 0.85), (8, _SAND, 0.3), (18, _SAND, 0),
    )  # fmt: skip
    places: Field = np.linspace(-_REACH, _REACH, _LEVELS)[:, None] + np.linspace(-0.55, 0.55, 15) * pixel
    return pack(*gradient(stops, places).mean(-1))
