"""Frame times in the real window: python -m tests.benchmarks.frames [--size 1000] [--seed N] [--bare]

A frame is one mouse event and all that follows from it, up to the complete picture. Frames come back to
back, which leaves next to no idle time for getting tiles ready. CPU time is given beside the clock's, since
the clock also counts other programs.
"""

import dataclasses
import math
import os
import random
import resource
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import click
import numpy as np
from msgspec.structs import replace
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QMouseEvent, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from hexdesk.grid import ACROSS
from hexdesk.model.campaign import Campaign
from hexdesk.model.features import River, Site
from tests.benchmarks import worlds
from tests.ui.design_steps import choose_terrain
from tests.ui.driver import LEFT, NO_BUTTON, NO_KEYS, Driver

VIEW = (1920, 1080)
ZOOMS = (1, 4, 9.5, 15.5, 22, 32, 64, 128, 300)  # pixels a hex
FRAMES = 90


def timed(act):
    clock, cpu = time.perf_counter(), time.process_time()
    act()
    QApplication.processEvents()
    return (time.perf_counter() - clock) * 1000, (time.process_time() - cpu) * 1000


def drag(view, button, points):
    def send(kind, point, changed, held):
        at, port = QPointF(*point), view.viewport()
        QApplication.sendEvent(port, QMouseEvent(kind, at, port.mapToGlobal(at), changed, held, NO_KEYS))

    send(QEvent.Type.MouseMove, points[0], NO_BUTTON, NO_BUTTON)
    send(QEvent.Type.MouseButtonPress, points[0], button, button)
    QApplication.processEvents()
    frames = [timed(lambda at=at: send(QEvent.Type.MouseMove, at, NO_BUTTON, button)) for at in points[1:]]
    send(QEvent.Type.MouseButtonRelease, points[-1], button, NO_BUTTON)
    return frames


def sweep(speed):
    """A wavy line across the view, at about this many pixels a frame."""
    return [(200 + n * speed * 0.8, 540 + speed * 14 * math.sin(n / 16)) for n in range(FRAMES + 1)]


def zoom(gm):
    """Six notches of the wheel, ending where it began: their frames, and the wait for a sharp picture."""
    view, frames = gm.view, []
    at = QPointF(VIEW[0] / 2, VIEW[1] / 2)
    for notch in (120, 120, 120, -120, -120, -120):
        phase = Qt.ScrollPhase.NoScrollPhase
        wheel = QWheelEvent(at, at, QPoint(), QPoint(0, notch), NO_BUTTON, NO_KEYS, phase, False)
        frames.append(timed(lambda wheel=wheel: QApplication.sendEvent(view.viewport(), wheel)))

    def sharpen():
        while not view.sharp:
            QTest.qWait(1)

    return frames, timed(sharpen)


def edit(gm, key, points):
    gm.key(key)
    before = gm.world
    frames = drag(gm.view, LEFT, points)
    assert gm.world is not before, f"the tool on {key} changed nothing"
    gm.key("Esc")
    QTest.qWait(150)
    return frames


def move_site(gm, points):
    at = gm.world.layout.hex_at(*gm.view.mapToScene(QPoint(*map(round, points[0]))).toTuple())
    gm.session.edit_map("Add site", replace(gm.world, sites=(*gm.world.sites, Site(at=at, name="Rover"))))
    start = gm.point(at).toTuple()
    return edit(gm, "V", [start, *((x + 12, y) for x, y in points[1:])])


def replace_river(gm, points):
    """The canvas's share of any edit to a line: a river's record is replaced on every frame."""
    start, layout = gm.world, gm.world.layout
    corners = [layout.corner_at(*gm.view.mapToScene(QPoint(round(x), round(y))).toTuple()) for x, y in points]
    run, frames = [corners[0]], []
    for corner in corners:
        run += layout.corner_line(run[-1], corner)[1:]
        if len(run) > 1:
            river = River(name="New Water", points=tuple(map(layout.spot, run)))
            sheet = dataclasses.replace(gm.session.sheet, world=replace(start, rivers=(*start.rivers, river)))
            frames.append(timed(lambda sheet=sheet: gm.view.show_sheet(sheet)))
    gm.view.show_sheet(gm.session.sheet)
    return frames


def figure(frames):
    clock, cpu = np.percentile(frames, 95, axis=0)
    return f"{clock:5.1f} {cpu:4.1f} {max(cpu for _, cpu in frames):4.0f}"


def measure(gm, rng, zooms):
    view = gm.view
    print("95th percentile by the clock, by CPU, and the worst by CPU, in ms")
    names = ("pan", "brush", "draw road", "draw river", "river record", "move site", "zoom")
    print("px/hex", *(f"{name:>15}" for name in names), "  sharp after", sep=" |")
    for pixels in zooms:
        view.zoom_by(pixels / ACROSS / view.scale_factor)
        frame = gm.world.frame
        view.centre_on(
            frame.hex(*(side // 2 + rng.randint(-side // 9, side // 9) for side in gm.world.terrain.shape))
        )
        zooming, sharp = zoom(gm)
        QTest.qWait(300)
        panning = drag(view, Qt.MouseButton.MiddleButton, sweep(30))
        view.centre_on(frame.hex(frame.rows // 2 + rng.randint(-9, 9), frame.columns // 2))
        QTest.qWait(300)
        gm.key("B")
        middle = frame.layout.hex_at(*view.visible_rect().center().toTuple())
        choose_terrain(gm, "Snow" if view.sheet.is_water(middle) else "Sea")  # a new coast costs most
        stroke = [(x + 300, y) for x, y in sweep(12)]
        line = [(x + 300, y) for x, y in sweep(min(12, pixels))]  # at most a hex a frame
        above, across = [(x, y - 260) for x, y in line], [(x, VIEW[1] - y) for x, y in line]
        rows = [panning, edit(gm, "B", stroke), edit(gm, "P", line), edit(gm, "R", across)]
        rows += [replace_river(gm, above), move_site(gm, line), zooming]
        print(f"{pixels:6}", *map(figure, rows), f"{sharp[0]:6.0f} {sharp[1]:6.0f}", sep=" |", flush=True)


@click.command()
@click.option("--size", default=1000, help="Columns and rows.")
@click.option("--seed", default=random.randrange(10**6))
@click.option("--bare", is_flag=True, help="Terrain alone, with no sites or lines.")
@click.option("--zoom", "zooms", type=float, multiple=True, default=ZOOMS, help="Pixels a hex.")
def main(size, seed, bare, zooms):
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    app = QApplication([])
    world = worlds.terrain(size, size, seed)
    world = world if bare else worlds.furnished(world, seed)
    with TemporaryDirectory() as folder:
        gm = Driver(Path(folder), VIEW)
        gm.window.resize(gm.window.size() * 2 - gm.view.viewport().size())
        gm.settle()
        opening = timed(lambda: gm.open(Campaign(maps=(world,))))
        port = gm.view.viewport()
        print(f"{size}×{size}, seed {seed}, view {port.width()}×{port.height()}, {app.platformName()}")
        print(f"first picture: {opening[0]:.0f} ms by the clock, {opening[1]:.0f} by CPU")
        measure(gm, random.Random(seed), zooms)
        gm.finish()
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    print(f"peak memory: {peak / (2**20 if sys.platform == 'darwin' else 2**10):.0f} MB")


if __name__ == "__main__":
    main()
