"""The painted style: frames while its terrain is painted in the background, and the wait for it."""

import random
from collections import defaultdict

from msgspec.structs import replace

from hexdesk.files.storage.save import save
from hexdesk.model.campaign import Campaign
from hexdesk.ui.canvas.map_layer import MapLayer
from tests.benchmarks import worlds
from tests.benchmarks.tiled import PIXELS, rasterized
from tests.benchmarks.timing import HEXDESK, Row, megabytes, process, said, smooth, within
from tests.benchmarks.window import drag, frame, look, pan, rest, sweep, until, window
from tests.ui.design_steps import choose_terrain
from tests.ui.driver import LEFT

ZOOMS = (11, 20, 40, 100, 300)  # pixels a hex


def in_paint(hex_map):
    return replace(hex_map, look=replace(hex_map.look, style="painted"))


def gestures(gm, rng, pixels):
    layer = gm.view.findChild(MapLayer)

    def finish():
        frame()
        return until(lambda: layer.finished)

    look(gm, pixels, gm.session.party.at)
    finish()
    first = frame(gm.view.centre_on, worlds.anywhere(gm.hex_map.hex_rect, rng))
    frames, wait = finish()
    yield "jump", [first + wait]
    yield "frames while it is painted", [ms for ms in frames if ms > 0.5] or [0]
    yield "pan", pan(gm.view)
    finish()
    yield "brush stroke", drag(gm.view, LEFT, sweep(12))
    yield "stroke", [finish()[1]]


def rows(run):
    rng, found, name = random.Random(run.seed), defaultdict(dict), worlds.called(run.size)
    with window(run.folder) as gm:
        campaign = worlds.campaign(run.size, run.seed)
        gm.open(replace(campaign, maps=(in_paint(campaign.maps[0]),)))
        rest(gm)
        gm.key("F1", "B")
        choose_terrain(gm, "Mountains")
        for pixels in ZOOMS:
            for what, times in gestures(gm, rng, pixels):
                found[what][pixels] = times
        held = megabytes()
    for what, limit in (("stroke", 300), ("jump", 700)):
        waits = found.pop(what)
        each = "; ".join(f"{pixels} px: {said(ms)}" for pixels, (ms,) in waits.items())
        yield within(f"{name}: finished paint after a {what}", max(waits.values())[0], limit, each)
    for what, runs in found.items():
        yield smooth(f"{name}: {what}", runs)
    yield Row(f"{name}: memory after all that", "600 MB", f"{held:.0f} MB", held <= 600)

    hex_map, file = worlds.terrain(200, 200, run.seed), run.folder / "painted.hexdesk.json"
    save(Campaign(maps=(in_paint(hex_map),)), file)
    words = "export", file, run.folder / "painted.png", "--force", "--hex-size", PIXELS
    mine = process(*HEXDESK, *words, runs=3).ms
    theirs = rasterized(hex_map, run.folder, runs=3)
    what = f"200×200 of terrain: PNG at {PIXELS} px a hex"
    yield within(what, mine, 2 * theirs, f"`tmxrasterizer`: {said(theirs)}")
