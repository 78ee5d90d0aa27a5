"""Opening, saving and autosaving, and refusing files over the limits."""

import random
import time
from itertools import cycle

from msgspec.structs import replace
from PySide6.QtCore import QEvent, Qt

from hexdesk.files.campaign.format import LARGEST_FILE
from hexdesk.files.campaign.load import load
from hexdesk.files.storage.recovery import RecoveryFolder, UnsavedWork, list_recovery_folders
from hexdesk.files.storage.save import save
from hexdesk.grid import ACROSS
from hexdesk.interpreter_tuning import tune_for_command_line
from tests.benchmarks import worlds
from tests.benchmarks.timing import FRAME, HEXDESK, LONGEST_FRAME, Row, process, refusals, said, timed, within
from tests.benchmarks.window import frame, mouse, rest, sweep, window
from tests.ui.driver import NO_BUTTON

_MIDDLE = Qt.MouseButton.MiddleButton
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
    (hex_map,), rng, aimed = campaign.maps, random.Random(run.seed), size <= run.size

    def painted():
        return replace(
            campaign, maps=(hex_map.with_terrain([worlds.anywhere(hex_map.hex_rect, rng)], "blank"),)
        )

    saves = timed(save, campaign, file), timed(save, painted(), file)
    autosave = timed((recovery := RecoveryFolder.new()).write, UnsavedWork(painted(), file, "", run.folder))
    recovery.delete()
    name = worlds.called(size)
    yield within(f"{name}: read {file.stat().st_size / 2**20:.2g} MB", timed(load, file), 500 * aimed)
    measured = "; ".join(map(said, (*saves, autosave)))
    met = not aimed or max(saves) <= 200
    yield Row(f"{name}: first save; next save; autosave", said(200) if aimed else "", measured, met)


def panning_until(gm, done):
    """The longest frame, by the clock: CPU time would leave out the waits for the GIL and the disk."""
    longest, moves = 0, cycle([*sweep(30, 200), *reversed(sweep(30, 200))])
    mouse(gm.view, QEvent.Type.MouseButtonPress, next(moves), _MIDDLE, _MIDDLE)
    end = time.monotonic() + 20
    while not done():
        assert time.monotonic() < end, "waited in vain"
        start = time.perf_counter()
        frame(mouse, gm.view, QEvent.Type.MouseMove, next(moves), NO_BUTTON, _MIDDLE)
        longest = max(longest, taken := time.perf_counter() - start)
        time.sleep(max(0, FRAME / 1000 - taken))
    mouse(gm.view, QEvent.Type.MouseButtonRelease, next(moves), _MIDDLE)
    return longest * 1000


def autosaving(gm, rng):
    """The longest frame from an edit until it is on the disk, and how long that takes."""

    def states():
        return {(each.folder, written) for written, each in list_recovery_folders()}

    before, start = states(), time.perf_counter()
    at = worlds.anywhere(gm.hex_map.hex_rect, rng)
    gm.session.edit_map(
        "Paint", gm.hex_map.with_terrain([at], "sea" if gm.hex_map.terrain_at(at) == "blank" else "blank")
    )
    return panning_until(gm, lambda: states() - before), (time.perf_counter() - start) * 1000


def in_the_window(run, gm, size):
    file, name, rng = run.folder / f"{size}.hexdesk.json", worlds.called(size), random.Random(run.seed)

    def open_it():
        gm.window.files.open(file)
        gm.settle()
        gm.wait_for(lambda: gm.view.sharp)

    yield within(f"{name}: open, to the first complete frame", timed(open_it), 500 * (size <= run.size))
    gm.view.zoom_by(32 / ACROSS / gm.view.scale_factor)
    gm.wait_for(lambda: gm.view.sharp)
    first = autosaving(gm, rng)  # with no rest, so that all of the campaign is still to be encoded
    rest(gm)
    later = max(autosaving(gm, rng) for _ in range(3))
    end = time.monotonic() + 2
    peer = f"with no autosave: {said(panning_until(gm, lambda: time.monotonic() > end))}"
    for which, (longest, wait) in (("the first", first), ("later ones", later)):
        yield Row(
            f"{name}: the longest frame of a pan during autosave, {which}; edit to disk",
            f"{said(LONGEST_FRAME)}; 2 s",
            f"{said(longest)}; {said(wait)}",
            longest <= LONGEST_FRAME and wait <= 2000,
            peer,
        )
    gm.session.document.mark_saved()


def rows(run):
    tune_for_command_line()  # as `hexdesk` does; nothing reads a campaign with Python's default collector
    for size in run.sizes:
        yield from saving(run, size)
    with window(run.folder) as gm:
        for size in (size for size in run.sizes if size >= run.size):
            yield from in_the_window(run, gm, size)
    file, refused = run.folder / "over.json", {}
    for name, make in OVER_THE_LIMITS.items():
        file.write_bytes(make())
        refused[name] = process(*HEXDESK, "check", file, status=2)
    yield refusals("campaigns", refused)
