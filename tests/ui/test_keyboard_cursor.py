"""Designing, planning and playing with no mouse."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from hexdesk.grid import Hex
from tests.builders import campaign
from tests.ui.plan_steps import sample, wait_for_route


def go_to(gm, number):
    gm.key("Ctrl+K")
    gm.type(number)
    gm.wait_for(lambda: gm.find("Results").model().rowCount())
    gm.key("Return")


def under_cursor(gm):
    return gm.window.tool_host.tool.pointer.hex


def painted(gm):
    return {at for at in gm.hex_map.hex_rect if gm.hex_map.terrain_at(at) == "grassland"}


def test_holding_space_drags_as_one_undo_step(gm):
    gm.key("B", "F4")
    column, row = under_cursor(gm).column, under_cursor(gm).row
    QTest.keyPress(gm.view, Qt.Key.Key_Space)
    gm.key("Right", "Right", "Down")
    QTest.keyRelease(gm.view, Qt.Key.Key_Space)
    gm.key("Down")
    assert painted(gm) == {*(Hex(column + n, row) for n in range(3)), Hex(column + 2, row + 1)}
    gm.key("Ctrl+Z")
    assert not painted(gm)


def test_the_full_stop_holds_the_button_down_and_escape_cancels(gm):
    gm.key("P", "F4", ".", "Down", "Down", "Esc")
    assert not gm.hex_map.paths
    gm.key(".", "Down", "Down", "Down", ".", "Down")
    assert [len(path.hexes) for path in gm.hex_map.paths] == [4]


def test_small_steps_reach_a_river_along_the_sides(gm):
    gm.key("R", "F4", "Alt+Right", "Alt+Right", ".", "Down", "Down", ".")
    gm.key("X", "Alt+Right", "Up", "Space")
    assert [crossing.kind for crossing in gm.hex_map.crossings] == ["bridge"]


def test_a_site_is_placed_and_named_where_the_search_leads(gm):
    gm.key("F4", "S")
    go_to(gm, "0304")
    gm.key("Space")
    gm.type("Old mill. Ruined")
    gm.key("Return", "Right")
    assert [(site.name, site.at) for site in gm.hex_map.sites] == [("Old mill. Ruined", Hex(3, 4))]
    assert under_cursor(gm) == Hex(4, 4)


def test_it_stays_on_the_map_and_in_sight(gm):
    gm.key(*["Ctrl++"] * 6, "F4", *["Up"] * 15)
    assert under_cursor(gm).row == gm.hex_map.hex_rect.top
    assert gm.view.viewport().rect().contains(gm.point(under_cursor(gm)).toPoint())


def test_it_starts_on_the_party_for_a_route_and_a_move(gm):
    gm.open(sample())
    home = gm.session.party.at
    gm.key("F2", "F4", "Space", "Right", "Right", "Right", "Space", "Esc")
    assert "day" in wait_for_route(gm)
    assert [waypoint.at for waypoint in gm.window.plan_controller.route.waypoints] == [home, under_cursor(gm)]
    gm.key("F3", "Left", "Left", "Space", "Space")
    assert gm.session.party.at == under_cursor(gm) != home


def test_the_mouse_puts_it_away_and_the_arrows_pan_again(gm):
    gm.key("F4")
    gm.move("3,3")
    before = gm.view.visible_rect()
    gm.key("Right")
    assert gm.view.visible_rect().left() > before.left()


def test_keys_go_between_the_map_and_the_dock(gm):
    gm.key("F4", "Shift+F4")
    assert gm.window.modes.mode.dock.isAncestorOf(QApplication.focusWidget())
    gm.key("F4")
    assert gm.view.hasFocus() and gm.window.keyboard_cursor.is_on


def test_no_two_entries_of_a_menu_share_a_letter(gm):
    for menu in (gm.window.menuBar(), *gm.window.menus.menus.values()):
        letters = [action.text().partition("&")[2][:1].lower() for action in menu.actions() if action.text()]
        given = list(filter(None, letters))  # a long menu may run out of them
        assert len(set(given)) == len(given) >= min(len(letters), 15), menu.actions()


def test_undo_and_redo_pass_through_a_field_with_nothing_to_undo(gm):
    gm.open(sample())
    gm.key("F3", "F8")
    gm.find("Journal note").setFocus()
    gm.type("a")
    gm.key("Ctrl+Z")
    assert (gm.find("Journal note").text(), gm.session.party.day) == ("", 2)
    gm.key("Ctrl+Z")
    assert gm.session.party.day == 1
    gm.find("Pim’s HP").setFocus()
    gm.key("Ctrl+Shift+Z")
    assert gm.session.party.day == 2


def tabbed_through(gm, count):
    names = []
    for _ in range(count):
        gm.key("Tab")
        names.append(
            QApplication.focusWidget().accessibleName() or QApplication.focusWidget().property("text")
        )
    return names


def test_tab_goes_down_the_dock_and_through_a_dialog_as_they_are_read(gm):
    gm.key("S")
    gm.click("4,4")
    gm.key("Return", "V")
    gm.click("4,4")
    gm.key("Shift+F4")
    assert tabbed_through(gm, 3) == ["Site: unnamed", "Players’ notes", "GM’s notes"]
    gm.menu("Map", "Grow or crop")
    gm.fill("Rows on top", 0)
    assert tabbed_through(gm, 4) == [
        "Columns on the left",
        "Columns on the right",
        "Rows below",
        "New hexes are",
    ]
    gm.button("Cancel")


def test_the_cursor_comes_for_a_tab_but_not_when_the_focused_control_goes(gm):
    gm.open(campaign("ggg"))
    gm.view.setFocus()
    gm.key("Shift+Tab")
    control = QApplication.focusWidget()
    control.hide()
    assert gm.view.hasFocus() and not gm.window.keyboard_cursor.is_on
    control.show()
    gm.key("Shift+Tab", "Tab")
    assert gm.view.hasFocus() and gm.window.keyboard_cursor.is_on
