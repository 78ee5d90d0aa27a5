"""Meetings between a party and movers.

Each is in a hex until the moment that it enters the next, and they meet when that puts them in one hex.
A party on a child map is also in a hex of each map above it.
"""

from typing import NamedTuple

from msgspec.structs import replace

from hexdesk.grid import Hex
from hexdesk.knowledge.players_view.movers import can_see
from hexdesk.model.campaign import Campaign
from hexdesk.model.cartography import concealed_hexes
from hexdesk.model.journal import with_lines
from hexdesk.model.map import Map
from hexdesk.model.map_links import MapHex
from hexdesk.model.moments import DUSK, Moment, end_of
from hexdesk.model.movers import PARTING_DISTANCE, Mover
from hexdesk.model.party import JournalLine, LastMeeting, Move, Party
from hexdesk.model.topics import link_to
from hexdesk.planning.movers.outer_maps import hexes_by_map, party_hexes
from hexdesk.planning.movers.timetable import Timetable
from hexdesk.planning.movers.whereabouts import timetables_on_map
from hexdesk.planning.time_of_day import best_case_state, moment_of, time_of_day, whole_day
from hexdesk.play.pursuit import is_pursuing, with_pursuers_following, with_pursuit_ended
from hexdesk.rules.core.move_lookup import resolve_move
from hexdesk.wording import join_words

_PURSUIT_OVER = "The pursuit is over."


class _Contact(NamedTuple):
    """What a party that stays in its hex for a while has to do with one mover."""

    comes_at: Moment | None  # when the mover comes upon it
    is_alongside: bool  # they have met, and have not parted since


class _Nearby(NamedTuple):
    """A mover that may meet the party, with the party's hexes on the mover's map."""

    mover: Mover
    timetable: Timetable
    hex_map: Map
    here: Hex
    origin: Hex | None  # where the round began; None if that is not within this map


def before_round(
    campaign: Campaign, party: Party, move: Move | None, move_name: str = ""
) -> tuple[Campaign, Party, str]:
    """Meets whoever comes before a round of the move is over; with no move, before nightfall.

    The round is then put off, so that both are in one hex when travel stops. Also returns why it must.
    """
    if not campaign.movers or party.at is None:
        return campaign, party, ""
    now, nearby = moment_of(campaign, party), _that_may_meet(campaign, party, party)
    coming = [
        (comes_at, each)
        for each in nearby
        if (comes_at := _contact(party, each, now, end_of(party.day)).comes_at)
    ]
    if coming and move:
        end = _end_of_round(campaign, party, move)
        just_before = Moment(end.day, end.time - 1)
        goals = hexes_by_map(campaign, MapHex(party.map, move.to)) if move.to else {}
        # One that enters just as the party leaves is behind it, unless it comes from where the party goes.
        coming = [
            (comes_at, each)
            for comes_at, each in coming
            if comes_at < end
            or (comes_at == end and each.timetable.at(just_before) == goals.get(each.hex_map.id))
        ]
    if not coming:
        return campaign, party, ""
    first = min(comes_at for comes_at, _ in coming)
    met = [each for comes_at, each in coming if comes_at == first]
    alongside = [each for each in nearby if _contact(party, each, now, first).is_alongside]
    put_off = _put_off_text(campaign, party, first, move_name) if move else ""
    campaign, party, stop = _with_meetings(campaign, party, first, met, alongside, put_off)
    return (campaign, party, stop) if stop else before_round(campaign, party, move, move_name)


def after_round(campaign: Campaign, party: Party, before: Party) -> tuple[Campaign, Party, str]:
    """Meets whoever is where the round has ended, or passed during it. Also returns why travel must stop."""
    if not campaign.movers or party.at is None:
        return campaign, party, ""
    start = moment_of(campaign, before)
    now = max(start, moment_of(campaign, party))
    met, alongside = [], []
    for each in _that_may_meet(campaign, party, before):
        contact, at = _contact(before, each, start, now), each.timetable.at(now)
        has_passed = contact.comes_at and contact.comes_at < now  # failed checks made the round longer
        if has_passed or (at == each.here and (contact.comes_at or not contact.is_alongside)):
            met.append(each)
        elif (
            at
            and contact.is_alongside
            and not contact.comes_at
            and each.hex_map.layout.distance(at, each.here) < PARTING_DISTANCE
        ):
            alongside.append(each)
    campaign, party, stop = _with_meetings(campaign, party, now, met, alongside)
    return with_pursuers_following(campaign, party, now), party, stop


def _that_may_meet(campaign: Campaign, party: Party, before: Party) -> list[_Nearby]:
    alongside, origins = before.met.alongside if before.met else (), party_hexes(campaign, before)
    return [
        _Nearby(mover, timetable, campaign.map_by_id(map_id), here, origins.get(map_id))
        for map_id, here in party_hexes(campaign, party).items()
        for mover, timetable in timetables_on_map(campaign, map_id)
        if here in timetable.hexes or origins.get(map_id) in timetable.hexes or mover.name in alongside
    ]


def _contact(party: Party, nearby: _Nearby, start: Moment, end: Moment) -> _Contact:
    mover, timetable, hex_map, _, origin = nearby
    if origin is None:
        return _Contact(None, False)
    # One that is in its hex already has been met, or was put there by the GM.
    is_alongside = bool(party.met and mover.name in party.met.alongside) or timetable.at(start) == origin
    for visit in timetable.visits_between(start, end):
        if is_alongside:
            is_alongside = hex_map.layout.distance(visit.at, origin) < PARTING_DISTANCE
        elif visit.at == origin:
            return _Contact(visit.moment, True)
    return _Contact(None, is_alongside)


def _end_of_round(campaign: Campaign, party: Party, move: Move) -> Moment:
    """When the move's next round will be over, if no check fails."""
    state = best_case_state(campaign, party)
    state.task(resolve_move(state, move)).advance(True)
    return Moment(party.day, time_of_day(state))


def _put_off_text(campaign: Campaign, party: Party, meeting: Moment, move_name: str) -> str:
    """When a meeting comes that puts a round off, and that the party has not paid for the wait."""
    state = best_case_state(campaign, party)
    wait = round(whole_day(state) * (meeting.time - time_of_day(state)) / DUSK, 1)
    if wait <= 0:
        return f"“{move_name}” is still to be done."
    cost = state.cost_text(wait)
    return (
        f"That is {cost} into “{move_name}”, which is still to be done: the party has not spent the {cost}."
    )


def _with_meetings(
    campaign: Campaign,
    party: Party,
    now: Moment,
    met: list[_Nearby],
    alongside: list[_Nearby],
    put_off: str = "",
) -> tuple[Campaign, Party, str]:
    names, stop = tuple(dict.fromkeys(each.mover.name for each in (*alongside, *met))), ""
    if met:
        pursuers = [each.mover for each in met if is_pursuing(campaign, each.mover, party, now)]
        party = replace(party, met=LastMeeting(day=now.day, time=now.time, alongside=names))
        lines = [_journal_line(campaign, party, each, each.mover in pursuers) for each in met]
        party = with_lines(campaign, party, lines)
        for mover in pursuers:
            campaign = with_pursuit_ended(campaign, mover, now)
        if campaign.rules.stop_at_meeting:
            stop = " ".join(filter(None, (_met_text(campaign, party, met), put_off, _caught_text(pursuers))))
    elif party.met and party.met.day < party.day and not names:
        party = replace(party, met=None)
    elif names != (party.met.alongside if party.met else ()):
        party = replace(party, met=replace(party.met or LastMeeting(day=party.day), alongside=names))
    else:
        return campaign, party, ""
    return campaign.with_party(party), party, stop


def _journal_line(campaign: Campaign, party: Party, met: _Nearby, was_pursuing: bool) -> JournalLine:
    is_concealed = party.at in concealed_hexes(campaign.map_by_id(party.map).regions)
    on_its_map = replace(party, map=met.hex_map.id, at=met.here)
    text, gm = f"Met {link_to(met.mover)}.", _PURSUIT_OVER if was_pursuing else ""
    if is_concealed or not can_see(campaign, on_its_map, met.mover, met.here):
        text, gm = "", f"{text} {gm}".strip()
    return JournalLine(day=party.day, kind="meeting", about=met.mover.name, text=text, gm=gm)


def _met_text(campaign: Campaign, party: Party, met: list[_Nearby]) -> str:
    names: dict[str, list[str]] = {}  # by place
    for mover, _, hex_map, here, _ in met:
        on_map = "" if campaign.same_map(hex_map.id, party.map) else f" on {hex_map.display_name}"
        name = f"{mover.name} (secret)" if mover.visibility == "secret" else mover.name
        names.setdefault(hex_map.hex_number(here) + on_map, []).append(name)
    return " ".join(f"The party meets {join_words(each)} at {place}." for place, each in names.items())


def _caught_text(pursuers: list[Mover]) -> str:
    if not pursuers:
        return ""
    names = join_words([mover.name for mover in pursuers])
    return f"{_PURSUIT_OVER} To take it up again, click {names} with the Movers tool, and choose “Go after…”."
