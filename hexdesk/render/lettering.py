"""All the icons and names of a sheet, placed and drawn."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import product

import numpy as np
from PySide6.QtGui import QImage, QPainter

from hexdesk.grid import Point
from hexdesk.memo import by_identity
from hexdesk.model.cartography import LayerName
from hexdesk.render.art import Symbol
from hexdesk.render.badges import badge_claims
from hexdesk.render.crossings import crossing_claims
from hexdesk.render.names import label_claims, path_claims, region_claims, river_claims
from hexdesk.render.placing import Claims, Placing
from hexdesk.render.plate import Plate
from hexdesk.render.sheet import Sheet
from hexdesk.render.sites import icon_claims, name_claims
from hexdesk.render.sprites import drawn, sprite
from hexdesk.render.stamps import Icon, Stamp, Zoom
from hexdesk.render.style import faded, inks_of
from hexdesk.render.text import HALO_OPACITY, Text

_LARGEST_SPRITE = 1_500_000  # pixels
_WIDEST_SMEAR = 4.5
_BADGED: dict[str, LayerName] = {
    "paths": "paths", "crossings": "paths", "rivers": "rivers", "regions": "regions", "labels": "labels"
}  # fmt: skip
_BADGE = 0.48  # of its icon's size

_zoom = lru_cache(maxsize=8)(Zoom)
_placing = by_identity(32)(Placing)


def lettering(sheet: Sheet, scale: float) -> Placing:
    """The same object for as long as nothing that it depends on changes."""
    placing = None
    for claims in _claims(sheet, _zoom(scale, inks_of(sheet.world.look.style), sheet.assets)):
        placing = _placing(placing, claims)
    assert placing
    return placing


def forget_lettering() -> None:
    """For when a site's own symbol has changed on disk."""
    _zoom.cache_clear()


def _claims(sheet: Sheet, zoom: Zoom) -> Iterator[Claims]:
    """Most senior first."""
    world = sheet.world
    sites, named = world.sites if sheet.shows("sites") else (), sheet.shows("labels")
    yield label_claims(world.labels if named else (), world.layout, zoom)
    yield icon_claims(sites, world.frame, zoom)
    badged = (getattr(world, field) if sheet.shows(layer) else () for field, layer in _BADGED.items())
    yield badge_claims(world.frame, zoom, *badged)
    if named:
        yield crossing_claims(world.crossings, world.layout, zoom)
        yield region_claims(world.regions if sheet.shows("regions") else (), world.layout, zoom)
        yield name_claims(sites, world.frame, zoom)
        yield river_claims(world.rivers if sheet.shows("rivers") else (), world.frame, zoom)
        yield path_claims(world.paths if sheet.shows("paths") else (), world.frame, zoom)


def paint_lettering(plate: Plate) -> None:
    stamps = lettering(plate.sheet, plate.scale).within(plate.box(2 * plate.pixel))
    if plate.frame != plate.world.frame:
        stamps = [stamp for stamp in stamps if plate.layout.hex_at(stamp.x, stamp.y) in plate.frame]
    if icons := [
        part for stamp in stamps if isinstance(stamp.art, Icon) for part in _parts(stamp.art, stamp)
    ]:
        symbols = [(symbol, size) for symbol, size, _ in icons]
        plate.stamp(symbols, np.arange(len(icons)), np.array([place for _, _, place in icons]))
    for stamp in stamps:
        if isinstance(stamp.art, Text):
            _paint_text(plate, stamp.art, stamp)


def _parts(icon: Icon, stamp: Stamp) -> Iterator[tuple[Symbol, float, Point]]:
    yield icon.symbol, icon.size, (stamp.x, stamp.y)
    if icon.badge:
        aside = icon.size * (1 - _BADGE) / 2
        yield icon.badge, icon.size * _BADGE, (stamp.x + aside, stamp.y - aside)


def _paint_text(plate: Plate, text: Text, stamp: Stamp) -> None:
    density, bounds = plate.density, text.bounds
    if plate.raster and bounds.width() * bounds.height() * density**2 < _LARGEST_SPRITE:
        corner = np.array([[stamp.x + bounds.left(), stamp.y + bounds.top()]])
        plate.blit([_text_sprite(text, density)], corner * density)
        return
    with plate.saved() as painter:
        painter.translate(stamp.x, stamp.y)
        text.draw(painter)


def _text_sprite(text: Text, density: float) -> QImage:
    bounds, halo = text.bounds, text.halo_width * density
    width, height = (math.ceil(round(side * density, 3)) for side in (bounds.width(), bounds.height()))

    def write(painter: QPainter, text: Text) -> None:
        painter.scale(density, density)
        painter.translate(-bounds.topLeft())
        text.draw(painter)

    def draw(painter: QPainter) -> None:
        if halo > _WIDEST_SMEAR:
            write(painter, text)
            return
        # Smearing small letters about makes their halo several times faster than stroking them.
        letters = drawn(width, height, lambda bare: write(bare, replace(text, halo="")))
        for dx, dy in product(range(-round(halo), round(halo) + 1), repeat=2):
            if halo - 1.3 < math.hypot(dx, dy) <= halo + 0.5:
                painter.drawImage(dx, dy, letters)
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceIn)
        painter.fillRect(0, 0, width, height, faded(text.halo, HALO_OPACITY))
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceOver)
        painter.drawImage(0, 0, letters)

    # Names at their least size are the same pixels at every zoom.
    key = text.text, text.face, text.colour, text.halo, text.angle, text.bend / density
    return sprite((key, round(text.size * density, 3), round(halo, 3)), width, height, draw)
