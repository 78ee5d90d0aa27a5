"""The import dialog, and files dropped on the window."""

from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QColor, QDragEnterEvent, QDropEvent, QImage
from PySide6.QtWidgets import QApplication, QLabel, QProgressBar

from hexdesk.editing.worldgen.generate import generate
from hexdesk.editing.worldgen.options import WorldOptions
from hexdesk.files.storage.save import save
from hexdesk.grid import Hex
from hexdesk.model.campaign import Campaign
from hexdesk.model.map import Map
from tests.importers.sources import as_worldographer, layer, tmx, wxx

MAP = '0101 hill\n0102 goo village "Oak"\n0203 forest\n0101-0102 canyon\n'
KEY = "Hex,Terrain,Name,Rumour\n0202,Swamp,Mill,Haunted\n"


def write(gm, name, content):
    (gm.folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return gm.folder / name


def wait_until_read(gm):
    gm.wait_for(lambda: gm.dialog and not gm.visible(QProgressBar))


def drop(gm, file):
    data, target = QMimeData(), gm.view.viewport()
    data.setUrls([QUrl.fromLocalFile(file)])
    details = Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    for event in (QDragEnterEvent(QPoint(50, 50), *details), QDropEvent(QPointF(50, 50), *details)):
        QApplication.sendEvent(target, event)
        assert event.isAccepted()
    gm.settle()


def test_the_gm_sees_the_map_changes_a_terrain_and_imports(gm):
    gm.button("Import")
    gm.choose_file(write(gm, "vale.txt", MAP))
    wait_until_read(gm)
    assert gm.find("goo").currentText() == "A new terrain"
    assert "canyon from 0101" in gm.find("Not carried over").topLevelItem(0).text(0)
    before = gm.find("Preview").grab().toImage()
    gm.fill("goo", "Desert")
    wait_until_read(gm)
    gm.wait_for(lambda: gm.find("Preview").grab().toImage() != before)
    gm.button("Import")
    assert (gm.hex_map.terrain_at(Hex(1, 2)), gm.hex_map.sites[0].name) == ("desert", "Oak")
    assert (gm.campaign.name, gm.session.file, gm.session.document.modified) == ("vale", None, True)


def test_a_new_campaign_is_for_the_game_that_the_gm_picks(gm):
    drop(gm, write(gm, "vale.txt", MAP))
    wait_until_read(gm)
    gm.fill("Game", "Mausritter")
    wait_until_read(gm)
    gm.button("Import")
    assert gm.campaign.rules.system == gm.campaign.rulebooks[0].id == "mausritter"


def test_unsaved_work_is_asked_about(gm):
    gm.session.edit_map("Paint", gm.hex_map.with_terrain([Hex(1, 1)], "sea"))
    before_import = gm.campaign
    drop(gm, write(gm, "vale.txt", MAP))
    wait_until_read(gm)
    gm.button("Import")
    assert "Save the changes" in gm.text()
    gm.button("Cancel")
    assert gm.campaign is before_import
    gm.button("Import")
    gm.button("Don’t save")
    assert (gm.campaign.name, gm.dialog) == ("vale", None)


def test_a_key_merges_as_one_undo_step(gm):
    gm.open(Campaign(maps=(Map.new(5, 5, terrain="plains"),)))
    before_import = gm.campaign
    drop(gm, write(gm, "key.csv", KEY))
    wait_until_read(gm)
    gm.fill("Goes into", "The open map")
    wait_until_read(gm)
    gm.tab("Columns")
    gm.fill("Hex", "Leave out")
    wait_until_read(gm)
    assert "One column must hold the hex numbers" in gm.text()
    for name, choice in (("Hex", "Hex number"), ("Rumour", "Players"), ("New sites are", "Hidden")):
        gm.fill(name, choice)
    wait_until_read(gm)
    gm.button("Merge")
    (site,) = gm.hex_map.sites
    assert (gm.hex_map.terrain_at(site.at), site.notes, site.visibility) == ("swamp", "Haunted", "hidden")
    gm.key("Ctrl+Z")
    assert gm.campaign is before_import


def test_a_key_as_a_new_map_takes_the_grid_that_the_gm_picks(gm):
    drop(gm, write(gm, "key.csv", KEY))
    wait_until_read(gm)
    gm.fill("Hexes", "Pointy")
    wait_until_read(gm)
    gm.fill("Shifted", "Odd rows")
    wait_until_read(gm)
    gm.button("Import")
    assert (gm.hex_map.orientation, gm.hex_map.shifted, len(gm.hex_map.hex_rect)) == ("pointy", "odd", 4)


def test_the_gm_picks_the_code_page_in_which_a_word_looks_right(gm):
    drop(gm, write(gm, "key.csv", "Hex,Name\n0101,Młyn\n".encode("cp1250")))
    wait_until_read(gm)
    gm.fill("Accents", "Młyn (Central")
    wait_until_read(gm)
    gm.button("Import")
    assert gm.hex_map.sites[0].name == "Młyn"


def test_tab_goes_down_the_dialog_and_enter_still_imports(gm):
    drop(gm, write(gm, "key.csv", KEY))
    wait_until_read(gm)
    names = []
    for _ in range(9):
        gm.key("Tab")
        names.append(QApplication.focusWidget().accessibleName())
    assert [name for name in names if name] == [
        "Goes into",
        "Game",
        "Hexes",
        "Shifted",
        "New sites are",
        "Swamp",
    ]
    gm.find("Swamp").setFocus()
    gm.key("Return")
    assert gm.campaign.name == "key"


def test_the_next_import_starts_in_the_folder_of_the_last(gm):
    (gm.folder / "maps").mkdir()
    gm.button("Import")
    gm.choose_file(write(gm, "maps/vale.txt", MAP))
    wait_until_read(gm)
    gm.button("Cancel")
    gm.button("Import")
    assert gm.dialog.directory().dirName() == "maps"
    gm.button("Cancel")


def test_a_worldographer_map_comes_with_its_towns_roads_and_rivers(gm):
    drop(
        gm,
        write(
            gm, "Old Varn.wxx", as_worldographer(generate(WorldOptions(seed=5, columns=22, rows=15)).maps[0])
        ),
    )
    wait_until_read(gm)
    gm.picture("import")
    assert gm.find("Flat Forest Deciduous").currentText() == "Forest"
    gm.button("Import")
    assert gm.hex_map.paths and gm.hex_map.rivers and all(site.name for site in gm.hex_map.sites)


def test_cancelling_while_it_reads_changes_nothing(gm):
    before_import = gm.campaign
    drop(gm, write(gm, "vast.wxx", wxx(["012" * 200] * 600)))
    assert gm.visible(QProgressBar)
    gm.button("Cancel")
    assert (gm.dialog, gm.campaign is before_import) == (None, True)


def test_a_wrong_file_is_refused_with_the_reason(gm):
    drop(gm, write(gm, "dungeon.wxx", wxx(["0"], shape="SQUARE")))
    wait_until_read(gm)
    assert "square grid" in gm.text()
    gm.button("OK")


def test_a_dropped_campaign_opens_whatever_its_name(gm):
    for name in ("one.hexdesk.json", "two.json"):
        save(Campaign(name=name, maps=(Map.new(2, 2),)), gm.folder / name)
        drop(gm, gm.folder / name)
        gm.wait_for(lambda name=name: gm.campaign.name == name)
        assert gm.session.file == gm.folder / name


def test_dropped_tables_join_the_campaign(gm):
    drop(gm, write(gm, "beasts.csv", "d4,Result\n1-3,Wolves\n4,Bears\n"))
    wait_until_read(gm)
    gm.button("Add")
    assert [table.name for table in gm.campaign.tables] == ["Beasts"]


def test_a_nameless_tile_shows_its_picture(gm):
    atlas = QImage(20, 10, QImage.Format.Format_RGB32)
    atlas.fill(QColor("blue"))
    atlas.setPixelColor(10, 0, QColor("red"))
    atlas.save(str(gm.folder / "atlas.png"))
    tileset = '<tileset firstgid="1" tilewidth="10" tileheight="10">'
    tileset += '<image source="atlas.png" width="20"/></tileset>'
    drop(gm, write(gm, "a.tmx", tmx(layer([[2]]), (1, 1), tileset=tileset)))
    wait_until_read(gm)
    (picture,) = [each.pixmap() for each in gm.visible(QLabel) if not each.pixmap().isNull()]
    assert picture.toImage().pixelColor(0, 0) == QColor("red")
    gm.button("Cancel")


def test_a_doubtful_file_is_asked_about_and_a_tables_columns_can_be_changed(gm):
    drop(gm, write(gm, "odd.csv", "Frogs,3\nHag,1\nEels,6\n"))
    wait_until_read(gm)
    assert "What is odd.csv?" in gm.text()
    gm.button("Read as random tables")
    wait_until_read(gm)
    gm.fill("Column B", "Weight")
    gm.button("Add")
    assert [row.high for row in gm.campaign.tables[0].rows] == [3, 4, 10]
    assert gm.campaign.encounter_checks.at_camp == 1


def test_a_note_with_a_key_and_tables_can_be_read_as_either(gm):
    drop(gm, write(gm, "vale.md", "## 0101 Mill\nBees.\n\n## Omens (d2)\n1. Fog\n2. Crows\n"))
    wait_until_read(gm)
    gm.fill("Read as", "Random tables")
    wait_until_read(gm)
    gm.button("Add")
    assert [table.name for table in gm.campaign.tables] == ["Omens"]


def test_the_table_dialog_says_what_another_file_is(gm):
    gm.menu("Campaign", "Encounter tables")
    gm.button("Import or paste")
    for name, content, cause in (("key.csv", KEY, "it is a hex key"), ("old.hxm", "2,2", "Hexographer")):
        gm.button("Choose a file")
        gm.choose_file(write(gm, name, content))
        assert cause in gm.find("Warnings").toPlainText()
    gm.button("Cancel")
    gm.button("Cancel")
