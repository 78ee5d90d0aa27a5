"""Play with ten years of journal."""

import random

from msgspec.structs import replace

from hexdesk.files.campaign.encode import dumps
from hexdesk.model.map_links import Place
from hexdesk.model.party import JournalLine
from tests.benchmarks import worlds
from tests.benchmarks.timing import p95, timed, within
from tests.benchmarks.window import rest, window

LINES, DAYS = 50_000, 3650
_KINDS = ("roll", "roll", "check", "upkeep", "step", "step", "camp", "note", "met")
_WORDS = ("the", "party’s", "guide", "crossed", "a", "ford", "under", "rain", "wolves", "Zoë", "paid", "toll")


def with_long_journal(campaign, seed):
    rng, party = random.Random(seed), campaign.parties[0]
    hex_rect = campaign.map_by_id(party.map).hex_rect
    near = [at for at in campaign.map_by_id(party.map).layout.disc(party.at, 12) if at in hex_rect]

    def line(number):
        kind, words = rng.choice(_KINDS), f"{' '.join(rng.choices(_WORDS, k=9))} {number}."
        text, gm = ("", words) if kind == "check" else (words, "")
        place = None if kind in ("roll", "check", "upkeep") else Place(map=party.map, at=rng.choice(near))
        return JournalLine(day=1 + number * DAYS // LINES, text=text, gm=gm, kind=kind, place=place)

    return campaign.with_party(replace(party, day=DAYS + 1, journal=tuple(map(line, range(LINES)))))


def rows(run):
    with window(run.folder) as gm:
        gm.open(with_long_journal(worlds.campaign(min(run.sizes), run.seed, "pf2e", dry=True), run.seed))
        rest(gm)
        yield within("entering Play, with the journal in view", timed(gm.key, "F3"), 250)
        gm.view.setFocus()
        yield within("Camp, 95th percentile", p95([timed(gm.key, "F8") for _ in range(20)]), 50)
        gm.key("F8")
        yield within("encoding for autosave after a Camp, in the background", timed(dumps, gm.campaign))
        yield within("opening the search", timed(gm.key, "Alt+Shift+J"), 250)
        yield within(
            "the slowest key in the search", max(timed(gm.type, key) for key in "a wolves zoe 49x"), 50
        )
        gm.key("Backspace", "Up", "Return")
        gm.type(" More.")
        yield within("storing an edited line", timed(gm.key, "Return"), 50)
        gm.menu("Players", "Player window")
        rest(gm)
        gm.window.activateWindow()
        gm.view.setFocus()
        gm.settle()
        day = gm.session.party.day
        camps = [timed(gm.key, "F8") for _ in range(20)]
        assert gm.session.party.day > day
        yield within("Camp with the player window open, 95th percentile", p95(camps), 50)
