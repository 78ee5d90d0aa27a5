"""Paints the bare ground: each terrain's colour, mottled with a second, and the pools of marshes."""

from functools import cache

import numpy as np

from hexdesk.render.fields.pixels import Pixels, enlarge_pixels, gradient, lay_over, levels, pack, rgb_of
from hexdesk.render.fields.samples import Field, smoothstep
from hexdesk.render.painted.country import Country

_WARMTH = 0.022, 0.008, -0.012  # how each channel drifts across the country
_POOL = (
    (-0.5, "#4f6a48", 0.0), (-0.08, "#4f6a48", 0.4), (0.0, "#4a6a5c", 0.85),
    (0.14, "#86aeac", 1.0), (1.0, "#a4c6c2", 1.0),
)  # fmt: skip


def paint_ground(country: Country) -> Pixels:
    pixels, coarse = country.pixels, country.coarse
    painted = country.share(lambda paint: paint.grain > 0)
    drift = coarse.noise(520, 3) * painted
    swell = coarse.noise(190, 4, 0.35)
    light = 1 + (np.roll(swell, (-1, -1), (0, 1)) - swell) * painted * (0.2 / coarse.step)
    tints = [light + drift * warmth for warmth in _WARMTH]
    terrain = country.terrain
    ground, patches = (
        enlarge_pixels(pixels, coarse, pack(*(a * b for a, b in zip(channels, tints, strict=True))))
        for channels in (
            blend_colours(country, [paint.ground for paint in country.paints], terrain.crisp_weights, False),
            # With wider borders, one terrain's patches stray into the next.
            blend_colours(country, [paint.patches for paint in country.paints], terrain.crisp_weights, False),
        )
    )
    lay_over(ground, _faded(patches, levels(pixels.noise(62, 5, 0.78, 1.5), -0.1, 0.7)))
    return ground


def blend_colours(country: Country, colours: list[str], weights: Field, wet: bool) -> list[Field]:
    """The red, green and blue of the land alone, or of the water alone, extended past the coast."""
    terrain = country.terrain
    weights = (weights + 1e-6) * np.where(terrain.palette.wet == wet, 1, 1e-6).astype(np.float32).take(
        terrain.kinds
    )
    weights /= weights.sum(0)
    channels = np.array([rgb_of(colour) for colour in colours]).T
    return [terrain.blend(channel.take(terrain.cells), weights) for channel in channels]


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
        wetness = part.noise(21, 6, 0.42, 1.9).clip(max=2) + part.enlarge(country.coarse, marsh) * 3 - 3.5
        rows, columns = country.pixels.slices(part)
        lay_over(canvas, _pool_colours().take(levels(wetness, -1, 1)), columns.start, rows.start)


@cache
def _pool_colours() -> Pixels:
    return pack(*gradient(_POOL, np.linspace(-1, 1, 256)))
