"""New, Open, Recent, Save and Save As, through the window."""

import errno
import os

import pytest
from msgspec.structs import replace
from PySide6.QtGui import QImage

from hexdesk.errors import BadInput
from hexdesk.files.campaign.format import stem
from hexdesk.files.campaign.load import load
from hexdesk.files.storage.assets import assets_folder
from hexdesk.files.storage.save import dumps
from hexdesk.grid import Hex
from hexdesk.model.features import Site
from tests.files.campaigns import FORMAT_1, handwritten_file
from tests.files.interrupted_saves import intercept_io
from tests.files.test_bad_files import BAD
from tests.ui.file_steps import open_file, paint, recoverable_campaigns, write_campaign


def test_new_paint_save_and_reopen(gm):
    gm.key("Ctrl+N")
    gm.fill("Name", "The Ford")
    gm.fill("Columns", 12)
    gm.button("Create")
    work = paint(gm)
    assert gm.window.isWindowModified()
    gm.key("Ctrl+S")
    gm.choose_file(gm.folder / "ford")
    file = gm.folder / "ford.hexdesk.json"
    assert load(file).campaign == work and work.maps[0].hex_rect.columns == 12
    assert work.maps[0].look.style == "painted"
    assert not gm.window.isWindowModified() and file.name in gm.window.windowTitle()
    more = paint(gm, "5,5")
    gm.key("Ctrl+S")
    open_file(gm, write_campaign(gm, "Other"))
    assert gm.campaign.name == "Other"
    gm.menu("File", "Open recent", f"{stem(file)}\t{file.parent}")
    assert gm.campaign == more and gm.session.file == file


def test_opening_and_saving_changes_no_byte(gm):
    file = gm.folder / "all.hexdesk.json"
    file.write_bytes(dumps(load(FORMAT_1).campaign))
    before = file.read_bytes()
    open_file(gm, file)
    assert not gm.window.isWindowModified()
    gm.key("Ctrl+S")
    assert file.read_bytes() == before
    assert gm.campaign.parties[0].fog == load(FORMAT_1).campaign.parties[0].fog


def test_save_as_takes_the_images_and_leaves_the_original(gm):
    first = open_file(gm, write_campaign(gm))
    before = first.read_bytes()
    assert QImage(4, 4, QImage.Format.Format_RGB32).save(str(gm.folder / "oak.png"))
    name = gm.session.add_image(gm.folder / "oak.png")
    work = paint(gm)
    gm.key("Ctrl+Shift+S")
    second = gm.folder / "second.hexdesk.json"
    gm.choose_file(second)
    assert load(second).campaign == work and first.read_bytes() == before
    assert (assets_folder(second) / name).read_bytes() == (gm.folder / "oak.png").read_bytes()


def test_save_as_asks_before_replacing_a_name_that_gets_its_suffix(gm):
    file = write_campaign(gm)
    gm.key("Ctrl+Shift+S")
    gm.choose_file(gm.folder / "Ford")
    assert "already exists" in gm.text()
    gm.button("Cancel")
    assert load(file).campaign.name == "Ford"


def test_a_sample_opens_as_an_untitled_copy(gm):
    gm.window.files.samples_menu.actions()[0].trigger()
    assert gm.hex_map.sites and gm.session.file is None


@pytest.mark.parametrize("key", ["Ctrl+N", "Ctrl+O", "Ctrl+G"])
def test_looking_at_a_dialog_asks_nothing_about_unsaved_work(gm, key):
    work = paint(gm)
    gm.key(key)
    assert "Save the changes" not in gm.text()
    gm.button("Cancel")
    assert gm.campaign is work and not gm.dialog


def test_new_asks_once_it_is_confirmed_and_keeps_its_fields_meanwhile(gm):
    work = paint(gm)
    gm.key("Ctrl+N")
    gm.fill("Name", "Fen")
    gm.button("Create")
    gm.button("Cancel")
    assert gm.campaign is work and gm.find("Name").text() == "Fen"
    gm.button("Create")
    gm.button("Save")
    file = gm.folder / "old.hexdesk.json"
    gm.choose_file(file)
    assert load(file).campaign == work and gm.campaign.name == "Fen" and not gm.dialog


@pytest.mark.parametrize("leave", [lambda gm: open_file(gm, write_campaign(gm)), lambda gm: gm.key("Ctrl+Q")])
def test_cancel_keeps_unsaved_work(gm, leave):
    work = paint(gm)
    leave(gm)
    assert "Save the changes" in gm.text()
    gm.button("Cancel")
    assert gm.campaign is work and gm.window.isVisible() and not gm.dialog


@pytest.mark.parametrize("answer", ["Save", "Don’t save"])
def test_quitting_saves_or_not_as_answered(gm, answer):
    file = open_file(gm, write_campaign(gm))
    work = paint(gm)
    gm.key("Ctrl+Q")
    gm.button(answer)
    assert not gm.window.isVisible()
    assert (load(file).campaign == work) == (answer == "Save")
    gm.wait_for(lambda: recoverable_campaigns() == ([] if answer == "Save" else [work]))


def test_cancelling_the_save_dialog_cancels_quitting(gm):
    work = paint(gm)
    gm.key("Ctrl+Q")
    gm.button("Save")
    gm.button("Cancel")
    assert gm.window.isVisible() and gm.campaign is work and gm.window.isWindowModified()


def test_a_bad_file_leaves_the_open_campaign_alone(gm):
    file = open_file(gm, write_campaign(gm))
    campaign, bad = gm.campaign, gm.folder / "bad.json"
    for data, words in BAD.values():
        bad.write_bytes(data)
        assert not gm.window.files.open(bad)
        assert words in gm.text()
        gm.button("OK")
        assert gm.campaign is campaign and gm.session.file == file


def test_autosave_after_a_failed_open_writes_over_no_file(gm):
    good = open_file(gm, write_campaign(gm))
    before, bad = good.read_bytes(), gm.folder / "bad.json"
    bad.write_bytes(b"{")
    open_file(gm, bad)
    gm.button("OK")
    work = paint(gm)
    gm.wait_for(lambda: recoverable_campaigns() == [work])
    assert (good.read_bytes(), bad.read_bytes()) == (before, b"{")


def test_unknown_keys_are_reported_and_survive_editing(gm):
    file = gm.folder / "typed.json"
    file.write_bytes(handwritten_file(wether="clear"))
    open_file(gm, file)
    assert 'Did you mean "weather"?' in gm.text()
    gm.button("OK")
    paint(gm, "2,2")
    gm.key("Ctrl+S")
    assert b'"wether": "clear"' in file.read_bytes()


@pytest.mark.parametrize(("call", "code"), [("write", errno.ENOSPC), ("create", errno.EROFS)])
def test_a_full_disk_or_a_read_only_folder_offers_save_as(gm, call, code):
    def around(name, run):
        if name == call:
            raise OSError(code, os.strerror(code))
        return run()

    file = open_file(gm, write_campaign(gm))
    before, work = file.read_bytes(), paint(gm)
    with intercept_io(around):
        gm.key("Ctrl+S")
    assert os.strerror(code) in gm.text()
    assert file.read_bytes() == before and gm.campaign is work and gm.window.isWindowModified()
    gm.button("Save as")
    gm.choose_file(gm.folder / "elsewhere.json")
    assert load(gm.folder / "elsewhere.json").campaign == work


def test_an_image_over_the_limit_is_refused(gm):
    (gm.folder / "vast.pbm").write_bytes(b"P4 20000 20000 ")
    with pytest.raises(BadInput, match="larger than 250 megapixels"):
        gm.session.add_image(gm.folder / "vast.pbm")


def test_a_save_that_would_not_open_again_is_noticed_at_once(gm):
    open_file(gm, write_campaign(gm))
    gm.session.edit_map("A faulty edit", replace(gm.hex_map, sites=(Site(at=Hex(99, 99)),)))
    gm.key("Ctrl+S")
    gm.wait_for(lambda: gm.dialog)
    assert "would not open again" in gm.text() and "99,99 is off the map" in gm.text()
    gm.button("OK")
