"""Reading and editing the key in Play."""

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QApplication, QTextBrowser

from hexdesk.grid import Hex
from hexdesk.model.cartography import Region
from hexdesk.model.entries import Entry
from hexdesk.model.features import Site
from tests.ui.driver import RIGHT
from tests.ui.play_steps import click_text, hex_and_day, highway, open_in_play


@pytest.fixture
def gm(gm):
    game = highway(5)
    sites = (
        Site(at=Hex.parse("1,1"), name="Inn", notes="Ask about [[Tower]] and [[Odo]]."),
        Site(at=Hex.parse("4,1"), name="Tower", notes="It leens.", gm_notes="In [[The Marches]]."),
    )
    region = Region(name="The Marches", hexes=(Hex.parse("5,1"),), notes="Windy.")
    game = game.with_map(game.maps[0], replace(game.maps[0], sites=sites, regions=(region,)))
    open_in_play(gm, replace(game, entries=(Entry(name="Odo", kind="person", gm_notes="A spy."),)))
    return gm


def notes(gm):
    return " ".join(each.toPlainText() for each in gm.visible(QTextBrowser))


def test_a_right_click_reads_a_hex_and_never_moves_the_party(gm):
    gm.click("2,1")
    gm.click("2,1", RIGHT)
    gm.click("4,1", RIGHT)
    gm.click("4,1", RIGHT)
    assert "It leens." in notes(gm) and hex_and_day(gm) == ("1,1", 1)
    gm.button("Back to the party’s hex")
    assert "Ask about" in notes(gm)


def test_the_look_up_tool_only_reads(gm):
    gm.view.setFocus()
    gm.key("L")
    gm.double_click("4,1")
    gm.key("Return")
    assert "It leens." in notes(gm) and not gm.session.document.modified


def test_a_typo_is_fixed_in_place_and_enter_moves_nobody(gm):
    gm.click("2,1")
    gm.click("4,1", RIGHT)
    gm.button("Edit Tower")
    gm.fill("notes", "It leans.")
    gm.fill("name", "Inn of the Tower")
    gm.key("Return", "Return")
    assert "It leans." in notes(gm) and hex_and_day(gm) == ("1,1", 1)
    assert gm.hex_map.sites[0].notes == "Ask about [[Inn of the Tower]] and [[Odo]]."
    gm.key("Ctrl+Z", "Ctrl+Z")
    assert "It leens." in notes(gm) and not gm.session.document.modified


def test_one_key_edits_the_hex_that_is_shown(gm):
    gm.click("3,1", RIGHT)
    gm.key("Alt+Shift+K")
    gm.type("Gorse.")
    gm.key("Esc")
    assert gm.hex_map.hexes[Hex.parse("3,1")].notes == "Gorse." and "Gorse." in notes(gm)


def test_links_show_their_notes_in_place_with_a_way_back(gm):
    click_text(gm, "For the players", "Tower")
    click_text(gm, "GM only", "The Marches")
    assert notes(gm) == "Windy."
    gm.button("Back to Tower")
    assert "It leens." in notes(gm)
    gm.button("Back to the party’s hex")
    click_text(gm, "For the players", "Odo")
    assert "A spy." in notes(gm) and gm.window.modes.mode.name == "Play"


def test_a_search_result_is_shown_in_place_until_the_party_moves(gm):
    gm.key("Ctrl+K")
    gm.type("tower")
    gm.key("Return")
    assert "It leens." in notes(gm) and gm.window.modes.mode.name == "Play"
    gm.click("2,1")
    gm.click("2,1")
    gm.tab("This hex")
    assert "Nothing is keyed here." in gm.text()


def test_searching_for_a_road_shows_a_hex_of_it(gm):
    gm.session.edit_map("Name", replace(gm.hex_map, paths=(replace(gm.hex_map.paths[0], name="High Way"),)))
    gm.key("Ctrl+K")
    gm.type("high way")
    gm.key("Return")
    assert "0301 ·" in gm.text()


def test_the_editor_closes_when_its_site_is_gone(gm):
    gm.button("Edit Inn")
    gm.session.edit_map("Delete", replace(gm.hex_map, sites=gm.hex_map.sites[1:]))
    gm.settle()
    assert "Nothing is keyed here." in gm.text() and QApplication.focusWidget().isVisible()


def test_the_key_is_read_with_no_party(gm):
    gm.menu("Campaign", "Remove the party")
    gm.click("4,1", RIGHT)
    assert "It leens." in notes(gm)
    gm.button("Back to")
    assert "It leens." not in notes(gm)
