"""Rivers, paths, cliffs and crossings are drawn where the rules have them."""

import numpy as np
import pytest
import shapely
from msgspec.structs import replace
from scipy import ndimage

from hexdesk.grid import Hex, Spot
from hexdesk.model.features import Cliff, Crossing, Path, River
from hexdesk.model.map import Map
from hexdesk.model.rivers import courses
from hexdesk.render.paths import path_spans
from hexdesk.render.rivers import river_spans
from hexdesk.render.style import inks_of
from tests.render.pictures import LAYOUTS, Picture, sheet_of

STEPS = np.linspace(0, 1, 21)


def along_sides(world, start, end, **fields):
    layout = world.layout
    nodes = layout.corner_line(layout.corner(start, 0), layout.corner(end, 0))
    return River(points=tuple(map(layout.spot, nodes)), **fields)


def through_centres(world, start, end, **fields):
    return River(points=tuple(map(Spot, world.layout.line(start, end))), **fields)


def as_geometry(spans):
    return shapely.MultiLineString(list(spans.points(STEPS)))


def added_pixels(world, **records):
    look = {"hidden": ("grid", "numbers")}
    return Picture(sheet_of(replace(world, **records), **look)).added_to(Picture(sheet_of(world, **look)))


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("draw", [along_sides, through_centres])
@pytest.mark.parametrize("bank", ["left", "right"])
def test_a_river_runs_between_the_hexes_that_it_parts(layout, draw, bank):
    world = Map.new(14, 14, *layout)
    world = replace(world, rivers=(draw(world, Hex(3, 3), Hex(11, 9), bank=bank),))
    river = as_geometry(river_spans(world.rivers, world.frame))
    for left, right in courses(world)[0].sides[2:-2]:
        assert river.intersects(shapely.LineString([world.layout.centre(left), world.layout.centre(right)]))


def test_a_river_widens_downstream_and_below_a_confluence():
    world = Map.new(20, 20)
    main, tributary = (
        through_centres(world, Hex(9, 4), Hex(9, 15)),
        through_centres(world, Hex(3, 5), Hex(9, 8)),
    )
    alone = river_spans((main,), world.frame)["lower"]
    fed = river_spans((main, tributary), world.frame)["lower"][: len(alone)]
    assert (np.diff(alone) > 0).all()
    assert (fed[:3] == alone[:3]).all() and (fed[4:] > alone[4:]).all()


def test_rivers_that_feed_each_other_still_have_a_width():
    world = Map.new(9, 9)
    there, back = through_centres(world, Hex(3, 3), Hex(3, 6)), through_centres(world, Hex(3, 6), Hex(3, 3))
    assert 0 < river_spans((there, back), world.frame)["lower"].max() <= 16


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_line_that_ends_on_another_meets_its_curve(layout):
    world = Map.new(14, 14, *layout)
    bend = Hex(7, 7)
    a, _, b, _, c, _ = world.layout.neighbours(bend)
    through, branch = (a, bend, b), (c, bend)
    paths = path_spans((Path(hexes=through), Path(hexes=branch)), world.layout)
    rivers = river_spans(tuple(River(points=tuple(map(Spot, run))) for run in (through, branch)), world.frame)
    for spans in (paths, rivers):
        assert as_geometry(spans.select(np.arange(3))).distance(shapely.Point(spans.curves[-1, 2])) < 0.01


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("draw", [along_sides, through_centres])
def test_a_river_that_ends_beside_a_lake_runs_into_it(layout, draw):
    world = Map.new(9, 9, *layout, terrain="desert")
    river = draw(world, Hex(3, 3), Hex(5, 5))
    last, before = (np.array(world.layout.position(world.layout.node(river.points[n]))) for n in (-1, -2))
    lake = world.layout.hex_at(*(2 * last - before) * 0.9 + 0.1 * last)
    picture = Picture(
        sheet_of(replace(world.painted([lake], "lake"), rivers=(river,)), hidden=("grid", "numbers"))
    )

    waters, _ = ndimage.label(picture.pixels[..., 2] > 185 + np.clip(picture.pixels[..., 0] - 185, 0, None))
    mouth = river_spans((river,), world.frame).curves[-1, 0]
    (x, y), (lake_x, lake_y) = (
        (point - picture.corner).astype(int) for point in (mouth, world.layout.centre(lake))
    )
    assert waters[y, x] == waters[lake_y, lake_x] != 0


def test_rapids_are_white():
    world = Map.new(9, 9, terrain="forest")
    whites = [
        (Picture(sheet_of(replace(world, rivers=(river,)))).pixels.min(2) > 238).sum()
        for river in (along_sides(world, Hex(2, 2), Hex(8, 7), rapid=rapid) for rapid in (False, True))
    ]
    assert whites[1] > whites[0] + 1500


@pytest.mark.parametrize("layout", LAYOUTS)
def test_hachures_are_on_the_low_side(layout):
    world, high = Map.new(5, 5, *layout), Hex(3, 3)
    for low in world.layout.neighbours(high):
        ink = added_pixels(world, cliffs=(Cliff(high=high, low=low),))
        assert world.layout.hex_at(*ink.mean(0)) == low


@pytest.mark.parametrize("kind", ["bridge", "ford", "ferry"])
@pytest.mark.parametrize("draw", [along_sides, through_centres])
def test_a_crossing_is_on_both_its_river_and_its_road(kind, draw):
    world = Map.new(9, 9)
    world = replace(world, rivers=(draw(world, Hex(2, 3), Hex(8, 6)),))
    sides = courses(world)[0].sides
    left, right = sides[len(sides) // 2]
    onward = world.layout.neighbour(left, world.layout.direction(right, left))
    world = replace(world, paths=(Path(hexes=(right, left, onward)),))
    middle = shapely.Point(
        added_pixels(world, crossings=(Crossing(kind=kind, between=(left, right)),)).mean(0)
    )
    assert as_geometry(river_spans(world.rivers, world.frame)).distance(middle) < 4
    assert as_geometry(path_spans(world.paths, world.layout)).distance(middle) < 4


def test_a_road_is_unbroken_and_a_trail_is_dashed():
    world = Map.new(3, 6)
    hexes = tuple(world.layout.line(Hex(2, 1), Hex(2, 6)))
    (x, top), (_, bottom) = world.layout.centre(hexes[0]), world.layout.centre(hexes[-1])
    inks = inks_of("atlas")
    for kind, colour, least, most in (("road", inks.road, 0.99, 1), ("trail", inks.casing, 0.4, 0.7)):
        picture = Picture(
            sheet_of(replace(world, paths=(Path(kind=kind, hexes=hexes),)), hidden=("numbers",))
        )
        assert least <= np.mean([picture.shows((x, y), colour) for y in np.arange(top, bottom)]) <= most
