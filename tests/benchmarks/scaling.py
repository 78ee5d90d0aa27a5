"""Whether ten times the input costs about ten times the time and memory."""

import math
import tracemalloc

from PySide6.QtGui import QGuiApplication

from hexdesk.editing.area import Area
from hexdesk.editing.clipboard import ClipboardContents, paste_clipboard
from hexdesk.editing.resizing import grow_rect, resize_map
from hexdesk.editing.worldgen.generate import generate
from hexdesk.editing.worldgen.options import WorldOptions
from hexdesk.files.campaign.load import loads
from hexdesk.files.storage.save import dumps
from hexdesk.interpreter_tuning import tune_for_command_line
from hexdesk.knowledge.players_view import players_view
from hexdesk.planning.journey import plan_journey
from hexdesk.render.core.snapshot import MapSnapshot
from hexdesk.routing.planner import planner_for
from tests.benchmarks import worlds
from tests.benchmarks.timing import Row, said, timed
from tests.render.pictures import render_image

_ABOUT_TEN = 13


def jobs(size, seed, folder):
    """Each is given a campaign that no cache has seen."""
    text = dumps(worlds.campaign(size, seed, dry=True))

    def job(act):
        def ready():
            game = loads(text).campaign
            return lambda: act(game, game.maps[0], game.maps[0].hex_rect)

        return ready

    def route(game, hex_map, hex_rect):
        ends = hex_rect.hex(0, 0), hex_rect.hex(hex_rect.rows - 1, hex_rect.columns - 1)
        plan_journey(planner_for(game, hex_map, game.parties[0]), worlds.between(*ends))

    return {
        "open": job(lambda *_: loads(text)),
        "save": job(lambda game, *_: dumps(game)),
        "route corner to corner": job(route),
        "paste": job(
            lambda _, hex_map, hex_rect: paste_clipboard(
                hex_map, ClipboardContents(hex_map, Area.whole(hex_rect)), (0, 0)
            )
        ),
        "resize": job(
            lambda game, hex_map, hex_rect: resize_map(game, hex_map, grow_rect(hex_rect, 9, 9, 9, 9), "sea")
        ),
        "the players' view": job(lambda game, *_: players_view(game, game.parties[0])),
        "draw at 4 px a hex": job(
            lambda g, hex_map, _: render_image(MapSnapshot(hex_map, g.terrain_table, folder, 6), 4)
        ),
        "generate": lambda: lambda: generate(WorldOptions(seed=seed, columns=size // 3, rows=size // 3)),
    }


def cost(ready):
    ms = min(timed(ready()) for _ in range(2))
    act = ready()
    tracemalloc.start()
    act()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return ms, peak


def rows(run):
    tune_for_command_line()  # as `hexdesk` does; nothing reads a campaign with Python's default collector
    _app, large = QGuiApplication([]), min(run.size, 700)
    sizes = round(large / math.sqrt(10)), large
    small_jobs, large_jobs = (jobs(max(size, 15), run.seed, run.folder) for size in sizes)
    for name in small_jobs:
        (before, held), (after, peak) = cost(small_jobs[name]), cost(large_jobs[name])
        sides = [size // 3 if name == "generate" else size for size in sizes]
        measured = f"{after / before:.1f}× the time ({said(after)}), {peak / held:.1f}× the memory"
        met = max(after / before, peak / held) <= _ABOUT_TEN
        yield Row(f"{name}, from {' to '.join(map(worlds.called, sides))}", "about 10×", measured, met)
