"""The `[[links]]` in the notes of a players' view.

A link such as `[[Dragon's lair|the old mill]]` or `[[deep/0304]]` names more than the reader sees. If the
party does not know its target, only the reader's words are kept.
"""

import re
from collections.abc import Iterator, Mapping
from functools import cached_property, lru_cache
from typing import Any, TypeVar

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from hexdesk.grid import Hex
from hexdesk.identity_cache import cached_per_record, identity_cache
from hexdesk.knowledge.players_view.copying import reuse_if_equal
from hexdesk.knowledge.players_view.maps import CACHED_MAPS, KnownMap
from hexdesk.model.campaign import Campaign
from hexdesk.model.cartography import Region
from hexdesk.model.features import HexDetail, Site
from hexdesk.model.map import Map
from hexdesk.model.map_links import MapLink
from hexdesk.model.note_links import LINK, folded_name, link_words, split_hex_address
from hexdesk.model.note_targets import map_of_notes, resolve_hex
from hexdesk.model.party import JournalLine, Party
from hexdesk.model.pins import Pin
from hexdesk.model.topics import TOPIC_FIELDS, Topic, topics_by_name

N = TypeVar("N", bound=Site | Pin | Region | HexDetail | MapLink | Topic)


def without_unknown_targets(view: Campaign, maps: Mapping[str, KnownMap]) -> Campaign:
    """The view with each note's links to what the party does not know as plain words."""
    targets = _KnownTargets(view, maps)
    new_maps = (
        _map_unlinked(each, _shared(unknown))
        if (unknown := targets.unknown(_targets_on(each), each))
        else each
        for each in view.maps
    )
    others = {
        field: reuse_if_equal(f"{field} unlinked", _records_unlinked(getattr(view, field), view, targets))
        for field in ("links", *TOPIC_FIELDS.values())
    }
    parties = tuple(_journal_unlinked(party, view, targets) for party in view.parties)
    return replace(view, maps=tuple(new_maps), parties=parties, **others)


class _KnownTargets:
    """What a link in a players' view can lead to. Unlike `resolve_link`, it does not search map by map."""

    def __init__(self, view: Campaign, maps: Mapping[str, KnownMap]) -> None:
        self._view, self._maps = view, maps

    def unknown(self, targets: frozenset[str], hex_map: Map) -> frozenset[str]:
        """Those of the targets of notes on this map that the party does not know."""
        return frozenset(target for target in targets if not self._is_known(target, hex_map))

    def unknown_names(self, folded: Mapping[str, str]) -> frozenset[str]:
        """Those of these names, each given with its folded form, that the party does not know."""
        return frozenset(name for name, key in folded.items() if not self._knows_name(key))

    def _knows_name(self, folded: str) -> bool:
        return folded in self._topics or folded in self._names

    @cached_property
    def _topics(self) -> Mapping[str, Topic]:
        return topics_by_name(self._view)

    def _is_known(self, target: str, hex_map: Map) -> bool:
        found = resolve_hex(target, self._view, hex_map)
        if found and isinstance(found.thing, Hex):
            return bool(self._maps[found.hex_map.id].state(found.thing))
        return self._knows_name(folded_name(target))

    @cached_property
    def _names(self) -> set[str]:
        return {folded_name(link.name) for link in self._view.links}.union(*map(_names_on, self._view.maps))


def _records_unlinked(records: tuple[N, ...], view: Campaign, targets: _KnownTargets) -> tuple[N, ...]:
    """A name that is unknown on one map is unknown on all, and a hex number is judged for each record."""
    names, with_hexes = _names_and_hex_linkers(records)
    unlinked = _without_names(records, _shared(targets.unknown_names(names)))
    if not with_hexes:
        return unlinked
    changed = list(unlinked)
    for index in with_hexes:
        record = unlinked[index]
        hex_map = map_of_notes(view, record, view.maps[0])
        changed[index] = _unlinked(record, targets.unknown(_unshown_targets(record.notes), hex_map))
    return tuple(changed)


@identity_cache(8)
def _names_and_hex_linkers(records: tuple[Any, ...]) -> tuple[dict[str, str], list[int]]:
    """The unshown targets that are names, with their folded forms; and which records have others."""
    names, with_hexes = {}, []
    for index in np.flatnonzero(_have_unshown_targets(records)).tolist():
        for target in _unshown_targets(records[index].notes):
            if split_hex_address(target):
                with_hexes.append(index)
            else:
                names[target] = folded_name(target)
    return names, with_hexes


@identity_cache(8)
def _without_names(records: tuple[Any, ...], names: frozenset[str]) -> tuple[Any, ...]:
    return tuple(_unlinked(record, names) for record in records) if names else records


def _journal_unlinked(party: Party, view: Campaign, targets: _KnownTargets) -> Party:
    indexes = np.flatnonzero(_have_unshown_targets(party.journal)).tolist()
    if not indexes:
        return party
    lines = list(party.journal)
    for index in indexes:
        line = lines[index]
        hex_map = map_of_notes(view, line, view.map_by_id(party.map))
        if unknown := targets.unknown(_unshown_targets(line.text), hex_map):
            added = tuple(_text_unlinked(each, unknown) for each in line.added)
            lines[index] = replace(line, text=_text_unlinked(line.text, unknown), added=added)
    return replace(party, journal=reuse_if_equal("journal unlinked", tuple(lines)))


@cached_per_record
def _have_unshown_targets(records: tuple[Any, ...]) -> NDArray[np.bool_]:
    texts = (each.text if isinstance(each, JournalLine) else each.notes for each in records)
    return np.fromiter(("[[" in text and bool(_unshown_targets(text)) for text in texts), bool, len(records))


def _named_things(hex_map: Map) -> Iterator[Site | Pin | Region]:
    for site in hex_map.sites:
        yield site
        yield from site.pins
    yield from hex_map.regions


@identity_cache(CACHED_MAPS)
def _names_on(hex_map: Map) -> frozenset[str]:
    return frozenset(
        map(folded_name, (hex_map.display_name, *(thing.name for thing in _named_things(hex_map))))
    )


@identity_cache(CACHED_MAPS)
def _targets_on(hex_map: Map) -> frozenset[str]:
    notes = (*(thing.notes for thing in _named_things(hex_map)), *(d.notes for d in hex_map.hexes.values()))
    return _unshown_targets("\n".join(notes))


def _unshown_targets(text: str) -> frozenset[str]:
    """The targets that differ from the words that the reader sees."""
    return frozenset(
        target for target, shown in LINK.findall(text) if link_words(target, shown) != target.strip()
    )


@lru_cache(CACHED_MAPS)
def _shared(targets: frozenset[str]) -> frozenset[str]:
    """Equal sets as one object, so that caches can go by identity."""
    return targets


@identity_cache(CACHED_MAPS)
def _map_unlinked(hex_map: Map, targets: frozenset[str]) -> Map:
    sites = tuple(_site_unlinked(site, targets) for site in hex_map.sites)
    regions = tuple(_unlinked(region, targets) for region in hex_map.regions)
    hexes = {at: _unlinked(detail, targets) for at, detail in hex_map.hexes.items()}
    return replace(
        hex_map,
        sites=reuse_if_equal("sites", sites),
        regions=reuse_if_equal("regions", regions),
        hexes=reuse_if_equal("hexes", hexes),
    )


def _site_unlinked(site: Site, targets: frozenset[str]) -> Site:
    pins = tuple(_unlinked(pin, targets) for pin in site.pins)
    return _unlinked(site if pins == site.pins else replace(site, pins=pins), targets)


def _unlinked(thing: N, targets: frozenset[str]) -> N:
    notes = _text_unlinked(thing.notes, targets)
    return thing if notes == thing.notes else replace(thing, notes=notes)


def _text_unlinked(text: str, targets: frozenset[str]) -> str:
    def words_or_link(link: re.Match[str]) -> str:
        return link_words(link[1], link[2]) if link[1] in targets else link[0]

    return LINK.sub(words_or_link, text)
