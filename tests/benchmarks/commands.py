"""Whether ten times the input costs each subcommand, import and export about ten times the time and memory.

Each is a whole process, less what the same command takes on next to no input.
"""

import json
import math
import random

from hexdesk.files.campaign.encode import dumps
from tests.benchmarks import imports, worlds
from tests.benchmarks.timing import HEXDESK, Row, process, said
from tests.importers.sources import layer, tmx

_ABOUT_TEN = 13
_MIN_SIDE = 12  # a map's side
# Below these, a difference between two processes is noise.
_NOISE_MS, _NOISE_MB = 40, 4


def tiled(side, seed):
    return tmx(
        layer([random.Random(seed + y).choices((1, 2, 3, 6), k=side) for y in range(side)]), (side, side)
    )


def text_mapper(side, seed):
    dice, places = random.Random(seed), [(x, y) for x in range(1, side + 1) for y in range(1, side + 1)]
    hexes = [f"{x:02}.{y:02} {dice.choice(('green forest', 'sea', 'hill'))}" for x, y in places]
    towns = [f'{x:02}.{y:02} town "Town {x} {y}"' for x, y in places[::50]]
    roads = [f'{x:02}.{y:02}-{x:02}.{y + 5:02} road "Way {x} {y}"' for x, y in places[::100]]
    return "\n".join(hexes + towns + roads)


def prose(side, seed):
    return "".join(f"### {x:02}.{y:02} Site\nSome *words*.\n\n" for x in range(side) for y in range(side))


def tables(side, seed):
    rows = "".join(f"| {n} | 1d4 wolves |\n" for n in range(1, 21))
    return "".join(f"## Table {n}\n| d20 | Result |\n|-|-|\n{rows}\n" for n in range(1 + side * side // 20))


def foundry(side, seed):
    results = [{"range": [n, n], "text": f"Wolves {n}"} for n in range(1, side * side + 1)]
    return json.dumps({"name": "Wolves", "formula": f"1d{side * side}", "results": results})


def campaign(side, seed):
    return dumps(worlds.campaign(side, seed, dry=True))


# what: (the larger side, the source's suffix, its maker, the command)
COMMANDS = {
    "check": (1000, "json", campaign, "check IN"),
    "route corner to corner": (1000, "json", campaign, "route IN 1,1 SIDE,SIDE --allow swim,climb"),
    "play, and save": (1000, "json", campaign, "play IN rest --output OUT.json"),
    "generate": (500, "txt", lambda *_: "", "generate OUT.json --size SIDExSIDE --seed 1"),
    "import Worldographer": (1000, "wxx", imports.world, "import IN OUT.json"),
    "import Tiled": (2000, "tmx", tiled, "import IN OUT.json"),
    "import Text Mapper": (300, "txt", text_mapper, "import IN OUT.json"),
    "import a key in CSV": (200, "csv", lambda side, _: imports.key(side), "import IN OUT.json"),
    "import a key in Markdown": (100, "md", prose, "import IN OUT.json"),
    "import tables in Markdown": (140, "md", tables, "import IN OLD --merge"),  # under 1,000 tables
    "import a Foundry table": (200, "json", foundry, "import IN OLD --merge"),
    "export PNG": (300, "json", campaign, "export IN OUT.png --hex-size 28"),
    "export the players' PNG": (300, "json", campaign, "export IN OUT.png --hex-size 28 --player"),
    "export WebP": (200, "json", campaign, "export IN OUT.webp --hex-size 28"),
    "export SVG": (200, "json", campaign, "export IN OUT.svg"),
    "export PDF": (300, "json", campaign, "export IN OUT.pdf"),
    "export a tiled PDF": (100, "json", campaign, "export IN OUT.pdf --hex-mm 15"),
    "export an HTML gazetteer": (600, "json", campaign, "export IN OUT.html --hex-size 4"),
    "export a PDF gazetteer": (600, "json", campaign, "export IN OUT.pdf --gazetteer"),
    "export the key as CSV": (1000, "json", campaign, "export IN OUT.csv"),
}


def cost(run, side, suffix, make, command):
    source, old, content = run.folder / f"in.{suffix}", run.folder / "old.json", make(side, run.seed)
    source.write_bytes(content.encode() if isinstance(content, str) else content)
    old.write_bytes(campaign(_MIN_SIDE, run.seed))
    for earlier in run.folder.glob("out.*"):
        earlier.unlink()
    named = {"IN": source, "OLD": old}
    words = (
        word.replace("SIDE", str(side)).replace("OUT", str(run.folder / "out")) for word in command.split()
    )
    return process(*HEXDESK, *(named.get(word, word) for word in words))


def row(run, what):
    large, *how = COMMANDS[what]
    small = round(large / math.sqrt(10))
    least, before, after = (cost(run, side, *how) for side in (_MIN_SIDE, small, large))
    time = (after.ms - least.ms) / max(before.ms - least.ms, _NOISE_MS)
    memory = (after.megabytes - least.megabytes) / max(before.megabytes - least.megabytes, _NOISE_MB)
    times = "; ".join(said(each.ms) for each in (least, before, after))
    measured = f"{time:.1f}× the time ({times}), {memory:.1f}× the memory ({after.megabytes:.0f} MB)"
    return Row(
        f"{what}: sides of {_MIN_SIDE}; {small}; {large}",
        "about 10×",
        measured,
        max(time, memory) <= _ABOUT_TEN,
    )


def rows(run):
    return (row(run, what) for what in COMMANDS)
