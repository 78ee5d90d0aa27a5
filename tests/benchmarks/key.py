"""Searching a key of 20,000 notes, from the key press to the list."""

import random

from msgspec.structs import replace

from hexdesk.editing.worldgen.generate import generate
from hexdesk.editing.worldgen.options import WorldOptions
from hexdesk.model.campaign import Campaign
from hexdesk.model.map import Map
from tests.benchmarks.timing import timed, within
from tests.benchmarks.window import rest, window

NOTES = 20_000


def rows(run):
    rng, hex_map = random.Random(run.seed), Map.new(300, 300, terrain="grassland")
    models = generate(WorldOptions(seed=run.seed)).maps[0].sites
    sites = tuple(
        replace(site := rng.choice(models), at=at, name=f"{site.name} {n}", notes=site.notes * 8)
        for n, at in enumerate(rng.sample(list(hex_map.hex_rect), NOTES))
    )
    with window(run.folder) as gm:
        gm.open(Campaign(maps=(replace(hex_map, sites=sites),)))
        rest(gm)
        for name, show, field in (
            ("the Key tab", lambda: gm.tab("Key"), "Filter the key"),
            ("the search box", lambda: gm.key("Ctrl+K"), "Search for"),
        ):
            yield within(f"opening {name}", timed(show))
            gm.fill(field, "")
            keys = [timed(gm.type, character) for character in "e the known for its"]
            yield within(f"the slowest key press in {name}", max(keys), 50)
        gm.key("Esc")
