"""Adding a folder of tiles in the Terrains dialog."""

import pytest
from PySide6.QtWidgets import QListWidget

from hexdesk.errors import BadInput
from hexdesk.files.importers.tile_packs import MAX_TILES, tile_groups
from hexdesk.grid import Hex
from hexdesk.knowledge.players_view.terrain import known_terrains
from hexdesk.model.images import image_uses, with_image_replaced
from hexdesk.model.terrain import STOCK_TERRAINS
from tests.render.test_tiles import BLUE, PINK, RED, write_tile


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ("forest_01.png forest_b.png hexDesert00.jpg", {("forest", "Forest"): 2, ("desert", "Desert"): 1}),
        ("Swamp/1.png Swamp/reeds.png Swamp/._1.png notes.txt", {("swamp", "Swamp"): 2}),
        ("PNG/grass_1.png PNG/sand_1.png", {("grassland", "Grassland"): 1, ("desert", "Desert"): 1}),
        ("pine-forest.png forest.png", {("forest", "Forest"): 1, ("", "Pine forest"): 1}),
        ("snowy_peaks_2.png crystal.png", {("snowy-peaks", "Snowy peaks"): 1, ("", "Crystal"): 1}),
        ("01.png 02.png", {("", "Moon base"): 2}),
    ],
)
def test_tiles_are_sorted_by_the_names_of_files_and_folders(tmp_path, files, expected):
    for name in files.split():
        file = tmp_path / "Moon base" / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.touch()
    groups = tile_groups(tmp_path / "Moon base", STOCK_TERRAINS)
    assert {(terrain.id, terrain.name): len(images) for terrain, images in groups} == expected


def test_a_folder_of_too_many_images_is_refused(tmp_path):
    for number in range(MAX_TILES + 1):
        (tmp_path / f"{number}.png").touch()
    with pytest.raises(BadInput, match="Choose a folder inside it"):
        tile_groups(tmp_path, STOCK_TERRAINS)


def test_a_pack_gives_terrains_their_tiles_in_one_undo_step(gm, tmp_path):
    def add_pack(folder):
        gm.button("Add a tile pack")
        gm.choose_file(folder)

    pack, before = tmp_path / "pack", gm.campaign
    pack.mkdir()
    gm.menu("Campaign", "Terrains")
    add_pack(pack)
    gm.wait_for(lambda: "pack holds no PNG" in gm.text())
    for name, colour in (("forest1.png", RED), ("forest2.png", BLUE), ("Fungal marsh/a.png", PINK)):
        write_tile(pack / name, colour)
    (pack / "forest3.png").write_text("cut short")
    add_pack(pack)
    gm.wait_for(lambda: "3 tiles for 2 terrains. 1 is new" in gm.text())
    assert "Could not read forest3.png." in gm.text()
    count = gm.find("Terrains", QListWidget).count()
    add_pack(pack)
    gm.wait_for(lambda: "is new" not in gm.text())
    assert gm.find("Terrains", QListWidget).count() == count
    gm.button("OK")
    campaign = gm.campaign
    forest, marsh = (campaign.terrain_table[id] for id in ("forest", "fungal-marsh"))
    assert (len(forest.tiles), marsh.like, marsh.colour) == (2, "swamp", PINK)
    assert all((gm.session.assets / name).is_file() for name in image_uses(campaign))
    assert (
        with_image_replaced(campaign, forest.tiles[0], "").terrain_table["forest"].tiles == forest.tiles[1:]
    )
    seen = known_terrains(campaign, [gm.hex_map.with_terrain([Hex(1, 1)], "forest")])
    assert [terrain.tiles for terrain in seen] == [forest.tiles]
    gm.key("Ctrl+Z")
    assert gm.campaign == before
