"""Sites' icons and names. Far out, only the great ones show, as dots."""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hexdesk.grid import Frame
from hexdesk.memo import by_identity, by_record
from hexdesk.model.features import SETTLEMENTS, Site
from hexdesk.model.index import site_hexes, sites_by_hex
from hexdesk.render.art import mark_symbol, own_symbol, site_symbol
from hexdesk.render.lattice import Ints, addresses, fingerprints, hex_nodes, noise, pairs
from hexdesk.render.placing import Claims
from hexdesk.render.shapes import Floats, boxes_round
from hexdesk.render.stamps import Icon, Stamp, Zoom, badge_of, lettered_area
from hexdesk.render.text import Face, Text, widest

ICONS_FROM = 15.0  # pixels a hex
_PIXELS_FOR_A_DOT = 9000  # of the map's area
_PIXELS_FOR_A_NAME = 26000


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


_FACTS = np.dtype([("key", np.uint64), ("seniority", np.int64), ("name_width", float)])
_RANK_BITS = 60


class _Roll(NamedTuple):
    """The sites, in the map's own order."""

    keys: NDArray[np.uint64]
    seniority: Ints  # the greatest has the lowest
    places: Floats
    shrink: Floats  # those that share a hex are smaller
    name_widths: Floats
    hexes: int


@by_record
def _facts(sites: tuple[Site, ...]) -> NDArray[Any]:
    facts = np.empty(len(sites), _FACTS)
    looks = [hash((site.at, site.name, site.kind, site.image, badge_of(site))) for site in sites]
    facts["key"] = np.array(looks, np.int64)
    ranks = np.fromiter([_RANK_OF.get(site.kind, len(SETTLEMENTS)) for site in sites], np.int64)
    luck = noise(pairs(*addresses(np.fromiter([site.at for site in sites], np.int64))))
    facts["seniority"] = ranks << _RANK_BITS | (luck * 2**32).astype(np.int64) << _RANK_BITS - 32
    facts["name_width"] = widest([site.name for site in sites], _RANKS[0].face)
    return facts


@by_identity(4)
def _roll(sites: tuple[Site, ...], frame: Frame) -> _Roll:
    facts, index = _facts(sites), sites_by_hex(sites)
    hexes, order = index.keys, index.owners
    places = hex_nodes(frame.layout, site_hexes(sites)) * np.array(frame.layout.unit)
    keys, shrink = facts["key"].copy(), np.ones(len(sites))
    twins = np.flatnonzero(hexes[1:] == hexes[:-1])
    crowded = np.union1d(twins, twins + 1)
    firsts, ends = (np.searchsorted(hexes, hexes[crowded], side) for side in ("left", "right"))
    shared, sharing, turns = order[crowded], ends - firsts, crowded - firsts
    angles = math.tau * turns / sharing + math.pi * 1.17
    places[shared] += np.column_stack([np.cos(angles), np.sin(angles)]) * 25
    shrink[shared] = sharing**-0.55
    keys[shared] = fingerprints(keys[shared], sharing, turns)
    seniority = facts["seniority"].copy()
    seniority[shared] += turns
    return _Roll(keys, seniority, places, shrink, facts["name_width"], len(frame))


def _greatest(roll: _Roll, zoom: Zoom, pixels_each: float) -> tuple[Ints, _Roll]:
    """Those that there is room for: where each is among the sites, and their own roll."""
    count, size = 3 + int(roll.hexes * zoom.hex_pixels**2 * 0.87 / max(pixels_each, 1e-3)), len(roll.keys)
    if count >= size:
        return np.arange(size), roll
    chosen = np.flatnonzero(roll.seniority < np.partition(roll.seniority, count)[count])
    return chosen, _Roll._make([*(column[chosen] for column in roll[:-1]), roll.hexes])


def _icon_sizes(roll: _Roll, zoom: Zoom) -> Floats:
    ranks = roll.seniority >> _RANK_BITS
    if zoom.hex_pixels < ICONS_FROM:
        return np.take([rank.dot / zoom.scale for rank in _RANKS], ranks)
    return np.asarray(
        np.take([zoom.size(rank.icon, rank.icon / 3.4) for rank in _RANKS], ranks) * roll.shrink
    )


@by_identity(4)
def icon_claims(sites: tuple[Site, ...], frame: Frame, zoom: Zoom) -> Claims:
    dots = zoom.hex_pixels < ICONS_FROM
    chosen, roll = _greatest(_roll(sites, frame), zoom, _PIXELS_FOR_A_DOT * dots)
    sizes = _icon_sizes(roll, zoom)

    def options(index: int) -> Iterator[Stamp]:
        site, size = sites[chosen[index]], float(sizes[index])
        if dots:
            icon = Icon(size, mark_symbol("seat" if site.kind in SETTLEMENTS[:2] else "dot", zoom.inks))
        else:
            symbol, badge = own_symbol(zoom.assets, site.image), badge_of(site)
            icon = Icon(
                size,
                symbol or site_symbol(site.kind, zoom.inks),
                mark_symbol(badge, zoom.inks) if badge else None,
            )
        yield Stamp(icon, *roll.places[index].tolist())

    return Claims(
        roll.keys, boxes_round(roll.places, sizes[:, None] / 2), options, roll.seniority, squares=True
    )


@by_identity(4)
def name_claims(sites: tuple[Site, ...], frame: Frame, zoom: Zoom) -> Claims:
    chosen, roll = _greatest(_roll(sites, frame), zoom, _PIXELS_FOR_A_NAME * (zoom.hex_pixels < 26))
    icons, area, ranks = _icon_sizes(roll, zoom), lettered_area(frame), roll.seniority >> _RANK_BITS
    # Names grow more slowly than the map does.
    growth = min(1.0, zoom.scale**-0.4)
    ems = np.array([zoom.size(rank.em * growth, rank.least_pixels) for rank in _RANKS])[ranks]

    def options(index: int) -> Iterator[Stamp]:
        name = " ".join(sites[chosen[index]].name.split())
        face, em = _RANKS[ranks[index]].face, float(ems[index])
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

    reach = pairs((roll.name_widths + 1) * ems + icons / 2, 3 * ems + icons / 2)
    return Claims(roll.keys, boxes_round(roll.places, reach), options, roll.seniority)


def _wordings(name: str) -> list[str]:
    """On one line and on two, the better first."""
    spaces = [index for index, letter in enumerate(name) if letter == " "]
    if not spaces:
        return [name] if name else []
    cut = min(spaces, key=lambda index: abs(2 * index - len(name)))
    broken = f"{name[:cut]}\n{name[cut + 1 :]}"
    return [broken, name] if len(name) > 16 else [name, broken]
