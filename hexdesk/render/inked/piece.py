"""Paints one piece of an inked style's terrain: a wash, the coast, and figures from back to front."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np
from PySide6.QtGui import QPainter

from hexdesk.render.core.hex_arrays import Mask
from hexdesk.render.core.snapshot import MapSnapshot
from hexdesk.render.core.style import MapStyle, style_of
from hexdesk.render.fields.pixels import Pixels, enlarge_pixels, image_over, lay_over, levels, pack, rgb_of
from hexdesk.render.fields.samples import Samples, smoothstep
from hexdesk.render.inked.figures import ground_of
from hexdesk.render.inked.placing import Placer, Stand
from hexdesk.render.painted.country import COAST_LEVEL, Country
from hexdesk.render.terrain.pieces import Piece

_REACH = 40.0  # of the coast's lines, in scene units
_LEVELS = 2048
_UNITS_PER_LEVEL = 95.0  # scene units inland, for each unit of `Country.land`
_COAST_LINES = (1.2, 2.8), (-7.5, 1.0), (-15.0, 0.7), (-26.0, 0.45)  # how far inland, and how wide
_UNDER_TITLES = 0.72  # how far figures fade under a name that is too large to clear the ground for


def paint_piece(snapshot: MapSnapshot, pixels: Samples, scale: float, pause: Callable[[], object]) -> Piece:
    country, style = Country(snapshot, pixels, scale), style_of(snapshot.hex_map.look.style)
    pause()
    canvas = _wash(country, style, wet=False)
    wet = _paint_water(country, style, canvas)
    pause()
    stands = Placer(country, style).stands()
    pause()
    if stands:
        lay_over(canvas, _figures(country, stands))
    return Piece.of(pixels, canvas, wet)


def _wash(country: Country, style: MapStyle, wet: bool) -> Pixels:
    """The colours of the water or of the land, each plain where the other is."""
    plain = style.shallows if wet else style.paper
    colours = np.array(
        [
            rgb_of(ground_of(terrain, style) if bool(terrain.water) == wet else plain)
            for terrain in country.terrain.palette.terrains
        ]
    )
    return enlarge_pixels(country.pixels, country.coarse, pack(*map(country.terrain.share, colours.T)))


def _paint_water(country: Country, style: MapStyle, canvas: Pixels) -> Mask | None:
    """Paints any water, and gives the pixels that it covers wholly."""
    if not country.terrain.wet.any():
        return None
    pixels = country.pixels
    spare = pixels.grown(0, 0, 0, 0)  # a pixel more all round, for the slope
    height = spare.enlarge(country.coarse, (country.land - COAST_LEVEL) * _UNITS_PER_LEVEL, cubic=True)
    height += (spare.noise(48, 7, 0.35) * 1.5).clip(-4, 4)
    slope = np.hypot(height[1:-1, 2:] - height[1:-1, :-2], height[2:, 1:-1] - height[:-2, 1:-1])
    slope = (slope / (2 * pixels.step)).clip(0.15, 2)
    # Dividing by the slope keeps the shore's line from swelling into a blot where the land is level.
    height = height[1:-1, 1:-1]
    inland = height / (slope + (1 - slope) * smoothstep(np.abs(height), 1.5, 7))
    np.copyto(canvas, _wash(country, style, wet=True), where=inland < 1)
    lay_over(canvas, _coast_colours(style, pixels.step).take(levels(inland, -_REACH, _REACH, _LEVELS)))
    return np.asarray(inland < -0.5 * pixels.step)


@lru_cache(maxsize=16)
def _coast_colours(style: MapStyle, pixel: float) -> Pixels:
    """The ink at each distance inland: as much as the lines cover of a pixel there."""
    inland = np.linspace(-_REACH, _REACH, _LEVELS)
    cover = np.interp(inland, (-_REACH, 0, 1), (0, style.land_shading * 0.22, 0))
    for place, width in _COAST_LINES:
        cover += (((width + pixel) / 2 - np.abs(inland - place)) / pixel).clip(0, min(1, width / pixel))
    cover = cover.clip(0, 1)
    return pack(*(cover * channel for channel in (*rgb_of(style.shore), 255)))


def _figures(country: Country, stands: list[Stand]) -> Pixels:
    pixels, density = country.pixels, country.density
    images, corners = [], []
    for figure, points, variants, _ in stands:
        sprites = {variant: figure.sprite(variant, density) for variant in set(variants.tolist())}
        images += [sprites[variant] for variant in variants.tolist()]
        corners.append(np.rint(points * density) - figure.origin(density) - (pixels.left, pixels.top))
    order = np.argsort(np.concatenate([stand.depths for stand in stands]), kind="stable")
    layer = np.zeros(pixels.shape, np.uint32)
    image = image_over(layer)
    with QPainter(image) as painter:
        draw = painter.drawImage
        for index, (x, y) in zip(order.tolist(), np.vstack(corners)[order].astype(int).tolist(), strict=True):
            draw(x, y, images[index])
        fade = smoothstep(country.to_titles, 10, 0) * (255 * _UNDER_TITLES)
        if fade.any():
            mask = enlarge_pixels(pixels, country.coarse, pack(fade, fade, fade, fade))
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_DestinationOut)
            painter.drawImage(0, 0, image_over(mask))
    return layer
