"""What the players are given of clocks, sessions and the journal, and what they read in a recap."""

import random
from typing import get_args

from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from hexdesk.files.storage.save import dumps
from hexdesk.model.clocks import Clock, ClockChange
from hexdesk.model.game_sessions import GameSession
from hexdesk.model.map_links import Place
from hexdesk.model.movers import Mover
from hexdesk.model.party import JournalLine, LastMeeting, LineKind
from hexdesk.play.journal_span import JournalSpan
from tests.players.campaigns import SECRET, half_explored, with_other_secrets
from tests.players.test_secret_entries import view_of, with_known_entries, with_secret_entries
from tests.recaps import log, prose

KINDS = get_args(LineKind)
EXTRA = {"x": SECRET}


def with_public_lines(campaign):
    party = campaign.parties[0]
    place = Place(at=party.lost.believed if party.lost else party.at)
    lines = (JournalLine(day=2, text="So it went.", kind=kind, place=place, session=1) for kind in KINDS)
    return campaign.with_party(replace(party, journal=(*party.journal, *lines)))


def with_secret_lines(campaign, rng):
    """Secret lines of every kind among the others, and a secret sentence added to each of those."""
    party, other = campaign.parties
    journal = [
        replace(line, gm=SECRET, added=(*line.added, SECRET), extra=EXTRA) if line.text else line
        for line in party.journal
    ]
    for kind in KINDS:
        line = JournalLine(
            day=rng.randint(1, 2),
            gm=SECRET,
            kind=kind,
            about=SECRET,
            place=Place(at=party.at),
            session=rng.randint(0, 1),
        )
        journal.insert(rng.randint(0, len(journal)), line)
    party = replace(
        party,
        journal=tuple(journal),
        met=LastMeeting(day=party.day, alongside=(SECRET,)),
        pins=tuple(replace(pin, extra=EXTRA) for pin in party.pins),
    )
    other = replace(other, journal=(JournalLine(day=1, text=SECRET, session=2),))
    sessions = (
        *(replace(each, last_played="2030-01-01", extra=EXTRA) for each in campaign.sessions),
        GameSession(number=2, title=SECRET, notes=SECRET),  # only the other party played
    )
    lurker = Mover(name=SECRET, waypoints=(party.at,), visibility="secret")
    return replace(campaign, parties=(party, other), sessions=sessions, movers=(lurker,))


def with_other_rate(clock, today, rng):
    """An open clock stays as full as it is today, and one that is known by name only keeps that."""
    other = Clock(
        name=clock.name,
        visibility=clock.visibility,
        steps=clock.steps if clock.visibility == "obvious" else rng.randint(1, 9),
        every_days=rng.choice((None, 1, 5)),
        from_day=rng.randint(1, 4),
        changes=(ClockChange(day=today + 1, by=1, paused=True),),
        finished_day=rng.choice((None, today + 2)),
        gm_notes=SECRET,
    )
    return other.with_filled(today, clock.filled_on(today) if clock.visibility == "obvious" else 9)


@settings(max_examples=12)
@given(st.integers(0, 10**6), st.booleans())
def test_no_secret_of_the_record_changes_the_view_or_a_recap(seed, lost):
    rng = random.Random(seed)
    campaign = with_public_lines(with_known_entries(half_explored(seed, lost=lost), rng))
    other = replace(with_other_secrets(campaign, seed), entries=campaign.entries)
    other = with_secret_lines(with_secret_entries(other, rng), rng)
    clocks = [with_other_rate(clock, other.parties[0].day, rng) for clock in other.clocks]
    other = replace(other, clocks=tuple(rng.sample(clocks, len(clocks))))
    assert dumps(view_of(other)) == dumps(view_of(campaign))
    for span in (JournalSpan(), JournalSpan(session=1), JournalSpan(1, 1)):
        assert prose(other, span) == prose(campaign, span)
        assert log(other, span) == log(campaign, span)
    assert "So it went." in prose(other) and SECRET in prose(other, gm=True)
