"""Actions in the real window, on 1000×1000 with a long journal: python -m tests.benchmarks.play [--seed N]"""

import os
import random
import statistics
from pathlib import Path
from tempfile import TemporaryDirectory

import click
from msgspec.structs import replace
from PySide6.QtWidgets import QApplication

from hexdesk.model.campaign import DiceState
from hexdesk.model.party import Entry
from hexdesk.rules.registry import rulebook
from hexdesk.travel import decrees
from tests.benchmarks.frames import timed
from tests.benchmarks.routes import dry_world, four_members
from tests.ui.driver import Driver


def played(world, system, seed):
    game = four_members(world, system)
    journal = tuple(
        Entry(day=1 + n // 25, text=f"Entered hex {n} for 2 MP.", gm="Rolled 12.") for n in range(10_000)
    )
    rolls = dict.fromkeys(rulebook(game).roll_kinds, "app")
    members = tuple(replace(member, rolls=rolls, hp=900) for member in game.parties[0].members)
    party = replace(game.parties[0], at=world.frame.hex(500, 500), day=400, journal=journal, members=members)
    return replace(game, dice=DiceState(seed=seed), parties=(party,))


def measure(gm, system):
    times = {"preview a step": [], "make it": [], "camp": [], "undo": []}

    def key(name, pressed):
        times[name].append(timed(lambda: (gm.key(pressed), gm.settle())))

    for _ in range(40):
        if gm.session.party.lost:
            gm.session.edit("Found", decrees.set_lost(gm.campaign, gm.session.party, False))
        gm.view.setFocus()
        key("preview a step", random.choice("234"))
        key("make it", "Return")
        key("camp", "F8")
        key("undo", "Ctrl+Z")
        gm.key("Ctrl+Y")
    for name, pairs in times.items():
        clock = statistics.quantiles([each[0] for each in pairs], n=20)
        print(f"{system}, {name}: {clock[9]:.0f} ms, and {clock[18]:.0f} ms at the 95th percentile")


@click.command()
@click.option("--seed", default=lambda: random.randrange(10**6), type=int)
def main(seed):
    print(f"Play, from the key to the finished picture, seed {seed}")
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    _app = QApplication([])
    world = dry_world(1000, seed)
    with TemporaryDirectory() as folder:
        os.environ["XDG_DATA_HOME"] = folder
        gm = Driver(Path(folder), (1920, 1080))
        for system in ("pf2e", "gurps"):
            gm.open(played(world, system, seed))
            gm.key("F3")
            gm.tab("Journal")
            gm.view.zoom_by(0.5 / gm.view.scale_factor)
            gm.view.centre_on(gm.session.party.at)
            gm.wait_for(lambda: gm.view.sharp)
            measure(gm, system)
        gm.finish()


if __name__ == "__main__":
    main()
