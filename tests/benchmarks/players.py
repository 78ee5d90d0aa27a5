"""Frame times in Play mode, under the veil, with a player window of 1920×1080 open too.

A frame is one turn of the event loop, with all that it does in both windows.
"""

from collections import defaultdict

from msgspec.structs import replace
from PySide6.QtTest import QTest

from hexdesk.knowledge.discoveries import newly_in_sight, with_fog_states
from tests.benchmarks import worlds
from tests.benchmarks.timing import smooth
from tests.benchmarks.window import VIEW, drag, frame, look, pan, rest, sweep, until, window, zoom
from tests.ui.driver import LEFT

ZOOMS = (1, 15.5, 32, 100)  # pixels a hex, in the GM's window


def marching(campaign):
    """The campaign after each of 8 steps, without the time that the rules take."""
    (party,) = campaign.parties
    hex_map = campaign.map_by_id(party.map)
    for _ in range(8):
        party = replace(party, at=hex_map.layout.neighbour(party.at, 0))
        party = with_fog_states(party, hex_map, newly_in_sight(campaign, party))
        yield campaign.with_party(party)


def gestures(gm, controller, pixels):
    view, start = gm.view, gm.campaign

    def reset(follows_gm=False):
        gm.session.edit("Back", start)
        controller.set_options(follows_gm=follows_gm)
        look(gm, pixels, gm.session.party.at)
        gm.wait_for(lambda: controller.is_up_to_date)
        QTest.qWait(150)

    reset()
    yield "pan", pan(view)
    reset()
    yield "zoom", zoom(view)
    reset()
    yield "fog reveal", drag(view, LEFT, sweep(12))
    reset()
    frames = []
    for step in list(marching(start)):
        frames += [frame(gm.session.edit, "Step", step)]
        frames += [ms for ms in until(lambda: controller.is_up_to_date)[0] if ms > 1]
    yield "a step of the party", frames
    reset(follows_gm=True)
    yield "pan, with the players following", pan(view)
    gm.session.edit("Back", start)


def rows(run):
    found = defaultdict(dict)
    with window(run.folder) as gm:
        gm.open(worlds.campaign(run.size, run.seed))
        rest(gm)
        gm.key("F3", "R")
        controller = gm.window.player_screen
        controller.open_window().resize(*VIEW)
        for pixels in ZOOMS:
            for name, frames in gestures(gm, controller, pixels):
                found[name][pixels] = frames
    for name, runs in found.items():
        yield smooth(f"{worlds.called(run.size)}: {name}", runs)
