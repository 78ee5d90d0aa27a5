"""Badges that show the GM which lines, crossings, labels and regions are hidden or secret.

A site's badge is part of its icon; see `sites`.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np

from hexdesk.grid import Frame, Point
from hexdesk.memo import by_identity
from hexdesk.model.cartography import Label, Region
from hexdesk.model.features import Crossing, Path, River
from hexdesk.model.index import path_hexes, river_points
from hexdesk.render.art import mark_symbol
from hexdesk.render.crossings import crossing_places
from hexdesk.render.names import place_free_label
from hexdesk.render.paths import path_spans
from hexdesk.render.placing import Claims
from hexdesk.render.rivers import river_spans
from hexdesk.render.shapes import boxes_around
from hexdesk.render.sites import ICONS_FROM
from hexdesk.render.stamps import Icon, Stamp, Zoom, badge_of

_BadgedThings = tuple[Path | River | Crossing | Label | Region, ...]


@by_identity(4)
def badge_requests(frame: Frame, zoom: Zoom, *groups: _BadgedThings) -> Claims:
    size = zoom.size(33, 10)
    shown = groups if zoom.hex_pixels >= ICONS_FROM else ()
    badges = [badge for group in shown for badge in _badges_of(group, frame, zoom)]
    return Claims(
        np.array([hash(badge) for badge in badges], np.int64).astype(np.uint64),
        boxes_around(np.array([place for _, place in badges]).reshape(-1, 2), size / 2),
        lambda index: [Stamp(Icon(size, mark_symbol(badges[index][0], zoom.inks)), *badges[index][1])],
        squares=True,
    )


@by_identity(16)
def _badges_of(things: _BadgedThings, frame: Frame, zoom: Zoom) -> list[tuple[str, Point]]:
    """The name and the position of each badge on these things."""
    return [
        (badge, place)
        for index, badge in enumerate(map(badge_of, things))
        if badge
        for place in _badge_points(things, index, frame, zoom)
    ]


def _badge_points(things: Any, index: int, frame: Frame, zoom: Zoom) -> Iterator[Point]:
    """Where the badge of `things[index]` goes. An empty region has no place for one."""
    thing, layout = things[index], frame.layout
    if isinstance(thing, Label):
        x0, y0, _, _ = place_free_label(thing, layout, zoom.inks).boxes[0]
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
            sizes, spans = river_points(things).sizes, river_spans(things, frame)
        x, y = spans.curves[sizes[:index].sum() + sizes[index] // 2, 0].tolist()
        yield x, y
