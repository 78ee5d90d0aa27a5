"""Dates, and the page “Where things stand” in a campaign that has run for ten years."""

import random
from functools import partial

from msgspec.structs import replace

from hexdesk.model.calendar import LAST_DAY
from hexdesk.model.campaign import Campaign
from hexdesk.model.clocks import Clock
from hexdesk.model.entries import ENTRY_KINDS, Entry
from hexdesk.model.map import Map
from hexdesk.model.map_links import Place
from hexdesk.model.movers import Mover
from hexdesk.model.party import JournalLine
from hexdesk.planning.movers.whereabouts import timetable_of
from hexdesk.play.standing.summary import where_things_stand
from hexdesk.ui.features.clocks.actions import tick_clock
from tests.benchmarks import worlds
from tests.benchmarks.timing import median, timed, within
from tests.benchmarks.window import rest, window
from tests.model.test_calendar import GREGORIAN
from tests.players.campaigns import new_party_at

ENTRIES, MOVERS, CLOCKS, DAYS, LINES_A_DAY = 5000, 200, 30, 3650, 10


def rows(run):
    yield within(
        "1,000 dates, some 2,700 years on",
        timed(lambda: [GREGORIAN.date(LAST_DAY - n) for n in range(1000)]),
        50,
    )
    with window(run.folder) as gm:
        gm.key("F3")
        gm.open(_long_campaign(random.Random(run.seed)))
        gm.menu("View", "Quests, rumours and pins")  # drawing those has its own rows
        gm.wait_for(lambda: all(map(gm.window.movers.controller.tracker.timetable, gm.campaign.movers)), 120)
        rest(gm)
        timetables = [(mover, timetable_of(gm.campaign, mover)) for mover in gm.campaign.movers]
        summarise = partial(where_things_stand, gm.campaign, gm.session.party, timetables, {})
        yield within("the summary", median(summarise), 50)

        def tick():
            tick_clock(gm.session, gm.campaign.clocks[0], 1)
            gm.settle()

        yield within("ticking a clock, with the page open", median(tick), 50)
        yield within(
            "closing the page and opening it", median(lambda: (gm.key("F12", "F12"), gm.settle())), 100
        )
        gm.key("F12")
        yield within("ticking a clock, with the page closed", median(tick), 50)


def _long_campaign(rng):
    hex_map = Map.new(60, 60, terrain="grassland")

    def anywhere():
        return worlds.anywhere(hex_map.hex_rect, rng)

    entries = (
        Entry(
            name=f"Entry {n}",
            kind=rng.choice(ENTRY_KINDS),
            places=(Place(at=anywhere()),),
            deadline=DAYS + rng.randrange(90),
        )
        for n in range(ENTRIES)
    )
    movers = (
        Mover(name=f"Mover {n}", waypoints=(anywhere(), anywhere()), repeat="loop") for n in range(MOVERS)
    )
    clocks = (Clock(name=f"Clock {n}", steps=99, every_days=40 + n) for n in range(CLOCKS))
    clocks = (replace(clock, every_days=None) if n % 2 == 0 else clock for n, clock in enumerate(clocks))
    journal = (JournalLine(day=1 + n // LINES_A_DAY, text=f"Line {n}.") for n in range(DAYS * LINES_A_DAY))
    return Campaign(
        maps=(hex_map,),
        calendar=GREGORIAN,
        parties=(new_party_at(anywhere(), day=DAYS, journal=tuple(journal)),),
        entries=tuple(entries),
        movers=tuple(movers),
        clocks=tuple(clocks),
    )
