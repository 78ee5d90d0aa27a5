"""The GM's marks on hidden and secret lines, crossings, labels and regions. A site's is on its icon."""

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
from hexdesk.render.names import label_stamp
from hexdesk.render.paths import path_spans
from hexdesk.render.placing import Claims
from hexdesk.render.rivers import river_spans
from hexdesk.render.shapes import boxes_round
from hexdesk.render.sites import ICONS_FROM
from hexdesk.render.stamps import Icon, Stamp, Zoom, badge_of

Badged = tuple[Path | River | Crossing | Label | Region, ...]


@by_identity(4)
def badge_claims(frame: Frame, zoom: Zoom, *groups: Badged) -> Claims:
    size = zoom.size(33, 10)
    shown = groups if zoom.hex_pixels >= ICONS_FROM else ()
    marks = [mark for group in shown for mark in _marks(group, frame, zoom)]
    return Claims(
        np.array([hash(mark) for mark in marks], np.int64).astype(np.uint64),
        boxes_round(np.array([place for _, place in marks]).reshape(-1, 2), size / 2),
        lambda index: [Stamp(Icon(size, mark_symbol(marks[index][0], zoom.inks)), *marks[index][1])],
        squares=True,
    )


@by_identity(16)
def _marks(things: Badged, frame: Frame, zoom: Zoom) -> list[tuple[str, Point]]:
    badges = enumerate(map(badge_of, things))
    return [
        (badge, place) for index, badge in badges if badge for place in _place(things, index, frame, zoom)
    ]


def _place(things: Any, index: int, frame: Frame, zoom: Zoom) -> Iterator[Point]:
    thing, layout = things[index], frame.layout
    if isinstance(thing, Label):
        x0, y0, _, _ = label_stamp(thing, layout, zoom.inks).boxes[0]
        yield x0 - 14, y0
    elif isinstance(thing, Region):
        yield from ((x, y + 28) for x, y in map(layout.centre, thing.hexes[:1]))
    elif isinstance(thing, Crossing):
        x, y = crossing_places(things, layout)[index].tolist()
        yield x + 26, y - 26
    else:
        road = isinstance(thing, Path)
        sizes = (path_hexes(things) if road else river_points(things)).sizes
        spans = path_spans(things, layout) if road else river_spans(things, frame)
        x, y = spans.curves[sizes[:index].sum() + sizes[index] // 2, 0].tolist()
        yield x, y
