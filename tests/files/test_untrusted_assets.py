"""A campaign from a stranger reaches nothing outside its own folder of images."""

import gzip
import os

import pytest

from hexdesk.errors import BadInput
from hexdesk.files.storage.assets import add_asset, assets_folder, copy_assets
from hexdesk.model.assets import asset_file
from tests.systems import needs_symlinks

SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9">{}</svg>'
LINKING = SVG.format('<image xlink:href="../private.png" width="9" height="9"/>')


@pytest.fixture
def private(tmp_path):
    file = tmp_path / "private.png"
    file.write_bytes(b"\x89PNG private")
    return file


@pytest.fixture
def folder(tmp_path):
    made = assets_folder(tmp_path / "theirs.hexdesk.json")
    made.mkdir()
    (made / "own.svg").write_text(SVG.format('<use href="#tree"/>'))
    return made


def test_names_do_not_lead_out(folder, private):
    outside = ("../private.png", r"..\private.png", str(private))
    for name in (*outside, "", ".", "NUL", "CON", "a\0", "x" * 999):
        assert asset_file(folder, name) is None
    assert asset_file(folder, "own.svg") == folder.resolve() / "own.svg"


@needs_symlinks
def test_links_and_pipes_are_neither_read_nor_copied(folder, private, tmp_path):
    (folder / "link.png").symlink_to(private)
    (folder / "loop.png").symlink_to(folder / "loop.png")
    os.mkfifo(folder / "pipe.png")
    for name in ("link.png", "loop.png", "pipe.png"):
        assert asset_file(folder, name) is None
    copy_assets(folder, tmp_path / "mine.assets")
    assert [file.name for file in (tmp_path / "mine.assets").iterdir()] == ["own.svg"]


@needs_symlinks
def test_a_folder_that_is_a_link_is_neither_read_nor_written(private, folder, tmp_path):
    link = tmp_path / "link.assets"
    link.symlink_to(tmp_path)
    assert asset_file(link, private.name) is None
    with pytest.raises(BadInput, match="is a link"):
        add_asset(link, folder / "own.svg")


@needs_symlinks
def test_saving_does_not_write_through_a_link(folder, private, tmp_path):
    target = tmp_path / "mine.assets"
    target.mkdir()
    (target / "own.svg").symlink_to(private)
    with pytest.raises(BadInput, match="is a link"):
        copy_assets(folder, target)
    assert private.read_bytes() == b"\x89PNG private"


@pytest.mark.parametrize(
    "content", [LINKING.encode(), LINKING.encode("utf-16"), gzip.compress(LINKING.encode(), mtime=0)], ids=len
)
def test_a_drawing_that_names_another_file_is_not_used(folder, content):
    (folder / "drawing.png").write_bytes(content)
    assert asset_file(folder, "drawing.png") is None
    with pytest.raises(BadInput, match="Convert it to PNG"):
        add_asset(folder, folder / "drawing.png")


@needs_symlinks
def test_images_stay_with_the_file_that_a_link_leads_to(folder, tmp_path):
    (tmp_path / "shortcut.json").symlink_to(tmp_path / "theirs.hexdesk.json")
    assert assets_folder(tmp_path / "shortcut.json").samefile(folder)
