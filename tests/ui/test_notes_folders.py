"""Folders of notes in the import and export dialogs."""

from PySide6.QtCore import Qt

from hexdesk.grid import Hex
from hexdesk.model.assets import asset_file
from hexdesk.model.campaign import Campaign
from hexdesk.model.entries import Entry
from hexdesk.model.map import Map
from tests.export.sample_campaign import saga
from tests.importers.vaults import HEXMAKER, PLAIN, write_folder
from tests.ui.test_export_dialog import export_to
from tests.ui.test_importing import drop, wait_until_read


def test_a_folder_from_the_menu_opens_with_its_pictures(gm):
    gm.menu("File", "Import a folder of notes")
    gm.choose_file(write_folder(gm.folder / "Fens", PLAIN))
    wait_until_read(gm)
    assert "1 person, 1 quest, 1 faction, 1 picture" in gm.text()
    gm.tab("Columns")
    gm.fill("descrição", "Players")
    wait_until_read(gm)
    gm.button("Import")
    assert (gm.campaign.name, gm.hex_map.hexes[Hex(3, 5)].notes) == ("Fens", "Reeds.")
    assert asset_file(gm.session.assets, gm.hex_map.sites[0].picture).read_bytes() == PLAIN["art/mill.png"]


def test_a_dropped_folder_merges_as_one_undo_step(gm):
    gm.open(Campaign(maps=(Map.new(6, 6, terrain="plains"),)))
    before = gm.campaign
    drop(gm, write_folder(gm.folder / "Fens", PLAIN))
    wait_until_read(gm)
    gm.fill("Goes into", "The open map")
    wait_until_read(gm)
    gm.button("Merge")
    assert len(gm.campaign.entries) == 5 and asset_file(gm.session.assets, gm.hex_map.sites[0].picture)
    gm.key("Ctrl+Z")
    assert gm.campaign is before


def test_a_folder_without_notes_gets_the_command_lines_message(gm):
    drop(gm, write_folder(gm.folder / "Art", {"a.txt": ""}))
    wait_until_read(gm)
    assert "The folder holds no notes (.md files)" in gm.text()
    gm.key("Escape")


def test_a_folder_joins_the_campaign_and_the_report_says_what_it_changes(gm):
    gm.open(Campaign(maps=(Map.new(6, 6),), entries=(Entry(name="Marta", kind="person", status="kind"),)))
    drop(gm, write_folder(gm.folder / "Fens", PLAIN))
    wait_until_read(gm)
    gm.fill("Goes into", "This campaign")
    wait_until_read(gm)
    assert gm.find("Not carried over").findItems("Marta: status", Qt.MatchFlag.MatchContains)
    gm.button("Import")
    assert gm.campaign.entries[0].places[0].map == gm.campaign.maps[1].id


def test_a_plain_folder_is_offered_to_the_open_map_and_one_with_its_own_map_is_not(gm):
    gm.session.edit_map("Paint", gm.hex_map.with_terrain([Hex(1, 1)], "sea"))
    for name, files, destination in (("Fens", PLAIN, "The open map"), ("Isle", HEXMAKER, "A new campaign")):
        drop(gm, write_folder(gm.folder / name, files))
        wait_until_read(gm)
        assert gm.find("Goes into").currentText() == destination
        gm.button("Cancel")


def export_notes(gm, folder):
    gm.menu("File", "Export")
    gm.fill("Make", "Folder of notes")
    export_to(gm, folder)


def test_an_exported_folder_comes_back_and_its_edited_note_is_not_replaced(gm, tmp_path):
    gm.open(saga())
    export_notes(gm, tmp_path)
    folder = write_folder(tmp_path / "The Vale notes (GM)", {"People/Odo.md": "Mine."})
    export_notes(gm, folder)
    assert "you wrote or edited: People/Odo.md" in gm.text()
    gm.button("Cancel")
    drop(gm, folder)
    wait_until_read(gm)
    gm.button("Import")
    assert gm.campaign.maps == saga().maps
    assert next(entry for entry in gm.campaign.entries if entry.name == "Odo").gm_notes == "Mine."
