"""How long imports and refusals take, each as a whole process: python -m tests.benchmarks.imports"""

import gzip
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.importers.sources import centre, feature, layer, shape, tmx, wxx, wxx_text


def world(side):
    """With a town for every 500 hexes, and a road and a river for every 5,000."""
    dice = random.Random(1)
    tiles = [f"{n % 3}\t{n * 7}\t0\t0\t9\t1\t2\t3\t4\t5\t6" for n in range(900)]
    spots = [centre(dice.randrange(side), dice.randrange(side)) for _ in range(side * side // 500)]
    towns = "".join(feature("Settlement Town", spot, f"Town {n}") for n, spot in enumerate(spots))
    lines = "".join(
        shape(kind, *((x + 900 * n, y + dice.randrange(-900, 900)) for n in range(8)))
        for x, y in spots[::10]
        for kind in ("road", "river")
    )
    rows = [dice.choices(tiles, k=side) for _ in range(side)]
    return wxx(rows, f"<features>{towns}</features><shapes>{lines}</shapes>")


def key(side):
    rows = (f"{x:03}.{y:03},Forest,Site {x} {y},Some words" for x in range(side) for y in range(side))
    return "\n".join(["Hex,Terrain,Name,Notes", *rows])


# What each makes, its exit status, and the seconds that it may take.
CASES = {
    "1000x1000.wxx": (lambda: world(1000), 0, 5),
    "1000x1000.tmx": (lambda: tmx(layer([[1, 2, 3, 6] * 250] * 1000), (1000, 1000)), 0, 5),
    "10000-rows.csv": (lambda: key(100), 0, 5),
    "2001x2001.wxx": (lambda: wxx(["0" * 2001] * 2001), 2, 2),
    "2001x2001.tmx": (lambda: tmx(layer([[1] * 2001] * 2001), (2001, 2001)), 2, 2),
    "unpacks-to-1-GB.wxx": (lambda: gzip.compress(bytes(2**24), 1) * 64, 2, 2),
    "nested.wxx": (lambda: wxx_text(["0"], "<a>" * 500_000 + "</a>" * 500_000), 2, 2),
    "nested.tmj": (lambda: '{"layers":' + "[" * 1_000_000, 2, 2),
}


def make(file):
    content = CASES[file.name][0]()
    file.write_bytes(content.encode() if isinstance(content, str) else content)


def measure(folder, name):
    # In a process of its own, since a child starts with its parent's peak of memory.
    subprocess.run([sys.executable, "-m", __spec__.name, folder / name], check=True)
    words = [sys.executable, "-m", "hexdesk", "import", folder / name, folder / f"{name}.json"]
    start = time.perf_counter()
    home = os.environ | {"XDG_DATA_HOME": str(folder)}
    process = subprocess.Popen(words, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, env=home)
    _, status, usage = os.wait4(process.pid, 0)
    seconds, megabytes = round(time.perf_counter() - start, 2), usage.ru_maxrss // 1024
    _, wanted, limit = CASES[name]
    met = os.waitstatus_to_exitcode(status) == wanted and seconds < limit and megabytes < 1024
    print(json.dumps({"file": name, "seconds": seconds, "limit": limit, "MB": megabytes, "met": met}))
    return met


if __name__ == "__main__":
    if sys.argv[1:]:
        make(Path(sys.argv[1]))
    else:
        with tempfile.TemporaryDirectory() as folder:
            results = [measure(Path(folder), name) for name in CASES]
        sys.exit(not all(results))
