"""Frames on a map with many free symbols and lines, and an export for print."""

import random

from msgspec.structs import replace

from hexdesk.editing.drawings import line_through
from hexdesk.files.storage.save import save
from hexdesk.model.drawings import LINE_COLOURS, ORNAMENTS, FreeLine, FreeSymbol
from tests.benchmarks import worlds
from tests.benchmarks.frames import edit, hex_under
from tests.benchmarks.timing import HEXDESK, process, smooth, within
from tests.benchmarks.window import VIEW, look, pan, rest, sweep, window

_ZOOMS = (1, 9.5, 32, 100)


def with_drawings(hex_map, seed):
    rng, hex_rect = random.Random(seed), hex_map.hex_rect
    symbols = (
        FreeSymbol(at=worlds.anywhere(hex_rect, rng), kind=rng.choice(ORNAMENTS), size=rng.randint(40, 300))
        for _ in range(5000)
    )
    styles = (FreeLine(kind=rng.choice(list(LINE_COLOURS)), smooth=True, points=()) for _ in range(300))
    lines = (
        line_through(hex_rect, style, map(hex_rect.layout.centre, worlds.wander(hex_rect, rng, 60)[::5]))
        for style in styles
    )
    return replace(hex_map, symbols=tuple(symbols), lines=tuple(line for line in lines if line.points[1:]))


def move_symbol(gm, points):
    symbol = FreeSymbol(at=hex_under(gm, points[0]), kind="ship", size=300)
    gm.session.edit_map("Place", replace(gm.hex_map, symbols=(*gm.hex_map.symbols, symbol)))
    return edit(gm, "D", [gm.point(symbol.at).toTuple(), *points[1:]])


def rows(run):
    campaign, called = worlds.campaign(run.size, run.seed), worlds.called(run.size)
    drawn = campaign.with_map(campaign.maps[0], with_drawings(campaign.maps[0], run.seed))
    with window(run.folder) as gm:
        for what, each in (("none", campaign), ("all", drawn)):
            gm.open(each)
            rest(gm)
            gm.key("F1")
            pans, moves = {}, {}
            for pixels in _ZOOMS:
                look(gm, pixels, gm.session.party.at)
                pans[pixels] = pan(gm.view)
                look(gm, pixels, gm.session.party.at)
                moves[pixels] = move_symbol(gm, sweep(6, VIEW[0] / 2 - 120))
            yield smooth(f"{called} with {what} of them: pan", pans)
            yield smooth(f"{called} with {what} of them: move a symbol", moves)
    save(worlds.campaign(40, run.seed), file := run.folder / "map.json")
    words = "export", file, run.folder / "out.png", "--style", "painted", "--paper", "a2", "--dpi", "300"
    yield within("40×40, painted: PNG for A2 at 300 dpi", process(*HEXDESK, *words).ms)
