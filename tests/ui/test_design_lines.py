"""Paths, rivers, cliffs and crossings."""

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMenu

from hexdesk.grid import GridPoint, Hex
from tests.editing.drawing import crossings, hexes
from tests.ui.design_steps import midpoint
from tests.ui.driver import LEFT, RIGHT


@pytest.fixture
def river(gm):
    """Draws a river along the bottom of row 4."""
    gm.key("R")
    gm.drag("1,4:sw", "13,4:se")


def test_a_drag_draws_a_path_and_backing_up_takes_it_back(gm):
    gm.key("P")
    gm.button("Trail")
    gm.drag("3,3", "3,9", "3,5")
    assert [(path.kind, path.hexes) for path in gm.hex_map.paths] == [("trail", hexes("3,3 3,4 3,5"))]


@pytest.mark.parametrize("finish", ["Return", "Esc", "right", "double"])
def test_clicks_draw_one_line_and_undo_takes_back_the_last(gm, finish):
    gm.key("P")
    for place in ("3,3", "3,5", "9,9"):
        gm.click(place)
    gm.key("Ctrl+Z")
    if finish == "double":
        gm.double_click("3,6")
    else:
        gm.click("3,6")
        if finish == "right":
            gm.click("8,8", RIGHT)
        else:
            gm.key(finish)
    gm.click("15,15")
    assert [path.hexes for path in gm.hex_map.paths] == [hexes("3,3 3,4 3,5 3,6")]


def test_the_line_shows_before_it_is_drawn(gm):
    gm.key("R")
    gm.click("3,3:se")
    plain = gm.view.grab().toImage()
    gm.move("12,9:se")
    assert gm.view.grab().toImage() != plain
    assert not gm.hex_map.rivers


def test_rivers_take_their_options_and_join(gm, river):
    gm.button("Stream")
    gm.button("Rapids")
    gm.drag("7,12:se", "7,1:se")
    main, tributary = gm.hex_map.rivers
    assert (main.size, main.rapid, tributary.size, tributary.rapid) == ("river", False, "stream", True)
    assert tributary.points[-1] in main.points
    assert not set(tributary.points[:-1]) & set(main.points)


def test_a_river_through_centres_can_change_bank_and_flow(gm):
    gm.key("R")
    gm.button("Through centres")
    gm.drag("5,2", "5,4")
    gm.fill("bank", "Right")
    assert gm.hex_map.rivers[0].bank == "right"
    gm.button("Reverse")
    assert gm.hex_map.rivers[0].points == tuple(map(GridPoint, hexes("5,4 5,3 5,2")))


def test_a_cliff_is_edited_as_one_line(gm):
    gm.key("C")
    gm.fill("Height", 60)
    gm.drag("3,4:sw", "7,4:se")
    assert {
        (cliff.feet, cliff.high < cliff.low or cliff.high.row == cliff.low.row) for cliff in gm.hex_map.cliffs
    } == {(60, True)}
    gm.key("V", "Esc")
    gm.click(midpoint(gm, "5,4", "5,5"))
    gm.fill("feet", 120)
    gm.button("Swap the high side")
    assert [cliff.feet for cliff in gm.hex_map.cliffs] == [120] * 9
    assert (Hex(5, 5), Hex(5, 4)) in [(cliff.high, cliff.low) for cliff in gm.hex_map.cliffs]
    gm.button("Delete")
    assert not gm.hex_map.cliffs


def test_a_road_gets_a_bridge_that_follows_it_and_goes_with_the_river(gm, river):
    gm.key("P")
    gm.drag("5,2", "5,8")
    assert crossings(gm.hex_map) == [("bridge", "5,4", "5,5")]
    gm.key("V")
    gm.drag("5,5", "7,5")
    (road,), (bridge,) = gm.hex_map.paths, gm.hex_map.crossings
    assert Hex(7, 5) in road.hexes and set(bridge.between) <= set(road.hexes) and Hex(5, 5) not in road.hexes
    gm.click("11,4:se")
    gm.key("Del")
    assert not gm.hex_map.rivers and not gm.hex_map.crossings


def test_dragging_an_end_lengthens_or_shortens_a_line(gm):
    gm.key("P")
    gm.drag("5,4", "5,7")
    gm.key("V")
    gm.drag("5,4", "5,3")
    gm.drag("5,7", "5,5")
    assert [path.hexes for path in gm.hex_map.paths] == [hexes("5,3 5,4 5,5")]


def test_crossings_are_placed_moved_and_edited(gm, river):
    gm.key("C")
    gm.drag("3,9:sw", "7,9:se")
    gm.key("X")
    gm.button("Ferry")
    gm.click("20,15")
    assert "Click on a river" in gm.text()
    gm.click(midpoint(gm, "5,9", "5,10"))
    gm.click(midpoint(gm, "3,4", "3,5"))
    gm.drag(midpoint(gm, "3,4", "3,5"), "20,15", midpoint(gm, "9,4", "9,5"))
    assert crossings(gm.hex_map) == [("stairs", "5,9", "5,10"), ("ferry", "9,4", "9,5")]
    gm.fill("kind", "Stairs")
    assert "Stairs go on a cliff" in gm.text() and gm.find("kind").currentText() == "Ferry"
    gm.fill("kind", "Ford")
    assert gm.hex_map.crossings[1].kind == "ford"


def test_a_crossing_placed_by_hand_is_as_secret_as_its_path(gm):
    gm.key("R")
    gm.drag("1,4:sw", "9,4:se")
    gm.key("P")
    gm.drag("5,2", "5,7")
    gm.fill("Visibility", "Secret")
    gm.session.inspect_requested.emit(gm.hex_map.crossings[0])
    gm.view.setFocus()
    gm.key("Del", "X")
    gm.button("Ferry")
    gm.click(midpoint(gm, "5,4", "5,5"))
    assert [(each.kind, each.visibility) for each in gm.hex_map.crossings] == [("ferry", "secret")]


def test_a_right_click_splits_a_line(gm, river):
    gm.key("V")
    gm.click("7,4:se", RIGHT)
    (menu,) = gm.visible(QMenu)
    split = next(action for action in menu.actions() if action.text() == "Split here")
    QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(split).center())
    gm.settle()
    gm.key("V")
    gm.find("rapid").click()
    upper, lower = gm.hex_map.rivers
    assert (upper.rapid, lower.rapid, upper.points[-1]) == (False, True, lower.points[0])


def test_typing_a_height_leaves_the_next_cliff_alone(gm):
    gm.key("C")
    gm.drag("3,4:sw", "5,4:se")
    gm.fill("Height", 60)
    gm.drag("5,4:se", "7,4:se")
    gm.fill("feet", 300)
    assert sorted(cliff.feet for cliff in gm.hex_map.cliffs) == [30] * 5 + [300] * 4
    gm.key("Esc", "Ctrl+Z")
    assert sorted(cliff.feet for cliff in gm.hex_map.cliffs) == [30] * 5 + [60] * 4


def test_a_drag_straight_after_a_click_is_still_a_drag(gm):
    for tool, start, end in (("P", "3,3", "3,5"), ("V", "3,5", "3,6")):
        gm.key(tool)
        gm.click(start)
        gm.press(start, kind=QEvent.Type.MouseButtonDblClick)
        gm.move(end)
        gm.release(end)
    assert [path.hexes for path in gm.hex_map.paths] == [hexes("3,3 3,4 3,5 3,6")]


def test_a_river_through_centres_is_redrawn_to_join_one_along_sides(gm, river):
    gm.button("Through centres")
    gm.drag("7,12", "7,5")
    main, tributary = gm.hex_map.rivers
    assert tributary.points[-1] in main.points
    assert "It runs along sides" in gm.text()
