"""The part of a journal that a recap or a log tells."""

from collections.abc import Sequence
from typing import NamedTuple

from hexdesk.model.campaign import Campaign
from hexdesk.model.game_sessions import GameSession
from hexdesk.model.party import LAST_DAY, JournalLine, Party

_WEEK = 7


class JournalSpan(NamedTuple):
    """A game session, or else a range of days."""

    first_day: int = 1
    last_day: int = LAST_DAY
    session: int | None = None  # 0 is all that was written before the first

    def lines_of(self, party: Party) -> list[JournalLine]:
        if self.session is not None:
            return [line for line in party.journal if line.session == self.session]
        first, last = self.first_day, self.last_day
        return [line for line in party.journal if first <= line.day <= last]

    def session_in(self, campaign: Campaign) -> GameSession | None:
        return next((each for each in campaign.sessions if each.number == self.session), None)

    def days_of(self, party: Party, lines: Sequence[JournalLine]) -> tuple[int, int]:
        """The first and the last day, given the span's lines."""
        if self.session is None:
            return self.first_day, max(self.first_day, min(self.last_day, party.day))
        days = [line.day for line in lines] or [party.day]
        return min(days), max(days)

    def reaches_the_present(self, campaign: Campaign, party: Party) -> bool:
        """Whether the party is still as this span left it."""
        if self.session is None:
            return self.first_day <= party.day <= self.last_day
        last_written = party.journal[-1].session if party.journal else None
        return self.session in (last_written, *(each.number for each in campaign.sessions[-1:]))


def usual_span(campaign: Campaign, party: Party) -> JournalSpan:
    """The party's latest session. With no sessions, its last week."""
    if campaign.sessions:
        numbers = {each.number for each in campaign.sessions}
        is_alone = len(campaign.parties) == 1
        if party.journal and party.journal[-1].session in numbers and not is_alone:
            return JournalSpan(session=party.journal[-1].session)
        return JournalSpan(session=campaign.sessions[-1].number)
    return recent_days(party)


def recent_days(party: Party, since: int = 0) -> JournalSpan:
    """The days from `since`, if any have passed, and otherwise the last week."""
    return JournalSpan(since if 0 < since < party.day else max(1, party.day - _WEEK + 1), party.day)
