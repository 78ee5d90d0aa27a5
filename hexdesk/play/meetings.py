"""Meetings between a party and movers.

Each is in a hex until the moment that it enters the next, and they meet when that puts them in one hex.
"""

from typing import NamedTuple

from msgspec.structs import replace

from hexdesk.grid import Hex, Layout
from hexdesk.knowledge.players_view.movers import can_see
from hexdesk.model.campaign import Campaign
from hexdesk.model.journal import with_lines
from hexdesk.model.moments import Moment, end_of
from hexdesk.model.movers import PARTING_DISTANCE, Mover
from hexdesk.model.party import JournalLine, LastMeeting, Move, Party
from hexdesk.model.topics import link_to
from hexdesk.planning.movers.timetable import Timetable
from hexdesk.planning.movers.whereabouts import timetables_on_map
from hexdesk.planning.time_of_day import best_case_state, moment_of, time_of_day
from hexdesk.play.pursuit import with_pursuers_following, with_pursuit_ended
from hexdesk.rules.core.move_lookup import resolve_move
from hexdesk.wording import join_words


class _Contact(NamedTuple):
    """What a party that stays in its hex for a while has to do with one mover."""

    comes_at: Moment | None  # when the mover comes upon it
    is_alongside: bool  # they have met, and have not parted since


def before_round(campaign: Campaign, party: Party, move: Move | None) -> tuple[Campaign, Party, str]:
    """Meets whoever comes before a round of the move is over; with no move, before nightfall.

    The round is then put off, so that both are in one hex when travel stops. Also returns why it must.
    """
    if not campaign.movers or party.at is None:
        return campaign, party, ""
    here, now, layout = party.at, moment_of(campaign, party), campaign.map_by_id(party.map).layout
    timetables = _that_may_meet(campaign, party, party)
    coming = [
        (comes_at, mover, timetable)
        for mover, timetable in timetables
        if (comes_at := _contact(party, mover, timetable, layout, now, end_of(party.day)).comes_at)
    ]
    if coming and move:
        end = _end_of_round(campaign, party, move)
        # One that enters just as the party leaves is behind it, unless it comes from where the party goes.
        coming = [
            (comes_at, mover, timetable)
            for comes_at, mover, timetable in coming
            if comes_at < end or (comes_at == end and timetable.at(Moment(end.day, end.time - 1)) == move.to)
        ]
    if not coming:
        return campaign, party, ""
    first = min(comes_at for comes_at, _, _ in coming)
    met = [mover for comes_at, mover, _ in coming if comes_at == first]
    alongside = [
        mover for mover, each in timetables if _contact(party, mover, each, layout, now, first).is_alongside
    ]
    campaign, party, stop = _with_meetings(campaign, party, first, here, met, alongside)
    return (campaign, party, stop) if stop else before_round(campaign, party, move)


def after_round(campaign: Campaign, party: Party, before: Party) -> tuple[Campaign, Party, str]:
    """Meets whoever is where the round has ended, or passed during it. Also returns why travel must stop."""
    if not campaign.movers or party.at is None:
        return campaign, party, ""
    start = moment_of(campaign, before)
    now = max(start, moment_of(campaign, party))
    layout, met, alongside = campaign.map_by_id(party.map).layout, [], []
    on_same_map = campaign.same_map(before.map, party.map)
    for mover, timetable in _that_may_meet(campaign, party, before):
        contact = (
            _contact(before, mover, timetable, layout, start, now) if on_same_map else _Contact(None, False)
        )
        at = timetable.at(now)
        has_passed = contact.comes_at and contact.comes_at < now  # failed checks made the round longer
        if has_passed or (at == party.at and (contact.comes_at or not contact.is_alongside)):
            met.append(mover)
        elif (
            at
            and contact.is_alongside
            and not contact.comes_at
            and layout.distance(at, party.at) < PARTING_DISTANCE
        ):
            alongside.append(mover)
    campaign, party, stop = _with_meetings(campaign, party, now, party.at, met, alongside)
    return with_pursuers_following(campaign, party, now), party, stop


def _that_may_meet(campaign: Campaign, party: Party, before: Party) -> list[tuple[Mover, Timetable]]:
    alongside = before.met.alongside if before.met else ()
    return [
        (mover, timetable)
        for mover, timetable in timetables_on_map(campaign, party.map)
        if party.at in timetable.hexes or before.at in timetable.hexes or mover.name in alongside
    ]


def _contact(
    party: Party, mover: Mover, timetable: Timetable, layout: Layout, start: Moment, end: Moment
) -> _Contact:
    assert party.at
    # One that is in its hex already has been met, or was put there by the GM.
    is_alongside = bool(party.met and mover.name in party.met.alongside) or timetable.at(start) == party.at
    for visit in timetable.visits_between(start, end):
        if is_alongside:
            is_alongside = layout.distance(visit.at, party.at) < PARTING_DISTANCE
        elif visit.at == party.at:
            return _Contact(visit.moment, True)
    return _Contact(None, is_alongside)


def _end_of_round(campaign: Campaign, party: Party, move: Move) -> Moment:
    """When the move's next round will be over, if no check fails."""
    state = best_case_state(campaign, party)
    state.task(resolve_move(state, move)).advance(True)
    return Moment(party.day, time_of_day(state))


def _with_meetings(
    campaign: Campaign, party: Party, now: Moment, here: Hex, met: list[Mover], alongside: list[Mover]
) -> tuple[Campaign, Party, str]:
    names = tuple(dict.fromkeys(mover.name for mover in (*alongside, *met)))
    if met:
        party = replace(party, met=LastMeeting(day=now.day, time=now.time, alongside=names))
        party = with_lines(campaign, party, [_journal_line(campaign, party, mover) for mover in met])
        for mover in met:
            campaign = with_pursuit_ended(campaign, mover, party, now)
    elif party.met and party.met.day < party.day and not names:
        party = replace(party, met=None)
    elif names != (party.met.alongside if party.met else ()):
        party = replace(party, met=replace(party.met or LastMeeting(day=party.day), alongside=names))
    else:
        return campaign, party, ""
    return campaign.with_party(party), party, _stop_reason(campaign, party, here, met)


def _journal_line(campaign: Campaign, party: Party, mover: Mover) -> JournalLine:
    line, text = JournalLine(day=party.day, kind="meeting", about=mover.name), f"Met {link_to(mover)}."
    assert party.at
    return replace(line, text=text) if can_see(campaign, party, mover, party.at) else replace(line, gm=text)


def _stop_reason(campaign: Campaign, party: Party, here: Hex, met: list[Mover]) -> str:
    if not (met and campaign.rules.stop_at_meeting):
        return ""
    names = [f"{mover.name} (secret)" if mover.visibility == "secret" else mover.name for mover in met]
    return f"The party meets {join_words(names)} at {campaign.map_by_id(party.map).hex_number(here)}."
