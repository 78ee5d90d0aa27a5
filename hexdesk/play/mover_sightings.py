"""Tells the GM and the journal of movers that have come into the party's sight."""

from collections.abc import Iterator
from itertools import takewhile

from msgspec.structs import replace

from hexdesk.grid import Hex
from hexdesk.knowledge.players_view.movers import can_see
from hexdesk.model.campaign import Campaign
from hexdesk.model.journal import with_lines
from hexdesk.model.movers import Mover
from hexdesk.model.party import JournalLine, Party
from hexdesk.model.topics import link_to
from hexdesk.planning.movers.whereabouts import timetables_on_map
from hexdesk.planning.time_of_day import moment_of


def note_sightings(campaign: Campaign, party: Party, before: Party) -> tuple[Campaign, Party, str]:
    """Each mover is noted once a day at most, and not while it is met. Also returns why travel may stop."""
    if not (campaign.movers and (in_sight := list(_in_sight(campaign, party)))):
        return campaign, party, ""
    today = takewhile(lambda line: line.day == party.day, reversed(party.journal))
    known = {line.about for line in today if line.kind in ("sighting", "meeting")}
    known.update(party.met.alongside if party.met else ())
    known.update(mover.name for mover, _ in _in_sight(campaign, before))
    hex_map = campaign.map_by_id(party.map)
    if not (
        sighted := [(mover, hex_map.hex_number(at)) for mover, at in in_sight if mover.name not in known]
    ):
        return campaign, party, ""
    lines = [
        JournalLine(
            day=party.day, kind="sighting", about=mover.name, text=f"Sighted {link_to(mover)} at {at}."
        )
        for mover, at in sighted
    ]
    # The lines get no place, since a recap takes a sighting's place for that of a new site.
    party = replace(party, journal=with_lines(campaign, replace(party, at=None), lines).journal)
    stop = f"In sight: {', '.join(f'{mover.name} at {at}' for mover, at in sighted)}."
    stops = campaign.rules.stop_at_sighted and campaign.rules.stop_at_meeting
    return campaign.with_party(party), party, stop if stops else ""


def _in_sight(campaign: Campaign, party: Party) -> Iterator[tuple[Mover, Hex]]:
    for mover, timetable in timetables_on_map(campaign, party.map):
        if (at := timetable.at(moment_of(campaign, party))) and can_see(campaign, party, mover, at):
            yield mover, at
