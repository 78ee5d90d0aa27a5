"""Sites' icons and names. Far out, only the great ones show, as dots."""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hexdesk.grid import Frame
from hexdesk.memo import by_identity
from hexdesk.model.features import SETTLEMENTS, Site
from hexdesk.render.art import mark_symbol, own_symbol, site_symbol
from hexdesk.render.lattice import Ints, fingerprints, hex_nodes, noise
from hexdesk.render.placing import Claims, Icon, Stamp, Zoom, identities_of, lettered_area
from hexdesk.render.shapes import Floats, boxes_round
from hexdesk.render.text import Face, Text, widest

ICONS_FROM = 15.0  # pixels a hex
_PIXELS_FOR_A_DOT = 9000  # of the map's area
_PIXELS_FOR_A_NAME = 26000
_RUN = 500


class _Rank(NamedTuple):
    dot: float  # in pixels
    icon: float
    em: float
    least_pixels: float
    face: Face


_RANKS = (
    _Rank(11, 96, 27, 13, Face(bold=True, capitals=True, spacing=0.05)),
    _Rank(10, 90, 28, 14, Face(bold=True)),
    _Rank(8, 80, 25, 13, Face(bold=True)),
    _Rank(7, 72, 22, 12, Face()),
    _Rank(6, 64, 20, 12, Face()),
    _Rank(6, 70, 21, 12, Face(italic=True)),
)
_RANK_OF = {kind: rank for rank, kind in enumerate(SETTLEMENTS)}


class _Roll(NamedTuple):
    """The sites, greatest first."""

    order: Ints  # where each is in the map's own list
    keys: NDArray[np.uint64]
    ranks: Ints
    places: Floats
    shrink: Floats  # those that share a hex are smaller
    name_widths: Floats
    hexes: int


@by_identity(256)
def _facts_of_run(*sites: Site) -> tuple[Ints, Ints, Floats]:
    return (
        np.fromiter([site.at for site in sites], np.int64),
        np.fromiter([_RANK_OF.get(site.kind, len(SETTLEMENTS)) for site in sites], np.int64),
        widest([site.name for site in sites], _RANKS[0].face),
    )


@by_identity(4)
def _facts(sites: tuple[Site, ...]) -> list[NDArray[Any]]:
    """Their hexes, ranks and names' widths. An edit leaves most runs of sites as they were."""
    runs = (_facts_of_run(*sites[first : first + _RUN]) for first in range(0, len(sites) + 1, _RUN))
    return list(map(np.concatenate, zip(*runs, strict=True)))


def site_hexes(sites: tuple[Site, ...]) -> Ints:
    return _facts(sites)[0]


@by_identity(4)
def _roll(sites: tuple[Site, ...], frame: Frame) -> _Roll:
    hexes, ranks, widths = _facts(sites)
    nodes = hex_nodes(frame.layout, hexes)
    order = _sorting(ranks << 32 | (noise(nodes) * 2**32).astype(np.int64))
    hexes, places = hexes[order], nodes[order] * np.array(frame.layout.unit)
    by_hex = _sorting(hexes)
    firsts = np.flatnonzero(np.diff(hexes[by_hex], prepend=-1))
    counts = np.diff(firsts, append=len(hexes))
    turns, sharing = np.empty((2, len(hexes)), np.int64)
    turns[by_hex], sharing[by_hex] = np.arange(len(hexes)) - firsts.repeat(counts), counts.repeat(counts)
    shared, shrink = np.flatnonzero(sharing > 1), np.ones(len(hexes))
    angles = math.tau * turns[shared] / sharing[shared] + math.pi * 1.17
    places[shared] += np.column_stack([np.cos(angles), np.sin(angles)]) * 25
    shrink[shared] = sharing[shared] ** -0.55
    keys = fingerprints(identities_of(sites)[order], sharing, turns)
    return _Roll(order, keys, ranks[order], places, shrink, widths[order], len(frame))


def _sorting(values: Ints) -> Ints:
    """A stable `argsort` of numbers under 2**36, in a quarter of the time."""
    return np.sort(values << 27 | np.arange(len(values))) & (1 << 27) - 1


def _shown(roll: _Roll, zoom: Zoom, pixels_each: float) -> int:
    """How many there is room for."""
    return min(len(roll.order), 3 + int(roll.hexes * zoom.hex_pixels**2 * 0.87 / pixels_each))


def _icon_sizes(roll: _Roll, zoom: Zoom) -> Floats:
    if zoom.hex_pixels < ICONS_FROM:
        return np.take([rank.dot / zoom.scale for rank in _RANKS], roll.ranks)
    return np.asarray(
        np.take([zoom.size(rank.icon, rank.icon / 3.4) for rank in _RANKS], roll.ranks) * roll.shrink
    )


@by_identity(4)
def icon_claims(senior: Claims, sites: tuple[Site, ...], frame: Frame, zoom: Zoom) -> Claims:
    roll, dots = _roll(sites, frame), zoom.hex_pixels < ICONS_FROM
    count = _shown(roll, zoom, _PIXELS_FOR_A_DOT) if dots else len(sites)
    sizes = _icon_sizes(roll, zoom)

    def options(index: int) -> Iterator[Stamp]:
        site = sites[roll.order[index]]
        if dots:
            symbol = mark_symbol("seat" if roll.ranks[index] < 2 else "dot", zoom.inks)
        else:
            symbol = own_symbol(zoom.assets, site.image) or site_symbol(site.kind, zoom.inks)
        yield Stamp(Icon(float(sizes[index]), symbol), *roll.places[index].tolist())

    return Claims(
        senior,
        roll.keys[:count],
        boxes_round(roll.places, sizes[:, None] / 2)[:count],
        options,
        insistent=True,
    )


@by_identity(4)
def name_claims(senior: Claims, sites: tuple[Site, ...], frame: Frame, zoom: Zoom) -> Claims:
    roll = _roll(sites, frame)
    count = len(sites) if zoom.hex_pixels >= 26 else _shown(roll, zoom, _PIXELS_FOR_A_NAME)
    icons, area = _icon_sizes(roll, zoom), lettered_area(frame)
    # Names grow more slowly than the map does.
    growth = min(1.0, zoom.scale**-0.4)
    ems = np.array([zoom.size(rank.em * growth, rank.least_pixels) for rank in _RANKS])[roll.ranks]

    def options(index: int) -> Iterator[Stamp]:
        name = " ".join(sites[roll.order[index]].name.split())
        face, em = _RANKS[roll.ranks[index]].face, float(ems[index])
        x, y = roll.places[index].tolist()
        gap = float(icons[index]) * 0.41 + em * 0.08
        for wording in _wordings(name):
            text = Text(wording, face, em, zoom.inks.ink, zoom.inks.paper)
            across, down = gap + text.width / 2 + em * 0.2, gap + text.height / 2
            slide = max(0, text.width / 2 - gap)
            for dx, dy in (
                *((0, down), (0, -down), (across, 0), (-across, 0)),
                *((slide, down), (-slide, down), (slide, -down), (-slide, -down)),
            ):
                if (stamp := Stamp(text, x + dx, y + dy)).keeps_to(area):
                    yield stamp

    reach = np.column_stack([(roll.name_widths + 1) * ems, 3 * ems]) + icons[:, None] / 2
    return Claims(senior, roll.keys[:count], boxes_round(roll.places, reach)[:count], options)


def _wordings(name: str) -> list[str]:
    """On one line and on two, the better first."""
    spaces = [index for index, letter in enumerate(name) if letter == " "]
    if not spaces:
        return [name] if name else []
    cut = min(spaces, key=lambda index: abs(2 * index - len(name)))
    broken = f"{name[:cut]}\n{name[cut + 1 :]}"
    return [broken, name] if len(name) > 16 else [name, broken]
