"""Label requests for the icons and names of sites. Zoomed out, only the main sites show, as dots."""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hexdesk.grid import HexRect
from hexdesk.grid.address import ROW_STEP
from hexdesk.identity_cache import cached_per_record, identity_cache
from hexdesk.model.features import SETTLEMENTS, Path, Site
from hexdesk.model.record_index import path_hexes, site_hexes, sites_by_hex
from hexdesk.render.core.hex_arrays import Ints, Mask, addresses, fingerprints, hex_nodes, noise, xy_pairs
from hexdesk.render.core.link_marks import LinkMark
from hexdesk.render.core.shapes import Floats, boxes_around
from hexdesk.render.core.symbols import asset_symbol, mark_symbol, site_symbol
from hexdesk.render.core.text import max_widths
from hexdesk.render.labels.collisions import LabelRequests
from hexdesk.render.labels.name_looks import SITE_LOOKS, SITE_RANKS
from hexdesk.render.labels.placed_label import LabelZoom, PlacedLabel, SiteIcon, badge_of
from hexdesk.render.labels.point_names import name_options, name_reaches

_PACKED_ICON = 0.62  # of its usual size
_PACKED_LIFT = 12  # to leave room for its name
_FEW_SITES = 80  # a map with no more has every name that there is room for, as soon as it has icons
_PIXELS_FOR_A_DOT = 9000  # of the map's area
_PIXELS_FOR_A_NAME = 26000


class _Rank(NamedTuple):
    """How the sites of one rank are drawn. The ranks are the kinds of settlement, then all other sites."""

    dot: float  # in pixels
    icon: float
    room: int  # with more sites than this round it, it is packed


_RANKS = (
    _Rank(11, 96, 5),
    _Rank(10, 90, 5),
    _Rank(8, 80, 4),
    _Rank(7, 72, 2),
    _Rank(6, 64, 2),
    _Rank(6, 70, 2),
)


_FACTS = np.dtype([("key", np.uint64), ("priority", np.int64), ("name_width", float)])
_RANK_BITS = 60


class _SiteArrays(NamedTuple):
    """Arrays with one item for each site, in the map's own order."""

    keys: NDArray[np.uint64]
    priority: Ints  # lower comes first: the rank in the top bits, then a tie-break
    places: Floats
    shrink: Floats  # those that share a hex are smaller
    name_widths: Floats
    packed: Mask  # among so many other sites that its name must keep to its own hex
    hexes: int


@cached_per_record
def _site_facts(sites: tuple[Site, ...]) -> NDArray[Any]:
    """What placement needs of each site that does not depend on the other sites."""
    facts = np.empty(len(sites), _FACTS)
    hashes = [
        hash((site.at, site.name, site.kind, site.image, site.lettering, badge_of(site))) for site in sites
    ]
    facts["key"] = np.array(hashes, np.int64)
    ranks = np.fromiter([SITE_RANKS.get(site.kind, len(SETTLEMENTS)) for site in sites], np.int64)
    tie_break = noise(xy_pairs(*addresses(np.fromiter([site.at for site in sites], np.int64))))
    facts["priority"] = ranks << _RANK_BITS | (tie_break * 2**32).astype(np.int64) << _RANK_BITS - 32
    facts["name_width"] = max_widths([site.name for site in sites], SITE_LOOKS[0].face)
    return facts


def shared_hex_layout(positions: Ints, sharing: Ints) -> tuple[Floats, Floats]:
    """The offsets and the scales of icons. Those that share a hex shrink, and circle its centre."""
    angles = math.tau * positions / sharing + math.pi * 1.17
    offsets = np.column_stack([np.cos(angles), np.sin(angles)]) * np.where(sharing > 1, 25, 0)[:, None]
    return offsets, sharing**-0.55


@identity_cache(4)
def _site_arrays(
    sites: tuple[Site, ...], links: tuple[LinkMark, ...], hex_rect: HexRect, is_full_detail: bool
) -> _SiteArrays:
    facts, index = _site_facts(sites), sites_by_hex(sites)
    hexes, order = index.keys, index.owners
    places = hex_nodes(hex_rect.layout, site_hexes(sites)) * np.array(hex_rect.layout.unit)
    keys, shrink = facts["key"].copy(), np.ones(len(sites))
    linked = np.sort(np.array([mark.at for mark in links], np.int64))
    repeats = np.flatnonzero(hexes[1:] == hexes[:-1])
    beside_links = np.searchsorted(hexes, linked[index.contains(linked)])
    # Not `np.unique`, whose first call imports for 10 ms.
    crowded = np.flatnonzero(np.bincount(np.concatenate([repeats, repeats + 1, beside_links])))
    firsts, ends = (np.searchsorted(hexes, hexes[crowded], side) for side in ("left", "right"))
    link_counts = np.searchsorted(linked, hexes[crowded], "right") - np.searchsorted(linked, hexes[crowded])
    shared, sharing, positions = order[crowded], ends - firsts + link_counts, crowded - firsts
    offsets, shrink[shared] = shared_hex_layout(positions, sharing)
    places[shared] += offsets
    keys[shared] = fingerprints(keys[shared], sharing, positions)
    priority = facts["priority"].copy()
    priority[shared] += positions
    packed = np.zeros(len(sites), bool)
    if is_full_detail:
        room = np.take([rank.room for rank in _RANKS], priority >> _RANK_BITS)
        packed = _neighbour_counts(site_hexes(sites), hex_rect) > room
        keys[packed] = ~keys[packed]
        places[packed, 1] -= _PACKED_LIFT
        shrink[packed] *= _PACKED_ICON
    return _SiteArrays(keys, priority, places, shrink, facts["name_width"], packed, len(hex_rect))


def _neighbour_counts(hexes: Ints, hex_rect: HexRect) -> Ints:
    """For each hex, how many of the eight addresses round it are among these too."""
    (columns, rows), width = addresses(hexes), hex_rect.columns + 2
    cells = (rows - hex_rect.top + 1) * width + columns - hex_rect.left + 1
    taken = np.zeros(width * (hex_rect.rows + 2), np.uint8)
    taken.put(cells, 1, mode="clip")
    steps = (-width - 1, -width, -width + 1, -1, 1, width - 1, width, width + 1)
    return np.asarray(sum(taken.take(cells + step, mode="clip") for step in steps))


def _top_sites(arrays: _SiteArrays, zoom: LabelZoom, pixels_each: float) -> tuple[Ints, _SiteArrays]:
    """The indexes and arrays of the highest-priority sites, one for every `pixels_each` of the map's area."""
    count = 3 + int(arrays.hexes * zoom.hex_pixels**2 * 0.87 / max(pixels_each, 1e-3))
    size = len(arrays.keys)
    if count >= size or (zoom.shows_icons and size <= _FEW_SITES):
        return np.arange(size), arrays
    chosen = np.flatnonzero(arrays.priority < np.partition(arrays.priority, count)[count])
    return chosen, _SiteArrays._make([*(column[chosen] for column in arrays[:-1]), arrays.hexes])


def _icon_sizes(arrays: _SiteArrays, zoom: LabelZoom) -> Floats:
    ranks = arrays.priority >> _RANK_BITS
    if not zoom.shows_icons:
        return np.take([rank.dot / zoom.scale for rank in _RANKS], ranks)
    return np.asarray(
        np.take([zoom.size(rank.icon, rank.icon / 3.4) for rank in _RANKS], ranks) * arrays.shrink
    )


@identity_cache(4)
def site_icon_requests(
    sites: tuple[Site, ...], links: tuple[LinkMark, ...], hex_rect: HexRect, zoom: LabelZoom
) -> LabelRequests:
    dots = not zoom.shows_icons
    pixels_each = _PIXELS_FOR_A_DOT if dots else 0
    chosen, arrays = _top_sites(_site_arrays(sites, links, hex_rect, zoom.is_full_detail), zoom, pixels_each)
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
    sites: tuple[Site, ...],
    links: tuple[LinkMark, ...],
    paths: tuple[Path, ...],
    hex_rect: HexRect,
    zoom: LabelZoom,
) -> LabelRequests:
    pixels_each = _PIXELS_FOR_A_NAME if zoom.hex_pixels < 26 else 0
    chosen, arrays = _top_sites(_site_arrays(sites, links, hex_rect, zoom.is_full_detail), zoom, pixels_each)
    icons, area = _icon_sizes(arrays, zoom), zoom.area(hex_rect)
    ems = np.take([look.em * zoom.growth for look in SITE_LOOKS], arrays.priority >> _RANK_BITS)
    road_below = np.zeros(len(chosen), bool)
    if zoom.is_full_detail and hex_rect.layout.flat:
        by_hex = sites_by_hex(sites)  # at full detail all are chosen
        road_below[by_hex.owners] = path_hexes(paths).index.contains(by_hex.keys + ROW_STEP)
        road_below &= ~arrays.packed

    def options(index: int) -> Iterator[PlacedLabel]:
        x, y = arrays.places[index].tolist()
        packed = bool(arrays.packed[index])
        return name_options(
            sites[chosen[index]], (x, y), float(icons[index]), zoom, area, packed, bool(road_below[index])
        )

    reaches = name_reaches(arrays.places, arrays.name_widths, ems, icons)
    return LabelRequests(
        arrays.keys ^ road_below, reaches, options, arrays.priority, squeezed_in=zoom.is_full_detail
    )
