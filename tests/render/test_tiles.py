"""Terrains with tiles of the GM's own."""

import pytest
from msgspec.structs import replace
from PIL import Image, ImageDraw

from hexdesk.grid import Hex
from hexdesk.model.map import Map
from hexdesk.model.terrain import STOCK_TERRAINS
from hexdesk.render.core.hex_arrays import corner_offsets
from tests.render.pictures import LAYOUTS, Picture, snapshot_of

RED, BLUE, PINK = "#e00000", "#0000e0", "#e000e0"
SHAPES = {  # an image's size, and the outline of its art
    "square": ((64, 64), [(0, 0), (64, 0), (64, 64), (0, 64)]),
    "flat, with a margin": ((210, 210), [(5, 105), (55, 18), (155, 18), (205, 105), (155, 192), (55, 192)]),
    "pointy, with a peak": ((120, 200), [(60, 0), (120, 95), (120, 165), (60, 200), (0, 165), (0, 95)]),
}


def write_tile(file, colour, shape="square"):
    size, outline = SHAPES[shape]
    image = Image.new("RGBA", size)
    ImageDraw.Draw(image).polygon(outline, colour)
    file.parent.mkdir(parents=True, exist_ok=True)
    image.save(file)
    return file.name


def picture_of(hex_map, folder, style="atlas", **tiles):
    terrains = STOCK_TERRAINS | {id: replace(STOCK_TERRAINS[id], tiles=names) for id, names in tiles.items()}
    return Picture(snapshot_of(hex_map, folder, terrains, style=style, hidden=("grid", "numbers")), 60)


def near_corners(layout, at):
    return layout.centre(at) + 0.88 * corner_offsets(layout) * layout.unit


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("layout", LAYOUTS[::2])
def test_a_tile_of_any_shape_fills_its_hex_and_no_more(tmp_path, layout, shape):
    at = Hex(2, 2)
    hex_map = Map.new(3, 3, *layout, terrain="plains").with_terrain([at], "forest")
    picture = picture_of(hex_map, tmp_path, forest=(write_tile(tmp_path / "a.png", RED, shape),))
    for other in hex_map.hex_rect:
        assert {picture.shows(point, RED, 30) for point in near_corners(hex_map.layout, other)} == {
            other == at
        }


@pytest.mark.parametrize("style", ["painted", "atlas", "parchment", "print"])
def test_a_coast_cuts_no_tile(tmp_path, style):
    island, pond = Hex(2, 2), Hex(5, 2)
    hex_map = Map.new(7, 3, terrain="sea").with_terrain([island], "forest")
    hex_map = hex_map.with_terrain(hex_map.layout.disc(pond, 1), "plains").with_terrain([pond], "lake")
    forest, lake = (
        (write_tile(tmp_path / name, colour),) for name, colour in (("a.png", RED), ("b.png", BLUE))
    )
    picture = picture_of(hex_map, tmp_path, style, forest=forest, lake=lake)
    for at, colour in ((island, RED), (pond, BLUE)):
        assert all(picture.shows(point, colour, 50) for point in near_corners(hex_map.layout, at))


def test_each_hex_keeps_its_own_variant_and_a_missing_one_is_passed_over(tmp_path):
    names = ("gone.png", *(write_tile(tmp_path / f"{each[1:]}.png", each) for each in (RED, BLUE, PINK)))
    forest = Map.new(6, 5, terrain="forest")

    def variants(hex_map):
        picture = picture_of(hex_map, tmp_path, forest=names)
        centres = [hex_map.layout.centre(at) for at in hex_map.hex_rect]
        return [next((c for c in (RED, BLUE, PINK) if picture.shows(xy, c, 30)), None) for xy in centres]

    assert set(variants(forest)) == {RED, BLUE, PINK}
    assert variants(forest.with_terrain([Hex(1, 1)], "plains"))[1:] == variants(forest)[1:]
