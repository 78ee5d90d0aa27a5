"""How things stand at the end of a recap: where the party is, its wounds, its quests and the clocks."""

from collections.abc import Iterator

from hexdesk.export.recap.places import PlaceNames
from hexdesk.export.recap.words import days_text, listed
from hexdesk.export.report import ReportLine
from hexdesk.model.campaign import Campaign
from hexdesk.model.clocks import Clock
from hexdesk.model.entries import Entry, open_quests
from hexdesk.model.map_links import Place
from hexdesk.model.party import Party
from hexdesk.play.upkeep.clocks import fullness_text, running_clocks

_MAX_QUESTS = 6


def how_things_stand(view: Campaign, names: PlaceNames) -> Iterator[ReportLine]:
    party = view.parties[0]
    where = "lost" if party.lost else names.where(Place(map=party.map, at=party.at) if party.at else None)
    if where:
        yield ReportLine(f"It is {days_text(view, party.day, party.day)}, and they are {where}.")
    if wounded := list(_wounded(party)):
        yield ReportLine(f"{listed(wounded)}.", "Wounded")
    if quests := [_quest_text(view, quest) for quest in open_quests(view.entries)]:
        more = [f"{len(quests) - _MAX_QUESTS} more"] if len(quests) > _MAX_QUESTS else []
        yield ReportLine(f"{listed(quests[:_MAX_QUESTS] + more)}.", "Still to do")
    ticking = (clock for clock in running_clocks(view, party.day) if not clock.is_full_on(party.day))
    if clocks := [_clock_text(clock, party.day) for clock in ticking]:
        yield ReportLine(f"{listed(clocks)}.", "Ticking")


def _quest_text(view: Campaign, quest: Entry) -> str:
    if quest.deadline is None:
        return quest.name
    is_late = quest.deadline < view.parties[0].day
    return (
        f"{quest.name} ({'was due' if is_late else 'by'} {days_text(view, quest.deadline, quest.deadline)})"
    )


def _clock_text(clock: Clock, day: int) -> str:
    return f"{clock.name} ({fullness_text(clock, day)})" if clock.visibility == "obvious" else clock.name


def _wounded(party: Party) -> Iterator[str]:
    for member in party.members:
        is_hurt = member.hp is not None and member.hp < (member.full_hp or 0)
        if is_hurt and member.status in ("active", "carried"):
            down = ", down" if (member.hp or 0) <= 0 else ""
            carried = ", carried" if member.status == "carried" else ""
            yield f"{member.name} ({member.hp} of {member.full_hp} HP{down}{carried})"
