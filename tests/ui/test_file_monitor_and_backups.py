"""Other windows and other programs that write the open file, and backups."""

from datetime import datetime, timedelta

import pytest
from msgspec.structs import replace

from hexdesk.files.campaign.format import stem
from hexdesk.files.campaign.load import load
from hexdesk.files.storage.backups import add_backup, backups_folder
from hexdesk.files.storage.save import dumps
from hexdesk.ui.features.files.file_menu import samples
from hexdesk.ui.features.safety import file_monitor
from hexdesk.ui.features.safety.locks import Lock, in_use
from tests.files.campaigns import campaign_named, handwritten_file
from tests.ui.file_steps import last_message, open_file, paint, recoverable_campaigns, write_campaign


@pytest.fixture
def file(gm, monkeypatch):
    monkeypatch.setattr(file_monitor, "_POLL_MS", 10)
    return open_file(gm, write_campaign(gm))


def rename_on_disk(file):
    theirs = replace(load(file).campaign, name="Theirs")
    file.write_bytes(dumps(theirs))
    return theirs


def test_the_lock_follows_the_file_and_ends_with_the_window(gm, file):
    assert in_use(file)
    gm.key("Ctrl+Shift+S")
    gm.choose_file(other := gm.folder / "other.json")
    assert in_use(other) and not in_use(file)
    open_file(gm, other)
    assert not gm.dialog
    gm.key("Ctrl+Q")
    assert not in_use(other)


@pytest.mark.parametrize(
    ("answer", "name", "own"),
    [("Open a copy", "Ford", False), ("Open anyway", "Ford", True), ("Cancel", "", False)],
)
def test_a_second_window_is_told(gm, answer, name, own):
    file = write_campaign(gm)
    first = Lock(file)
    assert first.take()
    open_file(gm, file)
    assert "already open in another Hexdesk window" in gm.text()
    gm.button(answer)
    assert (gm.campaign.name, gm.session.file == file) == (name, own)


def test_a_changed_file_is_reloaded_in_place_and_that_can_be_undone(gm, file):
    gm.key("Ctrl++")
    mine, view, theirs = gm.campaign, gm.view.viewportTransform(), rename_on_disk(file)
    gm.wait_for(lambda: gm.campaign == theirs)
    assert "Reloaded" in last_message(gm) and not gm.window.isWindowModified()
    assert gm.view.viewportTransform() == view
    gm.key("Ctrl+Z", "Ctrl+S")
    assert load(file).campaign == mine


def test_a_file_with_another_map_is_reloaded_too(gm, file):
    file.write_bytes(dumps(campaign_named("Larger", 20)))
    gm.wait_for(lambda: gm.hex_map.hex_rect.columns == 20)
    assert gm.session.file == file and not gm.window.isWindowModified()


@pytest.mark.parametrize("data", [b"{", handwritten_file(version=2)], ids=["damaged", "newer"])
def test_a_file_that_will_not_reload_is_neither_taken_nor_overwritten(gm, file, data):
    mine = gm.campaign
    file.write_bytes(data)
    gm.wait_for(lambda: "could not be reloaded" in last_message(gm))
    gm.key("Ctrl+S")
    gm.button("Cancel")
    assert gm.campaign is mine and file.read_bytes() == data


def test_a_deleted_file_is_noticed_and_saved_again(gm, file):
    file.unlink()
    gm.wait_for(lambda: "no longer on disk" in last_message(gm))
    gm.key("Ctrl+S")
    assert load(file).campaign == gm.campaign


def test_unsaved_work_puts_off_the_reload(gm, file):
    mine, theirs = paint(gm), rename_on_disk(file)
    gm.wait_for(lambda: "Something else has changed" in last_message(gm))
    assert gm.campaign is mine
    gm.key("Ctrl+Z")
    gm.wait_for(lambda: gm.campaign == theirs)


def test_keeping_mine_leaves_theirs_among_the_backups(gm, file):
    mine, theirs = paint(gm), rename_on_disk(file)
    gm.key("Ctrl+S")
    assert load(file).campaign == theirs
    gm.button("Keep mine")
    assert load(file).campaign == mine
    gm.menu("File", "Restore")
    gm.find("Versions").setFocus()
    gm.key("Down")
    gm.wait_for(lambda: "Theirs\n8 × 8 hexes" in gm.text())
    gm.button("Restore")
    assert gm.campaign == theirs and gm.window.isWindowModified()
    assert load(file).campaign == mine
    gm.key("Ctrl+S")
    assert load(file).campaign == theirs


def test_loading_theirs_leaves_mine_to_be_restored(gm, file):
    mine, theirs = paint(gm), rename_on_disk(file)
    gm.key("Ctrl+S")
    gm.button("Load the file")
    assert gm.campaign == theirs == load(file).campaign
    assert recoverable_campaigns() == [mine]


@pytest.mark.parametrize("damage", [lambda file: file.write_bytes(b""), lambda file: file.unlink()])
def test_backups_are_offered_when_a_file_will_not_open(gm, file, damage):
    work = paint(gm)
    gm.key("Ctrl+S")
    open_file(gm, write_campaign(gm, "Other"))
    damage(file)
    gm.menu("File", "Open recent", stem(file))
    gm.button("Restore a version")
    gm.button("Restore")
    gm.key("Ctrl+S")
    assert load(file).campaign == work


def test_restoring_asks_about_unsaved_work(gm, file):
    work = paint(gm)
    gm.menu("File", "Restore")
    gm.button("Restore")
    assert "Save the changes" in gm.text()
    gm.button("Cancel")
    assert gm.campaign is work


def test_with_nothing_to_restore_it_says_so(gm):
    gm.menu("File", "Restore")
    assert "nothing to restore yet" in gm.text()
    gm.button("OK")


def test_the_restore_dialog_shows_each_version_before_it_is_opened(gm):
    file = gm.folder / "harrowmark.hexdesk.json"
    sample = load(samples()[0]).campaign
    for days in (14, 7, 1):
        add_backup(
            backups_folder(file),
            dumps(replace(sample, name=f"{days} days ago")),
            datetime.now() - timedelta(days),
        )
    file.write_bytes(dumps(sample))
    open_file(gm, file)
    gm.menu("File", "Restore")
    gm.wait_for(lambda: f"{sample.name}\n" in gm.text())
    gm.find("Versions").setFocus()
    gm.key("End")
    gm.wait_for(lambda: "14 days ago" in gm.text())
    assert gm.find("Versions").topLevelItem(1).text(0).startswith("Yesterday at")
    gm.button("Cancel")
    assert gm.campaign == sample
