"""The parts of the summary that look ahead and around: what falls due, and who is near."""

from collections.abc import Iterator
from operator import itemgetter

from hexdesk.grid import Hex
from hexdesk.model.campaign import Campaign
from hexdesk.model.map import Map
from hexdesk.model.moments import Moment
from hexdesk.model.movers import Mover
from hexdesk.model.note_links import without_links
from hexdesk.model.party import Party
from hexdesk.model.topics import Topic
from hexdesk.numbers import count_text
from hexdesk.planning.movers.outer_maps import party_hexes
from hexdesk.planning.movers.timetable import Timetable
from hexdesk.play.standing.items import Item
from hexdesk.play.upkeep.dates import date_text, events_between

DAYS_AHEAD = 60
NEAR_HEXES = 8
Timetables = list[tuple[Mover, Timetable]]


def falling_due(campaign: Campaign, now: Moment, timetables: Timetables) -> list[tuple[int, Item]]:
    """Each item after its day, soonest first. A deadline that has passed stays until its quest is closed."""
    dated = _dated_items(campaign, now, timetables)
    return sorted((pair for pair in dated if pair[0] <= now.day + DAYS_AHEAD), key=itemgetter(0))


def _dated_items(campaign: Campaign, now: Moment, timetables: Timetables) -> Iterator[tuple[int, Item]]:
    for day, event in events_between(campaign, now.day, now.day + DAYS_AHEAD):
        note = f"{date_text(campaign, day)}. {without_links(event.gm_notes)}".strip()
        yield day, Item(event, event.name, "secret event" if event.secret else "event", note=note)
    for quest in campaign.entries:
        if quest.deadline and quest.is_open_quest:
            yield (
                quest.deadline,
                Item(quest, quest.name, "overdue" if quest.deadline < now.day else "last day"),
            )
    for clock in campaign.clocks:
        if (full_day := clock.full_day(now.day)) and not clock.is_full_on(now.day):
            yield full_day, Item(clock, clock.name, "clock fills")
    for mover, timetable in timetables:
        if now < mover.start:
            yield mover.from_day, Item(mover, mover.name, "sets out")
        elif arrival := timetable.next_arrival(now):
            where = place_text(campaign.map_by_id(mover.map), arrival.at)
            yield arrival.moment.day, Item(mover, mover.name, f"due at {where}")


def near_items(campaign: Campaign, party: Party, now: Moment, timetables: Timetables) -> list[Item]:
    """The movers and the living people on the party's map, nearest first; then those on each map above it."""
    items: dict[int, Item] = {}  # one for a person with several places
    for map_id, here in party_hexes(campaign, party).items():
        hex_map = campaign.map_by_id(map_id)
        on_map = "" if campaign.same_map(map_id, party.map) else f" on {hex_map.display_name}"
        spots = _spots_on(campaign, map_id, now, timetables)
        near = [(hex_map.layout.distance(here, at), who, at) for who, at in spots if at]
        for distance, who, at in sorted((each for each in near if each[0] <= NEAR_HEXES), key=itemgetter(0)):
            lead = count_text(distance, "hex", "hexes") if distance else "Here"
            items.setdefault(id(who), Item(who, who.name, f"at {place_text(hex_map, at)}{on_map}", lead))
    return list(items.values())


def _spots_on(
    campaign: Campaign, map_id: str, now: Moment, timetables: Timetables
) -> list[tuple[Topic, Hex | None]]:
    spots: list[tuple[Topic, Hex | None]] = [
        (mover, timetable.at(now)) for mover, timetable in timetables if campaign.same_map(mover.map, map_id)
    ]
    spots += [
        (person, place.at)
        for person in campaign.entries
        if person.kind == "person" and not person.status.casefold().startswith("dead")
        for place in person.places
        if campaign.same_map(place.map, map_id)
    ]
    return spots


def place_text(hex_map: Map, at: Hex) -> str:
    """For the GM: the name of a site there, or else the hex's number."""
    return next((site.name for site in hex_map.sites_at(at) if site.name), hex_map.hex_number(at))
