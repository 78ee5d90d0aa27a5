"""Opening, saving and autosaving, and refusing files over the limits."""

import random

from msgspec.structs import replace

from hexdesk.files.format import LARGEST_FILE
from hexdesk.files.reader import load
from hexdesk.files.recovery import Recovery, Work
from hexdesk.files.writer import save
from tests.benchmarks import worlds
from tests.benchmarks.timing import HEXDESK, Row, process, refusals, said, timed, within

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


def saving(run, size):
    campaign, file = worlds.campaign(size, run.seed), run.folder / f"{size}.hexdesk.json"
    (world,), rng, aimed = campaign.maps, random.Random(run.seed), size <= run.size

    def painted():
        return replace(campaign, maps=(world.painted([worlds.anywhere(world.frame, rng)], "blank"),))

    saves = timed(save, campaign, file), timed(save, painted(), file)
    autosave = timed(Recovery.new().write, Work(painted(), file, "", run.folder))
    name = worlds.called(size)
    yield within(f"{name}: read {file.stat().st_size / 2**20:.2g} MB", timed(load, file), 500 * aimed)
    measured = "; ".join(map(said, (*saves, autosave)))
    met = not aimed or max(saves) <= 200
    yield Row(f"{name}: first save; next save; autosave", said(200) if aimed else "", measured, met)


def rows(run):
    for size in run.sizes:
        yield from saving(run, size)
    file, refused = run.folder / "over.json", {}
    for name, make in OVER_THE_LIMITS.items():
        file.write_bytes(make())
        refused[name] = process(*HEXDESK, "check", file, status=2)
    yield refusals("campaigns", refused)
