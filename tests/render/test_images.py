"""The GM's own images."""

import pytest
from msgspec.structs import replace
from PySide6.QtGui import QImage

from hexdesk.grid import Hex
from hexdesk.model.cartography import Underlay
from hexdesk.model.features import Site
from hexdesk.model.map import Map
from hexdesk.model.terrain import STOCK
from hexdesk.render.style import mix
from tests.render.pictures import Picture, sheet_of

MAGENTA = "#ff00ff"


@pytest.fixture
def assets(tmp_path):
    folder = tmp_path / "vale.assets"
    folder.mkdir()
    image = QImage(200, 100, QImage.Format.Format_RGB32)
    image.fill(MAGENTA)
    assert image.save(str(folder / "own.png")) and image.save(str(tmp_path / "outside.png"))
    (folder / "broken.png").write_bytes(b"\x89PNG\r\n")
    return folder


def with_images(name, assets):
    world = replace(Map.new(4, 4, terrain="hills"), sites=(Site(at=Hex(2, 2), kind="town", image=name),))
    world = replace(world, underlay=Underlay(image=name, x=9000) if name else None)
    return sheet_of(world, assets, STOCK | {"hills": replace(STOCK["hills"], image=name)})


def test_own_images_stand_for_terrains_and_sites_and_keep_their_shape(assets):
    sheet = with_images("own.png", assets)
    picture = Picture(sheet)
    for at in (Hex(2, 2), Hex(3, 3)):
        x, y = sheet.world.layout.centre(at)
        assert picture.shows((x + 28, y), MAGENTA) and not picture.shows((x, y + 30), MAGENTA)


@pytest.mark.parametrize("name", ["gone.png", "broken.png", "../outside.png", "a\0b", "x" * 999, "."])
def test_an_image_that_cannot_be_had_gives_way_to_the_stock_symbol(assets, name):
    assert not len(Picture(with_images(name, assets)).added_to(Picture(with_images("", assets))))


def test_the_underlay_shows_through_painted_terrain_where_it_was_put(assets):
    world = Map.new(6, 6, terrain="sea")
    underlay = Underlay(image="own.png", x=400, y=200, scale=1.5, angle=90, opacity=50)
    traced = replace(world, underlay=underlay)
    plain = Picture(sheet_of(world, assets))
    picture = Picture(sheet_of(traced, assets))
    covered = picture.added_to(plain) - world.layout.centre(Hex(0, 0))
    assert [*covered.min(0), *covered.max(0)] == pytest.approx([250, 200, 400, 500], abs=2)
    assert picture.shows((330, 380), mix(STOCK["sea"].colour, MAGENTA, 0.5))
    assert not len(Picture(sheet_of(traced, assets, hidden=("underlay",))).added_to(plain))
