"""Rewrites the links in every note of a map or a campaign. What is unchanged is not copied."""

from collections.abc import Callable, Iterable
from functools import partial
from operator import is_
from typing import Any, TypeVar

from msgspec.structs import replace

from hexdesk.model.calendar import Event
from hexdesk.model.campaign import Campaign
from hexdesk.model.cartography import Region
from hexdesk.model.features import HexDetail, Site
from hexdesk.model.map import Map
from hexdesk.model.map_links import MapLink
from hexdesk.model.note_links import link_names, rewrite_links
from hexdesk.model.note_targets import map_of_notes
from hexdesk.model.party import JournalLine, Party
from hexdesk.model.pins import Pin
from hexdesk.model.record import Record
from hexdesk.model.topics import TOPIC_FIELDS, Topic

# Given a note's map, whether it is for the players, a link's target and its shown words: the new last two.
Rewrite = Callable[[Map, bool, str, str], tuple[str, str]]
_Noted = TypeVar("_Noted", bound=Site | Region | HexDetail | Pin | MapLink | Event | Topic | JournalLine)
_AnyRecord = TypeVar("_AnyRecord", bound=Record)
T = TypeVar("T")


def rewrite_campaign_notes(campaign: Campaign, rewrite: Rewrite, only_name: str = "") -> Campaign:
    """An event's notes count as being on the first map.

    With a folded `only_name`, the topics whose notes have no link of that name are skipped, for speed.
    """
    first = campaign.maps[0]

    def each_rewritten(records: tuple[_Noted, ...], hex_map: Map) -> tuple[_Noted, ...]:
        new = (
            each if is_skipped(each) else _rewritten(each, map_of_notes(campaign, each, hex_map), rewrite)
            for each in records
        )
        return _unless_same(records, new)

    def is_skipped(record: object) -> bool:
        if not (only_name and isinstance(record, Topic)):
            return False
        return only_name not in link_names(f"{record.notes}\n{record.gm_notes}")

    def in_journal(party: Party) -> Party:
        hex_map = campaign.map_by_id(party.map)
        lines = (
            _rewritten(line, map_of_notes(campaign, line, hex_map), rewrite)
            if "[[" in line.text or "[[" in line.gm
            else line
            for line in party.journal
        )
        return _with_changes(party, journal=_unless_same(party.journal, lines))

    fields = "links", "events", "sessions", *TOPIC_FIELDS.values()
    return _with_changes(
        campaign,
        maps=_unless_same(campaign.maps, (rewrite_map_notes(each, rewrite) for each in campaign.maps)),
        parties=_unless_same(campaign.parties, map(in_journal, campaign.parties)),
        **{field: each_rewritten(getattr(campaign, field), first) for field in fields},
    )


def rewrite_map_notes(hex_map: Map, rewrite: Rewrite) -> Map:
    def each_rewritten(records: tuple[_Noted, ...]) -> tuple[_Noted, ...]:
        return _unless_same(records, (_rewritten(record, hex_map, rewrite) for record in records))

    details = tuple(hex_map.hexes.values())
    new_details = each_rewritten(details)
    return _with_changes(
        hex_map,
        sites=each_rewritten(hex_map.sites),
        regions=each_rewritten(hex_map.regions),
        hexes=hex_map.hexes if new_details is details else dict(zip(hex_map.hexes, new_details, strict=True)),
    )


def _rewritten(record: _Noted, hex_map: Map, rewrite: Rewrite) -> _Noted:
    changes: dict[str, Any] = {}
    public, secret = ("text", "gm") if isinstance(record, JournalLine) else ("notes", "gm_notes")
    for field in (public, secret):
        text = getattr(record, field, "")
        if "[[" in text and (new := rewrite_links(text, partial(rewrite, hex_map, field == public))) != text:
            changes[field] = new
    if isinstance(record, Site) and record.pins:
        changes["pins"] = _unless_same(
            record.pins, (_rewritten(pin, hex_map, rewrite) for pin in record.pins)
        )
    return _with_changes(record, **changes) if changes else record


def _unless_same(old: tuple[T, ...], items: Iterable[T]) -> tuple[T, ...]:
    new = tuple(items)
    return old if all(map(is_, old, new)) else new


def _with_changes(record: _AnyRecord, **fields: Any) -> _AnyRecord:
    is_same = all(value is getattr(record, name) for name, value in fields.items())
    return record if is_same else replace(record, **fields)
