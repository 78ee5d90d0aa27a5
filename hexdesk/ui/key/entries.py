"""What a map's key lists, made ready for searching."""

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
_AROUND = 30  # characters of a note before the word found
_NO_MARKUP = str.maketrans("", "", "*#[]`")


class Entry(NamedTuple):
    thing: Site | Region | Hex | Named
    at: Hex | None
    name: str
    kind: str
    tags: tuple[str, ...]
    visibility: str  # empty for a hex
    notes: str
    gm_notes: str
    title: str  # the name, folded
    words: str  # all its text, folded

    @property
    def secrecy(self) -> str:
        """Its visibility, where that is worth a mention."""
        return "" if self.visibility == "obvious" else self.visibility


class Index:
    """Keeps each record's entry, so that an edit folds one note and not twenty thousand."""

    def __init__(self) -> None:
        self._made: dict[tuple[int, Hex | None], tuple[object, Entry]] = {}
        self._keyed = by_identity(1)(self._list)

    def keyed(self, world: Map) -> list[Entry]:
        """Sites, regions and the hexes that have something written."""
        return self._keyed(world.sites, world.regions, world.hexes)

    def _list(
        self, sites: tuple[Site, ...], regions: tuple[Region, ...], hexes: dict[Hex, HexDetail]
    ) -> list[Entry]:
        old, self._made = self._made, {}
        places: list[Site | Region] = [*sites, *regions]
        for thing in places:
            key = id(thing), None
            self._made[key] = old.get(key) or (thing, _of_place(thing))
        for at, detail in hexes.items():
            if detail.notes or detail.gm_notes or detail.feature or detail.sight:
                self._made[id(detail), at] = old.get((id(detail), at)) or (detail, _of_hex(at, detail))
        return [entry for _, entry in self._made.values()]


def entry_for(world: Map, thing: object) -> Entry | None:
    if isinstance(thing, Hex):
        return _of_hex(thing, world.hexes.get(thing, HexDetail()))
    return _of_place(thing) if isinstance(thing, Site | Region) else None


def _of_hex(at: Hex, detail: HexDetail) -> Entry:
    kind = "feature" if detail.feature else "vantage point" if detail.sight else "hex"
    opening = (detail.notes or detail.gm_notes).strip()[:80].partition("\n")[0]
    name = (detail.feature and detail.feature.name) or opening.translate(_NO_MARKUP).strip()
    return _entry(at, at, name, kind, (), "", detail.notes, detail.gm_notes)


def _of_place(thing: Site | Region) -> Entry:
    kind, tags = (thing.kind, thing.tags) if isinstance(thing, Site) else ("region", ())
    notes = thing.notes, thing.gm_notes
    return _entry(thing, place_of(thing), thing.name, kind, tags, thing.visibility, *notes)


def lettered(world: Map) -> list[Entry]:
    """The other things that have a name."""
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
    words = folded("\n".join((name, kind, *tags, notes, gm_notes)))
    return Entry(thing, at, name, kind, tags, visibility, notes, gm_notes, folded(name), words)


def matching(entries: Sequence[Entry], query: str) -> Sequence[Entry]:
    """Those that hold every word of the query."""
    for word in sorted(set(folded(query).split()), key=len, reverse=True):
        entries = [entry for entry in entries if word in entry.words]
    return entries


def rank(title: str, query: str) -> int:
    """How well a folded name answers a folded query, from 0 (exactly) to 4 (not by itself)."""
    place = title.find(query)
    if place < 0:
        return 3 if " " in query and all(word in title for word in query.split()) else 4
    return 0 if title == query else 1 if place == 0 or f" {query}" in title else 2


def best(entries: Iterable[Entry], query: str, count: int) -> list[Entry]:
    return heapq.nsmallest(count, entries, key=lambda entry: rank(entry.title, query))


def excerpt(entry: Entry, query: str) -> str:
    """The stretch of its notes where a word of the query is."""
    for text, prefix in ((entry.notes, ""), (entry.gm_notes, "GM: ")):
        plain = " ".join(text.translate(_NO_MARKUP).split())
        for word in query.split():
            if (place := folded(plain).find(word)) >= 0:
                start = plain.rfind(" ", 0, max(0, place - _AROUND)) + 1
                return f"{prefix}{'…' * bool(start)}{plain[start : start + 4 * _AROUND]}"
    return ""
