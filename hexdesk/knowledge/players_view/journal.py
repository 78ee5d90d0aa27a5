"""The party's journal in the players' view: its public lines, with only the places that players know."""

import re
from collections.abc import Mapping
from typing import Any

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from hexdesk.identity_cache import cached_per_record
from hexdesk.knowledge.players_view.copying import copy_fields, reuse_if_equal
from hexdesk.knowledge.players_view.maps import KnownMap
from hexdesk.knowledge.players_view.terrain import are_seen
from hexdesk.model.campaign import Campaign
from hexdesk.model.note_links import without_links
from hexdesk.model.party import JournalLine, Party

# Older files hold a roll's difficulty, and a leg's miles and hours, in the public part of its journal line.
_GM_NUMBERS = re.compile(
    r", (against DC -?\d+|difficulty [+−]\d+(, needing -?\d+ or less)?)(?=; )"
    r"|(?<=\)): [\d.]+ miles? in [\d.]+ hours?(?=\.$)"
)

_ROW = np.dtype(
    [("is_public", bool), ("line", object), ("unplaced", object), ("map", object), ("at", np.int64)]
)


def known_journal(campaign: Campaign, party: Party, maps: Mapping[str, KnownMap]) -> tuple[JournalLine, ...]:
    # This runs after every move, over years of lines, so it makes no new ones.
    rows = _public_lines(party.journal)
    is_known = np.zeros(len(rows), bool)
    for map_id in set(rows["map"].tolist()) - {None}:
        if campaign.has_map(map_id) and (known := maps.get(campaign.map_by_id(map_id).id)):
            on_map = rows["map"] == map_id
            is_known[on_map] = are_seen(rows["at"][on_map], known.hex_map.hex_rect, known.fog)
    lines = np.where(is_known, rows["line"], rows["unplaced"])
    if (first_map := campaign.maps[0].id) != next(iter(maps)):  # an empty id would mean another in the view
        for index in np.flatnonzero(is_known & (rows["map"] == "")).tolist():
            lines[index] = replace(lines[index], place=replace(lines[index].place, map=first_map))
    lines = lines[rows["is_public"]]
    return reuse_if_equal("journal", _without_forgotten_maps(tuple(lines.tolist()), campaign, party, maps))


@cached_per_record
def _public_lines(journal: tuple[JournalLine, ...]) -> NDArray[Any]:
    """For each line, its public version, the same with no place, and its place."""

    def row(line: JournalLine) -> tuple[object, ...]:
        if not line.text:
            return False, None, None, None, 0
        public = _public_line(line)
        if not public.place:
            return True, public, public, None, 0
        return True, public, replace(public, place=None), public.place.map, int(public.place.at)

    return np.fromiter(map(row, journal), _ROW, len(journal))


def _public_line(line: JournalLine) -> JournalLine:
    """What a line is about is public only if its words say so, or if it is a transport or a supply."""
    return copy_fields(
        line,
        "day",
        "kind",
        "by",
        "session",
        text=_GM_NUMBERS.sub("", line.text),
        added=tuple(each for each in line.added if without_links(each) in without_links(line.text)),
        about=line.about
        if line.kind in ("step", "shortage") or line.about in without_links(line.text)
        else "",
        place=None if line.lost or not line.place else copy_fields(line.place, "map", "at"),
    )


def _without_forgotten_maps(
    journal: tuple[JournalLine, ...], campaign: Campaign, party: Party, maps: Mapping[str, KnownMap]
) -> tuple[JournalLine, ...]:
    """The journal without the name of a map that the party has been on, and the GM has hidden again."""
    visited = (campaign.map_by_id(other.map) for other in party.other_maps)
    names = "|".join(re.escape(each.display_name) for each in visited if each.id not in maps)
    if not names:
        return journal
    mention = re.compile(rf"(?<= from )(?:{names})(?= to )|(?<=\d on )(?:{names})(?=\.$)")
    return tuple(
        replace(line, text=mention.sub("another map", line.text)) if " from " in line.text else line
        for line in journal
    )
