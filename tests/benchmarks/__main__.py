"""Runs the benchmarks, each group in a process of its own, and prints one Markdown table."""

import compileall
import json
import os
import platform
import random
import subprocess
import sys
import time
from importlib import import_module
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

import click

import hexdesk
from tests.benchmarks.timing import BY_CPU, Row, Run

GROUPS = {
    "launch": "Starting",
    "frames": "Frames: the 95th percentile at the slowest zoom; the longest frame",
    "painted": "The painted style",
    "players": "Frames with the player window open",
    "live": "The live view, with 20 viewers, one of them stalled",
    "edits": "Large edits and dialogs, to the finished picture",
    "play": "Play, with a journal of 10,000 entries",
    "journal": "Ten years of journal: 50,000 lines",
    "recap": "The recap, with ten years of journal",
    "routes": "Routes",
    "odds": "The odds, for four members",
    "calibration": "The odds, against 1,000 journeys through Play",
    "rulebooks": "Rulebooks that are data",
    "key": "Searching 20,000 notes",
    "entries": "5,000 people, quests and rumours",
    "movers": "200 movers, with 5,000 entries and ten years of journal",
    "standing": "Where things stand, with 5,000 entries, 200 movers and ten years of journal",
    "maps": "A campaign of 200 maps",
    "memory": "Memory, and routes in the window",
    "files": "Files",
    "generate": "Generating a world",
    "imports": "Imports, as whole processes",
    "exports": "Exports and other commands, as whole processes",
    "atlas": "The atlas",
    "scaling": "Ten times the hexes and records",
    "commands": "Ten times the input, as whole processes",
}
_LIBRARIES = ("PySide6-Essentials", "numpy", "scipy", "msgspec", "shapely", "pillow", "networkx", "rustworkx")


def heading(seed):
    lines = subprocess.check_output(["lscpu"], text=True, env=os.environ | {"LC_ALL": "C"}).splitlines()
    model = next((line.split(":")[1].strip() for line in lines if line.startswith("Model name")), "")
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
    return (
        f"Seed {seed}, by {'CPU time' if BY_CPU in os.environ else 'the clock'}, on {os.cpu_count()} cores "
        f"({f'{model} {platform.machine()}'.strip(' -')}) with {memory:.0f} GB, {platform.system()}, "
        f"Qt's {os.environ['QT_QPA_PLATFORM']} platform.\nPython {platform.python_version()}, "
        f"{', '.join(f'{name} {version(name)}' for name in _LIBRARIES)}.\n\n"
        "| what | target | measured | peer, in the same run |\n|---|---|---|---|"
    )


def measure(group, seed, sizes, minutes):
    with TemporaryDirectory() as folder:
        os.environ.update(dict.fromkeys(("XDG_CONFIG_HOME", "XDG_DATA_HOME"), folder))
        for row in import_module(f"tests.benchmarks.{group}").rows(Run(seed, sizes, Path(folder), minutes)):
            print(json.dumps(row._replace(met=bool(row.met))), flush=True)


def report(group, options):
    """Prints a group's rows as they come, and says whether it ran to its end."""
    print(f"| **{GROUPS[group]}** | | | |", flush=True)
    start, words = time.monotonic(), [sys.executable, "-m", __package__, "--inside", group, *options]
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True) as child:
        for line in child.stdout:
            what, target, measured, met, peer = Row(*json.loads(line))
            print(f"| {what} | {target} | {measured}{'' if met else ' **missed**'} | {peer} |", flush=True)
    click.echo(f"{group} took {time.monotonic() - start:.0f} s", err=True)
    return child.returncode == 0


@click.command()
@click.argument("groups", nargs=-1, type=click.Choice(list(GROUPS)))
@click.option(
    "--size", "sizes", multiple=True, default=(30, 300, 1000, 2000), help="A map's side; repeatable."
)
@click.option("--seed", type=int, default=lambda: random.randrange(10**6), help="By default a fresh one.")
@click.option("--minutes", default=0.5, help="Of panning and painting, for the memory group.")
@click.option("--cpu", is_flag=True, help="Count CPU time, which other programs disturb less than the clock.")
@click.option("--inside", is_flag=True, hidden=True)
def main(groups, sizes, seed, minutes, cpu, inside):
    """Time Hexdesk against its targets and its peers. With no group named, run them all."""
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    os.environ.setdefault("QT_LOGGING_RULES", "default.warning=false")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as `hexdesk` does
    if cpu:
        os.environ[BY_CPU] = "1"
    if inside:
        measure(groups[0], seed, tuple(sorted(sizes)), minutes)
        return
    compileall.compile_dir(Path(hexdesk.__file__).parent, quiet=1)  # as installing does
    print(heading(seed))
    options = [f"--seed={seed}", f"--minutes={minutes}", *(f"--size={size}" for size in sizes)]
    if broken := [group for group in groups or GROUPS if not report(group, options)]:
        sys.exit(f"These did not finish: {', '.join(broken)}")


if __name__ == "__main__":
    main()
