"""The legend: which terrains, lines, sites and badges a map uses, and a sample of each."""

import operator
from collections.abc import Iterable
from functools import lru_cache, reduce
from typing import NamedTuple

import numpy as np

from hexdesk.grid import Frame, Hex
from hexdesk.memo import by_identity, by_record
from hexdesk.model.features import SITE_KINDS, Cliff, Crossing, Path, River, Site
from hexdesk.model.terrain import BLANK
from hexdesk.render.art import asset_symbol, draw_swatch, mark_symbol, site_symbol
from hexdesk.render.cliffs import draw_cliffs
from hexdesk.render.crossings import draw_crossing
from hexdesk.render.lattice import Ints
from hexdesk.render.paths import draw_paths
from hexdesk.render.plate import Plate
from hexdesk.render.rivers import WIDEST, draw_rivers
from hexdesk.render.shapes import square
from hexdesk.render.sheet import Sheet
from hexdesk.render.spans import Spans
from hexdesk.render.stamps import badge_of

_ListedRecord = River | Path | Cliff | Crossing | Site
_CROSSINGS = ("bridge", "ford", "ferry", "stairs")
_LINES = ("river", "stream", "rapids", "road", "trail", "cliff", *_CROSSINGS)
_SAMPLE_CURVE = np.array([[(-45.0, 6.0), (0.0, -16.0), (45.0, 2.0)]])


class Entry(NamedTuple):
    """One line of the legend."""

    group: str  # terrain, line, site or badge
    key: str
    name: str
    image: str = ""


@lru_cache(maxsize=4096)
def _byte_set(row: bytes) -> int:
    """A bit set of the byte values that occur in a row."""
    return sum(1 << byte for byte in np.flatnonzero(np.bincount(np.frombuffer(row, np.uint8))).tolist())


def _describe(record: _ListedRecord) -> tuple[str, str, str]:
    """A record's kind, its asset's name and its badge."""
    match record:
        case River():
            return "rapids" if record.rapid else record.size, "", badge_of(record)
        case Cliff():
            return "cliff", "", ""
        case Site():
            return record.kind or "landmark", record.image, badge_of(record)
    return record.kind, "", badge_of(record)


def _hexes(record: _ListedRecord) -> Iterable[Hex]:
    match record:
        case River():
            return (spot.hex for spot in record.points)
        case Path():
            return record.hexes
        case Cliff():
            return (record.high,)
        case Crossing():
            return record.between
    return (record.at,)


@by_record
def _entry_hashes(records: tuple[_ListedRecord, ...]) -> Ints:
    """A hash for each record, which is equal for records that share a legend entry."""
    return np.array([hash(_describe(record)) for record in records], np.int64)


@by_identity(16)
def _kinds_in_use(records: tuple[_ListedRecord, ...], part: Frame | None) -> tuple[dict[str, str], set[str]]:
    """The kinds in use, each with the image that all its records have, if there is one; and the badges."""
    if part is None:
        shown = (records[index] for index in np.unique(_entry_hashes(records), return_index=True)[1].tolist())
    else:
        shown = (record for record in records if any(at in part for at in _hexes(record)))
    kinds: dict[str, str] = {}
    badges = set()
    for kind, image, badge in map(_describe, shown):
        kinds[kind] = image if kinds.get(kind, image) == image else ""
        badges.add(badge)
    return kinds, badges - {""}


def legend_entries(sheet: Sheet, frame: Frame) -> tuple[Entry, ...]:
    """The legend's entries for the visible layers of a part of the map."""
    world, found = sheet.world, []
    part = None if frame == world.frame else frame
    if sheet.shows("terrain"):
        ys, xs = world.frame.slices(frame)
        used = reduce(operator.or_, (_byte_set(row[xs]) for row in world.terrain.rows[ys]), 0)
        ids = {id for byte, id in enumerate(world.terrain_ids) if used >> byte & 1} - {BLANK}
        found += [Entry("terrain", id, kind.name or id) for id, kind in sheet.terrains.items() if id in ids]
    rivers = world.rivers if sheet.shows("rivers") else ()
    paths = world.paths if sheet.shows("paths") else ()
    cliffs = world.cliffs if sheet.shows("cliffs") else ()
    lines = {kind for records in (rivers, paths, cliffs) for kind in _kinds_in_use(records, part)[0]}
    lines |= {
        kind
        for kind in _kinds_in_use(world.crossings, part)[0]
        if sheet.shows("cliffs" if kind == "stairs" else "rivers")
    }
    found += [Entry("line", kind, kind.capitalize()) for kind in _LINES if kind in lines]
    sites, badges = _kinds_in_use(world.sites if sheet.shows("sites") else (), part)
    badges = badges.union(*(_kinds_in_use(records, part)[1] for records in (rivers, paths)))
    in_order = [kind for kind in SITE_KINDS if kind in sites] + sorted(sites.keys() - SITE_KINDS)
    found += [Entry("site", kind, kind[0].upper() + kind[1:], sites[kind]) for kind in in_order]
    return (*found, *(Entry("badge", badge, badge.capitalize()) for badge in sorted(badges)))


def draw_sample(plate: Plate, entry: Entry) -> None:
    """Draw an entry's sample in the square of 100 units centred on the origin."""
    painter, sheet, key = plate.painter, plate.sheet, entry.key
    if entry.group == "terrain":
        draw_swatch(painter, square(0, 0, 104), sheet.terrains[key], sheet.assets, plate.inks, plate.layout)
    elif entry.group == "site":
        symbol = asset_symbol(sheet.assets, entry.image) or site_symbol(key, plate.inks)
        symbol.draw(painter, square(0, 0, 88))
    elif entry.group == "badge":
        mark_symbol(key, plate.inks).draw(painter, square(0, 0, 56))
    elif key in ("road", "trail"):
        draw_paths(plate, Spans(_SAMPLE_CURVE, road=np.array([key == "road"]), half=np.array([False])))
    elif key in ("cliff", "stairs"):
        draw_cliffs(plate, Spans(_SAMPLE_CURVE, drop=np.array([24.0])))
    else:
        width, zero = np.array([WIDEST.get(key, WIDEST["river"])]), np.zeros(1, np.int64)
        rapid = np.array([key == "rapids"])
        draw_rivers(
            plate, Spans(_SAMPLE_CURVE, upper=width, lower=width, rapid=rapid, end=zero, x=zero, y=zero)
        )
    if entry.group == "line" and key in _CROSSINGS:
        painter.translate(0, -6)
        painter.rotate(90)
        painter.scale(1.3, 1.3)
        draw_crossing(painter, key, WIDEST["river"] / 1.3, plate.inks, 1.7)
