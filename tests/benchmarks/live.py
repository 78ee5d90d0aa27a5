"""The live view with 20 viewers, one of them stalled: the GM's frames, and how soon a step arrives.

The GM pans all the while, at 60 frames a second. Arrivals are always timed by the clock.
"""

import json
import queue
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from itertools import cycle
from statistics import median
from typing import NamedTuple

import psutil
from msgspec.structs import replace
from PySide6.QtCore import QEvent, Qt

from hexdesk.bundled import CAMPAIGNS
from hexdesk.files.campaign.load import load
from hexdesk.grid import Hex
from hexdesk.model.party import JournalLine
from hexdesk.ui.features.players.share_controller import ShareController
from tests.benchmarks import worlds
from tests.benchmarks.live_viewers import VIEWERS
from tests.benchmarks.players import marching
from tests.benchmarks.timing import FRAME, Row, p95, said, within
from tests.benchmarks.window import frame, look, mouse, rest, sweep, window
from tests.live.viewers import LOOPBACK
from tests.ui.driver import NO_BUTTON

STEP_MS = 500
_MIN_FRAMES = 30  # after each step
_MIDDLE = Qt.MouseButton.MiddleButton


class March(NamedTuple):
    """Times in ms. The last three are for each step."""

    pan_frames: list[float]
    step_frames: list[float]
    changes: list[float]  # until the last viewer had the change
    tiles: list[float]  # until it had the new tiles too


@contextmanager
def viewers(gm):
    """Shares, and yields a queue of what the viewers report."""
    share, reports = gm.window.findChild(ShareController), queue.SimpleQueue()
    share.start(LOOPBACK, 0)
    words = [sys.executable, "-m", "tests.benchmarks.live_viewers", share.server.url]
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True) as process:
        threading.Thread(target=lambda: [reports.put(json.loads(line)) for line in process.stdout]).start()
        try:
            gm.wait_for(lambda: reports.qsize() >= VIEWERS - 1, 120)
            assert share.server.viewer_count == VIEWERS
            yield reports
        finally:
            process.kill()
            share.stop()


def with_journal_lines(steps):
    lines = ()
    for step in steps:
        (party,) = step.parties
        lines += (JournalLine(day=party.day, text=f"Entered {party.at}."),)
        yield step.with_party(replace(party, journal=party.journal + lines))


def march(gm, steps, reports=None):
    points, times = sweep(4), March([], [], [], [])
    path = cycle(points + points[::-1])
    mouse(gm.view, QEvent.Type.MouseButtonPress, points[0], _MIDDLE, _MIDDLE)
    for step in steps:
        start, arrived = time.time(), []
        frames = [frame(gm.session.edit, "Step", step)]
        while len(frames) < _MIN_FRAMES or (reports and len(arrived) < VIEWERS - 1):
            assert time.time() < start + 60, "a viewer did not get the step"
            time.sleep(max(0.001, (FRAME - frames[-1]) / 1000))
            frames.append(frame(mouse, gm.view, QEvent.Type.MouseMove, next(path), NO_BUTTON, _MIDDLE))
            while reports and not reports.empty():
                place, *moments = reports.get()
                if Hex(*place) == step.parties[0].at:
                    arrived.append(moments)
        times.step_frames.append(frames[0])
        times.pan_frames.extend(frames[1:])
        if arrived:
            times.changes.append(1000 * (max(changed for changed, _ in arrived) - start))
            times.tiles.append(1000 * (max(painted for _, painted in arrived) - start))
    mouse(gm.view, QEvent.Type.MouseButtonRelease, points[0], _MIDDLE)
    return times


def frames_text(frames):
    return f"{p95(frames):.1f} ms; {said(max(frames))}"


def server_cpu_ms(gm):
    used = psutil.Process(gm.window.findChild(ShareController).server._process.pid).cpu_times()
    return 1000 * (used.user + used.system)


def campaign_rows(gm, name, campaign):
    gm.open(campaign)
    rest(gm)
    gm.key("F3")
    steps = list(with_journal_lines(marching(campaign)))
    look(gm, 60, gm.session.party.at)
    march(gm, steps)  # warms the GM's own tiles for both runs
    gm.session.edit("Back", campaign)
    alone = march(gm, steps)
    gm.session.edit("Back", campaign)
    with viewers(gm) as reports:
        before = server_cpu_ms(gm)
        shared = march(gm, steps, reports)
        server_ms = (server_cpu_ms(gm) - before) / len(steps)
    yield Row(
        f"{name}: the GM's frames, the 95th percentile; the longest",
        f"{FRAME} ms; {FRAME} ms",
        frames_text(shared.pan_frames),
        max(shared.pan_frames) <= FRAME,
        f"not sharing: {frames_text(alone.pan_frames)}",
    )
    own_step = f"not sharing: {said(median(alone.step_frames))}"
    yield within(f"{name}: the frame that makes a step", median(shared.step_frames), FRAME, own_step)
    yield within(f"{name}: a step reaches the last viewer", median(shared.changes), STEP_MS)
    yield within(f"{name}: and its new tiles, at three zooms", median(shared.tiles), STEP_MS)
    yield within(f"{name}: the server's CPU time for a step", server_ms)


def rows(run):
    with window(run.folder) as gm:
        yield from campaign_rows(gm, "Harrowmark", load(CAMPAIGNS / "harrowmark.hexdesk.json").campaign)
        yield from campaign_rows(gm, worlds.called(run.size), worlds.campaign(run.size, run.seed))
