"""The GM's own images."""

import pytest
from msgspec.structs import replace
from PySide6.QtGui import QImage

from hexdesk.grid import Hex
from hexdesk.model.cartography import Underlay
from hexdesk.model.features import Site
from hexdesk.model.map import Map
from hexdesk.model.terrain import STOCK_TERRAINS
from hexdesk.render.core.style import mix
from tests.render.pictures import Picture, snapshot_of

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
    hex_map = replace(Map.new(4, 4, terrain="hills"), sites=(Site(at=Hex(2, 2), kind="town", image=name),))
    hex_map = replace(hex_map, underlay=Underlay(image=name, x=9000) if name else None)
    return snapshot_of(
        hex_map, assets, STOCK_TERRAINS | {"hills": replace(STOCK_TERRAINS["hills"], image=name)}
    )


def test_own_images_stand_for_terrains_and_sites_and_keep_their_shape(assets):
    snapshot = with_images("own.png", assets)
    picture = Picture(snapshot)
    for at in (Hex(2, 2), Hex(3, 3)):
        x, y = snapshot.hex_map.layout.centre(at)
        assert picture.shows((x + 28, y), MAGENTA) and not picture.shows((x, y + 30), MAGENTA)


@pytest.mark.parametrize("name", ["gone.png", "broken.png", "../outside.png", "a\0b", "x" * 999, "."])
def test_an_image_that_cannot_be_had_gives_way_to_the_stock_symbol(assets, name):
    assert not len(Picture(with_images(name, assets)).added_to(Picture(with_images("", assets))))


def test_the_underlay_shows_through_painted_terrain_where_it_was_put(assets):
    hex_map = Map.new(6, 6, terrain="sea")
    underlay = Underlay(image="own.png", x=400, y=200, scale=1.5, angle=90, opacity=50)
    traced = replace(hex_map, underlay=underlay)
    plain = Picture(snapshot_of(hex_map, assets))
    picture = Picture(snapshot_of(traced, assets))
    covered = picture.added_to(plain) - hex_map.layout.centre(Hex(0, 0))
    assert [*covered.min(0), *covered.max(0)] == pytest.approx([250, 200, 400, 500], abs=2)
    assert picture.shows((330, 380), mix(STOCK_TERRAINS["sea"].colour, MAGENTA, 0.5))
    assert not len(Picture(snapshot_of(traced, assets, hidden=("underlay",))).added_to(plain))
