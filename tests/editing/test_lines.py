from itertools import pairwise

import pytest
from msgspec.structs import replace

from hexdesk.editing.crossings import with_crossings
from hexdesk.editing.lines import nodes_of, redraw_line, split, turned
from hexdesk.editing.things import added, changed, removed
from hexdesk.editing.tracing import pulled, snap, straight_run, touches_map
from hexdesk.errors import Refused
from hexdesk.grid import Hex, Spot
from hexdesk.model.features import Crossing, Path
from hexdesk.model.rivers import river_sides
from tests.editing.drawing import (
    CENTRE_RIVER,
    CLIFF,
    LAYOUTS,
    RAPIDS,
    RIVER,
    ROAD,
    TRAIL,
    crossings,
    draw,
    grassland,
    hexes,
)

ACROSS_ROW_4 = ("1,4:sw", "9,4:se")  # runs between 5,4 and 5,5
DOWN_COLUMN_5 = ("5,2", "5,7")


def test_backing_up_takes_a_line_back():
    assert draw(grassland(), ROAD, "2,1", "2,8", "2,3").paths[0].hexes == hexes("2,1 2,2 2,3")
    assert not draw(grassland(), ROAD, "2,1", "2,2", "2,1").paths


def test_a_road_can_close_a_ring_and_a_river_cannot():
    ring = ("3,2", "4,2", "4,3", "3,4", "2,3", "2,2", "3,2")
    assert len(draw(grassland(), ROAD, *ring).paths[0].hexes) == 7
    assert not draw(grassland(), CENTRE_RIVER, *ring).rivers


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("centres", [True, False])
def test_a_line_along_any_edge_stays_on_the_map(layout, centres):
    frame = grassland(9, 8, *layout).frame
    far = [
        snap(frame, x, y, centres)
        for x, y in ((-99, -99), (9999, -99), (9999, 9999), (-99, 9999), (-99, -99))
    ]
    for start, end in pairwise(far):
        run = straight_run(frame, start, end)
        assert (run[0], run[-1]) == (start, end)
        assert all(touches_map(frame, node) for node in run)
        assert all(len(straight_run(frame, a, b)) == 2 for a, b in pairwise(run))


def test_drawing_from_either_end_extends_a_like_line():
    world = draw(draw(draw(grassland(), ROAD, "2,3", "2,4"), ROAD, "2,4", "2,5"), ROAD, "2,3", "2,2")
    assert [path.hexes for path in world.paths] == [hexes("2,2 2,3 2,4 2,5")]
    assert [path.kind for path in draw(world, TRAIL, "2,5", "2,6").paths] == ["road", "trail"]


@pytest.mark.parametrize("visibility", ["hidden", "secret"])
def test_a_trail_drawn_on_from_a_concealed_one_is_concealed(visibility):
    world = draw(draw(grassland(), replace(TRAIL, visibility=visibility), "2,3", "2,4"), TRAIL, "2,4", "2,5")
    assert [(path.visibility, path.hexes) for path in world.paths] == [(visibility, hexes("2,3 2,4 2,5"))]


def test_a_river_stops_where_it_meets_another():
    world = draw(draw(grassland(), CENTRE_RIVER, "1,5", "11,5"), CENTRE_RIVER, "5,1", "5,9", "5,10")
    assert tuple(point.hex for point in world.rivers[1].points) == hexes("5,1 5,2 5,3 5,4 5,5")


def test_drawing_rapids_along_a_river_changes_that_stretch():
    world = draw(grassland(), CENTRE_RIVER, "5,1", "5,9")
    world = draw(world, replace(CENTRE_RIVER, rapid=True), "5,6", "5,4")
    found = {(r.points[0].hex.row, r.points[-1].hex.row, r.rapid) for r in world.rivers}
    assert found == {(1, 4, False), (4, 6, True), (6, 9, False)}


def test_reversing_a_river_through_centres_leaves_its_water_where_it_was():
    world = draw(grassland(), CENTRE_RIVER, "2,2", "5,5", "5,8")
    after, river = turned(world, world.rivers[0])
    assert river.points == world.rivers[0].points[::-1]
    assert river_sides(after).keys() == river_sides(world).keys()


def test_a_run_of_cliffs_is_one_line():
    world = draw(draw(grassland(), CLIFF, *ACROSS_ROW_4), CLIFF, "2,8:w", "2,8:sw")
    run = world.cliffs[:-1]
    assert (Hex(5, 4), Hex(5, 5)) in [(cliff.high, cliff.low) for cliff in run]
    taller = changed(world, run[3], replace(run[3], feet=80)).world
    assert [cliff.feet for cliff in taller.cliffs] == [80] * len(run) + [30]
    flipped = turned(world, run[5]).world
    assert {(c.low, c.high) for c in flipped.cliffs[:-1]} == {(c.high, c.low) for c in run}
    assert removed(world, run[2]).cliffs == world.cliffs[-1:]


def test_a_ring_of_cliffs_is_one_line_and_a_side_holds_one_cliff():
    corners = [f"4,4:{point}" for point in ("e", "ne", "nw", "w", "sw", "se", "e")]
    world = draw(grassland(), CLIFF, *corners)
    assert [cliff.high for cliff in world.cliffs] == [Hex(4, 4)] * 6
    assert len(nodes_of(world, world.cliffs[2])) == 7
    assert [c.low for c in draw(world, CLIFF, *reversed(corners)).cliffs] == [Hex(4, 4)] * 6


@pytest.mark.parametrize(
    ("path", "barrier", "kind"),
    [(ROAD, RIVER, "bridge"), (TRAIL, RIVER, "ford"), (TRAIL, RAPIDS, "bridge"), (ROAD, CLIFF, "stairs")],
)
def test_a_crossing_comes_in_either_order_and_goes_with_either_line(path, barrier, kind):
    one = draw(draw(grassland(), barrier, *ACROSS_ROW_4), path, *DOWN_COLUMN_5)
    other = draw(draw(grassland(), path, *DOWN_COLUMN_5), barrier, *ACROSS_ROW_4)
    assert crossings(one) == crossings(other) == [(kind, "5,4", "5,5")]
    assert not removed(one, one.paths[0]).crossings
    assert not removed(one, (one.rivers or one.cliffs)[0]).crossings


@pytest.fixture
def bridged():
    return draw(draw(grassland(), RIVER, *ACROSS_ROW_4), ROAD, *DOWN_COLUMN_5)


def _pull(world, line, spot, to):
    run, layout = nodes_of(world, line), world.layout
    index = run.index(layout.node(Spot.parse(spot)))
    return redraw_line(world, line, line, pulled(world.frame, run, index, layout.node(Spot.parse(to)))).world


def test_a_bridge_follows_its_road(bridged):
    after = _pull(bridged, bridged.paths[0], "5,4", "7,4")
    (bridge,) = after.crossings
    assert bridge.between != bridged.crossings[0].between
    assert set(bridge.between) in [set(step) for step in pairwise(after.paths[0].hexes)]


def test_a_named_bridge_outlasts_its_road_and_follows_its_river(bridged):
    world = changed(bridged, bridged.crossings[0], replace(bridged.crossings[0], name="Troll Bridge")).world
    assert removed(world, world.paths[0]).crossings == world.crossings
    (bridge,) = _pull(world, world.rivers[0], "5,4:se", "5,5:se").crossings
    assert (bridge.name, bridge.between) == ("Troll Bridge", hexes("5,5 5,6"))


def test_a_deleted_bridge_stays_deleted(bridged):
    world = removed(bridged, bridged.crossings[0])
    assert not draw(world, ROAD, "5,7", "5,9").crossings
    assert not split(world, world.paths[0], 2).world.crossings


def test_a_crossing_is_as_secret_as_its_path(bridged):
    world, road = changed(bridged, bridged.paths[0], replace(bridged.paths[0], visibility="secret"))
    assert world.crossings[0].visibility == "secret"
    assert crossings(changed(world, road, replace(road, kind="trail")).world) == [("ford", "5,4", "5,5")]


def test_a_crossing_needs_something_to_cross(bridged):
    with pytest.raises(Refused, match="on a river"):
        added(bridged, Crossing(kind="ferry", between=hexes("1,1 1,2")))
    with pytest.raises(Refused, match="already"):
        added(bridged, Crossing(kind="ferry", between=hexes("5,5 5,4")))
    with pytest.raises(Refused, match="on a cliff"):
        changed(bridged, bridged.crossings[0], replace(bridged.crossings[0], kind="stairs"))


def test_with_crossings_adds_only_what_is_missing(bridged):
    roads = [*bridged.paths, Path(hexes=hexes("3,3 3,4 3,5")), Path(hexes=hexes("3,5 3,4"))]
    assert crossings(with_crossings(bridged, roads)) == [("bridge", "5,4", "5,5"), ("bridge", "3,4", "3,5")]
