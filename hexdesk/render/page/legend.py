"""The legend: which terrains, lines, sites, links and badges a map uses, and a sample of each."""

import operator
from collections.abc import Iterable
from functools import lru_cache, reduce
from typing import NamedTuple

import numpy as np

from hexdesk.grid import Hex, HexRect
from hexdesk.identity_cache import cached_per_record, identity_cache
from hexdesk.model.features import SITE_KINDS, Cliff, Crossing, Path, River, Site
from hexdesk.model.terrain import BLANK
from hexdesk.render.core.context import PaintContext
from hexdesk.render.core.hex_arrays import Ints
from hexdesk.render.core.shapes import square
from hexdesk.render.core.snapshot import MapSnapshot
from hexdesk.render.core.spans import Spans
from hexdesk.render.core.symbols import asset_symbol, draw_swatch, mark_symbol, site_symbol
from hexdesk.render.labels.links import link_symbol
from hexdesk.render.labels.placed_label import badge_of
from hexdesk.render.lines.cliffs import draw_cliffs
from hexdesk.render.lines.crossings import draw_crossing
from hexdesk.render.lines.paths import draw_paths
from hexdesk.render.lines.rivers import WIDEST, draw_rivers
from hexdesk.wording import capitalised

_ListedRecord = River | Path | Cliff | Crossing | Site
_CROSSINGS = ("bridge", "ford", "ferry", "stairs")
_LINES = ("river", "stream", "rapids", "road", "trail", "cliff", *_CROSSINGS)
_SAMPLE_CURVE = np.array([[(-45.0, 6.0), (0.0, -16.0), (45.0, 2.0)]])


class LegendEntry(NamedTuple):
    """One line of the legend."""

    group: str  # terrain, line, site, link or badge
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


@cached_per_record
def _entry_hashes(records: tuple[_ListedRecord, ...]) -> Ints:
    """A hash for each record, which is equal for records that share a legend entry."""
    return np.array([hash(_describe(record)) for record in records], np.int64)


@identity_cache(16)
def _kinds_in_use(
    records: tuple[_ListedRecord, ...], part: HexRect | None
) -> tuple[dict[str, str], set[str]]:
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


def legend_entries(snapshot: MapSnapshot, hex_rect: HexRect) -> tuple[LegendEntry, ...]:
    """The legend's entries for the visible layers of a part of the map."""
    hex_map, found = snapshot.hex_map, []
    part = None if hex_rect == hex_map.hex_rect else hex_rect
    if snapshot.shows("terrain"):
        ys, xs = hex_map.hex_rect.slices(hex_rect)
        used = reduce(operator.or_, (_byte_set(row[xs]) for row in hex_map.terrain.rows[ys]), 0)
        ids = {id for byte, id in enumerate(hex_map.terrain_ids) if used >> byte & 1} - {BLANK}
        found += [
            LegendEntry("terrain", id, kind.name or id) for id, kind in snapshot.terrains.items() if id in ids
        ]
    rivers = hex_map.rivers if snapshot.shows("rivers") else ()
    paths = hex_map.paths if snapshot.shows("paths") else ()
    cliffs = hex_map.cliffs if snapshot.shows("cliffs") else ()
    lines = {kind for records in (rivers, paths, cliffs) for kind in _kinds_in_use(records, part)[0]}
    lines |= {
        kind
        for kind in _kinds_in_use(hex_map.crossings, part)[0]
        if snapshot.shows("cliffs" if kind == "stairs" else "rivers")
    }
    found += [LegendEntry("line", kind, kind.capitalize()) for kind in _LINES if kind in lines]
    sites, badges = _kinds_in_use(hex_map.sites if snapshot.shows("sites") else (), part)
    badges = badges.union(*(_kinds_in_use(records, part)[1] for records in (rivers, paths)))
    in_order = [kind for kind in SITE_KINDS if kind in sites] + sorted(sites.keys() - SITE_KINDS)
    found += [LegendEntry("site", kind, capitalised(kind), sites[kind]) for kind in in_order]
    links = [link for link in snapshot.links if link.at in hex_rect] if snapshot.shows("sites") else []
    found += [
        LegendEntry("link", kind, f"{kind.capitalize()} link")
        for kind in sorted({link.kind for link in links})
    ]
    signs = {link.one_way for link in links} - {""}
    found += [LegendEntry("badge", sign, f"{sign.capitalize()} only") for sign in sorted(signs)]
    badges |= {link.badge for link in links} - {""}
    return (*found, *(LegendEntry("badge", badge, badge.capitalize()) for badge in sorted(badges)))


def draw_sample(context: PaintContext, entry: LegendEntry) -> None:
    """Draw an entry's sample in the square of 100 units centred on the origin."""
    painter, snapshot, key = context.painter, context.snapshot, entry.key
    if entry.group == "terrain" and context.style.engraved and not snapshot.terrains[key].has_own_art:
        from hexdesk.render.inked.swatch import draw_inked_swatch  # not needed for the window's first frame

        draw_inked_swatch(context, snapshot.terrains[key])
    elif entry.group == "terrain":
        draw_swatch(
            painter, square(0, 0, 104), snapshot.terrains[key], snapshot.assets, context.style, context.layout
        )
    elif entry.group == "site":
        symbol = asset_symbol(snapshot.assets, entry.image) or site_symbol(key, context.style)
        symbol.draw(painter, square(0, 0, 88))
    elif entry.group == "link":
        link_symbol(key, context.style).draw(painter, square(0, 0, 76))
    elif entry.group == "badge":
        mark_symbol(key, context.style).draw(painter, square(0, 0, 56))
    elif key in ("road", "trail"):
        draw_paths(context, Spans(_SAMPLE_CURVE, road=np.array([key == "road"]), half=np.array([False])))
    elif key in ("cliff", "stairs"):
        draw_cliffs(context, Spans(_SAMPLE_CURVE, drop=np.array([24.0])))
    else:
        width, zero = np.array([WIDEST.get(key, WIDEST["river"])]), np.zeros(1, np.int64)
        rapid = np.array([key == "rapids"])
        draw_rivers(
            context, Spans(_SAMPLE_CURVE, upper=width, lower=width, rapid=rapid, end=zero, x=zero, y=zero)
        )
    if entry.group == "line" and key in _CROSSINGS:
        painter.translate(0, -6)
        painter.rotate(90)
        painter.scale(1.3, 1.3)
        draw_crossing(painter, key, WIDEST["river"] / 1.3, context.style, 1.7)
