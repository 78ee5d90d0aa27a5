"""A copy of a campaign finds its pictures, and one that is really missing is named."""

import json

import pytest
from click.testing import CliRunner

from hexdesk.cli import main
from hexdesk.files.campaign.load import load
from hexdesk.files.storage.assets import add_asset, assets_folder, copy_assets, missing_images
from hexdesk.model.assets import asset_file
from tests.files.pictures import OAK, illustrated
from tests.systems import needs_symlinks

COPIES = [
    "Vale.hexdesk (Ana's conflicted copy 2027-01-04).json",  # Dropbox
    "Vale.hexdesk.sync-conflict-20270104-101500-ABCDEFG.json",  # Syncthing
    "Vale.hexdesk-LAPTOP.json",  # OneDrive
    "Vale.hexdesk (conflicted copy 2027-01-04 101500).json",  # Nextcloud
    "Vale.hexdesk 2.json",  # iCloud
    "Copy of Vale.hexdesk.json",
]


def run(*words):
    return CliRunner().invoke(main, list(map(str, words)), catch_exceptions=False)


@pytest.mark.parametrize("name", [*COPIES, "Something else.hexdesk.json"])
def test_a_copy_finds_its_pictures_and_saving_gives_it_its_own(tmp_path, name):
    original, picture = illustrated(tmp_path)
    copy = original.rename(tmp_path / name)
    assert json.loads(run("check", copy, "--json").stdout)["warnings"] == []
    assert not assets_folder(copy).exists()
    assert run("play", copy, "rest", "--output", copy).exit_code == 0
    assert (assets_folder(copy) / picture.name).read_bytes() == picture.read_bytes() == OAK


@pytest.mark.parametrize("name", COPIES)
def test_a_name_without_a_hash_is_looked_for_only_in_the_original(tmp_path, name):
    for folder, picture in (("Vale.assets", "oak.png"), ("Other.assets", "private.png")):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / picture).write_bytes(OAK)
    folder = assets_folder(tmp_path / name)
    assert asset_file(folder, "oak.png").parent.name == "Vale.assets"
    assert asset_file(folder, "private.png") is None


@pytest.mark.parametrize("content", [None, b"", b"<html>Sign in</html>"])
def test_every_command_names_a_picture_that_is_missing_or_damaged(tmp_path, qapp, content):
    file, picture = illustrated(tmp_path)
    if content is None:
        picture.unlink()
    else:
        picture.write_bytes(content)
    uses = "the terrain Grove, the underlay, Old Oak at 0101"
    assert missing_images(load(file).campaign, assets_folder(file)) == {picture.name: uses}
    (warning,) = json.loads(run("check", file, "--json").stdout)["warnings"]
    assert picture.name in warning and uses in warning
    assert warning in run("check", file).stdout
    assert warning in run("export", file, tmp_path / "map.png").stderr
    assert warning in run("play", file, "rest", "--output", tmp_path / "after.json").stderr


@needs_symlinks
def test_a_copy_whose_folder_is_a_link_to_the_originals_can_be_saved(tmp_path):
    original, picture = illustrated(tmp_path)
    copy = original.rename(tmp_path / "Other.hexdesk.json")
    assets_folder(copy).symlink_to(picture.parent)
    assert run("play", copy, "rest", "--output", copy).exit_code == 0


def test_a_picture_keeps_its_name_when_it_is_added_again(tmp_path):
    _, picture = illustrated(tmp_path)
    assert add_asset(tmp_path / "other.assets", picture) == picture.name


def test_saving_over_another_campaign_keeps_its_picture_of_the_same_name(tmp_path):
    mine, theirs = tmp_path / "mine.assets", tmp_path / "theirs.assets"
    for folder, content in ((mine, OAK), (theirs, OAK + b"theirs")):
        folder.mkdir()
        (folder / "oak.png").write_bytes(content)
    copy_assets(mine, theirs)
    assert (theirs / "oak.png").read_bytes() == OAK
    assert {file.read_bytes() for file in theirs.iterdir()} == {OAK, OAK + b"theirs"}


def test_play_replaces_another_file_only_with_force(tmp_path):
    file, _ = illustrated(tmp_path)
    other = tmp_path / "other.hexdesk.json"
    other.write_text("precious")
    refused = run("play", file, "rest", "--output", other)
    assert refused.exit_code == 2 and "--force" in refused.stderr
    assert other.read_text() == "precious" and not assets_folder(other).exists()
    assert run("play", file, "rest", "--output", other, "--force").exit_code == 0
    assert load(other).campaign.parties[0].day == 2
