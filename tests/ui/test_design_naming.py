"""Naming things on the map itself, the palette of sites, and writing notes."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QRect
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QListWidget

from hexdesk.grid import Hex
from hexdesk.model.cartography import Region
from hexdesk.model.features import Site
from hexdesk.render.core.text import HaloText
from hexdesk.render.labels.paint import place_labels
from tests.ui.design_steps import choose_terrain, hexes_with_terrain
from tests.ui.driver import RIGHT

NAME_BOX = "Name on the map"


def name_boxes(gm):
    return [widget for widget in gm.visible() if widget.accessibleName() == NAME_BOX]


def open_with_sites(gm, *sites):
    gm.open(replace(gm.campaign, maps=(replace(gm.hex_map, sites=sites),)))


def test_sites_are_placed_from_the_palette_one_kind_after_another(gm):
    for kind, where, name in (("Castle", "4,4", "Keep"), ("Cave", "9,9", "Den")):
        choose_terrain(gm, kind, "Sites")
        gm.click(where)
        gm.type(name)
        gm.key("Return")
        assert (
            gm.find("Sites", QListWidget).selectedItems()[0].text() == gm.find("Kind").currentText() == kind
        )
    assert [(site.kind, site.name) for site in gm.hex_map.sites] == [("castle", "Keep"), ("cave", "Den")]
    assert gm.view.hasFocus() and not name_boxes(gm)
    choose_terrain(gm, "Hills")
    gm.click("2,2")
    assert (
        hexes_with_terrain(gm, "hills") == {Hex(2, 2)} and not gm.find("Sites", QListWidget).selectedItems()
    )


def test_the_palette_leads_to_the_terrains(gm):
    gm.button("Edit terrains")
    assert gm.dialog.windowTitle() == "Terrains"
    gm.button("Cancel")


def test_the_terrain_is_also_chosen_above_the_map(gm):
    gm.key("B")
    gm.tab("Layers")
    gm.fill("With", "Swamp")
    gm.click("2,2")
    assert hexes_with_terrain(gm, "swamp") == {Hex(2, 2)}


@pytest.mark.parametrize("where", ["1,1", "15,10", "30,20"])
def test_the_box_is_in_sight_beside_the_site_and_not_over_it(gm, where):
    gm.key("S")
    gm.click(where)
    box, site = gm.find(NAME_BOX).parentWidget().geometry(), gm.point(where).toPoint()
    assert gm.view.rect().contains(box) and not box.contains(site)
    assert box.intersects(QRect(site, site).adjusted(-60, -60, 60, 60))


def test_tab_goes_from_the_name_to_the_notes(gm):
    gm.key("S")
    gm.click("4,4")
    gm.type("Inn")
    gm.key("Tab")
    gm.type("Smoke rises.")
    gm.key("Tab")
    gm.type("Poisoners.")
    assert gm.hex_map.sites == (
        Site(at=Hex(4, 4), kind="village", name="Inn", notes="Smoke rises.", gm_notes="Poisoners."),
    )
    assert not name_boxes(gm)


def test_enter_a_double_click_and_the_menu_each_rename(gm):
    gm.key("P")
    gm.drag("3,3", "3,8")
    gm.key("V")
    gm.double_click("3,5")
    gm.type("Old Way")
    gm.key("Return")
    assert gm.hex_map.paths[0].name == "Old Way"
    gm.key("Return")
    gm.type("High Way")
    gm.key("Esc")
    assert gm.hex_map.paths[0].name == "High Way"
    gm.click("3,5", RIGHT)
    gm.pick("Rename")
    gm.type("Low Way")
    assert gm.hex_map.paths[0].name == "Low Way"


def test_the_box_goes_with_an_undo_and_with_the_mode(gm):
    for key in ("Ctrl+Z", "F2"):
        gm.key("S")
        gm.click("4,4")
        assert name_boxes(gm)
        gm.key(key)
        assert not name_boxes(gm) and gm.view.hasFocus()


@pytest.mark.parametrize("keys", [("Esc",), ("Del", "Return")])
def test_a_label_that_is_given_no_text_is_not_left_behind(gm, keys):
    gm.key("T")
    gm.click("9,9")
    gm.key(*keys)
    assert not gm.hex_map.labels


def test_tab_drops_an_empty_label_too(gm):
    gm.key("T")
    gm.click("4,4")
    gm.key("Backspace", "Tab")
    assert gm.hex_map.labels == () and gm.view.hasFocus()


@pytest.mark.parametrize("leave", ["Return", "Esc", "Tab", "F2", "click", "tool"])
def test_a_label_emptied_under_details_is_deleted_when_the_field_is_left(gm, leave):
    gm.key("T")
    gm.click("4,4")
    gm.type("Moor")
    gm.key("Return", "V")
    gm.fill("text", "")
    gm.type("Fen")
    assert [label.text for label in gm.hex_map.labels] == ["Fen"]
    gm.fill("text", "")
    if leave == "click":
        gm.click("20,15")
    elif leave == "tool":
        gm.button("Brush")
    else:
        gm.key(leave)
    assert not gm.hex_map.labels


def test_a_label_on_water_is_lettered_as_water(gm):
    choose_terrain(gm, "Sea")
    gm.click("9,9")
    gm.key("T")
    for where in ("9,9", "20,15"):
        gm.click(where)
        gm.type("Here")
    assert [label.kind for label in gm.hex_map.labels] == ["water", "land"]


def test_a_click_on_a_name_selects_what_bears_it(gm):
    fen = Region(name="The Fen", hexes=tuple(Hex(column, 12) for column in range(10, 20)))
    gm.open(
        replace(
            gm.campaign,
            maps=(replace(gm.hex_map, sites=(Site(at=Hex(5, 5), name="Long Barrow"),), regions=(fen,)),),
        )
    )
    placed = place_labels(gm.session.snapshot, gm.view.scale_factor).within((0, 0, 3000, 2000))
    chosen = set()
    for label in (label for label in placed if isinstance(label.content, HaloText)):
        left, top, right, bottom = label.boxes[0]
        gm.click((left * 0.8 + right * 0.2, (top + bottom) / 2))
        chosen.add(gm.find("name").text())
    assert chosen == {"Long Barrow", "The Fen"}


def test_a_bare_hex_has_a_menu_too(gm):
    gm.click("6,7", RIGHT)
    gm.pick("Write notes")
    gm.type("Bones.")
    assert gm.hex_map.hexes[Hex(6, 7)].notes == "Bones."


def test_a_note_offers_places_but_no_secret_one_to_the_players(gm):
    open_with_sites(
        gm,
        Site(at=Hex(3, 3), name="Old Mill"),
        Site(at=Hex(5, 5), name="Cult of the Mill", visibility="secret"),
    )
    gm.click("9,9")
    for field, first in (("notes", "Old Mill"), ("gm_notes", "Cult of the Mill")):
        gm.fill(field, "See [[mil")
        QTest.keyClick(QApplication.activePopupWidget(), "\r")
        gm.type(".")
        assert getattr(gm.hex_map.hexes[Hex(9, 9)], field) == f"See [[{first}]]."


def test_a_broken_link_is_marked_as_it_is_typed(gm):
    open_with_sites(gm, Site(at=Hex(3, 3), name="Mill"))
    gm.click("9,9")
    gm.fill("notes", "[[Mill]] [[Moon]]")
    good, broken = gm.find("notes").document().firstBlock().layout().formats()
    assert (good.start, broken.start) == (0, 9)
    assert broken.format.underlineStyle() != good.format.underlineStyle()


def test_editing_from_the_key_does_not_select_a_whole_note(gm):
    gm.click("6,7")
    gm.fill("notes", "Bones.")
    gm.tab("Key")
    gm.button("Edit")
    gm.type(" Many.")
    assert gm.hex_map.hexes[Hex(6, 7)].notes == "Bones. Many."
