"""Scatters trees and smaller marks, and paints them from back to front."""

from collections.abc import Callable

import numpy as np
from PySide6.QtGui import QPainter

from hexdesk.render.core.hex_arrays import Ints, noise
from hexdesk.render.core.paints import Growth, Paint
from hexdesk.render.core.shapes import Floats
from hexdesk.render.fields.country import COAST_LEVEL, Country
from hexdesk.render.fields.pixels import (
    Pixels,
    colour_by,
    enlarge_pixels,
    image_over,
    lay_over,
)
from hexdesk.render.fields.samples import blur, diagonal_rise
from hexdesk.render.fields.scatter import scatter
from hexdesk.render.painted.plant_art import ABOVE, BELOW, HALF_WIDTH, Plant, plant_sprite, sprite_origin
from hexdesk.render.painted.relief import Relief, lift_of

_TREE_SPACING, _MARK_SPACING = 21.0, 25.0
_FAR_SIZE = 1.8  # from afar a tree would be under two pixels, and there would be too many to paint
_VARIANTS = 7
_HIGHEST_GROWTH = 24.0
_CROWN = 5.0  # how far north of its foot a tree's middle is
_CANOPY_LIGHT = (-1, "#14303a", 0.4), (0, "#14303a", 0), (0.001, "#e4e690", 0), (1, "#e4e690", 0.36)


def paint_marks(country: Country, relief: Relief, canvas: Pixels) -> None:
    if not country.is_close or not country.has(lambda paint: paint.marks):
        return
    points, nodes = _places(country, _MARK_SPACING, 30)
    cells, kinds = country.coarse.cells_at(points), country.terrain.kinds_at(points, noise(nodes, 32))
    patchiness = 1 + country.coarse.noise(130, 18).take(cells) * 0.45
    growths, choices = _choose(
        country, lambda paint: paint.marks, kinds, noise(nodes, 33) / patchiness.clip(0.1)
    )
    land = country.land.take(cells)
    fits = np.where(country.terrain.palette.wet.take(kinds), land < 0.3, land > COAST_LEVEL + 0.22)
    kept = (choices >= 0) & fits & (country.room.take(cells) > 9)
    _paint(
        country, relief, canvas, growths, choices[kept], points[kept], nodes[kept], np.zeros(kept.sum(), bool)
    )


def paint_trees(country: Country, relief: Relief, canvas: Pixels) -> None:
    if not country.has(lambda paint: paint.trees):
        return
    coarse = country.coarse
    points, nodes = _places(country, _TREE_SPACING, 40)
    cells, kinds = coarse.cells_at(points), country.terrain.kinds_at(points, noise(nodes, 42))
    cover = country.share(lambda paint: paint.tree_cover)
    chances = country.glades.take(cells) * 0.72 + noise(nodes, 43) * 0.28
    own_cover = np.array([paint.tree_cover for paint in country.paints]).take(kinds)
    is_lone = own_cover < 0.1
    depth = np.where(is_lone, own_cover - noise(nodes, 43), cover.take(cells) * 1.12 - chances)
    growths, choices = _choose(country, lambda paint: paint.trees, kinds, noise(nodes, 44) * own_cover)
    crowns = coarse.cells_at(points - (0, _CROWN))
    room = np.minimum(country.room.take(crowns), (country.land.take(cells) - COAST_LEVEL) * 70)
    kept = (choices >= 0) & (depth > 0) & (room > 7)
    kept &= noise(nodes, 45) < 0.45 + country.to_titles.take(crowns) / 14
    clumps = (depth > 0.12) & (room > 16) & (country.to_titles.take(crowns) > 6) & ~is_lone
    layer = np.zeros_like(canvas)
    _paint(country, relief, layer, growths, choices[kept], points[kept], nodes[kept], clumps[kept])
    # The canopy rises and falls as one surface, which catches the light.
    billows = coarse.noise(120, 21, 0.4) * 0.5 + blur(cover) * 1.6
    light = diagonal_rise(billows) * (5.5 / coarse.step)
    light += coarse.noise(330, 22) * 0.16
    glaze = enlarge_pixels(country.pixels, coarse, colour_by(_CANOPY_LIGHT, light))
    image = image_over(layer)
    with QPainter(image) as painter:
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceAtop)
        painter.drawImage(0, 0, image_over(glaze))
    lay_over(canvas, layer)


def _places(country: Country, spacing: float, salt: int) -> tuple[Floats, Ints]:
    """The points from which a sprite could reach into the piece."""
    (x0, y0, x1, y1), size = country.pixels.box(), _plant_size(country)
    box = (
        x0 - HALF_WIDTH * size,
        y0 - BELOW * size,
        x1 + HALF_WIDTH * size,
        y1 + ABOVE * size + _HIGHEST_GROWTH,
    )
    return scatter(box, spacing * size, salt)


def _plant_size(country: Country) -> float:
    return _FAR_SIZE if country.is_far else 1


def _choose(
    country: Country, growths_of: Callable[[Paint], tuple[Growth, ...]], kinds: Ints, chances: Floats
) -> tuple[list[Growth], Ints]:
    """A list of growths, and for each point the index of the one that its chance picks there, or -1."""
    growths: list[Growth] = []
    choices = np.full(len(kinds), -1)
    for kind in np.flatnonzero(np.bincount(kinds)).tolist():
        low = 0.0
        for growth in growths_of(country.paints[kind]):
            choices[(kinds == kind) & (chances >= low) & (chances < low + growth.cover)] = len(growths)
            growths.append(growth)
            low += growth.cover
    return growths, choices


def _paint(
    country: Country,
    relief: Relief,
    canvas: Pixels,
    growths: list[Growth],
    choices: Ints,
    points: Floats,
    nodes: Ints,
    clumps: np.ndarray,
) -> None:
    """Paints sprites standing on the relief, but none high on it, or hidden behind it."""
    pixels, density = country.pixels, country.density
    heights, in_front = (
        relief.heights.take(relief.samples.cells_at(np.add(points, (0, dy)))) for dy in (0, 16)
    )
    shown = np.flatnonzero((heights < _HIGHEST_GROWTH) & (in_front < _HIGHEST_GROWTH + 4))
    shown = shown[np.argsort(points[shown, 1], kind="stable")]
    keys = ((choices * _VARIANTS + (noise(nodes, 50) * _VARIANTS).astype(int)) * 2 + clumps)[shown].tolist()
    sprites = {}
    for key in set(keys):
        choice, variant = divmod(key // 2, _VARIANTS)
        plant = Plant(growths[choice].shape, growths[choice].colour, variant, bool(key % 2))
        sprites[key] = plant_sprite(plant, density * _plant_size(country))
    left, top = sprite_origin(density * _plant_size(country))
    xs = np.rint(points[shown, 0] * density).astype(int) - left - pixels.left
    ys = np.rint((points[:, 1] - lift_of(heights))[shown] * density).astype(int) - top - pixels.top
    image = image_over(canvas)
    with QPainter(image) as painter:
        draw = painter.drawImage
        for x, y, key in zip(xs.tolist(), ys.tolist(), keys, strict=True):
            draw(x, y, sprites[key])
