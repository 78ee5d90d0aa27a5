"""Label requests for the icons and names of sites. Zoomed out, only the main sites show, as dots."""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF

from hexdesk.grid import HexRect, Point
from hexdesk.identity_cache import cached_per_record, identity_cache
from hexdesk.model.features import SETTLEMENTS, Site
from hexdesk.model.record_index import site_hexes, sites_by_hex
from hexdesk.render.core.hex_arrays import Ints, addresses, fingerprints, hex_nodes, noise, xy_pairs
from hexdesk.render.core.link_marks import LinkMark
from hexdesk.render.core.shapes import Floats, boxes_around
from hexdesk.render.core.style import MapStyle
from hexdesk.render.core.symbols import asset_symbol, mark_symbol, site_symbol
from hexdesk.render.core.text import FontFace, HaloText, max_widths
from hexdesk.render.labels.collisions import LabelRequests
from hexdesk.render.labels.placed_label import LabelZoom, PlacedLabel, SiteIcon, badge_of, label_area

ICONS_FROM = 15.0  # pixels a hex
_PIXELS_FOR_A_DOT = 9000  # of the map's area
_PIXELS_FOR_A_NAME = 26000


class _Rank(NamedTuple):
    """How the sites of one rank are drawn. The ranks are the kinds of settlement, then all other sites."""

    dot: float  # in pixels
    icon: float
    em: float
    min_pixels: float
    face: FontFace


_RANKS = (
    _Rank(11, 96, 27, 13, FontFace(bold=True, capitals=True, spacing=0.05)),
    _Rank(10, 90, 28, 14, FontFace(bold=True)),
    _Rank(8, 80, 25, 13, FontFace(bold=True)),
    _Rank(7, 72, 22, 12, FontFace()),
    _Rank(6, 64, 20, 12, FontFace()),
    _Rank(6, 70, 21, 12, FontFace(italic=True)),
)
_RANK_OF = {kind: rank for rank, kind in enumerate(SETTLEMENTS)}


_FACTS = np.dtype([("key", np.uint64), ("priority", np.int64), ("name_width", float)])
_RANK_BITS = 60


class _SiteArrays(NamedTuple):
    """Arrays with one item for each site, in the map's own order."""

    keys: NDArray[np.uint64]
    priority: Ints  # lower comes first: the rank in the top bits, then a tie-break
    places: Floats
    shrink: Floats  # those that share a hex are smaller
    name_widths: Floats
    hexes: int


@cached_per_record
def _site_facts(sites: tuple[Site, ...]) -> NDArray[Any]:
    """What placement needs of each site that does not depend on the other sites."""
    facts = np.empty(len(sites), _FACTS)
    hashes = [hash((site.at, site.name, site.kind, site.image, badge_of(site))) for site in sites]
    facts["key"] = np.array(hashes, np.int64)
    ranks = np.fromiter([_RANK_OF.get(site.kind, len(SETTLEMENTS)) for site in sites], np.int64)
    tie_break = noise(xy_pairs(*addresses(np.fromiter([site.at for site in sites], np.int64))))
    facts["priority"] = ranks << _RANK_BITS | (tie_break * 2**32).astype(np.int64) << _RANK_BITS - 32
    facts["name_width"] = max_widths([site.name for site in sites], _RANKS[0].face)
    return facts


def shared_hex_layout(positions: Ints, sharing: Ints) -> tuple[Floats, Floats]:
    """The offsets and the scales of icons. Those that share a hex shrink, and circle its centre."""
    angles = math.tau * positions / sharing + math.pi * 1.17
    offsets = np.column_stack([np.cos(angles), np.sin(angles)]) * np.where(sharing > 1, 25, 0)[:, None]
    return offsets, sharing**-0.55


@identity_cache(4)
def _site_arrays(sites: tuple[Site, ...], links: tuple[LinkMark, ...], hex_rect: HexRect) -> _SiteArrays:
    facts, index = _site_facts(sites), sites_by_hex(sites)
    hexes, order = index.keys, index.owners
    places = hex_nodes(hex_rect.layout, site_hexes(sites)) * np.array(hex_rect.layout.unit)
    keys, shrink = facts["key"].copy(), np.ones(len(sites))
    linked = np.sort(np.array([mark.at for mark in links], np.int64))
    repeats = np.flatnonzero(hexes[1:] == hexes[:-1])
    beside_links = np.searchsorted(hexes, linked[index.contains(linked)])
    crowded = np.unique(np.concatenate([repeats, repeats + 1, beside_links]))
    firsts, ends = (np.searchsorted(hexes, hexes[crowded], side) for side in ("left", "right"))
    link_counts = np.searchsorted(linked, hexes[crowded], "right") - np.searchsorted(linked, hexes[crowded])
    shared, sharing, positions = order[crowded], ends - firsts + link_counts, crowded - firsts
    offsets, shrink[shared] = shared_hex_layout(positions, sharing)
    places[shared] += offsets
    keys[shared] = fingerprints(keys[shared], sharing, positions)
    priority = facts["priority"].copy()
    priority[shared] += positions
    return _SiteArrays(keys, priority, places, shrink, facts["name_width"], len(hex_rect))


def _top_sites(arrays: _SiteArrays, zoom: LabelZoom, pixels_each: float) -> tuple[Ints, _SiteArrays]:
    """The indexes and arrays of the highest-priority sites, one for every `pixels_each` of the map's area."""
    count = 3 + int(arrays.hexes * zoom.hex_pixels**2 * 0.87 / max(pixels_each, 1e-3))
    size = len(arrays.keys)
    if count >= size:
        return np.arange(size), arrays
    chosen = np.flatnonzero(arrays.priority < np.partition(arrays.priority, count)[count])
    return chosen, _SiteArrays._make([*(column[chosen] for column in arrays[:-1]), arrays.hexes])


def _icon_sizes(arrays: _SiteArrays, zoom: LabelZoom) -> Floats:
    ranks = arrays.priority >> _RANK_BITS
    if zoom.hex_pixels < ICONS_FROM:
        return np.take([rank.dot / zoom.scale for rank in _RANKS], ranks)
    return np.asarray(
        np.take([zoom.size(rank.icon, rank.icon / 3.4) for rank in _RANKS], ranks) * arrays.shrink
    )


@identity_cache(4)
def site_icon_requests(
    sites: tuple[Site, ...], links: tuple[LinkMark, ...], hex_rect: HexRect, zoom: LabelZoom
) -> LabelRequests:
    dots = zoom.hex_pixels < ICONS_FROM
    pixels_each = _PIXELS_FOR_A_DOT if dots else 0
    chosen, arrays = _top_sites(_site_arrays(sites, links, hex_rect), zoom, pixels_each)
    sizes = _icon_sizes(arrays, zoom)

    def options(index: int) -> Iterator[PlacedLabel]:
        site, size = sites[chosen[index]], float(sizes[index])
        if dots:
            icon = SiteIcon(size, mark_symbol("seat" if site.kind in SETTLEMENTS[:2] else "dot", zoom.style))
        else:
            symbol, badge = asset_symbol(zoom.assets, site.image), badge_of(site)
            icon = SiteIcon(
                size,
                symbol or site_symbol(site.kind, zoom.style),
                mark_symbol(badge, zoom.style) if badge else None,
            )
        yield PlacedLabel(icon, *arrays.places[index].tolist())

    return LabelRequests(
        arrays.keys, boxes_around(arrays.places, sizes[:, None] / 2), options, arrays.priority, squares=True
    )


@identity_cache(4)
def site_name_requests(
    sites: tuple[Site, ...], links: tuple[LinkMark, ...], hex_rect: HexRect, zoom: LabelZoom
) -> LabelRequests:
    pixels_each = _PIXELS_FOR_A_NAME if zoom.hex_pixels < 26 else 0
    chosen, arrays = _top_sites(_site_arrays(sites, links, hex_rect), zoom, pixels_each)
    icons, area, ranks = _icon_sizes(arrays, zoom), label_area(hex_rect), arrays.priority >> _RANK_BITS
    # Names grow more slowly than the map does.
    growth = min(1.0, zoom.scale**-0.4)
    ems = np.array([zoom.size(rank.em * growth, rank.min_pixels) for rank in _RANKS])[ranks]

    def options(index: int) -> Iterator[PlacedLabel]:
        name, face = sites[chosen[index]].name, _RANKS[ranks[index]].face
        x, y = arrays.places[index].tolist()
        return name_options(name, face, float(ems[index]), (x, y), float(icons[index]), zoom.style, area)

    reach = xy_pairs((arrays.name_widths + 1) * ems + icons / 2, 3 * ems + icons / 2)
    return LabelRequests(arrays.keys, boxes_around(arrays.places, reach), options, arrays.priority)


def name_options(
    name: str, face: FontFace, em: float, centre: Point, icon_size: float, style: MapStyle, area: QRectF
) -> Iterator[PlacedLabel]:
    """The positions of a name round its icon that lie inside `area`, best first."""
    x, y = centre
    gap = icon_size * 0.41 + em * 0.08
    for lines in _line_breakings(" ".join(name.split())):
        text = HaloText(lines, face, em, style.ink, style.paper)
        across, down = gap + text.width / 2 + em * 0.2, gap + text.height / 2
        slide = max(0, text.width / 2 - gap)
        centred = (0, down), (0, -down), (across, 0), (-across, 0)
        slid = (slide, down), (-slide, down), (slide, -down), (-slide, -down)
        for dx, dy in (*centred, *slid):
            label = PlacedLabel(text, x + dx, y + dy)
            if label.is_inside(area):
                yield label


def _line_breakings(name: str) -> list[str]:
    """The name on one line and on two, the better first."""
    spaces = [index for index, letter in enumerate(name) if letter == " "]
    if not spaces:
        return [name] if name else []
    cut = min(spaces, key=lambda index: abs(2 * index - len(name)))
    broken = f"{name[:cut]}\n{name[cut + 1 :]}"
    return [broken, name] if len(name) > 16 else [name, broken]
