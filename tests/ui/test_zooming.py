"""Zooming into hexes, the coarser grid and renumbering, in the window."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton

from hexdesk.knowledge.players_view import players_view
from hexdesk.model.cartography import CoarseGrid
from hexdesk.render.core.shapes import scene_rect_of
from tests.builders import at, campaign, road


def open_vale(gm):
    sites = [{"at": "2,2", "name": "Ashby", "gm_notes": "See [[0301]]."}]
    gm.open(campaign("gggs", "gfgs", "gggs", id="vale", sites=sites, paths=road("1,2", "2,2")))


def test_a_hex_becomes_a_map_in_one_undo_step_and_its_mark_opens_it(gm):
    open_vale(gm)
    before = gm.campaign
    gm.click("3,2")
    gm.button("Zoom into this hex")
    assert "11 × 11 hexes, each 1 mile across" in gm.text()
    gm.type("Shore & <b>")
    gm.key("Return")
    assert (gm.hex_map.name, gm.hex_map.parent.hexes) == ("Shore & <b>", (at("3,2"),))

    gm.session.view_map("vale")
    x, y = gm.hex_map.layout.centre(at("3,2"))
    gm.click((x - 36, y + 8))
    assert gm.hex_map.name == "Shore & <b>"
    gm.session.view_map("vale")
    gm.click("3,2", Qt.MouseButton.RightButton)
    gm.pick("Open Shore")
    assert gm.hex_map.name == "Shore & <b>"
    gm.key("Ctrl+Z")
    assert gm.campaign is before and gm.hex_map is before.maps[0]


def test_a_selection_is_zoomed_into_by_keyboard_at_another_scale(gm):
    open_vale(gm)
    gm.key("Ctrl+Shift+H")
    assert gm.dialog is None and "First click a hex" in gm.window.toast.text()
    gm.key("M")
    gm.drag("1,2", "2,2")
    gm.key("Ctrl+Shift+H")
    gm.fill("Hexes across a hex", 3)
    assert "each 2 miles across" in gm.text()
    gm.key("Return")
    assert (gm.hex_map.name, gm.hex_map.hex_miles) == ("Around Ashby", 2)
    assert gm.hex_map.parent.hexes == (at("1,2"), at("2,2"))


def test_the_coarser_grid_is_drawn_for_the_gm_and_the_players(gm):
    open_vale(gm)
    gm.key("Ctrl+4")
    plain = gm.view.grab().toImage()
    gm.button("Coarser grid")
    gm.fill("Hexes across each", 2)
    gm.fill("Centred on hex", "0202")
    assert gm.hex_map.look.coarse_grid == CoarseGrid(across=2, centre=at("2,2"))
    assert gm.view.grab().toImage() != plain
    known = players_view(gm.campaign, gm.campaign.parties[0])
    assert known.maps[0].look.coarse_grid == gm.hex_map.look.coarse_grid


def test_growing_a_map_offers_to_renumber_it(gm):
    open_vale(gm)
    before = gm.campaign
    gm.menu("Map", "Grow or crop")
    gm.fill("Columns on the left", 3)
    assert "columns −2 to 4" in gm.text()
    gm.button("Renumber the hexes")
    assert "columns 1 to 7" in gm.text()
    gm.button("Resize")
    (site,) = gm.hex_map.sites
    assert (site.at, site.gm_notes, gm.campaign.parties[0].at) == (at("5,2"), "See [[0601]].", at("4,1"))
    gm.key("Ctrl+Z")
    assert gm.campaign is before

    gm.menu("Map", "Grow or crop")
    gm.fill("Rows on top", 2)
    gm.button("Resize")
    gm.menu("Map", "Renumber from 0101")
    assert (gm.hex_map.origin, gm.hex_map.sites[0].at) == (at("1,1"), at("2,4"))


def test_a_click_that_selects_a_road_still_chooses_its_hex_to_zoom_into(gm):
    open_vale(gm)
    gm.click("1,2")
    assert "Delete road" in [each.text() for each in gm.visible(QPushButton)]
    gm.key("Ctrl+Shift+H", "Return")
    assert gm.hex_map.parent.hexes == (at("1,2"),)


def test_a_parent_that_was_only_clicked_comes_back_fitted_beside_the_map_list(gm):
    gm.open(campaign(*["g" * 30] * 10))
    gm.click("3,2")
    gm.key("Ctrl+Shift+H", "Return", "Alt+Left")
    assert gm.view.visible_rect().contains(scene_rect_of(gm.hex_map.hex_rect))
