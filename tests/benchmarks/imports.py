"""Imports, and refusals of files over the limits, each as a whole process."""

import gzip
import json
import random

from tests.benchmarks.timing import HEXDESK, process, refusals, within
from tests.importers.azgaar_files import World, burg
from tests.importers.hexfriend_files import hexfriend, square
from tests.importers.sources import centre, feature, layer, shape, tmx, wxx, wxx_text

OVER_THE_LIMITS = {
    "2001x2001.wxx": lambda: wxx(["0" * 2001] * 2001),
    "2001x2001.tmx": lambda: tmx(layer([[1] * 2001] * 2001), (2001, 2001)),
    "unpacks-to-1-GB.wxx": lambda: gzip.compress(bytes(2**24), 1) * 64,
    "nested.wxx": lambda: wxx_text(["0"], "<a>" * 500_000 + "</a>" * 500_000),
    "nested.tmj": lambda: '{"layers":' + "[" * 1_000_000,
    "150001-cells.json": lambda: json.dumps(World().export() | {"pack": {"cells": [0] * 150_001}}),
    "2001x1.hexfriend": lambda: hexfriend(square(2001, 1)),
}


def world(side, seed):
    """With a town for every 500 hexes, and a road and a river for every 5,000."""
    dice = random.Random(seed)
    tiles = [f"{n % 3}\t{n * 7}\t0\t0\t9\t1\t2\t3\t4\t5\t6" for n in range(900)]
    spots = [centre(dice.randrange(side), dice.randrange(side)) for _ in range(side * side // 500)]
    towns = "".join(feature("Settlement Town", spot, f"Town {n}") for n, spot in enumerate(spots))
    lines = "".join(
        shape(kind, *((x + 900 * n, y + dice.randrange(-900, 900)) for n in range(8)))
        for x, y in spots[::10]
        for kind in ("road", "river")
    )
    rows = [dice.choices(tiles, k=side) for _ in range(side)]
    return wxx(rows, f"<features>{towns}</features><shapes>{lines}</shapes>")


def azgaar_world(seed):
    """Of the generator's usual 10,000 cells, with 500 settlements, 400 trails and 300 rivers."""
    dice = random.Random(seed)
    land = ["".join(dice.choices("ggffhM", k=120)).center(140, ".") for _ in range(60)]
    world = World(["." * 140] * 6 + land + ["." * 140] * 6)
    spots = [(dice.uniform(110, 1200), dice.uniform(70, 560)) for _ in range(500)]
    world.burgs = [{}, *(burg(n, f"Town {n}", *spot) for n, spot in enumerate(spots, 1))]
    world.routes = [
        {"i": n, "group": "trails", "points": [[x + 9 * step, y + dice.uniform(0, 9)] for step in range(9)]}
        for n, (x, y) in enumerate(spots[:400])
    ]
    world.rivers = [
        {"i": n, "discharge": n, "cells": world.cells_at(*((x, y + 10 * step) for step in range(8)))}
        for n, (x, y) in enumerate(spots[:300], 1)
    ]
    return world


def key(side):
    rows = (f"{x:03}.{y:03},Forest,Site {x} {y},Some words" for x in range(side) for y in range(side))
    return "\n".join(["Hex,Terrain,Name,Notes", *rows])


def rows(run):
    def imported(name, content, status=0):
        file = run.folder / name
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        return process(*HEXDESK, "import", file, run.folder / f"{name}.json", status=status)

    side = run.size
    cells = [random.Random(run.seed + y).choices((1, 2, 3, 6), k=side) for y in range(side)]
    for what, name, content in (
        (f"Worldographer, {side}×{side}", "map.wxx", world(side, run.seed)),
        (f"Tiled, {side}×{side}", "map.tmx", tmx(layer(cells), (side, side))),
        ("a key of 10,000 rows", "key.csv", key(100)),
        ("Hexfriend, 200×200", "map.hexfriend", hexfriend(square(200, 200))),
    ):
        yield within(what, imported(name, content).ms, 5000)
    azgaar = azgaar_world(run.seed)
    for what, name, content in (
        ("an Azgaar world, saved", "world.map", azgaar.save()),
        ("an Azgaar world, as Full JSON", "world.json", json.dumps(azgaar.export())),
    ):
        yield within(what, imported(name, content).ms, 3000)
    yield refusals("files", {name: imported(name, make(), 2) for name, make in OVER_THE_LIMITS.items()})
