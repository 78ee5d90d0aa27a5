"""Times opening, saving and autosaving, and refusing files over the limits.

python -m tests.benchmarks.files [SIDE...]
"""

import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from msgspec.structs import replace

from hexdesk.files.format import LARGEST_FILE
from hexdesk.files.reader import load
from hexdesk.files.recovery import Recovery, Work
from hexdesk.files.writer import save
from hexdesk.model.campaign import Campaign
from hexdesk.model.layer import Layer
from hexdesk.model.party import Entry, Party
from tests.benchmarks import worlds

_HEAD = b'{"format": "hexdesk", "version": 1, "maps": [{"legend": {"g": "sea"}, "terrain": ['
_ROOM = LARGEST_FILE - 200
OVER_THE_LIMITS = {
    "a map of 2001×2001": lambda: _HEAD + b",".join([b'"' + b"g " * 2001 + b'"'] * 2001) + b"]}]}",
    "a map of 11000×11000": lambda: _HEAD + b",".join([b'"' + b"g " * 11000 + b'"'] * 11000) + b"]}]}",
    "the same with an emoji": lambda: (
        OVER_THE_LIMITS["a map of 11000×11000"]()[:-1] + ',"name":"🐉"}'.encode()
    ),
    "a file of 257 MB": lambda: bytes(LARGEST_FILE + 2**20),
    "256 MB of nesting": lambda: _HEAD + b"[" * _ROOM,
    "256 MB of empty records": lambda: _HEAD + b"{}," * (_ROOM // 3),
    "256 MB of rows": lambda: _HEAD + b'"g",' * (_ROOM // 4),
}
_CHECK = """
import re, sys, time
from hexdesk.cli.check import command
start = time.perf_counter()
try:
    command([sys.argv[1]])
except Exception as error:
    peak = int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1]) // 1024
    print(f"{(time.perf_counter() - start) * 1000:6.0f} ms {peak:5} MB  {str(error).rpartition(': ')[2]}")
"""


def campaign_of(side: int, seed: int) -> Campaign:
    sites = max(10, side * side // 200)
    world = worlds.furnished(worlds.terrain(side, side, seed), seed, sites, sites * 4)
    fog = Layer.of(np.random.default_rng(seed).integers(0, 5, (side, side)))
    journal = tuple(Entry(day=1 + n // 10, text=f"Entered hex {n}.") for n in range(side * 5))
    return Campaign(maps=(world,), parties=(Party(at=world.origin, fog=fog, journal=journal),))


def timed(run, *arguments) -> str:
    start = time.perf_counter()
    run(*arguments)
    return f"{(time.perf_counter() - start) * 1000:9.0f} ms"


def row(side: int, folder: Path, rng: random.Random) -> list[str]:
    campaign, file = campaign_of(side, rng.randrange(10**6)), folder / f"{side}.hexdesk.json"

    def painted(campaign: Campaign) -> Campaign:
        world = campaign.maps[0]
        return replace(campaign, maps=(world.painted([worlds.anywhere(world.frame, rng)], "blank"),))

    times = [timed(save, campaign, file), timed(save, painted(campaign), file)]
    times.append(timed(Recovery.new().write, Work(painted(campaign), file, "", folder)))
    return [f"{side}×{side}", f"{file.stat().st_size / 2**20:.1f} MB", timed(load, file), *times]


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["XDG_DATA_HOME"] = scratch
        print(*(f"{title:>12}" for title in ("map", "file", "open", "first save", "next save", "autosave")))
        for side in map(int, sys.argv[1:] or (30, 300, 1000, 2000)):
            print(*(f"{cell:>12}" for cell in row(side, Path(scratch), random.Random())), flush=True)
        for name, make in OVER_THE_LIMITS.items() if sys.platform == "linux" and not sys.argv[1:] else ():
            (file := Path(scratch, "over.json")).write_bytes(make())
            print(f"{name:>25}", end="", flush=True)
            subprocess.run([sys.executable, "-c", _CHECK, file], check=True)


if __name__ == "__main__":
    main()
