"""Label requests for the icons and names of link ends, which share a hex with its sites as sites do."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from hexdesk.grid import HexRect
from hexdesk.identity_cache import identity_cache
from hexdesk.model.features import Site
from hexdesk.model.record_index import sites_by_hex
from hexdesk.render.core.hex_arrays import centres_of, fingerprints
from hexdesk.render.core.link_marks import LinkMark
from hexdesk.render.core.shapes import Floats, boxes_around
from hexdesk.render.core.style import MapStyle
from hexdesk.render.core.symbols import Symbol, mark_symbol
from hexdesk.render.core.text import max_widths
from hexdesk.render.labels.collisions import LabelRequests
from hexdesk.render.labels.name_looks import MINOR_LOOK
from hexdesk.render.labels.placed_label import LabelZoom, PlacedLabel, SiteIcon
from hexdesk.render.labels.point_names import MINOR_NAMES_FROM, name_options, name_reaches
from hexdesk.render.labels.sites import shared_hex_layout

_ICON_SIZE = 58
_MIN_PIXELS = 20


class LinkIcons(NamedTuple):
    """Where the icons of a map's link ends go, with one item for each."""

    places: Floats
    shrink: Floats  # those that share a hex are smaller

    def sizes(self, zoom: LabelZoom) -> Floats:
        return icon_size(zoom.scale) * self.shrink


def icon_size(scale: float) -> float:
    """The size, in scene units, of a link's icon that has its hex to itself."""
    return max(_ICON_SIZE, _MIN_PIXELS / scale)


def link_symbol(kind: str, style: MapStyle) -> Symbol:
    return mark_symbol(f"link-{kind}", style)


@identity_cache(4)
def link_icons(marks: tuple[LinkMark, ...], sites: tuple[Site, ...], hex_rect: HexRect) -> LinkIcons:
    """In each hex, the links take their places after the sites."""
    sharing = Counter({mark.at: len(sites_by_hex(sites).at(mark.at)) for mark in marks})
    positions = []
    for mark in marks:
        positions.append(sharing[mark.at])
        sharing[mark.at] += 1
    offsets, shrink = shared_hex_layout(
        np.array(positions, np.int64), np.array([sharing[mark.at] for mark in marks], np.int64)
    )
    return LinkIcons(centres_of(hex_rect.layout, (mark.at for mark in marks)) + offsets, shrink)


@identity_cache(4)
def link_icon_requests(
    marks: tuple[LinkMark, ...], sites: tuple[Site, ...], hex_rect: HexRect, zoom: LabelZoom
) -> LabelRequests:
    marks = marks if zoom.shows_icons else ()
    icons = link_icons(marks, sites, hex_rect)
    sizes = icons.sizes(zoom)

    def options(index: int) -> Iterator[PlacedLabel]:
        mark = marks[index]
        badge, sign = (mark_symbol(name, zoom.style) if name else None for name in (mark.badge, mark.one_way))
        icon = SiteIcon(float(sizes[index]), link_symbol(mark.kind, zoom.style), badge, sign)
        yield PlacedLabel(icon, *icons.places[index].tolist())

    reaches = boxes_around(icons.places, sizes[:, None] / 2)
    return LabelRequests(_keys(marks, icons), reaches, options, squares=True)


@identity_cache(4)
def link_name_requests(
    marks: tuple[LinkMark, ...], sites: tuple[Site, ...], hex_rect: HexRect, zoom: LabelZoom
) -> LabelRequests:
    marks = marks if zoom.hex_pixels >= MINOR_NAMES_FROM else ()
    icons, area = link_icons(marks, sites, hex_rect), zoom.area(hex_rect)
    sizes = icons.sizes(zoom) * 1.15  # a round icon fills more of its square than a site's does
    names = [_name_shown(mark, sites) for mark in marks]

    def options(index: int) -> Iterator[PlacedLabel]:
        x, y = icons.places[index].tolist()
        if names[index]:
            yield from name_options(marks[index], (x, y), float(sizes[index]), zoom, area)

    reaches = name_reaches(
        icons.places, max_widths(names, MINOR_LOOK.face), MINOR_LOOK.em * zoom.growth, sizes
    )
    keys = fingerprints(_keys(marks, icons), np.array([hash(name) for name in names], np.int64))
    return LabelRequests(keys, reaches, options, squeezed_in=zoom.is_full_detail)


def _name_shown(mark: LinkMark, sites: tuple[Site, ...]) -> str:
    """Its name, unless a site in the same hex already shows that."""
    beside = (sites[index].name for index in sites_by_hex(sites).at(mark.at))
    return "" if mark.name in beside else mark.name


def _keys(marks: tuple[LinkMark, ...], icons: LinkIcons) -> np.ndarray:
    return fingerprints(np.array([hash(mark) for mark in marks], np.int64), *icons.places.T, icons.shrink)
