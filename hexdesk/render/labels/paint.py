"""Places and paints all the labels of a snapshot: icons, badges, names and free labels."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from hexdesk.grid import HexRect, Point
from hexdesk.identity_cache import identity_cache
from hexdesk.model.cartography import LayerName
from hexdesk.render.core.context import PaintContext
from hexdesk.render.core.snapshot import MapSnapshot
from hexdesk.render.core.style import style_of
from hexdesk.render.core.symbols import Symbol
from hexdesk.render.core.text import FontFace, HaloText
from hexdesk.render.labels.collisions import LabelPlacement, LabelRequests
from hexdesk.render.labels.keyed_numbers import NUMBER_SIZE, NUMBERS_FROM, HexNumber, keyed_number_requests
from hexdesk.render.labels.links import link_icon_requests, link_name_requests
from hexdesk.render.labels.names import (
    free_label_requests,
    path_name_requests,
    river_name_requests,
)
from hexdesk.render.labels.pinned import pinned_name_requests
from hexdesk.render.labels.placed_label import FULL_DETAIL_SCALE, LabelZoom, PlacedLabel, SiteIcon
from hexdesk.render.labels.point_names import crossing_name_requests
from hexdesk.render.labels.regions import region_name_requests
from hexdesk.render.labels.secret_badges import badge_requests
from hexdesk.render.labels.sites import site_icon_requests, site_name_requests
from hexdesk.render.labels.text_sprites import paint_text
from hexdesk.render.lines.crossings import crossing_requests

_BADGE_LAYERS: dict[str, LayerName] = {
    "paths": "paths", "crossings": "paths", "rivers": "rivers", "regions": "regions", "labels": "labels"
}  # fmt: skip
_BADGE_SIZE = 0.48  # of its icon's size

_cached_zoom = lru_cache(maxsize=8)(LabelZoom)
_cached_placement = identity_cache(64)(LabelPlacement)


def label_zoom(snapshot: MapSnapshot, scale: float, part: HexRect | None = None) -> LabelZoom:
    """The same object for the same look, since caches go by identity."""
    hex_map = snapshot.hex_map
    part = None if part == hex_map.hex_rect else part
    return _cached_zoom(min(scale, FULL_DETAIL_SCALE), style_of(hex_map.look.style), snapshot.assets, part)


def place_labels(snapshot: MapSnapshot, scale: float, part: HexRect | None = None) -> LabelPlacement:
    """The placement of every label at a zoom. It is the same object until one of its inputs changes."""
    placement = None
    for requests in _all_requests(snapshot, label_zoom(snapshot, scale, part)):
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
    yield keyed_number_requests(snapshot, zoom.is_full_detail)
    if shows_labels:
        hex_rect = hex_map.hex_rect
        regions = hex_map.regions if snapshot.shows("regions") else ()
        rivers = hex_map.rivers if snapshot.shows("rivers") else ()
        paths = hex_map.paths if snapshot.shows("paths") else ()
        crossings = hex_map.crossings if snapshot.shows("rivers") else ()
        yield crossing_requests(hex_map.crossings, hex_map.layout, zoom)
        yield pinned_name_requests(hex_rect, zoom, regions, sites, links, crossings, rivers, paths)
        yield region_name_requests(regions, hex_rect, zoom)
        yield site_name_requests(sites, links, paths, hex_rect, zoom)
        yield link_name_requests(links, sites, hex_rect, zoom)
        yield crossing_name_requests(crossings, hex_rect, zoom)
        yield river_name_requests(rivers, hex_rect, zoom)
        yield path_name_requests(paths, hex_rect, zoom)


def paint_labels(context: PaintContext) -> None:
    placement = place_labels(context.snapshot, context.scale, context.hex_rect)
    labels = placement.within(context.box(2 * context.pixel))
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
            paint_text(context, label.content, label.x, label.y)
        elif isinstance(label.content, HexNumber) and (
            context.hex_pixels >= NUMBERS_FROM or label.content.scale > 1
        ):
            _paint_number(context, label.content, label)


def _icon_parts(icon: SiteIcon, label: PlacedLabel) -> Iterator[tuple[Symbol, float, Point]]:
    """The symbol, size and centre of an icon, and of its badge and its sign if it has them."""
    yield icon.symbol, icon.size, (label.x, label.y)
    offset = icon.size * (1 - _BADGE_SIZE) / 2
    if icon.badge:
        yield icon.badge, icon.size * _BADGE_SIZE, (label.x + offset, label.y - offset)
    if icon.sign:
        yield icon.sign, icon.size * _BADGE_SIZE, (label.x + offset, label.y + offset)


def _paint_number(context: PaintContext, number: HexNumber, label: PlacedLabel) -> None:
    style = context.style
    text = HaloText(
        context.hex_map.hex_number(number.at),
        FontFace(bold=True),
        NUMBER_SIZE * number.scale,
        style.ink,
        style.paper,
    )
    paint_text(context, text, label.x, label.y)
