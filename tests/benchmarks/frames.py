"""Frame times of the gestures, at each zoom and on each size of map."""

import time
from collections import defaultdict

from msgspec.structs import replace
from PySide6.QtCore import QEvent, QPoint
from PySide6.QtTest import QTest

from hexdesk.knowledge.fog_edits import set_fog
from hexdesk.model.features import Site
from hexdesk.model.party import FogState
from tests.benchmarks import worlds
from tests.benchmarks.timing import p95, said, smooth, within
from tests.benchmarks.window import VIEW, drag, frame, look, mouse, pan, rest, sweep, until, window, zoom
from tests.ui.design_steps import choose_terrain
from tests.ui.driver import LEFT
from tests.ui.name_steps import lettered, middle_of

ZOOMS = (1, 4, 9.5, 15.5, 32, 100, 300)  # pixels a hex; at 9 and at 15, more detail comes in
_MAX_TIMES_300 = 1.5


def hex_under(gm, point):
    return gm.hex_map.layout.hex_at(*gm.view.mapToScene(QPoint(*map(round, point))).toTuple())


def edit(gm, key, points):
    """A drag with a tool, which is then undone."""
    gm.key(key)
    before = gm.campaign
    frames = drag(gm.view, LEFT, points)
    assert gm.campaign is not before, f"the tool on {key} changed nothing"
    gm.key("Esc")
    gm.session.edit("Back", before)
    QTest.qWait(40)
    return frames


def move_site(gm, points):
    at = hex_under(gm, points[0])
    gm.session.edit_map("Add site", replace(gm.hex_map, sites=(*gm.hex_map.sites, Site(at=at, name="Rover"))))
    return edit(gm, "V", [gm.point(at).toTuple(), *((x + 12, y) for x, y in points[1:])])


def move_name(gm, points):
    """The name of the site that `move_site` added, from where it is lettered."""
    x, y = gm.point(middle_of(gm, "Rover")).toTuple()
    return edit(gm, "V", [(x, y), *((left + 12, top) for left, top in points[1:])])


def hover_route(gm, points):
    """A route is worked out on another thread, so the frames that show it count too."""
    desk, before = gm.window.plan_controller, gm.campaign
    gm.key("F2", "R")
    gm.click(hex_under(gm, points[0]))
    frames = []
    for point in points[1:]:
        frames += [frame(mouse, gm.view, QEvent.Type.MouseMove, point)]
        time.sleep(0.003)
    frames += [ms for ms in until(lambda: not desk.busy)[0] if ms > 1]
    assert desk.preview, "no route followed the cursor"
    gm.key("Esc")
    gm.session.edit("Back", before)
    return frames


def gestures(gm, pixels):
    view, middle = gm.view, gm.session.party.at
    look(gm, pixels, middle)
    # Within the map, and for lines at most a hex a frame.
    room = min(12, pixels * gm.hex_map.hex_rect.rows / 90)
    stroke, line = (sweep(speed, VIEW[0] / 2 - 20 * speed) for speed in (room, min(room, pixels)))
    gm.key("F1")
    yield "zoom", zoom(view)
    yield "sharp", [until(lambda: view.sharp)[1]]
    QTest.qWait(150)
    yield "pan", pan(view)
    look(gm, pixels, middle)
    gm.key("B")
    choose_terrain(gm, "Snow" if view.snapshot.is_water(middle) else "Sea")  # a new coast costs most
    yield "brush stroke", edit(gm, "B", stroke)
    yield "draw a road or a river", edit(gm, "P", line) + edit(gm, "R", line)
    yield "move a site", move_site(gm, line)
    if "Rover" in lettered(gm):
        yield "move a name", move_name(gm, line)
    yield "route hover", hover_route(gm, stroke)
    gm.key("F3")
    gm.session.edit("Hide", set_fog(gm.campaign, gm.session.party, None, FogState.UNKNOWN))
    yield "fog reveal", edit(gm, "R", stroke)


def rows(run):
    found = defaultdict(lambda: defaultdict(dict))
    with window(run.folder) as gm:
        for size in run.sizes:
            gm.open(worlds.campaign(size, run.seed))
            rest(gm)
            for pixels in (pixels for pixels in ZOOMS if pixels * size > 600):
                for name, frames in gestures(gm, pixels):
                    found[name][size][pixels] = frames
    for size in (size for size in run.sizes if size >= run.size):
        for name, sizes in found.items():
            slowest = {each: max(map(p95, runs.values())) for each, runs in sizes.items()}
            peers = [f"{worlds.called(each)}: {said(ms)}" for each, ms in slowest.items() if each < run.size]
            if name == "sharp":
                what = f"{worlds.called(size)}: sharp after a zoom"
                yield within(what, slowest[size], 150, "; ".join(peers) if size == run.size else "")
                continue
            times = slowest[size] / slowest.get(300, slowest[size])
            peer = "; ".join([*(peers if size == run.size else ()), f"{times:.1f}× 300×300's"])
            row = smooth(f"{worlds.called(size)}: {name}", sizes[size], peer if 300 in slowest else "")
            yield row._replace(met=row.met and (size > run.size or times <= _MAX_TIMES_300))
