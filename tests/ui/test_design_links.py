"""Making, editing and following links in the window."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt

from hexdesk.grid import Hex
from hexdesk.model.campaign import Campaign
from hexdesk.model.features import Site
from hexdesk.model.map import Map
from hexdesk.model.map_links import MapLink, Place
from hexdesk.model.party import Party

VALE = replace(Map.new(12, 8, terrain="grassland"), id="vale", name="The Vale")
DEEP = replace(Map.new(10, 6, terrain="hills"), id="deep", name="The Underroad")
CAVE = MapLink(name="The Maw", start=Place(map="vale", at=Hex(3, 3)), end=Place(map="deep", at=Hex(2, 2)))
UNLINKED = Campaign(maps=(VALE, DEEP))
LINKED = replace(UNLINKED, links=(CAVE,), parties=(Party(name="Walkers", map="vale", at=Hex(1, 1)),))


def ends(gm):
    return [f"{link.start.map}/{link.start.at} {link.end.map}/{link.end.at}" for link in gm.campaign.links]


def hex_in_the_middle(gm):
    return gm.hex_map.layout.hex_at(*gm.view.visible_rect().center().toTuple())


def test_two_clicks_link_two_maps_as_one_undo(gm):
    gm.open(UNLINKED)
    gm.key("L")
    gm.button("Stair")
    gm.click("3,3")
    gm.fill("Map of the other end", "The Underroad")
    assert gm.hex_map is DEEP
    gm.click("2,2")
    assert ends(gm) == ["vale/3,3 deep/2,2"]
    assert "Now click" not in gm.text()
    gm.type("The Well")
    gm.key("Return")
    assert (gm.campaign.links[0].name, gm.campaign.links[0].kind) == ("The Well", "stair")
    assert [mark.name for mark in gm.view.snapshot.links] == ["The Well"]
    gm.key("Ctrl+Z", "Ctrl+Z")
    assert gm.campaign is UNLINKED


@pytest.mark.parametrize("key", ["Esc", "V", "F2"])
def test_a_half_made_link_is_given_up(gm, key):
    gm.open(UNLINKED)
    gm.key("L")
    gm.click("3,3")
    gm.click("3,3")
    assert "Now click the other end" in gm.text()
    gm.key(key)
    assert "Now click" not in gm.text()
    gm.key("F1", "L")
    gm.drag("5,5", "6,5", "8,5")
    assert ends(gm) == ["vale/5,5 vale/8,5"]


def test_a_link_is_edited_moved_reversed_and_deleted(gm):
    gm.open(LINKED)
    gm.click("3,3")
    assert "Cave to The Underroad 0202" in gm.text()
    gm.fill("Cost in MP", "1.5")
    gm.button("One way")
    assert (gm.campaign.links[0].cost, gm.campaign.links[0].one_way) == (1.5, True)
    gm.drag("3,3", "4,3", "5,4")
    assert ends(gm) == ["vale/5,4 deep/2,2"]
    gm.button("Reverse")
    assert ends(gm) == ["deep/2,2 vale/5,4"]
    assert "One-way cave from The Underroad 0202" in gm.text()
    gm.button("Delete link")
    assert not gm.campaign.links
    gm.key(*["Ctrl+Z"] * 5)
    assert gm.campaign is LINKED


def test_an_end_cannot_be_dragged_onto_the_other(gm):
    gm.open(replace(UNLINKED, links=(replace(CAVE, end=Place(map="vale", at=Hex(5, 3))),)))
    gm.drag("3,3", "4,3", "5,3")
    assert ends(gm) == ["vale/4,3 vale/5,3"]


def test_a_site_and_a_link_in_one_hex_are_each_picked_by_their_icon(gm):
    gm.open(LINKED.with_map(VALE, replace(VALE, sites=(Site(at=Hex(3, 3), name="Ashby"),))))
    x, y = VALE.layout.centre(Hex(3, 3))
    gm.click((x + 22, y + 13))
    assert gm.find("name").text() == "The Maw"
    gm.click((x - 20, y - 12))
    assert gm.find("name").text() == "Ashby"


def test_link_ends_go_with_hexes_that_are_moved_cut_and_cleared(gm):
    gm.open(LINKED)
    gm.key("M")
    gm.drag("2,2", "4,4")
    gm.drag("3,3", "4,3", "5,3")
    assert ends(gm) == ["vale/5,3 deep/2,2"]
    gm.key("Ctrl+C", "Ctrl+V")
    gm.click("9,6")
    assert ends(gm) == ["vale/5,3 deep/2,2"]
    gm.drag("4,2", "6,4")
    gm.key("Ctrl+X")
    assert not ends(gm)
    gm.key("Ctrl+V")
    gm.click("9,3")
    assert gm.campaign.links == (replace(CAVE, start=Place(map="vale", at=Hex(9, 3))),)
    gm.key("Del")
    assert not ends(gm)


def test_the_eraser_takes_a_link_only_with_what_lies_on_the_map(gm):
    gm.open(LINKED)
    gm.key("E")
    gm.click("3,3")
    assert ends(gm)
    gm.button("What lies on it")
    gm.click("3,3")
    assert not ends(gm)


@pytest.mark.parametrize("mode", ["F1", "F2", "F3"])
def test_a_link_is_followed_in_any_mode(gm, mode):
    gm.open(LINKED)
    gm.key(mode)
    gm.move("3,3")
    assert "Cave to The Underroad 0202" in gm.find("place").text()
    gm.click("3,3", keys=Qt.KeyboardModifier.ControlModifier)
    assert (gm.hex_map, hex_in_the_middle(gm)) == (DEEP, Hex(2, 2))
    gm.move("2,2")
    gm.key("Ctrl+L")
    assert (gm.hex_map, hex_in_the_middle(gm)) == (VALE, Hex(3, 3))
    assert gm.campaign.links == LINKED.links and not gm.session.document.modified


def test_a_double_click_follows_a_link_and_selects_its_far_end(gm):
    gm.open(LINKED)
    gm.double_click("3,3")
    assert gm.hex_map is DEEP
    gm.button("Go to The Vale 0303")
    assert (gm.hex_map, hex_in_the_middle(gm)) == (VALE, Hex(3, 3))
