"""Times generating worlds, and searching a key of 20,000 notes: python -m tests.benchmarks.generate"""

import os
import random
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec.structs import replace
from PySide6.QtWidgets import QApplication

from hexdesk.editing.worldgen.recipe import Recipe
from hexdesk.editing.worldgen.world import generate
from hexdesk.model.campaign import Campaign
from hexdesk.model.map import Map
from tests.ui.driver import Driver

SIZES = ((60, 40), (300, 300), (1000, 1000))
NOTES = 20_000


def timed(run, *arguments, **options):
    start = time.perf_counter()
    run(*arguments, **options)
    return time.perf_counter() - start


def time_worlds(folder):
    for columns, rows in SIZES:
        seed, size = random.randrange(1_000_000), f"{columns}x{rows}"
        alone = timed(generate, Recipe(seed=seed, columns=columns, rows=rows))
        command = [
            sys.executable,
            "-m",
            "hexdesk",
            "generate",
            folder / size,
            "--size",
            size,
            f"--seed={seed}",
        ]
        whole = timed(subprocess.run, command, check=True, capture_output=True)
        print(f"{size:>10}, seed {seed:>6}: {alone:5.2f} s; the whole command {whole:5.2f} s")


def time_search(folder):
    world, models = Map.new(300, 300, terrain="grassland"), generate(Recipe()).maps[0].sites
    sites = tuple(
        replace(site := random.choice(models), at=at, name=f"{site.name} {n}", notes=site.notes * 8)
        for n, at in enumerate(random.sample(list(world.frame), NOTES))
    )
    gm = Driver(folder)
    gm.open(Campaign(maps=(replace(world, sites=sites),)))
    for name, show, field in (
        ("the Key tab", lambda: gm.tab("Key"), "Filter the key"),
        ("the search box", lambda: gm.key("Ctrl+K"), "Search for"),
    ):
        opening = timed(show)
        gm.fill(field, "")
        keys = sorted(timed(gm.type, character) for character in "e the known for its")
        print(
            f"{name}, {NOTES:,} notes: opens in {opening * 1000:.0f} ms; a key takes "
            f"{keys[len(keys) // 2] * 1000:.0f} ms, at worst {keys[-1] * 1000:.0f} ms"
        )
    gm.key("Esc")
    gm.finish()


if __name__ == "__main__":
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    app = QApplication([])
    with TemporaryDirectory() as name:
        time_worlds(Path(name))
        time_search(Path(name))
