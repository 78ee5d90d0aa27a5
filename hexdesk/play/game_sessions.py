"""Starting, ending, correcting and deleting game sessions.

A new journal line joins the latest session, ended or not, so that none is left out of every recap.
Starting a session then takes over the lines that were written earlier the same evening.
"""

from collections.abc import Mapping
from datetime import datetime, timedelta
from itertools import chain

from msgspec.structs import replace

from hexdesk.errors import Refused
from hexdesk.identity_cache import common_ends
from hexdesk.model.campaign import Campaign
from hexdesk.model.game_sessions import MAX_SESSION, GameSession
from hexdesk.model.party import Party
from hexdesk.model.record import with_item_replaced

_SMALL_HOURS = timedelta(hours=5)
JournalLengths = Mapping[str, int]  # by party's key


def real_today() -> str:
    """Today's date. A game that runs past midnight still counts as the evening's."""
    return (datetime.now() - _SMALL_HOURS).date().isoformat()


def journal_lengths(campaign: Campaign) -> JournalLengths:
    return {party.key: len(party.journal) for party in campaign.parties}


def lengths_carried_over(earlier: JournalLengths, before: Campaign, after: Campaign) -> JournalLengths:
    """The numbers of earlier lines after an edit. Undo may shorten a journal, and a merge joins two."""
    old, new = journal_lengths(before), journal_lengths(after)
    merged = sum(earlier.get(key, 0) for key in old.keys() - new.keys())
    carried = {key: min(count, new.get(key, count)) for key, count in earlier.items()}
    for key in () if merged else earlier.keys() & old.keys() & new.keys():
        head, tail = common_ends(before.party_by_key(key).journal, after.party_by_key(key).journal)
        if tail and head < earlier[key]:  # the GM has deleted an earlier line, or undone that
            carried[key] = max(0, earlier[key] + new[key] - old[key])
    grown = (key for key, length in new.items() if merged and length > old.get(key, length))
    return carried | {key: min(carried.get(key, 0) + merged, new[key]) for key in grown}


def session_under_way(campaign: Campaign, today: str) -> GameSession | None:
    """The running session, unless it was left running on another day."""
    return next((each for each in campaign.sessions[-1:] if each.running and each.is_of(today)), None)


def needs_new_session(campaign: Campaign, today: str) -> bool:
    """Whether the campaign keeps sessions, and play today would otherwise join another day's."""
    return bool(campaign.sessions) and not campaign.sessions[-1].is_of(today)


def next_number(campaign: Campaign) -> int:
    taken = {session.number for session in campaign.sessions}
    latest = campaign.sessions[-1].number if campaign.sessions else 0
    numbers = chain(range(latest + 1, MAX_SESSION + 1), range(1, latest))
    return next(number for number in numbers if number not in taken)


def start_session(campaign: Campaign, today: str, earlier: JournalLengths) -> Campaign:
    """Ends any running session and starts the next, with each journal's lines after the `earlier` ones."""
    session = GameSession(number=next_number(campaign), date=today, last_played=today, running=True)

    def with_tonights_lines(party: Party) -> Party:
        count = earlier.get(party.key, 0)
        tonight = (replace(line, session=session.number) for line in party.journal[count:])
        return replace(party, journal=(*party.journal[:count], *tonight)) if party.journal[count:] else party

    return replace(
        campaign,
        sessions=(*end_session(campaign).sessions, session),
        parties=tuple(map(with_tonights_lines, campaign.parties)),
    )


def end_session(campaign: Campaign) -> Campaign:
    ended = (replace(each, running=False) if each.running else each for each in campaign.sessions)
    return replace(campaign, sessions=tuple(ended))


def with_session_changed(campaign: Campaign, old: GameSession, new: GameSession) -> Campaign:
    """With a new number, the session keeps its lines."""
    if new.number != old.number:
        if any(each.number == new.number for each in campaign.sessions):
            raise Refused(f"There is already a session {new.number}.")
        campaign = _with_lines_moved(campaign, old.number, new.number)
    return replace(campaign, sessions=with_item_replaced(campaign.sessions, old, new))


def session_before(campaign: Campaign, session: GameSession) -> GameSession | None:
    index = campaign.sessions.index(session)
    return campaign.sessions[index - 1] if index else None


def delete_session(campaign: Campaign, session: GameSession) -> Campaign:
    """Its journal lines join the session before, which also runs on in its place."""
    before = session_before(campaign, session)
    sessions = with_item_replaced(campaign.sessions, session, None)
    if before and session is campaign.sessions[-1]:
        carried_on = replace(before, running=session.running, last_played=session.last_played)
        sessions = with_item_replaced(sessions, before, carried_on)
    return replace(
        _with_lines_moved(campaign, session.number, before.number if before else 0), sessions=sessions
    )


def _with_lines_moved(campaign: Campaign, old: int, new: int) -> Campaign:
    parties = (
        replace(
            party,
            journal=tuple(
                replace(line, session=new) if line.session == old else line for line in party.journal
            ),
        )
        for party in campaign.parties
    )
    return replace(campaign, parties=tuple(parties))
