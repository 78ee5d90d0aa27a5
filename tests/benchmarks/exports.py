"""A 200×200 PNG at 28 pixels a hex, as a whole process, beside Tiled's tmxrasterizer.

    python -m tests.benchmarks.exports

Both draw the same terrain with the same art: Tiled's tiles are Hexdesk's swatches.
It exits with 1 if Hexdesk is the slower. tmxrasterizer is in Debian's package `tiled`.
"""

import os
import resource
import shutil
import statistics
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from PySide6.QtGui import QGuiApplication

from hexdesk.files.writer import save
from hexdesk.model.campaign import Campaign
from hexdesk.model.terrain import STOCK
from hexdesk.render.art import swatch
from tests.benchmarks import worlds

SIDE, PIXELS, RUNS = 200, 28, 5


def write_tiled_map(world, folder):
    tiles = ""
    for number, id in enumerate(world.terrain_ids):
        swatch(STOCK[id], 34, folder).copy(1, 3, 32, PIXELS).save(str(folder / f"{id}.png"))
        tiles += f'<tile id="{number}"><image width="32" height="{PIXELS}" source="{id}.png"/></tile>'
    cells = ",".join(map(str, (world.terrain.array + 1).ravel().tolist()))
    size, tile = f'width="{SIDE}" height="{SIDE}"', f'tilewidth="32" tileheight="{PIXELS}"'
    (folder / "map.tmx").write_text(
        f'<map version="1.8" orientation="hexagonal" {size} {tile} hexsidelength="16" '
        f'staggeraxis="x" staggerindex="odd"><tileset firstgid="1" name="terrain" {tile}>{tiles}</tileset>'
        f'<layer name="ground" {size}><data encoding="csv">{cells}</data></layer></map>'
    )


def timed(command):
    """Seconds by the clock, and of processor time."""
    before, start = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    subprocess.run(command, check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.perf_counter() - start, sum(after[:2]) - sum(before[:2])


def main():
    if not shutil.which("tmxrasterizer"):
        sys.exit("tmxrasterizer is not installed.")
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    QGuiApplication([])
    with TemporaryDirectory() as name:
        folder, world = Path(name), worlds.terrain(SIDE, SIDE, seed=1)
        write_tiled_map(world, folder)
        save(Campaign(maps=(world,)), folder / "map.json")
        export = [sys.executable, "-m", "hexdesk", "export", "--hex-size", str(PIXELS)]
        commands = {
            "hexdesk": [*export, folder / "map.json", folder / "ours.png"],
            "tmxrasterizer": ["tmxrasterizer", folder / "map.tmx", folder / "theirs.png"],
        }
        runs = [[timed(command) for command in commands.values()] for _ in range(RUNS)]
        medians = []
        for (tool, command), times in zip(commands.items(), zip(*runs, strict=True), strict=True):
            clock, processor = map(statistics.median, zip(*times, strict=True))
            (width, height), size = Image.open(command[-1]).size, command[-1].stat().st_size / 1e6
            print(f"{tool:14} {clock:5.2f} s, {processor:5.2f} s of CPU, {width}×{height}, {size:.1f} MB")
            medians.append(clock)
    sys.exit(medians[0] > medians[1])


if __name__ == "__main__":
    main()
