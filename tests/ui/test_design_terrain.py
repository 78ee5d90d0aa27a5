"""Painting, and selecting hexes."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt

from hexdesk.grid import Hex
from hexdesk.model.terrain import Terrain
from tests.editing.drawing import hexes
from tests.ui.design_steps import choose_terrain, hexes_with_terrain
from tests.ui.driver import RIGHT

SHIFT, CTRL = Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.ControlModifier


def test_a_fast_stroke_has_no_gaps_and_is_one_undo_step(gm):
    start = gm.campaign
    choose_terrain(gm, "Forest")
    gm.drag("2,2", "20,9", "20,18")
    layout = gm.hex_map.layout
    assert hexes_with_terrain(gm, "forest") == {
        *layout.line(Hex(2, 2), Hex(20, 9)),
        *layout.line(Hex(20, 9), Hex(20, 18)),
    }
    gm.key("Ctrl+Z")
    assert gm.campaign is start


def test_the_brush_has_sizes_and_paints_lines(gm):
    gm.key("B")
    gm.type("]]")
    gm.click("9,9")
    assert len(hexes_with_terrain(gm, "grassland")) == 19
    gm.type("[[")
    gm.click("9,15", keys=SHIFT)
    assert len(hexes_with_terrain(gm, "grassland")) == 23


def test_fill_stops_at_other_terrain_unless_it_replaces_everywhere(gm):
    choose_terrain(gm, "Sea")
    gm.drag("4,1", "4,20")
    gm.key("F")
    choose_terrain(gm, "Desert")
    gm.click("1,1")
    assert len(hexes_with_terrain(gm, "desert")) == 60
    gm.key("Ctrl+Z")
    gm.button("That terrain everywhere")
    gm.click("1,1")
    assert len(hexes_with_terrain(gm, "desert")) == 580


def test_the_eyedropper_and_a_right_click_pick_a_terrain(gm):
    gm.session.edit_map(
        "Set up", gm.hex_map.with_terrain(hexes("2,2"), "swamp").with_terrain(hexes("3,3"), "snow")
    )
    gm.key("I")
    gm.click("2,2")
    gm.click("5,5")
    gm.click("3,3", RIGHT)
    gm.click("6,6")
    assert (gm.hex_map.terrain_at(Hex(5, 5)), gm.hex_map.terrain_at(Hex(6, 6))) == ("swamp", "snow")
    assert gm.find("Terrain").currentItem().text() == "Snow"


def test_the_eraser_takes_terrain_or_what_lies_on_it(gm):
    gm.key("B")
    gm.drag("5,2", "5,8")
    gm.key("P")
    gm.drag("5,2", "5,8")
    gm.key("E")
    gm.click("5,2")
    gm.button("What lies on it")
    gm.click("5,5")
    assert hexes_with_terrain(gm, "grassland") == set(hexes("5,3 5,4 5,5 5,6 5,7 5,8"))
    assert [path.hexes for path in gm.hex_map.paths] == [hexes("5,2 5,3 5,4"), hexes("5,6 5,7 5,8")]


def test_scatter_leaves_gaps_however_long_it_lingers(gm):
    gm.key("A")
    gm.fill("Size", 8)
    gm.drag(*["15,10", "15,11"] * 10)
    assert 15 < len(hexes_with_terrain(gm, "grassland")) < 90


def test_the_palette_follows_the_campaigns_terrains(gm):
    gm.session.edit("Add terrain", replace(gm.campaign, terrains=(Terrain(id="ash", name="<b>Ash & dust"),)))
    choose_terrain(gm, "<b>Ash & dust")
    gm.click("3,3")
    assert gm.hex_map.terrain_at(Hex(3, 3)) == "ash"
    gm.key("Ctrl+Z", "Ctrl+Z")
    gm.click("3,3")
    assert gm.hex_map.terrain_at(Hex(3, 3)) == "grassland"


@pytest.mark.parametrize("tool", ["B", "P", "R", "C", "N"])
@pytest.mark.parametrize(("key", "kept"), [("Ctrl+Z", False), ("Esc", False), ("F", True), ("Del", None)])
def test_a_key_in_the_middle_of_a_drag_ends_it_cleanly(gm, tool, key, kept):
    start = gm.campaign
    gm.key(tool)
    gm.press("3,3")
    gm.move("9,9")
    gm.key(key)
    ended = gm.campaign
    gm.move("20,12")
    gm.release("20,12")
    assert gm.campaign is ended
    if kept is None:  # the stroke is kept, and then deleted if it is a thing that can be selected
        kept = tool == "B"
    assert (ended != start) == kept
    gm.key("Ctrl+Z", "Ctrl+Z")
    assert gm.campaign is start


@pytest.mark.parametrize(
    ("by", "places", "count"),
    [
        ("Rectangle", ("3,3", "6,5"), 12),
        ("Lasso", ("9,8:nw", "9,8:ne", "9,12:se", "9,12:sw"), 5),
        ("Patch", ("1,1",), 2),
        ("Terrain", ("1,1",), 3),
    ],
)
def test_each_way_of_selecting_hexes(gm, by, places, count):
    gm.session.edit_map("Set up", gm.hex_map.with_terrain(hexes("1,1 1,2 20,20"), "sea"))
    gm.key("M")
    gm.button(by)
    gm.drag(*places)
    choose_terrain(gm, "Jungle")
    gm.button("Paint them")
    assert len(hexes_with_terrain(gm, "jungle")) == count


def test_shift_adds_to_a_selection_and_ctrl_takes_away(gm):
    gm.key("M")
    gm.drag("1,1", "2,2")
    gm.click("5,5", keys=SHIFT)
    gm.drag("1,2", "2,2", keys=CTRL)
    gm.button("Make region")
    gm.type("The Marches")
    assert [(r.name, r.hexes) for r in gm.hex_map.regions] == [("The Marches", hexes("1,1 2,1 5,5"))]


def test_copy_paste_move_and_cut_take_along_what_lies_on_the_hexes(gm):
    gm.key("B")
    gm.drag("3,3", "5,3")
    gm.key("P")
    gm.drag("3,3", "4,3", "5,3")
    gm.key("M")
    gm.drag("3,2", "5,4")
    gm.key("Ctrl+C", "Ctrl+V")
    gm.click("11,10")
    assert gm.hex_map.paths[1].hexes == hexes("10,9 11,10 12,9")
    gm.drag("11,10", "11,15")
    assert gm.hex_map.paths[1].hexes == hexes("10,14 11,15 12,14")
    assert len(hexes_with_terrain(gm, "grassland")) == 6
    gm.key("Ctrl+X")
    assert (len(gm.hex_map.paths), len(hexes_with_terrain(gm, "grassland"))) == (1, 3)
    gm.key("Ctrl+V", "Esc")
    gm.click("20,10")
    assert len(gm.hex_map.paths) == 1
    gm.key("Ctrl+A", "Del")
    assert not gm.hex_map.paths
