"""The entries of a map's key, and how they are matched and ranked against a query."""

import heapq
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from hexdesk.editing.things import hex_of
from hexdesk.grid import Hex
from hexdesk.memo import by_identity
from hexdesk.model.cartography import Label, Region
from hexdesk.model.features import Crossing, HexDetail, Path, River, Site
from hexdesk.model.map import Map
from hexdesk.travel.notes import folded, place_of

Named = Path | River | Crossing | Label
_EXCERPT_LEAD = 30  # characters of a note before the word found
_NO_MARKUP = str.maketrans("", "", "*#[]`")


class Entry(NamedTuple):
    """One row of the key or the search results: a site, region, hex or other named thing."""

    thing: Site | Region | Hex | Named
    at: Hex | None
    name: str
    kind: str
    tags: tuple[str, ...]
    visibility: str  # empty for a hex
    notes: str
    gm_notes: str
    search_name: str  # its name, folded for searching
    search_text: str  # all its text, likewise

    @property
    def secrecy(self) -> str:
        """Its visibility, or "" if that is the usual "obvious"."""
        return "" if self.visibility == "obvious" else self.visibility


class Index:
    """A cache of a map's key entries by record, so that an edit rebuilds only those that it changed."""

    def __init__(self) -> None:
        self._entries: dict[tuple[int, Hex | None], tuple[object, Entry]] = {}
        self._cached_list = by_identity(1)(self._build_list)

    def keyed(self, world: Map) -> list[Entry]:
        """The entries of sites, regions and the hexes that have notes, a feature or a vantage point."""
        return self._cached_list(world.sites, world.regions, world.hexes)

    def _build_list(
        self, sites: tuple[Site, ...], regions: tuple[Region, ...], hexes: dict[Hex, HexDetail]
    ) -> list[Entry]:
        old, self._entries = self._entries, {}
        places: list[Site | Region] = [*sites, *regions]
        for thing in places:
            key = id(thing), None
            self._entries[key] = old.get(key) or (thing, _place_entry(thing))
        for at, detail in hexes.items():
            if detail.notes or detail.gm_notes or detail.feature or detail.sight:
                self._entries[id(detail), at] = old.get((id(detail), at)) or (detail, _hex_entry(at, detail))
        return [entry for _, entry in self._entries.values()]


def entry_for(world: Map, thing: object) -> Entry | None:
    """The entry of a hex, site or region; None for anything else."""
    if isinstance(thing, Hex):
        return _hex_entry(thing, world.hexes.get(thing, HexDetail()))
    return _place_entry(thing) if isinstance(thing, Site | Region) else None


def _hex_entry(at: Hex, detail: HexDetail) -> Entry:
    if detail.feature:
        kind = "feature"
    elif detail.sight:
        kind = "vantage point"
    else:
        kind = "hex"
    first_line = (detail.notes or detail.gm_notes).strip()[:80].partition("\n")[0]
    name = (detail.feature and detail.feature.name) or first_line.translate(_NO_MARKUP).strip()
    return _entry(at, at, name, kind, (), "", detail.notes, detail.gm_notes)


def _place_entry(thing: Site | Region) -> Entry:
    kind, tags = (thing.kind, thing.tags) if isinstance(thing, Site) else ("region", ())
    notes = thing.notes, thing.gm_notes
    return _entry(thing, place_of(thing), thing.name, kind, tags, thing.visibility, *notes)


def lettered(world: Map) -> list[Entry]:
    """The entries of named paths, crossings and rivers, and of free labels."""
    ways: list[Path | Crossing] = [*world.paths, *world.crossings]
    named: list[tuple[Named, str, str]] = [
        *((way, way.name, way.kind) for way in ways if way.name),
        *((river, river.name, river.size) for river in world.rivers if river.name),
        *((label, label.text, "label") for label in world.labels),
    ]
    return [_entry(thing, hex_of(world, thing), name, kind, (), "", "", "") for thing, name, kind in named]


def _entry(
    thing: Site | Region | Hex | Named,
    at: Hex | None,
    name: str,
    kind: str,
    tags: tuple[str, ...],
    visibility: str,
    notes: str,
    gm_notes: str,
) -> Entry:
    search_text = folded("\n".join((name, kind, *tags, notes, gm_notes)))
    return Entry(thing, at, name, kind, tags, visibility, notes, gm_notes, folded(name), search_text)


def matching(entries: Sequence[Entry], query: str) -> Sequence[Entry]:
    """The entries that contain every word of the query."""
    for word in sorted(set(folded(query).split()), key=len, reverse=True):
        entries = [entry for entry in entries if word in entry.search_text]
    return entries


def rank(name: str, query: str) -> int:
    """How well a name matches a query, both folded.

    0: exactly. 1: at the start of a word. 2: inside a word. 3: has each word of it. 4: does not match.
    """
    if name == query:
        return 0
    if query in name:
        return 1 if name.startswith(query) or f" {query}" in name else 2
    if " " in query and all(word in name for word in query.split()):
        return 3
    return 4


def best(entries: Iterable[Entry], query: str, count: int) -> list[Entry]:
    """The `count` entries whose names match the query best."""
    return heapq.nsmallest(count, entries, key=lambda entry: rank(entry.search_name, query))


def excerpt(entry: Entry, query: str) -> str:
    """The part of an entry's notes around a word of the query, or ""."""
    for text, prefix in ((entry.notes, ""), (entry.gm_notes, "GM: ")):
        plain = " ".join(text.translate(_NO_MARKUP).split())
        for word in query.split():
            if (position := folded(plain).find(word)) >= 0:
                start = plain.rfind(" ", 0, max(0, position - _EXCERPT_LEAD)) + 1
                ellipsis = "…" if start else ""
                return f"{prefix}{ellipsis}{plain[start : start + 4 * _EXCERPT_LEAD]}"
    return ""
