"""Play, the day slider and editing, with 200 movers, 5,000 entries and ten years of journal."""

import random
import time

from msgspec.structs import replace
from PySide6.QtWidgets import QApplication

from hexdesk.model.movers import Mover
from hexdesk.planning.movers.whereabouts import timetable_if_ready
from tests.benchmarks import worlds
from tests.benchmarks.entries import with_entries
from tests.benchmarks.journal import with_long_journal
from tests.benchmarks.timing import now, p95, timed, within
from tests.benchmarks.window import rest, window

MOVERS = 200


def with_movers(campaign, seed):
    """Half of them go round within the party's view, and the others anywhere."""
    rng, hex_map, party = random.Random(seed), campaign.maps[0], campaign.parties[0]

    def near(middle, radius):
        return worlds.anywhere(hex_map.hex_rect.around(middle, radius), rng)

    def mover(number):
        home = near(party.at, 25) if number % 2 else worlds.anywhere(hex_map.hex_rect, rng)
        return Mover(
            name=f"{worlds.name(rng)} {number}",
            waypoints=(home, near(home, 20), near(home, 20)),
            repeat=rng.choice(("loop", "back-and-forth")),
            speed=rng.choice((20, 25, 30, 40)),
            by=rng.choice(("foot", "foot", "foot", "air")),
        )

    return replace(campaign, movers=tuple(map(mover, range(MOVERS))))


def until_found(gm):
    """Draws frames until every way is found. Returns the time that this took, and the longest frame."""

    def frame():
        gm.view.viewport().repaint()
        QApplication.processEvents()

    start, frames = now(), [0]
    while not all(timetable_if_ready(gm.campaign, mover) for mover in gm.campaign.movers):
        frames.append(timed(frame))
        time.sleep(0.02)
    return now() - start, max(frames)


def rows(run):
    for system in ("pf2e", "gurps"):
        with window(run.folder) as gm:
            yield from _rows(gm, run, system)


def _rows(gm, run, system):
    campaign = with_long_journal(worlds.campaign(run.size, run.seed, system, dry=True), run.seed)
    gm.open(with_entries(campaign, run.seed))
    gm.key("F3")
    gm.session.show_party()
    rest(gm)
    added = timed(gm.session.edit, "Add movers", with_movers(gm.campaign, run.seed))
    total, longest = until_found(gm)
    yield within(f"{system}: finding every way, in the background", total)
    yield within(f"{system}: the longest frame meanwhile", max(added, longest), 100)
    rest(gm)
    gm.view.setFocus()
    yield within(f"{system}: Camp, 95th percentile", p95([timed(gm.key, "F8") for _ in range(30)]), 50)
    gm.key("Ctrl+K")
    keys = [timed(gm.type, key) for key in "e the known for its"]
    yield within(f"{system}: the slowest key press in the search box", max(keys), 50)
    gm.key("Esc")
    controller, today = gm.window.movers.controller, gm.session.today

    def slide(day):
        controller.show_day(day)
        QApplication.processEvents()

    frames = [timed(slide, day) for day in range(today - 30, today + 30)]
    yield within(f"{system}: a frame of the slider, 95th percentile", p95(frames), 16)
    yield within(f"{system}: going to day 999,999", timed(slide, 999_999), 16)
    controller.show_present()
    painted = gm.hex_map.with_terrain([gm.session.party.at], "swamp")
    edit = timed(gm.session.edit_map, "Paint", painted)
    total, longest = until_found(gm)
    yield within(f"{system}: finding them again after painting a hex, in the background", total)
    yield within(f"{system}: the longest frame meanwhile", max(edit, longest), 100)
