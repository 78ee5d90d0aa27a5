"""How things stand at the end of a recap: where the party is, its wounds, its quests and the clocks."""

from collections.abc import Iterator

from hexdesk.export.recap.places import PlaceNames
from hexdesk.export.recap.words import days_text, listed
from hexdesk.export.report import ReportLine, ReportNote
from hexdesk.model.campaign import Campaign
from hexdesk.model.clocks import Clock
from hexdesk.model.map_links import Place
from hexdesk.model.party import Party
from hexdesk.planning.itinerary_text import escape_markdown


def how_things_stand(view: Campaign, names: PlaceNames) -> Iterator[ReportLine]:
    party = view.parties[0]
    where = "lost" if party.lost else names.where(party.at and Place(map=party.map, at=party.at))
    if where:
        yield ReportLine(f"It is {days_text(view, party.day, party.day)}, and they are {where}.")
    if wounded := list(_wounded(party)):
        yield ReportLine(f"{listed(wounded)}.", "Wounded")


def _wounded(party: Party) -> Iterator[str]:
    for member in party.members:
        if member.status in ("active", "carried") and (member.hp or 0) < (member.full_hp or 0):
            carried = ", carried" if member.status == "carried" else ""
            yield f"{member.name} ({member.hp} of {member.full_hp} HP{carried})"


def secret_clocks(campaign: Campaign, party: Party) -> Iterator[ReportNote]:
    """For the GM: the running clocks whose steps the players cannot count."""
    for clock in campaign.clocks:
        if clock.visibility != "obvious" and _is_running(clock, party.day):
            yield ReportNote(escape_markdown(f"{clock.name}: {_reading(clock, party.day)}."), private=True)


def _is_running(clock: Clock, day: int) -> bool:
    return clock.from_day <= day and not clock.is_finished_on(day)


def _reading(clock: Clock, day: int) -> str:
    return f"{clock.filled_on(day)} of {clock.steps}"
