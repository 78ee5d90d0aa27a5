"""Builds the summary of where things stand."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TypeVar

from hexdesk.model.campaign import Campaign
from hexdesk.model.clocks import Clock
from hexdesk.model.entries import Entry, open_quests, untold_rumours
from hexdesk.model.moments import Moment
from hexdesk.model.moons import MoonPhase, moon_phases, moons_text
from hexdesk.model.note_images import without_images
from hexdesk.model.note_links import without_links
from hexdesk.model.party import JournalLine, Party
from hexdesk.model.seasons import season_on
from hexdesk.model.weather import weather_text
from hexdesk.planning.time_of_day import moment_of
from hexdesk.play.journal_edits import open_encounters
from hexdesk.play.standing.items import Act, Item, Section, Standing
from hexdesk.play.standing.party_state import party_items
from hexdesk.play.standing.world import Timetables, falling_due, near_items
from hexdesk.play.upkeep.clocks import running_clocks, status_text
from hexdesk.play.upkeep.dates import date_text
from hexdesk.play.upkeep.spoken_days import how_far_off
from hexdesk.wording import join_facts

T = TypeVar("T")
MAX_ITEMS = 5


def where_things_stand(
    campaign: Campaign, party: Party | None, timetables: Timetables, limits: Mapping[str, int]
) -> Standing:
    """A section has as many items as `limits` gives for its title, or else `MAX_ITEMS`."""
    now = moment_of(campaign, party) if party else Moment(1)

    def section(title: str, things: Sequence[T], to_item: Callable[[T], Item]) -> Section:
        shown = things[: limits.get(title, MAX_ITEMS)]
        return Section(title, list(map(to_item, shown)), len(things) - len(shown))

    near = near_items(campaign, party, now, timetables) if party else []
    rumours = untold_rumours(campaign.entries, party.key if party else "")
    encounters = [party.journal[index] for index in reversed(open_encounters(party))] if party else []
    sections = [
        section("Falling due", falling_due(campaign, now, timetables), partial(_due_item, now.day)),
        section("Who is near", near, lambda item: item),
        section("Clocks", running_clocks(campaign, now.day), partial(_clock_item, now.day)),
        section("Open quests", open_quests(campaign.entries), partial(_quest_item, party, now.day)),
        section("Untold rumours", rumours, partial(_rumour_item, party)),
        section("Unsettled encounters", encounters, partial(_encounter_item, now.day)),
        Section("The party", party_items(campaign, party) if party else []),
        _last_session(campaign),
    ]
    date = f"Day {now.day}" + (f" · {date_text(campaign, now.day)}" if campaign.calendar else "")
    moons = moon_phases(campaign.calendar, now.day)
    sky = _sky_text(campaign, party, now.day, moons)
    return Standing(date, sky, moons, [each for each in sections if each.items])


def is_worth_showing_unasked(campaign: Campaign, party: Party | None) -> bool:
    """Whether the campaign is in play, and keeps any of the records that the summary is for."""
    if not (party and party.at and (party.day > 1 or campaign.sessions)):
        return False
    return bool(
        campaign.movers
        or running_clocks(campaign, party.day)
        or open_quests(campaign.entries)
        or untold_rumours(campaign.entries, party.key)
        or near_items(campaign, party, Moment(party.day), [])
        or _last_session(campaign).items
    )


def _sky_text(campaign: Campaign, party: Party | None, day: int, moons: list[MoonPhase]) -> str:
    is_underground = party and campaign.map_by_id(party.map).underground
    weather = "" if is_underground else weather_text(campaign.weather_on(day)).capitalize()
    return join_facts(moons_text(moons), weather, season_on(campaign, day))


def _due_item(today: int, dated: tuple[int, Item]) -> Item:
    day, item = dated
    return item._replace(lead=how_far_off(day, today).capitalize(), is_urgent=day <= today)


def _clock_item(today: int, clock: Clock) -> Item:
    is_full = clock.is_full_on(today)
    detail = status_text(clock, today)
    return Item(
        clock, clock.name, detail, acts=("tick", "finish") if is_full else ("tick",), is_urgent=is_full
    )


def _quest_item(party: Party | None, today: int, quest: Entry) -> Item:
    is_untold = party is not None and not quest.is_known_to(party.key)
    facts = (
        "not yet told" if is_untold else "",
        "" if quest.status.casefold() == "open" else quest.status,
        f"due {how_far_off(quest.deadline, today)}" if quest.deadline else "",
    )
    act: Act = "tell" if is_untold else "done"
    return Item(quest, quest.name, ", ".join(filter(None, facts)), acts=(act,))


def _rumour_item(party: Party | None, rumour: Entry) -> Item:
    words = " ".join(_plain(rumour.notes).split())
    facts = ("" if rumour.truth == "true" else rumour.truth, f"“{words}”" if words else "")
    return Item(rumour, rumour.name, ": ".join(filter(None, facts)), acts=("tell",) if party else ())


def _encounter_item(today: int, line: JournalLine) -> Item:
    name = " ".join(_plain(line.about or line.gm).split())
    return Item(line, name, lead=how_far_off(line.day, today).capitalize(), acts=("met", "dismiss"))


def _last_session(campaign: Campaign) -> Section:
    """A session that has only just started has no notes yet, so the one before it counts."""
    for session in reversed(campaign.sessions):
        if notes := "\n".join(filter(None, (_plain(session.gm_notes), _plain(session.notes)))):
            title = "This session" if session.running else "Last session"
            return Section(title, [Item(session, session.name, session.date)], text=notes)
        if not session.running:
            break
    return Section("", [])


def _plain(note: str) -> str:
    return without_links(without_images(note)).strip()
