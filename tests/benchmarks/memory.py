"""Long use: memory while panning and painting without a pause, and routes across the whole map."""

import random
import time

from tests.benchmarks import worlds
from tests.benchmarks.timing import LONGEST_FRAME, Row, megabytes, said
from tests.benchmarks.window import drag, frame, look, pan, rest, sweep, until, window
from tests.ui.design_steps import choose_terrain
from tests.ui.driver import LEFT

_GROWTH = 1.1  # in the second half: sprites fill their cache, and each stroke is kept for undo


def roam(gm, rng, minutes):
    """The number of frames, and the most memory held."""
    end, frames, most = time.monotonic() + minutes * 60, 0, 0
    while time.monotonic() < end:
        look(gm, rng.choice((2, 10, 16, 32, 64, 200)), worlds.anywhere(gm.hex_map.hex_rect, rng))
        choose_terrain(gm, rng.choice(("Snow", "Forest", "Hills")))
        frames += len(drag(gm.view, LEFT, sweep(12)) + pan(gm.view))
        most = max(most, megabytes())
    return frames, most


def route_after_an_edit(gm, rng, span):
    """The wait for a route whose way has been barred, and the longest frame until its odds are known too."""
    controller, whole = gm.window.plan_controller, gm.hex_map.hex_rect
    gm.key("F2")
    controller.reach.days = 5
    controller.edit("Route", worlds.between(whole.hex(0, 0), whole.hex(min(span, whole.rows) - 1, span - 1)))
    until(lambda: controller.result.route == controller.route and gm.view.sharp)
    old = controller.result
    taken = frame(
        gm.session.edit_map, "Paint", gm.hex_map.with_terrain([rng.choice(old.journey.hexes[9:-9])], "blank")
    )
    frames, wait = until(lambda: controller.result is not old)
    assert controller.result.journey, controller.result.problem
    end = time.monotonic() + 2
    frames += until(lambda: not controller.busy or time.monotonic() > end)[0]
    return taken + wait, max(taken, *frames)


def rows(run):
    rng = random.Random(run.seed)
    with window(run.folder) as gm:
        for size in (size for size in run.sizes if size >= run.size):
            name, largest = worlds.called(size), size > run.size
            gm.open(worlds.campaign(size, run.seed, dry=True))
            rest(gm)
            gm.key("F1", "B")
            if largest:
                roam(gm, rng, 0.05)
            else:
                (early, half), (late, most) = (roam(gm, rng, run.minutes / 2) for _ in range(2))
                yield Row(
                    f"{name}: {run.minutes * 60:.0f} s of panning and painting ({early + late:,} frames)",
                    "500 MB, not growing",
                    f"{half:.0f} MB halfway, {most:.0f} MB at the end",
                    most <= min(500, half * _GROWTH),
                )
            gm.view.fit()
            for span, route in ((min(67, size), "of 100 hexes"), (size, "corner to corner"))[largest:]:
                (wait, longest), limit = route_after_an_edit(gm, rng, span), 2000 if largest else 200
                yield Row(
                    f"{name}: a route {route} shown after an edit; the longest frame meanwhile",
                    f"{said(limit)}; {said(LONGEST_FRAME)}",
                    f"{said(wait)}; {said(longest)}",
                    wait <= limit and longest <= LONGEST_FRAME,
                )
            if largest:
                peak = megabytes("VmHWM")
                yield Row(f"{name}: the peak of all that", "1,200 MB", f"{peak:.0f} MB", peak <= 1200)
