"""Paints one piece of an inked style's terrain: a wash, the coast, and figures from back to front."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from hexdesk.grid import ACROSS
from hexdesk.render.core.hex_arrays import Mask, cell_nodes
from hexdesk.render.core.shapes import are_inside
from hexdesk.render.core.snapshot import MapSnapshot
from hexdesk.render.core.style import MapStyle, style_of
from hexdesk.render.fields.country import COAST_LEVEL, Country
from hexdesk.render.fields.pixels import Pixels, enlarge_pixels, image_over, lay_over, levels, pack, rgb_of
from hexdesk.render.fields.samples import Field, Samples, blur, smoothstep
from hexdesk.render.inked.figures import inks_of, wash_of
from hexdesk.render.inked.placing import Placer, Stand
from hexdesk.render.labels.keyed_numbers import NUMBERS_FROM, number_places
from hexdesk.render.terrain.pieces import Piece

_REACH = 40.0  # of the coast's lines, in scene units
_LEVELS = 2048
_UNITS_PER_LEVEL = 95.0  # scene units inland, for each unit of `Country.land`
_COAST_LINES = (1.2, 2.8), (-6.5, 1.0), (-14.0, 0.7), (-23.0, 0.45)  # how far inland, and how wide
_NUMBER_ROOM = QRectF(-17.5, -7, 35, 14)
_UNDER_NAMES = 0.75  # how far ink fades under a name that the ground is not cleared for


def paint_piece(snapshot: MapSnapshot, pixels: Samples, scale: float, pause: Callable[[], object]) -> Piece:
    country, style = Country(snapshot, pixels, scale), style_of(snapshot.hex_map.look.style)
    pause()
    canvas = _wash(country, style, wet=False)
    land = _land_level(country)
    wet = _paint_water(country, land, style, canvas)
    pause()
    stands = Placer(country, land, style).stands()
    pause()
    if stands:
        lay_over(canvas, _figures(country, style, stands))
    return Piece.of(pixels, canvas, wet)


def _wash(country: Country, style: MapStyle, wet: bool) -> Pixels:
    """The colours of the water or of the land, each plain where the other is."""
    plain = style.shallows if wet else style.paper
    colours = np.array(
        [
            rgb_of(wash_of(terrain, style) if bool(terrain.water) == wet else plain)
            for terrain in country.terrain.palette.terrains
        ]
    )
    return enlarge_pixels(country.pixels, country.coarse, pack(*map(country.terrain.share, colours.T)))


def _land_level(country: Country) -> Field:
    """`Country.land` with gentler bays."""
    return blur(country.land * 0.4 + country.terrain.blend(~country.terrain.wet) * 0.6)


def _distance_inland(land: Field, step: float) -> Field:
    """In scene units. Where the slope is low, the coast would otherwise swell into a blot."""
    height = (land - COAST_LEVEL) * _UNITS_PER_LEVEL
    slope = np.hypot(*np.gradient(height, step))
    near = smoothstep(np.abs(height), 16, 4)
    return np.asarray(height / (1 + near * (slope.clip(0.3, 1) - 1)), np.float32)


def _paint_water(country: Country, land: Field, style: MapStyle, canvas: Pixels) -> Mask | None:
    """Paints any water, and gives the pixels that it covers wholly."""
    if not country.terrain.wet.any():
        return None
    pixels = country.pixels
    inland = pixels.enlarge(country.coarse, _distance_inland(land, country.coarse.step), cubic=True)
    inland += (pixels.noise(44, 7, 0.4) * 1.3).clip(-3, 3)
    np.copyto(canvas, _wash(country, style, wet=True), where=inland < 1)
    ink = _coast_colours(style, pixels.step).take(levels(inland, -_REACH, _REACH, _LEVELS))
    _fade(ink, country, smoothstep(np.minimum(country.to_labels, country.to_titles), 7, 0) * _UNDER_NAMES)
    lay_over(canvas, ink)
    return np.asarray(inland < -0.5 * pixels.step)


@lru_cache(maxsize=16)
def _coast_colours(style: MapStyle, pixel: float) -> Pixels:
    """The ink at each distance inland: as much as the lines cover of a pixel there."""
    inland = np.linspace(-_REACH, _REACH, _LEVELS)
    cover = np.interp(inland, (-_REACH, 0, 1), (0, style.land_shading * 0.22, 0))
    soft = pixel * 1.4
    for place, width in _COAST_LINES:
        cover += (((width + soft) / 2 - np.abs(inland - place)) / soft).clip(0, min(1, width / soft))
    cover = cover.clip(0, 1)
    return pack(*(cover * channel for channel in (*rgb_of(style.shore), 255)))


def _figures(country: Country, style: MapStyle, stands: list[Stand]) -> Pixels:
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
        _cover_numbers(painter, country, style)
    _fade(layer, country, smoothstep(country.to_titles, 32, 8) * _UNDER_NAMES)
    return layer


def _fade(layer: Pixels, country: Country, shares: Field) -> None:
    """Takes a share of a layer's ink away, which is given for each coarse sample."""
    if shares.any():
        image, mask = (
            image_over(layer),
            enlarge_pixels(country.pixels, country.coarse, pack(*[shares * 255] * 4)),
        )
        with QPainter(image) as painter:
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_DestinationOut)
            painter.drawImage(0, 0, image_over(mask))


def _cover_numbers(painter: QPainter, country: Country, style: MapStyle) -> None:
    """Paints out the figures' lines where hex numbers will go."""
    snapshot, terrain, pixels = country.snapshot, country.terrain, country.pixels
    look = snapshot.print_look
    if country.scale * ACROSS < NUMBERS_FROM or not snapshot.shows("numbers") or look.numbers == "keyed":
        return
    ys, xs = np.indices(terrain.cells.shape).reshape(2, -1)
    places = number_places(country.layout, cell_nodes(terrain.hex_rect, ys, xs) * country.layout.unit, look)
    near = are_inside(places, pixels.box(_NUMBER_ROOM.width()))
    kinds = terrain.cells[ys, xs][near].tolist()
    colours = {
        kind: QColor(
            inks_of(terrain.palette.terrains[kind], style, country.paints[kind].tree_cover > 0.9).body
        )
        for kind in set(kinds)
    }
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceAtop)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.translate(-pixels.left, -pixels.top)
    painter.scale(country.density, country.density)
    for kind, (x, y) in zip(kinds, places[near].tolist(), strict=True):
        painter.setBrush(colours[kind])
        painter.drawRoundedRect(_NUMBER_ROOM.translated(x, y), 6, 6)
    painter.restore()
