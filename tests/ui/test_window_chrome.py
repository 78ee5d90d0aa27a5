"""The window round the map: its bars, menus, themes and dialogs."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QSize, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QToolButton

from hexdesk.grid import Hex
from hexdesk.model.features import Site
from hexdesk.render.core.shapes import scene_rect_of
from hexdesk.ui.widgets import icon, message_box
from hexdesk.ui.window import MainWindow
from tests.ui.design_steps import hexes_with_terrain
from tests.ui.file_steps import open_file, write_campaign


def brush_button(gm):
    return next(button for button in gm.visible(QToolButton) if button.text() == "Brush")


def test_tools_show_their_keys_and_in_a_wide_window_their_names(gm):
    assert brush_button(gm).findChild(QLabel).text() == "B"
    assert brush_button(gm).toolButtonStyle() == Qt.ToolButtonStyle.ToolButtonIconOnly
    gm.window.resize(2400, 1080)
    gm.settle()
    assert brush_button(gm).toolButtonStyle() == Qt.ToolButtonStyle.ToolButtonTextBesideIcon


@pytest.mark.parametrize("size", [QSize(1280, 680), QSize(1460, 860)])
def test_every_tools_options_fit_a_small_screen(gm, size):
    gm.window.resize(size)
    for mode in gm.window.modes.modes:
        for tool in mode.tools:
            gm.window.modes.use(tool)
            gm.settle()
            page = gm.window.modes.options.currentWidget()
            assert page.minimumSizeHint().width() <= page.width(), tool.name
    gm.key("F1")
    assert gm.window.modes.rail.sizeHint().height() <= gm.window.modes.rail.height()
    assert gm.window.size() == size


def lightness_of(icon):
    return icon.pixmap(20, 20).toImage().pixelColor(10, 10).lightness()


def test_the_theme_is_chosen_and_remembered(gm):
    assert lightness_of(icon("square")) < 60
    try:
        gm.menu("View", "Theme", "Dark")
        assert gm.window.palette().window().color().lightness() < 60
        assert gm.window.settings.value("theme") == "dark"
        assert lightness_of(icon("square")) > 200
    finally:
        gm.menu("View", "Theme", "Follow")
    assert gm.window.palette().window().color().lightness() > 200
    assert lightness_of(icon("square")) < 60


def test_a_switch_in_a_menu_shows_its_state(gm):
    for state in (False, True):
        gm.key("Ctrl+M")
        gm.window.menus.menus["View"].aboutToShow.emit()
        assert gm.window.menus.actions["Minimap"].isChecked() is state


def test_the_title_names_the_file_only_where_it_differs(gm):
    open_file(gm, write_campaign(gm, "Ford"))
    assert gm.window.windowTitle() == "Ford[*] – Hexdesk"
    gm.menu("Campaign", "Rename")
    gm.fill("Name", "Fen")
    gm.button("Rename")
    assert gm.window.windowTitle() == "Fen (Ford.hexdesk.json)[*] – Hexdesk"


def test_a_message_shows_names_as_typed(gm):
    message_box(gm.window, "<b>Ford</b>", "<img src=x>")
    gm.settle()
    labels = [label for label in gm.visible(QLabel) if label.text()]
    assert [label.textFormat() for label in labels] == [Qt.TextFormat.PlainText] * 2
    gm.button("OK")


@pytest.mark.parametrize("words", [9, 40])
def test_a_long_message_is_not_cut(gm, words):
    message_box(gm.window, "Hexdesk " * words, "More.")
    gm.settle()
    headline = gm.find("qt_msgbox_label")
    assert headline.wordWrap() or headline.width() >= headline.sizeHint().width()
    gm.button("OK")


def test_the_window_shows_the_whole_map_before_any_is_opened(gm):
    window = MainWindow(gm.window.settings)
    window.show()
    gm.settle()
    assert window.view.visible_rect().contains(scene_rect_of(window.session.hex_map.hex_rect))
    window.close()
    window.deleteLater()


def test_a_new_map_is_previewed_and_opens_ready_to_paint(gm):
    gm.key("F3", "Ctrl+N")
    gm.fill("Covered in", "Sea")
    gm.fill("The top of a hex is", "Pointy")
    corner = gm.find("Preview").snapshot.hex_map
    assert (corner.orientation, corner.terrain_at(Hex(1, 1))) == ("pointy", "sea")
    gm.button("Create")
    gm.click("3,3")
    assert hexes_with_terrain(gm, "grassland") == {Hex(3, 3)} and len(hexes_with_terrain(gm, "sea")) == 599


def test_enter_still_accepts_after_tab_has_passed_cancel(gm):
    gm.key("Ctrl+N")
    gm.type("Fen")
    gm.key("Shift+Tab", "Shift+Tab", "Tab", "Tab", "Return")
    assert gm.campaign.name == "Fen"


@pytest.mark.parametrize("entry", [("File", "New"), ("Map", "Grow"), ("Help", "About")])
def test_no_dialog_is_narrower_than_its_contents(gm, entry):
    gm.menu(*entry)
    assert gm.dialog.width() >= gm.dialog.layout().totalMinimumSize().width()
    gm.key("Esc")


@pytest.mark.parametrize("number", [1, 2, 3, 4])
def test_a_key_goes_to_each_tab_and_escape_comes_back(gm, number):
    gm.click("3,3")
    gm.key("F2", f"Ctrl+{number}")
    dock = gm.window.modes.mode.dock
    assert dock.currentIndex() == number - 1 and dock.currentWidget().isAncestorOf(QApplication.focusWidget())
    gm.key("Esc")
    assert gm.view.hasFocus()


def test_a_terrain_is_chosen_by_keyboard(gm):
    gm.key("Ctrl+1", "Right", "Return", "F4", "Space")
    assert len(hexes_with_terrain(gm, "farmland")) == 1


def test_the_palette_scrolls_after_the_arrow_keys(gm):
    gm.window.resize(1280, 600)
    gm.key("S", "Ctrl+1", "End")
    sites = gm.find("Sites")
    assert sites.viewport().visibleRegion().contains(sites.visualItemRect(sites.currentItem()).center())


def test_letters_search_a_list_that_tab_reached_and_are_otherwise_the_tools_keys(gm):
    gm.key("S")
    gm.click("3,3")
    gm.key("Tab", "Shift+Tab")
    QTest.keyClick(QApplication.focusWidget(), "s")
    assert gm.hex_map.sites[0].visibility == "secret"
    gm.fill("kind", "Ruin")
    QTest.keyClick(QApplication.focusWidget(), "b")
    assert (gm.hex_map.sites[0].kind, gm.window.tool_host.tool.name) == ("ruin", "Brush")


def test_clicking_a_tab_leaves_the_tools_their_keys(gm):
    gm.click("3,3")
    gm.fill("notes", "Bones.")
    gm.tab("Key")
    gm.key("B")
    assert gm.window.tool_host.tool.name == "Brush"


def test_a_tall_dock_leaves_no_gaps_in_a_form_or_a_note(gm):
    site = Site(at=Hex(3, 3), name="Inn", notes="Smoke.", gm_notes="Poison.")
    gm.open(replace(gm.campaign, maps=(replace(gm.hex_map, sites=(site,)),)))
    gm.window.resize(1366, 1400)
    gm.settle()
    gm.click("3,3")
    for tab, title in (("Details", "Players’ notes"), ("Key", "For the players")):
        gm.tab(tab)
        (label,) = (label for label in gm.visible(QLabel) if label.text() == title)
        # It may be as high as a button beside it.
        gm.wait_for(lambda label=label: label.height() < 2 * label.sizeHint().height(), seconds=5)


def test_the_key_says_why_it_is_empty_and_enter_takes_the_first_match(gm):
    gm.tab("Key")
    assert "Nothing is keyed yet" in gm.text()
    gm.open(replace(gm.campaign, maps=(replace(gm.hex_map, sites=(Site(at=Hex(3, 3), name="Inn"),)),)))
    gm.fill("Filter the key", "mill")
    assert "Nothing matches" in gm.text()
    gm.fill("Filter the key", "in")
    gm.key("Return")
    assert "Landmark · 0303" in gm.text() and "no notes yet" in gm.text()
