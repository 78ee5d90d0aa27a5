"""Starting the window, and the first picture of a map."""

import statistics
import sys

from hexdesk.model.campaign import Campaign
from hexdesk.model.map import Map
from tests.benchmarks import worlds
from tests.benchmarks.tiled import rasterized
from tests.benchmarks.timing import beside, process, timed, within
from tests.benchmarks.window import window


def rows(run):
    launch = process(sys.executable, "-m", "tests.benchmarks.first_frame", runs=5)
    yield within("launch to the sample's first frame", launch.ms, 600)
    with window(run.folder) as gm:

        def first_draw(make):
            return statistics.median(timed(gm.open, make(run.size, run.seed + n)) for n in range(5))

        bare = first_draw(lambda size, seed: Campaign(maps=(worlds.terrain(size, size, seed),)))
        furnished = first_draw(worlds.campaign)
        start_up = rasterized(Map.new(1, 1), run.folder, "--size", 64, runs=3)
        theirs = rasterized(gm.hex_map, run.folder, "--size", 1080, runs=3) - start_up
    what = f"{worlds.called(run.size)}: first draw of the whole map"
    yield beside(f"{what}, terrain alone", bare, "`tmxrasterizer --size 1080`, less its start-up", theirs, 10)
    yield beside(f"{what}, with everything", furnished, "the same, on the terrain alone", theirs, 10)
