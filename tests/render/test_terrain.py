"""Terrain, coasts and the page, in all four layouts."""

import numpy as np
import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPointF

from hexdesk.grid import Hex, Layout
from hexdesk.model.map import Map
from hexdesk.model.terrain import BLANK, STOCK_TERRAINS, Terrain
from hexdesk.render.core.hex_arrays import on_border
from hexdesk.render.core.shapes import outline_path, smooth_path
from hexdesk.render.core.style import style_of
from hexdesk.render.core.symbols import swatch, terrain_symbols
from hexdesk.render.paint_map import page_rect
from tests.render.pictures import (
    LAYOUTS,
    Picture,
    crowded_map,
    differing_pixels,
    pixels,
    render_image,
    snapshot_of,
)

PAINTS = {name: Terrain(id=name, colour=colour) for name, colour in (("red", "#c04040"), ("blue", "#4040c0"))}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("hex_pixels", [8, 12, 40])
def test_every_hex_is_where_the_formula_puts_it(layout, hex_pixels):
    hex_map = replace(Map.new(100, 4, *layout), origin=Hex(-7, -3))
    marked = {at for at in hex_map.hex_rect if (at.column * 7 + at.row * 3) % 5 == 0}
    hex_map = hex_map.with_terrain(hex_map.hex_rect, "blue").with_terrain(marked, "red")
    picture = Picture(snapshot_of(hex_map, terrains=STOCK_TERRAINS | PAINTS), hex_pixels)
    for at in hex_map.hex_rect:
        red, _, blue = picture.at(hex_map.layout.centre(at))
        assert (red > blue) == (at in marked), at


@pytest.mark.parametrize("layout", LAYOUTS)
def test_nothing_is_clipped_and_nothing_spills(layout):
    hex_map = Map.new(5, 4, *layout, terrain="sea")
    picture = Picture(snapshot_of(hex_map, hidden=("numbers",)))
    sea, paper = STOCK_TERRAINS["sea"].colour, style_of("atlas").paper
    for at in hex_map.hex_rect:
        centre = np.array(hex_map.layout.centre(at))
        for corner in hex_map.layout.outline(at):
            assert picture.shows(centre + 0.9 * (corner - centre), sea)
        for other in hex_map.layout.neighbours(at):
            beyond = centre + 0.54 * (hex_map.layout.centre(other) - centre)
            assert other in hex_map.hex_rect or picture.shows(beyond, paper)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_coast_leaves_every_centre_on_its_own_side(layout):
    hex_map = Map.new(9, 9, *layout).with_terrain(Map.new(9, 9, *layout).hex_rect, "red")
    wet = {at for at in hex_map.hex_rect if hash((at.column, at.row, 3)) % 2}
    picture = Picture(snapshot_of(hex_map.with_terrain(wet, "sea"), terrains=STOCK_TERRAINS | PAINTS), 40)
    for at in hex_map.hex_rect:
        red, _, blue = picture.at(hex_map.layout.centre(at))
        assert (blue > red) == (at in wet)


def test_growing_a_map_changes_no_symbol():
    small = Map.new(6, 6, terrain="forest")
    grown = replace(Map.new(9, 9, terrain="forest"), origin=Hex(-2, -2))
    part = small.hex_rect
    assert not differing_pixels(
        Picture(snapshot_of(small), 50).pixels, Picture(snapshot_of(grown), 50, part).pixels
    ).any()


def test_a_forest_is_not_wallpaper():
    hex_map = Map.new(1, 12, terrain="forest")
    picture = Picture(snapshot_of(hex_map, style="print", hidden=("numbers",)))
    x, y = np.array(hex_map.layout.centre(Hex(1, 1))) - picture.corner
    hexes = [picture.pixels[round(y) + n * 100 - 45 :][:90, round(x) - 45 :][:, :90] for n in range(12)]
    assert len({round(tile.mean()) for tile in hexes}) >= 3


def test_every_stock_terrain_has_variants_and_a_custom_one_borrows_them(tmp_path):
    style = style_of("atlas")
    assert all(
        len(terrain_symbols(STOCK_TERRAINS[id], tmp_path, style)) >= 4 for id in STOCK_TERRAINS if id != BLANK
    )
    custom = Terrain(id="fungus", like="forest", colour="#a070b0")
    assert terrain_symbols(custom, tmp_path, style) == terrain_symbols(
        STOCK_TERRAINS["forest"], tmp_path, style
    )
    assert swatch(custom, 64, tmp_path, "atlas").pixelColor(5, 32).name() == "#a070b0"


def test_the_print_style_has_no_colour():
    snapshot = snapshot_of(
        crowded_map(1), style="print", legend=True, compass=True, scale_bar=True, title="Vale"
    )
    for hex_pixels in (6, 40):
        assert np.ptp(Picture(snapshot, hex_pixels).pixels, axis=2).max() <= 1


@pytest.mark.parametrize(
    "layer", ["terrain", "grid", "numbers", "rivers", "cliffs", "paths", "regions", "sites", "labels"]
)
def test_a_layer_can_be_hidden(layer):
    hex_map = crowded_map(2, columns=10, rows=8)
    shown, hidden = (Picture(snapshot_of(hex_map, hidden=layers), 56) for layers in ((), (layer,)))
    assert differing_pixels(shown.pixels, hidden.pixels, 12).sum() > 100


def test_with_every_layer_hidden_a_map_is_blank():
    layers = ("terrain", "grid", "numbers", "rivers", "cliffs", "paths", "regions", "sites", "labels")
    hex_map = crowded_map(2, columns=10, rows=8)
    blank = replace(Map.new(10, 8), origin=hex_map.origin)
    assert not len(
        Picture(snapshot_of(hex_map, hidden=layers), 56).added_to(
            Picture(snapshot_of(blank, hidden=layers), 56)
        )
    )


@pytest.mark.parametrize("size", [(1, 1), (1, 40), (40, 1)])
@pytest.mark.parametrize("hex_pixels", [0.3, 5, 30])
def test_odd_shapes_of_map(size, hex_pixels):
    snapshot = snapshot_of(
        Map.new(*size, terrain="lake"), title="Pond", legend=True, scale_bar=True, compass=True
    )
    image = render_image(snapshot, hex_pixels)
    assert image.width() == np.ceil(page_rect(snapshot).width() * hex_pixels / 100)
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
    hex_rect = replace(Map.new(9, 8, *layout), origin=Hex(-3, 2)).hex_rect
    mask = np.random.default_rng(1).random((8, 9)) < 0.15

    def differs(at):
        around = (other for other in hex_rect.layout.neighbours(at) if other in hex_rect)
        return any(mask[hex_rect.cell(other)] != mask[hex_rect.cell(at)] for other in around)

    assert on_border(hex_rect, mask).ravel().tolist() == [differs(at) for at in hex_rect]
