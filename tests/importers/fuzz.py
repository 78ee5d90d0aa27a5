"""Fuzzes an importer: `python -m tests.importers.fuzz NAME SECONDS [SEED]`.

A damaged file must be refused with BadInput, or give a campaign that can be saved and loaded.
"""

import itertools
import json
import random
import re
import shutil
import sys
import tempfile
import time
import traceback
import warnings
from fractions import Fraction
from pathlib import Path
from typing import get_args

from hexdesk.errors import BadInput
from hexdesk.export.options import ExportOptions
from hexdesk.export.run import make
from hexdesk.export.source import ExportSource
from hexdesk.export.start_qt import start_qt
from hexdesk.files.campaign.encode import dumps
from hexdesk.files.campaign.load import loads
from hexdesk.files.importers.calendars import read_calendar
from hexdesk.files.importers.calendars.merge import with_calendar
from hexdesk.files.importers.characters import load_character
from hexdesk.files.importers.common.map_draft import Role
from hexdesk.files.importers.common.source_file import SourceFile
from hexdesk.model.moons import moon_phases
from hexdesk.play.imported_members import with_imported_member
from tests.builders import campaign
from tests.export.sample_campaign import saga
from tests.importers import calendar_files, vaults
from tests.importers.azgaar_files import World
from tests.importers.hexfriend_files import village_map
from tests.importers.sources import import_file, import_path
from tests.upkeep.character_files import FOUNDRY, GCS, PATHBUILDER
from tests.upkeep.test_character_numbers import RANGER, WORN, bonus, item

_VALUE = re.compile(r'"[^"\\]*"|-?[0-9.]+|\[[^][]*\]|\{[^{}]*\}')
_ODD_VALUES = (
    "0", "-1", "1", "3", "19", "20", "0.001", "1e-300", "1e6", "-1e7", "2147483648", "1e999", "9" * 30, "NaN",
    "null", "true",
    '""', '"7"', '" "', '"\\ud800"', '"\\u0000"', '"<a><ol start=x><li>"', '"lake"', "[]", "{}", "[0]",
    "[[0,0],[0,0]]", "[null,null]", "[-1]", '{"i":1}',
)  # fmt: skip
_JUNK = ("", "-", "9", "e9", '"', "\n", "\r\n", "|", ",", "<", "²", "\0")
_NOTE_JUNK = (
    *_JUNK, "---\n", "[[", "]]", "![[", "#", "\n## ", "%%", "<!--", "> [!x]", "```", ": ", "\n- ", "*", "&a ",
    "../", "/", "\\", "_", "0304", "-9999_9999", "![[Curse]]", "[[#^a]]", "\nhex: 0_0\n", "\nhexdesk: site\n",
)  # fmt: skip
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


def _calendar_files():
    date = {"year": 2027, "month": 4, "day": 1}
    when = {"date": [2027, 2, 15], "conditions": [["Month", "0", ["9"]], ["&&"], ["Day", "0", ["2"]]]}
    feast = {"timespan": 0, "interval": "400,!100,+4", "offset": 0, "intercalary": True, "day": 3}
    note = {"flags": {"foundryvtt-simple-calendar": {"noteData": {"startDate": date, "repeats": 3}}}}
    seasons = {"type": "Periodic", "offset": 3, "seasons": [{"name": "Wet", "duration": 365.25}]}
    files = (
        calendar_files.fantasy_calendar(
            [{"name": "Fair", "description": "<p>A</p>", "data": when}], leap_days=[feast]
        ),
        calendar_files.calendarium([{"name": "Fair", "date": date}], seasonal=seasons),
        calendar_files.simple_calendar([note | {"name": "Fair", "content": "<p>A</p>"}]),
    )
    return [json.dumps(each) for each in files]


def _character_files():
    gear = [
        item("armor", equipped=WORN, checkPenalty=-1, speedPenalty=-5, strength=3, traits={"value": []}),
        item("feat", "fleet", rules=[bonus("speed", 5), bonus(["hp"], 1, predicate=["x"])]),
    ]
    feature = {"type": "skill_bonus", "name": {"compare": "is", "qualifier": "hiking"}, "amount": 1}
    traits = [{"name": "Fit", "levels": 1, "features": [feature]}]
    files = RANGER | {"items": [*RANGER["items"], *gear]}, FOUNDRY, GCS | {"traits": traits}, PATHBUILDER
    return [json.dumps(each) for each in files]


def _folders():
    game = saga()
    exported = make(ExportSource(game, game.maps[0], None, Path()), ExportOptions(".md", notes=True))
    texts = {path: data.decode() for path, data in exported.extra_files.items() if not path.endswith(".jpg")}
    return [vaults.PLAIN, vaults.HEXMAKER, vaults.EARLY_HEXMAKER, vaults.HEXCRAWL, texts]


def _notes_options(rng):
    roles = {rng.choice(("terrain", "tags", "status", "description", "hex")): rng.choice(get_args(Role))}
    return {"part": rng.choice((0, 0, 0, 0, 1)), "roles": rng.choice(({}, roles))}


def _import_folder(folder, files, options):
    """As a new campaign, and then into one with other maps."""
    shutil.rmtree(folder, ignore_errors=True)
    import_path(vaults.write_folder(folder, files), **options)
    game = saga()
    import_path(folder, into=(game, game.maps[1]), **options)


def _add_calendar(file):
    game, _ = with_calendar(campaign("gg"), read_calendar(SourceFile(file)), 40)
    assert len(moon_phases(game.calendar, 40)) == len(game.calendar.moons)
    return game


def _add_character(file):
    game = campaign("gg")
    return with_imported_member(game, None, load_character(file, game).member, game.maps[0].id)


_ADD_TO_A_CAMPAIGN = {"calendar.json": _add_calendar, "character.json": _add_character}
# For each importer: the file's name, valid files, and random options.
TARGETS = {
    "calendar": ("calendar.json", _calendar_files, lambda rng: {}),
    "character": ("character.json", _character_files, lambda rng: {}),
    "azgaar": ("a.map", _azgaar_files, _azgaar_options),
    "hexfriend": ("a.hexfriend", lambda: [village_map()], lambda rng: {}),
    "notes": ("vault", _folders, _notes_options),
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


def damage_folder(files, rng):
    """Damages a few notes, and may delete one, or copy it to another's name."""
    files, paths = dict(files), [path for path, content in files.items() if isinstance(content, str)]
    for path in rng.choices(paths, k=rng.choice((1, 2, 4))):
        text, other = files[path], files[rng.choice(paths)]
        cut, line = rng.randrange(len(text) + 1), rng.choice(other.split("\n"))
        files[path] = rng.choice((
            damage(text, rng),
            text[:cut] + rng.choice(_NOTE_JUNK) + text[cut + rng.choice((0, 1, 5)) :],
            re.sub(r"(?<=: ).*", lambda old: rng.choice((*_ODD_VALUES, *[old[0]] * 90)), text),
            text.replace("\n", f"\n{line}\n", 1),
            other,
        ))  # fmt: skip
    if rng.random() < 0.2:
        del files[rng.choice(paths)]
    return files


def cases(target, seed):
    """Endless damaged files, each as its name, its text and the options to import it with."""
    name, make_files, make_options = TARGETS[target]
    rng, files = random.Random(seed), make_files()
    while True:
        valid = rng.choice(files)
        yield name, (damage_folder if isinstance(valid, dict) else damage)(valid, rng), make_options(rng)


def _check_it_loads(game):
    try:
        assert loads(dumps(game)).campaign == game
    except BadInput as error:
        raise AssertionError("it was imported, and cannot be saved or opened") from error


def is_imported(folder, name, text, options):
    try:
        if add := _ADD_TO_A_CAMPAIGN.get(name):
            (folder / name).write_bytes(text.encode())
            game = add(folder / name)
            _check_it_loads(game)
        elif isinstance(text, dict):
            _import_folder(folder / name, text, options)
        else:
            import_file(folder, name, text, **options)
    except BadInput:
        return False
    return True


def main(target, seconds, seed="0"):
    warnings.simplefilter("error")
    start_qt()  # an export paints its maps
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
