"""Programs that are killed while saving, and a way to intercept each I/O call of a save."""

import io
import itertools
import os
import random
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

from hexdesk.files.storage.save import dumps, save
from tests.files.campaigns import campaign_named

ROOT = Path(__file__).parents[2]


@contextmanager
def intercept_io(around):
    """`around(name, call)` stands in for each call that writes to the disk."""

    class Stream(io.BufferedWriter):
        def write(self, data):
            return around("write", lambda: io.BufferedWriter.write(self, data))

    def open_path(path, mode="r", *args, **kwargs):
        if "x" in mode or "w" in mode:
            return around("create", lambda: Stream(io.FileIO(path, mode)))
        return path_open(path, mode, *args, **kwargs)

    def wrap(name):
        call = getattr(os, name)
        return lambda *args, **kwargs: around(name, lambda: call(*args, **kwargs))

    path_open = Path.open
    calls = {name: wrap(name) for name in ("open", "chmod", "fsync", "replace", "mkdir")}
    with patch.object(Path, "open", open_path), patch.multiple(os, **calls):
        yield


def start_saver(*arguments):
    command = [sys.executable, "-m", "tests.files.interrupted_saves", *map(str, arguments)]
    return subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE)


def die_after_each_call(folder):
    """Saves over `N/c.json` in a process that dies after its Nth call, for each such folder."""
    for file in folder.glob("*/c.json"):
        if not (child := os.fork()):
            _save_and_die(file, int(file.parent.name))
        os.waitpid(child, 0)


def _save_and_die(file, last):
    count = itertools.count()

    def around(name, call):
        try:
            return call()
        finally:
            if next(count) == last:
                os._exit(9)

    with intercept_io(around):
        save(campaign_named("new"), file)
    os._exit(0)


VERSIONS = [campaign_named("one", 300), campaign_named("two", 200)]


def save_forever(file):
    for campaign in itertools.cycle(VERSIONS):
        save(campaign, file)
        print(flush=True)


def kill_at_random(file, times, seed):
    """How often the file was found to be each version. Anything else fails."""
    rng, contents = random.Random(seed), [dumps(campaign) for campaign in VERSIONS]
    counts = [0, 0]
    for _ in range(times):
        with start_saver("loop", file) as saver:
            assert saver.stdout.readline()
            time.sleep(rng.uniform(0, 0.05))
            saver.kill()
        counts[contents.index(file.read_bytes())] += 1
    return counts


if __name__ == "__main__":
    if sys.argv[1].isdecimal():  # python -m tests.files.interrupted_saves 200
        with tempfile.TemporaryDirectory() as scratch:
            os.environ["XDG_DATA_HOME"] = scratch
            print(kill_at_random(Path(scratch, "c.json"), int(sys.argv[1]), time.time()))
    else:
        {"each": die_after_each_call, "loop": save_forever}[sys.argv[1]](Path(sys.argv[2]))
