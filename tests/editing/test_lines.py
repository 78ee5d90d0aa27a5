from itertools import pairwise

import pytest
from msgspec.structs import replace

from hexdesk.editing.add_change_remove import add_thing, change_thing, remove_thing
from hexdesk.editing.crossings import with_crossings
from hexdesk.editing.line_tracing import drag_node, snap, straight_run, touches_map
from hexdesk.editing.lines import nodes_of, redraw_line, reverse_line, split_line
from hexdesk.errors import Refused
from hexdesk.grid import GridPoint, Hex
from hexdesk.model.features import Crossing, Path
from hexdesk.model.river_sides import river_sides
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
    hex_rect = grassland(9, 8, *layout).hex_rect
    far = [
        snap(hex_rect, x, y, centres)
        for x, y in ((-99, -99), (9999, -99), (9999, 9999), (-99, 9999), (-99, -99))
    ]
    for start, end in pairwise(far):
        run = straight_run(hex_rect, start, end)
        assert (run[0], run[-1]) == (start, end)
        assert all(touches_map(hex_rect, node) for node in run)
        assert all(len(straight_run(hex_rect, a, b)) == 2 for a, b in pairwise(run))


def test_drawing_from_either_end_extends_a_like_line():
    hex_map = draw(draw(draw(grassland(), ROAD, "2,3", "2,4"), ROAD, "2,4", "2,5"), ROAD, "2,3", "2,2")
    assert [path.hexes for path in hex_map.paths] == [hexes("2,2 2,3 2,4 2,5")]
    assert [path.kind for path in draw(hex_map, TRAIL, "2,5", "2,6").paths] == ["road", "trail"]


@pytest.mark.parametrize("visibility", ["hidden", "secret"])
def test_a_trail_drawn_on_from_a_concealed_one_is_concealed(visibility):
    hex_map = draw(
        draw(grassland(), replace(TRAIL, visibility=visibility), "2,3", "2,4"), TRAIL, "2,4", "2,5"
    )
    assert [(path.visibility, path.hexes) for path in hex_map.paths] == [(visibility, hexes("2,3 2,4 2,5"))]


def test_a_river_stops_where_it_meets_another():
    hex_map = draw(draw(grassland(), CENTRE_RIVER, "1,5", "11,5"), CENTRE_RIVER, "5,1", "5,9", "5,10")
    assert tuple(point.hex for point in hex_map.rivers[1].points) == hexes("5,1 5,2 5,3 5,4 5,5")


def test_drawing_rapids_along_a_river_changes_that_stretch():
    hex_map = draw(grassland(), CENTRE_RIVER, "5,1", "5,9")
    hex_map = draw(hex_map, replace(CENTRE_RIVER, rapid=True), "5,6", "5,4")
    found = {(r.points[0].hex.row, r.points[-1].hex.row, r.rapid) for r in hex_map.rivers}
    assert found == {(1, 4, False), (4, 6, True), (6, 9, False)}


def test_reversing_a_river_through_centres_leaves_its_water_where_it_was():
    hex_map = draw(grassland(), CENTRE_RIVER, "2,2", "5,5", "5,8")
    after, river = reverse_line(hex_map, hex_map.rivers[0])
    assert river.points == hex_map.rivers[0].points[::-1]
    assert river_sides(after).keys() == river_sides(hex_map).keys()


def test_a_run_of_cliffs_is_one_line():
    hex_map = draw(draw(grassland(), CLIFF, *ACROSS_ROW_4), CLIFF, "2,8:w", "2,8:sw")
    run = hex_map.cliffs[:-1]
    assert (Hex(5, 4), Hex(5, 5)) in [(cliff.high, cliff.low) for cliff in run]
    taller = change_thing(hex_map, run[3], replace(run[3], feet=80)).hex_map
    assert [cliff.feet for cliff in taller.cliffs] == [80] * len(run) + [30]
    flipped = reverse_line(hex_map, run[5]).hex_map
    assert {(c.low, c.high) for c in flipped.cliffs[:-1]} == {(c.high, c.low) for c in run}
    assert remove_thing(hex_map, run[2]).cliffs == hex_map.cliffs[-1:]


def test_a_ring_of_cliffs_is_one_line_and_a_side_holds_one_cliff():
    corners = [f"4,4:{point}" for point in ("e", "ne", "nw", "w", "sw", "se", "e")]
    hex_map = draw(grassland(), CLIFF, *corners)
    assert [cliff.high for cliff in hex_map.cliffs] == [Hex(4, 4)] * 6
    assert len(nodes_of(hex_map, hex_map.cliffs[2])) == 7
    assert [c.low for c in draw(hex_map, CLIFF, *reversed(corners)).cliffs] == [Hex(4, 4)] * 6


@pytest.mark.parametrize(
    ("path", "barrier", "kind"),
    [(ROAD, RIVER, "bridge"), (TRAIL, RIVER, "ford"), (TRAIL, RAPIDS, "bridge"), (ROAD, CLIFF, "stairs")],
)
def test_a_crossing_comes_in_either_order_and_goes_with_either_line(path, barrier, kind):
    one = draw(draw(grassland(), barrier, *ACROSS_ROW_4), path, *DOWN_COLUMN_5)
    other = draw(draw(grassland(), path, *DOWN_COLUMN_5), barrier, *ACROSS_ROW_4)
    assert crossings(one) == crossings(other) == [(kind, "5,4", "5,5")]
    assert not remove_thing(one, one.paths[0]).crossings
    assert not remove_thing(one, (one.rivers or one.cliffs)[0]).crossings


@pytest.fixture
def bridged():
    return draw(draw(grassland(), RIVER, *ACROSS_ROW_4), ROAD, *DOWN_COLUMN_5)


def _pull(hex_map, line, spot, to):
    run, layout = nodes_of(hex_map, line), hex_map.layout
    index = run.index(layout.node(GridPoint.parse(spot)))
    return redraw_line(
        hex_map, line, line, drag_node(hex_map.hex_rect, run, index, layout.node(GridPoint.parse(to)))
    ).hex_map


def test_a_bridge_follows_its_road(bridged):
    after = _pull(bridged, bridged.paths[0], "5,4", "7,4")
    (bridge,) = after.crossings
    assert bridge.between != bridged.crossings[0].between
    assert set(bridge.between) in [set(step) for step in pairwise(after.paths[0].hexes)]


def test_a_named_bridge_outlasts_its_road_and_follows_its_river(bridged):
    hex_map = change_thing(
        bridged, bridged.crossings[0], replace(bridged.crossings[0], name="Troll Bridge")
    ).hex_map
    assert remove_thing(hex_map, hex_map.paths[0]).crossings == hex_map.crossings
    (bridge,) = _pull(hex_map, hex_map.rivers[0], "5,4:se", "5,5:se").crossings
    assert (bridge.name, bridge.between) == ("Troll Bridge", hexes("5,5 5,6"))


def test_a_deleted_bridge_stays_deleted(bridged):
    hex_map = remove_thing(bridged, bridged.crossings[0])
    assert not draw(hex_map, ROAD, "5,7", "5,9").crossings
    assert not split_line(hex_map, hex_map.paths[0], 2).hex_map.crossings


def test_a_crossing_is_as_secret_as_its_path(bridged):
    hex_map, road = change_thing(bridged, bridged.paths[0], replace(bridged.paths[0], visibility="secret"))
    assert hex_map.crossings[0].visibility == "secret"
    assert crossings(change_thing(hex_map, road, replace(road, kind="trail")).hex_map) == [
        ("ford", "5,4", "5,5")
    ]


def test_a_crossing_needs_something_to_cross(bridged):
    with pytest.raises(Refused, match="on a river"):
        add_thing(bridged, Crossing(kind="ferry", between=hexes("1,1 1,2")))
    with pytest.raises(Refused, match="already"):
        add_thing(bridged, Crossing(kind="ferry", between=hexes("5,5 5,4")))
    with pytest.raises(Refused, match="on a cliff"):
        change_thing(bridged, bridged.crossings[0], replace(bridged.crossings[0], kind="stairs"))


def test_with_crossings_adds_only_what_is_missing(bridged):
    roads = [*bridged.paths, Path(hexes=hexes("3,3 3,4 3,5")), Path(hexes=hexes("3,5 3,4"))]
    assert crossings(with_crossings(bridged, roads)) == [("bridge", "5,4", "5,5"), ("bridge", "3,4", "3,5")]
