"""Fuzzes a map importer: `python -m tests.importers.fuzz NAME SECONDS [SEED]`.

A damaged file must be refused with BadInput, or give a campaign that can be saved and loaded.
"""

import itertools
import json
import random
import re
import sys
import tempfile
import time
import traceback
import warnings
from fractions import Fraction
from pathlib import Path

from hexdesk.errors import BadInput
from tests.importers.azgaar_files import World
from tests.importers.hexfriend_files import village_map
from tests.importers.sources import import_file

_VALUE = re.compile(r'"[^"\\]*"|-?[0-9.]+|\[[^][]*\]|\{[^{}]*\}')
_ODD_VALUES = (
    "0", "-1", "1", "3", "19", "20", "0.001", "1e-300", "1e6", "-1e7", "2147483648", "1e999", "9" * 30, "NaN",
    "null", "true",
    '""', '"7"', '" "', '"\\ud800"', '"\\u0000"', '"<a><ol start=x><li>"', '"lake"', "[]", "{}", "[0]",
    "[[0,0],[0,0]]", "[null,null]", "[-1]", '{"i":1}',
)  # fmt: skip
_JUNK = ("", "-", "9", "e9", '"', "\n", "\r\n", "|", ",", "<", "²", "\0")
_SLOW = 10  # seconds of CPU


def _azgaar_files():
    world = World()
    world.labels = [{"i": 1, "x": 60, "y": 15, "label": {"text": "Grey Sea", "dx": 1}, "note": "Cold."}]
    world.rivers.append({"i": 8, "name": "Rill", "points": [[35, 25], [35, 45], [45, 45]], "note": "Cold."})
    world.rivers.append({"i": 9, "cells": [*world.cells_at((115, 25), (125, 25)), -1]})
    world.drawing = (
        '<path id="textPath_label1" d="M40,25L80,25"/><g id="labels"><g id="addedLabels" data-size="5">'
        '<text id="label1" transform="translate(1,2)">'
        '<textPath font-size="200%">Wilds</textPath></text></g></g>'
    )
    old_export = world.export("1.97.05")
    del old_export["pack"]["routes"]
    for index, cell in enumerate(old_export["pack"]["cells"][60:80], 60):
        cell.update(road=index % 7, c=[index + 1, index + 2])
    saves = [world.save("1.71", 71), world.save(), world.save("1.158.0", 158)]
    return [*saves, json.dumps(world.export()), json.dumps(old_export)]


def _azgaar_options(rng):
    return {
        "part": rng.choice((0, 0, 1, 2)),
        "hex_miles": rng.choice((None, None, Fraction(2), Fraction(15))),
    }


# For each importer: the file's name, valid files, and random options.
TARGETS = {
    "azgaar": ("a.map", _azgaar_files, _azgaar_options),
    "hexfriend": ("a.hexfriend", lambda: [village_map()], lambda rng: {}),
}


def damage(text, rng):
    """Replaces a value, or a few characters. Each field is as likely as another, however often it occurs."""
    for _ in range(rng.choice((1, 1, 2, 4))):
        places = {}
        for field in re.finditer(r'"(\w+)": ?|(\|)|(\n)|(\w+)="', text):
            places.setdefault(field[0], []).append(field.end())
        start = rng.choice(rng.choice(list(places.values()) or [[0]])) + rng.choice((0, 0, 0, 1, 9))
        if rng.random() < 0.8 and (value := _VALUE.search(text, start)):
            new = rng.choice(_ODD_VALUES) if rng.random() < 0.7 else f"{rng.uniform(-50, 400):.1f}"
            text = text[: value.start()] + new + text[value.end() :]
        else:
            cut = rng.randrange(len(text) + 1)
            text = text[:cut] + rng.choice(_JUNK) + text[cut + rng.choice((0, 1, 2, 500)) :]
    return text


def cases(target, seed):
    """Endless damaged files, each as its name, its text and the options to import it with."""
    name, make_files, make_options = TARGETS[target]
    rng, files = random.Random(seed), make_files()
    while True:
        yield name, damage(rng.choice(files), rng), make_options(rng)


def is_imported(folder, name, text, options):
    try:
        import_file(folder, name, text, **options)
    except BadInput:
        return False
    return True


def main(target, seconds, seed="0"):
    warnings.simplefilter("error")
    folder, end = Path(tempfile.mkdtemp()), time.monotonic() + float(seconds)
    tried = imported = failed = slowest = 0
    for name, text, options in itertools.takewhile(
        lambda _: time.monotonic() < end, cases(target, int(seed))
    ):
        tried, start = tried + 1, time.process_time()
        try:
            imported += is_imported(folder, name, text, options)
            slowest = max(slowest, took := time.process_time() - start)
            assert took < _SLOW, "too slow"
        except Exception:
            failed += 1
            kept = (folder / name).rename(folder / f"{tried}-{name}")
            print(kept, options, traceback.format_exc(-3), flush=True)
    print(f"{tried} files, {imported} imported, {failed} failures; the slowest took {slowest:.1f} s")
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
