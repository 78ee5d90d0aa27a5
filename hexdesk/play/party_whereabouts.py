"""Where a party was on a past day, by its journal, or will be on a later one, by its plan."""

from bisect import bisect_right

from hexdesk.errors import Refused
from hexdesk.identity_cache import identity_cache
from hexdesk.model.campaign import Campaign
from hexdesk.model.map_links import MapHex, Place
from hexdesk.model.party import JournalLine, Party
from hexdesk.planning.itinerary import build_itinerary
from hexdesk.play.party_plan import party_planner

_CACHED_PARTIES = 16


def party_place_on(campaign: Campaign, party: Party, day: int) -> MapHex | None:
    """At the end of that day. None if its journal does not say where it was, as before it was formed."""
    if party.at is None:
        return None
    if day >= party.day:
        places = _planned_places(campaign, party)
        return places[min(day - party.day, len(places) - 1)]
    days, ends = _places_by_day(party.journal)
    index = bisect_right(days, day) - 1
    return MapHex(campaign.map_by_id(ends[index].map).id, ends[index].at) if index >= 0 else None


@identity_cache(_CACHED_PARTIES)
def _places_by_day(journal: tuple[JournalLine, ...]) -> tuple[list[int], list[Place]]:
    """The days that have a line of its own travel, and where the last of each was written."""
    last = {line.day: line.place for line in journal if line.place and not line.by and line.kind != "note"}
    days = sorted(last)
    return days, [last[day] for day in days]


@identity_cache(_CACHED_PARTIES)
def _planned_places(campaign: Campaign, party: Party) -> list[MapHex]:
    """Each camp of its plan if no check fails, and then where that ends."""
    assert party.at
    hex_map = campaign.map_by_id(party.map)
    here = MapHex(hex_map.id, party.at)
    if not party.plan:
        return [here]
    try:
        itinerary = build_itinerary(party_planner(campaign, party), party.plan)
    except Refused:
        return [here]
    goals = [MapHex(campaign.map_by_id(id).id, move.to) for id, move in party.moves_by_map() if move.to]
    return [*map(MapHex, itinerary.camp_maps, itinerary.camps), goals[-1] if goals else here]
