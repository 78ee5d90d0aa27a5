"""Badges that show the GM which lines, crossings, labels and regions are hidden or secret.

A site's badge is part of its icon; see `sites`.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np

from hexdesk.grid import HexRect, Point
from hexdesk.identity_cache import identity_cache
from hexdesk.model.cartography import Label, Region
from hexdesk.model.features import Crossing, Path, River
from hexdesk.model.record_index import path_hexes, river_points
from hexdesk.render.core.shapes import boxes_around
from hexdesk.render.core.symbols import mark_symbol
from hexdesk.render.labels.collisions import LabelRequests
from hexdesk.render.labels.names import place_free_label
from hexdesk.render.labels.placed_label import LabelZoom, PlacedLabel, SiteIcon, badge_of
from hexdesk.render.lines.crossings import crossing_places
from hexdesk.render.lines.paths import path_spans
from hexdesk.render.lines.rivers import river_spans

_BadgedThings = tuple[Path | River | Crossing | Label | Region, ...]


@identity_cache(4)
def badge_requests(hex_rect: HexRect, zoom: LabelZoom, *groups: _BadgedThings) -> LabelRequests:
    size = zoom.size(33, 10)
    shown = groups if zoom.shows_icons else ()
    badges = [badge for group in shown for badge in _badges_of(group, hex_rect, zoom)]
    return LabelRequests(
        np.array([hash(badge) for badge in badges], np.int64).astype(np.uint64),
        boxes_around(np.array([place for _, place in badges]).reshape(-1, 2), size / 2),
        lambda index: [
            PlacedLabel(SiteIcon(size, mark_symbol(badges[index][0], zoom.style)), *badges[index][1])
        ],
        squares=True,
    )


@identity_cache(16)
def _badges_of(things: _BadgedThings, hex_rect: HexRect, zoom: LabelZoom) -> list[tuple[str, Point]]:
    """The name and the position of each badge on these things."""
    return [
        (badge, place)
        for index, badge in enumerate(map(badge_of, things))
        if badge
        for place in _badge_points(things, index, hex_rect, zoom)
    ]


def _badge_points(things: Any, index: int, hex_rect: HexRect, zoom: LabelZoom) -> Iterator[Point]:
    """Where the badge of `things[index]` goes. An empty region has no place for one."""
    thing, layout = things[index], hex_rect.layout
    if isinstance(thing, Label):
        x0, y0, _, _ = place_free_label(thing, layout, zoom.style).boxes[0]
        yield x0 - 14, y0
    elif isinstance(thing, Region):
        if thing.hexes:
            x, y = layout.centre(thing.hexes[0])
            yield x, y + 28
    elif isinstance(thing, Crossing):
        x, y = crossing_places(things, layout)[index].tolist()
        yield x + 26, y - 26
    else:
        if isinstance(thing, Path):
            sizes, spans = path_hexes(things).sizes, path_spans(things, layout)
        else:
            sizes, spans = river_points(things).sizes, river_spans(things, hex_rect)
        x, y = spans.curves[sizes[:index].sum() + sizes[index] // 2, 0].tolist()
        yield x, y
