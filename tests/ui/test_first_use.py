"""Small things that a GM meets in the first hour."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QHeaderView, QTabBar, QToolTip

from hexdesk.grid import Hex
from hexdesk.model.campaign import Campaign
from hexdesk.model.features import Site
from hexdesk.model.map import Map
from hexdesk.render.paint_map import page_rect
from hexdesk.ui.core.theme import ICON_COLOUR
from hexdesk.ui.widgets import icon
from tests.builders import campaign
from tests.ui.design_steps import choose_terrain, hexes_with_terrain
from tests.ui.driver import LEFT, NO_KEYS, Driver
from tests.ui.file_steps import last_message, open_file, paint, restart, write_campaign
from tests.ui.test_keyboard_cursor import go_to


def place_site(gm, at, name):
    gm.key("S")
    gm.click(at)
    gm.type(name)


def test_the_first_start_shows_the_sample_with_nothing_over_its_map(gm):
    restart(gm)
    assert gm.campaign.name == "Harrowmark" and "This is a sample" in gm.text()
    assert "Where things stand" not in gm.text() and not gm.window.toast.isVisible()
    gm.button("Close this message")
    assert "This is a sample" not in gm.text()


def test_the_welcome_goes_when_another_campaign_opens(gm):
    restart(gm)
    gm.menu("File", "Open a sample", "Tallow March")
    gm.wait_for(lambda: "Where things stand" in gm.text())
    assert "This is a sample" not in gm.text()


@pytest.mark.parametrize(("cover", "first"), [("Grassland", "sea"), ("Sea", "grassland")])
def test_the_first_stroke_on_a_new_map_shows(gm, cover, first):
    gm.key("Ctrl+N")
    gm.fill("Covered in", cover)
    gm.button("Create")
    gm.click("3,3")
    assert hexes_with_terrain(gm, first) == {Hex(3, 3)}


def test_the_first_click_on_an_opened_campaign_changes_nothing(gm):
    gm.key("B")
    open_file(gm, write_campaign(gm))
    gm.click("3,3")
    assert not gm.session.document.modified


def test_the_mode_and_the_tab_are_remembered_even_without_quitting(gm):
    gm.tab("Layers")
    gm.key("F2")
    again = Driver(gm.folder)
    assert again.window.modes.mode.name == "Plan"
    again.key("F1")
    (tabs,) = again.visible(QTabBar)
    assert tabs.tabText(tabs.currentIndex()) == "Layers" and again.find("Style")
    again.finish()


def test_a_campaign_dropped_on_the_window_opens_once_the_work_is_safe(gm):
    paint(gm)
    data = QMimeData()
    file = write_campaign(gm)
    data.setUrls([QUrl.fromLocalFile(str(file))])
    arguments = Qt.DropAction.CopyAction, data, LEFT, NO_KEYS
    for event in (QDragEnterEvent(QPoint(50, 50), *arguments), QDropEvent(QPointF(50, 50), *arguments)):
        QApplication.sendEvent(gm.window, event)
    gm.settle()
    QTest.keyClick(gm.dialog, Qt.Key.Key_D, Qt.KeyboardModifier.AltModifier)  # Don’t save
    gm.wait_for(lambda: gm.session.file == file)


def test_growing_continues_each_edge_unless_a_terrain_is_chosen(gm):
    gm.open(Campaign(maps=(Map.new(3, 3, "flat", "even", "plains").with_terrain([Hex(1, 1)], "sea"),)))
    gm.menu("Map", "Grow")
    for side, count in {"Columns on the left": 2, "Rows on top": 1, "Columns on the right": -1}.items():
        gm.fill(side, count)
    gm.button("Resize")
    sea = {Hex(column, row) for column in (-1, 0, 1) for row in (0, 1)}
    assert (
        hexes_with_terrain(gm, "sea") == sea
        and hexes_with_terrain(gm, "plains") == set(gm.hex_map.hex_rect) - sea
    )
    gm.menu("Map", "Grow")
    gm.fill("Rows below", 1)
    gm.fill("New hexes are", "Desert")
    gm.button("Resize")
    assert hexes_with_terrain(gm, "desert") == {Hex(column, 4) for column in range(-1, 3)}


def test_undo_and_redo_say_what_they_did(gm):
    paint(gm)
    gm.key("Ctrl+Z")
    assert last_message(gm) == "Undone: Paint"
    gm.key("Ctrl+Y")
    assert last_message(gm) == "Redone: Paint"


def test_undo_names_the_half_typed_note_that_it_takes_back_before_the_party(gm):
    placed = campaign("ggg")
    gm.open(replace(placed, parties=()))
    gm.session.edit("Place the party", placed)
    gm.button("Play")
    gm.tab("Journal")
    gm.fill("Journal note", "Half a thought")
    gm.view.setFocus()
    gm.key("Ctrl+Z")
    assert last_message(gm) == "Undone: Journal note" and gm.campaign.parties


def test_a_note_does_not_offer_a_link_to_itself_and_goes_on_from_its_end_after_a_redo(gm):
    place_site(gm, "3,3", "Wend")
    gm.key("Return")
    place_site(gm, "6,6", "Ash")
    gm.key("Tab")
    gm.type("[[")
    QTest.keyClick(QApplication.activePopupWidget(), Qt.Key.Key_Return)
    assert gm.hex_map.sites[1].notes == "[[Wend]]"
    gm.button("Undo")
    gm.button("Redo")
    gm.type(".")
    assert gm.hex_map.sites[1].notes == "[[Wend]]."


def test_enter_renames_a_site_with_the_site_tool_in_hand(gm):
    place_site(gm, "3,3", "Wnd")
    gm.key("Return", "Return")
    gm.type("Wend")
    assert gm.hex_map.sites[0].name == "Wend"


def test_the_details_of_a_road_start_with_its_name(gm):
    gm.key("P")
    gm.drag("3,3", "3,6")
    gm.key("Ctrl+2")
    gm.type("High Road")
    assert gm.hex_map.paths[0].name == "High Road"


@pytest.mark.parametrize(("keys", "kind"), [("T o w n", "town"), ("Shift+R u", "ruin"), ("C a v", "cave")])
def test_letters_spell_a_name_in_the_palette(gm, keys, kind):
    gm.key("S", "F4", "Ctrl+1", *keys.split(), "Return", "Space")
    assert [site.kind for site in gm.hex_map.sites] == [kind]


def test_a_tools_key_works_straight_after_a_click_in_the_palette(gm):
    choose_terrain(gm, "Sea")
    gm.key("F")
    assert gm.window.tool_host.tool.name == "Fill"


def test_tab_stops_at_the_chosen_option_and_the_arrows_choose(gm):
    gm.key("P", "F4", "Shift+Backtab")
    assert QApplication.focusWidget().text() == "Road"
    gm.key("Right", "Return", ".", "Down", ".", "Shift+Backtab")
    assert gm.hex_map.paths[0].kind == "trail" and QApplication.focusWidget().text() == "Trail"


def test_finding_a_place_in_plain_sight_leaves_the_view_alone(gm):
    before = gm.view.visible_rect()
    go_to(gm, "0302")
    assert gm.view.visible_rect() == before


def test_finding_a_place_near_a_corner_shows_mostly_map(gm):
    site = Site(at=Hex(98, 98), name="Farthest")
    gm.open(Campaign(maps=(replace(Map.new(100, 100), sites=(site,)),)))
    go_to(gm, "Farthest")
    seen = gm.view.visible_rect()
    shown = seen & page_rect(gm.session.snapshot)
    assert shown.width() * shown.height() > 0.75 * seen.width() * seen.height()
    assert not gm.window.minimap.geometry().contains(gm.point(site.at).toPoint())


def test_the_cliff_tools_icon_is_in_the_themes_ink(gm):
    picture = icon("own.cliff").pixmap(24, 24).toImage()
    assert picture.pixelColor(3, 12) == ICON_COLOUR and picture.pixelColor(21, 5).alpha() == 0


def test_the_manual_opens_with_room_for_its_title_bar(gm):
    gm.key("Ctrl+/")
    assert gm.dialog.screen().availableGeometry().contains(gm.dialog.frameGeometry())
    assert not any("&" in page.toPlainText() for page in gm.visible() if hasattr(page, "toPlainText"))
    gm.key("Esc")


def test_the_file_dialog_has_no_column_of_types(gm):
    gm.key("Ctrl+O")
    assert gm.dialog.findChild(QHeaderView).hiddenSectionCount() == 1
    gm.button("Cancel")


def test_shift_tab_goes_from_a_page_of_the_manual_to_its_contents(gm):
    gm.key("Shift+F1")
    gm.dialog.activateWindow()
    gm.settle()
    gm.key("Shift+Backtab")
    assert QApplication.focusWidget() is gm.find("Contents")
    gm.key("Esc")


def test_the_lists_of_terrains_and_of_versions_are_not_cramped(gm):
    open_file(gm, write_campaign(gm))
    for show, name in (
        (lambda: gm.button("Edit terrains"), "Terrains"),
        (lambda: gm.menu("File", "Restore"), "Versions"),
    ):
        show()
        listed = gm.find(name)
        assert listed.visualRect(listed.model().index(0, 0)).height() >= listed.fontMetrics().height() + 6
        gm.button("Cancel")


def test_a_terrains_swatch_is_beside_its_name(gm):
    gm.button("Edit terrains")
    gm.button("Add a terrain")
    listed = gm.find("Terrains")
    assert not any(listed.item(row).icon().isNull() for row in range(listed.count()))
    gm.button("Cancel")


def test_the_name_box_keeps_off_the_name_of_a_region_at_the_top(gm):
    gm.key("N")
    gm.drag("10,2", "10,4")
    box = gm.find("Name on the map").parentWidget()
    assert box.geometry().bottom() < gm.point("10,3").y()


def test_search_and_players_keep_to_the_right_of_the_top_bar(gm):
    bar = gm.find("top")
    last = bar.widgetForAction(bar.actions()[-1])
    assert bar.width() - last.geometry().right() < 12


def test_a_long_list_of_losses_keeps_the_buttons_on_the_screen(gm):
    gm.menu("Map", "Grow")
    room = gm.dialog.screen().availableGeometry()
    gm.dialog.move(0, room.bottom() - gm.dialog.frameGeometry().height())
    gm.fill("Rows below", -3)
    assert "90 hexes" in gm.text() and gm.dialog.frameGeometry().bottom() <= room.bottom()
    gm.button("Cancel")


def test_restoring_shows_each_version_before_it_is_taken(gm):
    gm.menu("File", "Open a sample", "Harrowmark")
    gm.key("Ctrl+S")
    gm.choose_file(gm.folder / "Harrowmark.hexdesk.json")
    first = gm.campaign
    paint(gm, "2,2")
    gm.key("Ctrl+S")
    gm.menu("File", "Restore")
    gm.dialog.activateWindow()
    gm.settle()
    gm.key("End")
    gm.wait_for(
        lambda: (
            (snapshot := gm.find("Preview").snapshot) and snapshot.hex_map.terrain == first.maps[0].terrain
        )
    )
    gm.picture("restore")
    gm.button("Restore")
    assert gm.campaign == first and gm.session.document.modified


def test_cutting_a_lone_site_says_how_it_is_done(gm):
    place_site(gm, "3,3", "Wend")
    gm.key("Return", "Ctrl+X")
    assert "Select hexes (M)" in last_message(gm) and gm.hex_map.sites


def test_the_map_has_the_keyboard_after_growing(gm):
    gm.tab("Layers")
    gm.button("Grow or crop")
    gm.type("2")
    gm.button("Resize")
    assert gm.view.hasFocus()


def test_enter_on_a_wrong_number_says_why_and_submits_nothing(gm):
    before = gm.campaign
    gm.button("Edit terrains")
    gm.fill("MP to enter", "5x")
    gm.key("Return")
    assert gm.campaign is before and gm.find("MP to enter").selectedText() == "5x" and QToolTip.text()
    gm.type("5")
    gm.key("Return")
    assert gm.campaign != before and not gm.dialog
