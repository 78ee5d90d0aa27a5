"""The painted style: local, the same at every resolution, and still a hex map."""

import os
import random

import numpy as np
import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QImage, QPainter

from hexdesk.files.campaign.load import loads
from hexdesk.files.storage.save import dumps
from hexdesk.grid import ACROSS, Hex
from hexdesk.model.byte_grid import ByteGrid
from hexdesk.model.campaign import Campaign
from hexdesk.model.cartography import Label
from hexdesk.model.features import Cliff, Path
from hexdesk.model.map import Map
from hexdesk.model.terrain import STOCK_TERRAINS, Terrain
from hexdesk.render.core.painted_swatches import SHEET, SWATCH_PIXELS, SWATCH_SIDE
from hexdesk.render.core.shapes import square
from hexdesk.render.core.style import style_of
from hexdesk.render.fields.country import COAST_LEVEL, Country
from hexdesk.render.fields.samples import Samples
from hexdesk.render.layers import PIECE_REACH
from hexdesk.render.lines.cliffs import cliff_spans
from hexdesk.render.painted.piece import paint_piece
from tests.render.pictures import LAYOUTS, Picture, crowded_map, differing_pixels, pixels, snapshot_of

SWATCH_HEX = Hex(5, 4)
SMOOTH = Qt.TransformationMode.SmoothTransformation


def every_terrain(seed, layout=LAYOUTS[0]):
    """A crowded map, with blots of every stock terrain."""
    rng, hex_map = random.Random(seed), crowded_map(seed, *layout, columns=14, rows=12)
    hexes = list(hex_map.hex_rect)
    for id in [*STOCK_TERRAINS, "mountains", "mountains"]:
        hex_map = hex_map.with_terrain(hex_map.layout.disc(rng.choice(hexes), 1), id)
    return snapshot_of(hex_map, style="painted")


def image_of(snapshot, samples, scale=0.5):
    return paint_piece(snapshot, samples, scale, lambda: None).image


def centres(snapshot):
    return np.array([snapshot.hex_map.layout.centre(at) for at in snapshot.hex_map.hex_rect])


@pytest.mark.parametrize(
    ("seed", "hex_pixels", "side"), [(0, 13, 96), (1, 29.3, 200), (2, 47, 260), (3, 230, 300)]
)
def test_pieces_meet_with_no_seam(seed, hex_pixels, side):
    snapshot, step = every_terrain(seed, LAYOUTS[seed]), ACROSS / hex_pixels
    corner = round(100 / step) - side
    whole = pixels(image_of(snapshot, Samples(corner, corner, 2 * side, 2 * side, step)))
    starts = corner, corner + side
    rows = [[pixels(image_of(snapshot, Samples(x, y, side, side, step))) for x in starts] for y in starts]
    assert differing_pixels(whole, np.vstack([np.hstack(row) for row in rows]), 8).sum() <= 4


@pytest.mark.parametrize(
    ("terrain", "around"), [("mountains", "mountains"), ("jungle", "sea"), ("mountains", "snow")]
)
def test_a_hex_changes_nothing_beyond_the_reach(terrain, around):
    old = Map.new(13, 13, terrain=around).with_terrain([Hex(7, 7)], "lake")
    samples, middle = Samples(0, 0, 300, 340, 4), old.layout.centre(Hex(7, 7))
    before, after = (
        pixels(image_of(snapshot_of(each, style="painted"), samples))
        for each in (old, old.with_terrain([Hex(7, 7)], terrain))
    )
    changed = np.argwhere(differing_pixels(before, after, 1))[:, ::-1] * samples.step
    assert len(changed) and np.abs(changed - middle).max() < PIECE_REACH


def test_three_times_the_size_scaled_down_matches():
    snapshot = every_terrain(4)
    small = image_of(snapshot, Samples(-100, -100, 300, 300, 2.5))
    large = image_of(snapshot, Samples(-300, -300, 900, 900, 2.5 / 3))
    # Sprites stand on whole pixels, so both are compared at a third of the smaller's size.
    differences = np.abs(
        np.subtract(*(pixels(each.scaled(100, 100, mode=SMOOTH)) for each in (small, large)))
    )
    assert differences.mean() < 3 and (differences > 30).mean() < 0.002


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_middle_of_a_hex_is_its_own_terrain(layout):
    hex_map = Map.new(16, 16, *layout)
    cells = np.random.default_rng(1).integers(len(hex_map.legend), size=(16, 16), dtype=np.uint8)
    snapshot = snapshot_of(replace(hex_map, terrain=ByteGrid(tuple(map(bytes, cells)))), style="painted")
    country = Country(snapshot, Samples.covering((0, 0, 1800, 1800), 2), 0.5)
    for chance in (0.05, 0.5, 0.95):
        assert (
            country.terrain.kinds_at(centres(snapshot), np.full(cells.size, chance)) == cells.ravel()
        ).all()
    is_land = country.land.take(country.coarse.cells_at(centres(snapshot))) > COAST_LEVEL
    assert is_land.tolist() == [not snapshot.is_water(at) for at in hex_map.hex_rect]


def test_trees_make_way_for_roads_and_names():
    forest, samples = Map.new(9, 7, terrain="dense-forest"), Samples(0, 0, 450, 400, 2)
    road = Path(kind="road", hexes=tuple(Hex(3, row) for row in range(1, 8)))
    cleared = replace(forest, paths=(road,), labels=(Label(at=Hex(7, 4), text="Mirkwood", size=24),))
    before, after = (
        pixels(image_of(snapshot_of(each, style="painted"), samples)) for each in (forest, cleared)
    )
    for at, dx, dy in ((Hex(3, 4), 8, 100), (Hex(7, 4), 24, 4)):
        x, y = (round(each / 2) for each in forest.layout.centre(at))
        spot = np.s_[y - dy : y + dy, x - dx : x + dx]
        assert after[spot].mean() > before[spot].mean() + 10


def test_an_own_terrain_is_painted_like_its_model_in_its_own_colour():
    red = Terrain(id="red-wood", like="forest", colour="#b06a5a")
    snapshot = snapshot_of(
        Map.new(3, 3, terrain=red.id), terrains=STOCK_TERRAINS | {red.id: red}, style="painted"
    )
    wood = pixels(image_of(snapshot, Samples(50, 50, 80, 80, 2)))
    assert wood[..., 0].mean() > 1.4 * wood[..., 1].mean() and wood[..., 0].std() > 12


@pytest.mark.parametrize(("terrain", "sign"), [("dense-forest", 1), ("grassland", -1)])
def test_numbers_are_pale_on_dark_paint_and_dark_on_pale(terrain, sign):
    hex_map = Map.new(3, 3, terrain=terrain)
    bare, numbered = (
        Picture(snapshot_of(hex_map, style="painted", hidden=hidden)).pixels for hidden in (("numbers",), ())
    )
    figures = differing_pixels(bare, numbered)
    assert sign * (numbered[figures].mean() - bare[figures].mean()) > 40


def test_a_cliffs_face_falls_on_its_low_side():
    plain, high, low = Map.new(3, 3, terrain="grassland"), Hex(2, 1), Hex(2, 2)
    cliff = replace(plain, cliffs=(Cliff(high=high, low=low, feet=200),))
    face = Picture(snapshot_of(cliff, style="painted")).added_to(Picture(snapshot_of(plain, style="painted")))
    hexes = [plain.layout.hex_at(*point) for point in face.tolist()]
    assert hexes.count(low) > 2 * hexes.count(high) and len(hexes) > 400


def test_the_land_reaches_a_sea_cliff():
    land = [Hex(column, row) for column in (3, 4, 5) for row in range(1, 13)]
    hex_map = Map.new(5, 12, terrain="sea").with_terrain(land, "grassland")
    shore = [(at, other) for at in land for other in hex_map.layout.neighbours(at) if other.column == 2]
    cliffs = tuple(Cliff(high=high, low=low) for high, low in shore if low in hex_map.hex_rect)
    snapshot = snapshot_of(replace(hex_map, cliffs=cliffs), style="painted")
    country = Country(snapshot, Samples.covering((0, 0, 600, 1300), 2), 0.5)
    behind = cliff_spans(cliffs, hex_map.layout).points(np.array([0.5]))[:, 0] + (10, 0)
    assert (country.land.take(country.coarse.cells_at(behind)) > COAST_LEVEL).all()


def test_a_file_that_names_no_style_is_still_an_atlas():
    text = dumps(Campaign(maps=(Map.new(2, 2),)))
    assert b"style" not in text and loads(text).campaign.maps[0].look.style == "atlas"


def test_far_out_each_hex_is_flat_colour():
    hex_map = Map.new(30, 30, terrain="forest")
    picture = Picture(snapshot_of(hex_map, style="painted"), 5)
    forest = style_of("painted").terrain_fill(STOCK_TERRAINS["forest"])
    assert picture.shows(hex_map.layout.centre(Hex(15, 15)), forest)


def test_the_stored_swatches_are_up_to_date():
    """HEXDESK_DOCS=1 stores them afresh."""
    sheet = QImage(SWATCH_PIXELS * len(STOCK_TERRAINS), SWATCH_PIXELS, QImage.Format.Format_RGB32)
    sheet.fill(QColor("white"))
    with QPainter(sheet) as painter:
        for index, id in enumerate(STOCK_TERRAINS):
            hex_map = Map.new(9, 9, terrain=id)
            if id in ("mountains", "volcano"):  # one peak shows better than part of a range
                hex_map = Map.new(9, 9, terrain="hills").with_terrain([SWATCH_HEX], id)
            rect = square(*hex_map.layout.centre(SWATCH_HEX), SWATCH_SIDE)
            step = SWATCH_SIDE / SWATCH_PIXELS
            samples = Samples(
                round(rect.x() / step), round(rect.y() / step), SWATCH_PIXELS, SWATCH_PIXELS, step
            )
            painter.drawImage(
                index * SWATCH_PIXELS, 0, image_of(snapshot_of(hex_map, style="painted"), samples)
            )
    if os.environ.get("HEXDESK_DOCS"):
        sheet.save(str(SHEET), quality=90)
    assert np.abs(pixels(sheet) - pixels(QImage(str(SHEET)))).mean() < 3
