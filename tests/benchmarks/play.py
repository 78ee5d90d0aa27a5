"""Actions in Play mode, from the key to the finished picture."""

import random
from collections import defaultdict

from hexdesk.play import gm_overrides
from tests.benchmarks import worlds
from tests.benchmarks.timing import p95, timed, within
from tests.benchmarks.window import look, rest, window


def rows(run):
    rng = random.Random(run.seed)
    with window(run.folder) as gm:
        for system in ("pf2e", "gurps"):
            gm.open(worlds.campaign(run.size, run.seed, system, dry=True))
            rest(gm)
            gm.key("F3")
            assert gm.find("Journal").isVisible(), "a dock this tall shows the journal beside the key"
            look(gm, 50, gm.session.party.at)
            times = defaultdict(list)
            for _ in range(20):
                if gm.session.party.lost:
                    gm.session.edit("Found", gm_overrides.set_lost(gm.campaign, gm.session.party, False))
                gm.view.setFocus()
                keys = {"previewing a step": rng.choice("234"), "making it": "Return", "camping": "F8"}
                for name, key in (keys | {"undoing": "Ctrl+Z", "redoing": "Ctrl+Y"}).items():
                    times[name].append(timed(gm.key, key))
            slowest = max(times, key=lambda name: p95(times[name]))
            what = f"{worlds.called(run.size)}, {system}: the slowest action ({slowest}), 95th percentile"
            yield within(what, p95(times[slowest]), 50)
