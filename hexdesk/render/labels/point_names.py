"""Where a name can go round a point, and the label requests for the names of crossings."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QRectF

from hexdesk.grid import HexRect, Point
from hexdesk.identity_cache import identity_cache
from hexdesk.model.features import Crossing
from hexdesk.render.core.hex_arrays import xy_pairs
from hexdesk.render.core.shapes import Floats, boxes_around
from hexdesk.render.core.text import HaloText, max_widths
from hexdesk.render.labels.collisions import LabelRequests, identity_keys
from hexdesk.render.labels.name_looks import MINOR_LOOK, name_text, on_two_lines
from hexdesk.render.labels.placed_label import LabelZoom, Owner, PlacedLabel
from hexdesk.render.lines.crossings import RESERVED_SIZE, crossing_places

MINOR_NAMES_FROM = 26.0  # pixels a hex
_LONG_NAME = 16  # letters; a longer one is better on two lines
_SHARES_OF_SIZE = (1.0, 0.8, 0.62, 0.46)  # a name with no room is tried smaller
_PACKED_SHARES = (0.52, 0.44)
_PACKED_WIDTH = 92  # in scene units
_NUMBER_TOP = 50  # above its hex's centre


def name_options(
    owner: Owner,
    centre: Point,
    icon_size: float,
    zoom: LabelZoom,
    area: QRectF,
    packed: bool = False,
    beside_first: bool = False,
) -> Iterator[PlacedLabel]:
    """The positions of a name round its icon that lie inside `area`, best first. A `packed` one is small."""
    x, y = centre
    if not area.contains(x, y) or (owner.lettering and not _overruled(owner, zoom)):
        return
    name = name_text(owner, zoom)
    if packed:
        shapes = _shapes(name, _PACKED_SHARES, name.width * _PACKED_SHARES[0] > _PACKED_WIDTH)
    else:
        shapes = _shapes(name, _SHARES_OF_SIZE if zoom.is_full_detail else (1,), len(name.text) > _LONG_NAME)
    for text in shapes:
        gap = icon_size * 0.41 + text.size * 0.04
        across, down = gap + text.width / 2 + text.size * 0.24, gap + text.height / 2
        up = -max(gap, _NUMBER_TOP if zoom.is_full_detail else 0) - text.height / 2
        slide, step = max(0, text.width / 2 - gap), text.height / 2
        below = (0, down), (slide, down), (-slide, down)
        # A party's token stands above a site, so those places come last.
        right, left = (((side, 0), (side, step), (side, -step)) for side in (across, -across))
        above = (0, up), (slide, up), (-slide, up)
        best = (right[0], left[0], below[0]) if beside_first else (below[0], right[0], left[0])
        for dx, dy in (*best, *below[1:], *right[1:], *left[1:], *above):
            label = PlacedLabel(text, x + dx, y + dy, owner)
            if label.is_inside(area):
                yield label


def _overruled(owner: Owner, zoom: LabelZoom) -> bool:
    """Whether a pinned name is placed like any other, as it is where sites are only dots."""
    return bool(owner.lettering and not owner.lettering.hidden and not zoom.shows_icons)


def _shapes(text: HaloText, shares: tuple[float, ...], two_lines_first: bool) -> Iterator[HaloText]:
    """The name on one line and on two, the better first; and then both again, smaller."""
    if not text.text:
        return
    both = [text, on_two_lines(text)] if " " in text.text else [text]
    if two_lines_first:
        both.reverse()
    for share in shares:
        yield from both if share == 1 else (replace(shape, size=shape.size * share) for shape in both)


def name_reaches(places: Floats, widths: Floats, ems: Floats | float, icons: Floats) -> Floats:
    """Boxes round all of `name_options`. `widths` are in ems."""
    down = 3 * ems + np.maximum(icons / 2, _NUMBER_TOP)
    return boxes_around(places, xy_pairs((widths + 1) * ems + icons / 2, down))


@identity_cache(4)
def crossing_name_requests(
    crossings: tuple[Crossing, ...], hex_rect: HexRect, zoom: LabelZoom
) -> LabelRequests:
    shown = crossings if zoom.hex_pixels >= MINOR_NAMES_FROM else ()
    indexes = [index for index, crossing in enumerate(shown) if crossing.name]
    named, places = [shown[index] for index in indexes], crossing_places(shown, hex_rect.layout)[indexes]
    widths, area = max_widths([crossing.name for crossing in named], MINOR_LOOK.face), zoom.area(hex_rect)

    def options(index: int) -> Iterator[PlacedLabel]:
        x, y = places[index].tolist()
        return name_options(named[index], (x, y), RESERVED_SIZE, zoom, area)

    reaches = name_reaches(places, widths, MINOR_LOOK.em * zoom.growth, np.full(len(named), RESERVED_SIZE))
    return LabelRequests(identity_keys(named), reaches, options, squeezed_in=zoom.is_full_detail)
