"""Places and paints all the labels of a snapshot: icons, badges, names and free labels."""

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
from hexdesk.render.badges import badge_requests
from hexdesk.render.crossings import crossing_requests
from hexdesk.render.names import (
    free_label_requests,
    path_name_requests,
    region_name_requests,
    river_name_requests,
)
from hexdesk.render.placing import Claims, Placing
from hexdesk.render.plate import Plate
from hexdesk.render.sheet import Sheet
from hexdesk.render.sites import site_icon_requests, site_name_requests
from hexdesk.render.sprites import drawn, sprite
from hexdesk.render.stamps import Icon, Stamp, Zoom
from hexdesk.render.style import faded, inks_of
from hexdesk.render.text import HALO_OPACITY, Text

_LARGEST_SPRITE = 1_500_000  # pixels
_WIDEST_COPIED_HALO = 4.5  # device pixels
_BADGE_LAYERS: dict[str, LayerName] = {
    "paths": "paths", "crossings": "paths", "rivers": "rivers", "regions": "regions", "labels": "labels"
}  # fmt: skip
_BADGE_SIZE = 0.48  # of its icon's size

_cached_zoom = lru_cache(maxsize=8)(Zoom)
_cached_placement = by_identity(32)(Placing)


def lettering(sheet: Sheet, scale: float) -> Placing:
    """The placement of every label at a zoom. It is the same object until one of its inputs changes."""
    placement = None
    for requests in _all_requests(sheet, _cached_zoom(scale, inks_of(sheet.world.look.style), sheet.assets)):
        placement = _cached_placement(placement, requests)
    assert placement
    return placement


def forget_lettering() -> None:
    """For when a site's own symbol has changed on disk."""
    _cached_zoom.cache_clear()


def _all_requests(sheet: Sheet, zoom: Zoom) -> Iterator[Claims]:
    """The requests of each kind of label, highest priority first."""
    world = sheet.world
    sites = world.sites if sheet.shows("sites") else ()
    shows_labels = sheet.shows("labels")
    yield free_label_requests(world.labels if shows_labels else (), world.layout, zoom)
    yield site_icon_requests(sites, world.frame, zoom)
    badged = (getattr(world, field) if sheet.shows(layer) else () for field, layer in _BADGE_LAYERS.items())
    yield badge_requests(world.frame, zoom, *badged)
    if shows_labels:
        yield crossing_requests(world.crossings, world.layout, zoom)
        yield region_name_requests(world.regions if sheet.shows("regions") else (), world.layout, zoom)
        yield site_name_requests(sites, world.frame, zoom)
        yield river_name_requests(world.rivers if sheet.shows("rivers") else (), world.frame, zoom)
        yield path_name_requests(world.paths if sheet.shows("paths") else (), world.frame, zoom)


def paint_lettering(plate: Plate) -> None:
    labels = lettering(plate.sheet, plate.scale).within(plate.box(2 * plate.pixel))
    if plate.frame != plate.world.frame:
        labels = [label for label in labels if plate.layout.hex_at(label.x, label.y) in plate.frame]
    icons = [
        part for label in labels if isinstance(label.art, Icon) for part in _icon_parts(label.art, label)
    ]
    if icons:
        symbols = [(symbol, size) for symbol, size, _ in icons]
        plate.draw_symbols(symbols, np.arange(len(icons)), np.array([place for _, _, place in icons]))
    for label in labels:
        if isinstance(label.art, Text):
            _paint_text(plate, label.art, label)


def _icon_parts(icon: Icon, label: Stamp) -> Iterator[tuple[Symbol, float, Point]]:
    """The symbol, size and centre of an icon, and of its badge if it has one."""
    yield icon.symbol, icon.size, (label.x, label.y)
    if icon.badge:
        offset = icon.size * (1 - _BADGE_SIZE) / 2
        yield icon.badge, icon.size * _BADGE_SIZE, (label.x + offset, label.y - offset)


def _paint_text(plate: Plate, text: Text, label: Stamp) -> None:
    density, bounds = plate.density, text.bounds
    if plate.raster and bounds.width() * bounds.height() * density**2 < _LARGEST_SPRITE:
        corner = np.array([[label.x + bounds.left(), label.y + bounds.top()]])
        plate.blit([_text_sprite(text, density)], corner * density)
        return
    with plate.saved() as painter:
        painter.translate(label.x, label.y)
        text.draw(painter)


def _text_sprite(text: Text, density: float) -> QImage:
    """The text with its halo, as a cached image."""
    bounds, halo = text.bounds, text.halo_width * density
    width, height = (math.ceil(round(side * density, 3)) for side in (bounds.width(), bounds.height()))

    def write(painter: QPainter, text: Text) -> None:
        painter.scale(density, density)
        painter.translate(-bounds.topLeft())
        text.draw(painter)

    def draw(painter: QPainter) -> None:
        if halo > _WIDEST_COPIED_HALO:
            write(painter, text)
            return
        # For small text, offset copies of the letters make a halo several times faster than a stroke.
        letters = drawn(width, height, lambda bare: write(bare, replace(text, halo="")))
        for dx, dy in product(range(-round(halo), round(halo) + 1), repeat=2):
            if halo - 1.3 < math.hypot(dx, dy) <= halo + 0.5:
                painter.drawImage(dx, dy, letters)
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceIn)
        painter.fillRect(0, 0, width, height, faded(text.halo, HALO_OPACITY))
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceOver)
        painter.drawImage(0, 0, letters)

    # Names at their minimum size are the same pixels at every zoom.
    key = text.text, text.face, text.colour, text.halo, text.angle, text.bend / density
    return sprite((key, round(text.size * density, 3), round(halo, 3)), width, height, draw)
