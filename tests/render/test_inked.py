"""Parchment and print: local, the same at every resolution, and every terrain its own."""

import random
from itertools import combinations

import numpy as np
import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt

from hexdesk.grid import ACROSS, Hex
from hexdesk.model.cartography import Label, Region
from hexdesk.model.drawings import FreeLine, FreeSymbol, LinePoint
from hexdesk.model.features import Path
from hexdesk.model.map import Map
from hexdesk.model.terrain import STOCK_TERRAINS
from hexdesk.render.fields.samples import Samples
from hexdesk.render.inked.piece import paint_piece
from hexdesk.render.layers import PIECE_REACH
from hexdesk.render.lines.paths import path_spans
from tests.render.pictures import LAYOUTS, Picture, crowded_map, differing_pixels, pixels, snapshot_of

SMOOTH = Qt.TransformationMode.SmoothTransformation


def every_terrain(seed, layout=LAYOUTS[0]):
    rng, hex_map = random.Random(seed), crowded_map(seed, *layout, columns=14, rows=12)
    hexes = list(hex_map.hex_rect)
    for id in [*STOCK_TERRAINS, "mountains", "mountains"]:
        hex_map = hex_map.with_terrain(hex_map.layout.disc(rng.choice(hexes), 1), id)
    return snapshot_of(hex_map)


def image_of(hex_map, samples, style="print", **look):
    return paint_piece(snapshot_of(hex_map, style=style, **look), samples, 0.5, lambda: None).image


@pytest.mark.parametrize(
    ("seed", "hex_pixels", "side", "style"),
    [(0, 13, 96, "print"), (1, 29.3, 200, "parchment"), (2, 47, 260, "print"), (3, 230, 300, "parchment")],
)
def test_pieces_meet_with_no_seam(seed, hex_pixels, side, style):
    hex_map, step = every_terrain(seed, LAYOUTS[seed]).hex_map, ACROSS / hex_pixels
    corner = round(100 / step) - side
    whole = pixels(image_of(hex_map, Samples(corner, corner, 2 * side, 2 * side, step), style))
    starts = corner, corner + side
    rows = [
        [pixels(image_of(hex_map, Samples(x, y, side, side, step), style)) for x in starts] for y in starts
    ]
    assert differing_pixels(whole, np.vstack([np.hstack(row) for row in rows]), 8).sum() <= 4


@pytest.mark.parametrize(("terrain", "around"), [("sea", "mountains"), ("jungle", "sea")])
def test_a_hex_changes_nothing_beyond_the_reach(terrain, around):
    old, at, samples = Map.new(13, 13, terrain=around), Hex(7, 7), Samples(0, 0, 300, 340, 4)
    before, after = (pixels(image_of(each, samples)) for each in (old, old.with_terrain([at], terrain)))
    changed = np.argwhere(differing_pixels(before, after, 1))[:, ::-1] * samples.step
    assert len(changed) and np.abs(changed - old.layout.centre(at)).max() < PIECE_REACH


def test_three_times_the_size_scaled_down_matches():
    hex_map = every_terrain(4).hex_map
    small = image_of(hex_map, Samples(-100, -100, 300, 300, 2.5), "parchment")
    large = image_of(hex_map, Samples(-300, -300, 900, 900, 2.5 / 3), "parchment")
    # Figures stand on whole pixels, so both are compared at a fifth of the smaller's size.
    differences = np.abs(np.subtract(*(pixels(each.scaled(60, 60, mode=SMOOTH)) for each in (small, large))))
    assert differences.mean() < 3 and (differences > 30).mean() < 0.002


def test_print_has_no_colour_and_tells_terrains_apart():
    drawn = {
        id: pixels(image_of(Map.new(5, 5, terrain=id), Samples(0, 0, 200, 200, 2)))
        for id in STOCK_TERRAINS
        if id != "lake"  # which is drawn as the sea is
    }
    assert all(np.ptp(each, axis=2).max() == 0 for each in drawn.values())
    for one, other in combinations(drawn, 2):
        assert differing_pixels(drawn[one], drawn[other]).sum() > 40, (one, other)


@pytest.mark.parametrize("terrain", ["dense-forest", "mountains"])
def test_figures_make_way_for_roads_and_names(terrain):
    wild, samples = Map.new(9, 7, terrain=terrain), Samples(0, 0, 450, 400, 2)
    road = Path(kind="road", hexes=tuple(Hex(3, row) for row in range(1, 8)))
    cleared = replace(wild, paths=(road,), labels=(Label(at=Hex(7, 4), text="Mirkwood", size=24),))
    before, after = (pixels(image_of(each, samples, hidden=("numbers",))) for each in (wild, cleared))
    xs, ys = (path_spans(cleared.paths, wild.layout).points(np.linspace(0, 1, 40)).T / 2).astype(int)
    x, y = (round(each / 2) for each in wild.layout.centre(Hex(7, 4)))
    for spot in (np.s_[ys, xs], np.s_[y - 3 : y + 3, x - 24 : x + 24]):
        assert (255 - after[spot]).mean() < (255 - before[spot]).mean() / 3


def test_figures_make_way_for_walls_and_buildings_but_not_for_ornaments():
    forest, samples = Map.new(9, 7, terrain="dense-forest"), Samples(0, 0, 450, 400, 2)
    wall = FreeLine(kind="wall", points=(LinePoint(at=Hex(3, 1)), LinePoint(at=Hex(3, 7))))
    symbols = FreeSymbol(at=Hex(7, 2), kind="castle"), FreeSymbol(at=Hex(7, 6), kind="oak")
    built = replace(forest, lines=(wall,), symbols=symbols)
    before, after = (255 - pixels(image_of(each, samples, hidden=("numbers",))) for each in (forest, built))
    for at, is_cleared in ((Hex(3, 4), True), (Hex(7, 2), True), (Hex(7, 6), False)):
        x, y = (round(each / 2) for each in forest.layout.centre(at))
        spot = np.s_[y - 8 : y + 8, x - 3 : x + 3]
        assert (after[spot].mean() < before[spot].mean() / 3) == is_cleared


def test_a_realm_runs_off_the_page_with_no_border():
    land = Map.new(6, 5, terrain="plains")
    realm = Region(name="", hexes=tuple(land.hex_rect), shown_as="border")
    bare, ruled = (
        Picture(snapshot_of(each, legend=False), 40) for each in (land, replace(land, regions=(realm,)))
    )
    assert not len(ruled.added_to(bare))


def test_a_realm_has_no_border_along_its_shore():
    sea = Map.new(7, 7, terrain="sea")
    hexes = tuple(sea.layout.disc(Hex(4, 4), 1))
    realm = Region(name="", hexes=hexes, shown_as="border")
    for hex_map, has_border in ((sea.with_terrain(hexes, "plains"), False), (sea, True)):
        bare, ruled = (Picture(snapshot_of(replace(hex_map, regions=each)), 40) for each in ((), (realm,)))
        assert bool(len(ruled.added_to(bare))) == has_border
