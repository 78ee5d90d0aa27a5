"""A failing autosave and a missing picture stay in sight until they are put right."""

import errno
import json
import os

import pytest
from PySide6.QtGui import QColor

from hexdesk.files.campaign.load import load
from hexdesk.files.storage.assets import assets_folder
from hexdesk.files.storage.save import dumps
from hexdesk.model.images import image_uses
from hexdesk.ui.features.safety import autosave, missing_pictures
from tests.files.campaigns import campaign_named
from tests.files.pictures import OAK, illustrated, png
from tests.ui.file_steps import last_message, open_file, paint, recoverable_campaigns, write_campaign


@pytest.fixture(autouse=True)
def prompt(monkeypatch):
    monkeypatch.setattr(autosave, "_DELAY_MS", 12)
    monkeypatch.setattr(autosave, "_RETRY_MS", 20)
    monkeypatch.setattr(missing_pictures, "_RECHECK_MS", 20)


@pytest.fixture
def full_disk():
    """Every write fails, from `fill()` until `undo()`."""

    def refuse(handle):
        raise OSError(errno.ENOSPC, "No space left on device")

    with pytest.MonkeyPatch.context() as patch:
        patch.fill = lambda: patch.setattr(os, "fsync", refuse)
        yield patch


def shows_the_oak(gm):
    gm.wait_for(lambda: gm.view.sharp)
    return gm.view.viewport().grab().toImage().pixelColor(gm.point("1,1").toPoint()) == QColor("#ff00ff")


def test_a_failing_autosave_stays_in_sight_until_it_works(gm, full_disk):
    full_disk.fill()
    paint(gm)
    gm.wait_for(lambda: "Autosave is failing" in gm.text())
    work = paint(gm, "4,4")
    gm.window.toast.hide()
    assert "No space left on device" in gm.text()
    full_disk.undo()
    gm.wait_for(lambda: "Autosave is failing" not in gm.text())
    gm.wait_for(lambda: recoverable_campaigns() == [work])


def test_the_quit_prompt_promises_only_a_copy_that_exists(gm, full_disk, monkeypatch):
    monkeypatch.setattr(autosave, "_DELAY_MS", 60_000)
    full_disk.fill()
    work = paint(gm)
    gm.key("Ctrl+Q")
    assert "lost for good" in gm.text() and "kept" not in gm.text()
    gm.button("Cancel")
    full_disk.undo()
    gm.key("Ctrl+Q")
    assert "kept for a while" in gm.text() and recoverable_campaigns() == [work]
    gm.button("Cancel")


def test_the_choice_between_two_versions_promises_only_copies_that_exist(gm, full_disk):
    file = open_file(gm, write_campaign(gm))
    paint(gm)
    file.write_bytes(dumps(campaign_named("Theirs")))
    full_disk.fill()
    gm.key("Ctrl+S")
    assert "the other is lost for good" in gm.text()
    gm.button("Cancel")


def test_a_conflicted_copy_shows_its_pictures_and_takes_them_along(gm):
    file, picture = illustrated(gm.folder)
    open_file(gm, file.rename(gm.folder / "Vale.hexdesk (conflicted copy).json"))
    assert shows_the_oak(gm) and "missing" not in gm.text()
    (gm.folder / "elsewhere").mkdir()
    gm.key("Ctrl+Shift+S")
    gm.choose_file(moved := gm.folder / "elsewhere" / "Vale.hexdesk.json")
    assert (assets_folder(moved) / picture.name).read_bytes() == OAK


def test_a_missing_picture_is_named_until_it_arrives(gm):
    file, picture = illustrated(gm.folder)
    picture.unlink()
    open_file(gm, file)
    assert "A picture is missing or unusable: oak.png." in gm.text() and not shows_the_oak(gm)
    gm.key("Ctrl+Shift+S")
    gm.choose_file(gm.folder / "Other.hexdesk.json")
    assert "oak.png" in last_message(gm)
    gm.window.toast.hide()
    picture.write_bytes(OAK)
    gm.wait_for(lambda: "missing" not in gm.text())
    assert shows_the_oak(gm) and not gm.window.isWindowModified()


def test_finding_one_picture_finds_the_others_beside_it(gm):
    file, picture = illustrated(gm.folder)
    picture.unlink()
    written_out = json.loads(file.read_text("utf-8"))
    written_out["terrains"][0]["image"] = "grove-0123abcd.png"
    file.write_text(json.dumps(written_out))
    open_file(gm, file)
    (found := gm.folder / "art").mkdir()
    (found / "oak.png").write_bytes(OAK)
    (found / "grove.png").write_bytes(png("#00ff00"))
    gm.button("Find pictures")
    assert "For the terrain Grove" in gm.text() and "For the underlay, Old Oak at 0101" in gm.text()
    gm.button("Choose a file")
    gm.choose_file(found / "grove.png")
    assert not gm.dialog and "missing" not in gm.text()
    gm.key("Ctrl+S")
    pictures = {(assets_folder(file) / name).read_bytes() for name in image_uses(load(file).campaign)}
    assert pictures == {OAK, png("#00ff00")}


def test_doing_without_a_picture_can_be_undone(gm):
    file, picture = illustrated(gm.folder)
    picture.unlink()
    open_file(gm, file)
    gm.button("Find pictures")
    gm.button("Do without")
    assert image_uses(gm.campaign) == {} and "missing" not in gm.text()
    gm.key("Ctrl+Z")
    gm.wait_for(lambda: "oak.png" in gm.text())
