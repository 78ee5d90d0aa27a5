"""Rivers, paths, cliffs and crossings are drawn where the rules have them."""

import numpy as np
import pytest
import shapely
from msgspec.structs import replace
from scipy import ndimage

from hexdesk.editing.hit_testing import things_at
from hexdesk.grid import GridPoint, Hex
from hexdesk.model.features import Cliff, Crossing, Path, River
from hexdesk.model.map import Map
from hexdesk.model.river_sides import rivers_on_sides
from hexdesk.render.core.style import style_of
from hexdesk.render.lines.paths import path_spans
from hexdesk.render.lines.rivers import river_spans
from tests.render.pictures import LAYOUTS, Picture, snapshot_of

STEPS = np.linspace(0, 1, 21)


def along_sides(hex_map, start, end, **fields):
    layout = hex_map.layout
    nodes = layout.corner_line(layout.corner(start, 0), layout.corner(end, 0))
    return River(points=tuple(map(layout.grid_point, nodes)), **fields)


def through_centres(hex_map, start, end, **fields):
    return River(points=tuple(map(GridPoint, hex_map.layout.line(start, end))), **fields)


def as_geometry(spans):
    return shapely.MultiLineString(list(spans.points(STEPS)))


def added_pixels(hex_map, **records):
    look = {"hidden": ("grid", "numbers")}
    return Picture(snapshot_of(replace(hex_map, **records), **look)).added_to(
        Picture(snapshot_of(hex_map, **look))
    )


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("draw", [along_sides, through_centres])
@pytest.mark.parametrize("bank", ["left", "right"])
def test_a_river_runs_between_the_hexes_that_it_parts(layout, draw, bank):
    hex_map = Map.new(14, 14, *layout)
    hex_map = replace(hex_map, rivers=(draw(hex_map, Hex(3, 3), Hex(11, 9), bank=bank),))
    river = as_geometry(river_spans(hex_map.rivers, hex_map.hex_rect))
    for left, right in rivers_on_sides(hex_map)[0].sides[2:-2]:
        assert river.intersects(
            shapely.LineString([hex_map.layout.centre(left), hex_map.layout.centre(right)])
        )


def test_a_river_widens_downstream_and_below_a_confluence():
    hex_map = Map.new(20, 20)
    main, tributary = (
        through_centres(hex_map, Hex(9, 4), Hex(9, 15)),
        through_centres(hex_map, Hex(3, 5), Hex(9, 8)),
    )
    alone = river_spans((main,), hex_map.hex_rect)["lower"]
    fed = river_spans((main, tributary), hex_map.hex_rect)["lower"][: len(alone)]
    assert (np.diff(alone) > 0).all()
    assert (fed[:3] == alone[:3]).all() and (fed[4:] > alone[4:]).all()


def test_rivers_that_feed_each_other_still_have_a_width():
    hex_map = Map.new(9, 9)
    there, back = (
        through_centres(hex_map, Hex(3, 3), Hex(3, 6)),
        through_centres(hex_map, Hex(3, 6), Hex(3, 3)),
    )
    assert 0 < river_spans((there, back), hex_map.hex_rect)["lower"].max() <= 16


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_line_that_ends_on_another_meets_its_curve(layout):
    hex_map = Map.new(14, 14, *layout)
    bend = Hex(7, 7)
    a, _, b, _, c, _ = hex_map.layout.neighbours(bend)
    through, branch = (a, bend, b), (c, bend)
    paths = path_spans((Path(hexes=through), Path(hexes=branch)), hex_map.layout)
    rivers = river_spans(
        tuple(River(points=tuple(map(GridPoint, run))) for run in (through, branch)), hex_map.hex_rect
    )
    for spans in (paths, rivers):
        assert as_geometry(spans.select(np.arange(3))).distance(shapely.Point(spans.curves[-1, 2])) < 0.01


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("draw", [along_sides, through_centres])
def test_a_river_that_ends_beside_a_lake_runs_into_it(layout, draw):
    hex_map = Map.new(9, 9, *layout, terrain="desert")
    river = draw(hex_map, Hex(3, 3), Hex(5, 5))
    last, before = (np.array(hex_map.layout.position(hex_map.layout.node(river.points[n]))) for n in (-1, -2))
    lake = hex_map.layout.hex_at(*(2 * last - before) * 0.9 + 0.1 * last)
    picture = Picture(
        snapshot_of(
            replace(hex_map.with_terrain([lake], "lake"), rivers=(river,)), hidden=("grid", "numbers")
        )
    )

    waters, _ = ndimage.label(picture.pixels[..., 2] > 185 + np.clip(picture.pixels[..., 0] - 185, 0, None))
    mouth = river_spans((river,), hex_map.hex_rect).curves[-1, 0]
    (x, y), (lake_x, lake_y) = (
        (point - picture.corner).astype(int) for point in (mouth, hex_map.layout.centre(lake))
    )
    assert waters[y, x] == waters[lake_y, lake_x] != 0


def test_rapids_are_white():
    hex_map = Map.new(9, 9, terrain="forest")
    whites = [
        (Picture(snapshot_of(replace(hex_map, rivers=(river,)))).pixels.min(2) > 238).sum()
        for river in (along_sides(hex_map, Hex(2, 2), Hex(8, 7), rapid=rapid) for rapid in (False, True))
    ]
    assert whites[1] > whites[0] + 1500


@pytest.mark.parametrize("layout", LAYOUTS)
def test_hachures_are_on_the_low_side(layout):
    hex_map, high = Map.new(5, 5, *layout), Hex(3, 3)
    for low in hex_map.layout.neighbours(high):
        ink = added_pixels(hex_map, cliffs=(Cliff(high=high, low=low),))
        assert hex_map.layout.hex_at(*ink.mean(0)) == low


@pytest.mark.parametrize("kind", ["bridge", "ford", "ferry"])
@pytest.mark.parametrize("draw", [along_sides, through_centres])
def test_a_crossing_is_on_both_its_river_and_its_road(kind, draw):
    hex_map = Map.new(9, 9)
    hex_map = replace(hex_map, rivers=(draw(hex_map, Hex(2, 3), Hex(8, 6)),))
    sides = rivers_on_sides(hex_map)[0].sides
    left, right = sides[len(sides) // 2]
    onward = hex_map.layout.neighbour(left, hex_map.layout.direction(right, left))
    hex_map = replace(hex_map, paths=(Path(hexes=(right, left, onward)),))
    middle = shapely.Point(
        added_pixels(hex_map, crossings=(Crossing(kind=kind, between=(left, right)),)).mean(0)
    )
    assert as_geometry(river_spans(hex_map.rivers, hex_map.hex_rect)).distance(middle) < 4
    assert as_geometry(path_spans(hex_map.paths, hex_map.layout)).distance(middle) < 4


def test_a_road_is_unbroken_and_a_trail_is_dashed():
    hex_map = Map.new(3, 6)
    hexes = tuple(hex_map.layout.line(Hex(2, 1), Hex(2, 6)))
    course = path_spans((Path(hexes=hexes),), hex_map.layout).points(np.linspace(0, 1, 97)).reshape(-1, 2)
    style = style_of("atlas")
    for kind, colour, least, most in (("road", style.road, 0.99, 1), ("trail", style.casing, 0.4, 0.7)):
        picture = Picture(
            snapshot_of(replace(hex_map, paths=(Path(kind=kind, hexes=hexes),)), hidden=("numbers",))
        )
        assert least <= np.mean([picture.shows(point, colour) for point in course]) <= most


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_road_wanders_within_its_hexes_and_a_click_on_it_finds_it(layout):
    hex_map = Map.new(12, 12, *layout)
    grid = hex_map.layout
    road = Path(hexes=(*grid.line(Hex(1, 1), Hex(1, 9)), *grid.line(Hex(1, 9), Hex(12, 3))[1:]))
    hex_map = replace(hex_map, paths=(road,))
    points = path_spans(hex_map.paths, grid).points(STEPS).reshape(-1, 2).tolist()
    assert {grid.hex_at(*point) for point in points} == set(road.hexes)
    assert all(road in things_at(hex_map, point, 25) for point in points)
    straight = shapely.LineString(map(grid.centre, road.hexes))
    assert np.mean(shapely.distance(straight, shapely.points(points))) > 3


def test_a_river_tapers_from_its_spring_and_its_rapids_stay_between_its_banks():
    hex_map = Map.new(5, 12)
    calm = through_centres(hex_map, Hex(3, 3), Hex(3, 11))
    assert river_spans((calm,), hex_map.hex_rect)["upper"][0] < 1
    land, river, rapids = (
        Picture(snapshot_of(replace(hex_map, rivers=rivers)))
        for rivers in ((), (calm,), (replace(calm, rapid=True),))
    )
    foam = rapids.added_to(river)
    assert len(foam) > 500
    assert shapely.distance(shapely.MultiPoint(river.added_to(land)), shapely.points(foam[::20])).max() < 2.5
