"""Clocks, and the rows that every benchmark gives."""

import os
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

import numpy as np

BY_CPU = "HEXDESK_BENCHMARK_CPU"
FRAME, LONGEST_FRAME = 16, 50
HEXDESK = (sys.executable, "-m", "hexdesk")
_WATCH = Path(__file__).with_name("watch.py")


class Run(NamedTuple):
    seed: int
    sizes: tuple[int, ...]
    folder: Path
    minutes: float

    @property
    def size(self):
        """The map that the targets are set for, or the nearest to it that was asked for."""
        return min(self.sizes, key=lambda size: abs(size - 1000))


class Row(NamedTuple):
    what: str
    target: str
    measured: str
    met: bool = True
    peer: str = ""


class Process(NamedTuple):
    ms: float
    megabytes: float


def now():
    return (time.process_time() if BY_CPU in os.environ else time.perf_counter()) * 1000


def timed(act, *arguments):
    start = now()
    act(*arguments)
    return now() - start


def median(act, runs=7):
    return statistics.median(timed(act) for _ in range(runs))


def p95(times):
    return float(np.percentile(times, 95))


def process(*words, status=0, runs=1):
    """A whole process: its median time and its peak of memory."""

    def once():
        watched = [sys.executable, "-S", _WATCH, *map(str, words)]
        said = subprocess.run(watched, capture_output=True, text=True, check=True)
        exited, clock, cpu, kilobytes = map(float, said.stdout.split()[-4:])
        assert exited == status, f"{words} ended with {exited:g}: {said.stderr}"
        return (cpu if BY_CPU in os.environ else clock) * 1000, kilobytes / 1024

    times, peaks = zip(*(once() for _ in range(runs)), strict=True)
    return Process(statistics.median(times), max(peaks))


def megabytes(field="VmRSS"):
    """What a process holds now; with VmHWM, the most that it has held."""
    lines = Path("/proc/self/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith(field)) / 1024


def said(ms):
    return f"{ms / 1000:.3g} s" if ms >= 999.5 else f"{ms:.0f} ms" if ms >= 9.95 else f"{ms:.2g} ms"


def within(what, ms, limit=None, peer=""):
    return Row(what, said(limit) if limit else "", said(ms), not limit or ms <= limit, peer)


def beside(what, ms, peer, theirs, times):
    """A row whose target is to be some times as fast as a peer."""
    target = "as fast" if times == 1 else f"{times}× as fast"
    return Row(what, target, said(ms), theirs >= times * ms, f"{peer}: {said(theirs)}, {theirs / ms:.1f}×")


def smooth(what, runs, peer=""):
    """`runs` has the frames at each zoom, and the slowest zoom counts."""
    zoom = max(runs, key=lambda zoom: p95(runs[zoom]))
    usual, worst = p95(runs[zoom]), max(map(max, runs.values()))
    target, measured = f"{FRAME} ms; {LONGEST_FRAME} ms", f"{usual:.1f} ms at {zoom:g} px; {said(worst)}"
    return Row(what, target, measured, usual <= FRAME and worst <= LONGEST_FRAME, peer)


def refusals(kind, processes):
    slowest = max(processes, key=lambda name: processes[name].ms)
    ms, peak = processes[slowest].ms, max(each.megabytes for each in processes.values())
    what = f"refusing {len(processes)} {kind} over the limits: the slowest ({slowest}); the most memory"
    return Row(what, "2 s; 1,024 MB", f"{said(ms)}; {peak:.0f} MB", ms <= 2000 and peak <= 1024)
