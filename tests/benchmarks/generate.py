"""Generating worlds."""

from hexdesk.editing.worldgen.generate import generate
from hexdesk.editing.worldgen.options import WorldOptions
from tests.benchmarks.timing import HEXDESK, median, process, within


def rows(run):
    generate(WorldOptions())  # imports SciPy, which the window has done by then
    yield within("60×40", median(lambda: generate(WorldOptions(seed=run.seed, columns=60, rows=40)), 3), 1000)
    for size, limit in (("60x40", 1000), (f"{run.size}x{run.size}", 15_000)):
        made = process(*HEXDESK, "generate", run.folder / size, "--size", size, f"--seed={run.seed}")
        yield within(f"`hexdesk generate`, {size.replace('x', '×')}, the whole process", made.ms, limit)
