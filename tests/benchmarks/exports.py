"""Exports and the other subcommands, each as a whole process."""

from PySide6.QtGui import QGuiApplication

from hexdesk.files.storage.save import save
from hexdesk.model.campaign import Campaign
from tests.benchmarks import worlds
from tests.benchmarks.tiled import PIXELS, rasterized
from tests.benchmarks.timing import HEXDESK, beside, process, within

_EXPORTS = {
    "the players' PNG": ("out.png", "--player", "--hex-size", PIXELS),
    "WebP": ("out.webp", "--hex-size", PIXELS),
    "SVG": ("out.svg",),
    "PDF": ("out.pdf",),
    "an HTML gazetteer": ("out.html",),
    "a PDF gazetteer": ("out.pdf", "--gazetteer"),
    "the key as CSV": ("out.csv",),
}


def rows(run):
    _app, file = QGuiApplication([]), run.folder / "map.json"

    def exported(name, *options, runs=1):
        return process(*HEXDESK, "export", file, run.folder / name, "--force", *options, runs=runs).ms

    hex_map = worlds.terrain(200, 200, run.seed)
    save(Campaign(maps=(hex_map,)), file)
    mine, theirs = exported("out.png", "--hex-size", PIXELS, runs=3), rasterized(hex_map, run.folder, runs=3)
    yield beside(f"200×200 of terrain: PNG at {PIXELS} px a hex", mine, "`tmxrasterizer`", theirs, 2)
    save(worlds.campaign(100, run.seed), file)
    for what, words in _EXPORTS.items():
        yield within(f"100×100: {what}", exported(*words))
    save(worlds.campaign(run.size, run.seed, dry=True), file)
    for command, *words in (("check",), ("play", "rest")):
        yield within(
            f"{worlds.called(run.size)}: `hexdesk {command}`", process(*HEXDESK, command, file, *words).ms
        )
