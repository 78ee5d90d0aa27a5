"""Terrain, coasts and the page, in all four layouts."""

import numpy as np
import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPointF

from hexdesk.grid import Hex, Layout
from hexdesk.model.map import Map
from hexdesk.model.terrain import BLANK, STOCK, Terrain
from hexdesk.render.art import swatch, terrain_symbols
from hexdesk.render.lattice import on_border
from hexdesk.render.picture import page_rect, render_image
from hexdesk.render.shapes import outline_path, smooth_path
from hexdesk.render.style import inks_of
from tests.render.pictures import LAYOUTS, Picture, pixels, rich_world, sheet_of, unlike

PAINTS = {name: Terrain(id=name, colour=colour) for name, colour in (("red", "#c04040"), ("blue", "#4040c0"))}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("hex_pixels", [8, 12, 40])
def test_every_hex_is_where_the_formula_puts_it(layout, hex_pixels):
    world = replace(Map.new(100, 4, *layout), origin=Hex(-7, -3))
    marked = {at for at in world.frame if (at.column * 7 + at.row * 3) % 5 == 0}
    world = world.painted(world.frame, "blue").painted(marked, "red")
    picture = Picture(sheet_of(world, terrains=STOCK | PAINTS), hex_pixels)
    for at in world.frame:
        red, _, blue = picture.at(world.layout.centre(at))
        assert (red > blue) == (at in marked), at


@pytest.mark.parametrize("layout", LAYOUTS)
def test_nothing_is_clipped_and_nothing_spills(layout):
    world = Map.new(5, 4, *layout, terrain="sea")
    picture = Picture(sheet_of(world, style="print", hidden=("numbers",)))
    shallows = inks_of("print").shallows
    for at in world.frame:
        centre = np.array(world.layout.centre(at))
        for corner in world.layout.outline(at):
            assert picture.shows(centre + 0.9 * (corner - centre), shallows, 3)
        for other in world.layout.neighbours(at):
            beyond = centre + 0.54 * (world.layout.centre(other) - centre)
            assert other in world.frame or picture.shows(beyond, "white", 3)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_coast_leaves_every_centre_on_its_own_side(layout):
    world = Map.new(9, 9, *layout).painted(Map.new(9, 9, *layout).frame, "red")
    wet = {at for at in world.frame if hash((at.column, at.row, 3)) % 2}
    picture = Picture(sheet_of(world.painted(wet, "sea"), terrains=STOCK | PAINTS), 40)
    for at in world.frame:
        red, _, blue = picture.at(world.layout.centre(at))
        assert (blue > red) == (at in wet)


def test_growing_a_map_changes_no_symbol():
    small = Map.new(6, 6, terrain="forest")
    grown = replace(Map.new(9, 9, terrain="forest"), origin=Hex(-2, -2))
    part = small.frame
    assert not unlike(Picture(sheet_of(small), 50).pixels, Picture(sheet_of(grown), 50, part).pixels).any()


def test_a_forest_is_not_wallpaper():
    world = Map.new(1, 12, terrain="forest")
    picture = Picture(sheet_of(world, style="print", hidden=("numbers",)))
    x, y = np.array(world.layout.centre(Hex(1, 1))) - picture.corner
    hexes = [picture.pixels[round(y) + n * 100 - 45 :][:90, round(x) - 45 :][:, :90] for n in range(12)]
    assert len({round(tile.mean()) for tile in hexes}) >= 3


def test_every_stock_terrain_has_variants_and_a_custom_one_borrows_them(tmp_path):
    inks = inks_of("atlas")
    assert all(len(terrain_symbols(STOCK[id], tmp_path, inks)) >= 4 for id in STOCK if id != BLANK)
    custom = Terrain(id="fungus", like="forest", colour="#a070b0")
    assert terrain_symbols(custom, tmp_path, inks) == terrain_symbols(STOCK["forest"], tmp_path, inks)
    assert swatch(custom, 64, tmp_path).pixelColor(5, 32).name() == "#a070b0"


def test_the_print_style_has_no_colour():
    sheet = sheet_of(rich_world(1), style="print", legend=True, compass=True, scale_bar=True, title="Vale")
    for hex_pixels in (6, 40):
        assert np.ptp(Picture(sheet, hex_pixels).pixels, axis=2).max() <= 1


@pytest.mark.parametrize(
    "layer", ["terrain", "grid", "numbers", "rivers", "cliffs", "paths", "regions", "sites", "labels"]
)
def test_a_layer_can_be_hidden(layer):
    world = rich_world(2, columns=10, rows=8)
    shown, hidden = (Picture(sheet_of(world, hidden=layers), 56) for layers in ((), (layer,)))
    assert unlike(shown.pixels, hidden.pixels, 12).sum() > 100


def test_with_every_layer_hidden_a_map_is_blank():
    layers = ("terrain", "grid", "numbers", "rivers", "cliffs", "paths", "regions", "sites", "labels")
    world = rich_world(2, columns=10, rows=8)
    blank = replace(Map.new(10, 8), origin=world.origin)
    assert not len(
        Picture(sheet_of(world, hidden=layers), 56).added_to(Picture(sheet_of(blank, hidden=layers), 56))
    )


@pytest.mark.parametrize("size", [(1, 1), (1, 40), (40, 1)])
@pytest.mark.parametrize("hex_pixels", [0.3, 5, 30])
def test_odd_shapes_of_map(size, hex_pixels):
    sheet = sheet_of(Map.new(*size, terrain="lake"), title="Pond", legend=True, scale_bar=True, compass=True)
    image = render_image(sheet, hex_pixels)
    assert image.width() == np.ceil(page_rect(sheet).width() * hex_pixels / 100)
    assert pixels(image).min() < 240


@pytest.mark.parametrize("layout", LAYOUTS)
def test_an_outline_holds_its_hexes_and_not_its_hole(layout):
    layout = Layout.of(*layout)
    ring = {*layout.neighbours(Hex(-1, 0)), Hex(4, 4)}
    path = outline_path(layout, ring)
    assert {at for at in layout.disc(Hex(0, 0), 8) if path.contains(QPointF(*layout.centre(at)))} == ring
    assert outline_path(layout, []).isEmpty() and smooth_path([]).isEmpty()


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_border_is_where_a_neighbour_differs(layout):
    frame = replace(Map.new(9, 8, *layout), origin=Hex(-3, 2)).frame
    mask = np.random.default_rng(1).random((8, 9)) < 0.15

    def differs(at):
        around = (other for other in frame.layout.neighbours(at) if other in frame)
        return any(mask[frame.cell(other)] != mask[frame.cell(at)] for other in around)

    assert on_border(frame, mask).ravel().tolist() == [differs(at) for at in frame]
