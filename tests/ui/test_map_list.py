"""The map list, the breadcrumb and Back, and adding, arranging and removing maps in the window."""

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QTreeWidget

from hexdesk.files.storage.assets import assets_folder
from hexdesk.files.storage.save import save
from hexdesk.grid import Hex
from hexdesk.model.campaign import Campaign
from hexdesk.model.features import Site
from hexdesk.model.map import MapParent
from tests.editing.test_maps import grass, lone_map, names, three_maps
from tests.importers.sources import two_levels
from tests.ui.driver import LEFT
from tests.ui.test_importing import drop, wait_until_read, write
from tests.ui.wait_idle import wait_until_idle


def in_view(gm):
    assert gm.find("Map in view").text() == gm.hex_map.display_name
    assert gm.view.snapshot.hex_map is gm.hex_map
    return gm.hex_map.display_name


def row_of(gm, name):
    tree = gm.find("Maps", QTreeWidget)
    return tree.findItems(name, Qt.MatchFlag.MatchExactly | Qt.MatchFlag.MatchRecursive)[0]


def click_map(gm, name):
    tree = gm.find("Maps", QTreeWidget)
    QTest.mouseClick(tree.viewport(), LEFT, pos=tree.visualItemRect(row_of(gm, name)).center())
    gm.settle()


def has_back(gm):
    return "Back" in [button.text() for button in gm.visible(QAbstractButton)]


def listed_in(gm, title):
    menu = gm.window.menus.menus[title]
    menu.aboutToShow.emit()
    texts = [action.iconText() for action in menu.actions() if action.isVisible()]
    menu.aboutToHide.emit()
    return texts


def test_the_list_and_back_come_with_the_second_map_and_go_with_one_undo(gm):
    before = lone_map()
    gm.open(before)
    assert not has_back(gm) and not gm.visible(QTreeWidget) and "Copy this map" not in listed_in(gm, "Map")
    gm.menu("Map", "Add a map")
    gm.type("<b>Deep & dark")
    gm.fill("hex_miles", "1/2")
    gm.fill("Under", "Vale")
    gm.button("Add")
    assert names(gm.campaign) == ["Vale", "  <b>Deep & dark"] and in_view(gm) == "<b>Deep & dark"
    assert has_back(gm) and "0.5 miles a hex" in gm.text() and "Copy this map" in listed_in(gm, "Map")
    gm.key("Ctrl+Z")
    assert gm.campaign is before and not has_back(gm)
    gm.key("Ctrl+Y")
    assert in_view(gm) == "<b>Deep & dark"


def test_the_breadcrumb_goes_up_and_back_retraces_in_every_mode(gm):
    gm.open(three_maps())
    for mode in ("F1", "F2", "F3"):
        gm.key(mode)
        click_map(gm, "Caves")
        gm.button("Vale")
        assert in_view(gm) == "Vale"
        gm.key("Alt+Left")
        assert in_view(gm) == "Caves"
        gm.button("Back")
        assert in_view(gm) == "Town" and not gm.session.document.modified
        assert gm.window.minimumSizeHint().width() <= 1366


def test_each_map_comes_back_as_it_was_left(gm):
    gm.open(three_maps())
    gm.key("Ctrl++", "Ctrl++", "Right")
    left = gm.view.visible_rect()
    click_map(gm, "Vale")
    assert gm.view.visible_rect() != left
    click_map(gm, "Town")
    now = gm.view.visible_rect()
    assert now.size() == left.size() and (now.center() - left.center()).manhattanLength() < 2


def test_the_list_works_by_keyboard_and_marks_the_party(gm):
    gm.open(three_maps())
    assert ["Us is here" in row_of(gm, name).toolTip(1) for name in ("Vale", "Town")] == [False, True]
    gm.button("Maps")
    assert not gm.visible(QTreeWidget)
    tool = gm.window.tool_host.tool
    gm.key("Ctrl+J", "Up")
    assert in_view(gm) == "Vale"
    gm.key("C", "Return")
    assert in_view(gm) == "Caves" and gm.view.hasFocus() and gm.window.tool_host.tool is tool


def test_alt_left_moves_the_keyboard_cursor_while_that_is_on(gm):
    gm.open(three_maps())
    click_map(gm, "Caves")
    gm.key("F4", "Alt+Left")
    assert in_view(gm) == "Caves"


def test_undo_and_redo_show_the_map_that_they_change(gm):
    gm.open(three_maps())
    click_map(gm, "Caves")
    gm.key("S")
    gm.click("3,3")
    gm.key("Esc")
    for key, sites in (("Ctrl+Z", 0), ("Ctrl+Y", 1)):
        click_map(gm, "Vale")
        gm.key(key)
        assert (in_view(gm), len(gm.hex_map.sites)) == ("Caves", sites)


def test_changing_map_ends_a_drag_and_the_selection_but_keeps_the_tool_and_the_clipboard(gm):
    gm.open(three_maps())
    click_map(gm, "Vale")
    gm.key("M")
    gm.click("2,2")
    gm.key("Ctrl+C")
    tool = gm.window.tool_host.tool
    click_map(gm, "Caves")
    assert gm.window.tool_host.tool is tool and tool.area is None
    gm.key("Ctrl+V")
    gm.click("3,3")
    assert [site.name for site in gm.hex_map.sites] == ["Tomb"]
    vale = gm.campaign.maps[0]
    gm.key("E")
    gm.press("1,1")
    gm.key("Alt+Left")
    gm.move("2,2")
    gm.release("2,2")
    assert in_view(gm) == "Vale" and gm.hex_map is vale
    assert [gm.campaign.maps[2].terrain_at(at) for at in (Hex(1, 1), Hex(2, 2))] == ["blank", "grassland"]


def test_a_name_being_typed_stays_on_the_map_that_is_left(gm):
    gm.open(three_maps())
    click_map(gm, "Caves")
    for tool, at, text in (("S", "3,3", "Forge"), ("T", "4,4", ""), ("T", "2,2", "Echoes")):
        gm.key(tool)
        gm.click(at)
        gm.type(text)
        click_map(gm, "Vale")
        assert gm.view.hasFocus()
        gm.button("Back")
    assert [site.name for site in gm.hex_map.sites] == ["Forge"]
    assert [label.text for label in gm.hex_map.labels] == ["Echoes"]


def test_a_road_being_drawn_stays_on_the_map_that_is_left(gm):
    gm.open(three_maps())
    click_map(gm, "Caves")
    gm.key("P")
    for at in ("1,1", "3,1"):
        gm.click(at)
    click_map(gm, "Vale")
    gm.click("3,3")
    gm.key("Return")
    assert [len(each.paths) for each in gm.campaign.maps] == [0, 0, 1]


def test_copying_renaming_and_reordering_are_one_undo_each(gm):
    gm.open(three_maps())
    gm.button("Copy this map")
    gm.button("Name and scale")
    gm.type("Ruins")
    gm.fill("Under", "No other map")
    gm.button("OK")
    gm.button("Move up the list")
    assert names(gm.campaign) == ["Ruins", "Vale", "  Town", "    Caves"] and in_view(gm) == "Ruins"
    gm.key("Ctrl+Z", "Ctrl+Z")
    assert in_view(gm) == "Town copy"
    gm.key("Ctrl+Z")
    assert in_view(gm) == "Town" and not gm.session.document.modified


def test_a_first_map_with_no_id_stays_in_view_when_it_is_moved(gm):
    gm.open(Campaign(maps=(grass("Top"), grass("Deep", id="deep"))))
    gm.key("Ctrl+Shift+PgDown")
    assert names(gm.campaign) == ["Deep", "Top"] and in_view(gm) == "Top"
    gm.key("Ctrl+Z")
    assert in_view(gm) == "Top"


def test_the_settings_accepted_unchanged_change_nothing(gm):
    for campaign in (lone_map(), Campaign(maps=(grass(), grass(id="deep", parent=MapParent())))):
        gm.open(campaign)
        gm.session.view_map(campaign.maps[-1].id)
        gm.menu("Map", "Name and scale")
        gm.button("OK")
        assert gm.campaign is campaign


def test_removing_asks_first_and_undo_shows_the_map_again(gm):
    before = three_maps()
    gm.open(before)
    gm.key("F3", "Ctrl+J", "Del")
    assert "1 link: Well" in gm.text() and "moves to 0202 of Vale" in gm.text()
    gm.button("Cancel")
    assert gm.campaign is before
    gm.menu("Map", "Remove this map")
    gm.button("Remove")
    assert in_view(gm) == "Vale" and "Us is here" in row_of(gm, "Vale").toolTip(1)
    gm.key("Ctrl+Z")
    assert gm.campaign is before and in_view(gm) == "Town"


def test_a_generated_map_joins_the_campaign(gm):
    before = lone_map()
    gm.open(before)
    gm.key("Ctrl+Shift+N")
    gm.type("Far shore")
    gm.fill("hex_miles", "3")
    gm.fill("Under", "Vale")
    gm.button("Generate")
    gm.wait_for(lambda: "settlement" in gm.text())
    gm.button("Add this map")
    assert gm.hex_map is gm.campaign.maps[1] and gm.hex_map.rivers and gm.session.party.map == "vale"
    assert names(gm.campaign) == ["Vale", "  Far shore"]
    assert (gm.hex_map.id, gm.hex_map.look.title, gm.hex_map.hex_miles) == ("far-shore", "Far shore", 3)
    gm.key("Ctrl+Z")
    assert gm.campaign is before


def test_a_worldographer_files_levels_join_the_campaign_as_nested_maps(gm):
    gm.open(lone_map())
    drop(gm, write(gm, "Varn.wxx", two_levels()))
    for name, choice in (("Goes into", "This campaign"), ("Part of the file", "All levels")):
        wait_until_read(gm)
        gm.fill(name, choice)
    wait_until_read(gm)
    assert "It joins this campaign, with 2 maps" in gm.text()
    gm.button("Import")
    assert names(gm.campaign) == ["Vale", "Varn", "  Varn, continent level"] and in_view(gm) == "Varn"


def test_another_campaigns_map_comes_with_its_pictures(gm):
    file = gm.folder / "other.hexdesk.json"
    save(Campaign(name="Isles", maps=(grass(sites=(Site(at=Hex(1, 1), image="keep.png"),)),)), file)
    assets_folder(file).mkdir()
    picture = QImage(8, 8, QImage.Format.Format_RGB32)
    picture.fill(0)
    picture.save(str(assets_folder(file) / "keep.png"))
    gm.open(replace(lone_map(), name="Mine"))
    gm.menu("Map", "Add a map")
    gm.button("Import")
    gm.choose_file(file)
    assert names(gm.campaign) == ["Mine", "Isles"]
    assert QImage(str(gm.session.assets / gm.hex_map.sites[0].image)) == picture


def test_the_window_comes_to_rest_after_changing_map(gm):
    gm.open(three_maps())
    gm.key("Ctrl+J", "Home")
    wait_until_idle(gm)
    assert in_view(gm) == "Vale" and gm.view.sharp
