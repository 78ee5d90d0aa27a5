"""Frame times with the player window open: python -m tests.benchmarks.players [--size 1000] [--seed N]

Both windows are 1920×1080. A frame is one turn of the event loop, with all that it does in both.
The party has seen a winding band of the map, or with --all the whole of it.
"Before" is with no player window and no veil.
"""

import os
import random
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import click
from msgspec.structs import replace
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from hexdesk.grid import ACROSS
from hexdesk.model.campaign import Campaign
from hexdesk.model.party import Known
from hexdesk.render.fog import draw_fog
from hexdesk.travel.fog import marked
from hexdesk.travel.knowledge import in_sight, taught
from hexdesk.travel.players_view import players_view
from hexdesk.ui.players.projector import Projector
from tests.benchmarks import worlds
from tests.benchmarks.frames import VIEW, drag, figure, sweep, timed, zoom
from tests.players.lands import band
from tests.ui.driver import LEFT, Driver

ZOOMS = (1, 4, 22, 64, 128)  # pixels a hex, in the GM's window


def explored(size, seed, everything):
    world, rng = worlds.furnished(worlds.terrain(size, size, seed), seed), random.Random(seed)
    at = middle = world.frame.hex(size // 2, size // 2)
    seen, heading = set(), 0
    for _ in range(3000):
        heading += rng.choice((0, 0, 0, 1, -1))
        at = world.layout.neighbour(at, heading)
        seen.update(world.layout.disc(at, 2))
    campaign = Campaign(maps=(world,), parties=(band(middle),))
    return marked(campaign, campaign.parties[0], None if everything else seen, Known.SEEN)


def marching(campaign, start):
    """The campaign after each of 12 steps, without the time that the rules take."""
    (world,), party = campaign.maps, replace(campaign.parties[0], at=start)
    for _ in range(12):
        party = replace(party, at=world.layout.neighbour(party.at, 0))
        party = taught(party, world, in_sight(campaign, party))
        yield campaign.with_party(party)


def fog_alone(gm):
    image, fog = QImage(*VIEW, QImage.Format.Format_RGB32), gm.session.party.fog
    scale, seen = gm.view.scale_factor, gm.view.visible_rect()

    def draw(rect: QRectF):
        clock, cpu = time.perf_counter(), time.process_time()
        with QPainter(image) as painter:
            painter.scale(scale, scale)
            painter.translate(-rect.topLeft())
            draw_fog(painter, rect, scale, gm.world.frame, fog, False)
        return (time.perf_counter() - clock) * 1000, (time.process_time() - cpu) * 1000

    draw(seen)
    return [draw(seen.translated(n * 20 / scale, 0)) for n in range(40)]


def measure(gm, projector, zooms):
    view, middle, start = gm.view, gm.session.party.at, gm.campaign
    print("95th percentile by the clock, by CPU, and the worst by CPU, in ms")
    names = ("pan", "zoom", "reveal brush", "step: GM", "step: players", "pan, followed", "veil alone")
    print("px/hex       ", *(f"{name:>15}" for name in names), sep=" |")

    def rested(**choices):
        gm.session.edit("Back", start)
        view.centre_on(middle)
        projector.choose(**choices)
        QTest.qWait(900)

    def frames():
        rows = []
        for act in (
            lambda: drag(view, Qt.MouseButton.MiddleButton, sweep(30)),
            lambda: zoom(gm)[0],
            lambda: drag(view, LEFT, [(x + 300, y) for x, y in sweep(12)]),
        ):
            rested(follows_gm=False)
            rows.append(act())
        rested()
        own, theirs = [], []
        for step in list(marching(start, middle)):
            own.append(timed(lambda step=step: gm.session.edit("Step", step)))
            while not projector.settled:
                time.sleep(0.002)
                theirs += [frame for frame in [timed(lambda: None)] if frame[1] > 1]
        return [*rows, own, *filter(None, [theirs])]

    for pixels in zooms:
        view.zoom_by(pixels / ACROSS / view.scale_factor)
        projector.window.close()
        gm.menu("View", "Show or hide the fog")
        print(f"{pixels:6} before", *map(figure, frames()), sep=" |", flush=True)
        gm.menu("View", "Show or hide the fog")
        projector.open_window()
        rows = frames()
        rested(follows_gm=True)
        rows += [drag(view, Qt.MouseButton.MiddleButton, sweep(30)), fog_alone(gm)]
        print(f"{pixels:6} open  ", *map(figure, rows), sep=" |", flush=True)
    QTest.qWait(2000)
    steps = marching(start, middle)
    renewals = [timed(lambda step=step: players_view(step, step.parties[0])) for step in steps]
    print("renewing the players' view after a step:", figure(renewals[1:]))


@click.command()
@click.option("--size", default=1000, help="Columns and rows.")
@click.option("--seed", default=random.randrange(10**6))
@click.option("--all", "everything", is_flag=True, help="The party has seen the whole map.")
@click.option("--zoom", "zooms", type=float, multiple=True, default=ZOOMS, help="Pixels a hex.")
def main(size, seed, everything, zooms):
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    app = QApplication([])
    with TemporaryDirectory() as folder:
        gm = Driver(Path(folder), VIEW)
        gm.window.resize(gm.window.size() * 2 - gm.view.viewport().size())
        gm.open(explored(size, seed, everything))
        gm.key("F3", "R")
        projector = Projector.of(gm.session, gm.view)
        opening = timed(lambda: projector.open_window().resize(*VIEW))
        print(f"{size}×{size}, seed {seed}, {app.platformName()}; opening: {opening[1]:.0f} ms of CPU")
        measure(gm, projector, zooms)
        gm.finish()


if __name__ == "__main__":
    main()
