"""The entries of a map's key, and how they are matched and ranked against a query."""

import heapq
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from hexdesk.editing.add_change_remove import hex_of
from hexdesk.grid import Hex
from hexdesk.identity_cache import identity_cache
from hexdesk.model.cartography import Label, Region
from hexdesk.model.features import Crossing, HexDetail, Path, River, Site
from hexdesk.model.map import Map
from hexdesk.model.note_links import fold_for_search, hex_of_target

NamedThing = Path | River | Crossing | Label
_EXCERPT_LEAD = 30  # characters of a note before the word found
_NO_MARKUP = str.maketrans("", "", "*#[]`")


class KeyEntry(NamedTuple):
    """One row of the key or the search results: a site, region, hex or other named thing."""

    thing: Site | Region | Hex | NamedThing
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


class KeyIndex:
    """A cache of a map's key entries by record, so that an edit rebuilds only those that it changed."""

    def __init__(self) -> None:
        self._entries: dict[tuple[int, Hex | None], tuple[object, KeyEntry]] = {}
        self._cached_list = identity_cache(1)(self._build_list)

    def entries(self, hex_map: Map) -> list[KeyEntry]:
        """The entries of sites, regions and the hexes that have notes, a feature or a vantage point."""
        return self._cached_list(hex_map.sites, hex_map.regions, hex_map.hexes)

    def _build_list(
        self, sites: tuple[Site, ...], regions: tuple[Region, ...], hexes: dict[Hex, HexDetail]
    ) -> list[KeyEntry]:
        old, self._entries = self._entries, {}
        places: list[Site | Region] = [*sites, *regions]
        for thing in places:
            key = id(thing), None
            self._entries[key] = old.get(key) or (thing, _place_entry(thing))
        for at, detail in hexes.items():
            if detail.notes or detail.gm_notes or detail.feature or detail.sight:
                self._entries[id(detail), at] = old.get((id(detail), at)) or (detail, _hex_entry(at, detail))
        return [entry for _, entry in self._entries.values()]


def entry_for(hex_map: Map, thing: object) -> KeyEntry | None:
    """The entry of a hex, site or region; None for anything else."""
    if isinstance(thing, Hex):
        return _hex_entry(thing, hex_map.hexes.get(thing, HexDetail()))
    return _place_entry(thing) if isinstance(thing, Site | Region) else None


def _hex_entry(at: Hex, detail: HexDetail) -> KeyEntry:
    if detail.feature:
        kind = "feature"
    elif detail.sight:
        kind = "vantage point"
    else:
        kind = "hex"
    first_line = (detail.notes or detail.gm_notes).strip()[:80].partition("\n")[0]
    name = (detail.feature and detail.feature.name) or first_line.translate(_NO_MARKUP).strip()
    return _entry(at, at, name, kind, (), "", detail.notes, detail.gm_notes)


def _place_entry(thing: Site | Region) -> KeyEntry:
    kind, tags = (thing.kind, thing.tags) if isinstance(thing, Site) else ("region", ())
    notes = thing.notes, thing.gm_notes
    return _entry(thing, hex_of_target(thing), thing.name, kind, tags, thing.visibility, *notes)


def named_entries(hex_map: Map) -> list[KeyEntry]:
    """The entries of named paths, crossings and rivers, and of free labels."""
    ways: list[Path | Crossing] = [*hex_map.paths, *hex_map.crossings]
    named: list[tuple[NamedThing, str, str]] = [
        *((way, way.name, way.kind) for way in ways if way.name),
        *((river, river.name, river.size) for river in hex_map.rivers if river.name),
        *((label, label.text, "label") for label in hex_map.labels),
    ]
    return [_entry(thing, hex_of(hex_map, thing), name, kind, (), "", "", "") for thing, name, kind in named]


def _entry(
    thing: Site | Region | Hex | NamedThing,
    at: Hex | None,
    name: str,
    kind: str,
    tags: tuple[str, ...],
    visibility: str,
    notes: str,
    gm_notes: str,
) -> KeyEntry:
    search_text = fold_for_search("\n".join((name, kind, *tags, notes, gm_notes)))
    return KeyEntry(
        thing, at, name, kind, tags, visibility, notes, gm_notes, fold_for_search(name), search_text
    )


def matching_entries(entries: Sequence[KeyEntry], query: str) -> Sequence[KeyEntry]:
    """The entries that contain every word of the query."""
    for word in sorted(set(fold_for_search(query).split()), key=len, reverse=True):
        entries = [entry for entry in entries if word in entry.search_text]
    return entries


def match_rank(name: str, query: str) -> int:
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


def best_entries(entries: Iterable[KeyEntry], query: str, count: int) -> list[KeyEntry]:
    """The `count` entries whose names match the query best."""
    return heapq.nsmallest(count, entries, key=lambda entry: match_rank(entry.search_name, query))


def excerpt(entry: KeyEntry, query: str) -> str:
    """The part of an entry's notes around a word of the query, or ""."""
    for text, prefix in ((entry.notes, ""), (entry.gm_notes, "GM: ")):
        plain = " ".join(text.translate(_NO_MARKUP).split())
        for word in query.split():
            if (position := fold_for_search(plain).find(word)) >= 0:
                start = plain.rfind(" ", 0, max(0, position - _EXCERPT_LEAD)) + 1
                ellipsis = "…" if start else ""
                return f"{prefix}{ellipsis}{plain[start : start + 4 * _EXCERPT_LEAD]}"
    return ""
