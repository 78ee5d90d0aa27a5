"""The recap, with ten years of journal in 500 game sessions."""

import random

from msgspec.structs import replace

from hexdesk.export.recap.build import build_recap
from hexdesk.knowledge.fog_edits import set_fog
from hexdesk.model.game_sessions import GameSession
from hexdesk.model.map_links import Place
from hexdesk.model.party import FogState
from hexdesk.play.journal_span import JournalSpan
from tests.benchmarks import worlds
from tests.benchmarks.journal import DAYS, with_long_journal
from tests.benchmarks.timing import timed, within
from tests.benchmarks.window import rest, window

SESSIONS = 500


def with_sessions(campaign, seed):
    """The long journal as a walk from hex to hex, a week of it in each session."""
    rng, party, hex_map = random.Random(seed), campaign.parties[0], campaign.maps[0]
    at, heading, journal = party.at, 0, []
    for line in party.journal:
        if line.kind == "step":
            heading += rng.choice((0, 0, 0, 1, -1))
            ahead = hex_map.layout.neighbour(at, heading)
            at, heading = (ahead, heading) if ahead in hex_map.hex_rect else (at, heading + 3)
        number = 1 + (line.day - 1) * SESSIONS // DAYS
        journal.append(replace(line, place=line.place and Place(map=party.map, at=at), session=number))
    party = replace(party, at=at, journal=tuple(journal))
    sessions = tuple(GameSession(number=number) for number in range(1, SESSIONS + 1))
    walked = {line.place.at for line in journal if line.place}
    return set_fog(replace(campaign, sessions=sessions, parties=(party,)), party, walked, FogState.SEEN)


def rows(run):
    world = worlds.campaign(min(run.sizes), run.seed, "pf2e", dry=True)
    campaign = with_sessions(with_long_journal(world, run.seed), run.seed)
    with window(run.folder) as gm:
        gm.open(campaign)
        gm.key("F3")
        rest(gm)
        yield within("starting a session", timed(gm.button, "Start session"), 100)
        gm.key("Ctrl+Z")
        yield within(
            "opening the latest session's recap, with its map", timed(gm.menu, "Play", "Recap"), 1000
        )
        yield within("another session's", timed(gm.fill, "Session", "Session 499"), 500)
        gm.fill("Title", "A")
        yield within("a key in its title", timed(gm.type, "b"), 100)
        gm.button("Close")
    yield within(
        "the text of all ten years", timed(build_recap, campaign, campaign.parties[0], JournalSpan())
    )
