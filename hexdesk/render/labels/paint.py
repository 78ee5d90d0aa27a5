"""Places and paints all the labels of a snapshot: icons, badges, names and free labels."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import product

import numpy as np
from PySide6.QtGui import QImage, QPainter

from hexdesk.grid import Point
from hexdesk.identity_cache import identity_cache
from hexdesk.model.cartography import LayerName
from hexdesk.render.core.context import PaintContext
from hexdesk.render.core.snapshot import MapSnapshot
from hexdesk.render.core.sprites import draw_to_image, sprite
from hexdesk.render.core.style import style_of, with_opacity
from hexdesk.render.core.symbols import Symbol
from hexdesk.render.core.text import HALO_OPACITY, HaloText
from hexdesk.render.labels.collisions import LabelPlacement, LabelRequests
from hexdesk.render.labels.links import link_icon_requests, link_name_requests
from hexdesk.render.labels.names import (
    free_label_requests,
    path_name_requests,
    region_name_requests,
    river_name_requests,
)
from hexdesk.render.labels.placed_label import LabelZoom, PlacedLabel, SiteIcon
from hexdesk.render.labels.secret_badges import badge_requests
from hexdesk.render.labels.sites import site_icon_requests, site_name_requests
from hexdesk.render.lines.crossings import crossing_requests

_LARGEST_SPRITE = 1_500_000  # pixels
_WIDEST_COPIED_HALO = 4.5  # device pixels
_BADGE_LAYERS: dict[str, LayerName] = {
    "paths": "paths", "crossings": "paths", "rivers": "rivers", "regions": "regions", "labels": "labels"
}  # fmt: skip
_BADGE_SIZE = 0.48  # of its icon's size

_cached_zoom = lru_cache(maxsize=8)(LabelZoom)
_cached_placement = identity_cache(32)(LabelPlacement)


def place_labels(snapshot: MapSnapshot, scale: float) -> LabelPlacement:
    """The placement of every label at a zoom. It is the same object until one of its inputs changes."""
    placement = None
    for requests in _all_requests(
        snapshot, _cached_zoom(scale, style_of(snapshot.hex_map.look.style), snapshot.assets)
    ):
        placement = _cached_placement(placement, requests)
    assert placement
    return placement


def forget_labels() -> None:
    """For when a site's own symbol has changed on disk."""
    _cached_zoom.cache_clear()


def _all_requests(snapshot: MapSnapshot, zoom: LabelZoom) -> Iterator[LabelRequests]:
    """The requests of each kind of label, highest priority first."""
    hex_map = snapshot.hex_map
    sites, links = (hex_map.sites, snapshot.links) if snapshot.shows("sites") else ((), ())
    shows_labels = snapshot.shows("labels")
    yield free_label_requests(hex_map.labels if shows_labels else (), hex_map.layout, zoom)
    yield site_icon_requests(sites, links, hex_map.hex_rect, zoom)
    yield link_icon_requests(links, sites, hex_map.hex_rect, zoom)
    badged = (
        getattr(hex_map, field) if snapshot.shows(layer) else () for field, layer in _BADGE_LAYERS.items()
    )
    yield badge_requests(hex_map.hex_rect, zoom, *badged)
    if shows_labels:
        yield crossing_requests(hex_map.crossings, hex_map.layout, zoom)
        yield region_name_requests(hex_map.regions if snapshot.shows("regions") else (), hex_map.layout, zoom)
        yield site_name_requests(sites, links, hex_map.hex_rect, zoom)
        yield link_name_requests(links, sites, hex_map.hex_rect, zoom)
        yield river_name_requests(hex_map.rivers if snapshot.shows("rivers") else (), hex_map.hex_rect, zoom)
        yield path_name_requests(hex_map.paths if snapshot.shows("paths") else (), hex_map.hex_rect, zoom)


def paint_labels(context: PaintContext) -> None:
    labels = place_labels(context.snapshot, context.scale).within(context.box(2 * context.pixel))
    if context.hex_rect != context.hex_map.hex_rect:
        labels = [label for label in labels if context.layout.hex_at(label.x, label.y) in context.hex_rect]
    icons = [
        part
        for label in labels
        if isinstance(label.content, SiteIcon)
        for part in _icon_parts(label.content, label)
    ]
    if icons:
        symbols = [(symbol, size) for symbol, size, _ in icons]
        context.draw_symbols(symbols, np.arange(len(icons)), np.array([place for _, _, place in icons]))
    for label in labels:
        if isinstance(label.content, HaloText):
            _paint_text(context, label.content, label)


def _icon_parts(icon: SiteIcon, label: PlacedLabel) -> Iterator[tuple[Symbol, float, Point]]:
    """The symbol, size and centre of an icon, and of its badge and its sign if it has them."""
    yield icon.symbol, icon.size, (label.x, label.y)
    offset = icon.size * (1 - _BADGE_SIZE) / 2
    if icon.badge:
        yield icon.badge, icon.size * _BADGE_SIZE, (label.x + offset, label.y - offset)
    if icon.sign:
        yield icon.sign, icon.size * _BADGE_SIZE, (label.x + offset, label.y + offset)


def _paint_text(context: PaintContext, text: HaloText, label: PlacedLabel) -> None:
    density, bounds = context.density, text.bounds
    if context.raster and bounds.width() * bounds.height() * density**2 < _LARGEST_SPRITE:
        corner = np.array([[label.x + bounds.left(), label.y + bounds.top()]])
        context.blit([_text_sprite(text, density)], corner * density)
        return
    with context.saved() as painter:
        painter.translate(label.x, label.y)
        text.draw(painter)


def _text_sprite(text: HaloText, density: float) -> QImage:
    """The text with its halo, as a cached image."""
    bounds, halo = text.bounds, text.halo_width * density
    width, height = (math.ceil(round(side * density, 3)) for side in (bounds.width(), bounds.height()))

    def write(painter: QPainter, text: HaloText) -> None:
        painter.scale(density, density)
        painter.translate(-bounds.topLeft())
        text.draw(painter)

    def draw(painter: QPainter) -> None:
        if halo > _WIDEST_COPIED_HALO:
            write(painter, text)
            return
        # For small text, offset copies of the letters make a halo several times faster than a stroke.
        letters = draw_to_image(width, height, lambda bare: write(bare, replace(text, halo="")))
        for dx, dy in product(range(-round(halo), round(halo) + 1), repeat=2):
            if halo - 1.3 < math.hypot(dx, dy) <= halo + 0.5:
                painter.drawImage(dx, dy, letters)
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceIn)
        painter.fillRect(0, 0, width, height, with_opacity(text.halo, HALO_OPACITY))
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceOver)
        painter.drawImage(0, 0, letters)

    # Names at their minimum size are the same pixels at every zoom.
    key = text.text, text.face, text.colour, text.halo, text.angle, text.bend / density
    return sprite((key, round(text.size * density, 3), round(halo, 3)), width, height, draw)
