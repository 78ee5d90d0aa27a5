"""Paints the bare ground: each terrain's colour, mottled with a second, and the pools of marshes."""

from collections.abc import Sequence

import numpy as np

from hexdesk.render.core.hex_arrays import neighbour_values
from hexdesk.render.fields.country import Country
from hexdesk.render.fields.pixels import (
    Pixels,
    colour_by,
    enlarge_pixels,
    lay_over,
    levels,
    pack,
    rgb_of,
)
from hexdesk.render.fields.samples import Field, diagonal_rise, smoothstep

_WARMTH = 0.022, 0.008, -0.012  # how each channel drifts across the country
_SUNLIGHT = 1.0, 0.8, 0.72  # and how it answers to the light
_OWN_WEIGHT = 2.5  # of a hill's own colour, where each neighbour's is 1
_FOREST_SHADE = 0.3, 0.22, 0.18
_POOL = (
    (-0.5, "#4f6a48", 0.0), (-0.08, "#4f6a48", 0.4), (0.0, "#4a6a5c", 0.85),
    (0.14, "#86aeac", 1.0), (1.0, "#a4c6c2", 1.0),
)  # fmt: skip


def paint_ground(country: Country) -> Pixels:
    pixels, coarse = country.pixels, country.coarse
    painted = country.share(lambda paint: paint.grain > 0)
    drift = coarse.noise(520, 3) * painted
    # Open land rolls gently, with soft folds between its swells.
    swell = np.sqrt(coarse.noise(400, 4, 0.32, 1.5) ** 2 + 0.04)
    light = diagonal_rise(swell) * (1.7 / coarse.step)
    light = (light.clip(-0.1, 0.085) + (swell - 0.9) * 0.03) * painted
    tints = [1 + light * sun + drift * warmth for sun, warmth in zip(_SUNLIGHT, _WARMTH, strict=True)]
    woods = country.share(lambda paint: paint.tree_cover**2)
    woods *= smoothstep(np.minimum(country.room, country.to_titles + 14), 4, 24)
    tints = [tint * (1 - woods * shade) for tint, shade in zip(tints, _FOREST_SHADE, strict=True)]
    # Each terrain gains and loses ground by turns, so that neighbours interlock.
    gains = np.exp(np.sin(coarse.noise(70, 26, 0.6, 1.5) * 1.5 + country.terrain.kinds * np.float32(2.4)))
    weights = one_side(country, country.terrain.crisp_weights * gains, wet=False)
    ground, patches = (
        blend_colours(country, _with_hills_blending_in(country, colours_by_hex(country, colours)), weights)
        * tints
        for colours in zip(*((paint.ground, paint.patches) for paint in country.paints), strict=True)
    )
    mottling = (pixels if country.is_close else coarse).noise(75, 5, 0.72, 1.5) * 0.5 + 0.35
    if not country.is_close:
        return enlarge_pixels(pixels, coarse, pack(*(ground + (patches - ground) * mottling.clip(0, 1))))
    canvas = enlarge_pixels(pixels, coarse, pack(*ground))
    lay_over(canvas, _faded(enlarge_pixels(pixels, coarse, pack(*patches)), levels(mottling, 0, 1)))
    return canvas


def one_side(country: Country, weights: Field, wet: bool) -> Field:
    """Weights that leave out the water or the land, so that the other's colours run on past the coast."""
    terrain = country.terrain
    counts = np.where(terrain.palette.wet == wet, 1, 1e-9).astype(np.float32)
    weights = (weights + 1e-6) * counts.take(terrain.kinds)
    return np.asarray(weights / (weights[0] + weights[1] + weights[2]))


def colours_by_hex(country: Country, colours: Sequence[str]) -> Field:
    """A colour for each terrain, as the red, green and blue of each hex."""
    return np.array([rgb_of(colour) for colour in colours], np.float32).T.take(country.terrain.cells, axis=1)


def blend_colours(country: Country, by_hex: Field, weights: Field) -> Field:
    return np.array([country.terrain.blend(channel, weights) for channel in by_hex])


def _with_hills_blending_in(country: Country, by_hex: Field) -> Field:
    """Hills are greener among meadows, and greyer in the tundra."""
    terrain = country.terrain
    if not country.has(lambda paint: paint.landform == "hills"):
        return by_hex
    hills = np.array([paint.landform == "hills" for paint in country.paints]).take(terrain.cells)
    others = (
        ~hills & ~terrain.wet & np.array([paint.grain > 0 for paint in country.paints]).take(terrain.cells)
    )
    count, *totals = (
        neighbour_values(terrain.hex_rect, each * others, 0).sum(0) for each in (np.float32(1), *by_hex)
    )
    return np.where(hills, (by_hex * _OWN_WEIGHT + totals) / (_OWN_WEIGHT + count), by_hex)


def _faded(pixels: Pixels, opacity: np.ndarray) -> Pixels:
    """Pixels times an opacity from 0 to 255, two channels at a time."""
    share = opacity.astype(np.uint32)
    return np.asarray(
        (pixels & 0xFF00FF) * share >> 8 & 0xFF00FF | (pixels >> 8 & 0xFF00FF) * share & 0xFF00FF00
    )


def paint_pools(country: Country, canvas: Pixels) -> None:
    if not country.has(lambda paint: paint.pools):
        return
    marsh = country.share(lambda paint: paint.pools) * smoothstep(country.room, 0, 14)
    if part := country.part_where(marsh > 0.1, country.pixels):
        wetness = part.noise(27, 6, 0.42, 1.8).clip(max=2) + part.enlarge(country.coarse, marsh) * 3 - 3.5
        rows, columns = country.pixels.slices(part)
        lay_over(canvas, colour_by(_POOL, wetness), columns.start, rows.start)
