"""Unsaved work outlives a crash."""

import subprocess
import sys
import threading

import pytest
from PySide6.QtGui import QImage

from hexdesk.files.campaign.load import load, loads
from hexdesk.files.storage.assets import assets_folder
from hexdesk.files.storage.recovery import RecoveryFolder, UnsavedWork, list_recovery_folders
from hexdesk.files.storage.save import fingerprint, save
from hexdesk.ui.features.safety import autosave
from hexdesk.ui.features.safety.locks import in_use
from tests.files.campaigns import campaign_named, handwritten_file
from tests.files.interrupted_saves import ROOT
from tests.ui.file_steps import open_file, paint, recoverable_campaigns, restart, write_campaign


@pytest.fixture(autouse=True)
def fast_autosave(monkeypatch):
    monkeypatch.setattr(autosave, "_DELAY_MS", 12)


def left_by_a_crash(campaign, file=None):
    recovery = RecoveryFolder.new()
    recovery.write(UnsavedWork(campaign, file, fingerprint(file) if file else "", recovery.folder / "none"))
    return recovery


def test_a_window_killed_in_mid_game_is_recovered(gm):
    file = gm.folder / "game.hexdesk.json"
    file.write_bytes(before := handwritten_file(parties=[{"at": "1,1", "members": [{"name": "Ana"}]}]))
    command = [sys.executable, "-m", "tests.ui.game_to_kill", str(gm.folder)]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as game:
        try:
            work = loads(bytes.fromhex(game.stdout.readline())).campaign
            gm.wait_for(lambda: recoverable_campaigns() == [work])
            restart(gm, file)
            assert "already open" in gm.text()  # and the work of a living window is not offered
            gm.button("Cancel")
        finally:
            game.kill()
    assert not in_use(file) and file.read_bytes() == before
    restart(gm)
    assert "closed before game.hexdesk.json was saved" in gm.text()
    gm.button("Recover")
    assert gm.campaign == work and work.parties[0].day == 2 and gm.window.isWindowModified()
    gm.key("Ctrl+S")
    assert load(file).campaign == work
    restart(gm)
    assert not gm.dialog and gm.session.file == file


def test_an_untitled_campaign_comes_back_with_its_images(gm):
    assert QImage(4, 4, QImage.Format.Format_RGB32).save(str(gm.folder / "oak.png"))
    name, work = gm.session.add_image(gm.folder / "oak.png"), paint(gm)
    gm.window.hide()  # gone without a question, as when the computer shuts down
    (gm.session.assets / name).unlink()
    restart(gm)
    gm.button("Recover")
    gm.key("Ctrl+S")
    gm.choose_file(file := gm.folder / "found.json")
    assert load(file).campaign == work
    assert (assets_folder(file) / name).read_bytes() == (gm.folder / "oak.png").read_bytes()


def test_a_declined_recovery_is_kept_but_not_offered_again(gm):
    left_by_a_crash(work := campaign_named("Precious"))
    restart(gm)
    gm.button("Not now")
    assert gm.hex_map.sites  # the sample
    restart(gm)
    assert not gm.dialog
    gm.menu("File", "Restore")
    gm.button("Restore")
    assert gm.campaign == work


def test_work_that_was_given_up_is_not_offered(gm):
    paint(gm)
    gm.key("Ctrl+Q")
    gm.button("Don’t save")
    restart(gm)
    assert not gm.dialog


def test_a_crash_just_after_saving_offers_nothing(gm):
    file = write_campaign(gm)
    left_by_a_crash(load(file).campaign, file)
    restart(gm, file)
    assert not gm.dialog and recoverable_campaigns() == []


def test_recovered_work_does_not_overwrite_a_file_that_has_moved_on(gm):
    file = write_campaign(gm)
    left_by_a_crash(campaign_named("Mine"), file)
    save(campaign_named("Theirs"), file)
    restart(gm)
    gm.button("Recover")
    gm.key("Ctrl+S")
    assert "Something else has changed" in gm.text()
    gm.button("Cancel")
    assert load(file).campaign.name == "Theirs"


@pytest.mark.parametrize("readable", [True, False])
def test_when_the_autosave_holds_the_damage_backups_are_offered_too(gm, readable):
    sound, file = campaign_named("Sound"), gm.folder / "c.json"
    save(sound, file)
    recovery = left_by_a_crash(campaign_named("Flooded by mistake"), file)
    if not readable:
        recovery.file.write_bytes(bytes(99))
    restart(gm)
    answers = ["Other versions", "Cancel", "Other versions"] if readable else ["Recover", "Restore a version"]
    for answer in answers:
        gm.button(answer)
    table = gm.find("Versions")
    rows = [table.topLevelItem(index) for index in range(2)]
    table.setCurrentItem(next(row for row in rows if row.text(1) == "Backup"))
    gm.button("Restore")
    assert gm.campaign == sound and gm.session.file == file
    assert recovery.info.fate == "declined"


def test_autosave_runs_on_another_thread_even_in_mid_stroke_and_ends_with_a_save(gm, monkeypatch):
    threads, write = set(), RecoveryFolder.write

    def write_and_record_thread(*args):
        threads.add(threading.current_thread())
        write(*args)

    monkeypatch.setattr(RecoveryFolder, "write", write_and_record_thread)
    open_file(gm, write_campaign(gm))
    paint(gm)
    gm.press("5,5")
    gm.wait_for(lambda: recoverable_campaigns() == [gm.campaign])
    gm.release("5,5")
    assert threads and threading.main_thread() not in threads
    gm.key("Ctrl+S")
    gm.wait_for(lambda: not list_recovery_folders())
