"""The game sessions in the players' view."""

from hexdesk.identity_cache import identity_cache
from hexdesk.knowledge.players_view.copying import copy_fields, reuse_if_equal
from hexdesk.model.campaign import Campaign
from hexdesk.model.game_sessions import GameSession
from hexdesk.model.note_links import without_links
from hexdesk.model.party import JournalLine, Party


def known_sessions(campaign: Campaign, party: Party) -> tuple[GameSession, ...]:
    """All but those in which only other parties played, whose notes are for other players."""
    others = [each for each in campaign.parties if each.key != party.key] if campaign.sessions else []
    theirs = set().union(*(_sessions_in(each.journal) for each in others))
    if theirs:
        theirs -= _sessions_in(party.journal)
    known = (
        copy_fields(each, "number", "date", "title", notes=without_links(each.notes))
        for each in campaign.sessions
        if each.number not in theirs
    )
    return reuse_if_equal("sessions", tuple(known))


@identity_cache(8)
def _sessions_in(journal: tuple[JournalLine, ...]) -> frozenset[int]:
    return frozenset({line.session for line in journal})
