"""Searching a key of 20,000 notes, from the key press to the list."""

import random

from msgspec.structs import replace

from hexdesk.editing.worldgen.generate import generate
from hexdesk.editing.worldgen.options import WorldOptions
from hexdesk.model.campaign import Campaign
from hexdesk.model.map import Map
from tests.benchmarks.timing import timed, within
from tests.benchmarks.window import rest, window

NOTES, MAPS = 20_000, 200


def rows(run):
    rng, hex_map = random.Random(run.seed), Map.new(300, 300, terrain="grassland")
    models = generate(WorldOptions(seed=run.seed)).maps[0].sites
    sites = tuple(
        replace(site := rng.choice(models), at=at, name=f"{site.name} {n}", notes=site.notes * 8)
        for n, at in enumerate(rng.sample(list(hex_map.hex_rect), NOTES))
    )
    per_map, small = NOTES // MAPS, Map.new(30, 30, terrain="grassland")
    maps = tuple(
        replace(
            small,
            id=f"map-{n}",
            name=f"Map {n}",
            sites=tuple(
                replace(site, at=at)
                for site, at in zip(sites[n * per_map : (n + 1) * per_map], small.hex_rect, strict=False)
            ),
        )
        for n in range(MAPS)
    )
    yield from _searches(run, Campaign(maps=(replace(hex_map, sites=sites),)), "")
    yield from _searches(run, Campaign(maps=maps), f", over {MAPS} maps")


def _searches(run, campaign, case):
    with window(run.folder) as gm:
        gm.open(campaign)
        rest(gm)
        for name, show, field in (
            ("the Key tab", lambda: gm.tab("Key"), "Filter the key"),
            ("the search box", lambda: gm.key("Ctrl+K"), "Search for"),
        ):
            yield within(f"opening {name}{case}", timed(show))
            gm.fill(field, "")
            keys = [timed(gm.type, character) for character in "e the known for its"]
            yield within(f"the slowest key press in {name}{case}", max(keys), 50)
        gm.key("Esc")
